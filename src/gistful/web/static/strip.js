// The strip: the whole source as one bar, with a band wherever a summary draws on it.

import { element } from "./dom.js";
import { counted, percent } from "./text.js";

export class Strip {
  #bands = new Map(); // passage -> its element
  #window = element("i", { class: "window" });

  /** `source` is the Source that the element `node` stands for. Dragging along it scrolls. */
  constructor(node, source) {
    this.node = node;
    this.source = source;
    node.dir = source.pane.dir;
    node.onpointerdown = (event) => {
      node.setPointerCapture(event.pointerId);
      this.#scrollTo(event);
    };
    node.onpointermove = (event) => {
      if (node.hasPointerCapture(event.pointerId)) this.#scrollTo(event);
    };
  }

  #scrollTo({ clientX }) {
    const { left, right, width } = this.node.getBoundingClientRect();
    const share = (this.node.dir === "rtl" ? right - clientX : clientX - left) / width;
    this.source.scrollTo(Math.min(1, Math.max(0, share)) * this.source.length);
  }

  /** Draw one lane for each summary's list of passages. */
  draw(lanes) {
    this.#bands.clear();
    const band = (passage) => {
      const node = element("i", { class: `band ${passage.sentence.colour}` });
      this.#bands.set(passage, node);
      return this.#place(node, passage.start, passage.end);
    };
    const divides = this.source.documents
      .slice(1)
      .map(({ start }) => this.#place(element("i", { class: "divide" }), start, start));
    this.node.replaceChildren(
      this.#window,
      ...divides,
      ...lanes.map((passages) => element("div", { class: "lane" }, ...passages.map(band))),
    );
    const shares = [...this.#bands.keys()].map(({ start }) => start / this.source.length);
    const [first, last] = [Math.min(...shares), Math.max(...shares)];
    this.node.ariaLabel = shares.length
      ? `${counted(shares.length, "passage")} cited, from ${percent(first)} to ${percent(last)} of the way through`
      : "No passages cited";
  }

  bandOf(passage) {
    return this.#bands.get(passage);
  }

  /** Move the frame that shows which part is in view. */
  follow() {
    this.#place(this.#window, ...this.source.visible());
  }

  #place(node, start, end) {
    const share = (characters) => `${(100 * characters) / this.source.length}%`;
    node.style.insetInlineStart = `min(${share(start)}, 100% - 5px)`;
    if (end > start) node.style.width = share(end - start);
    return node;
  }
}

// The source pane: the documents' text, with the cited passages marked.

import { element } from "./dom.js";
import { direction, firstIndex, offsetConverter } from "./text.js";

const STRETCH = 4000; // characters that are laid out together
const MARGIN = 8; // pixels kept clear above a passage that is scrolled to

const boxOf = (node) => node.getBoundingClientRect();

/**
 * The documents are laid end to end, and a position counts JavaScript characters from the start
 * of the first. A passage is `{start, end, sentence}` in such positions.
 */
export class Source {
  #blocks = []; // {start, end, text, node}, in order
  #stretches = []; // {node, blocks}
  #marked = new Set(); // the blocks that hold marks
  #marks = new Map(); // passage -> its <mark> elements
  #passagesAt = new WeakMap(); // <mark> element -> its passages
  #distance; // tells how far the latest jump has left to go

  /** Show `documents`, as POST /read gives them, in the scrolling element `pane`. */
  constructor(pane, documents) {
    this.pane = pane;
    this.length = 0;
    this.documents = documents.map(({ text, name, blocks, places }, number) => {
      const start = this.length;
      this.length += text.length;
      name ??= documents.length > 1 ? `Text ${number + 1}` : null;
      const paragraphs = blocks.filter((block) => block.kind !== "heading");
      return { text, name, blocks, places, paragraphs, start, convert: offsetConverter(text) };
    });
    pane.dir = direction(documents[0].text);
    pane.classList.remove("has-places");
    const content = new DocumentFragment();
    for (const document of this.documents) this.#add(document, content);
    pane.replaceChildren(content);
    pane.scrollTop = 0;
  }

  #add({ text, name, blocks, places, start: origin, convert }, content) {
    if (this.documents.length > 1) {
      content.append(element("h3", { class: "document-name" }, element("bdi", {}, name)));
    }
    const pieces = [];
    let lastPlace;
    for (const block of blocks) {
      const place = places[firstIndex(places, ([offset]) => offset > block.start) - 1]?.[1];
      let label = place === lastPlace || block.kind === "heading" ? null : place;
      lastPlace = place;
      if (label) this.pane.classList.add("has-places");
      for (const [start, end] of divide(text, convert(block.start), convert(block.end))) {
        const piece = { start: origin + start, end: origin + end, text: text.slice(start, end) };
        piece.node = element(
          block.kind === "heading" ? "h3" : "p",
          { class: `block ${block.kind}`, dir: direction(piece.text), "data-where": label },
          piece.text,
        );
        pieces.push(piece);
        this.#blocks.push(piece);
        label = null;
      }
    }
    for (const blocks of inStretches(pieces)) {
      const node = element("div", { class: "stretch" }, ...blocks.map((block) => block.node));
      const lines = (blocks.at(-1).end - blocks[0].start) / 75 + blocks.length;
      node.style.containIntrinsicBlockSize = `auto ${Math.round(lines)}lh`;
      this.#stretches.push({ node, blocks });
      content.append(node);
    }
  }

  /** A span of a summary as a passage, with its text and where it is. */
  passage({ document, start, end, where }) {
    const { text, name, places, paragraphs, start: origin, convert } = this.documents[document];
    const [from, to] = [convert(start), convert(end)];
    // A lone heading or page does not say where in the document to look.
    if (!where || places.length < 2) {
      const number = firstIndex(paragraphs, (block) => block.start > start);
      where = number ? `paragraph ${number}` : "title";
    }
    return { start: origin + from, end: origin + to, quote: text.slice(from, to), name, where };
  }

  /** Mark these passages, and no others. */
  mark(passages) {
    const touched = new Map([...this.#marked].map((block) => [block, []]));
    this.#marked.clear();
    this.#marks = new Map(passages.map((passage) => [passage, []]));
    for (const passage of passages) {
      let index = firstIndex(this.#blocks, (block) => block.end > passage.start);
      for (; this.#blocks[index]?.start < passage.end; index++) {
        const block = this.#blocks[index];
        touched.set(block, [...(touched.get(block) ?? []), passage]);
        this.#marked.add(block);
      }
    }
    for (const [block, inside] of touched) this.#redraw(block, inside);
  }

  // Passages may overlap, so the block is cut wherever one starts or ends.
  #redraw(block, passages) {
    const edges = passages.flatMap(({ start, end }) => [start, end]);
    const inner = edges.filter((edge) => edge > block.start && edge < block.end);
    const cuts = [...new Set([block.start, ...inner, block.end])].sort((a, b) => a - b);
    const pieces = cuts.slice(1).map((end, index) => {
      const start = cuts[index];
      const text = block.text.slice(start - block.start, end - block.start);
      const covering = passages.filter((passage) => passage.start < end && passage.end > start);
      if (!covering.length) return text;
      const opening = covering.filter((passage) => passage.start === start);
      const numbers = opening.map(({ sentence }) => sentence.number).join(" · ");
      const mark = element("mark", { "data-number": numbers || null }, text);
      for (const passage of covering) {
        mark.classList.add(passage.sentence.colour);
        this.#marks.get(passage).push(mark);
      }
      this.#passagesAt.set(mark, covering);
      return mark;
    });
    block.node.replaceChildren(...pieces);
  }

  marksOf(passage) {
    return this.#marks.get(passage) ?? [];
  }

  /** The passages that an element of the pane marks. */
  passagesAt(node) {
    return this.#passagesAt.get(node) ?? [];
  }

  /** Bring a passage into view, and with it its sentence's other passages if they all fit. */
  reveal(passage) {
    const view = boxOf(this.pane);
    const extent = (passages) => {
      const boxes = passages.flatMap((each) => this.marksOf(each)).map(boxOf);
      return [Math.min(...boxes.map(({ top }) => top)), Math.max(...boxes.map(({ bottom }) => bottom))];
    };
    const [first, last] = extent(passage.sentence.passages);
    const wanted = last - first < view.height - 2 * MARGIN ? passage.sentence.passages : [passage];
    const [top, bottom] = extent(wanted);
    if (top >= view.top && bottom <= view.bottom) return;
    const offset = view.top + Math.max(MARGIN, (view.height - (bottom - top)) / 3);
    const isNear = Math.abs(top - view.top) < 1.5 * view.height;
    if (isNear && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.pane.scrollBy({ top: top - offset, behavior: "smooth" });
    } else {
      this.#jump(() => extent(wanted)[0] - offset);
    }
  }

  /** Put a position in the middle of the pane. */
  scrollTo(position) {
    const index = firstIndex(this.#blocks, (block) => block.end > position);
    const { start, end, node } = this.#blocks[index] ?? this.#blocks.at(-1);
    const view = boxOf(this.pane);
    this.#jump(() => {
      const { top, height } = boxOf(node);
      return top + (height * (position - start)) / (end - start) - (view.top + view.height / 2);
    });
  }

  // Stretches take their true height only as they come into view, so a jump is corrected.
  async #jump(distance) {
    this.#distance = distance;
    for (let frame = 0; frame < 4 && this.#distance === distance; frame++) {
      this.pane.scrollBy({ top: distance(), behavior: "instant" });
      await new Promise(requestAnimationFrame);
    }
  }

  /** The first and last positions in view. */
  visible() {
    if (!this.#blocks.length) return [0, this.length];
    const { top, bottom } = boxOf(this.pane);
    return [top, bottom].map((y) => {
      const at = (items) =>
        items[firstIndex(items, ({ node }) => boxOf(node).bottom > y)] ??
        items.at(-1);
      const { start, end, node } = at(at(this.#stretches).blocks);
      const box = boxOf(node);
      return start + (end - start) * Math.min(1, Math.max(0, (y - box.top) / box.height));
    });
  }
}

/** A block as ranges short enough to lay out quickly, cut at a space where there is one. */
function* divide(text, start, end) {
  while (end - start > 2 * STRETCH) {
    const space = text.slice(start, start + STRETCH).lastIndexOf(" ");
    let cut = start + (space > STRETCH / 2 ? space + 1 : STRETCH);
    if (text.codePointAt(cut - 1) > 0xffff) cut++;
    yield [start, cut];
    start = cut;
  }
  yield [start, end];
}

function* inStretches(blocks) {
  let first = 0;
  for (const [index, block] of blocks.entries()) {
    if (block.end - blocks[first].start >= STRETCH || index === blocks.length - 1) {
      yield blocks.slice(first, index + 1);
      first = index + 1;
    }
  }
}

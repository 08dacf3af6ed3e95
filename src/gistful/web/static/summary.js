// One summary's card, from its first sign of progress to its last sentence.

import { byId, copyToClipboard, element } from "./dom.js";
import { toMarkdown } from "./markdown.js";
import { counted, direction, percent } from "./text.js";

const SUPPORTED = 0.5; // as in summary.py

export class SummaryCard {
  /** Each is `{text, supported, number, colour, passages, node}`. */
  sentences = [];
  #started = performance.now();
  #controller = new AbortController();

  /** `colour` names the class that tints this summary. Someone else's has no `method`. */
  constructor(source, { colour, method }) {
    const checking = !method;
    Object.assign(this, { source, colour, checking });
    this.signal = this.#controller.signal;
    this.node = byId("summary-card").content.firstElementChild.cloneNode(true);
    this.node.classList.add(colour);
    this.node.ariaBusy = "true";
    this.#part(".method").textContent = method ?? "checked";
    this.#part(".facts").textContent = checking ? "Checking…" : "Writing…";
    this.#part(".stop").onclick = () => this.stop();
    this.#part(".copy").onclick = () => this.#copy();
  }

  #part(selector) {
    return this.node.querySelector(selector);
  }

  get passages() {
    return this.sentences.flatMap((sentence) => sentence.passages);
  }

  /** Drop the request, which stops the server's work on it. */
  stop() {
    this.#controller.abort();
  }

  showProgress({ task, done, total }) {
    const bar = this.#part("progress");
    bar.ariaLabel = task;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    this.#part(".progress p").textContent = total ? `${task}: ${percent(done / total)}` : task;
    this.#part(".progress").hidden = false;
  }

  add({ text, support, sources, repaired }) {
    const supported = support >= SUPPORTED;
    const sentence = {
      text,
      supported,
      number: this.sentences.length + 1,
      colour: supported ? this.colour : "unsupported",
    };
    sentence.passages = sources.map((span) => ({ ...this.source.passage(span), sentence }));
    for (const passage of sentence.passages) {
      passage.label = this.#label(passage);
      passage.button = element(
        "button",
        { class: "passage", type: "button", tabindex: -1, dir: "auto" },
        passage.label,
      );
    }
    const verdict = this.#verdict(support, repaired);
    sentence.node = element(
      "li",
      {
        class: `sentence ${sentence.colour}`,
        tabindex: 0,
        dir: direction(text),
        "data-number": sentence.number,
      },
      element("p", {}, text),
      element(
        "div",
        { class: "evidence", lang: "en" },
        ...sentence.passages.map((passage) => passage.button),
        verdict && element("bdi", { class: "verdict" }, verdict),
      ),
    );
    this.sentences.push(sentence);
    this.#part("ol").append(sentence.node);
    this.#part(".progress").hidden = true;
  }

  #label({ name, where }) {
    return this.source.documents.length > 1 ? `${name}, ${where}` : where;
  }

  #verdict(support, repaired) {
    if (support < SUPPORTED) return `Not supported (${support.toFixed(2)})`;
    if (this.checking) return `Supported (${support.toFixed(2)})`;
    return repaired ? "Replaces a sentence that failed the check" : "";
  }

  /** Show the rest of the finished summary: a stream has given its sentences already. */
  finish(summary) {
    for (const sentence of summary.sentences.slice(this.sentences.length)) this.add(sentence);
    const seconds = (performance.now() - this.#started) / 1000;
    const supported = this.sentences.filter((sentence) => sentence.supported).length;
    const total = counted(this.sentences.length, "sentence");
    this.#end(
      this.checking
        ? `${supported} of ${total} supported`
        : `${total} in ${seconds.toFixed(seconds < 1 ? 2 : 1)} s`,
    );
    if (!this.checking) {
      this.#part(".method").textContent = summary.method;
      this.#part(".model").textContent = summary.model ?? "";
    }
    this.#part("ol").lang = summary.language;
    this.#part(".notices").append(
      ...summary.notices.map((notice) => element("p", { class: "notice" }, notice)),
    );
  }

  fail(error) {
    this.#end(this.signal.aborted ? "Stopped" : "");
    if (this.signal.aborted) return;
    this.#part(".notices").append(
      element("p", { class: "notice error", role: "alert" }, error.message),
    );
  }

  #end(facts) {
    this.node.ariaBusy = "false";
    this.#part(".facts").textContent = facts;
    this.#part(".progress").hidden = this.#part(".stop").hidden = true;
    this.#part("footer").hidden = this.#part(".copy").hidden = !this.sentences.length;
  }

  async #copy() {
    const button = this.#part(".copy");
    button.textContent = await copyToClipboard(toMarkdown(this.sentences)).then(
      () => "Copied",
      () => "The browser refused to copy",
    );
    setTimeout(() => (button.textContent = "Copy as Markdown"), 2000);
  }
}

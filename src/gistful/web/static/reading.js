// The reading view: keeps the summaries, the source, the strip and the ribbon in step.

import { byId, oncePerFrame } from "./dom.js";
import { drawRibbon } from "./ribbon.js";
import { Source } from "./source.js";
import { Strip } from "./strip.js";
import { SummaryCard } from "./summary.js";

const HOVER_DELAY = 90; // ms: a pointer that only crosses a sentence does not scroll the source

let source;
let strip;
let cards = [];
let lit = null; // the sentence whose passages are lit
let shown = null; // the one of its passages that was last scrolled to
let hoverTimer;

const allSentences = () => cards.flatMap((card) => card.sentences);
const sentenceAt = (target) => allSentences().find(({ node }) => node.contains(target));

export function showSource(documents) {
  source = new Source(byId("pages"), documents);
  strip = new Strip(byId("strip"), source);
  showSummaries([]);
}

/** Stop and replace the summaries on show with empty cards, and return those. */
export function showSummaries(descriptions) {
  for (const card of cards) card.stop();
  cards = descriptions.map((description) => new SummaryCard(source, description));
  byId("summaries").replaceChildren(...cards.map((card) => card.node));
  refresh();
  return cards;
}

/** Bring the source's marks and the strip up to date with the cards. */
export function refresh() {
  const lanes = cards.map((card) => card.passages);
  source.mark(lanes.flat());
  strip.draw(lanes);
  light(allSentences().includes(lit) ? lit : null);
}

function light(sentence) {
  for (const node of byId("reading").querySelectorAll(".lit")) node.classList.remove("lit");
  lit = sentence;
  sentence?.node.classList.add("lit");
  for (const passage of sentence?.passages ?? []) {
    for (const node of [...source.marksOf(passage), strip.bandOf(passage)]) {
      node.classList.add("lit");
    }
  }
  if (shown?.sentence !== sentence) shown = sentence?.passages[0];
  describePlace();
  follow();
}

function reveal(passage) {
  clearTimeout(hoverTimer);
  shown = passage;
  describePlace();
  if (passage) source.reveal(passage);
}

function describePlace() {
  let place = "";
  if (lit && !shown) place = "No passage matches this sentence";
  else if (lit?.passages.length === 1) place = shown.label;
  else if (lit) {
    place = `${shown.label} · passage ${lit.passages.indexOf(shown) + 1} of ${lit.passages.length}`;
  }
  byId("place").textContent = place;
}

const follow = oncePerFrame(() => {
  if (!source || !byId("reading").checkVisibility()) return;
  strip.follow();
  drawRibbon(byId("ribbon"), lit, source);
});

/** Light the sentence at an element of a card, and return the passage to scroll to. */
function pointAt(target) {
  const sentence = sentenceAt(target);
  if (!sentence) return null;
  if (sentence !== lit) light(sentence);
  return sentence.passages.find(({ button }) => button === target) ?? shown;
}

byId("summaries").addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch") return; // a finger may be scrolling; its tap comes as a click
  clearTimeout(hoverTimer);
  const passage = pointAt(target);
  if (passage) hoverTimer = setTimeout(() => passage.sentence === lit && reveal(passage), HOVER_DELAY);
});

for (const type of ["focusin", "click"]) {
  byId("summaries").addEventListener(type, ({ target }) => {
    const passage = pointAt(target);
    if (passage) reveal(passage);
  });
}

byId("summaries").addEventListener("keydown", (event) => {
  const sentence = sentenceAt(event.target);
  if (!sentence) return;
  const { node, passages } = sentence;
  if (event.key === "ArrowDown") node.nextElementSibling?.focus();
  else if (event.key === "ArrowUp") node.previousElementSibling?.focus();
  else if (event.key === "Enter") {
    light(sentence);
    reveal(passages[(passages.indexOf(shown) + 1) % passages.length]);
  } else return;
  event.preventDefault();
});

// Pointing at a mark lights its sentence in turn. Not `pointerover`: scrolling fires that too.
for (const type of ["pointermove", "click"]) {
  byId("pages").addEventListener(type, ({ target }) => {
    const passages = source.passagesAt(target);
    if (!passages.length || passages.some(({ sentence }) => sentence === lit)) return;
    [shown] = passages;
    light(shown.sentence);
    lit.node.scrollIntoView({ block: "nearest" });
  });
}

byId("reading").addEventListener("scroll", follow, { capture: true, passive: true });
new ResizeObserver(follow).observe(byId("reading"));

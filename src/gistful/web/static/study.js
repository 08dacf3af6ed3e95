// A reader study. The server keeps the reader's place, so this page only shows it and sends votes.

import { byId, element } from "./dom.js";

const STATES = ["open", "reading", "finished", "closed"];
const CHOICE_KEYS = { 1: "first", 2: "second", 3: "tie" };

const link = location.pathname.split("/").pop();
const ballot = byId("ballot");
let key = link;
let view = null;
let isBusy = false;

/** The key that this browser got when it joined by a link that everybody shares. */
function rememberedKey(newKey) {
  try {
    if (newKey) localStorage.setItem(`gistful-study-${link}`, newKey);
    return localStorage.getItem(`gistful-study-${link}`);
  } catch {
    return newKey; // storage is turned off, so a reload starts afresh
  }
}

async function ask(path, method = "GET") {
  const response = await fetch(`${key}/${path}`, { method }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.detail ?? "The server did not answer. Check your connection and try again.");
}

/** Show the view that `request` gives, or why it failed. One request runs at a time. */
async function go(request) {
  if (isBusy) return;
  isBusy = true;
  byId("problem").hidden = true;
  try {
    show(await request());
  } catch (error) {
    byId("problem").textContent = error.message;
    byId("problem").hidden = false;
  } finally {
    isBusy = false;
  }
}

function show(next) {
  view = next;
  for (const state of STATES) byId(state).hidden = state !== view.state;
  byId("invitation").textContent = byId("question").textContent = view.question;
  byId("total").textContent = view.total === 1 ? "1 text" : `${view.total} texts`;
  byId("standing").hidden = view.state !== "reading";
  if (view.state === "reading") showComparison();
}

function showComparison() {
  byId("count").textContent = `${view.done + 1} of ${view.total}`;
  Object.assign(byId("progress"), { max: view.total, value: view.done });
  [byId("first").textContent, byId("second").textContent] = view.summaries;
  byId("query").hidden = !view.query;
  byId("query-text").textContent = view.query;
  byId("send").textContent = view.done + 1 === view.total ? "Finish" : "Next";
  byId("send").disabled = true;
  ballot.reset();

  const article = byId("article");
  article.replaceChildren();
  view.documents.forEach((paragraphs, index, all) => {
    if (all.length > 1) article.append(element("h2", {}, `Text ${index + 1} of ${all.length}`));
    for (const paragraph of paragraphs) article.append(element("p", { dir: "auto" }, paragraph));
  });
  article.scrollTo(0, 0);
  window.scrollTo(0, 0);
  article.focus({ preventScroll: true });
}

byId("start").addEventListener("click", () =>
  go(async () => {
    // Another tab may have joined since this one opened.
    key = rememberedKey() ?? rememberedKey((await ask("readers", "POST")).key);
    return ask("view");
  }),
);

ballot.addEventListener("change", () => (byId("send").disabled = false));

ballot.addEventListener("submit", (event) => {
  event.preventDefault();
  go(() => ask(`votes/${view.done}/${ballot.elements.choice.value}`, "POST"));
});

document.addEventListener("keydown", (event) => {
  const choice = CHOICE_KEYS[event.key];
  if (!choice || view?.state !== "reading" || event.ctrlKey || event.metaKey || event.altKey) return;
  const input = ballot.querySelector(`[value="${choice}"]`);
  input.focus(); // so that Enter sends it
  input.click();
});

key = rememberedKey() ?? link;
go(() => ask("view"));

// The form: turns the user's choices into requests, and their answers into cards.

import { call, stream } from "./api.js";
import { byId, element } from "./dom.js";
import { addFiles, onDrop, readInputs, setInputs } from "./inputs.js";
import { refresh, showSource, showSummaries } from "./reading.js";
import { counted } from "./text.js";

const ACTIONS = { summarize: "Summarize", compare: "Compare", check: "Check" };

const form = byId("form");
const mode = () => form.elements.mode.value;
const isReading = () => document.body.dataset.view === "reading";
let choices = []; // what the lists of methods offer, in their order
let documents = null; // those in the source pane

async function listMethods() {
  const { methods, default: preferred } = await call("methods");
  choices = methods.flatMap(({ name: method, description, models }) =>
    models.length > 1
      ? models.map((model) => ({ method, model, description, label: `${method}: ${model}` }))
      : [{ method, description, label: method }],
  );
  const rival = preferred === "extractive" ? "textrank" : "extractive";
  for (const [id, initial] of Object.entries({ method: preferred, rival })) {
    byId(id).replaceChildren(
      ...choices.map(({ label, description }) => element("option", { title: description }, label)),
    );
    byId(id).selectedIndex = Math.max(0, choices.findIndex(({ method }) => method === initial));
  }
}

function chosenOptions(select) {
  const { method, model } = choices[select.selectedIndex];
  const options = { method, model };
  const [length, unit] = [byId("length").valueAsNumber, byId("unit").value];
  if (length) options[unit] = unit === "ratio" ? length / 100 : length;
  if (byId("query").value.trim()) options.query = byId("query").value;
  return options;
}

async function run() {
  showProblem(null);
  if (mode() === "check" && !byId("claims").value.trim()) {
    byId("claims").focus();
    throw new Error("Paste the summary that you want checked.");
  }
  if (!choices.length) await listMethods();
  await openInputs();
  document.body.dataset.view = "reading";
  byId("toggle-options").ariaExpanded = "false";

  if (mode() === "check") {
    const [card] = showSummaries([{ colour: "first" }]);
    return fill(card, checkEvents(card));
  }
  const selects = mode() === "compare" ? [byId("method"), byId("rival")] : [byId("method")];
  const requests = selects.map(chosenOptions);
  const colours = ["first", "second"];
  const cards = showSummaries(
    requests.map(({ method }, index) => ({ method, colour: colours[index] })),
  );
  cards.forEach((card, index) => fill(card, stream({ documents, ...requests[index] }, card.signal)));
}

async function openInputs() {
  Object.assign(byId("go"), { disabled: true, textContent: "Reading…" });
  const focused = document.activeElement;
  try {
    const read = await readInputs();
    if (read === documents) return;
    documents = read;
    showSource(documents);
    describeSubject();
  } finally {
    byId("go").disabled = false;
    showMode();
    focused.focus({ preventScroll: true });
  }
}

async function* checkEvents({ signal }) {
  const summary = await call("check", { documents, summary: byId("claims").value }, signal);
  yield [{ event: "summary", summary }];
}

async function fill(card, arrivals) {
  try {
    for await (const events of arrivals) {
      for (const event of events) show(card, event);
      refresh();
    }
  } catch (error) {
    card.fail(error);
  }
}

function show(card, { event, sentence, summary, ...progress }) {
  if (event === "progress") card.showProgress(progress);
  if (event === "sentence") card.add(sentence);
  if (event === "summary") {
    card.finish(summary);
    byId("pages").lang = summary.language;
    describeSubject(summary.documents.reduce((sum, { words }) => sum + words, 0));
  }
}

function describeSubject(words) {
  const name =
    documents.length > 1
      ? counted(documents.length, "document")
      : (documents[0].name ?? "Pasted text");
  byId("subject").replaceChildren(
    element("bdi", {}, name),
    words ? ` · ${counted(words, "word")}` : "",
  );
}

function showMode() {
  for (const field of form.querySelectorAll("[data-modes]")) {
    field.hidden = !field.dataset.modes.includes(mode());
  }
  byId("length").disabled = mode() === "check"; // a hidden field must not hold up the form
  byId("go").textContent = ACTIONS[mode()];
}

function showProblem(error) {
  Object.assign(byId("problem"), { textContent: error?.message ?? "", hidden: !error });
  if (error) byId("toggle-options").ariaExpanded = "true";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  run().catch(showProblem);
});

form.addEventListener("change", ({ target }) => {
  if (target.name === "mode") showMode();
});

form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) byId("go").click();
});

onDrop((files) => {
  if (!isReading()) return addFiles(files);
  setInputs("", files);
  form.requestSubmit();
});

byId("example").addEventListener("click", async () => {
  setInputs(await (await fetch("static/example.txt")).text(), []);
  form.requestSubmit();
});

byId("change-source").addEventListener("click", () => {
  showSummaries([]);
  document.body.dataset.view = "start";
  byId("text").focus();
});

byId("toggle-options").addEventListener("click", ({ currentTarget: button }) => {
  button.ariaExpanded = String(button.ariaExpanded === "false");
});

showMode();
listMethods().catch(showProblem);

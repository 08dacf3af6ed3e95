// What the user has given: pasted text, and files that were chosen, dropped or pasted.

import { call } from "./api.js";
import { byId, element } from "./dom.js";

const LONG_PASTE = 50_000; // characters: more would freeze the text box, so it becomes a file

let files = [];
let reading = null; // the promise of the inputs as documents, until the inputs change

/** The inputs as documents. Files are uploaded once, however many summaries follow. */
export async function readInputs() {
  const mine = (reading ??= upload());
  try {
    const documents = await mine;
    return reading === mine ? documents : readInputs();
  } catch (error) {
    if (reading === mine) reading = null;
    throw error;
  }
}

async function upload() {
  const text = byId("text").value;
  if (!files.length && !text.trim()) throw new Error("Paste some text, or choose a file.");
  if (/^\s*https?:\/\/\S+\s*$/i.test(text)) {
    throw new Error("This server opens no addresses. Save that page, and drop the file here.");
  }
  const body = new FormData();
  if (text.trim()) body.append("text", text);
  for (const file of files) {
    // Left to the upload, either fault would look like a broken connection.
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error(`${file.name} is a folder, or has changed. Remove it and choose files again.`);
    });
    body.append("file", file);
  }
  return (await call("read", body)).documents;
}

export function setInputs(text, newFiles) {
  byId("text").value = text;
  setFiles(newFiles);
}

export function addFiles(added) {
  setFiles([...files, ...added]);
}

function setFiles(newFiles) {
  files = newFiles;
  reading = null;
  byId("files").replaceChildren(
    ...files.map((file) => {
      const remove = element(
        "button",
        { class: "button quiet", type: "button", "aria-label": `Remove ${file.name}` },
        "✕",
      );
      remove.onclick = () => setFiles(files.filter((other) => other !== file));
      return element("li", {}, element("bdi", {}, file.name), remove);
    }),
  );
}

/** Call `receive` with the files of each drop anywhere on the page. */
export function onDrop(receive) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!hasFiles(event)) return;
    event.preventDefault();
    receive([...event.dataTransfer.files]);
  });
}

byId("text").addEventListener("input", () => (reading = null));
byId("text").addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  // Files count only without text: word processors add a picture of whatever was copied.
  if (!text) addFiles(event.clipboardData.files);
  if (text.length > LONG_PASTE) {
    event.preventDefault();
    addFiles([new File([text], "Pasted text.txt")]);
  }
});
byId("choose").addEventListener("click", () => byId("picker").click());
byId("picker").addEventListener("change", ({ target }) => {
  addFiles(target.files);
  target.value = "";
});

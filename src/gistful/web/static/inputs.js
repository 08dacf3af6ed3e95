// What the user has given: pasted text, and files that were chosen, dropped or pasted.

import { call } from "./api.js";
import { byId, element } from "./dom.js";

let files = [];
let documents = null; // the inputs as the service read them, until they change

/** The inputs as documents. Files are uploaded once, however many summaries follow. */
export async function readInputs() {
  if (documents) return documents;
  const text = byId("text").value;
  if (!files.length && !text.trim()) throw new Error("Paste some text, or choose a file.");
  if (/^\s*https?:\/\/\S+\s*$/i.test(text)) {
    throw new Error("This server opens no addresses. Save that page, and drop the file here.");
  }
  const body = new FormData();
  if (text.trim()) body.append("text", text);
  for (const file of files) body.append("file", file);
  const reading = call("read", body).then((answer) => answer.documents);
  reading.catch(() => documents === reading && (documents = null));
  return (documents = reading);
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
  documents = null;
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

byId("text").addEventListener("input", () => (documents = null));
byId("text").addEventListener("paste", ({ clipboardData }) => {
  // Word processors put a picture of the copied text beside the text itself.
  if (!clipboardData.types.includes("text/plain")) addFiles(clipboardData.files);
});
byId("choose").addEventListener("click", () => byId("picker").click());
byId("picker").addEventListener("change", ({ target }) => {
  addFiles(target.files);
  target.value = "";
});

// Talking to the service.

import { byId } from "./dom.js";

async function send(path, body, signal) {
  const headers = {};
  const token = sessionStorage.getItem("token");
  if (token) headers.Authorization = `Bearer ${token}`;
  const isJson = body && !(body instanceof FormData);
  if (isJson) headers["Content-Type"] = "application/json";

  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    body: isJson ? JSON.stringify(body, wellFormed) : body,
    headers,
    signal,
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Error("The server does not answer. Check that gistful serve is still running.");
  });
  if (response.ok) return response;
  if (response.status === 401 && (await askForToken())) return send(path, body, signal);
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`);
}

// Half an emoji, as a careless copy leaves it, is not valid JSON text.
const wellFormed = (_key, value) => (typeof value === "string" ? value.toWellFormed() : value);

function askForToken() {
  const dialog = byId("sign-in");
  dialog.returnValue = byId("token").value = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = () => {
      const entered = dialog.returnValue === "entered";
      if (entered) sessionStorage.setItem("token", byId("token").value.trim());
      resolve(entered);
    };
    dialog.addEventListener("close", answer, { once: true });
  });
}

/** The service's answer. `body` is an object or a FormData; without one, this is a GET. */
export async function call(path, body, signal) {
  return (await send(path, body, signal)).json();
}

/** The events of a streamed summary: a list of them each time that some arrive. */
export async function* stream(body, signal) {
  const response = await send("summarize", { ...body, stream: true }, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The server stopped before the summary was finished.");
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    const events = lines.map((line) => JSON.parse(line));
    yield events;
    const last = events.at(-1);
    if (last?.event === "error") throw new Error(last.detail);
    if (last?.event === "summary") return;
  }
}

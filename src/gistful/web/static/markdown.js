// A summary as Markdown, with a footnote for each passage that it cites.

/** `sentences` are `{text, supported, passages}`, and each passage `{start, quote, name, where}`. */
export function toMarkdown(sentences) {
  const notes = new Map(); // a passage's start -> its number and footnote
  const cite = ({ start, quote, name, where }) => {
    if (!notes.has(start)) {
      const place = [name, where].filter(Boolean).map(plain).join(", ");
      notes.set(start, [notes.size + 1, `${place && `${place}: `}“${plain(quote)}”`]);
    }
    return `[^${notes.get(start)[0]}]`;
  };
  const prose = sentences.map(
    ({ text, supported, passages }) =>
      plain(text) + passages.map(cite).join("") + (supported ? "" : " *(not supported)*"),
  );
  const footnotes = [...notes.values()].map(([number, note]) => `[^${number}]: ${note}\n`);
  return `${prose.join(" ")}\n\n${footnotes.join("")}`;
}

/** Text on one line, with nothing in it that Markdown would act on. */
function plain(text) {
  return text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>~$]|&(?=#?\w+;)|^[#+-]/g, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");
}

// Positions in text, and a few ways to describe it.

/** The first index at which `test` holds, for items that fail it and then all pass it. */
export function firstIndex(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * A function from the service's offsets in `text` to JavaScript's.
 * The service counts characters; JavaScript counts an emoji or a rare ideograph as two.
 */
export function offsetConverter(text) {
  const doubles = Array.from(
    text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g),
    (match, earlier) => match.index - earlier,
  );
  return (offset) => offset + firstIndex(doubles, (position) => position >= offset);
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** The direction of most of the letters: the first alone misleads when a Latin name opens. */
export function direction(text) {
  const sample = text.slice(0, 400);
  if (!RIGHT_TO_LEFT.test(sample)) return "ltr";
  const letters = sample.match(/\p{L}/gu) ?? [];
  const leftward = letters.filter((letter) => RIGHT_TO_LEFT.test(letter));
  return 2 * leftward.length > letters.length ? "rtl" : "ltr";
}

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share) => `${Math.round(100 * share)}%`;

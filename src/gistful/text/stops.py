"""The stops that end sentences, told from those that do not."""

import re
from collections.abc import Iterator

from gistful.text.abbreviations import ends_sentence

_ALWAYS = "。！？｡।॥؟۔։።፧။។"  # stops with no other use
CLOSERS = "\"'”’»›)]）】」』"
STOPS = ".!?…" + _ALWAYS

_PAIRS = {"(": ")", "（": "）", "“": "”", "„": "“”", "«": "»", "「": "」", "『": "』"}
_QUOTATION = 240  # a quotation or bracket of up to so many characters is kept in one sentence
_UP_TO_LAST_STOPS = f"(?<![{STOPS} ])(?=[{STOPS} '’]{{0,5}}%s)"


def _enclosed(opener: str, closers: str) -> str:
    """What follows an opener up to its closer, less any stops just before that."""
    inside = f"[^{opener}{closers}]{{1,{_QUOTATION}}}"
    return f"(?<={re.escape(opener)}){inside}" + _UP_TO_LAST_STOPS % f"[{closers}]"


# Every match opens with one of a few characters, which lets the engine skip all the others.
_MARK = re.compile(
    rf"""[{STOPS};"`{"".join(_PAIRS)}](?:
        (?<=[a-z]{{7}}\.)(?P<plain>\ )(?=[A-Z])
      | (?:(?<=[{STOPS}])|(?<=[\u0386-\u03ce];))  # a semicolon is the Greek question mark
        (?P<more>(?:[{STOPS}]|\ [.!?](?!\w))*+)
        (?P<closers>(?:
            [{re.escape(CLOSERS)}] | (?<=[.!?])[“«](?=\s) | \s(?:''|[»”)\]](?!\w))
          | \ ?\[[\d.…,–-]+\](?!\ [a-z])  # a footnote or an omission
          | \ [:;]-?[()DP](?!\w)
        )*+)
        (?P<space>\s*+)
      | (?<=")(?<![^\s(\[—–-]")(?!\s)[^"]{{1,{_QUOTATION}}}{_UP_TO_LAST_STOPS % '(?<! )"'}
      | (?<=`)`[^`]{{1,{_QUOTATION}}}?{_UP_TO_LAST_STOPS % "''"}
      | {"|".join(_enclosed(*pair) for pair in _PAIRS.items())}
    )""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"[^\w\s]{0,4}\s?([^\W_]{0,30})")
_LONE_QUOTE = re.compile(r"""(["'])(?:\s+|$)""")
_ATTRIBUTION = re.compile(
    r"(?:[A-Z][\w.-]* ){1,3}(?:asked|said|cried|shouted|replied|wrote|asks|says)(?:[.,]| \w+[.,])"
)
_GLUED = re.compile(
    r"""(?<=[^\W_]{2}|.[)"»”%])[.!?…]+["»”]?(?:[A-ZÀ-ÝА-Я](?:[a-zà-ÿа-я]|['’ ]\w))"""
)
_ADDRESS_OR_CODE = re.compile(r"[@/\\_=]|www\.|\w\(|\.(?:Com|Net|Org)\b|\.\w+\.\w")


def sentence_breaks(text: str, start: int, end: int, language: str) -> Iterator[tuple[int, int]]:
    """Where each sentence of `text[start:end]` but the last ends, and the next one starts."""
    for mark in _MARK.finditer(text, start, end):
        kind = mark.lastgroup
        if kind == "plain":
            start = mark.end()
            yield start - 1, start
        elif kind and mark.end() < end and mark.start() > start:
            last, following = mark.span("space")
            quote = _LONE_QUOTE.match(text, following, end)
            if quote and (quote.end() == end or _is_open(quote[1], text, start, last)):
                last, following = quote.end(1), quote.end()
            if following < end and _is_break(text, mark, start, following, language):
                start = following
                yield last, following


def _is_open(quote: str, text: str, start: int, end: int) -> bool:
    """In tokenized text, whether a quotation mark that stands alone has yet to be closed."""
    return f" {text[max(start, end - 1_000) : end]}".count(f" {quote} ") % 2 == 1


def _is_break(text: str, mark: re.Match[str], start: int, following: int, language: str) -> bool:
    """Whether the sentence that began at `start` ends with this mark."""
    position = mark.start()
    stop, next_character = text[position], text[following]
    if stop in _ALWAYS:
        return not (mark["closers"] and next_character in "とっ、，")
    if next_character in ",;:":
        return False
    before = text[max(start, position - 30) : position].rsplit(None, 1)
    word = before[-1] if before else ""
    if not mark["space"]:
        return _is_glued(text, position, word, language)

    next_word = _NEXT_WORD.match(text, following)[1]  # type: ignore[index]
    goes_on = next_word[:1].islower()
    if stop == "…" or (stop == "." and "." in mark["more"]):
        return next_word[:1].isupper() and next_word != "I"
    if stop != ".":
        if mark["closers"]:
            return not goes_on and not _ATTRIBUTION.match(text, following)
        return not (
            goes_on and word.istitle() and text.endswith("!", 0, mark.end("more"))
        )  # Yahoo!
    if mark["closers"] and next_word[:1].isupper() and mark["closers"] != ")":
        return True
    if len(before) == 1 and len(word) < 4 and (word.isdigit() or len(word) == 1):
        return False  # the number of an item, or an initial
    opening = text[start : min(position, start + 60)]
    return ends_sentence(word, next_word, language, cased=not opening.islower())


def _is_glued(text: str, position: int, word: str, language: str) -> bool:
    """Whether a stop with no space after it has merely lost one."""
    if not _GLUED.match(text, position):
        return max(text[position + 1], text[position - 1]) > "\u3040" and text[position] != "."
    after = text[position : position + 30].split()[0]
    return not _ADDRESS_OR_CODE.search(word + after) and (
        text[position] != "." or ends_sentence(word, "Name", language, cased=True)
    )

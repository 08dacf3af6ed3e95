"""The stops that end sentences, told from those that do not."""

import re
from collections.abc import Iterator

from gistful.text.abbreviations import ends_sentence, ends_tokenized_sentence, is_plain_word

_ALWAYS = "。！？｡।॥؟۔։።፧။។"  # stops with no other use
CLOSERS = "\"'”’»›)]）】」』"
STOPS = ".!?…" + _ALWAYS

_PAIRS = {"(": ")", "（": "）", "“": "”", "„": "“”", "«": "»", "「": "」", "『": "』"}
_QUOTATION = 240  # a quotation or bracket of up to so many characters is kept in one sentence
_CLOSING_QUOTE = r'(?<=\S)"(?!\w)'
_WORD = 12  # characters before a stop that tell whether it follows an abbreviation
_UP_TO_LAST_STOPS = f"(?<![{STOPS} ])(?=[{STOPS} '’]{{0,5}}%s)"


def _enclosed(opener: str, closers: str) -> str:
    """What follows an opener up to its closer, less any stops just before that."""
    inside = f"[^{opener}{closers}]{{1,{_QUOTATION}}}"
    return f"(?<={re.escape(opener)}){inside}" + _UP_TO_LAST_STOPS % f"[{closers}]"


# Every match opens with one of a few characters, which lets the engine skip all the others.
_MARK = re.compile(
    rf"""[{STOPS};>)"`{"".join(_PAIRS)}](?:
        (?:
            (?<=[{STOPS}])
          | (?<=[\u0386-\u03ce];)  # the Greek question mark
          | (?:(?<=\.\w\w>)|(?<=\.\w\w\w>)|(?<=[:;]\))|(?<=:-\)))(?=\ [A-Z\d])  # <a@b.org> or :)
        )
        (?P<more>(?:[{STOPS}]|\ [.!?](?!\w))*+)
        (?P<closers>(?:
            [{re.escape(CLOSERS)}] | (?<=[.!?])[“«](?=\s) | \s(?:''|[»”)\]](?!\w))
          | \ ?\[[\d.…,–-]+\](?!\ [a-z])  # a footnote or an omission
          | \ [:;]-?[()DP](?!\w)
        )*+)
        (?P<space>\s*+)
        (?P<capital>(?<=\s)(?=["“]?[A-Z]))?
      | (?<=")(?<![^\s(\[—–-]")(?!\s)[^"]{{1,{_QUOTATION}}}{_UP_TO_LAST_STOPS % _CLOSING_QUOTE}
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
        if kind is None:  # a quotation or a bracket, stepped over
            continue
        position = mark.start()
        if kind == "capital" and position > start + _WORD and text[position] == ".":
            word = text[position - _WORD : position].rpartition(" ")[2]
            if not mark["more"] and is_plain_word(word, language):  # four marks in five
                last, start = mark.span("space")
                yield last, start
                continue
        if position == start or mark.end() == end:
            continue
        last, following = _gap(text, mark, start, end)
        if following < end and _is_break(text, mark, start, last, following, language):
            start = following
            yield last, following


def _gap(text: str, mark: re.Match[str], start: int, end: int) -> tuple[int, int]:
    """The space between two sentences, once a straight quotation mark has been given to one."""
    last, following = mark.span("space")
    if last == following and mark["closers"] == '"':  # He left."Why?" she asked.
        previous = text.rfind('"', max(last - 1_000, 0), last - 1)
        if previous < 0 or not text[previous + 1].isalnum():
            return last - 1, last - 1
    elif text[following] in "\"'" and (quote := _LONE_QUOTE.match(text, following, end)):
        is_open = f" {text[max(start, last - 1_000) : last]}".count(f" {quote[1]} ") % 2
        is_tokenized = text[mark.start() - 1] == " "  # ' it is late . ' he left .
        if is_open or not is_tokenized or quote.end() == end:
            return quote.end(1), quote.end()
    return last, following


def _is_break(
    text: str, mark: re.Match[str], start: int, last: int, following: int, language: str
) -> bool:
    """Whether the sentence that began at `start` ends with this mark."""
    position, after_stops = mark.start(), mark.end("more")
    stops, closers = text[position:after_stops], text[after_stops:last]
    if stops[0] in _ALWAYS:
        return not (closers and text[following] in "とっ、，")
    if text[following] in ",;:":
        return False
    before = text[max(start, position - 30) : position].rsplit(None, 1)
    word = before[-1] if before else ""
    if last == following:
        return _is_glued(text, position, word, language)

    next_word = _NEXT_WORD.match(text, following)[1]  # type: ignore[index]
    goes_on = next_word[:1].islower()
    if "…" in stops or ".." in stops or ". . ." in stops:
        return next_word[:1].isupper() and next_word != "I"
    if stops[0] != ".":
        if closers:
            return not goes_on and not _ATTRIBUTION.match(text, following)
        return not (goes_on and stops == "!" and word.istitle())  # Yahoo! bought it.
    if stops != "." or (closers not in ("", ")") and next_word[:1].isupper()):
        return True
    if len(before) == 1 and len(word) < 4 and (word.isdigit() or len(word) == 1):
        return False  # the number of an item, or an initial
    if text[position - 1] == " ":
        return ends_tokenized_sentence(word, next_word)
    cased = not text[start : min(position, start + 60)].islower()
    return not (cased and closers and goes_on) and ends_sentence(word, next_word, language, cased)


def _is_glued(text: str, position: int, word: str, language: str) -> bool:
    """Whether a stop with no space after it has merely lost one."""
    if not _GLUED.match(text, position):
        return max(text[position + 1], text[position - 1]) > "\u3040" and text[position] != "."
    after = text[position : position + 30].split()[0]
    return not _ADDRESS_OR_CODE.search(word + after) and (
        text[position] != "." or ends_sentence(word, "Name", language, cased=True)
    )

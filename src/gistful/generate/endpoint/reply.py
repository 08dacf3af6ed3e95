"""Plain sentences from a chat model's reply, as it arrives."""

import re

from gistful.text import split_sentences

_THINKING = re.compile(r"<(think|thinking)>.*?(</\1>|\Z)", re.DOTALL)
_MARKUP = re.compile(r"^\s*([-*•>]|\d{1,2}[.)])\s+|\*\*|__|`|</?(text|summary|headline)>")
_LABEL = re.compile(
    r"^\W*(?:(?:sure|certainly|okay|of course)[,!.]\s*)?"
    r"(?:(?:here(?:'s|’s| is| are)\b[^:]{0,100}\b(?:summary|headline|sentences?)\b[^:]{0,80}"
    r"|summary|headline|title|tl;dr):\s*|$)",
    re.IGNORECASE,
)
_CHATTER = re.compile(
    r"(sure|certainly|okay|of course)[!.]$|let me know if|i hope this"
    r"|\(\W*(word count\W*)?\d+( words)?\)",
    re.IGNORECASE,
)
_HEADING = re.compile(r"^#+ ")
_QUOTED_WHOLE = re.compile(r'^["“]([^"“”]*)["”]$')
_ENDED = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\d)[.!?。！？।؟][\"'”’»)]*$")


def without_reasoning(reply: str) -> str:
    return _THINKING.sub("", reply).lstrip()


def sentences_of(reply: str, language: str, *, whole: bool, cut: bool = False) -> list[str]:
    """The finished sentences, less reasoning, markup and chatter.

    Until the reply is `whole` its last sentence may still grow, so it is held back. If the reply
    was `cut` off, that sentence counts only if it has clearly ended.
    """
    lines = without_reasoning(reply).split("\n")
    found: list[str] = []
    for number, marked in enumerate(lines, 1):
        line = _LABEL.sub("", _MARKUP.sub("", marked).strip(), count=1)
        if _HEADING.match(line) and (any(lines[number:]) or not whole):
            continue
        line = _QUOTED_WHOLE.sub(r"\1", _HEADING.sub("", line))
        sentences = [line[start:end] for start, end in split_sentences(line, language)]
        if number == len(lines) and not whole and not (cut and _ENDED.search(line)):
            sentences = sentences[:-1]
        found += [text for text in sentences if not (text.endswith(":") or _CHATTER.match(text))]
    return found

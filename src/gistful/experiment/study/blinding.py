"""Summaries set in one style, so that line breaks or spacing cannot give a system away."""

import re

from gistful.text import join_sentences

_BRACKETS = {"lrb": "(", "rrb": ")", "lsb": "[", "rsb": "]", "lcb": "{", "rcb": "}"}
_BRACKET_NAME = re.compile(f"-({'|'.join(_BRACKETS)})-", re.IGNORECASE)
_TREEBANK_QUOTE = re.compile(r"`` ?| ?''")
_TOKEN_SPACE = re.compile(r" (?=[,.;:!?%)\]](?!\w)|(?:n't|'(?:s|d|m|ll|re|ve))\b)|(?<=[(\[$]) ")


def as_shown(summary: str, lower_case: bool) -> str:
    """Running prose, without the marks that a tokenizer leaves."""
    text = join_sentences(" ".join(line.split()) for line in summary.splitlines() if line.strip())
    text = _BRACKET_NAME.sub(lambda name: _BRACKETS[name[1].lower()], text)
    text = _TOKEN_SPACE.sub("", _TREEBANK_QUOTE.sub('"', text))
    return text.lower() if lower_case else text

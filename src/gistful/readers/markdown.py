"""Markdown, as CommonMark with tables, footnotes and front matter."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gistful.document import Document, Kind
from gistful.readers.furniture import without_furniture
from gistful.readers.passage import Passage, assemble, joiner, table_row, tidy

_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=[\w#-]+ ?[:=])(.*?)\n(?:\1|\.\.\.) *(?:\n|$)", re.S)
_TITLE = re.compile(r"""^title ?[:=] *["']?(.*?)["']?$""", re.M)
_NOTE = re.compile(r"^\[\^[^\]\s]+\]: *", re.M)
_NOTE_SIGN = "\ue000"  # stands for a footnote's label, which would be parsed as a link's
_EXTENSIONS = re.compile(
    r"\[\^[^\]\s]+\]|^\[[ xX]\] |^\[![A-Z]+\]|^\[TOC\]$|\{#[\w-]+\}$"
    r"|^(?::::|!!!) ?\w*|\{\{?[<%].{0,200}?[>%]\}\}?"
)


def read(text: str) -> Document:
    title = None
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        title = found[1] if (found := _TITLE.search(front_matter[2])) else None
    tokens = _PARSER.parse(_NOTE.sub("\n" + _NOTE_SIGN, text) if "[^" in text else text)
    return assemble(without_furniture(_passages(tokens)), title)


def _passages(tokens: Sequence[Token]) -> list[Passage]:
    passages: list[Passage] = []
    kinds: list[Kind] = ["paragraph"]
    row_start = 0
    for token in tokens:
        match token.type:
            case "heading_open":
                kinds.append("heading")
            case "list_item_open":
                kinds.append("item")
            case "heading_close" | "list_item_close":
                kinds.pop()
            case "tr_open":
                row_start = len(passages)
            case "tr_close":
                passages[row_start:] = table_row(passages[row_start:])
            case "html_block" if not token.content.startswith("<!--"):
                from gistful.readers import markup

                passages += markup.passages_of(markup.parse(token.content))
            case "inline" if token.children:
                is_contents_entry = kinds[-1] == "item" and _is_inner_link(token.children)
                text = _text(token.children)
                kind = "note" if text.startswith(_NOTE_SIGN) else kinds[-1]
                if (text := text.lstrip(_NOTE_SIGN)) and not is_contents_entry:
                    passages.append(Passage(text, kind))
    return passages


def _is_inner_link(inline: Sequence[Token]) -> bool:
    return str(inline[0].attrs.get("href")).startswith("#") and inline[-1].type == "link_close"


def _text(inline: Sequence[Token]) -> str:
    pieces: list[str] = []
    struck = broken = False
    for token in inline:
        if token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
            broken = True
        elif token.type in ("text", "code_inline") and token.content and not struck:
            if broken and pieces:
                pieces.append(joiner(pieces[-1], token.content))
            broken = False
            pieces.append(token.content)
    text = "".join(pieces)
    return "" if text.startswith("$$") and text.endswith("$$") else tidy(_EXTENSIONS.sub("", text))

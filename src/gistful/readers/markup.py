"""HTML elements to passages, for web pages, books, mail and Markdown alike."""

import re
from typing import TypeAlias

from lxml import etree

from gistful.document import Kind
from gistful.readers.furniture.code import is_code
from gistful.readers.furniture.marks import superscript
from gistful.readers.limits import MAX_MARKUP_BYTES, too_large
from gistful.readers.passage import Passage, table_row, tidy
from gistful.text.words import word_set

Element: TypeAlias = etree._Element

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    "li": "item",
    "dt": "item",
    "caption": "caption",
    "figcaption": "caption",
}
_INLINE = word_set("""
    a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q
    rb ruby s samp small span strike strong sub sup time tt u var wbr o:p math mi mn mo mrow mtext
    msub msup msubsup mfrac semantics
""")
_NEVER_TEXT = word_set("""
    head script style template noscript nav svg iframe object select textarea button annotation
    annotation-xml
""")
_UNWANTED = "unwanted"  # elements are renamed to this, then stripped together
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden")
_ROLES = re.compile(
    r"noteref|backlink|pagebreak|\btoc\b|landmarks|page-list|copyright-page|bibliography|\bindex\b"
)
_CLASSES = word_set("""
    pagenum pageno x-ebookmaker-pageno pg-boilerplate fnanchor headerlink toc mw-editsection
    mw-cite-backlink references reflist navbox catlinks hatnote ambox noprint infobox printfooter
    sr-only screen-reader-text visually-hidden visuallyhidden footnote-back footnote-backref
""")
_MAY_BE_HIDDEN = etree.XPath("body//*[@hidden or @style]")
_CLASSED = etree.XPath("body/descendant::*[@class]")
_WITH_ROLES = etree.XPath("body/descendant::*/@role")


def parse(markup: str, parser: type[etree.HTMLParser] = etree.HTMLParser) -> Element:
    """The tree of some HTML, however broken or empty. Nothing that it links to is loaded."""
    if len(markup) > MAX_MARKUP_BYTES:
        raise too_large(MAX_MARKUP_BYTES)
    reader = parser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace"), reader)
    return reader.makeelement("html") if root is None else root


def passages_of(root: Element) -> list[Passage]:
    """All the text under an element, less what is never body text. The tree is used up."""
    for element in _MAY_BE_HIDDEN(root):
        if element.get("hidden") is not None or _HIDDEN.search(element.get("style")):
            element.tag = _UNWANTED
    prune(root)
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    return passages_as_they_are(root)


def prune(root: Element) -> None:
    """Remove code, note calls, page numbers and whatever else is marked as furniture."""
    for element in _CLASSED(root):
        if not _CLASSES.isdisjoint(element.get("class").split()):
            element.tag = _UNWANTED
    for role in _WITH_ROLES(root):
        if _ROLES.search(role):
            role.getparent().tag = _UNWANTED
    for element in list(root.iter("pre")):
        _resolve_preformatted(element)
    for element in list(root.iter("sup")):
        _resolve_superscript(element)
    etree.strip_elements(root, _UNWANTED, "rt", "rp", with_tail=False)


def _resolve_preformatted(element: Element) -> None:
    """Drop code, but keep a letter, a poem or a whole document that is set as it was typed."""
    text = "".join(element.itertext())
    if element.find("code") is not None or is_code(text):
        element.tag = _UNWANTED
        return
    element.clear(keep_tail=True)
    element.tag = "div"
    for paragraph in re.split(r"\n\s*\n", text):
        element.append(element.makeelement("p"))
        element[-1].text = tidy(paragraph)


def _resolve_superscript(element: Element) -> None:
    raised = "".join(element.itertext())
    previous, parent = element.getprevious(), element.getparent()
    before = parent.text if previous is None else previous.tail or previous.text or "."
    is_link = parent.tag == "a" or element.find(".//a") is not None
    text = superscript("." if is_link else before or "", raised)
    if text != raised:
        element.clear(keep_tail=True)
        element.text = text


def passages_as_they_are(root: Element) -> list[Passage]:
    """The text under an element, a passage for each block."""
    etree.strip_tags(root, *_INLINE)
    found: list[Passage] = []
    kinds: list[Kind] = ["paragraph"]
    row_starts: list[int] = []
    pieces: list[str] = []

    def close_passage() -> None:
        if text := tidy("".join(pieces)):
            found.append(Passage(text, kinds[-1]))
        pieces.clear()

    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag = element.tag
        if tag == "br":
            if event == "end":
                pieces.append(" ")
                if _break_ends_passage(element, kinds[-1]):
                    close_passage()
        else:
            if pieces:
                close_passage()
            if event == "start":
                kinds.append(_KINDS.get(tag) or _kind_by_class(element) or kinds[-1])
                if tag == "tr":
                    row_starts.append(len(found))
            else:
                kinds.pop()
                if tag == "tr":
                    start = row_starts.pop()
                    found[start:] = table_row(found[start:])
        text = element.text if event == "start" else element.tail
        if text and not text.isspace():
            pieces.append(text)
    return found


def _break_ends_passage(line_break: Element, kind: Kind) -> bool:
    """Two breaks end a paragraph. One ends a line of verse or an address, mid-sentence."""
    tail = (line_break.tail or "").lstrip()
    return kind != "heading" and (not tail or tail[0] in "•·*-–\u3000「")


def _kind_by_class(element: Element) -> Kind | None:
    label = element.get("role") or element.get("class")
    if not label:
        return None
    if "footnote" in label or "endnote" in label or "rearnote" in label:
        return "note"
    return "caption" if "caption" in label else None

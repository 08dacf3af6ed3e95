"""Word documents, as they read with all tracked changes accepted."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from gistful.document import Document, Kind
from gistful.readers.archive import Archive
from gistful.readers.furniture import without_furniture
from gistful.readers.furniture.marks import superscript
from gistful.readers.limits import damaged
from gistful.readers.passage import Passage, assemble, ends_sentence, table_row, tidy

Element: TypeAlias = etree._Element

FORMAT = "a Word document"
_PROPERTIES = "docProps/core.xml"
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_TYPED_BULLETS = ("• ", "◦ ", "▪ ", "● ", "· ", "\uf0b7 ")
_OFF = ("0", "false", "off")
_LONGEST_HEADING = 100
# Word stores the names of its own styles in English, whatever its language.
_STYLE_KINDS: tuple[tuple[str, Kind | None], ...] = (
    (r"(toc|contents|index) (\d|heading)|table of (figures|authorities)|bibliography.*", None),
    (r"(source )?code( block)?|.*preformatted.*|endnote bibliography", None),
    (r"heading \d|title", "heading"),
    (r".*caption", "caption"),
    (r"list (bullet|number).*", "item"),
)


def read(archive: Archive) -> Document:
    root = archive.xml(main_part(archive))
    body = root.find("{*}body")
    if body is None:
        raise damaged(FORMAT)
    passages = list(_Reader(archive, etree.QName(root).namespace).passages(_accepted(body)))
    title = archive.xml(_PROPERTIES).findtext("{*}title") if _PROPERTIES in archive.names else None
    return assemble(without_furniture(passages), title)


def main_part(archive: Archive) -> str:
    parts = (name for name in archive.names if re.fullmatch(r"word/document\d*\.xml", name))
    return min(parts, default="")


def _accepted(root: Element) -> Element:
    """The tree less deleted, hidden and doubled text, reading aids, and generated contents."""
    for hidden in list(root.iter("{*}vanish")):
        run = hidden.getparent().getparent()
        if etree.QName(run).localname == "r" and not set(hidden.values()).intersection(_OFF):
            run.clear()
    for gallery in list(root.iter("{*}docPartGallery")):
        if "Table of Contents" in gallery.values():
            for control in list(gallery.iterancestors("{*}sdt"))[:1]:
                control.clear()
    etree.strip_elements(
        root,
        "{*}del",
        "{*}moveFrom",
        "{*}Fallback",
        "{*}rt",
        "{*}tabs",
        "{*}pPrChange",
        "{*}rPrChange",
    )
    return root


class _Reader:
    def __init__(self, archive: Archive, namespace: str) -> None:
        self.w = w = f"{{{namespace}}}"
        self.characters = {w + name: character for name, character in _CHARACTERS.items()}
        self.kinds = self._style_kinds(archive)
        self.notes = {
            (f"{w}{kind}Reference", note.get(f"{w}id")): note
            for kind in ("footnote", "endnote")
            if f"word/{kind}s.xml" in archive.names
            for note in _accepted(archive.xml(f"word/{kind}s.xml"))
        }

    def _value(self, element: Element, name: str) -> str | None:
        """A child's setting: "" if it has no value, and None if there is no such child."""
        child = element.find(self.w + name)
        return None if child is None else child.get(f"{self.w}val", "")

    def _style_kinds(self, archive: Archive) -> dict[str | None, Kind | None]:
        """What each style makes of a paragraph, if anything. None is furniture."""
        kinds: dict[str | None, Kind | None] = {}
        if "word/styles.xml" not in archive.names:
            return kinds
        for style in archive.xml("word/styles.xml").iter(f"{self.w}style"):
            name = (self._value(style, "name") or "").lower()
            found = [kind for pattern, kind in _STYLE_KINDS if re.fullmatch(pattern, name)]
            if not found and self._value(style, f"pPr/{self.w}outlineLvl") not in (None, "9"):
                found = ["heading"]
            if found:
                kinds[style.get(f"{self.w}styleId")] = found[0]
        return kinds

    def passages(self, container: Element) -> Iterator[Passage]:
        for child in container:
            if child.tag == f"{self.w}p":
                yield from self._paragraph(child)
            elif child.tag == f"{self.w}tr":
                yield from self._row(child)
            else:
                yield from self.passages(child)

    def _row(self, row: Element) -> list[Passage]:
        """Bold text in a row of several cells names a column, and opens no section."""
        cells = list(self.passages(row))
        if len(row.findall(f"{self.w}tc")) > 1:
            for cell in cells:
                cell.kind = "paragraph" if cell.kind == "heading" else cell.kind
        return table_row(cells)

    def _paragraph(self, paragraph: Element) -> Iterator[Passage]:
        """A paragraph, then the text boxes and notes that are anchored in it."""
        anchored: list[Passage] = []
        while (box := next(paragraph.iter(f"{self.w}txbxContent"), None)) is not None:
            anchored += self.passages(box)
            box.getparent().remove(box)
        text = self._text(paragraph)
        if self.notes:
            for call in paragraph.iter(f"{self.w}footnoteReference", f"{self.w}endnoteReference"):
                note = self.notes.pop((call.tag, call.get(f"{self.w}id")), None)
                if note is not None:
                    anchored += [Passage(part.text, "note") for part in self.passages(note)]
        if text.startswith(_TYPED_BULLETS):
            yield Passage(text[2:], "item")
        elif text and (kind := self._kind(paragraph, text)):
            yield Passage(text, kind)
        yield from anchored

    def _text(self, paragraph: Element) -> str:
        pieces: list[str] = []
        raised_run = None
        for element in paragraph.iter("{*}t", f"{self.w}vertAlign", *self.characters):
            if "superscript" in element.values():
                raised_run = element.getparent().getparent()
            elif raised_run is not None and element.getparent() is raised_run:
                pieces.append(superscript("".join(pieces[-3:]), element.text or ""))
            else:
                pieces.append(element.text or self.characters.get(element.tag, ""))
        return tidy("".join(pieces))

    def _kind(self, paragraph: Element, text: str) -> Kind | None:
        kind: Kind | None = "paragraph"
        settings = paragraph.find(f"{self.w}pPr")
        if settings is not None:
            kind = self.kinds.get(self._value(settings, "pStyle"), "paragraph")
            if kind == "paragraph" and self._value(settings, "outlineLvl") not in (None, "9"):
                kind = "heading"
        if kind == "heading" and len(text) > 2 * _LONGEST_HEADING:
            return "paragraph"  # body text in a heading's style
        if kind != "paragraph":
            return kind
        if len(text) <= _LONGEST_HEADING and not ends_sentence(text) and self._is_bold(paragraph):
            return "heading"
        is_listed = settings is not None and settings.find(f"{self.w}numPr") is not None
        return "item" if is_listed else "paragraph"

    def _is_bold(self, paragraph: Element) -> bool:
        return all(
            self._value(text.getparent(), f"rPr/{self.w}b") not in (None, *_OFF)
            for text in paragraph.iter(f"{self.w}t")
            if text.text and not text.text.isspace()
        )

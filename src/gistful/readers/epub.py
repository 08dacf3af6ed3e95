"""EPUB books: the chapters in the order of the spine."""

import posixpath
import re
from urllib.parse import unquote

from lxml import etree

from gistful.document import Document
from gistful.readers import markup
from gistful.readers.archive import Archive
from gistful.readers.furniture import without_furniture
from gistful.readers.limits import Unreadable, damaged
from gistful.readers.passage import assemble

FORMAT = "an EPUB book"
_ENCRYPTION = "META-INF/encryption.xml"
# XHTML may close any tag at once. Read as HTML, <title/> would swallow the chapter.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|iframe|textarea)\b[^<>]*/>")


def read(archive: Archive) -> Document:
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile[@full-path]")
    if rootfile is None:
        raise damaged(FORMAT)
    package_path = rootfile.get("full-path")
    package = archive.xml(package_path)
    chapters = _chapters(package, posixpath.dirname(package_path))
    if _encrypted(archive).intersection(chapters):
        raise Unreadable("is locked by DRM. Use a copy without it.")
    passages = []
    for chapter in chapters:
        data = archive.read(chapter)
        # EPUB allows these two encodings only.
        text = data.decode("utf-16" if data[:1] in b"\xff\xfe" else "utf-8-sig", errors="replace")
        text = _SELF_CLOSED.sub("", text).replace(" epub:type=", " role=")
        passages += markup.passages_of(markup.parse(text))
    return assemble(without_furniture(passages), package.findtext(".//{*}title"))


def _chapters(package: etree._Element, folder: str) -> list[str]:
    paths = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = dict.fromkeys(reference.get("idref") for reference in package.iter("{*}itemref"))
    return [paths[item] for item in spine if item in paths]


def _encrypted(archive: Archive) -> set[str]:
    """The parts that are encrypted: in a book without DRM, only fonts."""
    if _ENCRYPTION not in archive.names:
        return set()
    references = archive.xml(_ENCRYPTION).iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}

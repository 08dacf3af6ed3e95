"""Which reader a file needs: its content decides, and then its suffix.

Each reader is imported when it is first needed, so that plain text loads no other library.
"""

import re
from importlib import import_module

from gistful.document import MAX_CHARACTERS, Document
from gistful.progress import Progress
from gistful.readers.decode import as_shown, decode
from gistful.readers.limits import Unreadable, damaged, locked

_TEXT_READERS = {
    **dict.fromkeys((".txt", ".text", ".rst"), "plain"),
    **dict.fromkeys((".md", ".markdown", ".mdx"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "webpage"),
    **dict.fromkeys((".srt", ".vtt"), "subtitles"),
    **dict.fromkeys((".eml", ".mbox"), "mail"),
}
_BINARY_FORMATS = {
    ".pdf": "a PDF",
    ".docx": "a Word document",
    ".epub": "an EPUB book",
    **dict.fromkeys((".wav", ".mp3", ".m4a", ".aac", ".flac", ".ogg", ".opus"), "a recording"),
    **dict.fromkeys((".aiff", ".wma", ".mp4", ".mov", ".mkv", ".webm"), "a recording"),
}
SUFFIXES = frozenset(_TEXT_READERS) | frozenset(_BINARY_FORMATS)
"""The suffixes of the files that count as a folder's documents."""

SUFFIX_OF_MEDIA_TYPE = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "message/rfc822": ".eml",
    "application/pdf": ".pdf",
}
_TABLES = (".csv", ".tsv", ".jsonl", ".parquet", ".xlsx")
_OFFICE = (".doc", ".rtf", ".odt", ".pages", ".ppt", ".pptx", ".odp", ".key")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".webp", ".heic", ".bmp")

_RECORDING = re.compile(
    rb"(?:RIFF|RF64)....(?:WAVE|AVI )|FORM....AIF|ID3[\x02-\x04]|fLaC[\x00\x80]|OggS\x00"
    rb"|\x00...ftyp(?!hei|avif|mif)|\x1a\x45\xdf\xa3|\x30\x26\xb2\x75|\xff[\xe2\xe3\xf1-\xf3\xf9-\xfb]",
    re.DOTALL,
)
_PDF = re.compile(rb"%PDF-\d")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+<(?:!doctype html|html|head|body)\b", re.I | re.S
)
_SUBTITLES = re.compile(r"WEBVTT\b|\s*\d+ *\n[\d:,.]+ *--> ")
_MAIL = re.compile(
    r"(?:From .*\n)?(?=[\w-]+:)(?:.+\n)*?(?i:Message-ID|MIME-Version|Received|Return-Path):"
)


def is_recording(head: bytes) -> bool:
    return bool(_RECORDING.match(head))


def read_document(data: bytes, suffix: str, progress: Progress) -> Document:
    """Read anything but a recording."""
    if not data:
        raise Unreadable("is empty.")
    if suffix in _TABLES:
        raise Unreadable("is a table. To summarize its rows, use `gistful batch`.")
    if header := (_PDF.search(data, 0, 1024) if suffix == ".pdf" else _PDF.match(data)):
        from gistful.readers import pdf

        return pdf.read(data[header.start() :], progress)
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, suffix)
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise locked()
    if data.startswith((_OLD_OFFICE, b"{\\rtf")):
        raise _unknown(".doc")
    if suffix in _BINARY_FORMATS:
        raise damaged(_BINARY_FORMATS[suffix])
    return _read_text(data, suffix)


def _read_archive(data: bytes, suffix: str) -> Document:
    from gistful.readers import docx, epub
    from gistful.readers.archive import Archive

    archive = Archive(data, _BINARY_FORMATS.get(suffix, "a ZIP archive"))
    if docx.main_part(archive):
        return docx.read(archive)
    if "META-INF/container.xml" in archive.names:
        return epub.read(archive)
    if suffix == ".zip":
        raise Unreadable("is a ZIP archive. Unpack it, and read the folder.")
    raise damaged(_BINARY_FORMATS[suffix]) if suffix in _BINARY_FORMATS else _unknown(suffix)


def _read_text(data: bytes, suffix: str) -> Document:
    reader = _TEXT_READERS.get(suffix)
    if reader == "mail" or (not reader and _MAIL.match(data[:8192].decode("latin-1"))):
        from gistful.readers import mail

        return mail.read(data)  # each part has an encoding of its own
    text = decode(data)
    head = text[:4096]
    if len(_CONTROL.findall(head)) > 2 + len(head) / 20:
        raise _unknown(suffix)
    if not text or text.isspace():
        raise Unreadable("is empty.")
    check_length(text)
    text = as_shown(text)
    if _SUBTITLES.match(text):
        reader = "subtitles"
    elif _HTML.match(head):
        reader = "webpage"
    document: Document = import_module(f"gistful.readers.{reader or 'plain'}").read(text)
    return document


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"is over the limit of {MAX_CHARACTERS:,} characters. Split it up.")


def _unknown(suffix: str) -> Unreadable:
    if suffix in _OFFICE:
        advice = "Save it as PDF or DOCX."
    elif suffix in _PICTURES:
        advice = "It is a picture: turn it into text with OCR first."
    else:
        advice = "Use text, Markdown, HTML, PDF, DOCX, EPUB, e-mail, SRT, VTT or a recording."
    return Unreadable(f"is in an unknown or unsupported format. {advice}")

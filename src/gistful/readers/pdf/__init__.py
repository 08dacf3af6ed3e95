"""PDFs. PDFium gives the characters; lines, order and paragraphs are worked out here."""

import re
import threading
from itertools import groupby

import pypdfium2 as pdfium

from gistful.document import Document
from gistful.progress import Progress
from gistful.readers.furniture import without_furniture
from gistful.readers.limits import MAX_PAGES, Unreadable, damaged, locked
from gistful.readers.passage import assemble
from gistful.readers.pdf.lines import Line, body_size
from gistful.readers.pdf.margins import without_running_heads
from gistful.readers.pdf.order import in_reading_order
from gistful.readers.pdf.page import is_picture, lines_of
from gistful.readers.pdf.paragraphs import paragraphs_of
from gistful.readers.pdf.prose import passages_of

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
_SLOW = 300  # pages: more take seconds
_STAMP = 120  # characters: a scanned page may carry this much real text
_UNMAPPED = re.compile(r"[\ue000-\uf8ff\ufffd]")
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)


def read(data: bytes, progress: Progress) -> Document:
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as pdf:
            pages, pictured = _read_pages(pdf, progress)
    except pdfium.PdfiumError as error:
        raise (locked() if error.err_code in _LOCKED else damaged("a PDF")) from error
    pages = without_running_heads(pages)
    unread = [number for number in pictured if _characters(pages[number - 1]) < _STAMP]
    if unread and (len(unread) == len(pages) or not any(pages)):
        raise Unreadable("has no text layer: it looks scanned. Add one with OCR, such as ocrmypdf.")
    lines = [line for page in pages for line in in_reading_order(page)]
    passages = without_furniture(passages_of(paragraphs_of(lines), body_size(lines)))
    return assemble(passages, notices=[_unread_notice(unread)] if unread else [])


def _read_pages(pdf: pdfium.PdfDocument, progress: Progress) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages whose words may be in pictures."""
    count = len(pdf)
    if count > MAX_PAGES:
        raise Unreadable(f"is over the limit of {MAX_PAGES:,} pages. Split it into parts.")
    pages, pictured = [], []
    for number in range(1, count + 1):
        page = pdf[number - 1]
        lines = lines_of(page, number)
        if _is_garbled(lines):
            lines = []
            pictured.append(number)
        elif _characters(lines) < 5 * _STAMP and is_picture(page, has_text=bool(lines)):
            pictured.append(number)
        pages.append(lines)
        page.close()
        if count > _SLOW:
            progress("Reading pages", number, count)
    return pages, pictured


def _characters(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _is_garbled(lines: list[Line]) -> bool:
    """Whether the page's fonts do not say which letters they draw."""
    sample = "".join(line.text for line in lines[:20])
    return len(_UNMAPPED.findall(sample)) * 2 > len(sample)


def _unread_notice(pages: list[int]) -> str:
    runs = [
        [page for _, page in run]
        for _, run in groupby(enumerate(pages), lambda entry: entry[1] - entry[0])
    ]
    listed = ", ".join(
        f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )
    subject = f"Pages {listed} were" if len(pages) > 1 else f"Page {listed} was"
    return f"{subject} not read: scanned or a picture, with no text layer."

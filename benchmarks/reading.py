"""Reading: whether each file meets expected.json, and its time beside the bare library's."""

import argparse
import json
import zipfile
from collections.abc import Callable, Iterator
from email import message_from_bytes, policy
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

import lxml.html
import mammoth
import pypdfium2
import trafilatura
import webvtt
from liteparse import LiteParse
from markdown_it import MarkdownIt

import gistful
from benchmarks.harness import print_table, seconds
from gistful.progress import silent
from gistful.readers.decode import decode
from gistful.text import count_words


def _chapters(data: bytes) -> list[str]:
    book = zipfile.ZipFile(BytesIO(data))
    chapters = [name for name in book.namelist() if name.endswith(("html", ".htm"))]
    return [lxml.html.fromstring(book.read(name)).text_content() for name in chapters]


def _captions(data: bytes, kind: str) -> list[str]:
    captions = webvtt.from_buffer(StringIO(data.decode("utf-8-sig")), format=kind)
    return [caption.text for caption in captions]


def _message(data: bytes) -> str:
    return message_from_bytes(data, policy=policy.default).get_body(("plain", "html")).get_content()


def _pages(data: bytes) -> list[str]:
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


@cache
def _whisper() -> Any:
    from gistful.readers import speech

    return speech.load_model(silent)


def _segments(data: bytes) -> list[str]:
    return [segment.text for segment in _whisper().transcribe(BytesIO(data))[0]]


_LITEPARSE = LiteParse(ocr_enabled=False, quiet=True, output_format="markdown")
_MARKDOWN = MarkdownIt().enable("table")

# What each library alone does to get at the text, with no clean-up or language.
BARE: dict[str, dict[str, Callable[[bytes], object]]] = {
    ".pdf": {"liteparse": lambda data: _LITEPARSE.parse(data).text, "pypdfium2": _pages},
    ".html": {"trafilatura": lambda data: trafilatura.extract(data, include_comments=False)},
    ".docx": {"mammoth": lambda data: mammoth.extract_raw_text(BytesIO(data)).value},
    ".epub": {"zipfile and lxml": _chapters},
    ".md": {"markdown-it-py": lambda data: _MARKDOWN.render(data.decode())},
    ".eml": {"email": _message},
    ".srt": {"webvtt-py": lambda data: _captions(data, "srt")},
    ".vtt": {"webvtt-py": lambda data: _captions(data, "vtt")},
    ".txt": {"chardet": decode},
    ".wav": {"faster-whisper": _segments},
}


def faults(path: Path, expected: dict[str, Any]) -> Iterator[str]:
    try:
        document = gistful.read(path)
    except gistful.GistfulError as error:
        if expected.get("error", "\0") not in str(error):
            yield str(error)
        return
    if "error" in expected:
        yield "was not refused"
        return
    text = " ".join(document.text.split())
    position = 0
    for phrase in expected["contains"]:
        if (found := text.find(phrase, position)) < 0:
            yield f"lacks {phrase!r}"
        position = max(position, found)
    yield from (f"has {phrase!r}" for phrase in expected["omits"] if phrase in text)
    if document.language != expected["language"]:
        yield f"language is {document.language}"
    least, most = expected["words"]
    if not least <= count_words(text) <= most:
        yield f"has {count_words(text)} words"


def rows(path: Path, expected: dict[str, Any], repeats: int) -> Iterator[list[str]]:
    verdict = "; ".join(faults(path, expected)) or "met"
    if "error" in expected:
        yield [path.name, verdict, "", "", "", ""]
        return
    for library, bare in BARE[path.suffix].items():
        theirs, ours = _side_by_side(path, bare, repeats)
        milliseconds = (f"{timing * 1000:.2f}" for timing in (theirs, ours))
        yield [path.name, verdict, library, *milliseconds, f"{ours / theirs:.2f}"]


def _side_by_side(path: Path, bare: Callable[[bytes], object], repeats: int) -> Iterator[float]:
    timings = [
        (seconds(lambda: bare(path.read_bytes())), seconds(lambda: gistful.read(path)))
        for _ in range(repeats)
    ]
    return map(min, zip(*timings, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=Path, required=True, help="a folder with expected.json")
    parser.add_argument("--repeats", type=int, default=5, help="the shortest timing counts")
    arguments = parser.parse_args()
    expected = json.loads((arguments.files / "expected.json").read_text(encoding="utf-8"))
    print_table(
        ["File", "expected.json", "Bare library", "Its ms", "gistful ms", "Ratio"],
        (
            row
            for name, each in expected.items()
            for row in rows(arguments.files / name, each, arguments.repeats)
        ),
    )


if __name__ == "__main__":
    main()

"""`gistful check`: anyone's summary, with the evidence beside each sentence."""

import json
import re
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from gistful.cli.console import notify, progress_bar
from gistful.cli.options import json_option
from gistful.document import Document
from gistful.errors import GistfulError
from gistful.summary import SUPPORTED, Sentence, Span, Summary

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MAX_SUMMARY_BYTES = 2_000_000
_MARGIN = " " * 17


@click.command("check")
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.argument("summary", metavar="SUMMARY")
@click.option("--language", metavar="CODE", help="The source's language. Detected if left out.")
@click.option("--strict", is_flag=True, help="Exit with status 1 if a sentence is unsupported.")
@json_option
def command(
    sources: tuple[str, ...], summary: str, language: str | None, strict: bool, as_json: bool
) -> None:
    """Check anyone's summary against its source.

    A SOURCE is a file, a folder or a URL, and SUMMARY is a file; either may be - for standard
    input. Each sentence gets a support from 0 to 1, where under 0.5 means unsupported, and is
    shown with the passages closest to it. The check compares wording: read what it flags.
    """
    from gistful import check
    from gistful.readers import expand, read, read_stream

    if (*sources, summary).count("-") > 1:
        raise click.UsageError("Only one input can be standard input.")
    text = _read_summary(summary)
    documents = []
    for source in expand(sources, notify):
        with progress_bar() as progress:
            if str(source) == "-":
                documents.append(read_stream(click.get_binary_stream("stdin"), progress=progress))
            else:
                documents.append(read(source, progress=progress))
    checked = check(documents, text, language=language)

    click.echo(json.dumps(checked.to_dict()) if as_json else "\n".join(_report(checked, documents)))
    for notice in checked.notices:
        notify(_printable(notice))
    failed = sum(sentence.support < SUPPORTED for sentence in checked.sentences)
    if strict and failed:
        raise GistfulError(f"The source does not support {failed} of the summary's sentences.")


def _read_summary(name: str) -> str:
    """Plain text as it stands: a reader would tidy it, and might drop what looks like furniture."""
    from gistful.readers import is_url, read
    from gistful.readers.decode import decode

    if is_url(name) or Path(name).suffix.lower() not in ("", ".txt", ".md"):
        return read(name).text
    try:
        with click.open_file(name, "rb") as file:
            data = file.read(_MAX_SUMMARY_BYTES + 1)
    except OSError as error:
        raise GistfulError(
            f"Cannot read the summary {_printable(name)[:80]}: {error.strerror}. "
            "Name a file, or - for standard input."
        ) from error
    if len(data) > _MAX_SUMMARY_BYTES:
        raise GistfulError("The summary is over 2 MB. Name the source first, then the summary.")
    text = decode(data)
    if "\0" in text:
        raise GistfulError(f"The summary {_printable(name)} is not text. Save it as a .txt file.")
    return text


def _report(summary: Summary, documents: Sequence[Document]) -> Iterator[str]:
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 50), 120)
    for number, sentence in enumerate(summary.sentences, 1):
        yield _wrapped(sentence.text, width).replace(_MARGIN, _verdict(number, sentence), 1)
        for span in sentence.sources:
            yield click.style(_wrapped(_passage(span, documents), width, "> "), dim=True)
        if not sentence.sources:
            yield click.style(f"{_MARGIN}Nothing in the source is close to this.", dim=True)
        yield ""
    passed = sum(sentence.support >= SUPPORTED for sentence in summary.sentences)
    yield f"Supported: {passed} of {len(summary.sentences)}."


def _verdict(number: int, sentence: Sentence) -> str:
    """As wide as the margin. Rounded down, so that 0.50 is never shown for a failure."""
    word, colour = ("ok", "green") if sentence.support >= SUPPORTED else ("DOUBT", "red")
    figure = int(sentence.support * 100) / 100
    return f"{number:>3}  " + click.style(f"{word:<5} {figure:.2f}", fg=colour) + "  "


def _passage(span: Span, documents: Sequence[Document]) -> str:
    document = documents[span.document]
    place = [document.name if len(documents) > 1 else None, span.where]
    label = ", ".join(filter(None, place))
    return document.text[span.start : span.end] + (f" ({label})" if label else "")


def _wrapped(text: str, width: int, prefix: str = "") -> str:
    indent = _MARGIN + prefix
    return textwrap.fill(_printable(text), width, initial_indent=indent, subsequent_indent=indent)


def _printable(text: str) -> str:
    """On one line, without the control characters that would drive a terminal."""
    return " ".join(_CONTROL.sub(" ", text).split())

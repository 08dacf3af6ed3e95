"""A summary's sentences, each with its support and the passages behind it."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

import click

from gistful.document import Document
from gistful.summary import SUPPORTED, Sentence, Span, Summary
from gistful.terminal import printable

_MARGIN = " " * 17


def print_evidence(summary: Summary, documents: Sequence[Document]) -> None:
    """`documents` are those that were summarized or checked, in the same order."""
    click.echo("\n\n".join(_entries(summary, documents)))


def _entries(summary: Summary, documents: Sequence[Document]) -> Iterator[str]:
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 50), 120)
    for number, sentence in enumerate(summary.sentences, 1):
        claim = _wrapped(sentence.text, width).replace(_MARGIN, _verdict(number, sentence), 1)
        passages = [_wrapped(_passage(span, documents), width, "> ") for span in sentence.sources]
        below = "\n".join(passages) or f"{_MARGIN}Nothing in the source is close to this."
        yield f"{claim}\n{click.style(below, dim=True)}"


def _verdict(number: int, sentence: Sentence) -> str:
    """As wide as the margin. Rounded down, so that 0.50 is never shown for a failure."""
    word, colour = ("ok", "green") if sentence.support >= SUPPORTED else ("DOUBT", "red")
    figure = int(sentence.support * 100) / 100
    return f"{number:>3}  " + click.style(f"{word:<5} {figure:.2f}", fg=colour) + "  "


def _passage(span: Span, documents: Sequence[Document]) -> str:
    document = documents[span.document]
    place = [
        document.name if len(documents) > 1 else None,
        span.where if len(document.places) > 1 else None,
    ]
    label = ", ".join(filter(None, place))
    return document.text[span.start : span.end] + (f" ({label})" if label else "")


def _wrapped(text: str, width: int, prefix: str = "") -> str:
    indent = _MARGIN + prefix
    line = " ".join(printable(text).split())
    return textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent)

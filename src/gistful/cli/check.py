"""`gistful check`: anyone's summary, with the evidence beside each sentence."""

import json
import os
from pathlib import Path

import click

from gistful.cli.console import notify, progress_bar
from gistful.cli.evidence import print_evidence
from gistful.cli.inputs import list_inputs, read_input
from gistful.cli.options import json_option
from gistful.errors import GistfulError
from gistful.summary import SUPPORTED

_MAX_SUMMARY_BYTES = 2_000_000


@click.command("check")
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@click.argument("summary", metavar="SUMMARY")
@click.option("--language", metavar="CODE", help="The source's, such as de. Detected if left out.")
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
    if not sources:
        raise click.UsageError("Name the source, and then the summary.")
    if summary == "-" and "-" in sources:
        raise click.UsageError("Only one input can be standard input.")
    from gistful.summarizer import check

    text = _read_summary(summary)
    with progress_bar() as progress:
        documents = [read_input(source, progress) for source in list_inputs(sources)]
    checked = check(documents, text, language=language)

    total = len(checked.sentences)
    passed = sum(sentence.support >= SUPPORTED for sentence in checked.sentences)
    if as_json:
        click.echo(json.dumps(checked.to_dict()))
    else:
        print_evidence(checked, documents)
        click.echo(f"\nSupported: {passed} of {total}.")
    for notice in checked.notices:
        notify(notice)
    if strict and passed < total:
        raise GistfulError(
            f"{total - passed} of {total} unsupported. Compare them with the source."
        )


def _read_summary(name: str) -> str:
    """Plain text as it stands: a reader would tidy it, and might drop what looks like furniture."""
    from gistful.readers import is_url, read
    from gistful.readers.decode import decode

    is_plain = Path(name).suffix.lower() in ("", ".txt", ".md")
    if is_url(name) or (not is_plain and os.path.lexists(name)):
        return read(name).text
    try:
        with click.open_file(name, "rb") as file:
            data = file.read(_MAX_SUMMARY_BYTES + 1)
    except OSError as error:
        raise GistfulError(
            f"Cannot read the summary {name[:80]}: {error.strerror}. "
            "Name a file, or - for standard input."
        ) from error
    if len(data) > _MAX_SUMMARY_BYTES:
        raise GistfulError("The summary is over 2 MB. Name the source first, then the summary.")
    text = decode(data)
    if "\0" in text:
        raise GistfulError(f"The summary {name} is not text. Save it as a .txt file.")
    return text

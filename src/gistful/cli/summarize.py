"""`gistful [INPUT ...]`"""

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from gistful.cli import COMMANDS
from gistful.cli.console import notify, progress_bar
from gistful.cli.options import json_option, summary_options
from gistful.errors import GistfulError
from gistful.progress import Progress
from gistful.version import __version__

if TYPE_CHECKING:
    from pathlib import Path

    from gistful import Document, Sentence, Summarizer, Summary


class _Main(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Other commands (gistful COMMAND --help)"):
            formatter.write_dl(list(COMMANDS.items()))


@click.command(cls=_Main, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("inputs", nargs=-1, metavar="[INPUT]...", type=click.Path(readable=False))
@summary_options()
@click.option("--each", is_flag=True, help="A summary for each input, not one for all.")
@click.option("--sources", is_flag=True, help="Show where each sentence came from.")
@json_option
@click.version_option(__version__, prog_name="gistful", message="%(prog)s %(version)s")
def command(
    inputs: tuple[str, ...], each: bool, sources: bool, as_json: bool, **options: Any
) -> None:
    """Summarize files, folders or web pages, or standard input if none is named.

    \b
      gistful report.pdf
      gistful minutes.docx --words 100 --query "budget"
      gistful news/ --each --method headline
    """
    if not inputs and sys.stdin.isatty():
        raise click.UsageError("Name a file, a folder or a web page, or pipe text in.")
    from gistful.readers import expand
    from gistful.summarizer import Summarizer

    with progress_bar() as progress:
        summarizer = Summarizer(**options, progress=progress)
        named = expand(inputs or ["-"], notify)
        if each:
            _summarize_each(summarizer, named, progress, sources, as_json)
            return
        documents = [_read(name, progress) for name in named]
        if sys.stdout.isatty() and not (as_json or sources):
            _stream(summarizer, documents)
        else:
            _print(summarizer(documents), documents, sources, as_json)


def _read(name: "Path | str", progress: Progress) -> "Document":
    from gistful.readers import read, read_stream

    if str(name) == "-":
        return read_stream(sys.stdin.buffer, progress=progress)
    return read(name, progress=progress)


def _summarize_each(
    summarizer: "Summarizer",
    named: "list[Path | str]",
    progress: Progress,
    sources: bool,
    as_json: bool,
) -> None:
    """An input that fails is reported, and the others go on."""
    waiting: list[Document] = []

    def documents() -> "Iterator[Document]":
        for name in named:
            try:
                waiting.append(_read(name, progress))
            except GistfulError as error:
                notify(str(error))
            else:
                yield waiting[-1]

    done = 0
    for outcome in summarizer.each(documents(), errors="return"):
        document = waiting.pop(0)
        if isinstance(outcome, GistfulError):
            summarizer.load()  # if the model is at fault, every input would fail alike
            notify(f"{document.name}: {outcome}")
            continue
        if len(named) > 1 and not as_json:
            click.secho(("\n" if done else "") + _printable(str(document.name)), bold=True)
        _print(outcome, [document], sources, as_json)
        done += 1
    if done < len(named):
        raise GistfulError(f"{len(named) - done} of {len(named)} inputs could not be summarized.")


def _stream(summarizer: "Summarizer", documents: "list[Document]") -> None:
    """Print each sentence as soon as it is finished."""
    from gistful.summarizer import Job, finish

    job: Job | None = None

    def show(sentence: "Sentence") -> None:
        if job:  # one that needs no model is finished before `begin` returns, and printed whole
            click.echo(" " * (len(job.sentences) > 1) + _printable(sentence.text), nl=False)

    job = summarizer.begin(documents, show)
    if job.done:
        _print(job.result(), documents, sources=False, as_json=False)
        return
    finish([job])
    click.echo(nl=bool(job.sentences))
    for notice in job.result().notices:
        notify(notice)


def _print(summary: "Summary", documents: "list[Document]", sources: bool, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(summary.to_dict(), ensure_ascii=False))
    elif sources:
        from gistful.cli.evidence import print_evidence

        print_evidence(summary, documents)
    else:
        click.echo(_printable(summary.text))
    for notice in summary.notices:
        notify(notice)


def _printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return text.translate(dict.fromkeys({*range(32), *range(127, 160)} - {9, 10}))

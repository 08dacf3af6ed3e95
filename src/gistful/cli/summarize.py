"""`gistful [INPUT ...]`"""

import json
import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

import click

from gistful.cli import COMMANDS
from gistful.cli.console import notify, progress_bar
from gistful.cli.inputs import list_inputs, read_input
from gistful.cli.options import json_option, summary_options
from gistful.errors import GistfulError
from gistful.progress import Progress
from gistful.terminal import printable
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
    _explain_mistake(inputs)
    named = list_inputs(inputs)
    from gistful.summarizer import Summarizer

    with progress_bar() as progress:
        summarizer = Summarizer(**options, progress=progress)
        if each:
            _summarize_each(summarizer, named, progress, sources, as_json)
            return
        documents = [read_input(name, progress) for name in named]
        if sys.stdout.isatty() and not (as_json or sources):
            _stream(summarizer, documents)
        else:
            _print(summarizer(documents), documents, sources, as_json)


def _explain_mistake(inputs: tuple[str, ...]) -> None:
    """Refuse a first input that is no file, but a misspelt command or the text itself."""
    if not inputs or os.path.lexists(word := inputs[0]):
        return
    if len(word.split()) > 5 and not re.search(r"\.\w+$", word):
        raise GistfulError(
            f"There is no file {word[:40]!r}…. To summarize text itself, pipe it in: "
            'echo "TEXT" | gistful'
        )
    meant = {name: f"gistful {name} ..." for name in COMMANDS}
    meant |= {"summarize": "gistful FILE", "help": "gistful --help", "version": "gistful --version"}
    if word.isalpha() and (close := get_close_matches(word, meant, 1, cutoff=0.75)):
        raise GistfulError(f"There is no file {word!r}. Did you mean `{meant[close[0]]}`?")


def _summarize_each(
    summarizer: "Summarizer",
    named: "list[Path | str]",
    progress: Progress,
    sources: bool,
    as_json: bool,
) -> None:
    """An input that fails is reported, and the others go on."""
    waiting: deque[tuple[str, Document]] = deque()

    def documents() -> "Iterator[Document]":
        for name in named:
            try:
                document = read_input(name, progress)
            except GistfulError as error:
                notify(str(error))
            else:
                waiting.append((str(name), document))
                yield document

    done = 0
    for outcome in summarizer.each(documents(), errors="return"):
        name, document = waiting.popleft()
        if isinstance(outcome, GistfulError):
            summarizer.load()  # if the model is at fault, every input would fail alike
            notify(f"{name}: {outcome}")
            continue
        if len(named) > 1 and not as_json:
            click.secho(("\n" if done else "") + printable(name), bold=True)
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
            click.echo(" " * (len(job.sentences) > 1) + printable(sentence.text), nl=False)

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
        click.echo(printable(summary.text, keep_layout=True))
    for notice in summary.notices:
        notify(notice)

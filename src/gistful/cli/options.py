"""Options that several commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from gistful.experiment.store import Store

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def together(*options: _Decorator) -> _Decorator:
    """One decorator that gives a command these options, in this order."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _from_table(table: dict[str, dict[str, Any]]) -> _Decorator:
    """An option for each keyword of a table. It is spelled as the keyword is, or as its "flag"."""

    def option(keyword: str, flag: str = "", **settings: Any) -> _Decorator:
        return click.option(flag or f"--{keyword.replace('_', '-')}", keyword, **settings)

    return together(*(option(keyword, **settings) for keyword, settings in table.items()))


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")

store_option = click.option(
    "--store",
    metavar="URL",
    help="A SQLite file, or a PostgreSQL or CockroachDB URL. Default: $GISTFUL_STORE, or a file "
    "in your data folder.",
)


def open_store(address: str | None) -> "Store":
    """A store that exists already, open until the command ends."""
    from gistful.experiment.store import Store

    return click.get_current_context().with_resource(Store(address, create=False))


def hand_down(context: click.Context, **given: Any) -> None:
    """Let options that come before a subcommand count as its own."""
    context.default_map = {str(context.invoked_subcommand): given}


# The keywords of `Summarizer`.
_SUMMARY: dict[str, dict[str, Any]] = {
    "method": {
        "default": "auto",
        "metavar": "NAME",
        "help": "auto (the default), extractive, headline, or another of `gistful methods`.",
    },
    "model": {
        "metavar": "NAME",
        "help": "The hub name or folder of a BART or T5 model, or what `gistful train` wrote.",
    },
    "words": {
        "type": int,
        "metavar": "N",
        "help": "At most this many words. With no length given, it grows with the input.",
    },
    "sentences": {"type": int, "metavar": "N", "help": "At most this many sentences."},
    "characters": {"type": int, "metavar": "N", "help": "At most this many characters."},
    "ratio": {"type": float, "metavar": "SHARE", "help": "At most this share, such as 0.1."},
    "query": {"metavar": "TEXT", "help": "A topic or question to focus on."},
    "language": {"metavar": "CODE", "help": "The text's, such as de. Detected if left out."},
    "beams": {"type": int, "metavar": "N", "help": "Rewrite with a beam search this wide."},
    "select": {
        "flag": "--select/--no-select",
        "default": True,
        "help": "Hand the model the best sentences (the default), or the whole text.",
    },
    "raw": {"is_flag": True, "help": "The model's own words: no repair or filling."},
    "endpoint": {"metavar": "URL", "help": "Rewrite with --model on an OpenAI-compatible server."},
    "threads": {"type": int, "metavar": "N", "help": "Threads for the model. Default: all cores."},
    "device": {"metavar": "NAME", "help": "cpu (the default) or cuda."},
}


def summary_options(*, without: tuple[str, ...] = ()) -> _Decorator:
    """Give a command the options of `Summarizer`."""
    return _from_table({name: each for name, each in _SUMMARY.items() if name not in without})


# The keywords of `gistful.rouge`. None leaves a setting as the preset has it.
SCORING: dict[str, dict[str, Any]] = {
    "preset": {
        "metavar": "NAME",
        "help": "perl, rouge-score, duc2004-task1, duc2004-task2, gigaword or cnndm.",
    },
    "flags": {"metavar": "TEXT", "help": 'ROUGE-1.5.5\'s options, as in "-n 2 -m".'},
    "metrics": {"metavar": "LIST", "help": "As in 1,2,L,W-1.2,SU4. Default: 1,2,L."},
    "stem": {"flag": "--stem/--no-stem", "help": "Compare stems. On by default."},
    "stop_words": {"flag": "--drop-stop-words/--keep-stop-words", "help": "Kept by default."},
    "word_limit": {"type": int, "metavar": "N", "help": "Score only the first N words."},
    "byte_limit": {"type": int, "metavar": "N", "help": "Score only the first N bytes."},
    "split": {
        "flag": "--split/--no-split",
        "help": "Find the sentences of running text, for ROUGE-L.",
    },
    "combine": {"metavar": "HOW", "help": "Several references: best-f1, best-recall, pooled."},
}
scoring_options = _from_table({name: {"default": None, **each} for name, each in SCORING.items()})

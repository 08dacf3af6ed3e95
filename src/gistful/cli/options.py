"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")

# Named as `Summarizer`'s keywords are, so that a command can pass them straight on.
_SUMMARY_OPTIONS: dict[str, dict[str, Any]] = {
    "method": {"default": "auto", "metavar": "NAME", "help": "See `gistful methods`."},
    "model": {"metavar": "NAME", "help": "A BART or T5 checkpoint, or a trained model's folder."},
    "words": {"type": int, "metavar": "N", "help": "At most this many words."},
    "sentences": {"type": int, "metavar": "N", "help": "At most this many sentences."},
    "characters": {"type": int, "metavar": "N", "help": "At most this many characters."},
    "ratio": {"type": float, "metavar": "SHARE", "help": "At most this share of the input (0.1)."},
    "query": {"metavar": "TEXT", "help": "A topic or question to focus on."},
    "language": {"metavar": "CODE", "help": "The text's language (de). Detected if left out."},
    "beams": {"type": int, "metavar": "N", "help": "Rewrite with a beam search this wide."},
    "select": {"default": True, "help": "--no-select hands the model the whole text."},
    "raw": {"is_flag": True, "help": "The model's own words: no repair or filling."},
    "endpoint": {"metavar": "URL", "help": "Rewrite with --model on an OpenAI-compatible server."},
    "threads": {"type": int, "metavar": "N", "help": "Threads for the model. Default: all cores."},
    "device": {"metavar": "NAME", "help": "cpu (the default) or cuda."},
}


def summary_options(*, without: tuple[str, ...] = ()) -> Callable[[_Command], _Command]:
    """Give a command the options of `Summarizer`."""

    def decorate(command: _Command) -> _Command:
        for name, settings in reversed(_SUMMARY_OPTIONS.items()):
            if name not in without:
                flag = "--select/--no-select" if name == "select" else f"--{name}"
                command = click.option(flag, **settings)(command)
        return command

    return decorate

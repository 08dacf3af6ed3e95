"""Shell completion: what click cannot work out from the commands alone."""

from pathlib import Path

from click import shell_completion
from click.shell_completion import CompletionItem, ShellComplete

from gistful.cli import COMMANDS


class _Completer(ShellComplete):
    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        if args[-1:] == ["--method"]:
            from gistful.pipeline.methods import METHODS

            return _matching({name: each.description for name, each in METHODS.items()}, incomplete)
        # The first word is a command or a file, and a shell can offer only one kind at a time.
        if not args and not _starts_a_file(incomplete):
            commands = _matching(COMMANDS, incomplete)
            if commands:
                return commands
        found = super().get_completions(args, incomplete)
        return found or [CompletionItem(incomplete, type="file")]


def _matching(descriptions: dict[str, str], start: str) -> list[CompletionItem]:
    return [
        CompletionItem(name, help=description)
        for name, description in descriptions.items()
        if name.startswith(start)
    ]


def _starts_a_file(start: str) -> bool:
    return bool(start) and any(path.name.startswith(start) for path in Path().iterdir())


def register() -> None:
    """Put our completions into each shell's."""
    for shell in (
        shell_completion.BashComplete,
        shell_completion.FishComplete,
        shell_completion.ZshComplete,
    ):
        shell_completion.add_completion_class(type(shell.__name__, (_Completer, shell), {}))

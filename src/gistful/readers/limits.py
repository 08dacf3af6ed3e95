"""How much is read, and how a reader gives up."""

from gistful.errors import GistfulError

MAX_BYTES = 200_000_000
"""The largest document, download or unpacked archive. Recordings on disk may be larger."""

MAX_MARKUP_BYTES = 100_000_000
"""The most HTML or XML in one document: as a tree it takes ten times the memory."""

MAX_PAGES = 20_000
MAX_HOURS = 12


class Unreadable(GistfulError):
    """What is wrong with a file, worded to follow its name: "is empty." """

    def __str__(self) -> str:
        return self.of("The text")

    def of(self, name: str) -> str:
        return f"{name} {self.args[0]}"


def damaged(format_name: str) -> Unreadable:
    return Unreadable(f"is damaged, or is not {format_name}. Save or download it again.")


def locked() -> Unreadable:
    return Unreadable("is protected by a password. Open it and save a copy without one.")


def too_large(limit: int, verb: str = "is") -> Unreadable:
    return Unreadable(f"{verb} over the size limit of {limit // 10**6} MB. Split it into parts.")

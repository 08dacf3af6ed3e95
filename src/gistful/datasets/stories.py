"""CNN/DailyMail `.story` files: an article, then each highlight after a line `@highlight`."""

import re
from pathlib import Path

from gistful.datasets.example import Example
from gistful.datasets.files import read_text

_MARK = re.compile(r"^\s*@highlight\s*$", re.MULTILINE)


def is_story(path: Path) -> bool:
    return path.suffix.lower() == ".story"


def read(path: Path) -> Example:
    article, *highlights = (part.strip() for part in _MARK.split(read_text(path)))
    reference = "\n".join(" ".join(highlight.split()) for highlight in highlights if highlight)
    return Example(path.stem, (article,) if article else (), (reference,) if reference else ())

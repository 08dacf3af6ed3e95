"""Lead: the opening sentences."""

from gistful.extract.ranker import Ranking
from gistful.text import Source
from gistful.text.length import Length


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    return 1 / (1 + source.position)

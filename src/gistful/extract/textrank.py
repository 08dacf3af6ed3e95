"""TextRank."""

import numpy as np

from gistful.extract.ranker import Ranking
from gistful.text import Source
from gistful.text.length import Length


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    return source.tfidf.dot(source.tfidf.transpose_dot(np.ones(len(source))))

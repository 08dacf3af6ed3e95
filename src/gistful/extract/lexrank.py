"""Continuous LexRank (Erkan and Radev, 2004); with a query, as in Otterbacher et al. (2005)."""

from gistful.extract.graph import pagerank
from gistful.extract.query import focus
from gistful.extract.ranker import Ranking
from gistful.text import Source
from gistful.text.length import Length


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    """PageRank over the cosines of the sentences' tf-idf vectors."""
    return pagerank(source.tfidf, source.tfidf.values, focus(source, query))

"""PacSum (Zheng and Lapata, 2019) on tf-idf vectors: centrality in which order matters."""

from gistful.extract.graph import products_with_higher
from gistful.extract.query import steer
from gistful.extract.ranker import Ranking
from gistful.text import Source
from gistful.text.length import Length


def rank(source: Source, query: str | None, length: Length, *, backward: float = -0.3) -> Ranking:
    """A sentence gains from later ones like it, and `backward` times as much from earlier ones.

    Every edge is kept (the paper's beta is 0), so that running totals can stand in for the graph.
    """
    vectors, forwards = source.tfidf, source.position
    backwards = forwards.max(initial=0) - forwards
    later = products_with_higher(vectors, forwards, vectors, forwards)
    earlier = products_with_higher(vectors, backwards, vectors, backwards)
    return steer(source, query, later + backward * earlier)

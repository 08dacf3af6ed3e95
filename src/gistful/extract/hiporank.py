"""HipoRank (Dong, Mircea and Cheung, 2021) on tf-idf vectors, for papers with sections."""

import numpy as np

from gistful.extract.graph import products_with_higher
from gistful.extract.query import steer
from gistful.extract.ranker import Ranking
from gistful.text import Source, SparseMatrix
from gistful.text.length import Length
from gistful.text.matrix import Integers, distinct_keys

_BETWEEN_SECTIONS = 0.5  # the paper's mu


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    """A sentence gains from what it resembles further from a boundary than itself.

    That is, from sentences deeper in its section, and from sections deeper in its document.
    """
    vectors, section = source.tfidf.where(~source.heading[source.tfidf.rows]), source.section
    sizes = np.bincount(section)
    width = max(vectors.shape[1], 1)
    cells, cell = distinct_keys(section[vectors.rows] * width + vectors.columns)

    # With a column for each stem in each section, sentences of different sections share none.
    local = SparseMatrix(vectors.rows, cell, vectors.values, (len(source), len(cells)))
    depth = np.zeros(len(source), dtype=np.intp)
    depth[~source.heading] = _depth(section[~source.heading])
    members = np.maximum(np.bincount(section, ~source.heading), 1)
    within = products_with_higher(local, depth, local, depth) / members[section]

    rows, columns = np.divmod(cells, width)
    sums = local.sum_by_column(local.values)
    sections = SparseMatrix(rows, columns, sums, (len(sizes), vectors.shape[1])).normalized()
    document = source.document[sizes.cumsum() - 1]
    section_depth = _depth(document)
    between = products_with_higher(vectors, section_depth[section], sections, section_depth)
    return steer(source, query, within + _BETWEEN_SECTIONS * between / max(len(sizes), 1))


def _depth(groups: Integers) -> Integers:
    """How far each member of a sorted row of groups is from the nearer end of its group."""
    place = np.arange(len(groups))
    from_start = place - groups.searchsorted(groups)
    return np.minimum(from_start, groups.searchsorted(groups, "right") - 1 - place)

"""Each method against the plain, dense form of its paper's equations."""

import subprocess
import sys
import tracemalloc
from itertools import combinations

import numpy as np
import pytest
from sumy.models.dom import Sentence
from sumy.summarizers.luhn import LuhnSummarizer

from gistful.extract import autoencoder, coverage, lead
from gistful.extract.graph import SMALL
from gistful.extract.query import focus
from gistful.extract.select import select
from gistful.text import stem, stop_words, tokenize
from gistful.text.length import Length
from tests.extract.helpers import RANKERS, made_up_text, summary
from tests.text.helpers import source_of

LENGTH = Length(60)


@pytest.fixture(scope="module", params=[30, 2 * SMALL], ids=["solved", "iterated"])
def source(request):
    return source_of(made_up_text(request.param, section=11) + "Lonely words here.", language="en")


def pagerank(edges, follow=0.85, landing=1.0):
    np.fill_diagonal(edges, 0)
    steps = edges / np.maximum(edges.sum(axis=1, keepdims=True), 1e-300)
    scores = np.zeros(len(edges))
    for _ in range(300):
        scores = landing + follow * scores @ steps
    return pytest.approx(scores, rel=1e-3)


def cosines(source):
    counts = source.counts.dense()
    vectors = counts * np.log((len(counts) + 1) / ((counts > 0).sum(axis=0) + 0.5))
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)
    return vectors, vectors @ vectors.T


def test_textrank_bm25(source):
    counts = source.counts.dense()
    counts = counts[:, counts.any(axis=0)]
    having, sizes = (counts > 0).sum(axis=0), counts.sum(axis=1, keepdims=True)
    idf = np.log(len(counts) - having + 0.5) - np.log(having + 0.5)
    idf = np.where(having < len(counts) / 2, idf, 0.25 * idf.mean())
    bm25 = idf * counts * 2.2 / (counts + 1.2 * (0.25 + 0.75 * sizes / sizes.mean()))
    assert RANKERS["textrank"](source, None, LENGTH) == pagerank(counts @ bm25.T)


def test_textrank_overlap(source):
    counts = source.counts.dense()
    logs = np.log(np.maximum(counts.sum(axis=1), 2))
    edges = np.sign(counts) @ np.sign(counts).T / (logs[:, None] + logs)
    assert RANKERS["overlap"](source, None, LENGTH) == pagerank(edges)


def test_lexrank(source):
    assert RANKERS["lexrank"](source, None, LENGTH) == pagerank(cosines(source)[1])
    steered = pagerank(cosines(source)[1], 0.15, focus(source, "w7x"))
    assert np.allclose(RANKERS["lexrank"](source, "w7x", LENGTH), steered.expected, atol=1e-5)


def test_lsa(source):
    _, singular, topics = np.linalg.svd(source.counts.dense().T, full_matrices=False)
    kept = min(10, np.sum(singular >= singular[0] / 2))
    expected = np.linalg.norm(singular[:kept, None] * topics[:kept], axis=0)
    assert RANKERS["lsa"](source, None, LENGTH) == pytest.approx(expected, abs=1e-5)


def test_pacsum(source):
    _, edges = cosines(source)
    expected = np.triu(edges, 1).sum(axis=1) - 0.3 * np.tril(edges, -1).sum(axis=1)
    assert RANKERS["pacsum"](source, None, LENGTH) == pytest.approx(expected, abs=1e-7)


def test_hiporank(source):
    vectors, edges = cosines(source)
    sections = [
        np.flatnonzero((source.section == n) & ~source.heading)
        for n in range(source.section[-1] + 1)
    ]
    means = [vectors[members].mean(axis=0) for members in sections]
    scores = RANKERS["hiporank"](source, None, LENGTH)

    def deeper(items, place):
        depths = [min(n, len(items) - 1 - n) for n in range(len(items))]
        return [item for item, depth in zip(items, depths, strict=True) if depth > depths[place]]

    for number, members in enumerate(sections):
        for place, i in enumerate(members):
            within = sum(edges[i, j] for j in deeper(members, place)) / len(members)
            between = sum(
                vectors[i] @ mean / np.linalg.norm(mean) for mean in deeper(means, number)
            )
            assert scores[i] == pytest.approx(within + 0.5 * between / len(sections), abs=1e-7)


def test_luhn_agrees_with_sumy(article):
    class Words:
        to_words = staticmethod(tokenize)

    peer = LuhnSummarizer(lambda word: stem([word], "en")[0])
    peer.stop_words = stop_words("en")
    source = source_of(article)
    significant = peer._get_significant_words(tokenize(article))
    expected = [peer.rate_sentence(Sentence(text, Words), significant) for text in source.texts]
    assert max(expected) > 2
    assert RANKERS["luhn"](source, None, LENGTH) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_coverage_is_optimal_where_exact_and_greedy_otherwise(seed):
    source = source_of(made_up_text(13, seed), language="en")
    holds, weights = coverage.concepts(source, None)
    dense = holds.dense()

    def value(chosen):
        return weights @ dense[list(chosen)].any(axis=0)

    sets = (chosen for size in range(7) for chosen in combinations(range(len(source)), size))
    best = max(value(chosen) for chosen in sets if source.words[list(chosen)].sum() <= 40)
    assert value(select(source, coverage.rank(source, None, Length(40)), Length(40))) == best > 0
    gains = [(value([0, i]) - value([0])) / source.words[i] ** 0.7 for i in range(len(source))]
    assert coverage.rank(source, None, Length(40), exact=False)([0]) == pytest.approx(gains)


def test_coverage_weighs_a_pair_by_the_documents_that_have_it():
    shared = "The dam near the town burst on Monday night."
    harping = "Cheese prices held while cheese sold. Cheese prices held firm all week long."
    source = source_of(f"{harping} {shared}", f"Cars were lost. {shared}", shared)
    assert summary("coverage", source, Length(10)) == [shared]


def test_autoencoder_gradients_agree_with_finite_differences():
    draw = np.random.default_rng(0)
    network = [(draw.normal(size=(4, 4)), draw.normal(size=4)) for _ in range(8)]
    batch = draw.random((3, 4))

    def loss():
        output = autoencoder.forward(network, batch)[-1]
        return -(batch * np.log(output) + (1 - batch) * np.log(1 - output)).sum() / len(batch)

    arrays = [array for layer in network for array in layer]
    for array, gradient in zip(arrays, autoencoder.gradients(network, batch), strict=True):
        before = loss()
        array.flat[1] += 1e-6
        assert gradient.flat[1] == pytest.approx((loss() - before) / 1e-6, rel=1e-2, abs=1e-7)
        array.flat[1] -= 1e-6


def test_autoencoder_codes_place_a_topic_near_its_query():
    """Even sentences that share no word with the query."""
    draw = np.random.default_rng(0)
    topics = [[f"{topic}{n}x" for n in range(20)] for topic in "abc"]
    lines = (" ".join(draw.choice(topics[n % 3], 6, False)).capitalize() for n in range(150))
    source = source_of(". ".join(lines) + ".", language="en")
    scores = autoencoder.rank(source, "a0x a1x a2x", LENGTH)
    unnamed = [i for i in range(0, 150, 3) if not {*topics[0][:3]} & {*tokenize(source.texts[i])}]
    assert np.mean(scores[unnamed, None] > scores[1::3]) > 0.9


def test_lead_is_unbroken_and_skips_the_title():
    source = source_of("News\n\nOne two three. Four five six seven eight nine. Ten now. Eleven.")
    assert summary("lead", source, Length(6, explicit=False)) == ["One two three."]
    assert summary("lead", source, Length(2, "sentences")) == source.texts[1:3]


def test_lead_takes_from_each_document_in_turn():
    source = source_of("Rain fell. Roads shut.", "Prices rose. Wages fell.")
    assert summary("lead", source, Length(2, "sentences")) == ["Rain fell.", "Prices rose."]


def test_lead_with_a_seed_takes_a_repeatable_random_number_of_sentences():
    source, length = source_of(made_up_text(9), language="en"), Length(200, explicit=False)

    def draws():
        return [select(source, lead.rank(source, None, length, seed=n), length) for n in range(20)]

    assert draws() == draws()
    assert set(map(tuple, draws())) == {(0,), (0, 1), (0, 1, 2)}


@pytest.mark.parametrize("method", RANKERS)
def test_memory_is_far_below_a_matrix_of_all_sentences(method, long_source):
    tracemalloc.start()
    try:
        assert summary(method, long_source, LENGTH)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < len(long_source) ** 2 / 2


@pytest.fixture(scope="module")
def long_source():
    return source_of(made_up_text(8_000, section=200), language="en")


def test_textrank_imports_no_heavy_library():
    script = (
        "import sys; from gistful.extract import select, textrank;"
        "assert not {'scipy', 'stopwordsiso'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

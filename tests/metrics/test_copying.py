import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistful.metrics.copying import copying, repetition

WORDS = st.lists(st.sampled_from("abc"), max_size=40)


def ngrams(words, n):
    return [tuple(words[start : start + n]) for start in range(len(words) - n + 1)]


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=4))
def test_novel_ngrams_are_those_that_listing_them_finds(pairs):
    summaries, sources = ([" ".join(words) for words in side] for side in zip(*pairs, strict=True))
    for (summary, source), found in zip(pairs, copying(summaries, sources), strict=True):
        novel = [
            [gram not in ngrams(source, n) for gram in ngrams(summary, n)]
            for n in range(1, min(len(summary), 25) + 1)
        ]
        assert found.novel == pytest.approx([sum(flags) / len(flags) for flags in novel])


def test_coverage_and_density_count_the_longest_fragments():
    source = "The cat sat. Later the cat sat on the mat, and a dog barked."
    (found,) = copying(["The cat sat on some rug; a dog slept"], [source])
    assert found.coverage == pytest.approx(6 / 9)
    assert found.density == pytest.approx((4**2 + 2**2) / 9)


def test_a_copy_longer_than_25_words_is_one_fragment():
    text = " ".join(f"w{number}" for number in range(60))
    (found,) = copying([text], [text])
    assert (found.novel, found.coverage, found.density) == ([0] * 25, 1, 60)


def test_repetition_is_the_share_of_trigrams_seen_before():
    assert repetition(["a b c a b c", "a b c", "", "a b"]) == [0.25, 0, 0, 0]

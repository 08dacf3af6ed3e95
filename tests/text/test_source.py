from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from gistful import Block, Document, Span
from gistful.text import Source, count_words, stem, stop_words, tokenize
from gistful.text.lexicon import forget
from gistful.text.matrix import distinct_keys
from tests.text.helpers import awkward_text, source_of


def test_columns_run_across_documents_and_blank_ones_keep_their_numbers():
    source = source_of(
        "Ferries\n\nOne sank. Two float.\n\nCosts\n\nThey  rose\nagain.", " ", "It rained."
    )
    assert source.texts == [
        "Ferries",
        "One sank.",
        "Two float.",
        "Costs",
        "They rose again.",
        "It rained.",
    ]
    assert source.document.tolist() == [0, 0, 0, 0, 0, 2]
    assert source.paragraph.tolist() == [0, 1, 1, 2, 3, 4]
    assert source.section.tolist() == [0, 0, 0, 1, 1, 2]
    assert source.position.tolist() == [0, 1, 2, 3, 4, 0]
    assert np.flatnonzero(source.heading).tolist() == [0, 3]
    assert source.span(5) == Span(2, 0, 10)


def test_a_documents_own_blocks_and_language_are_used():
    blocks = Block(0, 9, "heading"), Block(10, 27, speaker="Ann"), Block(28, 34, "caption")
    document = Document(
        "Wer? Wie? Ann: Ja. Nun gut. Karten", None, "de-AT", blocks, places=((10, "p. 2"),)
    )
    source = Source([document])
    assert source.language == "de"
    assert source.texts == ["Wer? Wie?", "Ann: Ja.", "Ann: Nun gut.", "Karten"]
    assert source.aside.tolist() == [False, False, False, True]
    assert source.span(1) == Span(0, 15, 18, "p. 2")
    assert "ann" not in source.tokens.vocabulary


@settings(max_examples=150)
@given(awkward_text, awkward_text)
def test_every_column_agrees_with_the_text(first, second):
    source = source_of(first, second, language="en")
    tokens, counts = source.tokens, source.counts
    words, stems = list(tokens.vocabulary), list(tokens.stem_vocabulary)
    for i, body in enumerate(source.bodies):
        span = source.span(i)
        assert " ".join((first, second)[span.document][span.start : span.end].split()) == body
        assert source.words[i] == count_words(source.texts[i])
        assert [words[one] for one in tokens.ids[tokens.of(i)]] == tokenize(body)
        content = [word for word in tokenize(body) if word not in stop_words("en")]
        row = counts.row(i)
        found = zip(counts.columns[row], counts.values[row], strict=True)
        assert {stems[column]: n for column, n in found} == Counter(stem(content, "en"))


def test_tokens_keep_their_sentences_in_a_long_text():
    source = source_of(" ".join(f"Crate {n} left." for n in range(4_500)))
    assert source.tokens.sentence[source.tokens.ids == source.tokens.vocabulary["4321"]] == [4321]


def test_ids_do_not_depend_on_what_was_read_before(article):
    forget()
    fresh = source_of(article).tokens
    forget()
    stem([*tokenize(article)[::-1], "x" * 299_000], "en")  # it overflows in the next text
    for text in ("".join(f"w{n} " for n in range(500)), article):
        assert list(source_of(text, language="en").tokens.vocabulary) == [
            *dict.fromkeys(tokenize(text))
        ]
    forget()
    stem(tokenize(article)[::-1], "en")
    assert source_of(article).tokens.stems.tolist() == fresh.stems.tolist()


def test_values_by_stem_follow_each_texts_own_ids(article):
    forget()
    for text in ("", article, "Unheard barriers of 1066.", article):
        tokens = source_of(text, language="en").tokens
        assert tokens.by_stem(len).tolist() == list(map(len, tokens.stem_vocabulary))


@given(st.lists(st.integers(0, 5) | st.integers(0, 2**63 - 1)))
def test_distinct_keys_agree_with_numpy(keys):
    keys = np.array(keys, dtype=np.intp)
    expected = np.unique(keys, return_inverse=True)
    assert all(map(np.array_equal, distinct_keys(keys), expected))


def test_sparse_products_agree_with_dense_ones(article):
    matrix = source_of(article).tfidf
    dense = matrix.dense()
    by_column, by_row = (np.random.default_rng(0).random(n) for n in dense.shape[::-1])
    assert np.allclose(matrix.dot(by_column), dense @ by_column)
    assert np.allclose(matrix.transpose_dot(by_row), by_row @ dense)
    assert np.allclose(matrix.gram(2 * matrix.values), 2 * dense @ dense.T)
    assert np.allclose(np.linalg.norm(dense, axis=1), 1)

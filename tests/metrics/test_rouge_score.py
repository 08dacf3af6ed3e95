"""Against Google's rouge-score, and the NLTK stemmer that it uses."""

import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer

from gistful import rouge
from gistful.metrics import lcs, scoring, tokens, vocabulary
from gistful.metrics.settings import Settings

NAMES = {"rouge1": "1", "rouge2": "2", "rouge5": "5", "rougeLsum": "L", "rougeL": "L-whole"}
PEER = RougeScorer(list(NAMES), use_stemmer=True)


def assert_agrees(candidates, references, preset="rouge-score"):
    ours = rouge(candidates, references, preset=preset, metrics=NAMES.values())
    for item, (candidate, group) in enumerate(zip(candidates, references, strict=True)):
        for name, theirs in PEER.score_multi(group, candidate).items():
            found = [values[item] for values in ours[NAMES[name]].per_item]
            assert found == pytest.approx(list(theirs), abs=1e-9), (name, candidate, group)


def babble(generator, words, breaks):
    choices = [*"abcde", "runs", "running", "internationalization", "internationalize"]
    gaps = generator.choices([" ", "\n", " - "], [10, breaks, 1], k=words)
    return "".join(generator.choice(choices) + gap for gap in gaps)


TEXTS = st.lists(st.sampled_from([*"ab c\n.", "é", "İ", "\u212a", "\ud800", " dying ", "\0"])).map(
    "".join
)


@given(st.lists(st.tuples(TEXTS, st.lists(TEXTS, min_size=1, max_size=3)), min_size=1, max_size=4))
def test_any_text(items):
    assert_agrees(*zip(*items, strict=True))


@pytest.mark.parametrize(("words", "breaks"), [(25, 2), (53, 0), (54, 0), (130, 0.1)])
def test_ties_are_broken_alike_in_sentences_of_any_length(words, breaks):
    generator = random.Random(words)
    candidates = [babble(generator, words, 1) + " f g" for _ in range(12)]
    references = [["g " + babble(generator, words - 1, breaks)] for _ in range(12)]
    assert_agrees(candidates, references)
    assert_agrees([group[0] for group in references], [[text] for text in candidates])


def test_working_in_small_pieces_changes_nothing(monkeypatch):
    monkeypatch.setattr(scoring, "_CHARACTERS_AT_ONCE", 2000)
    monkeypatch.setattr(tokens, "_CHARACTERS_AT_ONCE", 150)
    monkeypatch.setattr(tokens, "_WORDS_AT_ONCE", 100)
    monkeypatch.setattr(lcs, "_COLUMNS_AT_ONCE", 10)
    generator = random.Random(0)
    texts = [babble(generator, generator.randrange(30), 2) for _ in range(90)]
    assert_agrees(texts[:30], list(zip(texts[30:60], texts[60:], strict=True)))


def test_the_default_agrees_on_english_as_it_is_typeset(article):
    lines = [line for line in article.splitlines() if line]
    lines.append("It’s “Brand™” — £5, 1½ miles… a non‑stop\u00a0trip 👍️ of 20°C, x² and_so on.")
    assert_agrees(lines, [[line, lines[-1]] for line in lines[1:] + lines[:1]], preset=None)
    assert_agrees(lines[-1:], [["it s brand 5 1 miles a non stop trip of 20 c x"]], preset=None)


def test_stems_are_nltks():
    roots = [
        "",
        "a",
        "t",
        "y",
        "ab",
        "hop",
        "hopp",
        "fall",
        "toy",
        "syy",
        "geo",
        "control",
        "adopt",
        "ag",
    ]
    middles = "at ation ational tional enci izer bl abil all ent ous iv ful log ic ical al"
    middles += " ement ment ion e ee"
    endings = [
        "",
        "s",
        "e",
        "y",
        "ed",
        "ing",
        "ies",
        "ied",
        "ly",
        "ity",
        "ness",
        "ism",
        "ally",
        "ings",
        "eds",
    ]
    words = ["".join(parts) for parts in product(roots, ["", *middles.split()], endings)]
    words = [word for word in words if len(word) > 3] + ["skies", "news", "proceed", "y" * 41]
    ours = vocabulary.stems([word.encode() for word in words], Settings())
    assert [stem.decode() for stem in ours] == list(map(PorterStemmer().stem, words))

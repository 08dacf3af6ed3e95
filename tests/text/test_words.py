from concurrent.futures import ThreadPoolExecutor

import pytest
import Stemmer

from gistful.text import count_words, detect_language, stem, stop_words, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", 0),
        (" well-known\u00a0fact .\n", 3),
        ("图书馆开放。", 3),
        ("iPhone 很好", 2),
        ("오늘은 좋다", 2),
    ],
)
def test_counting(text, words):
    assert count_words(text) == words


def test_a_long_text_is_counted_in_pieces_to_the_same_total():
    assert count_words("one  two\nthree " * 50_000) == 150_000


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Don't re-use 3.5_x!", ["don", "t", "re", "use", "3", "5", "x"]),
        ("Cafe\u0301 ÉTÉ ﬁne co\u00adoperate", ["café", "été", "fine", "cooperate"]),
        ("किताबें पढ़ो।", ["किताबें", "पढ़ो"]),
        ("图书馆，人", ["图书", "书馆", "人"]),
        ("図書館でコーヒーを", ["図書", "書館", "で", "コーヒー", "を"]),
        ("a\ud800b 😀", ["a", "b"]),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens


def test_stems_agree_with_snowball_in_many_threads(article):
    words = [word + ending for word in tokenize(article) for ending in ("", "ing", "ен", "es")]
    languages = ["en", "fr", "ru"] * 4
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda language: stem(words, language), languages))
    assert found == [Stemmer.Stemmer(language).stemWords(words) for language in languages]


def test_an_unknown_language_keeps_its_words():
    assert stem(["running"], "tlh") == ["running"]
    assert stop_words("tlh") == frozenset()


def test_stop_words_keep_what_carries_meaning():
    assert {"the", "of", "um"} <= stop_words("en")
    assert not {"not", "no", "bill", "fire", "problem"} & stop_words("en")
    assert "und" in stop_words("de")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Meeting at noon.", "en"),
        ("Le conseil municipal a voté la construction d'une nouvelle école.", "fr"),
        ("Городской совет решил построить новую школу.", "ru"),
        ("市议会决定建造一所新学校。", "zh"),
        ("市議会は新しい学校を建てることを決めました。", "ja"),
        ("\0\ud800 THE COUNCIL VOTED TO BUILD A NEW SCHOOL NEAR THE RIVER.", "en"),
        ("Mae y cyngor wedi penderfynu cau yr ysgol ym mis Medi. " * 30, "und"),
        ("12 345", "und"),
    ],
)
def test_language(text, language):
    assert detect_language(text) == language


def test_a_foreign_opening_does_not_decide_the_language(article):
    assert detect_language("Le conseil municipal a voté hier soir. " * 5 + article) == "en"

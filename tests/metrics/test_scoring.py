import random
import tracemalloc
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from gistful import GistfulError, rouge
from gistful.metrics.spellings import find_words


def f1(candidate, reference, metric="ROUGE-1", **options):
    return rouge([candidate], [[reference]], metrics=[metric], **options)[metric].f1


def test_the_result_is_a_mapping_of_means_with_each_items_values():
    scores = rouge(["the cats sat", ""], [["the cat sat down"], ["a dog"]])
    assert list(scores) == ["ROUGE-1", "ROUGE-2", "ROUGE-L"]
    assert (scores["ROUGE-1"].precision, scores["ROUGE-1"].recall) == (0.5, 0.375)
    assert scores["ROUGE-2"].per_item.f1.tolist() == pytest.approx([0.8, 0])
    assert scores["rougeLsum"] is scores["ROUGE-L"]
    assert "ROUGE-3" not in scores
    assert "BLEU" not in scores


@pytest.mark.parametrize(
    ("candidate", "reference", "expected"),
    [
        ("Кошка спит дома", "кошка спит", 0.8),
        ("今天天气很好", "今天天气不错", 2 / 3),
        ("東京でiPhoneを買う", "iphone 東京", 0.6),
        ("naïve café", "na ve caf", 0),
        ("cafe\u0301", "CAFÉ", 1),
        ("STRASSE ｆｕｌｌ ﬁne İzmir", "Straße full fine izmir", 1),
        ("co\u00adoperate", "cooperate", 1),
        ("किताब पढ़ो", "किताब", 2 / 3),
        ("Съешь же ещё этих мягких булок,\nда выпей чаю", "«выпей» — чаю", 4 / 11),
    ],
)
def test_the_default_reads_every_script(candidate, reference, expected):
    assert f1(candidate, reference) == pytest.approx(expected)


def test_lines_stay_sentences_beyond_ascii():
    first, second = "съешь же ещё этих", "мягких французских булок"
    assert f1(f"{first}\n{second}", f"{second} {first}", "ROUGE-L") == 1


def test_a_language_brings_its_stems_and_stop_words():
    assert f1("новые книги", "новая книга") == 0
    assert f1("новые книги", "новая книга", language="ru") == 1
    assert f1("der Hund", "ein Hund", language="de", stop_words=True) == 1
    assert f1("news", "new", language="en-GB") == 0


def test_split_finds_the_sentences_of_running_text():
    pair = "Prices fell. Dr. Ames resigned.", "Dr. Ames resigned. Prices fell."
    assert f1(*pair, "ROUGE-L") == pytest.approx(0.6)
    assert f1(*pair, "ROUGE-L", split=True) == 1


def test_limits_stop_words_and_stemming_apply_to_the_default_too():
    assert f1("red fox ran", "red fox hid", word_limit=2) == 1
    assert f1("ab\ncd\nef", "ab\ncd\ngh", "ROUGE-L", byte_limit=4) == 1
    assert f1("the fox", "a fox", stop_words=True) == 1
    assert f1("foxes", "fox", stem=False) == 0


def test_identical_texts_get_full_rouge_w_unless_the_scripts_weighting_is_asked_for():
    assert f1("a b c", "a b c", "ROUGE-W") == pytest.approx(1)
    assert f1("a b c", "a b c", "ROUGE-W", preset="perl") < 0.9


@pytest.mark.parametrize(
    ("combine", "recall"), [("best-f1", 0.8), ("best-recall", 1), ("pooled", 5 / 6)]
)
def test_several_references(combine, recall):
    scores = rouge(["a b c d"], [["a", "a b c d e"]], combine=combine)
    assert scores["ROUGE-1"].recall == pytest.approx(recall)


@pytest.mark.parametrize("gap", [0, 3, "*"])
def test_skip_bigrams_are_those_that_listing_them_finds(gap):
    def pairs(words):
        places = combinations(range(len(words)), 2)
        return Counter((words[i], words[j]) for i, j in places if gap == "*" or j - i <= gap + 1)

    generator = random.Random(1)
    texts = [generator.choices("abcdefghij"[: n % 10 + 1], k=2 + n) for n in range(40)]
    scores = rouge(map(" ".join, texts[:20]), map(" ".join, texts[:19:-1]), metrics=[f"S{gap}"])
    wanted = [
        (pairs(a) & pairs(b)).total() / pairs(b).total()
        for a, b in zip(texts, texts[:19:-1], strict=False)
    ]
    assert scores[f"S{gap}"].per_item.recall.tolist() == pytest.approx(wanted)


def test_spellings_are_told_apart_at_any_length():
    generator = random.Random(2)
    words = [
        bytes(generator.choices(b"ab", [9, 1], k=generator.randint(1, 26))) for _ in range(5000)
    ]
    _, spellings = find_words(b" ".join(words))
    distinct = spellings.distinct.split()
    assert len(distinct) == len(set(words))
    assert [distinct[number] for number in spellings.numbers] == words


def test_an_interval_is_repeatable_and_as_wide_as_theory_says():
    pairs = ["a"] * 400, ["a", "b"] * 200
    interval = rouge(*pairs)["ROUGE-1"].interval.f1
    assert interval == rouge(*pairs)["ROUGE-1"].interval.f1
    assert interval == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.006)


def test_any_setting_that_changes_a_score_changes_the_signature():
    changes = [
        {},
        *({"preset": name} for name in ("perl", "rouge-score", "duc2004-task1", "duc2004-task2")),
        *({name: True} for name in ("stop_words", "split")),
        *({name: 9} for name in ("word_limit", "byte_limit")),
        {"stem": False},
        {"language": "de"},
        {"combine": "pooled"},
        {"flags": "-n 2 -m -p 0.2"},
    ]
    assert len({rouge(["a"], [["a"]], **change).signature for change in changes}) == len(changes)


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_long_texts_take_little_memory(gap):
    words = np.random.default_rng(0).zipf(1.3, (1000, 20)) % 5000
    text = gap.join(" ".join(f"w{word}" for word in line) for line in words)
    tracemalloc.start()
    scores = rouge([text], [[text + " more"]])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scores["ROUGE-L"].recall == pytest.approx(20_000 / 20_001)
    assert peak < 300e6


@pytest.mark.parametrize(
    ("candidates", "references", "options", "message"),
    [
        (["a", "b"], [["a"]], {}, "2 candidates but references for 1"),
        ("a b", "a b", {}, "list of candidates"),
        ([], [], {}, "nothing to score"),
        (["a", "b"], [["a"], []], {}, "Item 2 has no references"),
        (["a", None], [["a", "b"], ["a"]], {}, "Item 2 holds a NoneType"),
        (["a"], [7], {}, "Item 1 holds a"),
        (["a " * 50_001], [["a"]], {}, "at most 50,000"),
        (["a"], [["a"]], {"preset": "duc"}, "duc2004-task1"),
        (["a"], [["a"]], {"metrics": ["ROUGE-0"]}, "no metric"),
        (["a"], [["a"]], {"preset": "rouge-score", "flags": "-m"}, "Perl"),
        (["a"], [["a"]], {"preset": "perl", "language": "ru"}, "only English"),
        (["a"], [["a"]], {"word_limit": -1}, "0 or more"),
    ],
)
def test_mistakes_are_named(candidates, references, options, message):
    with pytest.raises(GistfulError, match=message):
        rouge(candidates, references, **options)

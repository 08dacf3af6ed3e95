"""Every network that writes learns a small task that needs what is special about it."""

import numpy as np
import pytest
import torch

from gistful.generate.decoder import Step
from gistful.networks.batches import collate, ids
from gistful.networks.paragraph import ReferenceBonus
from gistful.networks.query_attention import DiversityCell
from tests.networks.helpers import CPU, WORDS, accuracy, after_key, build, invent, teach


def learns(name, task, steps, rate=0.01, **settings):
    examples = invent(task, 2000)
    return teach(build(name, examples, **settings), examples, steps, rate)


def rare_after_key(source, answers=WORDS[:50]):
    return after_key(source, answers, fillers=WORDS)


UNSEEN = invent(rare_after_key, 50, seed=1, answers=WORDS[50:])


def test_only_copying_writes_words_that_no_reference_had():
    assert accuracy(learns("pointer-generator", rare_after_key, 60, shortlist=5), UNSEEN) > 0.9
    assert accuracy(learns("pointer-generator", rare_after_key, 60, copy=False), UNSEEN) < 0.1


def in_order(source):
    words = source.sample(WORDS[:20], 6)
    return " ".join(words), " ".join(sorted(words))


def repeats(model):
    summaries = [text.split() for text in model.summarize(invent(in_order, 50, seed=1))]
    assert np.mean([len(words) for words in summaries]) > 4
    return np.mean([len(words) - len(set(words)) for words in summaries])


def test_coverage_and_intra_attention_cut_repeats():
    options = {"task": in_order, "steps": 40, "rate": 0.02, "shortlist": 1}
    plain = repeats(learns("pointer-generator", coverage=False, **options))
    assert repeats(learns("pointer-generator", **options)) < plain / 2
    assert repeats(learns("intra-attention", **options)) < plain / 1.5


def beside_key(source, mark):
    """Two words with "Key" between them. The summary is the one that no `mark` parts from it."""
    words = [word.capitalize() for word in source.sample(WORDS[:8], 2)]
    side = source.randint(0, 1)
    gaps = [". ", mark][:: 1 - 2 * side]
    return f"{words[0]}{gaps[0]}Key{gaps[1]}{words[1]}.", words[side]


def test_paragraph_vectors_show_which_words_share_a_paragraph():
    def task(source):
        return beside_key(source, ".\n\n")

    assert accuracy(learns("paragraph", task, 120, 0.02), invent(task, 50, seed=1)) > 0.9


def test_the_reference_bonus_goes_to_new_bigrams_of_the_most_attended_sentence():
    row = {"source": ids([5, 6, 7, 5, 8, 9]), "sentence": ids([0, 0, 0, 1, 1, 1])}
    on_first, on_second = [0.2, 0.2, 0.2, 0.4, 0, 0], [0, 0, 0.4, 0.2, 0.2, 0.2]
    written = np.array([[1, 1, 5], [1, 1, 5], [5, 8, 5], [1, 1, 7]])
    attention = np.array([on_first, on_second, on_second, on_first])
    step = Step(np.tile([6, 8, 5], (4, 1)), np.zeros((4, 3)), attention)
    bonus = ReferenceBonus([row], weight=3)(np.zeros(4, int), written, step)
    assert bonus.tolist() == [[1.5, 0, 0], [0, 1.5, 0], [0, 0, 0], [0, 0, 0]]


def test_the_transformer_reverses_its_input():
    def task(source):
        words = source.sample(WORDS[:10], 4)
        return " ".join(words), " ".join(reversed(words))

    assert accuracy(learns("transformer", task, 300, 0.005), invent(task, 50, seed=1)) > 0.9


@pytest.mark.parametrize(
    ("name", "settings"),
    [("ras", {}), ("ras", {"cell": "rnn"}), ("abs", {"encoder": "convolution", "layers": 1})],
    ids=str,
)
def test_convolution_finds_a_word_by_its_neighbour(name, settings):
    model = learns(name, after_key, 150, **settings)
    assert accuracy(model, invent(after_key, 50, seed=1)) > 0.9


def test_abs_attends_to_the_surroundings_of_a_word_where_a_bag_of_words_cannot():
    def task(source):
        pair = source.sample(WORDS[:8], 2)
        parts = [f"key {pair[0]}", "and so on", pair[1]]
        return " ".join(parts[:: source.choice([1, -1])]), pair[0]

    test = invent(task, 50, seed=1)
    assert accuracy(learns("abs", task, 100), test) > 0.9
    assert 0.3 < accuracy(learns("abs", task, 100, encoder="bag-of-words"), test) < 0.7


def test_hierarchical_copies_from_the_right_sentence_with_a_small_softmax():
    def task(source, answers=WORDS[:50]):
        answer = source.choice(answers)
        sentences = [f"See {word} here." for word in source.sample(WORDS, 2)]
        sentences.insert(source.randint(0, 2), f"See {answer} now.")
        return " ".join(sentences), answer

    model = learns("hierarchical", task, 50, shortlist=100, batch_vocabulary=20)
    assert accuracy(model, invent(task, 50, seed=1, answers=WORDS[50:])) > 0.9
    batch = collate(model.rows(invent(task, 2, seed=2)), CPU)
    among = set(model.train().among(batch).tolist())
    assert len(among) == 20
    for tokens in batch["source"], batch["target"]:
        assert among >= set(model.generator.classes[tokens[tokens >= 0]].tolist())


def test_the_query_decides_what_is_written():
    def task(source):
        answers = dict(
            zip(source.sample(["who", "why"], 2), source.sample(WORDS[:6], 2), strict=True)
        )
        query = source.choice(list(answers))
        return " ".join(" ".join(pair) for pair in answers.items()), answers[query], query

    assert accuracy(learns("query-attention", task, 400), invent(task, 50, seed=1)) > 0.9


def test_the_diversity_cell_can_make_a_context_orthogonal_to_the_last():
    torch.manual_seed(0)
    cell, (context, before, carried) = DiversityCell(8), torch.randn(3, 5, 8)
    with torch.no_grad():
        cell.gates.bias[16:32] = 30  # show all, and differ fully
        shown, _ = cell(context, before, carried)
    assert (shown.atanh() * carried).sum(-1).abs().max() < 1e-2


def test_tlm_learns_from_the_extract_what_the_introduction_does_not_say():
    def task(source):
        answer = source.choice(WORDS[:6])
        return "So it goes on and on. " * 6 + f"Then came {answer}.", answer

    examples, test = invent(task, 300), invent(task, 30, seed=1)
    for extract, least, most in ("oracle", 0.9, 1), ("none", 0, 0.5):
        model = build("tlm", examples, extract=extract, window=32, context=40, layers=1)
        assert least <= accuracy(teach(model, examples, 120, size=16), test) <= most

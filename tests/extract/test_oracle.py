import pytest

from gistful import rouge
from gistful.extract.oracle import Oracle
from gistful.text.length import Length

SENTENCES = [
    "The weather was mild.",
    "Repairs to the bridge will take ten weeks.",
    "Engineers closed the bridge.",
    "Engineers closed the bridge.",
    "Nobody minded.",
]
REFERENCE = "Engineers close the bridge.\nRepairs will take ten weeks."


def test_it_picks_while_the_score_rises_and_never_a_repeat():
    assert Oracle(SENTENCES, [REFERENCE]).choose() == [1, 2]


def test_it_keeps_to_a_length():
    oracle = Oracle(SENTENCES, [REFERENCE])
    assert oracle.choose(Length(1, "sentences")) == [1]
    assert oracle.choose(Length(5)) == [2]


def test_a_sentences_score_is_its_rouge_averaged_over_references():
    references = [REFERENCE, "The bridge is closed, and the weather is mild."]
    each = [rouge(SENTENCES, [[reference]] * len(SENTENCES)) for reference in references]
    wanted = sum(one[name].per_item.f1 for one in each for name in ("ROUGE-1", "ROUGE-2")) / 4
    assert Oracle(SENTENCES, references).scores() == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("sentences", "references"),
    [(SENTENCES, ["zebra"]), (SENTENCES, [""]), (SENTENCES, []), ([], ["a"])],
)
def test_with_nothing_in_common_nothing_is_picked(sentences, references):
    assert Oracle(sentences, references).choose() == []

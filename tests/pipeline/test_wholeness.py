import pytest

from gistful.pipeline import wholeness


@pytest.mark.parametrize(
    "sentence",
    [
        "The worst of which hit in May.",
        "The loss is defined as",
        "We compare each ramp with a sample relative to.",
        "We have built a. parser for tide tables.",
        "A new method for rust detection.",
        "If the board agrees to the price.",
        "Requiring owners to inspect each ramp.",
        "Recently proposed a tagger that uses tides.",
    ],
)
def test_fragments(sentence):
    assert wholeness.is_fragment(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Larger ferries need deeper water.",
        "The mill shut its gates and sold the machines.",
        "If the board agrees, work starts in May.",
        "Raising the wall would cost more.",
        "Following the vote, the mayor resigned.",
        "Police hunt a thief.",
    ],
)
def test_whole_sentences(sentence):
    assert not wholeness.is_fragment(sentence)


@pytest.mark.parametrize(
    ("speech", "is_whole"),
    [
        ("The goal is to ship in June.", True),
        ("For the pump to work, we need a new seal.", True),
        ("Could you book the van for Friday?", True),
        ("Found by Ana, so there was a fix.", False),
        ("Homework to do on the contract.", False),
        ("This is one of the on the list for Monday.", False),
        ("We need some crit criteria for the test.", False),
        ("I think there are there is a spare seal.", False),
    ],
)
def test_whole_thoughts_in_speech(speech, is_whole):
    assert wholeness.is_statement(speech) is is_whole

import pytest

from gistful.generate.endpoint.reply import sentences_of

SENTENCES = ["The gates rise.", "They cost 4.5 million."]
REPLIES = [
    "The gates rise. They cost 4.5 million.",
    "<think>It is short. I will copy it.</think>\n\nThe gates rise. They cost 4.5 million.",
    "Sure! Here is a summary of the text in 40 words:\n\nThe gates rise. They cost 4.5 million.",
    "Here's the summary: The gates rise. They cost 4.5 million.\n\n(Word count: 7)",
    "## Summary\n- The **gates** rise.\n- They cost 4.5 million.\n\nLet me know if you want more!",
    "**Summary:** The gates rise.\r\nThey cost 4.5 million.",
    "1. The gates rise.\n2. They cost 4.5 million.",
    "<summary>\nThe gates rise. They cost 4.5 million.\n</summary>",
]


@pytest.mark.parametrize("reply", REPLIES)
def test_keeps_only_the_sentences(reply):
    assert sentences_of(reply, "en", whole=True) == SENTENCES


@pytest.mark.parametrize("reply", REPLIES)
def test_never_takes_back_a_sentence_as_the_reply_grows(reply):
    for size in range(len(reply)):
        early = sentences_of(reply[:size], "en", whole=False)
        assert early == SENTENCES[: len(early)], reply[:size]


@pytest.mark.parametrize(
    "reply", ["Headline: Barrier approved", "# Barrier approved\n", '"Barrier approved"']
)
def test_a_headline_loses_its_label_and_marks(reply):
    assert sentences_of(reply, "en", whole=True) == ["Barrier approved"]


def test_other_scripts():
    assert sentences_of("闸门升起。它们是钢的。", "zh", whole=True) == [
        "闸门升起。",
        "它们是钢的。",
    ]

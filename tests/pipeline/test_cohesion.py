import pytest

from gistful.pipeline import cohesion


def test_a_link_to_an_absent_sentence_goes():
    assert cohesion.standing_alone("However, the mill closed.") == "The mill closed."
    assert cohesion.standing_alone("So far nobody has asked.") == "So far nobody has asked."


@pytest.mark.parametrize(
    ("sentence", "points"),
    [
        ("Table 3 lists the results.", True),
        ("Let us now turn to pigeons.", True),
        ("The mill needs the following repairs.", True),
        ("Next, we describe the tagger.", True),
        ("The last column shows the cost.", True),
        ("As already stated, ice is slippery.", True),
        ("Prices fell in the following weeks.", False),
        ("Errors fell by half (Table 3).", False),
        ("Section 8 of the Act bans it.", False),
    ],
)
def test_sentences_that_need_something_else(sentence, points):
    assert cohesion.points_elsewhere(sentence) is points


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("She denied it.", "person"),
        ("It is used to parse text.", "thing"),
        ("It is hard to parse text.", None),
        ("This paper describes a parser.", None),
    ],
)
def test_what_an_opening_leans_on(sentence, kind):
    assert cohesion.leans_on(sentence) == kind


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("We apply regression to this rating problem.", " rating problem"),
        ("The final has been played here.", ""),
        ("Rust spreads fast, and this worries the port.", None),
        ("Metals such as zinc resist it.", None),
        ("The ferry stops this week.", None),
        ("In this paper we study rust.", None),
    ],
)
def test_what_a_sentence_points_out_at(sentence, words):
    assert cohesion.pointed_at(sentence) == words

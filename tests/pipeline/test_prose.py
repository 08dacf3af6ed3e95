import pytest

from gistful.pipeline import prose


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("Parsers improve (Lee et al., 2004; Wu, 2006) with data.", "Parsers improve with data."),
        ("Errors fell (see Table 3) by half [12].", "Errors fell by half."),
        ("London (CNN) -- Rates rose.", "Rates rose."),
        ("so, um, the, the plan is , you know, late", "So the plan is late."),
        ('She called it "fantastic"', 'She called it "fantastic."'),
        ('She said: "We will win.', 'She said: "We will win."'),
        ('We will win," she said.', "We will win, she said."),
        ("iPhones sold well", "iPhones sold well."),
    ],
)
def test_clutter_goes(given, shown):
    assert prose.tidy(given) == shown


@pytest.mark.parametrize(
    "sentence",
    [
        "The agency (FAA) agreed.",
        "Ada Byron (born 10 December 1815) wrote the notes.",
        "The film Arrival (2016) won.",
        "The treaty (signed in Lisbon, 2007) still holds.",
        "Scores lie in [1, 5] for all raters.",
        "Prices rose 1, 1.5 and 2 per cent.",
        "She moved to New York, New York in May.",
        "R&D; sales; and tax all grew.",
    ],
)
def test_content_stays(sentence):
    assert prose.tidy(sentence) == sentence


def test_a_link_to_an_absent_sentence_goes():
    assert prose.standing_alone("However, the mill closed.") == "The mill closed."
    assert prose.standing_alone("So far nobody has asked.") == "So far nobody has asked."


@pytest.mark.parametrize(
    ("sentence", "points"),
    [
        ("Table 3 lists the results.", True),
        ("Let us now turn to pigeons.", True),
        ("The loss is defined as", True),
        ("Errors fell by half (Table 3).", False),
        ("Section 8 of the Act bans it.", False),
    ],
)
def test_sentences_that_need_something_else(sentence, points):
    assert prose.points_elsewhere(sentence) is points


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
    assert prose.leans_on(sentence) == kind

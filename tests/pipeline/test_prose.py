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
        ("``(2) Boats must be ``seaworthy''.", 'Boats must be "seaworthy".'),
        ("SUMMARY: The port proposes a fee.", "The port proposes a fee."),
        ("Night Sailing.—Few boats go out.", "Few boats go out."),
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
        "1.5 million people crossed.",
        "NASA: the launch is off.",
        "R&D; sales; and tax all grew.",
    ],
)
def test_content_stays(sentence):
    assert prose.tidy(sentence) == sentence


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("Yeah, so, I mean we we should we should order today", "We should order today."),
        ("Well it's it's late, And the van has gone.", "It's late, and the van has gone."),
        ("No, the code is two two nine.", "The code is two two nine."),
        ("So far nobody has had had enough.", "So far nobody has had had enough."),
        ("No notice was given.", "No notice was given."),
    ],
)
def test_speech_is_written_out(said, written):
    assert prose.as_written(said) == written


@pytest.mark.parametrize(
    ("sentence", "original", "mended"),
    [
        ("Harbour master must sign.", "The harbour master must sign it.", "The harbour master"),
        ("Mayor is away.", "In May, the Mayor is away.", "The Mayor is away."),
        ("Ferries are late.", "Ferries are late, and the buses too.", "Ferries are late."),
    ],
)
def test_a_dropped_article_comes_back(sentence, original, mended):
    assert prose.with_article(sentence, original).startswith(mended)

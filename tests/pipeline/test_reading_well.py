"""Summaries that a reader can follow, whatever the model writes."""

import pytest

import gistful
from gistful.generate.rewriter import Verdict
from gistful.pipeline import loading
from gistful.pipeline.loading import Model
from tests.pipeline.helpers import Scripted, copies, scripted

LEAD = "The coastal town of Saltmere will get a tidal barrier."

TALK = """\
Ana: Sorry, can you all hear me, I am trying to share my screen now.
Raj: Well, our supplier has doubled the price of the steel frames since March.
Raj: The factory in Leeds can deliver aluminium frames within three weeks.
Ana: Yeah, the, um, one of the on the list was for the frames last year.
Ana: The brochure for the spring fair still needs new photographs of the frames.
Raj: Found by Lee in the depot, so there was some talk about frames.
Ana: I will send it to the printer on Friday with the price list.
Raj: Okay, so we have decided to order aluminium frames for the spring range.
"""


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


class TestTalk:
    def test_it_keeps_its_order_and_names_a_speaker_once_a_turn(self, monkeypatch):
        offers = [
            "We have decided to order aluminium frames for the spring range.",
            "The brochure for the spring fair still needs new photographs.",
            "The factory in Leeds can deliver aluminium frames within three weeks.",
            "Our supplier has doubled the price of the steel frames.",
        ]
        summary = scripted(monkeypatch, offers, sentences=4)[0](TALK)
        assert texts(summary) == [
            f"Raj: {offers[3]}",
            offers[2],
            f"Ana: {offers[1]}",
            f"Raj: {offers[0]}",
        ]

    def test_small_talk_and_broken_sentences_stay_out(self, monkeypatch):
        summary = scripted(monkeypatch, copies)[0](TALK)
        assert "decided to order" in summary.text
        assert not any(part in summary.text for part in ("screen", "on the list", "Found", "Okay"))

    def test_an_it_does_not_follow_the_wrong_thing(self, monkeypatch):
        offers = [
            "The factory in Leeds can deliver aluminium frames within three weeks.",
            "I will send it to the printer on Friday.",
        ]
        summarizer, rewriter = scripted(monkeypatch, offers, sentences=2)
        assert "printer" not in summarizer(TALK).text
        assert rewriter.verdicts == [Verdict.KEEP, Verdict.RETRY]

    @pytest.mark.parametrize("words", range(40, 100, 10))
    def test_names_that_are_left_out_do_not_count_towards_the_length(self, monkeypatch, words):
        talk = TALK.replace("Ana:", "Raj:").replace("Raj:", "Dr Raj Kumar Patel:")
        summary = scripted(monkeypatch, copies, words=words)[0](talk)
        assert 0.7 * words <= len(summary.text.split()) <= words


def test_scattered_sentences_are_only_shortened(monkeypatch, article):
    patched = "The national flood fund will pay for the barrier."
    shortened = "Councillors backed the plan by 31 votes to 12."
    summarizer, _ = scripted(monkeypatch, [patched, shortened], words=200)
    shown = texts(summarizer(article))
    assert shortened in shown
    assert patched not in shown


STORY = (
    "The port of Elsby will build a second ferry ramp next year, officials said on Monday. "
    "Harbour master Nia Okafor has asked for one since the old ramp began to rust. "
    "Two ferries cross the estuary each hour in summer and carry most of the island's food. "
    "Island farmers have long complained about queues at the harbour. "
    "They lose a day's milk whenever a crossing is cancelled. "
    "Work on the new ramp will cost four million pounds and last nine months. "
    "Okafor said that crossings would go on throughout the work."
)
RAMP = "The port of Elsby will build a second ferry ramp next year."


@pytest.mark.parametrize(
    ("offer", "shown"),
    [
        ("They lose a day's milk whenever a crossing is cancelled.", None),
        ("Queues at the harbour.", None),
        ("Okafor said that crossings would go on.", "Nia Okafor said that crossings would go on."),
        ("Old ramp began to rust.", "The old ramp began to rust."),
    ],
)
def test_a_sentence_is_fitted_to_its_place_or_left_out(monkeypatch, offer, shown):
    summary = scripted(monkeypatch, [RAMP, offer], sentences=2)[0](STORY)
    assert summary.sentences[1].text == shown if shown else offer not in texts(summary)


def test_a_brief_drops_what_adds_little_and_adds_what_is_missing(monkeypatch, article):
    slight = "Thousands of wading birds spend the winter upstream."
    summarizer, rewriter = scripted(monkeypatch, [LEAD, slight])
    summary = summarizer(article)
    assert rewriter.verdicts == [Verdict.KEEP, Verdict.KEEP]
    assert slight not in texts(summary)
    assert 28 <= len(summary.text.split()) <= 64
    assert slight in texts(scripted(monkeypatch, [LEAD, slight], words=64)[0](article))


def test_several_stories_open_with_the_one_that_they_share(monkeypatch, article):
    aside = (
        "A bakery on Mill Street has won a county prize for its seeded rye bread. "
        "Its owner says that the tidal barrier will keep her ovens dry."
    )
    summarizer, _ = scripted(monkeypatch, [], words=150)
    assert summarizer([aside, article]).text.startswith("The coastal town of Saltmere")


def test_a_book_opens_by_saying_what_it_is(monkeypatch, article):
    purpose = "This book describes how twelve small towns learned to live with the sea."
    chapters = [article.replace("the ", f"the {n} ") for n in range(60)]
    book = "\n\n".join([*chapters[:40], purpose, *chapters[40:]])
    assert scripted(monkeypatch, copies)[0](book).sentences[0].text == purpose


def test_an_answer_is_shorter_than_a_summary_of_the_whole(monkeypatch, article):
    report = "\n\n".join(article.replace("the ", f"the {n} ") for n in range(12))
    summarizer, rewriter = scripted(monkeypatch, copies, query="barrier")
    summarizer(report)
    assert len(rewriter.requests) == 1
    summarizer.with_options(query=None)(report)
    assert len(rewriter.requests) > 2


def test_a_model_trained_on_titles_reads_the_opening_and_may_write_one(monkeypatch, article):
    rewriter = Scripted(["Tidal barrier for coastal town of Saltmere"])
    monkeypatch.setattr(loading, "load", lambda name, *_: Model(name, rewriter, words=9))
    summary = gistful.summarize(article, model="titles")
    assert len(rewriter.requests[0].text.split()) <= 100
    assert (summary.text, summary.notices) == ("Tidal barrier for coastal town of Saltmere.", [])


def test_a_report_opens_as_its_own_summary_does(monkeypatch, article):
    opening = "Saltmere Harbour Board proposes to withdraw its earlier notice about mooring fees."
    body = "\n\n".join(article.replace("the ", f"the {n} ") for n in range(8))
    summary = scripted(monkeypatch, copies)[0](f"{article}\n\nSUMMARY: {opening}\n\n{body}")
    assert summary.sentences[0].text == opening


def test_it_gives_way_to_its_subject_once_something_else_has_come_between(monkeypatch, article):
    between = "The decision follows three serious floods in five years."
    rest = "will stretch 210 metres across the mouth of the River Wend."
    for opening, subject in ([LEAD], "It"), ([LEAD, between], "The barrier"):
        summary = scripted(monkeypatch, [*opening, f"It {rest}"], words=60)[0](article)
        assert texts(summary)[len(opening)] == f"{subject} {rest}"

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistful
from gistful.generate.rewriter import Verdict
from gistful.summarizer import METHODS, finish
from tests.pipeline.helpers import assert_promises, copies, scripted

LEAD = "The coastal town of Saltmere will get a tidal barrier."
FUND = "The national flood fund will pay two thirds of the cost."
WALL = "The council has bought 900 metres of portable flood wall."


@pytest.mark.parametrize(
    "false",
    [
        "The national flood fund will pay three quarters of the cost.",
        "The national flood fund will not pay two thirds of the cost.",
        "The Hartwell flood fund will pay two thirds of the cost.",
        "The national flood fund will pay two thirds of the cost, says the actor.",
    ],
)
def test_a_false_sentence_gives_way_to_its_source(monkeypatch, article, false):
    summary = scripted(monkeypatch, [LEAD, false])[0](article)
    found = [(sentence.text, sentence.repaired) for sentence in summary.sentences]
    assert found[:2] == [(LEAD, False), (FUND, True)]


@pytest.mark.parametrize(
    "offer",
    [
        LEAD,
        "Saltmere, a coastal town, will get a tidal barrier.",
        "It is expected to be completed by the end of the year.",
        "Click here for more news.",
        "It has asked for compensation, and the council has promised an answer by June.",
    ],
)
def test_repeats_inventions_and_dangling_pronouns_are_refused(monkeypatch, article, offer):
    summarizer, _ = scripted(monkeypatch, [LEAD, offer, WALL])
    summary = summarizer(article)
    assert [each.text for each in summary.sentences if not each.repaired][:2] == [LEAD, WALL]


def test_a_summary_does_not_open_on_what_it_has_not_introduced(monkeypatch, article):
    offers = ["The decision follows three serious floods in five years.", LEAD]
    summarizer, rewriter = scripted(monkeypatch, offers)
    assert summarizer(article).sentences[0].text == LEAD
    assert rewriter.verdicts[0] is Verdict.RETRY


def test_raw_is_the_models_own_words(monkeypatch, article):
    offers = ["the fund pays 99 pounds", "the fund pays 99 pounds"]
    summary = scripted(monkeypatch, offers, raw=True, words=50)[0](article)
    assert summary.text == " ".join(offers)
    assert summary.sentences[0].support < 0.5


def test_a_silent_model_still_gives_a_summary(monkeypatch, article):
    summary = scripted(monkeypatch, [])[0](article)
    assert_promises(summary, article)
    assert "nothing usable" in summary.notices[0]


@given(
    unit=st.sampled_from(["words", "characters", "sentences"]),
    size=st.integers(1, 300),
    script=st.sampled_from([copies, [], [LEAD] * 5, [LEAD, "Cats ate 77 pies.", FUND]]),
)
def test_lengths_hold_whatever_the_model_writes(article, unit, size, script):
    limit = {"words": size, "characters": 6 * size, "sentences": size // 20 + 1}[unit]
    with pytest.MonkeyPatch.context() as patch:
        summary = scripted(patch, script, **{unit: limit})[0](article)
    assert_promises(summary, article, **{unit: limit})
    if unit == "words" and limit >= 60:
        assert len(summary.text.split()) >= 0.7 * limit


def test_passes_reach_the_end_in_order_and_do_not_grow_with_the_input(monkeypatch, article):
    summarizer, rewriter = scripted(monkeypatch, copies, words=240)
    starts = [sentence.sources[0].start for sentence in summarizer(article).sentences]
    assert starts == sorted(starts)
    assert starts[-1] > 0.75 * len(article)
    passes = len(rewriter.requests)
    summarizer("\n\n".join(article.replace("the ", f"the {n} ") for n in range(100)))
    assert len(rewriter.requests) == 2 * passes > 2


def test_speakers_keep_their_own_words(monkeypatch):
    talk = (
        "Ana: I will send the revised budget to the board on Friday morning.\n"
        "Raj: Our supplier has doubled the price of the steel frames since March.\n"
        "Ana: We should ask two other suppliers for a quote before we sign.\n"
        "Raj: I can visit their factories during the second week of June.\n"
    )
    offers = ["Our supplier has doubled the price of the steel frames."]
    summary = scripted(monkeypatch, offers, sentences=1)[0](talk)
    assert summary.text == f"Raj: {offers[0]}"


def test_english_tidying_leaves_other_languages_alone(monkeypatch):
    first = "Der erste Zug kommt ab Mai um sechs Uhr in der Hauptstadt an."
    text = f"{first} Die Fahrkarten kosten dann zwölf Euro mehr als im letzten Jahr."
    assert scripted(monkeypatch, copies, model="any", sentences=1)[0](text).text == first


def test_the_model_reads_only_what_bears_on_a_query(monkeypatch, article):
    summarizer, rewriter = scripted(monkeypatch, copies, query="insurers")
    assert "nsurers" in summarizer(article).text
    assert "Engineers" not in rewriter.requests[0].text


def test_the_model_always_reads_a_storys_lead(monkeypatch, article):
    def last_is_best(source, query, length):
        return np.arange(len(source), dtype=float)

    monkeypatch.setitem(vars(METHODS["auto"]), "ranker", last_is_best)
    summarizer, rewriter = scripted(monkeypatch, copies, words=30)
    summarizer(article)
    assert rewriter.requests[0].text.startswith("The coastal town of Saltmere")


def test_without_selection_the_text_must_fit(monkeypatch, article):
    summarizer, rewriter = scripted(monkeypatch, [LEAD], select=False)
    summarizer(article)
    assert rewriter.requests[0].text == article.strip()
    with pytest.raises(gistful.GistfulError, match="does not fit"):
        summarizer(article * 3)


def test_sentences_arrive_one_by_one_until_a_job_is_cancelled(monkeypatch, article):
    summarizer, _ = scripted(monkeypatch, [LEAD, FUND, WALL])
    heard = []
    job = summarizer.begin(article, lambda sentence: (heard.append(sentence.text), job.cancel()))
    other = summarizer.begin(article)
    finish([job, other])
    assert heard == [LEAD]
    assert other.result().text == f"{LEAD} {FUND} {WALL}"
    with pytest.raises(gistful.GistfulError, match="cancelled"):
        job.result()

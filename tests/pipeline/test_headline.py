import pytest

import gistful
from gistful.pipeline.trimming import versions
from tests.pipeline.helpers import scripted


def test_the_most_telling_true_headline_wins(monkeypatch, article):
    offers = [
        "Saltmere to get 90 million pound tidal barrier after regional council vote",
        "Council votes on project",
        "Coastal town of Saltmere to get tidal barrier (Update1)",
    ]
    summary = scripted(monkeypatch, offers, method="headline")[0](article)
    assert summary.text == "Coastal town of Saltmere to get tidal barrier"


def test_a_false_headline_gives_way_to_a_trimmed_sentence(monkeypatch, article):
    summary = scripted(monkeypatch, ["Paris to get 9 barriers"], method="headline")[0](article)
    assert summary.text == "Coastal town of Saltmere will get a tidal barrier"
    assert summary.sentences[0].repaired
    assert summary.notices


def test_a_sites_name_is_not_part_of_a_headline(monkeypatch, article):
    offers = ["Saltmere to get tidal barrier - Coastal News"]
    summary = scripted(monkeypatch, offers, method="headline")[0](article)
    assert summary.text == "Saltmere to get tidal barrier"


def test_a_headline_keeps_to_what_the_model_read(monkeypatch, article):
    offers = ["Conservation groups warn that barrier could change flow of mud to salt marsh"]
    assert scripted(monkeypatch, offers, method="headline")[0](article).sentences[0].repaired


def test_the_model_is_not_held_to_a_summarys_length():
    text = "The city zoo welcomed two tiger cubs on Monday, its first in ten years, keepers said."
    summary = gistful.summarize(text, method="headline", raw=True, threads=1)
    assert "tiger cubs" in summary.text.lower()
    assert len(summary.text.split()) <= 15


@pytest.mark.parametrize(
    ("sentence", "shortest"),
    [
        (
            "The port reopened its north quay on Monday after a fire, officials said.",
            "Port reopened its north quay after a fire",
        ),
        (
            "Nia Okafor, 52, will lead the harbour board, which meets in May.",
            "Nia Okafor will lead the harbour board",
        ),
        (
            "After years of delay, the county opened a second bridge (its longest).",
            "County opened a second bridge",
        ),
        (
            "Ferries will not run from Monday to Friday.",
            "Ferries will not run from Monday to Friday",
        ),
    ],
)
def test_trimming_keeps_the_main_clause(sentence, shortest):
    assert versions(sentence, "en")[-1] == shortest


def test_other_languages_lose_only_their_stop_and_parentheses():
    assert versions("Die Fähre (gebaut 1990) fährt wieder.", "de")[-1] == "Die Fähre fährt wieder"


def test_a_short_headline_is_written_short_and_not_cut(article):
    summary = gistful.summarize(article, method="headline", words=9, threads=1)
    assert "barrier" in summary.text
    assert summary.notices == []

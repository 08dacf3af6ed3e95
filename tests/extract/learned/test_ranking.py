import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistful.extract.learned import rank
from gistful.extract.learned.network import WEIGHTS, shipped
from gistful.extract.select import select
from gistful.text import count_words
from gistful.text.length import Length, default_length
from tests.extract.helpers import made_up_text
from tests.extract.learned.helpers import ARTICLE, MEETING, source_of, summary

LIBRARY = {
    "zh": "市图书馆下个月起将把开放时间延长到晚上十点。今天天气很好。"
    "馆方表示，图书馆晚间的读者增加了四成。"
    "为了延长开放时间，图书馆将招聘十二名馆员。附近有一家面包店。",
    "ja": "市立図書館は来月から開館時間を夜十時まで延長する。今日は天気が良い。"
    "図書館によると、夜間の利用者は四割増えた。開館時間の延長に合わせて、図書館は職員を十二人採用する。",
    "ru": "Городская библиотека со следующего месяца продлит часы работы до десяти вечера. "
    "Сегодня хорошая погода. По данным библиотеки, вечерних читателей стало больше. "
    "Чтобы продлить часы работы, библиотека наймёт двенадцать сотрудников.",
    "ar": "ستمدد مكتبة المدينة ساعات العمل حتى العاشرة مساء بدءا من الشهر المقبل. "
    "الطقس جميل اليوم. "
    "وقالت المكتبة إن عدد القراء زاد في المساء. وستوظف المكتبة موظفين لتغطية ساعات العمل.",
    "hi": "शहर का पुस्तकालय अगले महीने से रात दस बजे तक खुला रहेगा। आज मौसम अच्छा है। "
    "पुस्तकालय के अनुसार शाम के पाठक बढ़े हैं। रात की पाली के लिए पुस्तकालय बारह कर्मचारी रखेगा।",
    "und": "Molto vendra kasim polu tarnek dosu velim arto sek. Nuba rikel fosa. "
    "Vendra kasim oru belat timo saku. Polu tarnek vendra imos garu tel dosu.",
}


def test_weights_are_small_and_hold_single_stems():
    assert WEIGHTS.stat().st_size < 2_000_000
    assert all(stem.isalpha() for stem in shipped().vocabulary)


def test_a_news_story_gets_its_main_point_in_a_brief():
    source = source_of(ARTICLE)
    sentences = summary(source, default_length(count_words(ARTICLE)))
    assert "will get a tidal barrier" in sentences[0]
    assert 35 <= count_words(" ".join(sentences)) <= 64


def test_set_lengths_are_nearly_used_up():
    source = source_of(ARTICLE)
    shares = [count_words(" ".join(summary(source, Length(n)))) / n for n in range(40, 200, 10)]
    assert max(shares) <= 1
    assert np.mean(shares) > 0.9


def test_a_long_default_length_does_not_end_early():
    assert count_words(" ".join(summary(source_of(ARTICLE), Length(280, explicit=False)))) > 240


def test_a_sentence_loses_worth_once_its_content_is_said():
    retold = (
        "Saltmere will get a tidal barrier costing 48 million pounds, the regional council says."
    )
    source = source_of(f"{ARTICLE}\n\n{retold}")
    ranking = rank(source, None, Length(10, "sentences"))
    lead = next(i for i, text in enumerate(source.texts) if "coastal town" in text)
    wanted = np.isfinite(ranking([lead]))
    loss = ranking([])[wanted] - ranking([lead])[wanted]
    assert loss.argmax() == len(loss) - 1


@pytest.mark.parametrize("place", [2, 4, 6])
def test_a_papers_claim_is_found_among_its_details(place):
    claim = "In this paper we propose a new method for detecting damage from sound."
    paper = [
        "Corrosion of steel ramps is a major problem for harbours.",
        "Most ports send divers down once a year, weather permitting.",
        "Microphones were bolted to each girder at intervals of two metres.",
        "Recordings were stored on a second disk and copied every evening.",
        "A technician removed any file that had engine noise in it.",
        "The sampling rate was set to 48 kHz throughout.",
        "Hyperparameters were chosen on the development set by grid search.",
    ]
    paper.insert(place, claim)
    assert claim in summary(source_of(" ".join(paper)), Length(2, "sentences"))


def test_a_documents_own_summary_is_preferred():
    part = "The depot cut its picking errors by a third after moving to the new stock system."
    scores = {}
    for title in ("Summary", "Background"):
        source = source_of(f"{ARTICLE}\n\n# {title}\n\n{part}")
        scores[title] = rank(source, None, Length(3, "sentences"))([])[-1]
    assert scores["Summary"] > scores["Background"] + 0.1


@pytest.mark.parametrize(
    ("query", "wanted", "unwanted"),
    [("What was said about the lease?", "lease", "party"), ("staff party", "boat club", "lease")],
)
def test_a_query_picks_its_part_of_a_meeting(query, wanted, unwanted):
    text = " ".join(summary(source_of(MEETING), Length(30), query))
    assert wanted in text
    assert unwanted not in text


def test_a_meeting_keeps_its_speakers_and_loses_its_filler():
    sentences = summary(source_of(MEETING), Length(60))
    assert all(one.startswith(("Asha: ", "Ben: ", "Carla: ")) for one in sentences)
    assert min(map(count_words, sentences)) > 8


def test_a_query_that_matches_nothing_changes_nothing():
    source = source_of(ARTICLE)
    assert summary(source, Length(60), "zebras") == summary(source, Length(60))


def test_what_several_documents_agree_on_comes_first():
    source = source_of(
        "A bakery opened on Mill Street last week to long queues. "
        "The northern ferry will close for nine weeks because of a rusty ramp.",
        "The school choir won a regional prize for its spring concert. "
        "Officials said a rusty ramp will close the northern ferry until winter.",
        "Heavy rain delayed the potato harvest on most upland farms. "
        "Islanders fear that trade will suffer when the northern ferry is closed for nine weeks.",
    )
    assert "ferry" in summary(source, Length(1, "sentences"))[0]


@pytest.mark.parametrize("language", LIBRARY)
def test_other_languages_get_the_main_point_and_not_the_aside(language):
    source = source_of(LIBRARY[language], language=language)
    sentences = summary(source, Length(2, "sentences"))
    assert sentences[0] == source.texts[0]
    assert source.texts[1] not in sentences


@pytest.mark.parametrize("length", [Length(300), Length(900, "sentences")])
def test_a_long_text_is_filled_from_its_shortlist_and_beyond(length):
    source = source_of(made_up_text(4_500, section=300), language="en")
    chosen = select(source, rank(source, None, length), length)
    assert 0.9 * length.limit <= sum(length.cost(source.texts[i]) for i in chosen) <= length.limit
    assert not source.heading[chosen].any()


def test_ranking_after_more_than_the_length_is_still_defined():
    scores = rank(source_of(ARTICLE), None, Length(20))([1, 2, 3])
    assert np.isfinite(scores).any()
    assert not np.isnan(scores).any()


PIECES = [
    "Ferry",
    "ramp",
    "the",
    "He",
    "9",
    ". ",
    "? ",
    "\n\n",
    "\n# ",
    "\nAl: ",
    "--",
    "“",
    "图书",
    "🙂",
]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join), min_size=1, max_size=3),
    st.sampled_from([None, "ferry", "Al", "the"]),
    st.sampled_from(
        [Length(5), Length(2, "sentences"), Length(40, "characters"), default_length(9)]
    ),
)
def test_any_text_is_scored_without_warnings(texts, query, length):
    source = source_of(*texts, language="en")
    if len(source):
        with warnings.catch_warnings(action="error"):
            ranking = rank(source, query, length)
            for chosen in ([], [0]):
                scores = ranking(chosen) if callable(ranking) else ranking
                assert len(scores) == len(source)
                assert (scores < np.inf).all()


def test_a_query_that_matches_a_heading_gets_its_section():
    answer = (
        "Staff will share the upper floor from May. "
        "Desks must be booked a day ahead through the office manager. "
        "Visitors will be met at the new reception beside the lifts."
    )
    source = source_of(f"{ARTICLE}\n\n# Relocation\n\n{answer}")
    assert " ".join(summary(source, Length(3, "sentences"), "relocation")) == answer


def test_a_plain_news_lead_is_kept():
    lead = "Buses will run all night between Oakley and the coast, the operator said on Monday."
    story = (
        f"{lead} The operator will spend 8 million pounds on 30 new buses, enough for one an hour. "
        "Fares will start at 3 pounds for a single and 40 pounds for a monthly pass. "
        "Each bus will carry 70 people, with room for two wheelchairs. "
        "Taxi drivers have objected to the plan. Tickets go on sale in January."
    )
    assert summary(source_of(story), Length(45, explicit=False))[0] == lead


def test_in_a_meeting_a_decision_beats_a_remark_and_a_remark_beats_housekeeping():
    def score(said):
        source = source_of(f"{MEETING}Ben: {said} the new warehouse lease.\n")
        return rank(source, None, Length(4, "sentences"))([])[-1]

    assert score("We agreed to sign") > score("We happened to read") + 0.2
    assert score("We happened to read") > score("Sorry, my screen shows") + 0.2


def test_a_books_summary_follows_its_chapters():
    topics = ["sailing", "rowing", "fishing", "diving", "surfing", "swimming"]
    chapters = [
        f"# {topic.title()}\n\n{topic.title()} is the sport that this coast is best known for "
        f"among visitors who like {topic}.\n\n{made_up_text(350)}"
        for topic in topics
    ]
    source = source_of("\n\n".join(chapters), language="en")
    chosen = select(source, rank(source, None, Length(12, "sentences")), Length(12, "sentences"))
    assert len(set(source.section[chosen])) == len(topics)
    assert np.bincount(source.section[chosen]).max() <= 3


def test_any_text_is_worth_less_once_it_has_been_said():
    ranking = rank(source_of(ARTICLE), None, Length(60))
    point = "Saltmere will get a tidal barrier."
    assert ranking.worth(point, "") > 2 * ranking.worth(point, point) > 0
    assert ranking.worth("Zebras graze.", "") == 0

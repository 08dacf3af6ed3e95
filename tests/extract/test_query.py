import pytest

from gistful.extract.query import matches, relevance
from gistful.text.length import Length
from tests.extract.helpers import RANKERS, summary
from tests.text.helpers import source_of

ONE = Length(1, "sentences")
STORIES = {
    "en": (
        "The town library will open late from May. The library has more late readers. "
        "Readers asked the town library for later hours. The cafe will sell cheap sandwiches.",
        "a sandwich",
    ),
    "zh": (
        "市图书馆将延长开放时间。图书馆的晚间读者增加了。"
        "读者希望图书馆延长开放时间。附近的猫咖也会降价。",
        "猫",
    ),
    "ja": (
        "市立図書館は開館時間を延長します。図書館の夜の利用者が増えました。"
        "利用者は図書館の時間延長を求めていました。近くの店はコーヒーを値下げします。",
        "コーヒー",
    ),
    "ar": (
        "ستمدد مكتبة المدينة ساعات العمل في المساء. زاد عدد القراء في مكتبة المدينة هذا العام. "
        "طلب القراء من مكتبة المدينة تمديد ساعات العمل. سيخفض المقهى القريب أسعار الشاي قريبا جدا.",
        "الأسعار",
    ),
    "hi": (
        "शहर का पुस्तकालय अब देर तक खुलेगा। "
        "पुस्तकालय में शाम के पाठक बढ़ गए हैं। "
        "पाठकों ने शहर के पुस्तकालय से समय बढ़ाने को कहा। "
        "पास की दुकान सस्ती मिठाइयाँ भी बेचेगी।",
        "दुकानों",
    ),
    "ru": (
        "Городская библиотека будет работать допоздна с мая. "
        "В библиотеке стало больше вечерних читателей. "
        "Читатели просили городскую библиотеку работать дольше. "
        "Соседнее кафе снизит цены на бутерброды.",
        "бутерброд",
    ),
    "und": (
        "Bydd llyfrgell y dref ar agor yn hwyr. Mae mwy o ddarllenwyr yn llyfrgell y dref. "
        "Gofynnodd darllenwyr i llyfrgell y dref agor yn hwyr. Caiff caffi newydd werthu "
        "brechdanau rhad.",
        "brechdanau",
    ),
}


@pytest.mark.parametrize("language", STORIES)
@pytest.mark.parametrize("method", RANKERS)
def test_a_query_turns_every_method_to_a_side_issue_in_every_language(method, language):
    story, query = STORIES[language]
    source = source_of(story)
    assert (source.language, len(source)) == (language, 4)
    if method != "lsa":  # to which a side issue is a topic like any other
        assert summary(method, source, ONE) != source.texts[3:]
    assert summary(method, source, ONE, query) == source.texts[3:]


@pytest.mark.parametrize("method", RANKERS)
def test_a_query_that_matches_nothing_changes_nothing(method, article):
    source = source_of(article)
    assert not matches(source, "the zebras")
    assert summary(method, source, Length(50), "the zebras") == summary(method, source, Length(50))


def test_words_that_only_ask_for_a_summary_do_not_steer():
    source = source_of("We discussed and discussed it. The budget is small.")
    assert (relevance(source, "Summarize the discussion of the budget") > 0).tolist() == [
        False,
        True,
    ]
    assert not matches(source, "Summarize the discussion of zebras")
    assert not matches(source, "What was discussed in the meeting?")
    assert matches(source, "discussion")


def test_a_query_can_name_a_speaker():
    source = source_of(
        "Grad A: The budget is small.\nGrad B: The budget is fine.\nGrad A: Lunch is at noon."
    )
    assert summary("textrank", source, ONE, "Grad B on the budget") == [
        "Grad B: The budget is fine."
    ]
    assert (relevance(source, "What did Grad A say?") > 0).tolist() == [True, False, True]

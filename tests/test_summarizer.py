"""The promises, for every method, with the real models."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gistful
from gistful import GistfulError
from gistful.summarizer import METHODS
from gistful.text import split_sentences
from tests.pipeline.helpers import assert_promises

EXTRACTIVE = [name for name, method in METHODS.items() if not method.model]
WITH_MODELS = [name for name, method in METHODS.items() if method.model]

SENTENCES = [
    "The orchard lost a third of its apples to a late frost in April.",
    "Growers lit candles between the rows for three nights.",
    "Dr. Amsel of St. Brede's College (est. 1904) expects prices to rise by approx. 12 per cent.",
    "Cider makers will import juice from Poland.",
    '"We have never seen a spring like it," one grower said.',
    "Pears were spared.",
    "- new frost fans for the lower field",
    "INSURANCE WILL NOT COVER THE LOSS.",
    "and then we sort of waited you know to see what the morning would bring",
]
GERMAN = (
    "Die Stadt baut im Frühjahr eine neue Brücke über den Fluss. Der Bau kostet zwölf Millionen "
    "Euro und dauert zwei Jahre. Die alte Brücke bleibt bis dahin für Fußgänger geöffnet."
)

texts = st.builds(
    str.join,
    st.sampled_from([" ", "\n", "\n\n", "\r\n"]),
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=14),
)
lengths = st.one_of(
    st.just({}),
    st.fixed_dictionaries({"words": st.integers(1, 80)}),
    st.fixed_dictionaries({"sentences": st.integers(1, 4)}),
    st.fixed_dictionaries({"characters": st.integers(5, 400)}),
)


@pytest.mark.parametrize("method", EXTRACTIVE)
@settings(max_examples=30)
@given(text=texts | st.text(min_size=1).filter(str.strip), length=lengths)
def test_extractive_methods_keep_the_promises(method, text, length):
    try:
        summary = gistful.summarize(text, method=method, **length)
    except GistfulError:
        assert not any(map(str.isalnum, text)) or "\0" in text
        return
    assert_promises(summary, text, **length)
    assert summary == gistful.summarize(text, method=method, **length)


@pytest.mark.parametrize("method", WITH_MODELS)
@settings(max_examples=8)
@given(text=texts, length=lengths)
def test_methods_with_models_keep_the_promises(method, text, length):
    summary = gistful.summarize(text, method=method, language="en", **length)
    assert_promises(summary, text, **length)


def test_the_default_rewrites_an_article(article):
    summary = gistful.summarize(article)
    assert_promises(summary, article, words=64)
    assert (summary.method, summary.model) == ("abstractive", "facebook/bart-large-cnn")
    assert "Saltmere" in summary.sentences[0].text
    assert summary.notices == []
    longer = gistful.summarize(article, words=150)
    assert_promises(longer, article, words=150)
    assert len(longer.text.split()) >= 105
    assert any(sentence.text not in article for sentence in longer.sentences)


def test_beams_over_the_whole_text(article):
    assert_promises(gistful.summarize(article, beams=2, select=False), article, words=64)


def test_a_headline_is_one_short_line(article):
    summary = gistful.summarize(article, method="headline")
    assert_promises(summary, article, words=18, sentences=1)
    assert "barrier" in summary.text
    assert not summary.sentences[0].repaired


def test_threads_get_the_same_summary(article):
    summarizer = gistful.Summarizer(words=30, threads=1)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(summarizer, [article] * 2)
    assert first == second


def test_each_batches_and_keeps_the_order(article):
    half = article[article.index("Not everyone") :]
    results = list(gistful.Summarizer().each([article, " ", half, GERMAN], errors="return"))
    assert isinstance(results.pop(1), GistfulError)
    assert [result.method for result in results] == ["abstractive", "abstractive", "extractive"]
    for result, text in zip(results, [article, half, GERMAN], strict=True):
        assert_promises(result, text)


def test_each_is_lazy_and_raises_in_turn():
    summaries = gistful.Summarizer("lead").each(
        itertools.chain(["One.", ""], itertools.repeat("A."))
    )
    assert next(summaries).text == "One."
    with pytest.raises(GistfulError, match="blank"):
        next(summaries)


@pytest.mark.parametrize("method", ["auto", "extractive", "textrank"])
class TestKindsOfInput:
    def test_what_is_within_the_length_comes_back(self, method):
        text = "The bakery shuts at noon.\n\nBread is half price until then."
        assert gistful.summarize(text, method=method).text == text

    def test_less_its_repeats(self, method):
        summary = gistful.summarize("Mind the gap. Trains run late. Mind the gap.", method=method)
        assert summary.text == "Mind the gap. Trains run late."

    def test_a_text_repeated_a_thousand_times(self, method, article):
        text = f"{article}\n" * 1_000
        assert_promises(gistful.summarize(text, method=method, words=60), text, words=60)

    def test_only_whole_sentences_are_kept(self, method, article):
        summary = gistful.summarize(article, method=method, words=33)
        assert all(sentence.text.endswith((".", '"')) for sentence in summary.sentences)
        assert len(split_sentences(summary.text)) == len(summary.sentences)

    def test_unpunctuated_speech(self, method, article):
        text = " ".join("".join(filter(str.isalnum, word)) for word in article.lower().split())
        assert_promises(gistful.summarize(text, method=method, words=40), text, words=40)

    def test_a_script_without_spaces(self, method):
        text = "果园今年四月遭遇了霜冻。三分之一的苹果因此受损。果农在园里点火。价格会上涨。"
        summary = gistful.summarize(text, method=method, sentences=2)
        assert (summary.language, summary.text.count("。"), " " in summary.text) == ("zh", 2, False)


def test_blank_members_keep_their_numbers(tmp_path):
    (path := tmp_path / "b.txt").write_text("The ferry leaves at nine.")
    summary = gistful.summarize(["", "The bus leaves at ten.", path], method="lead")
    assert [each.sources[0].document for each in summary.sentences] == [1, 2]
    assert [(each.name, each.words) for each in summary.documents][2] == ("b.txt", 5)


def test_other_languages_are_extracted_or_refused():
    assert gistful.summarize(GERMAN, sentences=1).method == "extractive"
    assert "only English" in gistful.summarize(GERMAN, method="headline").notices[0]
    with pytest.raises(GistfulError, match="not in English"):
        gistful.summarize(GERMAN, method="abstractive")


def test_a_query_that_matches_nothing_gets_a_general_summary(article):
    summary = gistful.summarize(article, method="extractive", query="volcanoes")
    assert summary.text == gistful.summarize(article, method="extractive").text
    assert "general summary" in summary.notices[0]


def test_check_leaves_a_summary_as_it_is(article):
    text = "Saltmere will get a  tidal barrier.\nThe barrier will stretch 950 metres."
    checked = gistful.check(article, text)
    assert checked.text == text
    assert [sentence.support >= 0.5 for sentence in checked.sentences] == [True, False]
    assert "950" in checked.notices[0]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (" \n", {}, "blank"),
        ([], {}, "blank"),
        (b"bytes", {}, "not bytes"),
        (["Text.", None], {}, "not NoneType"),
        ("\0\x01\x02PK" * 50, {}, "binary"),
        ("report.pdf", {}, r"gistful.read\('report.pdf'\)"),
        ("http://127.0.0.1/story", {}, "gistful.read"),
        pytest.param("a" * 50_000_001, {}, "limit is 50,000,000", id="too long"),
        ("Text.", {"words": 9, "ratio": 0.5}, "one length"),
        ("Text.", {"words": 0}, "whole number"),
        ("Text.", {"sentences": 1.5}, "whole number"),
        ("Text.", {"ratio": 20}, "ratio"),
        ("Text.", {"method": "texrank"}, "Did you mean textrank"),
        ("Text.", {"method": "lead", "model": "x"}, "uses no model"),
        ("Text.", {"model": "./no/such/folder"}, "neither a folder"),
        ("Text.", {"language": "German"}, "code such as"),
        ("Text.", {"device": "tpu"}, "cpu, cuda"),
        ("Text.", {"endpoint": "http://127.0.0.1:9"}, "--model"),
        ("Text.", {"word": 9}, "Did you mean words"),
    ],
)
def test_bad_input_says_what_to_do(source, options, message):
    with pytest.raises(GistfulError, match=message):
        gistful.summarize(source, **options)

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gistful.extract.repeats import Repeats
from gistful.extract.select import select, shorten
from gistful.text import join_sentences, tokenize
from gistful.text.length import Length
from tests.extract.helpers import RANKERS, made_up_text, summary
from tests.text.helpers import awkward_text, source_of

lengths = st.one_of(
    st.builds(Length, st.integers(1, 120), st.just("words"), st.booleans()),
    st.builds(Length, st.integers(1, 8), st.just("sentences")),
    st.builds(Length, st.integers(1, 600), st.just("characters")),
)


def chosen_texts(source, scores, length):
    return [source.texts[i] for i in select(source, np.array(scores, dtype=float), length)]


@settings(max_examples=200)
@given(st.integers(0, 999), lengths, st.booleans())
def test_the_length_is_a_ceiling_and_is_filled_without_repeats(seed, length, in_steps):
    source = source_of(made_up_text(8, seed) * 2 + made_up_text(5, seed + 1), language="en")
    scores = np.random.default_rng(seed).choice([-np.inf, np.nan, 0, 1, 2], len(source))
    chosen = select(source, (lambda chosen: scores) if in_steps else scores, length)
    said = {tuple(tokenize(source.texts[i])) for i in chosen}
    assert chosen == sorted(chosen)
    assert len(said) == len(chosen)

    spent = sum(length.cost(source.texts[i]) for i in chosen)
    assert spent <= length.budget
    size = spent - (length.unit == "characters")
    if not chosen or (length.explicit and size < 0.7 * length.limit):
        unused = [text for text in source.texts if tuple(tokenize(text)) not in said]
        assert all(spent + length.cost(text) > length.budget for text in unused)


@pytest.mark.parametrize("method", RANKERS)
@settings(max_examples=12)
@given(awkward_text, awkward_text, st.sampled_from([None, "ferry", "zebra"]))
def test_every_method_finds_a_sentence_in_any_text(method, first, second, query):
    source = source_of(first, second)
    assert len(summary(method, source, Length(1, "sentences"), query)) == min(len(source), 1)


def test_ties_go_to_the_earlier_sentence_in_a_long_text():
    source = source_of(made_up_text(1_500), language="en")
    scores = np.zeros(len(source))
    scores[[700, 1_400]] = 1
    assert select(source, scores, Length(4, "sentences")) == [0, 1, 700, 1_400]


def test_a_near_repeat_is_used_only_to_fill_an_explicit_length():
    first = "The storm closed the northern port on Monday."
    again = "On Monday a storm closed the northern port, officials said."
    other = "Fishing crews lost a week of work."
    source = source_of(f"{first} {again} {other} {first.upper()}")
    assert chosen_texts(source, [4, 3, 1, 2], Length(2, "sentences")) == [first, other]
    assert chosen_texts(source, [4, 3, 1, 2], Length(60, explicit=False)) == [first, other]
    assert chosen_texts(source, [4, 3, 1, 2], Length(60)) == [first, again, other]


@pytest.mark.parametrize(
    ("other", "repeats"),
    [
        ("THE EAST DEPOT SHIPPED 40 LAMPS ON MONDAY", True),
        ("On Monday, 40 lamps were shipped by the east depot.", True),
        ("The west depot shipped 12 rugs on Monday.", False),
        ("The east depot.", False),
    ],
)
def test_what_counts_as_a_repeat(other, repeats):
    said = Repeats("en")
    said.add("The east depot shipped 40 lamps on Monday.")
    assert (other in said) == repeats


def test_signs_make_another_sentence_but_punctuation_does_not():
    said = Repeats("en")
    said.add("It was 5 degrees at mid-day.")
    assert said.has_exactly("it was 5 degrees , at mid - day !")
    assert not said.has_exactly("It was -5 degrees at mid-day.")


def test_headings_are_chosen_only_when_they_are_most_of_the_text():
    source = source_of("# Results\n\nThe new pump moved twice as much water.")
    assert chosen_texts(source, [9, 0], Length(50)) == source.texts[1:]
    assert chosen_texts(source, [9, 0], Length(3)) == []
    slides = source_of("# Pumps this year\n\n# Pumps next year\n\nQuestions?")
    assert chosen_texts(slides, [1, 2, 0], Length(1, "sentences")) == ["Pumps next year"]


def test_filler_gives_way_to_a_sentence_that_says_something():
    source = source_of("Oh, okay. The pump failed.", language="en")
    assert chosen_texts(source, [9, 0], Length(1, "sentences")) == ["The pump failed."]


def test_a_nearly_full_summary_is_not_topped_up_with_scraps():
    long = [f"Crew {n} mended " + " ".join(f"p{n}x{k}" for k in range(14)) + "." for n in range(12)]
    source = source_of(" ".join([*long, "Well, yes."]), language="en")
    assert chosen_texts(source, -np.arange(13), Length(20)) == long[:1]


def test_speakers_names_never_make_a_summary_longer_than_its_source():
    text = "Annabel Featherstone: " + " ".join(f"Item {n}." for n in range(20))
    text += "\nBo: Yes.\nAnnabel Featherstone: Good."
    chosen = chosen_texts(source_of(text), np.zeros(22), Length(21, "sentences"))
    assert 0 < len(join_sentences(chosen)) <= len(text)


def test_a_long_summary_is_rescored_far_less_often_than_it_grows():
    source, calls = source_of(made_up_text(3_000), language="en"), []

    def ranking(chosen):
        calls.append(len(chosen))
        return np.zeros(len(source))

    assert len(select(source, ranking, Length(2_000, "sentences"))) == 2_000
    assert calls[:32] == list(range(32))
    assert len(calls) < 250


def test_one_story_in_several_documents_starts_with_an_opening_sentence():
    detail, opening = "Dam repairs in Orlu may take a year.", "A dam burst in Orlu on Monday."
    source = source_of(f"Rain fell. {detail}", f"{opening} Cars sank.")
    assert chosen_texts(source, [0, 1, 1, 0], Length(2, "sentences")) == [opening, detail]
    chapters = source_of("Rain fell. Mira left home.", f"{opening} Cars sank.")
    assert chosen_texts(chapters, [0, 1, 1, 0], Length(2, "sentences")) == [
        "Mira left home.",
        opening,
    ]


@pytest.mark.parametrize(
    ("text", "length", "cut"),
    [
        (
            "The ferry stops in autumn, because its ramp is rusty.",
            Length(6),
            "The ferry stops in autumn…",
        ),
        ("Sadly, the ferry stops in autumn for repairs.", Length(4), "Sadly, the ferry stops…"),
        ("The ferry stops in autumn.", Length(14, "characters"), "The ferry…"),
        ("Antidisestablishmentarianism won.", Length(5, "characters"), "Anti…"),
        ("图书馆将延长开放时间，并且招聘十二名夜班馆员。", Length(6), "图书馆将延长开放时间…"),
        ("It fits.", Length(2), "It fits."),
    ],
)
def test_shorten(text, length, cut):
    assert shorten(text, length) == cut


@settings(max_examples=200)
@given(awkward_text, lengths)
def test_a_shortened_sentence_fits_and_is_a_prefix(text, length):
    text = " ".join(["Start", *text.split()])
    cut = shorten(text, length)
    assert length.cost(cut) <= length.budget
    assert text.startswith(cut.removesuffix("…"))

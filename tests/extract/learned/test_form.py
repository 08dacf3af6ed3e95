import numpy as np
import pytest

from gistful.document import Block, Document
from gistful.extract.learned import form, furniture, leaning, marks
from gistful.text import Source, stem
from tests.extract.learned.helpers import form_of

PLAIN = "The harbour authority will close the northern ferry for nine weeks this autumn."


def judged(sentence, language="en"):
    """The penalty and leaning of a sentence that has a paragraph to itself among plain ones."""
    parts = [PLAIN, PLAIN, sentence, PLAIN]
    starts = np.cumsum([0] + [len(part) + 2 for part in parts]).tolist()
    blocks = tuple(Block(at, at + len(part)) for at, part in zip(starts, parts, strict=False))
    result = form_of(Source([Document("\n\n".join(parts), blocks=blocks)], language))
    return result.penalty[2], result.leaning[2]


@pytest.mark.parametrize(
    "sentence",
    [
        "Figure 3: Passenger numbers on the northern ferry by month",
        "Photo: the northern ferry leaves the harbour on a calm morning",
        "The northern ferry leaves the harbour on a calm morning (Getty Images)",
        "By Maria Lindqvist and Tom Okafor",
        "Last updated at 10:42 on 3 March 2024",
        "Editor's note: the writer teaches marine engineering in the city.",
        "Tom Okafor in the harbour town contributed to this report.",
        "Follow our harbour coverage on Twitter for the latest ferry news.",
        "Sign up for our weekly harbour newsletter and never miss a story.",
        "This website uses cookies to improve the experience of its visitors.",
        "Best regards, Maria Lindqvist",
        "ADDRESSES: You may write to the harbour office at the north quay.",
        "Please submit written comments on the proposed ferry rule by the end of May.",
        "For further information, please call the harbour office during working hours.",
        "Sent from my mobile phone",
        "Thank you all very much for coming along today.",
        "Yeah, okay, so, um, yes.",
    ],
)
def test_furniture_is_never_picked(sentence):
    assert judged(sentence)[0] == np.inf


@pytest.mark.parametrize(
    "sentence",
    [
        "By Monday the divers had found corrosion under the whole landing ramp.",
        "By March 2020 the ferry had carried two million passengers across the estuary.",
        "Sources close to the harbour authority say that the ramp is unsafe.",
        "Video of the collapse shows the ramp sinking into the estuary within seconds.",
        "Thanks to a regional grant, the repairs will cost the town nothing.",
        "Best known for its ferry, the town has lost a third of its visitors.",
        "Published in 2019, the survey found corrosion under most of the county's ramps.",
        "The bakery by the harbour sells more cookies than any other in the county.",
        "Table tennis has become the most popular sport among the ferry's crew.",
        "Share prices fell sharply after the operator warned of a long closure.",
        "This study finds that ramps corrode twice as fast in tidal water.",
        "There are nine ferries in the county and all of them need new ramps.",
    ],
)
def test_prose_that_looks_like_furniture_is_kept(sentence):
    assert judged(sentence) == (0, 0)


@pytest.mark.parametrize(
    "sentence",
    [
        "Will the harbour authority really close the northern ferry for nine weeks?",
        'We will close the northern ferry for nine weeks this autumn," the mayor said.',
        "and the northern ferry will close for nine weeks during the autumn.",
        "The reasons for closing the northern ferry this autumn are the following:",
        "Passenger numbers on the northern ferry are set out in Table 4.",
        "Origin of Modern Ferries from one or more Boats.",
        "Set the value x = f(a) + g(b) / h(c) <= y_max for each ramp.",
        "The ferry closed.",
    ],
)
def test_flaws_are_penalized(sentence):
    assert 0 < judged(sentence)[0] < np.inf


@pytest.mark.parametrize(
    ("sentence", "language"),
    [
        ("He denied that the ramp had ever been inspected by the harbour authority.", "en"),
        ("“But the ramp was never inspected by the harbour authority.”", "en"),
        ("Elle a nié que la rampe ait été inspectée par le port.", "fr"),
        ("Однако причал никогда не проверяли портовые власти.", "ru"),
        ("他否认港务局检查过这个码头。", "zh"),
    ],
)
def test_openings_that_lean_on_the_sentence_before(sentence, language):
    assert judged(sentence, language)[1] >= leaning.CONNECTIVE


def test_lower_case_text_is_not_all_fragments():
    assert not form_of(Source([Document(f"{PLAIN.lower()}\n" * 3)], "en")).penalty.any()


@pytest.mark.parametrize("heading", ["References", "Comments Invited", "Competing interests"])
def test_back_matter_and_formalities_are_never_picked(heading):
    text = f"# Ferries\n\n{PLAIN}\n\n# {heading}\n\n{PLAIN}\n\n# Costs\n\n{PLAIN}"
    penalty = form_of(Source([Document(text)], "en")).penalty
    assert np.flatnonzero(penalty < np.inf).tolist() == [1, 5]


@pytest.mark.parametrize("phrases", [furniture._PHRASES, form._POINTERS])
def test_patterns_are_filed_under_stems_that_they_contain(phrases):
    for key, pattern in zip(phrases.numbers, phrases.patterns, strict=True):
        words = "".join(c if c.isalpha() else " " for c in pattern.pattern).split()
        assert key in stem(words, "en")


def test_marks_agree_with_counting_by_hand():
    sentences = ["", "🙂 “Why?” (A)", "x = 1, y = 2"] * 900  # more than one batch
    expected = [[sum(map(one.count, kind)) for one in sentences] for kind in marks._KINDS]
    assert marks.count_marks(sentences).tolist() == expected

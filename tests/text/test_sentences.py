import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings

from gistful.text import count_words, join_sentences, split_sentences
from tests.text.helpers import awkward_text, sentences_of

# A bar marks each boundary.
MARKED = [
    ("en", "Dr. Rao met Prof. A. B. Nwosu at St. Mary's on Feb. 3. |They talked."),
    ("en", "Pumps (e.g. Danish ones) cost approx. 90 euros from Flowco Ltd. in the U.K. today."),
    ("en", "See Fig. 2 and Okoro et al. (2021) for site No. 4. |The rest is new."),
    ("en", "She moved to the U.S. |The U.S. Army hired her."),
    ("en", "It took 30 ms. |Ms. Diaz timed it."),
    ("en", "Mrs. Li go"),
    ("en", "The firm was founded last year by our friend\nC.F. Moss and a partner from Leeds."),
    ("en", "We loved the meal. |and it was cheap :) |Ask Ann <ann@example.org> |She knows."),
    ("en", "I said no. |Nobody listened."),
    ("en", "So did I. |Rain fell."),
    ("en", "Sen. Lowe, D-Mass., spoke at 5 p.m. Tuesday."),
    ("en", "Add two tsp. salt and stir."),
    ("en", "We waited... and waited... |Nothing came."),
    ("en", "Yahoo! bought it. |Why? |nobody knows."),
    ("en", '"Stop!" she said. |"Why?" Tom asked. |"Go." |He went.'),
    ("en", 'He said, "It is late. We should go." |Nobody moved.'),
    ("en", '"I never closed this. |"But I close this," he said.'),
    ("en", "It rose (by half. Or more.) last year. |It fell.[3] |Then it rose. [4] |It held."),
    ("en", "THE DAM IS FULL. |DR. LEE CALLED THE U.S. NAVY. |ALL IS WELL."),
    ("en", "The vote ended.|Then it rose 5%.|Visit example.com or call System.Console.Write now."),
    ("en", "mr. lee left the u.s. on jan. 5 . |he came back to the u.s. . |it was plan b . |ok ."),
    ("en", "she said `` it is late . go . '' |kim et al . agree ( e.g . fig . 2 ) . |so do we ."),
    ("en", "' we are happy . ' |he left . |' why ? ' she asked ."),
    ("fr", 'M. Roy est parti.|Elle dit : « Oui. Non. » |"Oui", dit-il.|"Non merci", dit-elle.'),
    ("de", "Im 19. Jahrhundert kostete es z. B. ca. 5 Mio. Mark. |Es endete 1945. |Dann kam er."),
    ("es", "¿Qué pasa? |El Sr. Gómez vive en EE. UU. desde 2010. |¡Hola!"),
    ("ru", "В 2020 г. он жил на ул. Ленина. |А. С. Пушкин писал стихи."),
    ("el", "Τι κάνεις; |Καλά."),
    ("zh", "他说：“你好。我走了。”|然后离开。|好吗？|真的!|是的。"),
    ("ja", "彼は「はい。そうです。」と言った。|次です。"),
    ("ar", "ذهب الولد، ثم عاد. |هل أنت هنا؟ |نعم."),
    ("hi", "यह घर है। |वह डॉ. राम है।"),
    ("und", "Mae hi'n braf heddiw. |Awn ni allan."),
]


@pytest.mark.parametrize(("language", "marked"), MARKED)
def test_boundaries(language, marked):
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert sentences_of(marked.replace("|", ""), language) == expected


@pytest.mark.parametrize("width", [30, 45, 60, 72, 100])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("case", [str, str.upper])
def test_wrapping_changes_no_sentence(article, width, newline, case):
    body = case(article.split("\n\n", 1)[1])
    wrapped = "\n\n".join(
        textwrap.fill(paragraph, width, break_on_hyphens=False) for paragraph in body.split("\n\n")
    )
    found = sentences_of(wrapped.replace("\n", newline))
    assert [" ".join(one.split()) for one in found] == sentences_of(body)


def test_a_long_quotation_is_split():
    speech = '"' + " ".join(f"We will mend road number {n} this year." for n in range(20)) + '"'
    assert len(sentences_of(speech)) == 20


def test_speech_without_stops_comes_in_readable_pieces():
    speech = (
        "so we sand the board until it is smooth and then we oil it twice um it dries slowly " * 9
    )
    pieces = sentences_of(speech)
    assert " ".join(pieces) == speech.strip()
    assert all(6 <= count_words(piece) <= 36 for piece in pieces)
    assert all(piece.startswith(("so ", "and then ", "um ")) for piece in pieces)


@pytest.mark.parametrize("run", ["市政府计划明年修建新的地铁线路" * 30, "วันนี้อากาศดีมาก " * 30])
def test_scripts_without_spaces_or_stops_come_in_pieces(run):
    pieces = sentences_of(run, "und")
    assert "".join(pieces).replace(" ", "") == run.replace(" ", "")
    assert max(map(count_words, pieces)) <= 40


def test_a_long_sentence_with_clauses_stays_whole():
    sentence = "The tenant shall " + "keep the drains and gutters clear, " * 25 + "and pay on time."
    assert sentences_of(sentence) == [sentence]


@settings(max_examples=400)
@given(awkward_text)
def test_spans_are_in_order_trimmed_and_lose_no_word(text):
    spans = split_sentences(text)
    found = [text[start:end] for start, end in spans]
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    if ":" not in text:  # or words could be a speaker's name
        assert "".join(found).count("ferry") == text.count("ferry")
        assert "".join(found).count("馆") == text.count("馆")


def test_joining_puts_no_space_after_a_chinese_stop():
    assert join_sentences(["It rained.", "We left."]) == "It rained. We left."
    assert join_sentences(["下雨了。", "他说：“走吧。”", "好。"]) == "下雨了。他说：“走吧。”好。"
    assert join_sentences([]) == ""

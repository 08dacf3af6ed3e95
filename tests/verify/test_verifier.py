from concurrent.futures import ThreadPoolExecutor
from functools import cache
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistful import Document
from gistful.text import Source
from gistful.verify import Finding, Verifier
from tests.verify.claims import CLAIMS, GERMAN, MEETING, NEWS
from tests.verify.helpers import verifier_for

SENTENCES = Source([Document(NEWS)], "en").texts


@cache
def flagged():
    """Each claim's kind and language, and whether it is called unsupported."""
    return [
        (kind, language, verifier_for(source, language).check(claim).support < 0.5)
        for source, language, kind, claim in CLAIMS
    ]


def evidence(claim):
    return [SENTENCES[number] for number in verifier_for(NEWS).check(claim).evidence]


def test_true_claims_pass():
    assert mean(flag for kind, _, flag in flagged() if kind == "+") <= 0.05


def test_false_claims_fail():
    assert mean(flag for kind, _, flag in flagged() if kind != "+") >= 0.85


@pytest.mark.parametrize(
    "wanted", ["number", "date", "unit", "name", "speaker", "negation", "splice", "invention"]
)
def test_no_kind_of_error_is_overlooked(wanted):
    assert mean(flag for kind, _, flag in flagged() if kind == wanted) >= 0.6


@pytest.mark.parametrize("wanted", ["de", "fr", "zh"])
def test_other_languages_are_checked(wanted):
    assert (
        mean(flag == (kind != "+") for kind, language, flag in flagged() if language == wanted)
        >= 0.85
    )


@pytest.mark.parametrize(("text", "language"), [(NEWS, "en"), (MEETING, "en"), (GERMAN, "de")])
def test_a_source_sentence_scores_one(text, language):
    source = Source([Document(text)], language)
    verifier = Verifier(source)
    for number, sentence in enumerate(source.texts):
        assert verifier.check(sentence) == Finding(1.0, (number,), ())


def test_capitals_spacing_and_the_last_stop_do_not_matter():
    assert verifier_for(NEWS).check("analysts  blame\ncheap imports from china").support == 1


def test_only_a_source_sentence_scores_one():
    assert 0.9 < verifier_for(NEWS).check("Analysts blame cheap imports.").support < 1


@pytest.mark.parametrize(
    "claim", ["The lake froze at 5 degrees in May.", "The lake froze at -5 degrees in March."]
)
def test_a_sign_or_a_month_is_not_spelling(claim):
    assert verifier_for("The lake froze at -5 degrees in May.").check(claim).support < 0.5


@pytest.mark.parametrize(
    "claim",
    [
        "The harbour authority found corrosion.",
        "The ferry has asked for a discount.",
        "Islanders will close the ferry in May.",
    ],
)
def test_a_deed_in_the_source_s_words_needs_the_right_doer(claim):
    source = (
        "The harbour authority will close the ferry in May because divers found corrosion. "
        "Islanders fear for their jobs. Their council has asked for a discount on flights."
    )
    verifier = verifier_for(source)
    assert verifier.check(claim).support < 0.5
    assert verifier.check("Divers found corrosion.").support > 0.5
    assert verifier.check("The ferry will be closed in May by the harbour authority.").support > 0.5


def test_a_guess_at_a_pronoun_that_the_sentence_rules_out_is_doubtful(article):
    verifier = verifier_for(article)
    assert verifier.check("The council has asked for compensation.").doubtful
    assert not verifier.check("Engineers rejected the idea.").doubtful


def test_a_turn_belongs_to_its_speaker():
    verifier, said = verifier_for(MEETING), "says the supplier cannot deliver the new screens."
    assert verifier.check(f"Elena {said}").support < 0.5 < verifier.check(f"Marcus {said}").support


def test_brackets_as_tokenized_corpora_spell_them_are_brackets():
    finding = verifier_for("Each bunk has a service unit (PSU) for the crew.").check(
        "each bunk has a service unit -lrb- psu -rrb- for the crew ."
    )
    assert finding.support == 1


def test_a_shortening_has_one_passage():
    assert evidence("Governor Alan Pruitt promised a fund.") == [SENTENCES[10]]


def test_a_fusion_has_each_of_its_passages_with_the_closest_first():
    claim = "Shares rose 7 percent, but the firm lost $85 million as energy prices doubled."
    assert evidence(claim) == [SENTENCES[1], SENTENCES[12]]


def test_sentences_that_run_on_after_a_quotation_are_checked_apart():
    first = 'She said "We could not find a buyer for the site"'
    finding = verifier_for(NEWS).check(f"{first} Analysts blame cheap imports from China.")
    assert finding.support > 0.5
    assert len(finding.evidence) == 2


def test_a_name_put_for_a_pronoun_brings_its_sentence():
    assert evidence("Okoye has called a strike for 14 November.") == [SENTENCES[7], SENTENCES[5]]


def test_a_claim_about_something_else_has_no_passage():
    finding = verifier_for(NEWS).check("The penguins were asleep.")
    assert finding.evidence == ()
    assert finding.support < 0.2


def test_names_the_words_that_the_evidence_does_not_have():
    finding = verifier_for(NEWS).check("Angry analysts blame cheap imports of energy from China.")
    assert (finding.unknown, finding.invented, finding.borrowed) == ((), ("Angry",), ("energy",))


def test_the_title_lends_its_words_to_every_sentence():
    source = Source([Document(NEWS, title="Energy woes")], "en")
    assert not Verifier(source).check("Analysts blame cheap imports of energy.").borrowed


def test_a_passage_is_found_in_the_last_of_many_documents(article):
    source = Source([*[Document(article)] * 60, Document(NEWS)], "en")
    finding = Verifier(source).check("The plant produces 300,000 tons of steel a year.")
    assert source.span(finding.evidence[0]).document == 60
    assert finding.support > 0.5


def test_an_error_at_the_end_of_a_very_long_claim_is_seen():
    claim = "analysts blame cheap imports from China and " * 60 + "from Peru"
    assert verifier_for(NEWS).check(claim).unknown == ("Peru",)


def test_threads_agree_with_one_at_a_time():
    claims = [claim for source, _, _, claim in CLAIMS if source == NEWS]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(verifier_for(NEWS).check, claims))
    assert together == [verifier_for(NEWS).check(claim) for claim in claims]


AWKWARD = "5 0 1,000 2.5 1.2.3 ½ ² ١٢ m million not n't 't 's said \" $ % - ( : , . US U.S. May Lee"
UNUSUAL = "the twenty one thirds 万 没 不 é İ ß \u0301 \u00ad \ud800 \0 \n " + "9" * 400
PIECES = st.sampled_from(f"{AWKWARD} {UNUSUAL}".split(" "))
TEXTS = st.lists(
    st.tuples(PIECES | st.text(max_size=4), st.sampled_from(["", " ", " "])), max_size=14
).map(lambda pairs: "".join(map("".join, pairs)))


@pytest.mark.parametrize("language", ["en", "de", "zh", "und"])
@given(text=TEXTS, claim=TEXTS)
def test_any_text_gives_a_sound_finding(language, text, claim):
    source = Source([Document(text)], language)
    finding = Verifier(source).check(claim)
    assert 0 <= finding.support <= 1
    assert len(set(finding.evidence)) == len(finding.evidence)
    assert all(0 <= number < len(source) for number in finding.evidence)
    assert all(text in " ".join(claim.split()) for text in finding.unknown)

"""Describes each term of an aligned claim to the model, as a list of named facts.

The model has a row of weights for each fact, so changing one means training it again. Facts that
start with "en" rest on English word lists or grammar, and the model is also trained without them.
"""

from collections.abc import Iterator

from gistful.verify.alignment import Alignment
from gistful.verify.facts.amounts import amount_facts
from gistful.verify.facts.arcs import arc_facts
from gistful.verify.facts.changes import polarity_facts, unaligned_facts
from gistful.verify.facts.claim import Claim
from gistful.verify.facts.joints import joint_facts, left_behind
from gistful.verify.facts.links import link_facts
from gistful.verify.facts.swaps import name_facts, rival_facts
from gistful.verify.terms import CONTENT


def describe(alignment: Alignment) -> list[list[str]]:
    claim = Claim(alignment)
    facts = [list(_facts(claim, number)) for number in range(len(alignment.terms))]
    for number, fact in link_facts(claim) if claim.english else ():
        if fact not in facts[number]:
            facts[number].append(fact)
    return facts


def _facts(claim: Claim, number: int) -> Iterator[str]:
    term, place = claim.terms[number], claim.places[number]
    kind, status = term.kind, claim.alignment.origins[number].status
    state = "aligned" if place is not None else status
    yield f"{kind} {state}"
    yield f"pause {term.pause} {term.quoted}"
    if claim.english and kind in ("word", "name"):
        yield f"en frequency {kind} {term.usage.frequency} {state}"
        if place is None:
            yield f"en supplied {term.usage.supplied} {state}"
    elif claim.english and kind in ("function", "pronoun", "speech", "negation"):
        yield f"en is {term.key if kind != 'negation' else term.text.lower()} {place is None}"
    if kind == "number":
        yield f"number {term.certain} {term.text[0].isdigit()} {state}"
        yield from amount_facts(claim, number)
    if kind in CONTENT and claim.counts[term.key] > 1:
        sentences = (claim.passages.keys_of(sentence) for sentence in claim.used)
        yield f"repeated {kind} {any(keys.count(term.key) > 1 for keys in sentences)}"
    if place is None:
        yield from unaligned_facts(claim, number)
    else:
        yield from polarity_facts(claim, number, place)
        yield from joint_facts(claim, number, place)
        if number == claim.aligned[-1][0]:
            yield from left_behind(claim, "end", place)
    if kind != "function" and claim.passages.terms:
        yield from rival_facts(claim, number)
    if kind == "name" and claim.aligned:
        yield from name_facts(claim, number)
    if claim.english:
        yield from arc_facts(claim, number)

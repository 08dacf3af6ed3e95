"""Facts about words that a claim brings in, and about negations that it adds or drops."""

from collections.abc import Iterator
from functools import cache

from gistful.verify import lexicon
from gistful.verify.facts.claim import SCOPE, Claim, coarse
from gistful.verify.terms import CONTENT, Term, key_of
from gistful.verify.wordlists import OPPOSITES


def unaligned_facts(claim: Claim, number: int) -> Iterator[str]:
    """What the source has where the claim has this term."""
    term, passages = claim.terms[number], claim.passages
    before, after = claim.neighbours(number)
    sentences = {passages.sentence[side[1]] for side in (before, after) if side}
    nearby = {key for sentence in sentences for key in passages.keys_of(sentence)}
    yield f"in sentence {term.kind} {term.key in nearby}"
    slot: list[Term] = []
    if before and after and len(sentences) == 1 and before[1] < after[1]:
        slot = passages.terms[before[1] + 1 : after[1]]
        yield f"slot {term.kind} {coarse(len(slot))} {min(after[0] - before[0] - 1, 3)}"
    else:
        yield f"no slot {term.kind} {before is None} {after is None}"
        slot += claim.following(before[1])[:3] if before else []
        slot += claim.preceding(after[1])[-3:] if after else []
    slot = [other for other in slot[:8] if other.key not in claim.keys]
    for kind in {other.kind for other in slot}:
        yield f"replaces {term.kind} {kind}"
    if term.kind == "negation":
        around = (other for number in sentences for other in claim.alignment.index.terms(number))
        for denial in {_denial(other) for other in around}:
            yield f"{'en ' * (denial == 'denial')}negation beside {denial}"
    if claim.english:
        dropped = nearby - claim.keys
        if opposed := _opposites().get(term.key, set()) & dropped:
            yield f"en opposite {term.key in nearby} {any(one.key in opposed for one in slot)}"
        if term.kind == "word" and term.key not in nearby:
            stands_for = lexicon.english().stands_for
            yield f"en paraphrase {any(stands_for(term.key, key) for key in nearby)}"
            yield f"en paraphrase here {any(stands_for(term.key, one.key) for one in slot)}"
            yield f"en same root {any(key[:4] == term.key[:4] for key in dropped)}"
        if f"un{term.key}" in dropped or term.key.removeprefix("un") in dropped:
            yield f"en un {term.key.startswith('un')} {_negated(claim.terms, number)}"


def polarity_facts(claim: Claim, number: int, place: int) -> Iterator[str]:
    ours, theirs = _negated(claim.terms, number), _negated(claim.passages.terms, place)
    if ours != "no" or theirs != "no":
        soft = "denial" in (ours, theirs)
        yield f"{'en ' * soft}negated {ours} {theirs} {claim.terms[number].kind in CONTENT}"
        if (ours == "no") != (theirs == "no"):
            yield f"negation differs {ours == 'no'} {'not' in claim.keys} {soft}"
    if claim.terms[number].quoted != claim.passages.terms[place].quoted:
        yield f"quoted only {claim.terms[number].quoted}"


def _negated(terms: list[Term], place: int) -> str:
    """How closely a negation comes before a term in its clause."""
    words = 0
    for earlier in range(place - 1, max(place - SCOPE, 0) - 1, -1):
        if terms[earlier + 1].pause:
            break
        if terms[earlier].kind == "negation":
            return "directly" if earlier == place - 1 else "loosely" if words else "nearly"
        if terms[earlier].denies and words < 2:
            return "denial"
        words += terms[earlier].kind in CONTENT
    return "no"


def _denial(term: Term) -> str:
    return "negation" if term.kind == "negation" else "denial" if term.denies else "other"


@cache
def _opposites() -> dict[str, set[str]]:
    opposites: dict[str, set[str]] = {}
    for entry in OPPOSITES.split():
        one, other = ({key_of(word, "en") for word in side.split(",")} for side in entry.split(":"))
        for side, opposed in ((one, other), (other, one)):
            for key in side:
                opposites.setdefault(key, set()).update(opposed - {key})
    return opposites

"""Facts that give away a name, number or word put in the place of another."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator

from gistful.verify.facts.claim import Claim, coarse
from gistful.verify.facts.speakers import last_mention, speaker_of
from gistful.verify.facts.subjects import closeness
from gistful.verify.terms import Term, run_around

_FITS = (0.1, 0.35, 0.7, 1.2, 1.8, 2.6, 3.6, 5)
_MARGINS = (-2, -1, -0.4, 0, 0.3, 0.7, 1.2, 2, 3)


def rival_facts(claim: Claim, number: int) -> Iterator[str]:
    """How well the term fits where the source has it, against others of its kind."""
    fit, passages, kind = claim.fit, claim.passages, claim.terms[number].kind
    ordered, loose = claim.ordered[number], fit.loose[number]
    run = run_around(claim.terms, number)
    own = fit.same[run.start : run.stop].max(axis=0)
    mine, others = ordered * own, ordered * ((claim.kinds == kind) & ~own)
    best, rival = int(mine.argmax()), int(others.argmax())
    lead, own_loose = others[rival] - mine[best], (loose * own).max()
    if own[best]:
        yield f"fits left {kind} {bisect(_FITS, fit.left[number, best])} {run.start == 0}"
        yield f"fits right {kind} {bisect(_FITS, fit.right[number, best])}"
    yield f"fits loosely {kind} {bisect(_FITS, own_loose)}"

    if others[rival] > _FITS[0]:
        whole = run_around(passages.terms, rival)
        if own[whole].any():  # another part of the same name
            return
        claimed = not claim.keys.isdisjoint(passages.keys[whole.start : whole.stop])
        sides = min(fit.left[number, rival], fit.right[number, rival])
        yield f"rival {kind} {bisect(_FITS, others[rival])} {claimed}"
        yield f"rival leads {kind} {bisect(_MARGINS, lead)} {claimed}"
        yield f"rival both sides {kind} {bisect(_FITS, sides)} {lead > 0}"
        yield f"rival loosely {kind} {bisect(_MARGINS, loose[rival] - own_loose)}"
        if kind == "name" and lead > 0 and not claimed:
            names = claim.terms[run.start : run.stop], [passages.terms[rival]]
            yield f"rival close {closeness(claim.alignment.index, *names)}"
    if kind == "name":
        yield from _pronoun_facts(claim, number, max(others[rival], mine[best]))
    if own[best]:
        yield from _use_facts(claim, run, best)


def _pronoun_facts(claim: Claim, number: int, best_name: float) -> Iterator[str]:
    """Whether a name stands where the source has a pronoun."""
    pronouns = claim.ordered[number] * (claim.kinds == "pronoun")
    lead = pronouns.max() - best_name
    yield f"pronoun leads {bisect(_MARGINS, lead)}"
    if claim.english and lead > 0:
        yield f"en stands for {claim.passages.keys[int(pronouns.argmax())]}"


def _use_facts(claim: Claim, run: range, place: int) -> Iterator[str]:
    """Whether the source introduces a name as the claim does, and counts the same thing."""
    kind = claim.terms[run.start].kind
    if kind == "name" and claim.english:
        start = run_around(claim.passages.terms, place).start
        ours, theirs = claim.terms[: run.start], claim.preceding(start)
        yield f"en introduced {_introduction(ours)} {_introduction(theirs)}"
    elif kind == "number":
        ours, theirs = claim.terms[run.stop :], claim.following(place)
        if ours and theirs:
            yield f"counts {ours[0].kind} {theirs[0].kind} {ours[0].key == theirs[0].key}"


def name_facts(claim: Claim, number: int) -> Iterator[str]:
    """Whether the name is whole, and is the one that the source is speaking of or quoting."""
    index, passages = claim.alignment.index, claim.passages
    term, run = claim.terms[number], run_around(claim.terms, number)
    keys = {claim.terms[one].key for one in run}
    if number > run.start:
        ends = passages.places.get(term.key, [])
        first = claim.terms[number - 1].key
        whole = any(first in passages.keys[max(end - 2, 0) : end] for end in ends)
        partner = any(end and passages.terms[end - 1].kind == "name" for end in ends)
        yield f"name whole {whole} {partner}"
    mentions = index.mentions(term.text)
    yield f"name mentions {coarse(len(mentions))}"
    rest = [pair for pair in claim.aligned if pair[0] not in run]
    rest = [pair for pair in rest if claim.terms[pair[0]].kind != "speech"]
    if not rest:
        return
    place = next((place for one, place in rest if one > number), rest[-1][1])
    sentence = passages.sentence[place]
    if not keys.isdisjoint(passages.keys_of(sentence)):
        yield "name in sentence"
    elif mention := last_mention(index, sentence, 0, keys):
        back, passed, at = mention
        yield f"name back {min(back, 4)} {at < 5}"
        yield f"name behind {coarse(passed)}"
    else:
        yield "name far"
    if len(mentions) and term.key not in passages.keys_of(sentence):
        share = bisect((0.05, 0.1, 0.2, 0.35), len(mentions) / len(index.source))
        yield f"name brought in {share} {mentions[0] < sentence} {mentions[0] < 2}"
    main = Counter(passages.sentence[place] for _, place in rest).most_common(1)[0][0]
    known, speaker = speaker_of(index, main)
    role = "speaker" if number in claim.credited else "opening" if run.start < 2 else "other"
    credit = {claim.terms[one].key for one in claim.credited} if role == "speaker" else keys
    yield f"{role} source {known} {not speaker.isdisjoint(keys)} {not speaker.isdisjoint(credit)}"


def _introduction(before: list[Term]) -> str:
    """A hint of what a name names: places come after "in", and bodies after "the"."""
    if not before:
        return "none"
    if before[-1].key in ("in", "at", "near", "from"):
        return "in"
    return "the" if before[-1].key == "the" else "other"

"""Facts about the places where a claim stops copying one passage and takes up another."""

from bisect import bisect
from collections.abc import Iterator

from gistful.verify.facts.claim import SCOPE, Claim, coarse
from gistful.verify.facts.subjects import closeness, shape, subject_of
from gistful.verify.terms import CONTENT, Term


def joint_facts(claim: Claim, number: int, place: int) -> Iterator[str]:
    """How the source gets from the aligned term before this one to this one."""
    passages = claim.passages
    before, _ = claim.neighbours(number)
    if before is None:
        yield f"opens {min(number, 3)}"
        yield from _passed_over(claim, "start", number, place)
        return
    last_number, last = before
    distance = passages.sentence[place] - passages.sentence[last]
    inserted = sum(term.kind in CONTENT for term in claim.terms[last_number + 1 : number])
    if place == last + 1 and not distance:
        yield f"follows {min(number - last_number - 1, 2)} {min(inserted, 2)}"
        if passages.terms[place].pause != claim.terms[number].pause:
            yield f"repunctuated {passages.terms[place].pause} {claim.terms[number].pause}"
        return
    move = "cross" if distance else "skip" if place > last else "back"
    yield f"{move} inserting {min(inserted, 3)} {min(number - last_number - 1, 2)}"
    yield f"{move} from {claim.terms[last_number].kind} to {claim.terms[number].kind}"
    yield f"{move} runs {_run(claim, last_number, -1)} {_run(claim, number, 1)}"
    yield f"{move} after {coarse(sum(term.kind in CONTENT for term in claim.terms[:number]))}"
    if distance:
        yield from _splice(claim, number, last, place)
    else:
        yield f"{move} by {coarse(abs(place - last) - 1)}"
        between = passages.terms[min(last, place) + 1 : max(last, place) + 1]
        yield f"{move} pauses {min(sum(bool(term.pause) for term in between), 3)}"
        for kind in {term.kind for term in between[:-1] if term.key not in claim.keys}:
            yield f"{move} over {kind}"
    if inserted < 3:
        yield from left_behind(claim, move, last)
        yield from _passed_over(claim, move, number, place)
    if claim.preceding(place)[-1:] and passages.keys[place - 1] == passages.keys[last]:
        yield f"{move} at shared {claim.terms[last_number].kind}"
    if claim.following(last)[:1] and passages.keys[last + 1] == passages.keys[place]:
        yield f"{move} to shared {claim.terms[number].kind}"


def left_behind(claim: Claim, move: str, place: int) -> Iterator[str]:
    """What came next in the source, where the claim leaves it."""
    rest = claim.following(place)
    if not rest:
        yield f"{move} leaves nothing"
        return
    yield f"{move} leaves {rest[0].pause} {rest[0].kind} {rest[0].key in claim.keys}"
    if claim.english and rest[0].kind in ("function", "pronoun"):
        yield f"en {move} leaves {rest[0].key}"
    for term in rest[:SCOPE]:
        if term.pause:
            break
        if term.kind == "negation":
            yield f"{move} leaves negation {'not' in claim.keys}"


def _splice(claim: Claim, number: int, last: int, place: int) -> Iterator[str]:
    """Whether two sentences that the claim joins are about the same things."""
    passages = claim.passages
    first, second = passages.sentence[last], passages.sentence[place]
    yield f"cross by {second > first} {coarse(abs(second - first))}"
    yield f"cross sizes {coarse(claim.used[first]) // 2} {coarse(claim.used[second]) // 2}"
    for side, terms, other in (
        ("earlier", claim.terms[:number], second),
        ("later", claim.terms[number:], first),
    ):
        there = set(passages.keys_of(other))
        for kind in ("name", "word"):
            wanted = {term.key for term in terms if term.kind == kind}
            yield f"cross {side} {kind} {min(len(wanted), 3)} {min(len(wanted & there), 2)}"
    content = {term.key for term in claim.alignment.index.terms(first) if term.kind in CONTENT}
    yield f"cross shares {min(len(content.intersection(passages.keys_of(second))), 4)}"


def _passed_over(claim: Claim, move: str, number: int, place: int) -> Iterator[str]:
    """What came before in the source, where the claim takes it up: often the real subject."""
    passed = claim.preceding(place)
    if not passed:
        yield f"{move} passes nothing"
        return
    last = passed[-1]
    yield f"{move} passes {claim.passages.terms[place].pause} {last.kind} {last.key in claim.keys}"
    if claim.english and last.kind in ("function", "pronoun"):
        yield f"en {move} passes {last.key}"
    earlier = {term.key for term in claim.terms[:number]}
    weighty = [term for term in passed if term.kind != "function"]
    dropped = sum(term.kind in CONTENT and term.key not in claim.keys for term in passed)
    kept = sum(term.kind in CONTENT and term.key in earlier for term in passed)
    yield f"{move} drops {coarse(dropped)} keeps {min(kept, 2)}"
    for role, term in zip(("head", "nearest"), weighty[:1] + weighty[-1:], strict=False):
        where = "earlier" if term.key in earlier else term.key in claim.keys
        yield f"{move} {role} {term.kind} {where}"
    if number and move != "skip":
        yield from _subjects(claim, move, subject_of(claim.terms[:number]), place)
    if claim.english and passed[0].kind in ("function", "pronoun") and move == "cross":
        yield f"en cross head {passed[0].key}"


def _subjects(claim: Claim, move: str, ours: list[Term], place: int) -> Iterator[str]:
    """The claim's subject against the one that it displaces."""
    passed = claim.preceding(place)
    if claim.passages.terms[place].pause == ",":  # after an aside, the subject is further back
        passed = [*passed, Term("", 0, "", "function", pause=",")]
    theirs = subject_of(passed)
    if {term.key for term in ours if term.kind in CONTENT} & {term.key for term in theirs}:
        yield f"{move} subject shared {shape(ours)}"
        return
    yield f"{move} subject {shape(ours)} for {shape(theirs)}"
    if {shape(ours), shape(theirs)}.isdisjoint(("none", "pronoun", "long")):
        close = closeness(claim.alignment.index, ours, theirs)
        yield f"subjects close {close} {shape(ours) == 'name'} {shape(theirs) == 'name'}"


def _run(claim: Claim, number: int, step: int) -> int:
    """About how far the claim copies on from a term, in one direction."""
    length, place = 1, claim.places[number] or 0
    while length < 6 and 0 <= number + length * step < len(claim.terms):
        if claim.places[number + length * step] != place + length * step:
            break
        length += 1
    return bisect((2, 3, 6), length)

"""Facts that give away a number taken from something else in the source."""

from collections.abc import Iterator

from gistful.verify.facts.claim import Claim
from gistful.verify.terms import CONTENT, Term

_MOST_SENTENCES = 4


def amount_facts(claim: Claim, number: int) -> Iterator[str]:
    """Whether the source ever uses the number as the claim does: as an age, or of one noun."""
    index, term = claim.alignment.index, claim.terms[number]
    sentences = {*claim.passages.extent, *index.mentions(term.text)[:_MOST_SENTENCES].tolist()}
    uses = [
        (terms, place)
        for terms in map(index.terms, sorted(sentences))
        for place, other in enumerate(terms)
        if other.key == term.key
    ]
    ours, counted = _use(claim.terms, number), _counted(claim.terms, number)
    is_alike = any(_use(*one) == ours for one in uses)
    yield f"en amount {ours} {is_alike}"
    if uses and not is_alike:
        yield f"en amount {ours} from {_use(*uses[0])}"
    if uses and counted:
        yield f"amount of the same {any(counted & _counted(*one) for one in uses)} {is_alike}"
    rivals = (
        other.key not in claim.keys and counted & _counted(terms, place)
        for terms in map(index.terms, claim.used)
        for place, other in enumerate(terms)
        if other.kind == "number"
    )
    yield f"amount has a rival {any(rivals)}"


def _use(terms: list[Term], place: int) -> str:
    term, before, after = terms[place], terms[:place][-1:], terms[place + 1 : place + 3]
    keys = [one.key for one in (*before, *after)]
    set_off = term.pause == "," and (not after or bool(after[0].pause))
    if 1800 < (term.value or 0) < 2100 and len(term.text) == 4:
        return "year"
    if (term.value or 0) < 110 and (set_off or "old" in keys or "age" in keys):
        return "age"
    if after and after[0].kind == "unit":
        return after[0].key if after[0].key in ("percent", "dollar", "pound", "year") else "measure"
    if term.text.endswith(("st", "nd", "rd", "th")):
        return "rank"
    beside = {one.kind for one in (*before, *after[:1])}
    return "day" if "date" in beside else "score" if "number" in beside else "count"


def _counted(terms: list[Term], place: int) -> set[str]:
    """The keys of the words right after a number."""
    keys = set()
    for term in terms[place + 1 : place + 4]:
        if term.pause:
            break
        if term.kind in CONTENT:
            keys.add(term.key)
    return keys

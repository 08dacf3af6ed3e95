"""Facts about how an English claim's grammar differs from that of the words that it copies."""

from bisect import bisect
from collections.abc import Iterator

from gistful.verify.facts.claim import Claim
from gistful.verify.grammar.tree import Tree

_SURE = (0.4, 0.6, 0.8, 0.95)
_EMBEDDED = ("xcomp", "ccomp", "pcomp", "acl", "advcl")


def arc_facts(claim: Claim, number: int) -> Iterator[str]:
    ours = claim.tree
    relation, head = ours.relations[number], ours.heads[number]
    spot = claim.spot(number)
    if spot is None:
        yield f"en new {relation}"
        yield f"en new {ours.tags[number]} {ours.entities[number]}"
        return
    theirs, place = claim.trees[spot[0]], spot[1]
    their_head = theirs.terms[theirs.heads[place]].key
    if their_head != ours.terms[head].key or theirs.relations[place] != relation:
        fate = "kept" if their_head == ours.terms[head].key else their_head in claim.keys
        yield f"en arc {relation} {fate}"
        yield f"en arc {relation} for {theirs.relations[place]}"
        sure = bisect(_SURE, ours.sureness[number]), bisect(_SURE, theirs.sureness[place])
        yield f"en arc sure {sure[0]} {sure[1]}"
        if theirs.tags[place] != ours.tags[number]:
            yield f"en tag {ours.tags[number]} for {theirs.tags[place]}"
    gained = {ours.relations[child] for child in ours.children[number]}
    for child in theirs.children[place]:
        if theirs.terms[child].key not in claim.keys:
            yield f"en loses {theirs.relations[child]} {theirs.relations[child] in gained}"
    if claim.terms[number].kind == "name":
        kinds = f"{ours.entities[number]} {theirs.entities[place]}"
        yield f"en name {kinds} {_introduced(ours, number)}"
    if ours.is_predicate(number):
        yield from _mood_facts(claim, number, theirs, place)


def _mood_facts(claim: Claim, number: int, theirs: Tree, place: int) -> Iterator[str]:
    """What may happen, is wished for or is denied, told as if it had happened."""
    moods = _mood(claim.tree, number), _mood(theirs, place)
    if moods[0] != moods[1]:
        yield f"en mood {moods[0]} for {moods[1]}"
    negated = bool(claim.tree.under(number, "neg")), bool(theirs.under(place, "neg"))
    if any(negated):
        yield f"en verb negated {negated[0]} {negated[1]}"
    if theirs.relations[place] in _EMBEDDED:
        outer = theirs.above(place)[1:]
        governor = next((one for one in outer if theirs.relations[one] != "prep"), place)
        if theirs.terms[governor].key not in claim.keys:
            yield f"en taken from {theirs.relations[place]} {bool(theirs.under(governor, 'neg'))}"
            yield f"en taken from under {theirs.terms[governor].key}"


def _mood(tree: Tree, verb: int) -> str:
    for helper in tree.under(verb, "mark", "aux"):
        word = tree.terms[helper].text.lower()
        if word in ("if", "whether", "unless", "to") or tree.tags[helper] == "modal":
            return word
    return "plain"


def _introduced(tree: Tree, name: int) -> str:
    """Its preposition or relation, some of which only places take, and some only people."""
    relation = tree.relations[name]
    return tree.terms[tree.heads[name]].key if relation == "pobj" else relation

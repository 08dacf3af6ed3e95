"""Facts about who does what in an English claim, against who does it in the source."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

from gistful.verify import lexicon
from gistful.verify.facts.claim import Claim, Spot
from gistful.verify.facts.speakers import speaker_of
from gistful.verify.grammar.mentions import Mention
from gistful.verify.grammar.roles import Link, links
from gistful.verify.identity import antecedents, rank_among, uses
from gistful.verify.terms import key_of

_ACTORS = ("agent", "patient")
_FILLED = (*_ACTORS, "phrase", "owner", "count", "is", "kind", "quality")
_CONTRASTS = {
    key_of(word, "en") for word in ["first", "second", "third", "new", "old", "former", "previous"]
}


class _Comparison:
    """A claim's links against those of its passages."""

    def __init__(self, claim: Claim) -> None:
        self.claim, self.ours = claim, list(links(claim.tree))
        self.theirs = {number: list(links(tree)) for number, tree in claim.trees.items()}
        self._by_keys: dict[tuple[str, str], list[tuple[int, Link]]] = defaultdict(list)
        for number, tree in claim.trees.items():
            for link in self.theirs[number]:
                if (governor := tree.terms[link.governor].key) in claim.keys:
                    for key in Mention.at(tree, link.dependent).heads:
                        self._by_keys[governor, key].append((number, link))

        # A word may occur often. It is taken to be the occurrence that shares most links with it.
        # A verb's subject counts for little: of every "she said", it is what was said that tells.
        self._votes: list[dict[Spot, float]] = [defaultdict(float) for _ in claim.terms]
        for number, votes in enumerate(self._votes):
            if spot := claim.spot(number):
                votes[spot] = 0.5
        for link in self.ours:
            for number, same in self.matches(link):
                self._votes[link.governor][number, same.governor] += (
                    0.3 if link.role == "agent" else 1
                )
                self._votes[link.dependent][number, same.dependent] += 1.2

    def between(self, governor: int, dependent: int) -> list[tuple[int, Link]]:
        """The source's links between the words at these two places, each with its sentence."""
        terms = self.claim.terms
        return self._by_keys.get((terms[governor].key, terms[dependent].key), [])

    def matches(self, link: Link) -> list[tuple[int, Link]]:
        found = self.between(link.governor, link.dependent)
        return [(number, one) for number, one in found if one.says_as(link)]

    def spot(self, number: int) -> Spot | None:
        votes = self._votes[number]
        return max(votes, key=votes.__getitem__, default=None)


def link_facts(claim: Claim) -> Iterator[tuple[int, str]]:
    """Each with the term that it is about. A link that the source lacks is told to both ends."""
    comparison = _Comparison(claim)
    for link in comparison.ours:
        verdict = _verdict(comparison, link)
        if verdict == "kept":
            yield link.dependent, f"en link {link.role} kept"
            continue
        ours = Mention.at(claim.tree, link.dependent)
        facts = [f"{link.role} {verdict}", f"{ours.kind} {verdict.partition(' ')[0]}"]
        if link.role in _FILLED:
            facts += _rival_facts(comparison, link, ours)
        for fact in facts:
            yield link.dependent, f"en link {fact}"
        for fact in facts if link.role in _ACTORS else facts[:1]:
            yield link.governor, f"en linked {fact}"


def _verdict(comparison: _Comparison, link: Link) -> str:
    """What the source does with the two ends of a link."""
    governor, dependent = comparison.spot(link.governor), comparison.spot(link.dependent)
    if matches := comparison.matches(link):
        here = [(n, one.dependent) for n, one in matches if (n, one.governor) == governor]
        if not here:
            return "elsewhere"
        return "kept" if dependent in here or link.role not in _FILLED else "namesake"
    if found := comparison.between(link.governor, link.dependent):
        return f"was {found[0][1].role}"
    if found := comparison.between(link.dependent, link.governor):
        return f"reverses {found[0][1].role}"
    if governor is None or dependent is None:
        return f"unaligned {governor is None} {dependent is None}"
    if governor[0] != dependent[0]:
        return f"across {governor[0] > dependent[0]} {abs(governor[0] - dependent[0]) > 1}"
    distance = comparison.claim.trees[governor[0]].distance(governor[1], dependent[1])
    return f"apart {distance and min(distance, 6)}"


def _rival_facts(comparison: _Comparison, link: Link, ours: Mention) -> Iterator[str]:
    """What the source has in the same role, and whether that may be the same thing."""
    claim, own = comparison.claim, comparison.spot(link.governor)
    if (spot := own or _paraphrased(claim, link)) is None:
        return
    sentence, governor = spot
    role = link.role if own else f"{link.role} of another verb"
    rivals = [
        Mention.at(claim.trees[sentence], other.dependent)
        for other in comparison.theirs[sentence]
        if other.governor == governor and other.says_as(link)
    ]
    if not rivals:
        yield f"{role} unrivalled"
        return
    rival = max(rivals, key=lambda one: (len(one.heads & ours.heads), one.kind == ours.kind))
    if rival.heads & ours.heads:
        differ = bool(ours.details - rival.details), bool(rival.details - ours.details)
        yield f"{role} shared {differ[0]} {differ[1]}"
        yield from _namesake_facts(comparison, ours, rival)
        return
    overlaps = not (ours.heads | ours.details).isdisjoint(rival.heads | rival.details)
    yield f"{role} displaces {not claim.keys.isdisjoint(rival.heads)} {overlaps}"
    yield f"{link.role in _ACTORS} {ours.kind} for {rival.kind}"
    if ours.names and rival.names and ours.kind != rival.kind:
        yield f"{role} another kind of name"
    if link.role in _ACTORS or ours.names or rival.names:
        yield f"definite {ours.definite} {rival.definite} {bool(ours.names)} {bool(rival.names)}"
        yield from _identity_facts(claim, ours, rival, sentence)


def _namesake_facts(comparison: _Comparison, ours: Mention, rival: Mention) -> Iterator[str]:
    """Two phrases with one noun may be two things: "a second plant" is not "the plant"."""
    if spot := comparison.spot(ours.place):
        tree = comparison.claim.trees[spot[0]]
        source = Mention.at(tree, spot[1])
        contrasts = bool(_CONTRASTS & (source.details ^ rival.details))
        yield f"namesake {bool(ours.names)} {source.definite} {rival.definite} {contrasts}"
        own = source.details - rival.details, rival.details - source.details
        yield f"namesakes differ {bool(ours.names)} {bool(own[0])} {bool(own[1])}"


def _paraphrased(claim: Claim, link: Link) -> Spot | None:
    """For a verb that the source lacks, the one that governs what follows it there."""
    if link.role not in _ACTORS or link.dependent > link.governor:
        return None
    for place in claim.tree.below(link.governor):
        if place > link.governor and claim.tree.children[place] and (spot := claim.spot(place)):
            tree = claim.trees[spot[0]]
            verbs = filter(tree.is_predicate, tree.above(spot[1]))
            return next(((spot[0], verb) for verb in verbs), None)
    return None


def _identity_facts(claim: Claim, ours: Mention, rival: Mention, sentence: int) -> Iterator[str]:
    index, term = claim.alignment.index, claim.terms[ours.place]
    if term.kind == "pronoun":
        return
    elsewhere = list(uses(index, term.text, term.key)) if term.text else []
    heads = ours.heads.union(*(one.heads for _, one in elsewhere))
    names = ours.names.union(*(one.names for _, one in elsewhere))
    if heads & rival.heads:
        yield "also called so"
        return
    kind = elsewhere[0][1].kind if elsewhere else ours.kind
    yield f"named {bool(names)} {bool(rival.names)} used {bool(elsewhere)}"
    yield f"usually {kind} for {rival.kind}"
    own = index.mentions(term.text) if term.text else ()
    yield f"prominent {bisect((0.01, 0.06, 0.15, 0.3), len(own) / len(index.source))} {bool(names)}"
    if (usage := term.usage).frequency and not ours.names:
        other = rival.tree.terms[rival.place]
        is_usual = lexicon.english().stands_for(term.key, other.key)
        yield f"put for {is_usual} {usage.supplied // 2} {bool(rival.names)} {bool(elsewhere)}"
    if sentence in own:
        yield f"beside it {rival.refers_back} {claim.stands_after(term.key, sentence, rival.place)}"
    if rival.kind in ("i", "we"):
        known, speaker = speaker_of(index, sentence)
        yield f"speaks {known} {not speaker.isdisjoint(heads)}"
    elif rival.refers_back:
        rank = rank_among(antecedents(index, sentence, rival), heads)
        yield f"antecedent {rival.kind} {rank and min(rank, 3)} {bool(names)}"
    elif ours.refers_back and elsewhere:
        rank = rank_among(antecedents(index, *elsewhere[0]), rival.heads)
        yield f"describes {ours.kind} {rank and min(rank, 3)}"
    if rival.names:
        named = index.mentions(rival.tree.terms[rival.place].text)
        share = bisect((0.06, 0.15, 0.3), len(named) / len(index.source))
        yield f"rival prominent {share} {ours.refers_back}"

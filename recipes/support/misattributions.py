"""Edits that follow a sentence's grammar, and give a deed to the wrong person or thing."""

import re

from gistful.verify.grammar.mentions import Mention, mentions
from gistful.verify.identity import antecedents, uses
from gistful.verify.terms import CONTENT
from recipes.support.setting import Setting, noun_phrase, sentence_of

_HEDGE = re.compile(
    r"\b(?:(?:is|are|was|were|has|have|had) )?"
    r"(?:(?:wants?|wanted|hopes?|hoped|tried|trying|attempted|threatened|urged) to|might|could|may)"
    r" (?=[a-z]{3})(?!not|have)"
)
_NOT_FOR = {
    "person name": ("it", "they"),
    "thing": ("he", "she"),
    "things": ("he", "she", "it"),
    "people": ("he", "she", "it"),
}


def other_subject(at: Setting) -> str:
    """The subject of another sentence."""
    place = at.pick([one for one in at.subjects() if at.terms[one].kind != "pronoun"][:2])
    return _displace(at, place, [at.other_number() for _ in range(4)], "nsubj", "nsubjpass")


def nearby_subject(at: Setting) -> str:
    """Something else that the same sentence, or the one before, speaks of."""
    place = at.pick(at.subjects()[:2])
    return _displace(at, place, [at.near, at.near, max(at.near - 1, 0)])


def namesake(at: Setting) -> str:
    """The same noun with another name or number: "Ukrainian" for "Russian troops"."""
    place = at.pick([one for one in at.subjects() if at.tree.tags[one] in ("noun", "nouns")])
    term, ours = at.terms[place], _marks(Mention.at(at.tree, place))
    sentences = at.index.mentions(term.text)[:8].tolist()
    others = [
        other
        for tree in at.index.trees(sentences)
        for other in mentions(tree)
        if tree.terms[other.place].key == term.key and _marks(other)
        if _marks(other).isdisjoint(one.key for one in at.index.terms(at.near))
        if ours and _marks(other).isdisjoint(ours)
    ]
    other = at.pick(others)
    return at.put_phrase(place, noun_phrase(other.tree, other.place))


def wrong_pronoun(at: Setting) -> str:
    """One that the subject cannot be called by."""
    place = at.pick(at.subjects()[:1])
    kind = Mention.at(at.tree, place).kind
    return at.put_phrase(place, at.pick(_NOT_FOR.get(kind, ())))


def other_object(at: Setting) -> str:
    objects = [n for n, relation in enumerate(at.tree.relations) if relation in ("dobj", "pobj")]
    place = at.pick([one for one in objects if at.terms[one].kind in ("word", "name")])
    sentences = [at.near, *(at.other_number() for _ in range(3))]
    return _displace(at, place, sentences, "dobj", "pobj")


def swap_roles(at: Setting) -> str:
    tree = at.tree
    doer = at.pick([one for one in at.subjects() if at.terms[one].kind != "pronoun"])
    done = at.pick([one for one in tree.under(tree.heads[doer], "dobj") if one > doer])
    ours, theirs = tree.below(doer), tree.below(done)
    if ours[-1] > theirs[0] or at.terms[tree.heads[doer]].key in ("meet", "face", "play", "marri"):
        raise IndexError
    text = at.put_phrase(done, noun_phrase(tree, doer))
    start, end = at.terms[ours[0]].start, at.terms[ours[-1]].end
    return text[:start] + noun_phrase(tree, done) + text[end:]


def cut_across(at: Setting) -> str:
    """Leave out a stretch with a verb in it, but not what that verb governs."""
    tree, size = at.tree, len(at.terms)
    for _ in range(10):
        first = at.pick(range(2, size - 6))
        cut = range(first, min(first + at.random.randint(3, 12), size - 3))
        stranded = [
            place
            for place in range(cut.stop, size)
            if tree.heads[place] in cut
            and tree.is_predicate(tree.heads[place])
            and tree.relations[place] in ("dobj", "attr", "prep", "xcomp")
        ]
        if stranded and all(at.terms[one].kind != "speech" for one in cut):
            return sentence_of(tree, set(range(size)) - set(cut))
    raise IndexError


def drop_hedge(at: Setting) -> str:
    found = at.pick(list(_HEDGE.finditer(at.text)))
    return at.text[: found.start()] + at.pick(["will ", "will ", ""]) + at.text[found.end() :]


MISATTRIBUTIONS = {
    other_subject: 3,
    nearby_subject: 2.5,
    namesake: 10,
    wrong_pronoun: 0.7,
    other_object: 1,
    swap_roles: 1,
    cut_across: 2.5,
    drop_hedge: 2,
}
"""How often each is tried."""


def _displace(at: Setting, place: int, sentences: list[int], *relations: str) -> str:
    ours = Mention.at(at.tree, place)
    same = _also_called(at, ours) | {term.key for term in at.terms if term.kind in CONTENT}
    if ours.refers_back:
        same = same.union(*(one.heads for one in antecedents(at.index, at.near, ours)[:2]))
    others = [
        other
        for tree in at.index.trees(sentences)
        for other in mentions(tree)
        if other.kind not in ("time", "amount", "other") and other.heads.isdisjoint(same)
        if not relations or tree.relations[other.place] in relations
    ]
    alike = [other for other in others if other.kind == ours.kind]
    other = at.pick(alike if alike and at.random.random() < 0.5 else others)
    may_be = any(one.definite and one.may_be(two) for one, two in ((ours, other), (other, ours)))
    may_be |= bool({key[:4] for key in ours.names} & {key[:4] for key in other.names})
    if (may_be and at.random.random() < 0.85) or _also_called(at, other) & ours.heads:
        raise IndexError
    return at.put_phrase(place, at.phrase_of(other))


def _also_called(at: Setting, mention: Mention) -> frozenset[str]:
    term = mention.tree.terms[mention.place]
    found = uses(at.index, term.text, term.key) if term.text else ()
    return mention.heads.union(*(one.heads for _, one in found))


def _marks(mention: Mention) -> set[str]:
    """The keys of the names and numbers that describe it."""
    tree = mention.tree
    describing = tree.under(mention.place, "compound", "amod", "nummod", "poss")
    terms = (tree.terms[one] for one in describing)
    return {term.key for term in terms if term.kind in ("name", "number")}

"""Edits that follow a sentence's grammar and keep it true."""

from collections import Counter

from gistful.verify.grammar.mentions import Mention, mentions
from gistful.verify.grammar.roles import subject
from gistful.verify.identity import antecedents, rank_among, uses
from recipes.support.setting import Setting, noun_phrase, sentence_of, wording

_OPTIONAL = ("advcl", "relcl", "appos", "prep", "amod", "advmod", "npadvmod", "acl", "conj")
_PRONOUNS = {
    "person name": ("he", "she"),
    "person": ("he", "she"),
    "people": ("they",),
    "things": ("they",),
    "thing": ("it",),
    "group name": ("it", "they"),
}
_OPENING = 16  # sentences
_CONDITIONS = ("if", "unless", "whether", "until")


def prune(at: Setting) -> str:
    """Without some of its clauses, phrases and modifiers."""
    tree, kept = at.tree, set(range(len(at.terms)))
    share = at.pick([0.15, 0.3, 0.5])
    for place, relation in enumerate(tree.relations):
        if relation not in _OPTIONAL or at.random.random() > share:
            continue
        cut = {*tree.below(place), *(tree.under(tree.heads[place], "cc") * (relation == "conj"))}
        first, head = at.terms[min(cut)], at.terms[tree.heads[place]]
        is_needed = first.key in (*_CONDITIONS, "of", "not") or first.denies or head.key == "be"
        if not is_needed and len(kept - cut) > 5:
            kept -= cut
    return sentence_of(tree, kept)


def promote(at: Setting) -> str:
    """A lesser clause, with its subject, as the whole sentence."""
    tree = at.tree
    verb = at.pick([place for place in range(len(at.terms)) if _can_stand_alone(at, place)])
    doer = subject(tree, verb)
    if doer is None or doer > verb:
        raise IndexError
    words = set(tree.below(verb)) - set(tree.under(verb, "mark"))
    words -= {one for own in tree.under(verb, "nsubj", "nsubjpass") for one in tree.below(own)}
    first = min([verb, *tree.under(verb, "aux", "auxpass", "neg")])
    rest = wording(tree, {one for one in words if one >= first})
    phrase = noun_phrase(tree, doer)
    return f"{phrase[0].upper()}{phrase[1:]} {rest}."


def name_antecedent(at: Setting) -> str:
    """For a pronoun that is a subject, what it most likely stands for."""
    place = at.pick([one for one in at.subjects() if at.terms[one].kind == "pronoun"][:1])
    earlier = antecedents(at.index, at.near, Mention.at(at.tree, place))[0]
    is_plain = at.terms[place].key in ("he", "she") or place < 2
    if not is_plain or at.terms[place].quoted or earlier.tree.relations[earlier.place] != "nsubj":
        raise IndexError
    return at.put_phrase(place, at.phrase_of(earlier))


def use_other_name(at: Setting) -> str:
    """For a subject, something else that the document calls it."""
    place = at.pick(at.subjects())
    ours, term = Mention.at(at.tree, place), at.terms[place]
    if not (ours.names or ours.kind == "person"):
        raise IndexError
    _, other = at.pick([use for use in uses(at.index, term.text, term.key) if use[1].names])
    tree = other.tree
    members = [other.place, *tree.under(other.place, "appos", "compound")]
    titles = [one for one in members if tree.entities[one] == "role"]
    if ours.names and titles:
        return at.put_phrase(place, f"the {tree.terms[titles[-1]].text.lower()}")
    return at.put_phrase(place, at.phrase_of(other))


def use_pronoun(at: Setting) -> str:
    place = at.pick(at.subjects()[:2])
    return at.put_phrase(place, at.pick(_PRONOUNS.get(Mention.at(at.tree, place).kind, ())))


def call_the_protagonist(at: Setting) -> str:
    """The person a story is about, for "the striker" that has no other name; or the reverse."""
    trees = at.index.trees(range(min(len(at.index.source), _OPENING)))
    found = [one for tree in trees for one in mentions(tree)]
    people = [one for one in found if one.kind == "person name"]
    counts = Counter(key for one in people for key in one.names)
    key, count = counts.most_common(1)[0]
    named = {head for one in people if key not in one.names for head in one.heads}
    descriptions = [
        one
        for one in found
        if one.kind == "person" and one.definite and one.tree.relations[one.place] == "nsubj"
        if not one.tree.under(one.place, "poss") and one.heads.isdisjoint(named)
        if rank_among(antecedents(at.index, trees.index(one.tree), one), frozenset([key])) == 0
    ]
    names = [one for one in people if key in one.names]
    ours, theirs = at.pick([(names, descriptions), (names, descriptions), (descriptions, names)])
    wanted = at.pick(ours).heads
    places = [one for one in at.subjects() if at.terms[one].key in wanted and count >= 3]
    return at.put_phrase(at.pick(places), at.phrase_of(at.pick(theirs)))


def _can_stand_alone(at: Setting, verb: int) -> bool:
    tree = at.tree
    if not tree.is_predicate(verb) or (tree.tags[verb] != "finite" and not tree.under(verb, "aux")):
        return False
    for place in tree.above(verb)[:-1]:
        opening = at.terms[tree.below(place)[0]].key
        relation, head = tree.relations[place], at.terms[tree.heads[place]]
        if opening in (*_CONDITIONS, "to") or relation == "xcomp":
            return False
        if relation == "ccomp" and head.kind != "speech":
            return False
    has_gap = any(tree.tags[one] == "relative" for one in tree.under(verb, "dobj", "advmod"))
    return tree.relations[verb] in ("conj", "relcl", "advcl", "ccomp") and not has_gap


CLAUSES = {
    prune: 3,
    promote: 5,
    name_antecedent: 4,
    use_other_name: 3,
    use_pronoun: 1.5,
    call_the_protagonist: 5,
}
"""How often each is tried."""

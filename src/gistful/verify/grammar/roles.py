"""What a tree says, however it is put: "Jo, who won" and "was won by Jo" both make Jo the agent."""

from collections.abc import Iterator
from typing import NamedTuple

from gistful.verify.grammar.tree import Tree

_SHARES_SUBJECT = ("conj", "xcomp", "advcl", "pcomp", "prep", "attr")
_ROLES = {
    "dobj": "patient", "dative": "patient", "attr": "quality", "appos": "is", "poss": "owner",
    "compound": "kind", "amod": "kind", "nummod": "count", "npadvmod": "manner",
    "advmod": "manner", "ccomp": "content", "xcomp": "aim", "advcl": "setting", "conj": "and",
    "acl": "clause", "relcl": "clause",
}  # fmt: skip


class Link(NamedTuple):
    governor: int
    role: str
    dependent: int
    by: str = ""  # the preposition, where the role is "phrase"

    def says_as(self, other: "Link") -> bool:
        return self.role == other.role and self.by == other.by


def links(tree: Tree) -> Iterator[Link]:
    for place in range(len(tree.terms)):
        if link := _link_to(tree, place):
            yield from _with_conjuncts(tree, link)
        if tree.is_predicate(place) and (doer := subject(tree, place)) is not None:
            role = "patient" if _is_passive(tree, place) else "agent"
            yield from _with_conjuncts(tree, Link(place, role, doer))
            for quality in tree.under(place, "attr"):
                yield Link(doer, "is", quality)


def subject(tree: Tree, verb: int) -> int | None:
    """A verb's own subject, or the one that it shares with another clause."""
    for place in tree.above(verb):
        head, relation = tree.heads[place], tree.relations[place]
        if own := tree.under(place, "nsubj", "nsubjpass"):
            return _meant_by(tree, own[-1])
        if relation in ("acl", "relcl"):
            return head
        if relation == "xcomp" and (objects := tree.under(head, "dobj")):
            return objects[0]
        if relation not in _SHARES_SUBJECT:
            break
    return None


def _link_to(tree: Tree, place: int) -> Link | None:
    head, relation = tree.heads[place], tree.relations[place]
    if relation in _ROLES:
        return Link(head, _ROLES[relation], _meant_by(tree, place))
    if relation not in ("pobj", "pcomp"):
        return None
    passed = ("prep", "agent", "dative", "pcomp")
    governor = next(
        one
        for one in tree.above(head)
        if tree.relations[one] not in passed or tree.is_predicate(one)
    )
    if tree.relations[head] == "agent":
        return Link(governor, "agent", place)
    return Link(governor, "phrase", _meant_by(tree, place), tree.terms[head].key)


def _with_conjuncts(tree: Tree, link: Link) -> Iterator[Link]:
    members = [link.dependent]
    for member in members:
        if member != link.governor:
            yield link._replace(dependent=member)
        if link.role not in ("and", "content", "setting"):
            members += tree.under(member, "conj")


def _meant_by(tree: Tree, place: int) -> int:
    """For "who", "which" or "that", the noun that its clause describes."""
    if tree.tags[place] == "relative":
        for one in tree.above(place)[:4]:
            if tree.relations[one] == "relcl":
                return tree.heads[one]
    return place


def _is_passive(tree: Tree, verb: int) -> bool:
    if tree.under(verb, "auxpass", "nsubjpass", "agent"):
        return True
    if tree.tags[verb] != "participle" or tree.under(verb, "aux", "dobj"):
        return False
    return tree.relations[verb] != "conj" or _is_passive(tree, tree.heads[verb])

"""The people and things that a sentence speaks of."""

from dataclasses import dataclass

from gistful.verify.grammar.tree import NOUNS, Tree
from gistful.verify.terms import CONTENT

_DEFINITE = ("the", "this", "that", "these", "those")
_AGREES = {
    "he": ("person name", "person", "other name"),
    "she": ("person name", "person", "other name"),
    "it": ("group name", "place name", "other name", "thing"),
    "they": ("people", "things", "group name", "place name"),
    "person": ("person name", "other name"),
    "people": ("group name", "people"),
    "thing": ("group name", "place name", "other name"),
}


@dataclass(frozen=True, slots=True)
class Mention:
    """A noun phrase, known by its head."""

    tree: Tree
    place: int
    kind: str  # a pronoun, or "person name", "people", "thing" and so on
    heads: frozenset[str]  # the keys that can stand for the whole of it
    names: frozenset[str]  # those of them that are names
    details: frozenset[str]  # the keys of what describes it
    definite: bool

    @classmethod
    def at(cls, tree: Tree, place: int) -> "Mention":
        members = [place, *tree.under(place, "appos")]
        if tree.relations[place] == "appos":
            members.append(tree.heads[place])
        describing = ("compound", "amod", "nummod", "poss")
        details = [one for member in members for one in tree.under(member, *describing)]
        details += [one for detail in details for one in tree.under(detail, *describing)]
        for member in members[:]:
            if tree.tags[member] == "name":  # "mayor Jo Lee" may be "the mayor" or "Jo"
                members += tree.under(member, "compound")
        names = [one for one in members if tree.tags[one] == "name"]
        articles = (tree.terms[one].key for one in tree.under(place, "det"))
        return cls(
            tree,
            place,
            _kind(tree, place),
            heads=_keys(tree, members) | {tree.terms[place].key},
            names=_keys(tree, [one for one in names if tree.terms[one].kind == "name"]),
            details=frozenset(tree.terms[one].key for one in details),
            definite=any(key in _DEFINITE for key in articles) or bool(tree.under(place, "poss")),
        )

    @property
    def refers_back(self) -> bool:
        """Whether it may stand for something that was named before."""
        return self.kind in ("he", "she", "it", "they") or (self.definite and self.kind in _AGREES)

    def may_be(self, earlier: "Mention") -> bool:
        return earlier.kind in _AGREES.get(self.kind, ())

    def might_be(self, earlier: "Mention") -> bool:
        """If a name has been mistaken for another kind, or a body that speaks for a person."""
        is_one = earlier.kind == "person" or earlier.kind.endswith("name")
        return is_one and self.kind in ("he", "she", "it", "they", "person")


def mentions(tree: Tree) -> list[Mention]:
    """Those that have a noun."""
    return [
        Mention.at(tree, place)
        for place, relation in enumerate(tree.relations)
        if tree.tags[place] in NOUNS and relation not in ("compound", "appos", "amod", "npadvmod")
    ]


def _kind(tree: Tree, place: int) -> str:
    term, tag, entity = tree.terms[place], tree.tags[place], tree.entities[place]
    if term.kind == "pronoun":
        return term.key
    if term.key == "old" and tree.under(place, "det"):  # the 41-year-old
        return "person"
    if entity in ("time", "amount") or term.kind in ("number", "date", "unit"):
        return "time" if entity == "time" else "amount"
    if tag not in NOUNS:
        return "other"
    if entity in ("role", "people"):
        return "people" if tag == "nouns" else "person"
    if tag == "name":
        return f"{entity if entity in ('person', 'group', 'place') else 'other'} name"
    return "things" if tag == "nouns" or tree.under(place, "conj") else "thing"


def _keys(tree: Tree, places: list[int]) -> frozenset[str]:
    return frozenset(tree.terms[one].key for one in places if tree.terms[one].kind in CONTENT)

"""A sentence's terms, each under its head. Relations have their ClearNLP names, as in spaCy."""

from dataclasses import dataclass, field

from gistful.verify.terms import Term

VERBS = ("finite", "participle", "gerund", "infinitive")
NOUNS = ("noun", "nouns", "name")


@dataclass(slots=True)
class Tree:
    """Columns, by term. A root is its own head, and sentences that run on have several."""

    text: str
    terms: list[Term]
    heads: list[int] = field(default_factory=list)
    sureness: list[float] = field(default_factory=list)  # of the head, from 0 to 1
    relations: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)
    children: list[list[int]] = field(default_factory=list)

    def extend(
        self,
        heads: list[int],
        sureness: list[float],
        relations: list[str],
        tags: list[str],
        entities: list[str],
    ) -> None:
        """Add the next terms, whose `heads` count from the first of them."""
        first = len(self.heads)
        self.heads += [first + head for head in _without_cycles(heads, sureness)]
        self.sureness += sureness
        self.relations += relations
        self.tags += tags
        self.entities += entities
        self.children += [[] for _ in heads]
        for place in range(first, len(self.heads)):
            if self.heads[place] == place:
                self.relations[place] = "root"
            else:
                self.children[self.heads[place]].append(place)

    def under(self, place: int, *relations: str) -> list[int]:
        return [child for child in self.children[place] if self.relations[child] in relations]

    def above(self, place: int) -> list[int]:
        """A term, its head, and so on up to the root."""
        chain = [place]
        while self.heads[chain[-1]] != chain[-1]:
            chain.append(self.heads[chain[-1]])
        return chain

    def below(self, place: int) -> list[int]:
        """A term with everything that depends on it, in reading order."""
        found = [place]
        for member in found:
            found += self.children[member]
        return sorted(found)

    def distance(self, one: int, other: int) -> int | None:
        """The arcs between two terms, if they have a root in common."""
        ours, theirs = set(self.above(one)), set(self.above(other))
        return len(ours ^ theirs) if ours & theirs else None

    def is_predicate(self, place: int) -> bool:
        helps = self.relations[place] in ("aux", "auxpass", "amod", "compound", "prep")
        return not helps and (
            self.tags[place] in VERBS or bool(self.under(place, "nsubj", "nsubjpass"))
        )


def _without_cycles(heads: list[int], sureness: list[float]) -> list[int]:
    """In a cycle, the term that is least sure of its head becomes a root."""
    rooted: set[int] = set()
    for place in range(len(heads)):
        path: list[int] = []
        while place not in rooted and place not in path:
            path.append(place)
            place = heads[place]
        if place not in rooted:
            weakest = min(path[path.index(place) :], key=sureness.__getitem__)
            heads[weakest] = weakest
        rooted.update(path)
    return heads

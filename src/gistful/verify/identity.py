"""Whether two phrases, such as "the union" and "it", are one and the same in the source."""

from collections.abc import Iterator

from gistful.verify.grammar.mentions import Mention, mentions
from gistful.verify.index import Index

_LOOK_BACK = 4  # sentences
_MOST_SENTENCES = 3  # that are read for each phrase
_STANDING = {"nsubj": 2.0, "nsubjpass": 2.0, "dobj": 0.8, "poss": 0.6}
_FADING = 1.3  # the standing that a mention loses with each sentence


def antecedents(index: Index, sentence: int, mention: Mention) -> list[Mention]:
    """What a pronoun or description may stand for, likeliest first: recent subjects that agree."""
    numbers = range(sentence, max(sentence - _LOOK_BACK, 0) - 1, -1)
    scored = []
    for back, tree in enumerate(index.trees(numbers)):
        for earlier in mentions(tree):
            agrees = mention.may_be(earlier)
            if not (agrees or mention.might_be(earlier)):
                continue
            if not back and earlier.place >= mention.place:
                break
            standing = _STANDING.get(tree.relations[earlier.place], 0) - _FADING * back + 2 * agrees
            standing -= 0.25 * len(tree.above(earlier.place)) + 0.01 * earlier.place
            if not back and tree.heads[mention.place] in tree.above(earlier.place)[:3]:
                standing -= 3  # in "Jo thanked her", she is not Jo
            scored.append((standing, earlier))
    distinct: list[Mention] = []
    for _, earlier in sorted(scored, key=lambda pair: -pair[0]):
        if all(earlier.heads.isdisjoint(other.heads) for other in distinct):
            distinct.append(earlier)
    return distinct


def rank_among(candidates: list[Mention], wanted: frozenset[str]) -> int | None:
    return next((n for n, one in enumerate(candidates) if one.heads & wanted), None)


def uses(index: Index, word: str, key: str) -> Iterator[tuple[int, Mention]]:
    """The source's first phrases that a word can stand for, with their sentences."""
    numbers = index.mentions(word)[:_MOST_SENTENCES].tolist()
    for number, tree in zip(numbers, index.trees(numbers), strict=True):
        for mention in mentions(tree):
            if key in mention.heads:
                yield number, mention

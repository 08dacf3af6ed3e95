"""Carries the teacher's labels over from its tokens to our terms."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from gistful.verify.grammar.cues import cues
from gistful.verify.reading import read_terms
from gistful.verify.terms import Term, key_of
from gistful.verify.wordlists import entries

RELATIONS = entries(
    "dep/intj/meta/punct/case/preconj/predet root/ROOT nsubj/csubj nsubjpass/csubjpass expl agent "
    "dobj dative attr/acomp/oprd appos conj cc acl relcl advcl/parataxis ccomp xcomp prep pobj "
    "pcomp aux auxpass neg mark det poss amod compound/nmod nummod/quantmod advmod/prt npadvmod"
)
TAGS = entries(
    "other noun/NN nouns/NNS name/NNP/NNPS pronoun/PRP/PRP$ relative/WDT/WP/WP$/WRB "
    "finite/VBD/VBZ/VBP modal/MD participle/VBN gerund/VBG infinitive/VB adjective/JJ/JJR/JJS "
    "adverb/RB/RBR/RBS/RP preposition/IN/TO determiner/DT/PDT number/CD"
)
ENTITIES = entries(
    "none role person/PERSON group/ORG people/NORP place/GPE/LOC/FAC time/DATE/TIME "
    "amount/MONEY/PERCENT/QUANTITY/CARDINAL/ORDINAL thing/EVENT/LANGUAGE/LAW/PRODUCT/WORK_OF_ART"
)
_COMMON = ("NN", "NNS")
_WORD = re.compile(r"\w+|.")
_PERSONAL = 0.02  # of a noun's uses
_LOWER_CASE, _TITLE_CASE, _RUN_TOGETHER = 0.25, 0.02, 0.06  # shares of the sentences


@dataclass
class Lesson:
    """A sentence, term by term."""

    cues: list[tuple[str, ...]]
    heads: list[int]
    relation: list[str]
    tag: list[str]
    entity: list[str]


def lessons(labelled: list[tuple[str, list]]) -> Iterator[Lesson]:
    """Some are written as text is found: without capitals, or run on as captions are."""
    random, waiting, personal = Random(0), None, personal_nouns(labelled)
    for text, tokens in labelled:
        if waiting:
            text, tokens = _run_together(*waiting, text, tokens)
            waiting = None
        elif random.random() < _RUN_TOGETHER and len(tokens) < 25:
            waiting = text, tokens
            continue
        style = random.random()
        styled = text.lower() if style < _LOWER_CASE else text
        styled = text.title() if style > 1 - _TITLE_CASE else styled
        terms = read_terms(styled, "en")
        if len(styled) == len(text) and len(terms) > 2:
            columns = zip(*labels(terms, tokens, personal), strict=True)
            yield Lesson(cues(styled, terms), *map(list, columns))


def personal_nouns(labelled: list[tuple[str, list]]) -> set[str]:
    """The keys of nouns for people: those that "who" follows, or that go with a person's name."""
    uses, votes = Counter(), Counter()
    for text, tokens in labelled:
        _, heads, relations, tags, entities = zip(*tokens, strict=True)
        keys = [key_of(_WORD.match(text, start)[0], "en") for start, *_ in tokens]
        for token, head in enumerate(heads):
            uses[keys[token]] += tags[token] in _COMMON
            if relations[token] in ("appos", "compound"):
                if tags[token] in _COMMON and entities[head] == "PERSON":
                    votes[keys[token]] += 1
                if relations[token] == "appos" and entities[token] == "PERSON":
                    votes[keys[head]] += tags[head] in _COMMON
            elif relations[head] == "relcl" and keys[token] in ("who", "which"):
                votes[keys[heads[head]]] += 1 if keys[token] == "who" else -2
            elif relations[token] == "nsubj" and keys[head] in ("say", "tell"):
                votes[keys[token]] += 0.1
    return {key for key, count in votes.items() if count >= 1 + _PERSONAL * uses[key] and uses[key]}


def _run_together(first: str, ours: list, second: str, theirs: list) -> tuple[str, list]:
    first = f"{first[:-1] if first.endswith('.') else first} "
    ours = [token for token in ours if token[0] < len(first) - 1]
    ours = [(start, min(head, len(ours) - 1), *rest) for start, head, *rest in ours]
    moved = [(start + len(first), head + len(ours), *rest) for start, head, *rest in theirs]
    return first + second, ours + moved


def labels(
    terms: list[Term], tokens: list, personal: set[str]
) -> Iterator[tuple[int, str, str, str]]:
    """A term takes its highest token's labels. Marks that are no term are climbed through."""
    starts, heads, relations, tags, entities = zip(*tokens, strict=True)
    owners = {}
    for place, term in enumerate(terms):
        for token in range(bisect(starts, term.start) - 1, bisect(starts, term.end - 1)):
            owners.setdefault(token, place if term.text else place - 1)
    for place, term in enumerate(terms):
        token = bisect(starts, term.start) - 1
        if owners.get(token) != place:  # a currency sign, or the second term of one token
            yield max(owners.get(token, place - 1), 0), "dep", "other", "none"
            continue
        tag, entity = TAGS.get(tags[token], "other"), ENTITIES.get(entities[token], "none")
        if tags[token] in _COMMON and term.key in personal:
            entity = "role"
        while heads[token] != token and owners.get(heads[token], place) == place:
            token = heads[token]
        head = place if heads[token] == token else owners[heads[token]]
        yield head, RELATIONS[relations[token]], tag, entity

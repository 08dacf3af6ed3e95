"""Edits that break one fact of a true sentence."""

import re

from gistful.verify.facts.speakers import credited
from gistful.verify.terms import CONTENT, Term, run_around
from gistful.verify.wordlists import OPPOSITES
from recipes.support.setting import AUXILIARIES, Setting, is_verb

_SMALL_NUMBERS = [
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "twelve",
    "twenty",
]
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
_KINDRED = [
    group.split()
    for group in (
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        "January February March April May June July August September October November December",
        "seconds minutes hours days weeks months years decades",
        "second minute hour day week month year decade",
        "miles kilometers meters feet inches yards acres km",
        "pounds dollars euros percent kilograms tons points",
        "hundreds thousands millions dozens",
        "he she",
        "his her their",
    )
]
_OPPOSED = [[side.split(",") for side in entry.split(":")] for entry in OPPOSITES.split()]


def change_number(at: Setting) -> str:
    term = at.terms[at.of_kind("number")]
    if term.text.lower() in _ORDINALS:
        new = at.pick(_ORDINALS)
    elif term.text.lower() == "one" and at.random.random() < 0.8:
        raise IndexError
    elif at.random.random() < 0.75:
        _, terms, place = at.borrow(
            lambda terms, n: (
                terms[n].kind == "number" and terms[n].certain and terms[n].key != term.key
            ),
            0,
        )
        new = terms[place].text
    elif term.text.isdecimal():
        new = str(abs(int(term.text) + at.pick([-2, -1, 1, 2, 3, 10])))
    else:
        new = at.pick(_SMALL_NUMBERS)
    return at.put(term, term, new)


def change_kindred(at: Setting) -> str:
    """Another day, month, unit or pronoun; where there is one, one that the document has."""
    options = [
        (term, group)
        for term in at.terms
        for group in _KINDRED
        if term.text.lower() in map(str.lower, group)
        and term.kind != "function"
        and (term.kind != "word" or term.text.endswith("s"))
        and (term.kind != "pronoun" or at.random.random() < 0.1)
    ]
    if re.search("[$£€]", at.text) and at.random.random() < 0.5:
        return re.sub("[$£€]", at.pick("$£€"), at.text, count=1)
    term, group = at.pick(options)
    others = [word for word in group if word.lower() != term.text.lower()]
    present = [word for word in others if len(at.index.mentions(word))]
    new = at.pick(present if present and at.random.random() < 0.8 else others)
    return at.put(term, term, new.lower() if term.text.islower() else new)


def swap_name(at: Setting, place: int | None = None) -> str:
    run = run_around(at.terms, at.of_kind("name") if place is None else place)
    keys = {at.terms[one].key for one in run}
    by_speaker = place is not None and at.random.random() < 0.6

    def is_another(terms: list[Term], place: int) -> bool:
        if terms[place].kind != "name" or (by_speaker and place not in credited(terms)):
            return False
        whole = {terms[one].key for one in run_around(terms, place)}
        return keys.isdisjoint(whole) and terms[place].key not in ("cnn", "lrb", "rrb")

    _, terms, found = at.borrow(is_another, foreign=0.08)
    other = [terms[one].text for one in run_around(terms, found)]
    if len(run) > 1 and at.random.random() < 0.25:
        part = at.terms[at.pick(run[-2:])]
        return at.put(part, part, terms[found].text)
    new = " ".join(other[-at.pick([1, 2, 2, 3]) :])
    return at.put(at.terms[run[0]], at.terms[run[-1]], new)


def swap_speaker(at: Setting) -> str:
    place = at.pick(credited(at.terms))
    return swap_name(at, place)


def name_pronoun(at: Setting) -> str:
    """A name from far away in place of "he" or "she"."""
    term = at.pick([term for term in at.terms if term.text.lower() in ("he", "she")])
    before = range(max(at.near - 4, 0), at.near + 1)
    recent = {one.key for number in (0, *before) for one in at.index.terms(number)}

    def is_distant(terms: list[Term], place: int) -> bool:
        whole = {terms[one].key for one in run_around(terms, place)}
        return terms[place].kind == "name" and recent.isdisjoint(whole)

    _, terms, place = at.borrow(is_distant, 0)
    return at.put(term, term, " ".join(terms[one].text for one in run_around(terms, place)[-2:]))


def trade_places(at: Setting) -> str:
    """Two names or two numbers of the sentence change places."""
    kind = at.pick(["name", "name", "number"])
    runs = sorted({run_around(at.terms, at.of_kind(kind)) for _ in range(3)}, key=min)
    first, second = runs[0], runs[1]
    between = {term.key for term in at.terms[first.stop : second.start]}
    if between <= {"and", "or", "of"}:
        raise IndexError
    a, b, c, d = (
        at.terms[first[0]].start,
        at.terms[first[-1]].end,
        at.terms[second[0]].start,
        at.terms[second[-1]].end,
    )
    return at.text[:a] + at.text[c:d] + at.text[b:c] + at.text[a:b] + at.text[d:]


def add_negation(at: Setting) -> str:
    verbs = [place for place in range(1, len(at.terms)) if is_verb(at.terms, place)]
    verbs += [
        n for n, term in enumerate(at.terms) if term.key == "to" and at.random.random() < 0.15
    ]
    place = verbs[0] if at.random.random() < 0.5 else at.pick(verbs)
    term = at.terms[place]
    if any(one.kind == "negation" for one in at.terms[max(place - 2, 0) : place + 3]):
        raise IndexError
    if term.key in AUXILIARIES:
        return at.put(
            term, term, term.text + at.pick([" not", " not", " not", " never", " no longer", " no"])
        )
    denial = at.pick(
        ["did not", "didn't", "does not", "never", "not", "won't", "failed to", "refused to"]
    )
    return at.put(term, term, f"{'not' if term.key == 'to' else denial} {term.text}")


def drop_negation(at: Setting) -> str:
    place = at.pick(
        [n for n, t in enumerate(at.terms) if t.kind == "negation" or t.key == "without"]
    )
    term, before = at.terms[place], at.terms[place - 1]
    if place and before.key == "do" and at.random.random() < 0.5:
        return at.put(before, term, "")
    if term.text.lower() not in ("not", "never", "no"):
        if term.text[-1] == "t" and len(term.text) <= 3 and place:
            return at.put(before, term, before.text)
        return at.put(
            term,
            term,
            {"without": "with", "cannot": "can"}.get(
                term.key if term.kind != "negation" else term.text, "some"
            ),
        )
    return at.put(term, term, at.pick(["", "", "", "also", "a"]))


def drop_denial(at: Setting) -> str:
    denials = r"(?i)\b(fail(s|ed)? to|refus(es|ed) to|declined to|"
    denials += r"un(?=able|likely|aware|known|\w+ed\b)|yet to|false(ly)?) ?"
    if re.search(r"\bden(ies|ied)\b", at.text):
        return re.sub(r"\bden(ies|ied)\b", at.pick(["admits", "confirmed", "said"]), at.text)
    found = at.pick(
        [
            one
            for one in re.finditer(denials, at.text)
            if not re.match("(?i)unit|under|unv", at.text[one.start() :])
        ]
    )
    return at.text[: found.start()] + at.text[found.end() :]


def oppose(at: Setting) -> str:
    options = [
        (term, other)
        for term in at.terms
        for sides in _OPPOSED
        for side, other in (sides, sides[::-1])
        if (term.key in side or term.text.lower() in side) and term.key not in ("for", "with", "up")
    ]
    term, other = at.pick(options)
    return at.put(term, term, at.pick([word for word in other if word != term.key]))


def change_word(at: Setting) -> str:
    """Another of the document's words: how a swapped name looks where capitals do not tell."""
    term = at.terms[at.of_kind("word")]
    _, terms, place = at.borrow(
        lambda terms, n: terms[n].kind == "word" and terms[n].usage.frequency < 8, 0
    )
    return at.put(term, term, terms[place].text)


def splice(at: Setting) -> str:
    """The start of the sentence with the end of another, joined where it might pass for prose."""
    ours = {term.key for term in at.terms if term.kind in CONTENT}
    for _ in range(6):
        text, terms = at.other(foreign=0.03)
        if len(terms) < 8 or len(ours & {term.key for term in terms}) > 0.6 * len(ours):
            continue
        mine, theirs = range(1, len(at.terms) - 1), range(2, len(terms) - 3)
        way = at.random.random()
        if way < 0.4:  # our subject, their predicate
            cut = next((n for n in mine if is_verb(at.terms, n)), 0)
            join = next((n for n in theirs if is_verb(terms, n)), 0)
            subject = terms[:join]
            if any(
                one.kind == "pronoun"
                or one.key in {t.key for t in at.terms[:cut] if t.kind in CONTENT}
                for one in subject
            ):
                continue
        elif way < 0.75:  # at a word that both have
            joints = [
                (n, m) for n in mine[2:] for m in theirs if at.terms[n].key == terms[m].key != "and"
            ]
            cut, join = at.pick(joints or [(0, 0)])
        else:
            cut, join = at.pick(mine[len(mine) // 3 :]), at.pick(theirs[len(theirs) // 4 :])
        if not any(term.kind in CONTENT for term in at.terms[:cut]):
            continue
        if cut and join and sum(t.kind in CONTENT and t.key not in ours for t in terms[join:]) >= 2:
            end = next((t.start for t in terms[join + 6 :] if t.pause), len(text))
            if at.random.random() < 0.3 and way >= 0.4:  # or the other way round
                return text[: terms[join].start] + at.text[at.terms[cut].start :]
            return at.text[: at.terms[cut].start] + text[terms[join].start : end]
    raise IndexError


def short_circuit(at: Setting) -> str:
    """The first subject with the predicate of a later one."""
    verbs = [place for place in range(1, len(at.terms) - 3) if is_verb(at.terms, place)]
    later = [
        place
        for place in verbs[1:]
        if place > verbs[0] + 4
        and at.terms[place - 1].kind in ("word", "name")
        and not at.terms[place].pause
        and (at.terms[place].key in AUXILIARIES or at.terms[place - 1].kind == "name")
    ]
    return at.text[: at.terms[verbs[0]].start] + at.text[at.terms[at.pick(later)].start :]


def invent(at: Setting) -> str:
    """A clause that the source says nothing of, added to the sentence or in place of its end."""
    text, terms, place = at.borrow(
        lambda terms, n: (
            (is_verb(terms, n) or terms[n].key in ("after", "because", "to", "for"))
            and sum(term.kind == "word" for term in terms[n : n + 9]) >= 4
        ),
        foreign=1,
    )
    clause = text[terms[place].start : terms[place : place + 9][-1].end]
    verbs = [term for n, term in enumerate(at.terms) if n and is_verb(at.terms, n)]
    if verbs and at.random.random() < 0.6:
        return at.text[: at.pick(verbs).start] + clause + "."
    return f"{at.text.rstrip('. ')} {clause}."


CORRUPTIONS = {
    change_number: 9,
    change_kindred: 4,
    swap_name: 7,
    swap_speaker: 9,
    name_pronoun: 1.5,
    trade_places: 1.2,
    add_negation: 2,
    drop_negation: 20,
    drop_denial: 6,
    oppose: 0.9,
    change_word: 0.4,
    splice: 5,
    short_circuit: 3,
    invent: 0.6,
}
"""How often each is tried. The rarely applicable are tried more."""

"""Describes each term of an aligned claim to the model, as a list of named facts.

Facts that start with "en" rest on English word lists. The model is also trained without them.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np

from gistful.verify import lexicon
from gistful.verify.alignment import Alignment
from gistful.verify.fit import measure_fit
from gistful.verify.speakers import credited, last_mention, speaker_of
from gistful.verify.subjects import closeness, shape, subject_of
from gistful.verify.terms import CONTENT, Term, key_of, run_around
from gistful.verify.wordlists import OPPOSITES

_COUNTS = (1, 2, 3, 5, 8, 14)
_FITS = (0.1, 0.35, 0.7, 1.2, 1.8, 2.6, 3.6, 5)
_MARGINS = (-2, -1, -0.4, 0, 0.3, 0.7, 1.2, 2, 3)
_SCOPE = 5  # the terms that a negation reaches


def describe(alignment: Alignment) -> list[list[str]]:
    claim = _Claim(alignment)
    return [list(claim.facts(number)) for number in range(len(alignment.terms))]


class _Claim:
    """What the facts about a claim's terms have in common, worked out once."""

    def __init__(self, alignment: Alignment) -> None:
        self.alignment = alignment
        self.terms, self.places = alignment.terms, alignment.places
        self.passages = passages = alignment.passages
        self.english = alignment.index.language == "en"
        self.counts = Counter(term.key for term in self.terms)
        self.keys = set(self.counts)
        self.aligned = [(n, place) for n, place in enumerate(self.places) if place is not None]
        self.used = Counter(passages.sentence[place] for _, place in self.aligned)
        self.credited = credited(self.terms)
        self.fit = fit = measure_fit(alignment)
        self.ordered = fit.left + fit.right
        self.kinds = np.array([term.kind for term in passages.terms], dtype=str)

    def facts(self, number: int) -> Iterator[str]:
        term, place = self.terms[number], self.places[number]
        kind, status = term.kind, self.alignment.origins[number].status
        state = "aligned" if place is not None else status
        yield f"{kind} {state}"
        yield f"pause {term.pause} {term.quoted}"
        if self.english and kind in ("word", "name"):
            yield f"en frequency {kind} {term.usage.frequency} {state}"
            if place is None:
                yield f"en supplied {term.usage.supplied} {state}"
        elif self.english and kind in ("function", "pronoun", "speech", "negation"):
            yield f"en is {term.key if kind != 'negation' else term.text.lower()} {place is None}"
        if kind == "number":
            yield f"number {term.certain} {term.text[0].isdigit()} {state}"
        if kind in CONTENT and self.counts[term.key] > 1:
            sentences = (self.passages.keys_of(sentence) for sentence in self.used)
            yield f"repeated {kind} {any(keys.count(term.key) > 1 for keys in sentences)}"
        if place is None:
            yield from self._unaligned(number)
        else:
            yield from self._polarity(number, place)
            yield from self._joint(number, place)
            if number == self.aligned[-1][0]:
                yield from self._left_behind("end", place)
        if kind != "function" and self.passages.terms:
            yield from self._rivals(number)
        if kind == "name" and self.aligned:
            yield from self._name(number)

    def _neighbours(self, number: int) -> tuple[tuple[int, int] | None, tuple[int, int] | None]:
        """The nearest aligned terms on either side, with their places."""
        before, after = bisect(self.aligned, (number, -1)), bisect(self.aligned, (number + 1, -1))
        return (
            self.aligned[before - 1] if before else None,
            self.aligned[after] if after < len(self.aligned) else None,
        )

    def _unaligned(self, number: int) -> Iterator[str]:
        """What the source has where the claim has this term."""
        term, passages = self.terms[number], self.passages
        before, after = self._neighbours(number)
        sentences = {passages.sentence[side[1]] for side in (before, after) if side}
        nearby = {key for sentence in sentences for key in passages.keys_of(sentence)}
        yield f"in sentence {term.kind} {term.key in nearby}"
        slot: list[Term] = []
        if before and after and len(sentences) == 1 and before[1] < after[1]:
            slot = passages.terms[before[1] + 1 : after[1]]
            yield f"slot {term.kind} {_count(len(slot))} {min(after[0] - before[0] - 1, 3)}"
        else:
            yield f"no slot {term.kind} {before is None} {after is None}"
            slot += self._following(before[1])[:3] if before else []
            slot += self._preceding(after[1])[-3:] if after else []
        slot = [other for other in slot[:8] if other.key not in self.keys]
        for kind in {other.kind for other in slot}:
            yield f"replaces {term.kind} {kind}"
        if term.kind == "negation":
            around = (other for number in sentences for other in self.alignment.index.terms(number))
            for denial in {_denial(other) for other in around}:
                yield f"{'en ' * (denial == 'denial')}negation beside {denial}"
        if self.english:
            dropped = nearby - self.keys
            if opposed := _opposites().get(term.key, set()) & dropped:
                yield f"en opposite {term.key in nearby} {any(one.key in opposed for one in slot)}"
            if term.kind == "word" and term.key not in nearby:
                stands_for = lexicon.english().stands_for
                yield f"en paraphrase {any(stands_for(term.key, key) for key in nearby)}"
                yield f"en paraphrase here {any(stands_for(term.key, one.key) for one in slot)}"
                yield f"en same root {any(key[:4] == term.key[:4] for key in dropped)}"
            if f"un{term.key}" in dropped or term.key.removeprefix("un") in dropped:
                yield f"en un {term.key.startswith('un')} {_negated(self.terms, number)}"

    def _polarity(self, number: int, place: int) -> Iterator[str]:
        ours, theirs = _negated(self.terms, number), _negated(self.passages.terms, place)
        if ours != "no" or theirs != "no":
            soft = "denial" in (ours, theirs)
            yield f"{'en ' * soft}negated {ours} {theirs} {self.terms[number].kind in CONTENT}"
            if (ours == "no") != (theirs == "no"):
                yield f"negation differs {ours == 'no'} {'not' in self.keys} {soft}"
        if self.terms[number].quoted != self.passages.terms[place].quoted:
            yield f"quoted only {self.terms[number].quoted}"

    def _joint(self, number: int, place: int) -> Iterator[str]:
        """How the source gets from the aligned term before this one to this one."""
        passages = self.passages
        before, _ = self._neighbours(number)
        if before is None:
            yield f"opens {min(number, 3)}"
            yield from self._passed_over("start", number, place)
            return
        last_number, last = before
        distance = passages.sentence[place] - passages.sentence[last]
        inserted = sum(term.kind in CONTENT for term in self.terms[last_number + 1 : number])
        if place == last + 1 and not distance:
            yield f"follows {min(number - last_number - 1, 2)} {min(inserted, 2)}"
            if passages.terms[place].pause != self.terms[number].pause:
                yield f"repunctuated {passages.terms[place].pause} {self.terms[number].pause}"
            return
        move = "cross" if distance else "skip" if place > last else "back"
        yield f"{move} inserting {min(inserted, 3)} {min(number - last_number - 1, 2)}"
        yield f"{move} from {self.terms[last_number].kind} to {self.terms[number].kind}"
        yield f"{move} runs {self._run(last_number, -1)} {self._run(number, 1)}"
        yield f"{move} after {_count(sum(term.kind in CONTENT for term in self.terms[:number]))}"
        if distance:
            yield from self._splice(number, last, place)
        else:
            yield f"{move} by {_count(abs(place - last) - 1)}"
            between = passages.terms[min(last, place) + 1 : max(last, place) + 1]
            yield f"{move} pauses {min(sum(bool(term.pause) for term in between), 3)}"
            for kind in {term.kind for term in between[:-1] if term.key not in self.keys}:
                yield f"{move} over {kind}"
        if inserted < 3:
            yield from self._left_behind(move, last)
            yield from self._passed_over(move, number, place)
        if self._preceding(place)[-1:] and passages.keys[place - 1] == passages.keys[last]:
            yield f"{move} at shared {self.terms[last_number].kind}"
        if self._following(last)[:1] and passages.keys[last + 1] == passages.keys[place]:
            yield f"{move} to shared {self.terms[number].kind}"

    def _splice(self, number: int, last: int, place: int) -> Iterator[str]:
        """Whether two sentences that the claim joins are about the same things."""
        passages = self.passages
        first, second = passages.sentence[last], passages.sentence[place]
        yield f"cross by {second > first} {_count(abs(second - first))}"
        yield f"cross sizes {_count(self.used[first]) // 2} {_count(self.used[second]) // 2}"
        for side, terms, other in (
            ("earlier", self.terms[:number], second),
            ("later", self.terms[number:], first),
        ):
            there = set(passages.keys_of(other))
            for kind in ("name", "word"):
                wanted = {term.key for term in terms if term.kind == kind}
                yield f"cross {side} {kind} {min(len(wanted), 3)} {min(len(wanted & there), 2)}"
        content = {term.key for term in self.alignment.index.terms(first) if term.kind in CONTENT}
        yield f"cross shares {min(len(content.intersection(passages.keys_of(second))), 4)}"

    def _left_behind(self, move: str, place: int) -> Iterator[str]:
        """What came next in the source, where the claim leaves it."""
        rest = self._following(place)
        if not rest:
            yield f"{move} leaves nothing"
            return
        yield f"{move} leaves {rest[0].pause} {rest[0].kind} {rest[0].key in self.keys}"
        if self.english and rest[0].kind in ("function", "pronoun"):
            yield f"en {move} leaves {rest[0].key}"
        for term in rest[:_SCOPE]:
            if term.pause:
                break
            if term.kind == "negation":
                yield f"{move} leaves negation {'not' in self.keys}"

    def _passed_over(self, move: str, number: int, place: int) -> Iterator[str]:
        """What came before in the source, where the claim takes it up: often the real subject."""
        passed = self._preceding(place)
        if not passed:
            yield f"{move} passes nothing"
            return
        last = passed[-1]
        yield f"{move} passes {self.passages.terms[place].pause} {last.kind} {last.key in self.keys}"
        if self.english and last.kind in ("function", "pronoun"):
            yield f"en {move} passes {last.key}"
        earlier = {term.key for term in self.terms[:number]}
        weighty = [term for term in passed if term.kind != "function"]
        dropped = sum(term.kind in CONTENT and term.key not in self.keys for term in passed)
        kept = sum(term.kind in CONTENT and term.key in earlier for term in passed)
        yield f"{move} drops {_count(dropped)} keeps {min(kept, 2)}"
        for role, term in zip(("head", "nearest"), weighty[:1] + weighty[-1:], strict=False):
            where = "earlier" if term.key in earlier else term.key in self.keys
            yield f"{move} {role} {term.kind} {where}"
        if number and move != "skip":
            yield from self._subjects(move, subject_of(self.terms[:number]), place)
        if self.english and passed[0].kind in ("function", "pronoun") and move == "cross":
            yield f"en cross head {passed[0].key}"

    def _subjects(self, move: str, ours: list[Term], place: int) -> Iterator[str]:
        """The claim's subject against the one that it displaces."""
        passed = self._preceding(place)
        if self.passages.terms[place].pause == ",":  # after an aside, the subject is further back
            passed = [*passed, Term("", 0, "", "function", pause=",")]
        theirs = subject_of(passed)
        if {term.key for term in ours if term.kind in CONTENT} & {term.key for term in theirs}:
            yield f"{move} subject shared {shape(ours)}"
            return
        yield f"{move} subject {shape(ours)} for {shape(theirs)}"
        if {shape(ours), shape(theirs)}.isdisjoint(("none", "pronoun", "long")):
            close = closeness(self.alignment.index, ours, theirs)
            yield f"subjects close {close} {shape(ours) == 'name'} {shape(theirs) == 'name'}"

    def _rivals(self, number: int) -> Iterator[str]:
        """How well the term fits where the source has it, against others of its kind."""
        term, fit = self.terms[number], self.fit
        kind, ordered = term.kind, self.ordered[number]
        run = run_around(self.terms, number)
        own = fit.same[run.start : run.stop].any(axis=0)
        mine = ordered * own
        best, loose = int(mine.argmax()), fit.loose[number]
        if found := own[best]:
            yield f"fits left {kind} {bisect(_FITS, fit.left[number, best])} {run.start == 0}"
            yield f"fits right {kind} {bisect(_FITS, fit.right[number, best])}"
        own_loose = (loose * own).max()
        yield f"fits loosely {kind} {bisect(_FITS, own_loose)}"
        others = ordered * ((self.kinds == kind) & ~own)
        rival = int(others.argmax())
        if others[rival] > _FITS[0]:
            whole = [self.passages.keys[one] for one in run_around(self.passages.terms, rival)]
            if own[run_around(self.passages.terms, rival)].any():
                return
            claimed = not self.keys.isdisjoint(whole)
            yield f"rival {kind} {bisect(_FITS, others[rival])} {claimed}"
            yield f"rival leads {kind} {bisect(_MARGINS, others[rival] - mine[best])} {claimed}"
            sides = min(fit.left[number, rival], fit.right[number, rival])
            yield f"rival both sides {kind} {bisect(_FITS, sides)} {others[rival] > mine[best]}"
            if kind == "name" and others[rival] > mine[best] and not claimed:
                names = self.terms[run.start : run.stop], [self.passages.terms[rival]]
                yield f"rival close {closeness(self.alignment.index, *names)}"
            yield f"rival loosely {kind} {bisect(_MARGINS, loose[rival] - own_loose)}"
        if kind == "name":
            pronouns = ordered * (self.kinds == "pronoun")
            lead = pronouns.max() - max(others[rival], mine[best])
            yield f"pronoun leads {bisect(_MARGINS, lead)}"
            if self.english and lead > 0:
                yield f"en stands for {self.passages.keys[int(pronouns.argmax())]}"
            if self.english and found:
                ours = self.terms[run.start - 1] if run.start else None
                start = run_around(self.passages.terms, best).start
                theirs = next(iter(self._preceding(start)[-1:]), None)
                yield f"en introduced {_introduction(ours)} {_introduction(theirs)}"
        elif kind == "number" and found:
            ours, theirs = self.terms[number + 1 : number + 2], self._following(best)[:1]
            if ours and theirs:
                yield f"counts {ours[0].kind} {theirs[0].kind} {ours[0].key == theirs[0].key}"

    def _name(self, number: int) -> Iterator[str]:
        """Whether the name is whole, and is the one that the source is speaking of or quoting."""
        index, passages = self.alignment.index, self.passages
        term, run = self.terms[number], run_around(self.terms, number)
        keys = {self.terms[one].key for one in run}
        if number > run.start:
            ends = passages.places.get(term.key, [])
            first = self.terms[number - 1].key
            whole = any(first in passages.keys[max(end - 2, 0) : end] for end in ends)
            partner = any(end and passages.terms[end - 1].kind == "name" for end in ends)
            yield f"name whole {whole} {partner}"
        mentions = index.mentions(term.text)
        yield f"name mentions {_count(len(mentions))}"
        rest = [pair for pair in self.aligned if pair[0] not in run]
        rest = [pair for pair in rest if self.terms[pair[0]].kind != "speech"]
        if not rest:
            return
        place = next((place for one, place in rest if one > number), rest[-1][1])
        sentence = passages.sentence[place]
        if not keys.isdisjoint(passages.keys_of(sentence)):
            yield "name in sentence"
        elif mention := last_mention(index, sentence, 0, keys):
            back, passed, at = mention
            yield f"name back {min(back, 4)} {at < 5}"
            yield f"name behind {_count(passed)}"
        else:
            yield "name far"
        if len(mentions) and term.key not in passages.keys_of(sentence):
            share = bisect((0.05, 0.1, 0.2, 0.35), len(mentions) / len(index.source))
            yield f"name brought in {share} {mentions[0] < sentence} {mentions[0] < 2}"
        main = Counter(passages.sentence[place] for _, place in rest).most_common(1)[0][0]
        known, speaker = speaker_of(index, main)
        role = "speaker" if number in self.credited else "opening" if run.start < 2 else "other"
        credit = {self.terms[one].key for one in self.credited} if role == "speaker" else keys
        yield f"{role} source {known} {not speaker.isdisjoint(keys)} {not speaker.isdisjoint(credit)}"

    def _run(self, number: int, step: int) -> int:
        """About how far the claim copies on from a term, in one direction."""
        length, place = 1, self.places[number] or 0
        while length < 6 and 0 <= number + length * step < len(self.terms):
            if self.places[number + length * step] != place + length * step:
                break
            length += 1
        return bisect((2, 3, 6), length)

    def _preceding(self, place: int) -> list[Term]:
        passages = self.passages
        return passages.terms[passages.extent[passages.sentence[place]].start : place]

    def _following(self, place: int) -> list[Term]:
        passages = self.passages
        return passages.terms[place + 1 : passages.extent[passages.sentence[place]].stop]


def _count(count: int) -> int:
    return bisect(_COUNTS, count)


def _negated(terms: list[Term], place: int) -> str:
    """How closely a negation comes before a term in its clause."""
    words = 0
    for earlier in range(place - 1, max(place - _SCOPE, 0) - 1, -1):
        if terms[earlier + 1].pause:
            break
        if terms[earlier].kind == "negation":
            return "directly" if earlier == place - 1 else "loosely" if words else "nearly"
        if terms[earlier].denies and words < 2:
            return "denial"
        words += terms[earlier].kind in CONTENT
    return "no"


def _denial(term: Term) -> str:
    return "negation" if term.kind == "negation" else "denial" if term.denies else "other"


def _introduction(before: Term | None) -> str:
    """A hint of what a name names: places come after "in", and bodies after "the"."""
    if before is None:
        return "none"
    return (
        "in"
        if before.key in ("in", "at", "near", "from")
        else "the"
        if before.key == "the"
        else "other"
    )


@cache
def _opposites() -> dict[str, set[str]]:
    opposites: dict[str, set[str]] = {}
    for entry in OPPOSITES.split():
        one, other = ({key_of(word, "en") for word in side.split(",")} for side in entry.split(":"))
        for side, opposed in ((one, other), (other, one)):
            for key in side:
                opposites.setdefault(key, set()).update(opposed - {key})
    return opposites

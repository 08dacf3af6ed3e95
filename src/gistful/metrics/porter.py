"""Porter's stemmer (1980) in the two dialects that ROUGE scorers use, on many words at once.

Step numbers are the paper's. Its measure m counts the places where a consonant follows a vowel.
"""

import numpy as np

from gistful.metrics.arrays import eight_bytes, ranges

_MARGIN = b" " * 8
_SPACE, _Y = b" y"


def _one_of(letters: bytes) -> np.ndarray:
    return np.isin(np.arange(256), list(letters))


_VOWEL, _WXY, _LSZ, _LSYZ = map(_one_of, (b"aeiou", b"wxy", b"lsz", b"lsyz"))


class _Rules:
    """Rules written `suffix>replacement`. Letters before a `|` must match, and then stay."""

    def __init__(self, text: str) -> None:
        rules = [rule.partition(b">")[::2] for rule in text.encode().split()]
        rules.sort(key=lambda rule: -len(rule[0].replace(b"|", b"")))
        endings = [ending.replace(b"|", b"") for ending, _ in rules]
        self.shifts = np.array([64 - 8 * len(ending) for ending in endings], np.uint64)
        self.endings = np.array([int.from_bytes(ending, "little") for ending in endings], np.uint64)
        self.last_letters = _one_of(bytes(ending[-1] for ending in endings))
        self.removed = np.array([len(ending.split(b"|")[-1]) for ending, _ in rules])
        self.added = np.array([len(replacement) for _, replacement in rules])
        self.replacements = np.frombuffer(b"".join(new.ljust(8) for _, new in rules), np.uint8)


_PLURAL = _Rules("sses>ss ies>i ss>ss s")
_EED = _Rules("eed>ee")
_ED_ING = _Rules("eed>eed ed ing")
_LOST_E = _Rules("at>ate bl>ble iz>ize")
_STEP_2 = (
    "ational>ate ation>ate ator>ate tional>tion enci>ence anci>ance izer>ize ization>ize bli>ble "
    "biliti>ble alli>al alism>al aliti>al entli>ent eli>e ousli>ous ousness>ous iveness>ive "
    "iviti>ive fulness>ful"
)
_STEP_3 = _Rules("icate>ic iciti>ic ical>ic alize>al ative ful ness")
_STEP_4 = "al ance ence er ic able ible ant ement ou ism ate iti ous ive ize"
_LL = _Rules("l|l")

_PERL_STEP_2 = [_Rules(f"{_STEP_2} logi>log")]
_PERL_STEP_4 = [_Rules(_STEP_4), _Rules("ment"), _Rules("ent s|ion t|ion")]
_NLTK_STEP_2 = [_Rules("alli>al"), _Rules(f"{_STEP_2} fulli>ful l|ogi>og")]
_NLTK_STEP_4 = [_Rules(f"{_STEP_4} ment ent s|ion t|ion")]
_NLTK_IES, _NLTK_IED = _Rules("ies>ie"), _Rules("ied>ie")


class _Words:
    """Words side by side in one buffer. A stem is `letters[start:end]`, and only `end` moves."""

    def __init__(self, words: list[bytes]) -> None:
        text = bytearray(_MARGIN + b" ".join(words) + _MARGIN)
        self.letters = np.frombuffer(text, np.uint8)
        self._eights = eight_bytes(self.letters)
        spaces = (self.letters == _SPACE).nonzero()[0]
        self.start, self.end = spaces[7:-8] + 1, spaces[8:-7].copy()
        self.vowel = self._find_vowels()

        # Where a stem must end, at the earliest, to hold a vowel, to have m > 0 and to have m > 1.
        never = [len(text)] * 2
        vowels = np.append(self.vowel.nonzero()[0] + 1, never)
        measures = np.append((self.vowel[:-1] > self.vowel[1:]).nonzero()[0] + 2, never)
        first = measures.searchsorted(self.start + 2)
        self.with_vowel = vowels[vowels.searchsorted(self.start + 1)]
        self.measure_1, self.measure_2 = measures[first], measures[first + 1]

    def _find_vowels(self) -> np.ndarray:
        """A y is a vowel after a consonant, so along a run of them every other one is."""
        vowel = _VOWEL.take(self.letters)
        ys = (self.letters == _Y).nonzero()[0]
        run_start = np.maximum.accumulate(np.where(self.letters[ys - 1] != _Y, ys, 0))
        after_consonant = ~vowel[run_start - 1] & (self.letters[run_start - 1] != _SPACE)
        vowel[ys] = after_consonant == ((ys - run_start) % 2 == 0)
        return vowel

    def ending_in(self, letter: str, among: np.ndarray) -> np.ndarray:
        return among[self.letters[self.end[among] - 1] == ord(letter)]

    def apply(self, rules: _Rules, earliest: np.ndarray, among: np.ndarray) -> np.ndarray:
        """Replace each word's longest suffix, if it starts late enough. Says which changed."""
        among = among[rules.last_letters.take(self.letters.take(self.end.take(among) - 1))]
        tails = self._eights[self.end[among] - 8]
        matches = (tails >> rules.shifts[:, None]) == rules.endings[:, None]
        found = matches.any(axis=0).nonzero()[0]
        if not len(found):
            return found
        among, rule = among[found], matches[:, found].argmax(axis=0)
        cut = self.end[among] - rules.removed[rule]
        allowed = cut >= earliest[among]
        among, rule, cut = among[allowed], rule[allowed], cut[allowed]
        added = rules.added[rule]
        self.letters[ranges(cut, added)] = rules.replacements[ranges(8 * rule, added)]
        self.end[among] = cut + added
        return among

    def is_short(self, among: np.ndarray, end: np.ndarray, nltk: bool) -> np.ndarray:
        """Whether the stems that end at `end` have m = 1 and end consonant, vowel, consonant."""
        length = end - self.start[among]
        closed = self.vowel[end - 2] & ~self.vowel[end - 1] & (end < self.measure_2[among])
        third = (length > 2) & ~self.vowel[end - 3] & ~_WXY[self.letters[end - 1]]
        return closed & (third | (nltk & (length == 2)))

    def stems(self) -> list[bytes]:
        self.letters[self.end] = _SPACE
        return self.letters[ranges(self.start, self.end - self.start + 1)].tobytes().split()


def stem(words: list[bytes], nltk: bool) -> list[bytes]:
    """The stems of lower-case words, by NLTK's rules or else by ROUGE-1.5.5's.

    Words of up to three letters stay as they are.
    """
    if not words:
        return []
    batch = _Words(words)
    among = (batch.end - batch.start > 3).nonzero()[0]
    _remove_inflections(batch, among, nltk)
    for rules in [*(_NLTK_STEP_2 if nltk else _PERL_STEP_2), _STEP_3]:
        batch.apply(rules, batch.measure_1, among)
    for rules in _NLTK_STEP_4 if nltk else _PERL_STEP_4:
        batch.apply(rules, batch.measure_2, among)

    final_e = batch.ending_in("e", among)
    cut = batch.end[final_e] - 1
    batch.end[final_e] -= (cut >= batch.measure_1[final_e]) & ~batch.is_short(final_e, cut, nltk)
    batch.apply(_LL, batch.measure_2, among)
    return batch.stems()


def _remove_inflections(batch: _Words, among: np.ndarray, nltk: bool) -> None:
    """Steps 1a to 1c."""
    letters, start, end = batch.letters, batch.start, batch.end
    if nltk:
        batch.apply(_NLTK_IES, start, (end - start == 4).nonzero()[0])
    batch.apply(_PLURAL, start, among)
    if nltk:
        batch.apply(_NLTK_IED, start, (end - start == 4).nonzero()[0])

    before = end.copy()
    batch.apply(_ED_ING, batch.with_vowel, among)
    bare = (end < before).nonzero()[0]
    batch.apply(_EED, batch.measure_1, among[end[among] == before[among]])
    batch.apply(_LOST_E, start, bare)
    last = end[bare] - 1
    doubled = (letters[last] == letters[last - 1]) & ~batch.vowel[last]
    doubled &= ~(_LSZ if nltk else _LSYZ)[letters[last]]
    short = batch.is_short(bare, last + 1, nltk) & (letters[last] != ord("e")) & ~doubled
    letters[last[short] + 1] = ord("e")
    end[bare[short]] += 1
    end[bare[doubled & (letters[last] != ord("e"))]] -= 1

    final_y = batch.ending_in("y", among)
    last = end[final_y] - 1
    if nltk:
        turns = (last - start[final_y] > 1) & ~batch.vowel[last - 1]
    else:
        turns = last >= batch.with_vowel[final_y]
    letters[last[turns]] = ord("i")

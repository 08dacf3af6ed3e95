"""Counts what is usual for each English word, and which words summaries put for which."""

import re
from collections import Counter
from functools import cache
from math import log, log2
from pathlib import Path

import numpy as np

from benchmarks.harness import rows
from gistful.text import stop_words
from gistful.verify import lexicon
from gistful.verify.terms import root_of
from gistful.verify.weights import write_weights

WORDS = 34_000
PARAPHRASES = 9_000
_WORD = re.compile(r"[^\W\d_]{2,}")
_WITHIN_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W\d_]{2,}")


@cache
def _key(word: str) -> str:
    return root_of(word.lower(), "en")


def _keys(text: str) -> set[str]:
    return set(map(_key, set(_WORD.findall(text.lower())) - stop_words("en")))


def build(data: Path) -> None:
    sets = [rows(data, name, "train") for name in ("cnndm", "inshorts", "xsum", "scisummnet")]
    documents, written, used, supplied = Counter(), Counter(), Counter(), Counter()
    novelties = []  # the new words of a summary sentence, and the words that it dropped
    for row in (row for one in sets for row in one):
        text = row["document"]
        known = _keys(text)
        documents.update(known)
        written.update(set(_WITHIN_SENTENCE.findall(text)))
        passages = (
            [_keys(part) for part in re.split(r"\. |\n", text)] if len(text) > 600 else [known]
        )
        for line in row["references"][0].splitlines():
            keys = _keys(line)
            used.update(keys)
            supplied.update(keys - known)
            closest = max(passages, key=lambda passage: len(passage & keys))
            if len(closest & keys) >= 0.4 * len(keys):
                novelties.append((keys - closest, closest - keys))

    within, capitalized = Counter(), Counter()
    for word, count in written.items():
        within[_key(word)] += count
        capitalized[_key(word)] += count * (not word.islower())
    usages = {}
    for key, count in documents.most_common(WORDS):
        frequency = min(max(int(log2(count) / 1.4), 1), 9)
        capitals = int(10 * (capitalized[key] + 0.1) / (within[key] + 0.3))
        novelty = int(10 * (supplied[key] + 0.3) / (used[key] + 3))
        usages[lexicon.hashed(key)] = 100 * frequency + 10 * min(capitals, 9) + novelty
    common = {key for key in documents if capitalized[key] < 0.7 * within[key]}
    arrays = {
        "hashes": np.array(sorted(usages), dtype=np.uint32),
        "usages": np.array([usages[one] for one in sorted(usages)], dtype=np.uint16),
        "paraphrases": np.array(sorted(_paraphrases(novelties, common)), dtype=np.uint32),
    }
    write_weights(lexicon.FILE, arrays)
    lexicon.english.cache_clear()


def _paraphrases(novelties: list[tuple[set[str], set[str]]], common: set[str]) -> list[int]:
    """The pairs of a new and a dropped word that meet far more often than chance has them."""
    new, dropped, pairs = Counter(), Counter(), Counter()
    for ours, theirs in novelties:
        ours, theirs = ours & common, theirs & common
        new.update(ours)
        dropped.update(theirs)
        pairs.update((one, other) for one in ours for other in theirs)
    surprise = {}
    for (one, other), count in pairs.items():
        lift = count * len(novelties) / (new[one] * dropped[other])
        if count >= 3 and lift > 6:
            surprise[f"{one} {other}"] = count * log(lift)
    return [
        lexicon.hashed(pair)
        for pair in sorted(surprise, key=lambda pair: (-surprise[pair], pair))[:PARAPHRASES]
    ]

"""What is usual for an English word, from counts over news and papers. Words are stored hashed."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from gistful.verify.weights import Weights

FILE = Path(__file__).with_name("lexicon.safetensors")


class Usage(NamedTuple):
    """Each from 0 to 9."""

    frequency: int  # 0 for a word that was not met
    capitalized: int  # tenths of its uses within a sentence
    supplied: int  # tenths of its uses in a summary where the source did not have it


UNSEEN = Usage(0, 0, 0)


@dataclass(frozen=True)
class Lexicon:
    hashes: np.ndarray  # sorted
    usages: np.ndarray  # a `Usage` as three decimal digits
    paraphrases: frozenset[int]

    def usage(self, key: str) -> Usage:
        wanted = np.uint32(hashed(key))
        place = self.hashes.searchsorted(wanted)
        if place == len(self.hashes) or self.hashes[place] != wanted:
            return UNSEEN
        digits = int(self.usages[place])
        return Usage(digits // 100, digits // 10 % 10, digits % 10)

    def stands_for(self, key: str, source_key: str) -> bool:
        """Whether summaries tend to bring in the one word where their source has the other."""
        return hashed(f"{key} {source_key}") in self.paraphrases


def hashed(key: str) -> int:
    return crc32(key.encode(errors="replace"))


@cache
def english() -> Lexicon:
    arrays = Weights(FILE)
    return Lexicon(arrays["hashes"], arrays["usages"], frozenset(arrays["paraphrases"].tolist()))

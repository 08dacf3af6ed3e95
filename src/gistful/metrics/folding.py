"""Text to bytes in which words are lower-case and everything between them is white space."""

import re
import unicodedata
from collections.abc import Sequence

from gistful.text.words import UNSPACED

_ASCII = bytes(range(128))
_ASCII_WORDS = bytes(
    byte if bytes([byte]).isalnum() or byte == ord("\n") else ord(" ")
    for byte in bytes(range(256)).lower()
)
_UTF8_WORDS = _ASCII_WORDS[:128] + bytes(range(128, 256))
_FEW = 12  # so many different characters are quicker to replace one by one than to translate


class _Folds(dict[int, str]):
    """What stands for each character: its plain lower-case form, or a space.

    Where a script has no spaces, each character becomes a word.
    """

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in "\n\xad\u200c\u200d" or 0xFE00 <= code <= 0xFE0F:
            folded = "\n" * (character == "\n")  # the others are hints to the typesetter
        elif category[0] == "L" or category in ("Mn", "Mc", "Nd", "Nl"):
            folded = unicodedata.normalize("NFKC", character.replace("İ", "i")).casefold()
            folded = re.sub(f"[{UNSPACED}]", r" \g<0> ", folded)
        else:
            folded = " "
        self[code] = folded
        return folded


_FOLDS = _Folds()


def fold(texts: Sequence[str], dialect: str) -> tuple[bytes, list[int]]:
    """The texts, each after a line feed and the last before one, and their sizes in bytes.

    The Perl script and rouge-score know only ASCII letters and digits.
    """
    encoded = [text.encode() if text.isascii() else _encode(text, dialect) for text in texts]
    table = _UTF8_WORDS if dialect == "unicode" else _ASCII_WORDS
    return b"\n".join([b"", *encoded, b""]).translate(table), list(map(len, encoded))


def _encode(text: str, dialect: str) -> bytes:
    if dialect == "rouge-score":
        text = text.lower()
    elif dialect == "unicode":
        text = unicodedata.normalize("NFC", text)
        beyond_ascii = set(text.encode("utf-8", "replace").translate(None, _ASCII).decode())
        if len(beyond_ascii) > _FEW:
            text = text.translate(_FOLDS)
        else:
            for character in sorted(beyond_ascii):
                text = text.replace(character, _FOLDS[ord(character)])
    return text.encode("utf-8", "replace")

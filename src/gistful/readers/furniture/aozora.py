"""The conventions of Japanese e-texts, as Aozora Bunko set them."""

import re

_READING = re.compile(r"《[\u3040-\u30ff／″＼]+》")  # kana only: Chinese puts titles in 《》
_LEGEND = re.compile(r"^-{20,}\n【テキスト中に現れる記号について】.*?^-{20,}$", re.M | re.S)
_COLOPHON = re.compile(r"^底本[：:]", re.M)
_RARE_CHARACTER = re.compile(
    r"※［＃[^］\n]{0,100}?(?:([12])-(\d\d?)-(\d\d?)|U\+([0-9A-F]{4,5}))[^］\n]{0,40}］"
)
_EDITORS_NOTE = re.compile(r"［＃[^］\n]{0,300}］")


def without_annotations(text: str) -> str:
    """The text less its reading aids, editor's notes, legend and colophon."""
    if "［＃" not in text and not (
        "《" in text and ("底本" in text or len(_READING.findall(text)) > 2)
    ):
        return text
    text = _COLOPHON.split(_LEGEND.sub("", text, count=1), maxsplit=1)[0]
    text = _EDITORS_NOTE.sub("", _RARE_CHARACTER.sub(_rare_character, text))
    return _READING.sub("", text).replace("｜", "")


def _rare_character(note: re.Match[str]) -> str:
    """The character that a note names by its code point, or its place in JIS X 0213."""
    plane, row, cell, code_point = note.groups()
    if code_point:
        return chr(int(code_point, 16)).encode(errors="replace").decode()
    code = bytes([min(0xA0 + int(row), 0xFF), min(0xA0 + int(cell), 0xFF)])
    return (b"\x8f" * (plane == "2") + code).decode("euc_jis_2004", errors="replace")

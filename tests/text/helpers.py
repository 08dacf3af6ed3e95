from hypothesis import strategies as st

from gistful import Document
from gistful.text import Source, split_sentences

_PIECES = [
    *(
        "The ",
        "ferry",
        " runs",
        "Dr. ",
        "e.g. ",
        "U.S. ",
        "3",
        "Ann: ",
        "Bob: ",
        "0:12",
        "word " * 30,
    ),
    *(
        ". ",
        ".",
        "? ",
        "!",
        "...",
        " . ",
        ", ",
        ":",
        '"',
        "'",
        "“",
        "”",
        "(",
        ")",
        "``",
        "''",
        "[1]",
    ),
    *("\n", "\n\n", "\r\n", " ", "\t", "\u00a0", "- ", "1. ", "# ", "==", "|", "图书馆" * 20, "。"),
    *("\ud800", "\0", "\ufeff", "é", "😀", "घर।"),
]
awkward_text = st.lists(st.sampled_from(_PIECES), max_size=60).map("".join)


def source_of(*texts, language=None):
    return Source([Document(text) for text in texts], language)


def sentences_of(text, language="en"):
    return [text[start:end] for start, end in split_sentences(text, language)]

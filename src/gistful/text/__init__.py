"""Paragraphs, sentences, words, stems and language: each found once, in a `Source`."""

from gistful.text.language import detect_language
from gistful.text.layout import paragraphs
from gistful.text.lexicon import stem
from gistful.text.matrix import SparseMatrix
from gistful.text.sentences import join_sentences, split_sentences
from gistful.text.source import Source
from gistful.text.stopwords import stop_words
from gistful.text.tokens import Tokens
from gistful.text.words import count_words, tokenize

__all__ = [
    "Source",
    "SparseMatrix",
    "Tokens",
    "count_words",
    "detect_language",
    "join_sentences",
    "paragraphs",
    "split_sentences",
    "stem",
    "stop_words",
    "tokenize",
]

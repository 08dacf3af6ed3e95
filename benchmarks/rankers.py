"""The extractive methods against sumy and summa: speed, growth with the text, and ROUGE."""

import argparse
import gc
import random
import re
import tracemalloc
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import sentencex
import summa.summarizer
from nltk import word_tokenize
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.luhn import LuhnSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

import gistful
from benchmarks.harness import parser, print_table, rows, seconds
from gistful.text.lexicon import forget

METHODS = (
    *("lead", "luhn", "textrank", "lexrank", "lsa", "pacsum", "hiporank"),
    *("coverage", "autoencoder", "extractive"),
)
SUMY = {
    "luhn": LuhnSummarizer,
    "textrank": TextRankSummarizer,
    "lexrank": LexRankSummarizer,
    "lsa": LsaSummarizer,
}
SETS = {
    "cnndm": {},
    "pubmed": {"words": 200},
    "scisummnet": {"words": 110},
    "qmsum": {"words": 80},
    "duc2004_task2": {"words": 100},
}


class OfflineTokenizer:
    """sumy's own words, but sentences from sentencex: sumy's splitter needs a download."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return [sentence.strip() for sentence in sentencex.segment("en", paragraph)]

    def to_words(self, sentence: str) -> list[str]:
        return list(filter(Tokenizer._is_word, word_tokenize(sentence, preserve_line=True)))


class FastTokenizer(OfflineTokenizer):
    """sumy at its fastest, with one regular expression in place of its word tokenizer."""

    to_words = re.compile(r"[^\W\d_](?:[^\W\d_]|['-])*").findall


def sumy(method: str, tokenizer: OfflineTokenizer) -> Callable[[str], object]:
    summarizer = SUMY[method](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return lambda text: summarizer(PlaintextParser.from_string(text, tokenizer).document, 3)


def milliseconds(tools: Sequence[Callable[[str], object]], texts: list[str]) -> list[float]:
    """Each tool's time for a text that it has not seen, the tools taking turns on 50 at a time."""
    totals = [0.0] * len(tools)
    forget()  # the stems of an earlier run
    for tool in tools:
        tool(texts[0])
    for first in range(1, len(texts), 50):
        for number, tool in enumerate(tools):
            gc.collect()  # so that no tool pays for another's garbage
            totals[number] += seconds(partial(list, map(tool, texts[first : first + 50])))
    return [1000 * total / (len(texts) - 1) for total in totals]


def news(options: argparse.Namespace) -> None:
    articles = [row["document"] for row in rows(options.data, "cnndm", limit=options.limit or 500)]

    def line(method: str, ours: float, peer: str, theirs: float) -> list[str]:
        return [f"`{method}`", f"{ours:.2f}", peer, f"{theirs:.2f}", f"{theirs / ours:.1f}×"]

    def lines() -> Iterator[list[str]]:
        for method in SUMY:
            peers = sumy(method, OfflineTokenizer()), sumy(method, FastTokenizer())
            summarizer = gistful.Summarizer(method=method, sentences=3)
            ours, usual, fastest = milliseconds([summarizer, *peers], articles)
            yield line(method, ours, "sumy", usual)
            yield line(method, ours, "sumy, regex words", fastest)
        peer = partial(summa.summarizer.summarize, words=60)
        summarizer = gistful.Summarizer(method="extractive", words=60)
        ours, theirs = milliseconds([summarizer, peer], articles)
        yield line("extractive", ours, "summa", theirs)

    print_table(["Method", "ms an article", "Peer", "Peer's ms", "Ratio"], lines())


def long_texts(options: argparse.Namespace, *sizes: int) -> list[str]:
    """Texts of about so many words: news stories in a seeded order, none used twice in one text."""
    splits = ("train", "validation", "test")
    stories = [row["document"] for split in splits for row in rows(options.data, "cnndm", split)]
    random.Random(0).shuffle(stories)
    totals = list(accumulate(len(story.split()) for story in stories))
    return ["\n\n".join(stories[: bisect_left(totals, words) + 1]) for words in sizes]


def book(options: argparse.Namespace) -> None:
    (text,) = long_texts(options, 50_000)
    theirs = seconds(partial(summa.summarizer.summarize, text, words=300))

    def line(method: str) -> list[str]:
        summarizer = gistful.Summarizer(method=method, words=300)
        summarizer(text[:2_000])
        forget()
        ours = seconds(partial(summarizer, text))
        return [f"`{method}`", f"{1000 * ours:.0f}", f"{theirs / ours:.0f}×"]

    header = ["Method", "ms for 50,000 words", f"Against summa's {theirs:.1f} s"]
    print_table(header, map(line, options.method or METHODS))


def growth(options: argparse.Namespace) -> None:
    texts = long_texts(options, 50_000, 500_000, 5_000_000)

    def megabytes(work: Callable[[], object]) -> float:
        tracemalloc.start()
        work()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return peak / 2**20

    def line(method: str) -> list[str]:
        summarizer = gistful.Summarizer(method=method, words=300)
        jobs = [partial(summarizer, text) for text in texts]
        jobs[0]()
        costs = []
        for job in jobs:
            forget()  # every size starts with no word stemmed
            gc.collect()
            costs.append(megabytes(job) if options.memory else 1000 * seconds(job))
        steps = [f"{costs[i] / costs[i - 1]:.1f}×" for i in (1, 2)]
        return [f"`{method}`", *(f"{cost:,.0f}" for cost in costs), ", ".join(steps)]

    unit = "MB" if options.memory else "ms"
    sizes = [f"{unit}, {len(text.split()):,} words" for text in texts]
    print_table(["Method", *sizes, "Growth"], map(line, options.method or METHODS))


def quality(options: argparse.Namespace) -> None:
    sets = {name: rows(options.data, name, limit=options.limit) for name in SETS}

    def cell(method: str, name: str) -> str:
        summarizer = gistful.Summarizer(method=method, **SETS[name])
        summaries = [summarize(summarizer, row) for row in sets[name]]
        scores = gistful.rouge(summaries, [row["references"] for row in sets[name]])
        return " / ".join(f"{100 * scores[n].f1:.1f}" for n in ("ROUGE-1", "ROUGE-2"))

    print_table(
        ["Method", *(f"`{name}` ({len(sets[name])})" for name in SETS)],
        (
            [f"`{method}`", *(cell(method, name) for name in SETS)]
            for method in options.method or METHODS
        ),
    )


def summarize(summarizer: gistful.Summarizer, row: dict[str, Any]) -> str:
    source = row.get("documents") or row["document"]
    return summarizer.with_options(query=row.get("query"))(source).text


def main() -> None:
    parts = {part.__name__: part for part in (news, book, growth, quality)}
    arguments = parser(__doc__)
    arguments.add_argument("--part", choices=parts, action="append", help="default: all")
    arguments.add_argument("--method", choices=METHODS, action="append", help="default: all")
    arguments.add_argument("--limit", type=int, help="rows of each set")
    arguments.add_argument("--memory", action="store_true", help="growth of memory, not time")
    options = arguments.parse_args()
    for part in options.part or parts:
        parts[part](options)


if __name__ == "__main__":
    main()

"""ROUGE of the `extractive` method on the test splits, beside `lead` and sumy's four methods."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import sentencex
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.utils import get_stop_words

import gistful
from benchmarks.harness import parser, print_table, rows
from benchmarks.rankers import SUMY, FastTokenizer

Summarize = Callable[[dict[str, Any]], list[str]]
"""From a row to its summary's sentences."""

LANGUAGES = {"en": "english", "fr": "french", "de": "german"}


@dataclass(frozen=True)
class Task:
    length: dict[str, int]
    peer_length: dict[str, int] | None = None  # where ours is the default, which peers lack
    language: str = "en"
    measure: str = "f1"
    scoring: dict[str, str] = field(default_factory=lambda: {"preset": "rouge-score"})
    with_sumy: bool = False  # it has no queries, and takes minutes on the larger sets


TASKS = {
    "cnndm": Task({}, peer_length={"sentences": 3}, with_sumy=True),
    "cnndm_lower": Task({"sentences": 3}),
    "pubmed": Task({"words": 200}),
    "scisummnet": Task({"words": 110}),
    "qmsum": Task({"words": 80}),
    "duc2004_task2": Task(
        {"words": 100}, measure="recall", scoring={"preset": "perl", "flags": "-n 2 -m -l 100"}
    ),
    "orangesum_fr": Task({"words": 50}, language="fr", scoring={"language": "fr"}, with_sumy=True),
    "klexikon_de": Task({"words": 300}, language="de", scoring={"language": "de"}, with_sumy=True),
}


def ours(method: str, length: dict[str, int]) -> Summarize:
    summarizer = gistful.Summarizer(method=method, **length)

    def summarize(row: dict[str, Any]) -> list[str]:
        asked = summarizer.with_options(query=row["query"]) if "query" in row else summarizer
        return [one.text for one in asked(row.get("documents") or row["document"]).sentences]

    return summarize


class Tokenizer(FastTokenizer):
    def __init__(self, code: str) -> None:
        self.code, self.language = code, LANGUAGES[code]

    def to_sentences(self, paragraph: str) -> list[str]:
        return [sentence.strip() for sentence in sentencex.segment(self.code, paragraph)]


def sumy(method: str, length: dict[str, int], code: str) -> Summarize:
    summarizer = SUMY[method](Stemmer(LANGUAGES[code]))
    summarizer.stop_words = get_stop_words(LANGUAGES[code])
    amount = length.get("sentences") or partial(best_that_fit, length["words"])

    def summarize(row: dict[str, Any]) -> list[str]:
        text = row["document"].replace("\n", "\n\n")  # sumy joins lines that no blank one parts
        document = PlaintextParser.from_string(text, Tokenizer(code)).document
        return [str(sentence) for sentence in summarizer(document, amount)]

    return summarize


def best_that_fit(words: int, rated: list[Any]) -> list[Any]:
    """sumy counts only sentences. This holds it to a number of words, and fills them."""
    chosen = []
    for one in rated:
        if (cost := len(str(one.sentence).split())) <= words:
            chosen.append(one)
            words -= cost
    return chosen or rated[:1]


def lines(data: Path, name: str, tools: list[str], limit: int | None) -> Iterator[list[str]]:
    task, examples = TASKS[name], rows(data, name, limit=limit)
    peer_length = task.peer_length or task.length
    systems = {}
    if "extractive" in tools:
        systems["`extractive`"] = ours("extractive", task.length)
    if "lead" in tools:
        systems["`lead`"] = ours("lead", peer_length)
    if "sumy" in tools and task.with_sumy:
        systems |= {f"sumy {one}": sumy(one, peer_length, task.language) for one in SUMY}

    for system, summarize in systems.items():
        summaries = ["\n".join(summarize(row)) for row in examples]
        references = [row["references"] for row in examples]
        scores = gistful.rouge(summaries, references, stem=True, **task.scoring)
        first, second = scores["ROUGE-1"], scores["ROUGE-2"]
        low, high = getattr(first.interval, task.measure)
        yield [
            f"`{name}` ({len(examples):,})",
            system,
            f"{sum(len(summary.split()) for summary in summaries) / len(summaries):.0f}",
            f"{100 * getattr(first, task.measure):.1f} ± {50 * (high - low):.1f}",
            f"{100 * getattr(second, task.measure):.1f}",
        ]


def main() -> None:
    tools = ["extractive", "lead", "sumy"]
    arguments = parser(__doc__)
    arguments.add_argument("--set", choices=TASKS, action="append", help="default: all")
    arguments.add_argument("--tool", choices=tools, action="append", help="default: all")
    arguments.add_argument("--limit", type=int, help="rows of each set")
    options = arguments.parse_args()
    print_table(
        ["Set (rows)", "System", "Words", "ROUGE-1", "ROUGE-2"],
        (
            line
            for name in options.set or TASKS
            for line in lines(options.data, name, options.tool or tools, options.limit)
        ),
    )


if __name__ == "__main__":
    main()

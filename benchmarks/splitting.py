"""Sentence boundaries against gold ones, and the time to find them: gistful and sentencex."""

from collections.abc import Callable, Iterable
from itertools import accumulate

import sentencex

from benchmarks.harness import parser, print_table, rows, seconds
from gistful.text import split_sentences

Splitter = Callable[[str], list[str]]


def ours(text: str) -> list[str]:
    """Each sentence up to the end of the next, so that bullets are not lost from the count."""
    ends = [end for _, end in split_sentences(text, "en")]
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def library(text: str) -> list[str]:
    return sentencex.segment("en", text)


def boundaries(sentences: Iterable[str]) -> set[int]:
    """Where sentences end, counted in characters other than white space."""
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences)) - {0}


def measure(split: Splitter, examples: list[dict]) -> list[str]:
    right = found = gold = 0
    for example in examples:
        expected = boundaries(example["sentences"])
        last = {max(expected)}  # the end of the text is no achievement
        guessed = boundaries(split(example["document"])) - last
        right += len(guessed & expected)
        found += len(guessed)
        gold += len(expected - last)
    taken = seconds(lambda: [split(example["document"]) for example in examples], repeats=5)
    scores = right / found, right / gold, 2 * right / (found + gold)
    return [*(f"{score:.3f}" for score in scores), f"{taken * 1e6 / gold:.1f}"]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", default="test")
    options = arguments.parse_args()
    sets = {name: rows(options.data, name, options.split) for name in ("ud_gum", "ud_ewt")}
    print_table(
        ["Set", "Rows", "Splitter", "Precision", "Recall", "F1", "µs a sentence"],
        (
            [name, len(examples), splitter, *measure(split, examples)]
            for name, examples in sets.items()
            for splitter, split in (("gistful", ours), ("sentencex", library))
        ),
    )


if __name__ == "__main__":
    main()

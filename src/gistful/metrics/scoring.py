"""ROUGE (Lin, 2004) for a whole corpus: from texts to counts to precision, recall and F."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np

from gistful.errors import GistfulError
from gistful.metrics.arrays import batches, divide, owners
from gistful.metrics.counts import count
from gistful.metrics.scores import Scores
from gistful.metrics.settings import Metric, Settings, configure

_CHARACTERS_AT_ONCE = 1 << 23


def rouge(
    candidates: Iterable[str],
    references: Iterable[Iterable[str] | str],
    *,
    preset: str | None = None,
    flags: str | None = None,
    metrics: Iterable[str] | None = None,
    stem: bool | None = None,
    language: str | None = None,
    stop_words: bool | None = None,
    word_limit: int | None = None,
    byte_limit: int | None = None,
    split: bool | None = None,
    combine: str | None = None,
) -> Scores:
    """Score each candidate against its references: one list of texts for each candidate.

    Each line of a text is a sentence; `split=True` finds the sentences of running text. By default
    the result holds stemmed ROUGE-1, ROUGE-2 and summary-level ROUGE-L, for text in any script.
    `preset` names another scorer or a published set-up, `flags` takes ROUGE-1.5.5's options, and
    the other keywords change whatever those two have set.
    """
    settings = configure(
        preset,
        flags,
        metrics,
        stem=stem,
        language=language,
        stop_words=stop_words,
        word_limit=word_limit,
        byte_limit=byte_limit,
        split=split,
        combine=combine,
    )
    return score(candidates, references, settings)


def score(
    candidates: Iterable[str], references: Iterable[Iterable[str] | str], settings: Settings
) -> Scores:
    """`rouge`, with its settings already made."""
    texts, items = _pair_up(candidates, references)
    if settings.split:
        texts = [sentence_lines(text, settings.language) for text in texts]
    counts = np.concatenate([count(chunk, settings) for chunk in chunks(texts)], axis=2)
    values = [
        _measures(counted, items, Metric.parse(name), settings)
        for name, counted in zip(settings.metrics, counts, strict=True)
    ]
    return Scores(np.array(values), settings)


def sentence_lines(text: str, language: str | None = None) -> str:
    """The text with a line break before each sentence. Nothing but white space is lost."""
    from gistful.text import split_sentences

    lines = []
    for line in text.split("\n"):
        cuts = [0, *(start for start, _ in split_sentences(line, language or "en")[1:]), len(line)]
        lines += [line[start:end].strip() for start, end in pairwise(cuts)]
    return "\n".join(lines)


def chunks(texts: list[str]) -> Iterator[list[str]]:
    """Whole pairs of texts, in amounts that keep memory flat."""
    sizes = np.fromiter(map(len, texts), np.int64, len(texts)) + 32
    for first, last in batches(sizes[::2] + sizes[1::2], _CHARACTERS_AT_ONCE):
        yield texts[2 * first : 2 * last]


def _pair_up(
    candidates: Iterable[str], references: Iterable[Iterable[str] | str]
) -> tuple[list[str], np.ndarray]:
    """Each reference followed by its candidate, and the bounds of each item's pairs."""
    if not (_is_list(candidates) and _is_list(references)):
        raise GistfulError(
            "rouge takes a list of candidates and a list of references for each. "
            "For one summary, call gistful.rouge([summary], [[reference]])."
        )
    candidates, references = list(candidates), list(references)
    if len(candidates) != len(references):
        raise GistfulError(
            f"There are {len(candidates):,} candidates but references for {len(references):,}. "
            "Give one list of references for each candidate."
        )
    if not candidates:
        raise GistfulError("There is nothing to score. Give at least one candidate.")
    groups: list[Any] = references
    if not set(map(type, groups)) <= {list, tuple}:
        groups = [list(group) if _is_list(group) else [group] for group in groups]
    sizes = list(map(len, groups))
    if 0 in sizes:
        raise GistfulError(f"Item {sizes.index(0) + 1} has no references. Give it at least one.")
    texts = [""] * (2 * sum(sizes))
    texts[::2] = chain.from_iterable(groups)
    texts[1::2] = chain.from_iterable(map(repeat, candidates, sizes))
    bounds = np.cumsum([0, *sizes])
    if not all(issubclass(kind, str) for kind in set(map(type, texts))):
        wrong = next(place for place, text in enumerate(texts) if not isinstance(text, str))
        raise GistfulError(
            f"Item {bounds.searchsorted(wrong // 2, 'right')} holds a "
            f"{type(texts[wrong]).__name__}. Give each candidate and reference as a str."
        )
    return texts, bounds


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _measures(
    counts: np.ndarray, items: np.ndarray, metric: Metric, settings: Settings
) -> np.ndarray:
    """Each item's precision, recall and F, from the counts against each of its references."""
    if settings.combine == "pooled":
        return _ratios(np.add.reduceat(counts, items[:-1], axis=1), metric, settings)
    values = _ratios(counts, metric, settings)
    if values.shape[1] == len(items) - 1:
        return values
    merit = values[2 if settings.combine == "best-f1" else 1]
    if settings.dialect == "perl" and settings.combine == "best-recall":
        # For alignments the script compares unrounded, and with a reference weighted only once.
        if metric.kind == "L":
            merit = divide(counts[0], counts[1])
        elif metric.kind == "W":
            merit = divide(counts[0], counts[1] ** (1 / metric.size)).round(12)
    return values[:, np.lexsort((-merit, owners(items)))[items[:-1]]]


def _ratios(counts: np.ndarray, metric: Metric, settings: Settings) -> np.ndarray:
    hits, reference_size, candidate_size = counts
    precision, recall = divide(hits, candidate_size), divide(hits, reference_size)
    if metric.kind == "W":
        precision, recall = precision ** (1 / metric.size), recall ** (1 / metric.size)
    finish = _five_places if settings.dialect == "perl" else np.asarray
    precision, recall = finish(precision), finish(recall)
    f1 = divide(precision * recall, (1 - settings.alpha) * precision + settings.alpha * recall)
    return np.array([precision, recall, finish(f1)])


def _five_places(values: np.ndarray) -> np.ndarray:
    """Round as C's printf does. NumPy scales first, which can tip a value that is near a half."""
    rounded = values.round(5)
    close = np.abs(values * 1e5 % 1 - 0.5) < 1e-6
    rounded[close] = [round(value, 5) for value in values[close].tolist()]
    return rounded

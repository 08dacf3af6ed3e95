"""How well the check agrees with people, how many corruptions it catches, and what it costs."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean

from scipy.stats import mannwhitneyu, spearmanr

from benchmarks import corruptions, harness
from gistful import Document
from gistful.summary import SUPPORTED
from gistful.text import Source, split_sentences, stem, tokenize
from gistful.verify import Verifier

RATED_SETS = ("qags_cnndm", "aggrefact_cnndm", "aggrefact_xsum", "qags_xsum")
BOOK_WORDS = 150_000

Claims = list[tuple[str, list[str]]]  # documents, each with sentences that are true of it


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text, "en")]


def verifier_for(document: str) -> Verifier:
    return Verifier(Source([Document(document)]))


def overlap(document: str, sentence: str, size: int) -> float:
    """The baseline: the share of a sentence's stemmed n-grams that the document has."""
    ours, theirs = (stem(tokenize(text), "en") for text in (sentence, document))
    known = set(zip(*(theirs[shift:] for shift in range(size)), strict=False))
    grams = list(zip(*(ours[shift:] for shift in range(size)), strict=False))
    return sum(gram in known for gram in grams) / max(len(grams), 1)


def auc(labels: list[int], scores: list[float]) -> float:
    good = [score for label, score in zip(labels, scores, strict=True) if label]
    bad = [score for label, score in zip(labels, scores, strict=True) if not label]
    return mannwhitneyu(good, bad).statistic / (len(good) * len(bad))


def spearman(shares: list[float], scores: list[float]) -> float:
    return spearmanr(shares, scores).statistic


def with_interval(measure, truth: list, scores: list[float]) -> str:
    """The figure, and its 95% interval from resampling rows."""
    random, pairs = Random(0), list(zip(truth, scores, strict=True))
    draws = sorted(
        measure(*zip(*random.choices(pairs, k=len(pairs)), strict=True)) for _ in range(400)
    )
    return f"{measure(truth, scores):.3f} ({draws[10]:.2f} to {draws[-11]:.2f})"


def agreement(data: Path) -> Iterator[list[object]]:
    for name in RATED_SETS:
        rows = harness.rows(data, name)
        ours, words, trigrams = [], [], []
        for row in rows:
            verifier, sentences = verifier_for(row["document"]), sentences_of(row["summary"])
            ours.append(mean(verifier.check(sentence).support for sentence in sentences))
            words.append(mean(overlap(row["document"], sentence, 1) for sentence in sentences))
            trigrams.append(mean(overlap(row["document"], sentence, 3) for sentence in sentences))
        measures = [("AUC", auc, "label")]
        if name == "qags_cnndm":
            measures.insert(0, ("Spearman", spearman, "score"))
        for title, measure, field in measures:
            truth = [row[field] for row in rows]
            baselines = [f"{measure(truth, scores):.3f}" for scores in (words, trigrams)]
            yield [f"`{name}`", len(rows), title, with_interval(measure, truth, ours), *baselines]


def reliability(data: Path) -> Iterator[list[object]]:
    """For each band of support, the share of sentences that people rated as supported."""
    edges = (0, 0.25, 0.5, 0.75, 0.9, 1)
    bands: list[list[int]] = [[] for _ in edges[1:]]
    for row in harness.rows(data, "qags_cnndm") + harness.rows(data, "qags_xsum"):
        verifier = verifier_for(row["document"])
        for sentence in row["sentences"]:
            support = verifier.check(sentence["text"]).support
            bands[bisect(edges[1:-1], support)].append(sentence["label"])
    for (low, high), labels in zip(pairwise(edges), bands, strict=True):
        yield [f"{low} to {high}", len(labels), f"{mean(labels or [0]):.0%}"]


def true_claims(data: Path) -> dict[str, Claims]:
    """Sentences that people rated as supported, and bart-large-cnn's, which nobody rated."""
    rated = [row for row in harness.rows(data, "aggrefact_cnndm") if row["label"]]
    articles = {row["id"]: row["document"] for row in harness.rows(data, "cnndm")}
    return {
        "rated": [(row["document"], sentences_of(row["summary"])) for row in rated],
        "BART": [
            (articles[row["id"]], sentences_of(output))
            for row in harness.rows(data, "cnndm_bart")
            for output in row["outputs"].values()
        ],
    }


def flagged(claims: Claims) -> dict[str, list[bool]]:
    """Whether each true sentence and each corruption of it is called unsupported, by kind."""
    random = Random(0)
    results = {kind: [] for kind in ("true", *(kind.__name__ for kind in corruptions.KINDS))}
    for document, sentences in claims:
        verifier = verifier_for(document)
        for sentence in sentences:
            results["true"].append(verifier.check(sentence).support < SUPPORTED)
            for kind in corruptions.KINDS:
                if broken := kind(sentence, document, random):
                    results[kind.__name__].append(verifier.check(broken).support < SUPPORTED)
    return results


def catching(claims: dict[str, Claims]) -> Iterator[list[object]]:
    columns = [flagged(one) for one in claims.values()]
    for kind in columns[0]:
        cells = [f"{mean(one[kind] or [0]):.1%} of {len(one[kind]):,}" for one in columns]
        yield [kind.replace("_", " "), *cells]
    means = [
        mean(mean(found) for kind, found in one.items() if found and kind != "true")
        for one in columns
    ]
    yield ["mean over the corruptions", *(f"{share:.1%}" for share in means)]


def speed(claims: Claims) -> Iterator[list[object]]:
    """A book is made of articles, so that the same sentences can be checked against both."""
    words, size = 0, 0
    while words < BOOK_WORDS:
        words += len(claims[size][0].split())
        size += 1
    book = "\n\n".join(document for document, _ in claims[:size])
    sentences = [sentence for _, own in claims[: size : size // 10] for sentence in own]
    verifier_for(claims[-1][0]).check(claims[-1][1][0])  # reads the weights
    for title, cases in (("news article", claims[:100]), (f"{words:,} words", [(book, sentences)])):
        first = later = count = 0
        for document, own in cases:
            verifier = verifier_for(document)
            first += harness.seconds(lambda: verifier.check(own[0]))  # noqa: B023
            later += harness.seconds(lambda: list(map(verifier.check, own[1:])))  # noqa: B023
            count += len(own) - 1
        yield [title, f"{1000 * first / len(cases):.1f}", f"{1000 * later / count:.1f}"]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--only", choices=["agreement", "reliability", "corruptions", "speed"])
    arguments = parser.parse_args()
    claims = true_claims(arguments.data)
    if arguments.only in (None, "agreement"):
        header = ["Set", "Rows", "Measure", "Mean support (95% interval)", "Words", "Trigrams"]
        harness.print_table(header, agreement(arguments.data))
    if arguments.only in (None, "reliability"):
        harness.print_table(
            ["Support", "Sentences", "Rated supported"], reliability(arguments.data)
        )
    if arguments.only in (None, "corruptions"):
        harness.print_table(
            ["Flagged", *(f"{name} sentences" for name in claims)], catching(claims)
        )
    if arguments.only in (None, "speed"):
        header = ["Source", "First sentence, with the index (ms)", "Each later sentence (ms)"]
        harness.print_table(header, speed(claims["BART"]))


if __name__ == "__main__":
    main()

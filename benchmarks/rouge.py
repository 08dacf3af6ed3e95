"""ROUGE's speed beside rouge-score and rouge-score-rs, and its agreement with ROUGE-1.5.5."""

import gzip
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import gistful
from benchmarks.harness import parser, print_table, rows, run_command, seconds

PEER_METRICS = ["rouge1", "rouge2", "rougeLsum"]

# What the Perl script gives for each system and metric: the mean of its items, and its printed
# average. DUC 2004 task 2 is recall of ROUGE-1, -2 and -4; the others are F of ROUGE-1, -2 and -L.
PERL_FIGURES = {
    "CLASSY04": "0.37661 0.37615 0.08983 0.08958 0.01511 0.01506",
    "CLASSY11": "0.37201 0.37223 0.09200 0.09203 0.01479 0.01479",
    "Centroid": "0.36399 0.36410 0.07969 0.07973 0.01208 0.01214",
    "DPP": "0.39808 0.39794 0.09615 0.09615 0.01570 0.01572",
    "FreqSum": "0.35286 0.35298 0.08103 0.08113 0.00993 0.00996",
    "GreedyKL": "0.37989 0.37979 0.08538 0.08530 0.01259 0.01259",
    "ICSISumm": "0.38422 0.38405 0.09801 0.09783 0.01731 0.01729",
    "Lead": "0.31444 0.31409 0.06121 0.06114 0.00620 0.00625",
    "LexRank": "0.35960 0.35951 0.07480 0.07469 0.00817 0.00817",
    "OCCAMS_V": "0.38494 0.38503 0.09749 0.09757 0.01322 0.01330",
    "RegSum": "0.38573 0.38565 0.09754 0.09749 0.01606 0.01604",
    "Submodular": "0.39182 0.39181 0.09342 0.09349 0.01386 0.01385",
    "TsSum": "0.35887 0.35879 0.08144 0.08145 0.01029 0.01032",
    "baseline": "0.31291 0.31292 0.11819 0.11821 0.28792 0.28794",
    "pointer-gen": "0.36448 0.36450 0.15667 0.15672 0.33441 0.33444",
    "pointer-gen-cov": "0.39373 0.39375 0.17155 0.17157 0.36237 0.36238",
    "first 8 words": "0.20628 0.20621 0.07039 0.07035 0.19282 0.19276",
}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--cases", type=Path, help="a folder that holds cases.jsonl.gz")
    parts = ["speed", "growth", "long", "agreement"]
    arguments.add_argument("--only", choices=parts, action="append")
    options = arguments.parse_args()
    corpus = rows(options.data, "cnndm_pointer_generator")
    candidates = [row["outputs"]["pointer-gen-cov"] for row in corpus]
    references = [row["references"][0] for row in corpus]
    wanted = options.only or parts

    if "long" in wanted:  # first, for a command's peak memory is never under its parent's
        header = ["Two texts of 20,000 words", "Metrics", "Seconds", "Peak MB"]
        print_table(header, long_pair(candidates, references))
    if "speed" in wanted:
        header = ["Scorer", "Seconds", "Times as fast as rouge-score", "Items whose F differs"]
        print_table(header, speed(candidates, references))
    if "growth" in wanted:
        print_table(["Rows", "Seconds"], growth(candidates, references))
    if "agreement" in wanted:
        checks = [corpus_figures(options.data)]
        if options.cases:
            checks.append(cases(options.cases))
        print_table(["Against ROUGE-1.5.5", "Equal to five places", "Of"], checks)
        sys.exit(any(equal != total for _, equal, total in checks))


def speed(candidates: list[str], references: list[str]) -> Iterator[list[object]]:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score_rs.rouge_scorer import RougeScorer as RustScorer

    google = RougeScorer(PEER_METRICS, use_stemmer=True)
    truth = []
    slowest = seconds(lambda: truth.extend(map(google.score, references, candidates)))
    yield ["rouge-score", f"{slowest:.3f}", 1, 0]

    def line(name, work, f_values):
        found = f_values(work())
        wanted = [item[metric].fmeasure for metric in PEER_METRICS for item in truth]
        differs = np.abs(np.subtract(found, wanted)).reshape(3, -1).max(axis=0) > 1e-9
        taken = seconds(work, repeats=7)
        return [name, f"{taken:.3f}", f"{slowest / taken:.0f}", differs.sum()]

    def rust():
        return RustScorer(PEER_METRICS, use_stemmer=True)

    def theirs(items):
        return [item[metric].fmeasure for metric in PEER_METRICS for item in items]

    def ours(scores):
        return [value for score in scores.values() for value in score.per_item.f1]

    yield line(
        "rouge-score-rs, `score`", lambda: [*map(rust().score, references, candidates)], theirs
    )
    yield line(
        "rouge-score-rs, `score_batch`", lambda: rust().score_batch(references, candidates), theirs
    )
    groups = [[reference] for reference in references]
    for preset in ("rouge-score", "default"):
        yield line(
            f"gistful, preset `{preset}`",
            lambda preset=preset: gistful.rouge(candidates, groups, preset=preset),
            ours,
        )


def growth(candidates: list[str], references: list[str]) -> Iterator[list[object]]:
    for times in (1, 4, 16):
        corpus = candidates * times, references * times
        taken = seconds(lambda corpus=corpus: gistful.rouge(*corpus), repeats=2)
        yield [f"{len(corpus[0]):,}", f"{taken:.3f}"]


def long_pair(candidates: list[str], references: list[str]) -> Iterator[list[object]]:
    """The whole command, on summaries strung together."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("candidate.json", "reference.json")]
        for layout, line_break in (("a sentence a line", "\n"), ("one line", " ")):
            for path, texts in zip(paths, (candidates, references), strict=True):
                words = " \n".join(texts).split(" ")[:20_000]
                path.write_text(json.dumps([" ".join(words).replace("\n", line_break)]))
            for metrics in ("1,2,L", "W-1.2,SU*"):
                command = [sys.executable, "-m", "gistful", "rouge", *paths, "--metrics", metrics]
                taken, memory = run_command(*command)
                yield [layout, f"`{metrics}`", f"{taken:.1f}", f"{memory:.0f}"]


def corpus_figures(data: Path) -> tuple[str, int, int]:
    found = {}

    def score(system, candidates, corpus, flags, metrics, measure):
        scores = gistful.rouge(candidates, [row["references"] for row in corpus], flags=flags)
        found[system] = [
            f"{getattr(figures, measure):.5f}"
            for metric in metrics
            for figures in (scores[metric], scores[metric].bootstrap_mean)
        ]

    topics, peers = rows(data, "duc2004_task2"), rows(data, "duc2004_task2", "peers")
    for system in peers[0]["outputs"]:
        outputs = [row["outputs"][system] for row in peers]
        score(system, outputs, topics, "-n 4 -m -l 100 -x", "124", "recall")
    news = rows(data, "cnndm_pointer_generator")
    for system in news[0]["outputs"]:
        score(system, [row["outputs"][system] for row in news], news, "-n 2 -m", "12L", "f1")
    headlines = rows(data, "gigaword")
    prefixes = [" ".join(row["document"].split(" ")[:8]) for row in headlines]
    score("first 8 words", prefixes, headlines, "-n 2 -m", "12L", "f1")

    equal = [
        ours == theirs
        for system, figures in PERL_FIGURES.items()
        for ours, theirs in zip(found[system], figures.split(), strict=True)
    ]
    return "Corpus means and printed averages", sum(equal), len(equal)


def cases(folder: Path) -> tuple[str, int, int]:
    equal = []
    with gzip.open(folder / "cases.jsonl.gz") as lines:
        for case in map(json.loads, lines):
            scores = gistful.rouge([case["candidate"]], [case["references"]], flags=case["flags"])
            found = {
                name: {"p": s.precision, "r": s.recall, "f": s.f1} for name, s in scores.items()
            }
            equal.append(found == case["expected"])
    return "Cases, each with all its metrics", sum(equal), len(equal)


if __name__ == "__main__":
    main()

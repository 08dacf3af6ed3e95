"""The papers' experiments, and `networks`, which trains and scores every network.

Each prints the gistful commands that it is made of, and ends in a report in the output folder.
A network that has finished training there is used as it is.
"""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from benchmarks import harness
from gistful import datasets, networks
from gistful.models import available_threads
from gistful.training.folder import saved_run

PLAIN = "--set=copy=false", "--set=coverage=false"
HEADLINE_WRITERS = (
    "finetune",
    "pointer-generator",
    "paragraph",
    "transformer",
    "abs",
    "ras",
    "hierarchical",
    "intra-attention",
)


class Bench:
    def __init__(self, arguments):
        self.arguments = arguments
        self.output = arguments.output
        self.output.mkdir(parents=True, exist_ok=True)
        self.store = f"--store={arguments.store or self.output / 'runs.sqlite'}"

    def file(self, dataset, split):
        return self.arguments.data / dataset / f"{split}.jsonl.gz"

    def write(self, name, rows):
        path = self.output / f"{name}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    def splits(self, dataset):
        """A dataset's training and validation files, made up where it has too few of its own."""
        if dataset == "debatepedia":
            rows = harness.rows(self.arguments.data, dataset, "validation")
            return self.write("debates", rows[:600]), self.write("debates-held-out", rows[600:])
        train = self.file(dataset, "train")
        if dataset == "pubmed":
            parts = (harness.rows(self.arguments.data, n, "train") for n in ("pubmed", "sumpubmed"))
            train = self.write("papers", (row for rows in parts for row in rows))
        return train, self.file(dataset, "validation")

    def gistful(self, *words):
        words = [str(word) for word in words]
        if self.arguments.device:
            words.append(f"--device={self.arguments.device}")
        print(f"\n$ gistful {shlex.join(words)}\n", flush=True)
        subprocess.run([sys.executable, "-m", "gistful", *words], check=True)

    def train(self, dataset, runs):
        """From each folder's name to its network and options. Returns their --model options."""
        train, validation = self.splits(dataset)
        common = f"--train={train}", f"--validation={validation}"

        def one(name):
            folder = self.output / name
            if not ((saved := saved_run(folder)) and saved.history.stopped):
                threads = max(available_threads() // self.arguments.at_once, 1)
                limits = f"--minutes={self.arguments.minutes}", f"--threads={threads}"
                self.gistful("train", *runs[name], *common, f"--output={folder}", *limits)
            return f"--model={folder}"

        with ThreadPoolExecutor(self.arguments.at_once) as pool:
            return list(pool.map(one, runs))

    def evaluate(self, report, data, *options):
        limit = [f"--limit={self.arguments.limit}"] if self.arguments.limit else []
        shown = "--format=markdown", f"--report={self.output / report}.html"
        self.gistful("evaluate", data, *options, "--raw", *limit, self.store, *shown)


def first_words(bench, test):
    """The usual baseline for headlines: `lead` takes whole sentences."""
    rows = [
        {"id": each.id, "outputs": {"first 11 words": " ".join(each.documents[0].split()[:11])}}
        for each in datasets.load(test)
    ]
    return f"--outputs={bench.write('first-words', rows)}", "--baseline=first 11 words"


def every_network(bench):
    test = bench.file("inshorts", "test")
    models = bench.train("inshorts", {name: [name] for name in HEADLINE_WRITERS})
    bench.evaluate("inshorts", test, *first_words(bench, test), "--method=headline", *models)

    models = bench.train("debatepedia", {"query-attention": ["query-attention"]})
    methods = "--method=lead", "--method=auto", "--words=15"
    bench.evaluate("debatepedia", bench.file("debatepedia", "test"), *methods, *models)

    names = "summarunner", "sentence-classifier", "sentence-pointer", "tlm"
    models = bench.train("pubmed", {name: [name] for name in names})
    methods = "--method=lead", "--method=auto", "--words=200"
    bench.evaluate("pubmed", bench.file("pubmed", "test"), *methods, *models)


def paragraph(bench):
    """DUC has nothing to train on: one network learns from highlights, the other from headlines."""
    models = bench.train("inshorts", {"abs": ["abs"]})
    models += bench.train("cnndm", {"paragraph-news": ["paragraph"]})
    bench.evaluate("duc-lead", bench.file("duc2004_task2", "test"), "--method=lead", "--words=100")
    bench.evaluate("paragraph", "run:last", *models)


def headlines(bench):
    runs = {
        cell: ["pointer-generator", *PLAIN, f"--set=cell={cell}"] for cell in ("rnn", "gru", "lstm")
    }
    models = bench.train("inshorts", {"transformer": ["transformer"], **runs})
    bench.evaluate("headlines", bench.file("inshorts", "test"), *models)


def textrank(bench):
    """Whole sentences fill about nine tenths of a ceiling, so that is what is matched in length."""
    arguments = bench.arguments
    rows = harness.rows(arguments.data, "cnndm_pointer_generator", limit=arguments.limit)
    words = fmean(len(row["outputs"]["pointer-gen-cov"].split()) for row in rows)
    outputs = f"--outputs={bench.file('cnndm_pointer_generator', 'test')}"
    methods = "--method=lead", "--method=textrank", f"--words={round(words / 0.9)}"
    bench.evaluate(
        "textrank", bench.file("cnndm_lower", "test"), *methods, outputs, "--flags=-n 2 -m"
    )
    study = "--system=textrank", "--system=pointer-gen-cov", bench.store
    print(f"\nTo ask readers: gistful study create last {shlex.join(study)}")


def long_documents(bench):
    test = bench.file("pubmed", "test")
    extractors = bench.train(
        "pubmed", {n: [n] for n in ("sentence-classifier", "sentence-pointer")}
    )
    extracts = {"introduction": "none", "extract": bench.output / "sentence-classifier"}
    runs = {f"tlm-{name}": ["tlm", f"--set=extract={each}"] for name, each in extracts.items()}
    *models, _ = bench.train("pubmed", runs | {"tlm-oracle": ["tlm", "--set=extract=oracle"]})

    # The oracle's extract needs the references, which no summarizer is shown.
    writer = networks.load(bench.output / "tlm-oracle", bench.arguments.device).writer
    rows = []
    for each in datasets.load(test, bench.arguments.limit):
        words = writer.summarize([each])[0].split()[:200]  # the ceiling that the others have
        rows.append({"id": each.id, "outputs": {"tlm-oracle": " ".join(words)}})
    outputs = f"--outputs={bench.write('tlm-oracle', rows)}"
    bench.evaluate(
        "long-documents", test, "--method=lead", *extractors, *models, outputs, "--words=200"
    )


EXPERIMENTS = {
    "networks": every_network,
    "paragraph": paragraph,
    "headlines": headlines,
    "textrank": textrank,
    "long-documents": long_documents,
}


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("experiment", choices=list(EXPERIMENTS))
    parser.add_argument("--output", type=Path, default=Path("experiments"))
    parser.add_argument("--minutes", type=float, default=15, help="of training, for each network")
    parser.add_argument("--at-once", type=int, default=1, help="networks to train side by side")
    parser.add_argument("--limit", type=int, help="test rows")
    parser.add_argument("--device", help="cpu or cuda")
    parser.add_argument("--store", help="a SQLite file, or a PostgreSQL or CockroachDB URL")
    arguments = parser.parse_args()
    EXPERIMENTS[arguments.experiment](Bench(arguments))


if __name__ == "__main__":
    main()

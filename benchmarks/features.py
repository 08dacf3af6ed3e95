"""Every feature: how to make its input at any size, and how each interface asks for it.

gistful is imported inside the functions, so that a first call pays for the import.
"""

import csv
import html
import subprocess
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

Rows = list[dict[str, Any]]
WORDS = 700  # in a usual news article


@dataclass(frozen=True)
class Feature:
    name: str
    usual: int  # the usual size, in `unit`s
    unit: str
    suffix: str
    write: Callable[[Path, Rows, int], None]  # an input of a size, and any files beside it
    call: Callable[[Path], object]
    command: str  # {0} is the input
    route: str | None = None
    form: dict[str, str] = field(default_factory=dict)
    repeats: int = 3


def paragraphs(rows: Rows, words: int) -> list[str]:
    """Running text of about this many words, three sentences to a paragraph."""
    from gistful.text import split_sentences

    sentences = []
    for text in (row["document"] for row in rows):
        for start, end in split_sentences(text, "en"):
            if words > 0:
                sentences.append(" ".join(text[start:end].split()))
                words -= len(sentences[-1].split())
        if words <= 0:
            break
    return [" ".join(sentences[first : first + 3]) for first in range(0, len(sentences), 3)]


def write_document(path: Path, rows: Rows, words: int) -> None:
    """Articles as a file of the format that the path names."""
    from tests.readers import documents

    texts = paragraphs(rows, words)
    plain, escaped = "\n\n".join(texts), [html.escape(text) for text in texts]
    page = "".join(f"<p>{text}</p>" for text in escaped)
    lines = [line for text in texts for line in (*textwrap.wrap(text, 100), "")]
    match path.suffix:
        case ".wav":
            subprocess.run(["espeak-ng", "-w", path, "--stdin"], input=plain.encode(), check=True)
            return
        case ".pdf":
            pages = ([documents.lines(*lines[n : n + 50])] for n in range(0, len(lines), 50))
            content = documents.pdf(*pages)
        case ".docx":
            content = documents.docx("".join(f"<w:p>{documents.run(x)}</w:p>" for x in escaped))
        case ".epub":
            content = documents.epub(page)
        case ".html":
            content = f"<html><body><article>{page}</article></body></html>".encode()
        case ".eml":
            head = "From: a@example.com\nSubject: News\nContent-Type: text/plain; charset=utf-8"
            content = f"{head}\n\n{plain}".encode()
        case ".vtt":
            cues = enumerate(map(html.escape, filter(None, lines)))
            timed = (f"{_clock(n)} --> {_clock(n + 1)}\n{cue}" for n, cue in cues)
            content = "\n\n".join(["WEBVTT", *timed]).encode()
        case _:
            content = plain.encode()
    path.write_bytes(content)


def _clock(second: int) -> str:
    return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}.000"


def write_claims(path: Path, rows: Rows, words: int) -> None:
    write_document(path, rows, words)
    Path(f"{path}.summary").write_text(rows[0]["references"][0], encoding="utf-8")


def _repeated(rows: Rows, count: int) -> Rows:
    return [rows[number % len(rows)] for number in range(count)]


def write_pairs(path: Path, rows: Rows, count: int) -> None:
    """Each article's first 60 words against its reference, a line each."""
    chosen = _repeated(rows, count)
    candidates = (" ".join(row["document"].split()[:60]) for row in chosen)
    references = (" ".join(row["references"][0].split()) for row in chosen)
    path.write_text("\n".join(candidates), encoding="utf-8")
    Path(f"{path}.references").write_text("\n".join(references), encoding="utf-8")


def write_table(path: Path, rows: Rows, count: int) -> None:
    """`count` rows, and four more beside them to validate on."""
    for target, chosen in (path, _repeated(rows, count)), (Path(f"{path}.csv"), rows[-4:]):
        with target.open("w", encoding="utf-8", newline="") as file:
            cells = ((row["document"], row["references"][0]) for row in chosen)
            csv.writer(file).writerows([("document", "highlights"), *cells])


@cache
def _summarizer(method: str) -> Callable[[Path], object]:
    import gistful

    return gistful.Summarizer(method)


def summarize(method: str, path: Path) -> object:
    return _summarizer(method)(path)


def read(path: Path) -> object:
    import gistful

    return gistful.read(path)


def check(path: Path) -> object:
    import gistful

    return gistful.check(path, Path(f"{path}.summary").read_text(encoding="utf-8"))


def rouge(metrics: str, path: Path) -> object:
    import gistful

    files = path, Path(f"{path}.references")
    candidates, references = (file.read_text(encoding="utf-8").split("\n") for file in files)
    return gistful.rouge(candidates, references, metrics=metrics.split(","))


def batch(suffix: str, path: Path) -> object:
    from gistful.batch import run

    return run(path, f"{path}.python{suffix}", column="document", method="extractive")


def evaluate(path: Path, report: bool = False) -> object:
    from gistful.experiment import analysis, evaluation

    results = analysis.Analysis(evaluation.evaluate(path, ["lead", "extractive"], store=False))
    if report:
        from gistful.experiment.report import write_report

        write_report(Path(f"{path}.python.html"), results)
    return results.to_dict()


def train(network: str, path: Path) -> object:
    from gistful import training

    return training.train(network, path, f"{path}.csv", f"{path}.python", epochs=1, device="cpu")


def features() -> dict[str, list[Feature]]:
    """The features of each part of the benchmark."""
    from gistful.pipeline.methods import METHODS

    def method(name: str) -> Feature:
        asked = partial(summarize, name), f"{{0}} --method {name}", "/summarize", {"method": name}
        return Feature(name, WORDS, "words", ".txt", write_document, *asked)

    def reader(suffix: str) -> Feature:
        source = 5_000, "words", suffix, write_document
        return Feature(f"read {suffix}", *source, read, "read {0}", "/read")

    def metric(names: str) -> Feature:
        asked = partial(rouge, names), f"rouge {{0}} {{0}}.references --metrics {names}"
        return Feature(f"rouge {names}", 1_000, "pairs", ".txt", write_pairs, *asked)

    def on_table(name: str, rows: int, call: Callable[[Path], object], command: str) -> Feature:
        return Feature(name, rows, "rows", ".csv", write_table, call, command, repeats=1)

    def batch_to(suffix: str) -> Feature:
        command = f"batch {{0}} --output {{0}}.out{suffix} --column document --method extractive"
        return on_table(f"batch to {suffix}", 200, partial(batch, suffix), command)

    def network(name: str) -> Feature:
        files = "--train {0} --validation {0}.csv --output {0}.out"
        command = f"train {name} {files} --epochs 1 --device cpu"
        return on_table(f"train {name}, an epoch", 16, partial(train, name), command)

    compare = "evaluate {0} --method lead --method extractive --no-store"
    report = partial(evaluate, report=True), compare + " --report {0}.html"
    checking = check, "check {0} {0}.summary", "/check"
    speech = 30, "words", ".wav", write_document
    return {
        "extract": [method(name) for name, each in METHODS.items() if not each.model],
        "rewrite": [method("abstractive"), method("headline")],
        "read": list(
            map(reader, [".txt", ".md", ".html", ".pdf", ".docx", ".epub", ".eml", ".vtt"])
        ),
        "speech": [Feature("read .wav", *speech, read, "read {0}", repeats=1)],
        "check": [Feature("check", WORDS, "words", ".txt", write_claims, *checking)],
        "rouge": list(map(metric, ["1,2,L", "W-1.2", "SU4"])),
        "batch": list(map(batch_to, [".csv", ".xlsx", ".parquet"])),
        "evaluate": [
            on_table("evaluate", 100, evaluate, compare),
            on_table("report", 100, *report),
        ],
        "train": [network("summarunner"), network("pointer-generator")],
    }

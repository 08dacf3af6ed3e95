"""`gistful batch` against the library's own loop, on one core and two, and its memory."""

import csv
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

import psutil

import gistful
from benchmarks import harness


def write_table(path: Path, texts: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text"])
        writer.writerows(enumerate(texts))
    return path


def command(source: Path, output: Path, method: str, *more: str) -> list[str]:
    start = [sys.executable, "-m", "gistful", "batch", str(source), "--output", str(output)]
    return [*start, "--overwrite", "--column", "text", "--method", method, *more]


def speed(folder: Path, texts: list[str], method: str) -> list[str]:
    """The library is timed warm, on texts in memory; the command from its start to its exit."""
    summarizer = gistful.Summarizer(method)
    summarizer(texts[0])
    library = harness.seconds(lambda: deque(summarizer.each(texts), maxlen=0))
    has_model = bool(gistful.summarizer.METHODS[method].model)

    job = command(write_table(folder / "in.csv", texts), folder / "out.csv", method)
    one, _ = harness.run_command(*job, "--workers", "1")
    figures = [method, f"{len(texts):,}", *(f"{len(texts) / each:,.4g}" for each in (library, one))]
    figures.append(f"{library / one:.0%}")
    if has_model:  # one process already uses every core
        return [*figures, "–", "–"]
    two, _ = harness.run_command(*job, "--workers", "2")
    return [*figures, f"{len(texts) / two:,.0f}", f"{one / two:.2f}×"]


def peak_megabytes(arguments: list[str]) -> float:
    """The most that the command and its workers held together, shared pages counted in each."""
    peak = 0
    with psutil.Popen(arguments) as job:
        while job.poll() is None:
            try:
                family = [job, *job.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            except psutil.NoSuchProcess:
                pass
            time.sleep(0.1)
        if job.returncode:
            raise RuntimeError(f"{arguments} failed")
    return peak / 2**20


def memory(folder: Path, counts: list[int], suffix: str) -> Iterator[list[str]]:
    for count in counts:
        texts = (f"Order {number} came late. The box was wet." for number in range(count))
        source = write_table(folder / "in.csv", texts)
        job = command(
            source, folder / f"out{suffix}", "lead", "--sentences", "1", "--language", "en"
        )
        yield [f"{count:,}", suffix, f"{peak_megabytes(job):.0f}"]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--methods", nargs="*", default=["extractive", "textrank", "lead"])
    parser.add_argument("--rows", type=int, default=10_000, help="articles for each method")
    parser.add_argument("--memory", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--suffix", default=".csv", help="the output's format, for --memory")
    arguments = parser.parse_args()
    articles = [row["document"] for row in harness.rows(arguments.data, "cnndm")]
    texts = list(islice(cycle(articles), arguments.rows))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.methods:
            header = ["Method", "Rows", "Library, rows/s", "1 worker", "Share", "2 workers", "Gain"]
            harness.print_table(header, (speed(folder, texts, each) for each in arguments.methods))
        if arguments.memory:
            lines = memory(folder, arguments.memory, arguments.suffix)
            harness.print_table(["Rows", "Output", "Peak MB, all processes"], lines)


if __name__ == "__main__":
    main()

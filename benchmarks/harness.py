"""What every benchmark needs: its arguments, its rows, a clock and a table."""

import argparse
import gzip
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(
        "--data", type=Path, required=True, help="a folder of <dataset>/<split>.jsonl.gz files"
    )
    return arguments


def rows(data: Path, dataset: str, split: str = "test", limit: int | None = None) -> list[Any]:
    with gzip.open(data / dataset / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, limit)]


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The shortest of several timings."""
    timings = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        timings.append(time.perf_counter() - start)
    return min(timings)


# A child starts out with its parent's peak memory, so a small process has to stand between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def run_command(*command: str | Path) -> tuple[float, float]:
    """A whole command's seconds and peak memory in MB (on Linux)."""
    took, peak = subprocess.check_output([sys.executable, "-S", "-c", _MEASURE, *command]).split()
    return float(took), float(peak)


def print_table(header: Sequence[str], lines: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row as soon as it is measured."""
    print("| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for line in lines:
        print("| " + " | ".join(map(str, line)) + " |", flush=True)
    print()

"""Every feature through Python, the command line and HTTP; then the comparisons with peers.

Each feature runs at its usual size and at ten times that. Cold is the first call of a new process
or server, with models already on disk. Warm is the median of later calls, on other inputs.
"""

import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.features import Feature, Rows, features
from benchmarks.harness import parser, print_table, rows, run_command, seconds

PEERS = ["engine", "rankers", "splitting", "rouge", "checking", "batch", "service", "training"]
HEADER = ["Feature", "Input", "Python, cold", "warm", "MB", "Command", "MB"]
HEADER += ["HTTP, cold", "warm", "MB"]
_STRIDE = 40  # rows between one input's first article and the next one's


def cold_and_warm(call: Callable[[Path], object], inputs: list[Path], pid: int | str) -> list[str]:
    """Two timings of `call`, and the peak memory of the process that does the work (on Linux)."""
    cold, *warm = (seconds(partial(call, path)) for path in inputs)
    kilobytes = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    return [_shown(cold), _shown(statistics.median(warm)), f"{int(kilobytes) / 1024:,.0f}"]


def _shown(took: float) -> str:
    return f"{1000 * took:,.{1 if took < 0.01 else 0}f}"


def through_python(feature: Feature, inputs: list[Path]) -> list[str]:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(cold_and_warm, feature.call, inputs, "self").result()


def through_command(feature: Feature, path: Path) -> list[str]:
    arguments = shlex.split(feature.command.format(shlex.quote(str(path))))
    took, peak = run_command(sys.executable, "-m", "gistful", *arguments)
    return [_shown(took), f"{peak:,.0f}"]


def through_http(feature: Feature, inputs: list[Path]) -> list[str]:
    if not feature.route:
        return ["", "", ""]
    # Not at the top, which every new Python process would import before its cold call.
    import httpx2

    from benchmarks.service import serving

    with serving() as server, httpx2.Client(timeout=None, trust_env=False) as client:

        def upload(path: Path) -> None:
            form = dict(feature.form)
            if feature.route == "/check":
                form["summary"] = Path(f"{path}.summary").read_text(encoding="utf-8")
            url = f"http://127.0.0.1:{server.port}{feature.route}"
            files = {"file": (path.name, path.read_bytes())}
            client.post(url, data=form, files=files).raise_for_status()

        return cold_and_warm(upload, inputs, server.pid)


def measure(feature: Feature, articles: Rows) -> Iterator[list[str]]:
    for size in feature.usual, 10 * feature.usual:
        with tempfile.TemporaryDirectory() as folder:
            inputs = [Path(folder, f"{n}{feature.suffix}") for n in range(1 + feature.repeats)]
            for number, path in enumerate(inputs):
                feature.write(path, articles[number * _STRIDE :], size)
            yield [
                feature.name,
                f"{size:,} {feature.unit}",
                *through_python(feature, inputs),
                *through_command(feature, inputs[0]),
                *through_http(feature, inputs),
            ]


def compare_with_peers(data: Path, files: Path | None) -> None:
    runs = {name: ["--data", data] for name in PEERS}
    if files:
        runs["reading"] = ["--files", files]
    failed = []
    for name, arguments in runs.items():
        print(f"## benchmarks.{name}\n", flush=True)
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *arguments]):
            failed.append(name)
    if failed:
        sys.exit(f"These did not finish: {', '.join(failed)}.")


def main() -> None:
    known = features()
    parts = [*known, "peers"]
    arguments = parser(__doc__)
    arguments.add_argument("--parts", nargs="+", choices=parts, default=parts)
    arguments.add_argument("--files", type=Path, help="real documents, for benchmarks.reading")
    given = arguments.parse_args()
    if chosen := [feature for part in given.parts for feature in known.get(part, [])]:
        articles = rows(given.data, "cnndm")[::-1]  # the other benchmarks start from the front
        print("Times are in milliseconds, and MB is peak memory.\n")
        print_table(HEADER, (line for each in chosen for line in measure(each, articles)))
    if "peers" in given.parts:
        compare_with_peers(given.data, given.files)


if __name__ == "__main__":
    main()

"""What `gistful serve` costs over the library, and how it holds up under 64 clients."""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np
import psutil

from benchmarks.harness import parser, print_table, rows, seconds
from gistful import Summarizer

_CLIENTS, _REWRITING_CLIENTS = 64, 8
_QUEUE = 48  # fewer than the clients, so that some are refused


class Served(NamedTuple):
    port: int
    pid: int

    def connect(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection("127.0.0.1", self.port))

    def ask(self, text: str, method: str) -> dict[str, Any] | None:
        with self.connect() as connection:
            return post(connection, text, method)


@contextmanager
def serving() -> Iterator[Served]:
    command = [sys.executable, "-m", "gistful", "serve", "--port", "0", "--queue", str(_QUEUE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Served(int(process.stdout.readline().rpartition(":")[2]), process.pid)
        finally:
            process.terminate()


def post(connection: HTTPConnection, text: str, method: str) -> dict[str, Any] | None:
    """The summary, or None for a clean refusal."""
    body = json.dumps({"text": text, "method": method}).encode()
    connection.request("POST", "/summarize", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    answer: dict[str, Any] = json.load(response)
    if response.status == 503 and response.getheader("Retry-After"):
        return None
    if response.status != 200:
        raise RuntimeError(f"The server answered {response.status}: {answer}")
    return answer


def overhead(server: Served, articles: list[str]) -> None:
    """One client, with each article sent to the library and then to the service."""

    def measure(method: str) -> list[str]:
        summarizer = Summarizer(method)
        with server.connect() as connection:
            calls = (summarizer, partial(post, connection, method=method))
            timings = [[seconds(partial(call, text)) for call in calls] for text in articles]
        library, service = 1000 * np.array(timings[1:]).T  # the first call imports
        added = service - library
        figures = np.median(library), np.median(service), np.median(added), np.quantile(added, 0.99)
        return [f"`{method}`", *(f"{figure:.2f}" for figure in figures)]

    print_table(
        ["Method", "Library, ms", "Service, ms", "Added, median", "Added, 99th percentile"],
        map(measure, ["extractive", "textrank", "lead"]),
    )


def throughput(server: Served, articles: list[str]) -> None:
    """The same articles through `.each`, and from 8 clients that each send one after another."""
    summarizer = Summarizer("abstractive")
    expected: list[dict[str, Any]] = []
    answers: list[dict[str, Any] | None] = []

    def in_bulk(texts: list[str]) -> None:
        expected[:] = (summary.to_dict() for summary in summarizer.each(texts))

    def from_clients(texts: list[str]) -> None:
        with ThreadPoolExecutor(_REWRITING_CLIENTS) as clients:
            answers[:] = clients.map(partial(server.ask, method="abstractive"), texts)

    for run in (in_bulk, from_clients):
        run(articles[:2])  # loads the model
    library, service = (seconds(partial(run, articles)) for run in (in_bulk, from_clients))
    same = sum(answer == summary for answer, summary in zip(answers, expected, strict=True))
    rates = (f"{len(articles) / took:.2f}" for took in (library, service))
    print_table(
        ["`.each`, articles/s", "8 clients, articles/s", "Share", "Same summary"],
        [[*rates, f"{library / service:.0%}", f"{same} of {len(articles)}"]],
    )


def watch(server: Served, duration: float) -> tuple[list[float], list[float]]:
    """The milliseconds that each call to /health takes, and the server's memory in MB then."""
    waits, sizes = [], []
    process, end = psutil.Process(server.pid), time.monotonic() + duration
    with server.connect() as connection:

        def ask() -> None:
            connection.request("GET", "/health")
            assert json.load(connection.getresponse())["status"] == "ok"

        while time.monotonic() < end:
            waits.append(1000 * seconds(ask))
            sizes.append(process.memory_info().rss / 1e6)
            time.sleep(0.05)
    return waits, sizes


def overload(server: Served, articles: list[str], duration: float) -> None:
    """64 clients, 8 of them abstractive, that send again at once even when they are refused."""
    texts = {"extractive": articles, "abstractive": articles[:_REWRITING_CLIENTS]}
    expected = {
        method: [summary.to_dict() for summary in Summarizer(method).each(texts[method])]
        for method in texts
    }
    with ThreadPoolExecutor(_REWRITING_CLIENTS) as clients:  # the first batches claim their memory
        for method in texts:
            list(clients.map(partial(server.ask, method=method), 2 * texts["abstractive"]))

    def client(number: int, end: float) -> Counter[tuple[str, str]]:
        method = "abstractive" if number < _REWRITING_CLIENTS else "extractive"
        cases = cycle(zip(texts[method], expected[method], strict=True))
        outcomes: Counter[tuple[str, str]] = Counter()
        with server.connect() as connection:
            for text, summary in islice(cases, number, None):
                if time.monotonic() > end:
                    break
                answer = post(connection, text, method)
                outcome = "refused" if answer is None else "right" if answer == summary else "other"
                outcomes[method, outcome] += 1
        return outcomes

    # The watcher has a process of its own, or it would measure its wait for the clients' threads.
    with ProcessPoolExecutor(1, get_context("spawn")) as watcher:
        watcher.submit(watch, server, 0).result()
        watching = watcher.submit(watch, server, duration)
        with ThreadPoolExecutor(_CLIENTS) as clients:
            each = clients.map(partial(client, end=time.monotonic() + duration), range(_CLIENTS))
        outcomes = sum(each, Counter())
        waits, sizes = watching.result()

    print_table(
        ["Method", "The library's answer", "Another answer", "Refused with Retry-After"],
        [
            [f"`{method}`", *(outcomes[method, kind] for kind in ("right", "other", "refused"))]
            for method in texts
        ],
    )
    health = statistics.median(waits), np.quantile(waits, 0.99), max(waits)
    peaks = [max(part) for part in np.array_split(sizes, 6)]
    print_table(
        ["`/health`, median ms", "99th percentile", "Slowest", "Peak MB in each sixth of the run"],
        [[*(f"{wait:.0f}" for wait in health), ", ".join(f"{peak:.0f}" for peak in peaks)]],
    )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=["overhead", "throughput", "overload"])
    arguments.add_argument("--rewrites", type=int, default=40, help="articles for throughput")
    arguments.add_argument("--seconds", type=float, default=60, help="the length of the overload")
    options = arguments.parse_args()
    articles = [row["document"] for row in rows(options.data, "cnndm", limit=301)]
    with serving() as server:
        if options.only in (None, "overhead"):
            overhead(server, articles)
        if options.only in (None, "throughput"):
            throughput(server, articles[: options.rewrites])
        if options.only in (None, "overload"):
            overload(server, articles, options.seconds)


if __name__ == "__main__":
    main()

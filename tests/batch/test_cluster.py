"""A real scheduler and real worker processes, all on loopback."""

import os
import signal
import socket

import pytest
from distributed import Client, LocalCluster

from gistful import GistfulError, batch
from gistful.batch import cluster as on_cluster
from gistful.batch.cluster_worker import _TURN_SECONDS
from tests.batch.helpers import (
    LEAD,
    first_sentence,
    interrupt,
    orders,
    read_csv,
    summarized_orders,
    text,
)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


def test_each_worker_loads_once(tmp_path, client):
    def loads():
        from gistful.batch.cluster_worker import _kept

        return _kept.cache_info()[:2]

    source, output = orders(tmp_path, 400), tmp_path / "out.csv"
    batch.run(source, output, scheduler=client.scheduler.address, **LEAD)
    assert read_csv(output) == summarized_orders(400)
    uses, makes = zip(*client.run(loads).values(), strict=True)
    assert sum(uses) > 10
    assert makes == (1, 1)


def test_files_travel_to_the_workers(tmp_path, client):
    (tmp_path / "a.txt").write_text(text(1))
    (tmp_path / "b.pdf").write_bytes(b"%PDF-1.7 and no more")
    batch.run(tmp_path, tmp_path / "out.csv", scheduler=client.scheduler.address, **LEAD)
    _, good, bad = read_csv(tmp_path / "out.csv")
    assert good == ["a.txt", first_sentence(1), ""]
    assert "b.pdf" in bad[2]


def test_a_job_begun_on_the_cluster_resumes_here(tmp_path, client):
    paths = orders(tmp_path, 100), tmp_path / "out.csv"
    interrupt(*paths, scheduler=client.scheduler.address, **LEAD)
    assert 0 < batch.run(*paths, **LEAD).resumed < 100
    assert read_csv(paths[1]) == summarized_orders(100)


def test_slow_rows_are_saved_before_their_chunk_ends(tmp_path, client):
    def set_turn(seconds):
        from gistful.batch import cluster_worker

        cluster_worker._TURN_SECONDS = seconds

    saved = []

    def progress(task, done, total):
        if task.startswith("Summarizing"):
            saved.append(done)

    paths = orders(tmp_path, 64), tmp_path / "out.csv"  # in chunks of 4
    client.run(set_turn, -1)  # so that any row is slow
    try:
        batch.run(*paths, scheduler=client.scheduler.address, progress=progress, **LEAD)
    finally:
        client.run(set_turn, _TURN_SECONDS)
    assert saved == list(range(65))
    assert read_csv(paths[1]) == summarized_orders(64)


def test_a_killed_worker_loses_no_row(tmp_path, client):
    victims = list(client.run(os.getpid).values())[:1]

    def progress(task, done, total):
        if task.startswith("Summarizing") and done and victims:
            assert done < total / 2
            os.kill(victims.pop(), signal.SIGKILL)

    source, output = orders(tmp_path, 3000), tmp_path / "out.csv"
    batch.run(source, output, scheduler=client.scheduler.address, progress=progress, **LEAD)
    assert not victims
    assert read_csv(output) == summarized_orders(3000)


def test_a_missing_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(on_cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(GistfulError, match="No Dask scheduler answers"):
            batch.run(orders(tmp_path, 2), tmp_path / "out.csv", scheduler=address, **LEAD)
        with pytest.raises(GistfulError, match="unknown address scheme"):
            dashboard = address.replace("tcp", "http")
            batch.run(orders(tmp_path, 2), tmp_path / "out.csv", scheduler=dashboard, **LEAD)

import multiprocessing
import os
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import psutil
import pytest

import gistful
from gistful import GistfulError, batch
from tests.batch.helpers import (
    LEAD,
    chat_server,
    interrupt,
    orders,
    read_csv,
    start,
    summarized_orders,
    text,
    wait_until,
)

ROWS = 60


@pytest.fixture
def job(tmp_path):
    """The input and output of a job that was stopped part of the way through."""
    paths = orders(tmp_path, ROWS), tmp_path / "out.csv"
    interrupt(*paths, workers=2, **LEAD)
    assert not paths[1].exists()
    return paths


def test_a_stopped_job_goes_on_with_other_workers(job):
    assert 0 < batch.run(*job, workers=1, threads=1, **LEAD).resumed < ROWS
    assert read_csv(job[1]) == summarized_orders(ROWS)


def test_changed_options_are_noticed(job):
    with pytest.raises(GistfulError, match="the method changed"):
        batch.run(*job, **LEAD | {"method": "luhn"})
    assert batch.run(*job, restart=True, **LEAD | {"method": "luhn"}).resumed == 0


def test_changed_input_is_noticed_though_its_size_and_time_are_not(job):
    status = job[0].stat()
    job[0].write_bytes(job[0].read_bytes().replace(b"dry", b"wet"))
    os.utime(job[0], ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(GistfulError, match="the input changed"):
        batch.run(*job, **LEAD)


def test_a_model_that_was_trained_again_is_noticed(tmp_path):
    paths = orders(tmp_path, ROWS), tmp_path / "out.csv"
    (model := tmp_path / "model").mkdir()
    with chat_server(lambda number: True) as server:  # so that the folder need hold no real model
        options = {"endpoint": server.url, "model": model, "sentences": 1}
        interrupt(*paths, **options)
        (model / "model.safetensors").touch()
        with pytest.raises(GistfulError, match="the model's folder changed"):
            batch.run(*paths, **options)


def test_input_that_changes_during_the_job_is_noticed(tmp_path):
    source = orders(tmp_path, 3)
    with pytest.raises(GistfulError, match="changed while"):
        batch.run(source, tmp_path / "out.csv", progress=lambda *_: orders(tmp_path, 4), **LEAD)
    assert batch.run(orders(tmp_path, 3), tmp_path / "out.csv", **LEAD).resumed == 0


def test_a_newer_or_damaged_journal_is_refused_and_kept(job):
    journal = Path(f"{job[1]}.resume")
    with closing(sqlite3.connect(journal)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(GistfulError, match="newer gistful"):
        batch.run(*job, **LEAD)
    journal.write_text("my notes " * 100)
    with pytest.raises(GistfulError, match="damaged"):
        batch.run(*job, **LEAD)
    assert journal.read_text().startswith("my notes")


def test_a_job_killed_just_after_writing_knows_its_own_output(tmp_path, monkeypatch):
    paths = orders(tmp_path, 3), tmp_path / "out.csv"
    replace = Path.replace

    def replace_and_stop(self, target):
        replace(self, target)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", replace_and_stop)
        batch.run(*paths, **LEAD)
    assert batch.run(*paths, **LEAD).resumed == 3


def test_a_fallback_holds_for_the_whole_job(tmp_path, monkeypatch):
    paths = orders(tmp_path, ROWS), tmp_path / "out.csv"
    empty = str(tmp_path / "cache")
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": empty, "GISTFUL_CACHE": empty}
    script = "import sys, tests.batch.helpers as h; h.interrupt(*sys.argv[1:], sentences=1)"
    subprocess.run(
        [sys.executable, "-c", script, *paths],
        env=offline,
        check=True,
        cwd=Path(__file__).parents[2],
    )
    result = batch.run(*paths, sentences=1)
    assert (result.method, result.resumed > 0) == ("extractive", True)
    assert any("extractive" in notice for notice in result.notices)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_killed_job_redoes_no_finished_row(tmp_path, workers):
    source, output = orders(tmp_path, ROWS), tmp_path / "out.csv"
    released = threading.Event()
    with chat_server(lambda number: number < 40 or released.wait(300)) as server:
        options = {"endpoint": server.url, "model": "any", "sentences": 1, "workers": workers}
        flags = [part for name, value in options.items() for part in (f"--{name}", value)]
        with start(source, "--output", output, *flags) as process:
            try:
                wait_until(lambda: max(server.asked, default=0) >= 40)
                with pytest.raises(GistfulError, match="Another job"):
                    batch.run(source, output, **options)
                children = psutil.Process(process.pid).children()
            finally:
                process.kill()
        wait_until(lambda: not any(map(is_working, children)))
        released.set()
        server.asked.clear()
        result = batch.run(source, output, **options | {"workers": 1})
    assert read_csv(output) == summarized_orders(ROWS)
    assert result.resumed >= 24
    assert server.asked.total() == len(server.asked) == ROWS - result.resumed


def test_a_models_batch_is_saved_whole_before_the_next_begins(tmp_path):
    paths = orders(tmp_path, ROWS), tmp_path / "out.csv"
    with chat_server(lambda number: True) as server:
        options = {"endpoint": server.url, "model": "any", "sentences": 1}
        interrupt(*paths, **options)
        first = len(server.asked)
        assert batch.run(*paths, **options).resumed == first < ROWS


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_endpoint_that_goes_down_stops_the_job_and_fails_no_row(tmp_path):
    paths = orders(tmp_path, ROWS), tmp_path / "out.csv"
    with chat_server(lambda number: number < 10) as server:
        options = {"endpoint": server.url, "model": "any", "sentences": 1}
        with pytest.raises(GistfulError, match="to resume"):
            batch.run(*paths, **options)
        server.allow = lambda number: number != 30
        result = batch.run(*paths, **options)
    assert (result.resumed, result.failed) == (10, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers inherit the patch")
def test_a_row_that_kills_its_worker_fails_alone(tmp_path, monkeypatch):
    begin = gistful.Summarizer.begin

    def deadly(self, source, *arguments, **options):
        if source == text(13) and multiprocessing.parent_process():
            os.kill(os.getpid(), signal.SIGKILL)
        return begin(self, source, *arguments, **options)

    monkeypatch.setattr(gistful.Summarizer, "begin", deadly)
    batch.run(orders(tmp_path, ROWS), tmp_path / "out.csv", workers=2, **LEAD)
    rows, expected = read_csv(tmp_path / "out.csv"), summarized_orders(ROWS)
    assert "worker died" in rows.pop(14)[3]
    assert rows == expected[:14] + expected[15:]

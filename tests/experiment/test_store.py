import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy import func, select, text, update

from gistful import GistfulError
from gistful.datasets import load
from gistful.experiment.evaluation import evaluate
from gistful.experiment.store import Store, schema
from gistful.experiment.store.address import Address
from tests.experiment.helpers import PASSWORD, postgres_server, write_rows


@pytest.fixture(scope="module")
def server():
    with postgres_server() as url:
        yield url


@pytest.fixture
def postgres(server):
    yield server
    with Store(server) as store:
        store.write(schema.metadata.drop_all)


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    return (
        str(tmp_path / "runs.db")
        if request.param == "sqlite"
        else request.getfixturevalue("postgres")
    )


def row_counts(store):
    tables = (schema.runs, schema.examples, schema.systems, schema.results)
    return store.read(lambda c: [c.scalar(select(func.count()).select_from(t)) for t in tables])


def test_a_run_comes_back_as_it_went_in(address, tmp_path):
    rows = [
        {
            "id": "'; DROP TABLE gistful_runs; --",
            "documents": ["Ça va. 好。", "Oui."],
            "references": ["va"],
        },
        {"id": "b", "documents": [], "references": ["x", "y"], "query": "why?"},
    ]
    run = evaluate(write_rows(tmp_path / "data.jsonl", rows), ["lead", "oracle"], store=address)
    with Store(address) as store:
        assert store.load("last") == store.load(run.id[:5]) == run
        (listing,) = store.listings()
    assert (listing.rows, listing.systems, listing.finished) == (2, ["lead", "oracle"], True)


def test_characters_that_databases_refuse_are_replaced_in_a_summary(address, tmp_path):
    odd = "a\0b \ud800"
    data = write_rows(tmp_path / "data.jsonl", [{"references": [odd], "outputs": {"mine": odd}}])
    evaluate(data, store=address)
    with Store(address) as store:
        run = store.load("last")
    assert run.examples[0].references == (odd,)
    assert run.systems[0].results[0].text == "a\ufffdb \ufffd"


def test_deleting_a_run_removes_all_of_it_and_nothing_else(address):
    first, second = (evaluate("sample", ["lead"], limit=n, store=address) for n in (2, 3))
    with Store(address) as store:
        store.delete(first.id)
        assert row_counts(store) == [1, 3, 1, 3]
        assert store.load("last") == second
        with pytest.raises(GistfulError, match="no run"):
            store.load(first.id)


def test_a_sqlite_file_is_private_and_keeps_no_trace_of_deleted_text(tmp_path):
    path = tmp_path / "new" / "runs.db"
    evaluate("sample", ["lead"], store=path)
    assert b"Skerrin" in path.read_bytes()
    with Store(f"sqlite:///{path}") as store:
        store.delete("last")
    assert b"Skerrin" not in path.read_bytes()
    assert path.stat().st_mode & 0o077 == 0


def test_runs_write_at_once_to_a_store_that_does_not_exist_yet(address):
    together = threading.Barrier(3)

    def run(_):
        together.wait()
        return evaluate("sample", ["lead", "luhn"], store=address)

    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(run, range(3)))
    with Store(address) as store:
        assert [store.load(run.id) for run in runs] == runs
        assert row_counts(store) == [3, 36, 6, 72]


def test_a_killed_run_keeps_its_rows_and_is_resumed(address, tmp_path):
    sample = list(load("sample")) * 40
    rows = [{"document": row.documents[0], "references": row.references} for row in sample]
    data = write_rows(tmp_path / "data.jsonl", rows)
    script = f"""if True:
        import time
        from gistful.experiment import evaluation, runner
        runner._ROWS_BETWEEN_SAVES = 50
        def hang(task, done, total):
            if done:
                time.sleep(600)
        evaluation.evaluate({str(data)!r}, ["lead"], store={address!r}, progress=hang)
    """
    with Store(address) as store, subprocess.Popen([sys.executable, "-c", script]) as process:
        try:
            while not any(listing.done for listing in store.listings()):
                assert process.poll() is None
                time.sleep(0.05)
        finally:
            process.kill()
        process.wait()
        partial = store.load("last")
        assert not partial.finished

        resumed = evaluate(data, ["lead"], store=address)
        assert (resumed.id, resumed.finished) == (partial.id, True)
        assert store.load("last") == resumed
    before, after = partial.systems[0].results, resumed.systems[0].results
    assert all(after[row] == before[row] for row in before)  # down to their times
    fresh = evaluate(data, ["lead"], store=False).systems[0].results
    assert all(replace(after[row], seconds=0) == replace(fresh[row], seconds=0) for row in fresh)


def test_a_run_that_was_killed_while_saving_its_rows_is_resumed(address):
    run = evaluate("sample", ["lead"], store=address)
    with Store(address) as store:
        store.write(lambda c: c.execute(schema.results.delete()))
        store.write(
            lambda c: c.execute(schema.examples.delete().where(schema.examples.c.example > 4))
        )
        with pytest.raises(GistfulError, match="Resume it"):
            store.load(run.id)
        resumed = evaluate("sample", ["lead"], store=address)
    assert (resumed.id, resumed.examples, resumed.finished) == (run.id, run.examples, True)


def test_a_newer_schema_is_refused(address):
    with Store(address) as store:
        store.write(
            lambda connection: connection.execute(update(schema.versions).values(version=2))
        )
        with pytest.raises(GistfulError, match=r"schema version 2.*Upgrade"):
            Store(address)
        store.write(
            lambda connection: connection.execute(update(schema.versions).values(version=1))
        )


def test_a_serialization_conflict_is_retried(postgres):
    evaluate("sample", ["lead"], limit=1, store=postgres)
    both_have_read = threading.Barrier(2, timeout=120)
    attempts = []

    def add_one(connection):
        count = connection.scalar(select(schema.runs.c.row_count))
        attempts.append(count)
        if len(attempts) <= 2:
            both_have_read.wait()
        connection.execute(update(schema.runs).values(row_count=count + 1))

    with Store(postgres) as store, ThreadPoolExecutor(2) as pool:
        list(pool.map(store.write, [add_one, add_one]))
        assert attempts == [1, 1, 2]
        assert store.listings()[0].rows == 3


def test_other_errors_are_not_retried(postgres):
    attempts = []

    def divide_by_zero(connection):
        attempts.append(1)
        connection.execute(text("SELECT 1 / 0"))

    with Store(postgres) as store, pytest.raises(GistfulError, match="division by zero"):
        store.write(divide_by_zero)
    assert attempts == [1]


def test_a_password_is_neither_shown_nor_stored(postgres):
    notices = []
    evaluate("sample", ["lead"], limit=1, store=postgres, notify=notices.append)
    assert "postgresql://gistful@127.0.0.1" in notices[0]
    with Store(postgres) as store:
        tables = schema.metadata.tables.values()
        stored = store.read(lambda c: [c.execute(select(table)).all() for table in tables])
        assert "w0rd" not in f"{notices} {stored} {store.address!r}"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda url: url.replace(PASSWORD, "wrong-w0rd"),
        lambda url: url + "_absent",
        lambda url: url.replace(f":{PASSWORD}", "") + "?password=a@w0rd",
        lambda url: url.replace("postgresql", "mysql"),
        lambda url: url.replace("://", ":/"),
        lambda url: url.removeprefix("postgresql://"),
        lambda url: url.replace("/postgres", "x/postgres"),
    ],
)
def test_a_failure_does_not_show_the_password(server, spoil, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    address = spoil(server)
    with pytest.raises(GistfulError) as caught:
        Store(address)
    assert "w0rd" not in "".join(traceback.format_exception(caught.value))
    assert not any(tmp_path.iterdir())


def test_cockroachdb_gets_its_own_dialect():
    address = Address.parse("cockroachdb://me:pw@127.0.0.1:26257/runs?sslmode=verify-full")
    assert (address.url.get_dialect().name, address.url.get_driver_name()) == (
        "cockroachdb",
        "psycopg",
    )
    assert address.url.query == {"sslmode": "verify-full"}
    assert str(address) == "cockroachdb://me@127.0.0.1:26257/runs"


def test_a_file_that_is_not_a_store_is_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Not a database. " * 20)
    with pytest.raises(GistfulError, match="not a database"):
        Store(path)
    assert path.read_text() == "Not a database. " * 20


def test_ctrl_c_as_a_transaction_ends_prints_no_traceback(tmp_path):
    script = """
import contextlib, sys, sqlalchemy
from gistful.experiment.store import Store

def interrupt(*_):
    raise KeyboardInterrupt

with Store(sys.argv[1]) as store, contextlib.suppress(KeyboardInterrupt):
    sqlalchemy.event.listen(sqlalchemy.Pool, "reset", interrupt)
    store.listings()
    print("not interrupted")
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "runs.db"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")

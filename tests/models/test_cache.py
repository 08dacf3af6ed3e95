import errno
import threading
import time

import pytest

from gistful import GistfulError
from gistful.models import cache
from gistful.progress import silent


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("GISTFUL_CACHE", str(tmp_path))
    return cache.model_folder("acme/bart") / "revision"


def write(folder):
    (folder / "weights").write_text("whole")


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), GistfulError)],
)
def test_a_failed_build_leaves_nothing_and_the_next_succeeds(entry, failure, raised):
    def fail(folder):
        (folder / "weights").write_text("half")
        raise failure

    with pytest.raises(raised):
        cache.build_once(entry, fail, silent)
    assert cache.cached_models() == {}
    assert (cache.build_once(entry, write, silent) / "weights").read_text() == "whole"


def test_what_a_killed_build_left_is_not_used(entry):
    (leftover := entry.with_suffix(".partial")).mkdir(parents=True)
    (leftover / "stale").touch()
    assert [path.name for path in cache.build_once(entry, write, silent).iterdir()] == ["weights"]


def test_two_first_runs_build_once(entry):
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.2)
        write(folder)

    runs = [threading.Thread(target=cache.build_once, args=(entry, build, silent)) for _ in "ab"]
    for run in runs:
        run.start()
    for run in runs:
        run.join()
    assert len(builds) == 1


def test_models_are_listed_and_removed_by_name(entry):
    cache.build_once(entry, write, silent)
    assert cache.cached_models() == {"acme/bart": 5}
    for wrong in ("..", "acme", ""):
        with pytest.raises(GistfulError, match="not cached"):
            cache.remove_model(wrong)
    cache.remove_model("acme/bart")
    assert cache.cached_models() == {}


def test_a_revision_is_removed_by_the_name_that_fetched_it(entry):
    cache.build_once(cache.model_folder("acme/bart@v2") / "revision", write, silent)
    cache.remove_model("acme/bart@v2")
    assert cache.cached_models() == {}


def test_a_cache_that_cannot_be_opened_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GISTFUL_CACHE", str(tmp_path / "file"))
    with pytest.raises(GistfulError, match="set GISTFUL_CACHE"):
        cache.model_folder("acme/bart")

import csv
import json

import pytest
from click.testing import CliRunner

from gistful import GistfulError
from gistful.cli import app
from gistful.experiment.store import Store
from gistful.experiment.study.booth import Booth, UnknownLinkError
from tests.experiment.study.helpers import make_run, save


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "runs.db") as store:
        save(store, make_run())
        yield store


def gistful(store, *arguments):
    arguments = [*map(str, arguments), "--store", str(store.address)]
    ran = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert ran.exit_code == 0, ran.output
    return ran.stdout


def keys(links):
    return [link.removeprefix("http://127.0.0.1:8000/study/") for link in links.split()]


def read(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_from_a_run_to_results(store, tmp_path):
    links = gistful(store, "study", "create", "--readers", 2, "--articles", 4)
    assert gistful(store, "study", "links") == links
    assert "Votes: 0" in gistful(store, "study", "results")
    booth = Booth(store)
    for key in keys(links):
        while (view := booth.view(key)).state == "reading":
            booth.vote(key, view.done, "first" if "fell" in view.summaries[0] else "second")

    files = ["--csv", tmp_path / "results.csv", "--votes", tmp_path / "votes.csv"]
    assert "=sys-south preferred" in gistful(store, "study", "results", *files)
    pair = read(tmp_path / "results.csv")[0]
    assert (pair["against"], pair["losses"]) == ("'=sys-south", "8")
    assert float(pair["p"]) == pytest.approx(2 / 256)
    assert [vote["winner"] for vote in read(tmp_path / "votes.csv")] == ["'=sys-south"] * 8
    figures = json.loads(gistful(store, "study", "results", "--json"))
    assert (figures["first_shown"]["rate"], figures["higher_rouge"]["ROUGE-2"]["rate"]) == (0.5, 1)
    assert gistful(store, "study", "list").split()[-2:] == ["open", "8"]

    gistful(store, "runs", "show", "last", "--report", tmp_path / "report.html")
    assert "=sys-south preferred" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_more_readers_then_closing_and_deleting(store):
    (shared,) = keys(gistful(store, "study", "create"))
    (own,) = keys(gistful(store, "study", "links", "--add", 1))
    assert [Booth(store).view(key).state for key in (shared, own)] == ["open", "reading"]
    gistful(store, "study", "close")
    view = Booth(store).vote(own, 0, "tie")
    assert (view.state, view.done, view.documents) == ("closed", 0, ())
    gistful(store, "study", "delete", "last")
    with pytest.raises(GistfulError, match="no study 'last'"):
        gistful(store, "study", "results")


def test_a_study_goes_with_its_run(store):
    (key,) = keys(gistful(store, "study", "create", "--readers", 1))
    Booth(store).vote(key, 0, "tie")
    store.delete("last")
    with pytest.raises(UnknownLinkError):
        Booth(store).view(key)

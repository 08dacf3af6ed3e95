"""`gistful evaluate`, and `gistful runs` on what it stores."""

import csv
import errno
import json
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gistful import GistfulError
from gistful.cli import app


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GISTFUL_STORE", str(tmp_path / "runs.db"))
    return tmp_path


def gistful(arguments):
    result = CliRunner().invoke(app, shlex.split(arguments), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def as_json(arguments):
    return json.loads(gistful(f"{arguments} --json").stdout)


def test_the_sample_runs_with_no_options_and_the_store_is_named(folder):
    result = gistful("evaluate sample")
    assert str(folder / "runs.db") in result.stderr
    lines = result.stdout.splitlines()
    assert [line.split()[0] for line in lines[:5]] == [
        "System",
        "lead",
        "textrank",
        "extractive",
        "oracle",
    ]
    assert {"ROUGE-L", "Time", "Replaced", "Failed"} < set(lines[0].split())
    assert "no difference shown" in result.stdout


def test_the_plain_install_evaluates_and_says_that_nothing_is_stored(monkeypatch):
    monkeypatch.delenv("GISTFUL_STORE")
    script = "import sys; sys.modules['sqlalchemy'] = None; from gistful.cli import main; main()"
    command = [sys.executable, "-c", script, "evaluate", "sample", "--method", "lead"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "ROUGE-1" in done.stdout
    assert "not stored" in done.stderr
    assert "[experiment]" in done.stderr


def test_json(folder):
    printed = as_json("evaluate sample --method lead --method luhn --limit 5 --words 30 --no-store")
    assert [(one["name"], one["rows"]) for one in printed["systems"]] == [("lead", 5), ("luhn", 5)]
    lead = printed["systems"][0]
    assert all(0 < lead["scores"]["ROUGE-1"][name] < 1 for name in ("precision", "recall", "f1"))
    assert lead["words"] <= 30
    assert len(printed["tests"]) == 3
    assert not any(folder.iterdir())


def test_a_duc_preset_shows_recall_and_the_formats_hold_the_same_figure():
    printed = as_json("evaluate sample --method lead --preset duc2004-task1")
    recall = f"{100 * printed['systems'][0]['scores']['ROUGE-1']['recall']:.2f}"
    assert f"| lead | {recall} " in gistful("runs show --format markdown").stdout
    assert f"lead & {recall} " in gistful("runs show --format latex").stdout


def test_a_report_that_cannot_be_written_is_refused_before_the_run(folder):
    for name in ("absent/report.html", "data.csv"):
        with pytest.raises(GistfulError):
            gistful(f"evaluate sample --report {name}")
    assert not any(folder.iterdir())


def test_runs_are_listed_shown_and_deleted(folder):
    assert as_json("runs") == {"runs": []}
    assert not any(folder.iterdir())
    made = as_json("evaluate sample --method lead --store other.db")
    assert made["run"] in gistful("runs --store other.db").stdout
    assert as_json("runs --store other.db show") == made
    assert as_json(f"runs show {made['run']} --store other.db --report r.html") == made
    assert "<svg" in (folder / "r.html").read_text()
    gistful(f"runs delete {made['run']} --store other.db")
    assert as_json("runs list --store other.db") == {"runs": []}


def test_runs_are_compared_on_the_rows_that_they_share():
    short = as_json("evaluate sample --method lead --words 15 --limit 6")
    long = as_json("evaluate sample --method lead --method luhn")
    compared = as_json(f"runs compare {short['run']} last --all-pairs")
    names = [f"lead@{short['run']}", f"lead@{long['run']}", "luhn"]
    assert [system["name"] for system in compared["systems"]] == names
    assert compared["systems"][0]["scores"] == short["systems"][0]["scores"]
    assert (compared["rows"], len(compared["tests"])) == (6, 9)

    gistful("evaluate sample --method lead --no-stem")
    with pytest.raises(GistfulError, match="scored differently"):
        gistful(f"runs compare {short['run']} last")


def test_an_export_scores_the_same_again():
    made = as_json("evaluate sample --method lead --method luhn")
    gistful("runs export --output run.jsonl")
    again = as_json("evaluate run.jsonl --no-store")
    assert [one["scores"] for one in again["systems"]] == [one["scores"] for one in made["systems"]]
    with pytest.raises(GistfulError, match="exists"):
        gistful("runs export --output run.jsonl")


def test_a_csv_export_holds_no_formulas(folder):
    (folder / "data.csv").write_text("id,gold,mine\n@a,1 1,=1+1\n")
    gistful("evaluate data.csv --output-column mine")
    (row,) = csv.DictReader(gistful("runs export --format csv").stdout.splitlines())
    assert (row["id"], row["summary"], row["ROUGE-1 f1"]) == ("'@a", "'=1+1", "1.0")


def test_options_may_come_before_a_subcommand():
    gistful("evaluate sample --method lead --method luhn --store other.db")
    assert json.loads(gistful("runs --store other.db --json show").stdout)["rows"] == 12
    assert "/study/" in gistful("study --store other.db create").stdout


def test_an_export_is_whole_and_of_the_kind_that_its_name_says(folder, monkeypatch):
    def half(run, file):
        file.write("id,")
        raise OSError(errno.ENOSPC, "No space left")

    gistful("evaluate sample --method lead --limit 2")
    monkeypatch.setattr("gistful.experiment.archive.write_csv", half)
    for name, cause in ("run.xlsx", "cannot be written as .xlsx"), ("run.csv", "No space left"):
        with pytest.raises(GistfulError, match=cause):
            gistful(f"runs export --output {name}")
        assert not (folder / name).exists()

import json

import pytest
from click.testing import CliRunner

from gistful import GistfulError
from gistful.cli import app

TRUE = "The barrier will stretch 210 metres across the mouth of the river."
FALSE = "Councillors backed the plan by 41 votes to 12."


@pytest.fixture
def check(tmp_path, monkeypatch, article):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "article.txt").write_text(article, encoding="utf-8")
    (tmp_path / "summary.txt").write_text(f"{TRUE} {FALSE}\n", encoding="utf-8")

    def run(*arguments, stdin=None):
        return CliRunner().invoke(app, ["check", *arguments], stdin, env={"COLUMNS": "120"})

    return run


def test_shows_each_sentence_over_its_evidence(check):
    result = check("article.txt", "summary.txt")
    first, second, tally = (entry.splitlines() for entry in result.stdout.split("\n\n"))
    assert result.exit_code == 0
    assert first[0].split(maxsplit=3)[1::2] == ["ok", TRUE]
    assert "mouth of the River Wend." in first[1]
    assert second[0].split(maxsplit=3)[1::2] == ["DOUBT", FALSE]
    assert "31 votes" in second[1]
    assert tally == ["Supported: 1 of 2."]
    assert "41" in result.stderr


def test_json_keeps_the_summary_as_it_was(check):
    text = f"# In short\n\n* {TRUE}\n*  {FALSE}\n"
    summary = json.loads(check("article.txt", "-", "--json", stdin=text).stdout)
    assert summary["text"] == text
    assert [one["support"] >= 0.5 for one in summary["sentences"][-2:]] == [True, False]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_reads_a_summary_however_it_was_saved(check, tmp_path, encoding):
    text = "“We have mopped out the same kitchens three times,” the council’s leader said."
    (tmp_path / "summary.txt").write_bytes(f"{text}\r\n".encode(encoding))
    (sentence,) = json.loads(check("article.txt", "summary.txt", "--json").stdout)["sentences"]
    assert sentence["text"] == text
    assert sentence["support"] > 0.5


def test_names_the_document_when_there_are_several(check):
    result = check("article.txt", "-", "summary.txt", stdin="Penguins eat fish and live on ice.")
    assert "(article.txt" in result.stdout


def test_strict_fails_only_on_an_unsupported_sentence(check):
    assert "1 of 2" in str(check("article.txt", "summary.txt", "--strict").exception)
    assert check("article.txt", "-", "--strict", stdin=TRUE).exit_code == 0


def test_control_characters_do_not_reach_the_terminal(check):
    result = check("article.txt", "-", stdin=f"\x1b]0;title\x07 {TRUE}")
    assert "210 metres" in result.stdout
    assert not {"\x1b", "\x07"} & set(result.output)


@pytest.mark.parametrize(
    ("summary", "stdin", "message"),
    [
        ("missing.txt", None, "missing.txt"),
        (".", None, "Cannot read"),
        ("-", " ", "summary"),
        ("-", "word " * 500_000, "2 MB"),
    ],
    ids=["missing", "folder", "blank", "huge"],
)
def test_a_summary_that_cannot_be_checked_is_named(check, summary, stdin, message):
    error = check("article.txt", summary, stdin=stdin).exception
    assert isinstance(error, GistfulError)
    assert message in str(error)


@pytest.mark.parametrize("arguments", [["article.txt"], ["-", "-"]])
def test_wrong_usage(check, arguments):
    assert check(*arguments).exit_code == 2

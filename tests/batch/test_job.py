import json
import os

import pytest
from click.testing import CliRunner

import gistful
from gistful import GistfulError, batch
from gistful.cli import app
from tests.batch.helpers import (
    LEAD,
    first_sentence,
    orders,
    read_csv,
    summarized_orders,
    text,
    write_csv,
)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.csv"


@pytest.mark.parametrize("workers", [1, 3])
def test_rows_come_back_in_order_with_nothing_left_behind(tmp_path, out, workers):
    result = batch.run(orders(tmp_path, 200), out, workers=workers, **LEAD)
    assert read_csv(out) == summarized_orders(200)
    assert (result.rows, result.failed, result.resumed, result.method) == (200, 0, 0, "lead")
    assert {path.name for path in tmp_path.iterdir()} == {"orders.csv", "out.csv"}


def test_summaries_are_the_librarys(tmp_path, out, article):
    texts = [article, article[: len(article) // 2]]
    source = write_csv(tmp_path / "in.csv", [["body"], *([each] for each in texts)])
    options = {"method": "textrank", "words": 40}
    batch.run(source, out, details=True, workers=2, **options)
    for (body, summary, _, details), each in zip(read_csv(out)[1:], texts, strict=True):
        expected = gistful.summarize(each, **options)
        assert (body, summary, json.loads(details)) == (each, expected.text, expected.to_dict())


def test_bad_rows_fail_alone_and_are_counted_last(tmp_path, out):
    source = tmp_path / "in.csv"
    source.write_text(f"id,text\n1,{text(1)}\n2,\n3,a,b\n4,notes.pdf\n5,{text(5)}\n")
    ran = CliRunner().invoke(app, f"batch {source} -o {out} --method lead --sentences 1")
    assert ran.exit_code == 1
    assert "2 of 5 rows" in ran.stderr.splitlines()[-1]
    assert "3 failed" in ran.stderr.splitlines()[-1]
    rows = read_csv(out)[1:]
    assert [row[2] for row in rows] == [first_sentence(1), "", "", "", first_sentence(5)]
    assert "no text" in rows[1][3]
    assert "Line 4 has 3 cells" in rows[2][3]


def test_a_bug_set_off_by_one_row_spares_the_others(tmp_path, out, monkeypatch):
    begin = gistful.Summarizer.begin

    def faulty(self, source, *arguments, **options):
        if source == text(2):
            raise ZeroDivisionError
        return begin(self, source, *arguments, **options)

    monkeypatch.setattr(gistful.Summarizer, "begin", faulty)
    assert batch.run(orders(tmp_path, 5), out, workers=1, **LEAD).failed == 1
    assert "ZeroDivisionError" in read_csv(out)[3][3]


def test_the_text_column_is_found_or_asked_for(tmp_path, out):
    header = ["id", "product", "Review Text", "reply"]
    source = write_csv(tmp_path / "in.csv", [header, ["1", "Steel kettle 2 l", text(1), text(2)]])
    with pytest.raises(GistfulError, match=r"--column: 'Review Text', 'reply'\."):
        batch.run(source, out, **LEAD)
    with pytest.raises(GistfulError, match="no column 'body'"):
        batch.run(source, out, column="body", **LEAD)
    batch.run(source, out, column="review_text", **LEAD)
    assert read_csv(out)[1][4] == first_sentence(1)
    write_csv(source, [header, ["1", "Steel kettle 2 l", "", text(2)]])
    batch.run(source, out, overwrite=True, **LEAD)
    assert read_csv(out)[1][4] == first_sentence(2)


def test_a_doubtful_choice_of_column_is_named(tmp_path, out):
    source = write_csv(tmp_path / "in.csv", [["id", "product", "text"], ["1", "Kettle", ""]])
    (notice,) = batch.run(source, out, **LEAD).notices
    assert "'product' was used" in notice


def test_existing_columns_are_kept(tmp_path, out):
    source = write_csv(tmp_path / "in.csv", [["text", "summary", "error"], [text(1), "a", "b"]])
    with pytest.raises(GistfulError, match="--output-column"):
        batch.run(source, out, **LEAD)
    batch.run(source, out, output_column="gist", **LEAD)
    assert read_csv(out) == [
        ["text", "summary", "error", "gist", "gist_error"],
        [text(1), "a", "b", first_sentence(1), ""],
    ]


def test_a_field_that_first_appears_late_is_kept(tmp_path, out):
    rows = [{"text": text(number)} for number in range(300)] + [{"text": text(0), "late": "yes"}]
    source = tmp_path / "in.jsonl"
    source.write_text("\n".join(map(json.dumps, rows)))
    batch.run(source, out, **LEAD)
    assert read_csv(out)[-1] == [text(0), "yes", first_sentence(0), ""]


def test_files_are_not_replaced_unasked(tmp_path, out):
    source = orders(tmp_path, 2)
    before = source.read_bytes()
    os.link(source, tmp_path / "alias.csv")
    for name in ("orders.csv", "alias.csv"):
        with pytest.raises(GistfulError, match="is the input"):
            batch.run(source, tmp_path / name, overwrite=True, **LEAD)
    out.write_text("mine")
    out.chmod(0o600)
    with pytest.raises(GistfulError, match="--overwrite"):
        batch.run(source, out, **LEAD)
    assert (source.read_bytes(), out.read_text()) == (before, "mine")
    batch.run(source, out, overwrite=True, **LEAD)
    assert (read_csv(out), out.stat().st_mode & 0o777) == (summarized_orders(2), 0o600)


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path, out):
    with pytest.raises(GistfulError, match="--overwrite"):
        batch.run(orders(tmp_path, 2), out, progress=lambda *_: out.write_text("mine"), **LEAD)
    assert out.read_text() == "mine"


def test_groups_gather_scattered_rows(tmp_path, out):
    rows = [["007", text(1)], ["b", text(2)], ["007 ", text(3)], ["", text(4)], ["b", ""]]
    source = write_csv(tmp_path / "in.csv", [["product", "text"], *rows, ["b", "x", "y"]])
    options = {"method": "lead", "words": 30}
    result = batch.run(source, out, group_by="product", **options)
    header, first, second, keyless, damaged = read_csv(out)
    assert header == ["product", "rows", "summary", "error"]
    assert first == ["007", "2", gistful.summarize([text(1), text(3)], **options).text, ""]
    assert second == ["b", "2", text(2), ""]
    assert "nothing in 'product'" in keyless[3]
    assert "Line 7" in damaged[3]
    assert "2 of 4 groups" in str(result)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_folder_gives_a_row_for_each_file(tmp_path, workers):
    (tmp_path / "inner").mkdir()
    (tmp_path / "=a.txt").write_text(text(1))
    (tmp_path / "empty.txt").write_text("")
    (tmp_path / "inner" / "b.md").write_text(text(2))
    batch.run(tmp_path, tmp_path / "out.csv", workers=workers, **LEAD)
    rows = read_csv(tmp_path / "out.csv")
    assert [row[:2] for row in rows] == [
        ["file", "summary"],
        ["'=a.txt", first_sentence(1)],
        ["empty.txt", ""],
        ["inner/b.md", first_sentence(2)],
    ]
    assert "empty" in rows[2][2]


@pytest.mark.parametrize(
    ("output", "options", "cause"),
    [
        ("out.txt", {}, "with its format"),
        ("missing/out.csv", {}, "no folder"),
        pytest.param(f"{'x' * 250}.csv", {}, "too long", id="long name"),
        ("out.csv", {"workers": 0}, "1 or more"),
        ("out.csv", {"method": "best"}, "best"),
        ("out.csv", {"group_by": "shop"}, "no column 'shop'"),
        ("out.csv", {"sheet": "One"}, "no sheets"),
    ],
)
def test_mistakes_are_named_and_leave_no_files(tmp_path, output, options, cause):
    with pytest.raises(GistfulError, match=cause):
        batch.run(orders(tmp_path, 2), tmp_path / output, **LEAD | options)
    assert [path.name for path in tmp_path.iterdir()] == ["orders.csv"]


def test_an_empty_name_is_not_taken_for_this_folder(out):
    with pytest.raises(GistfulError, match="name is empty"):
        batch.run("", out, **LEAD)

import datetime
import decimal
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gistful import GistfulError, batch
from gistful.readers.tables import open_table
from tests.batch.helpers import LEAD, first_sentence, read_csv, text, write_csv

NOTES = ["007", "=1+1", "1.50", ' a,\t"b"\r\nc ', "<r><t>x</t></r>", "http://x.example", "é😀\x07"]
SUFFIXES = [".csv", ".tsv", ".jsonl", ".jsonl.gz", ".json", ".parquet", ".xlsx"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_cells_survive_each_format_out_and_in(tmp_path, suffix):
    rows = [[note, text(number)] for number, note in enumerate(NOTES)]
    source = write_csv(tmp_path / "in.csv", [["note", "text"], *rows])
    batch.run(source, tmp_path / f"once{suffix}", workers=1, **LEAD)
    again = {"column": "text", "output_column": "gist", "workers": 1}
    batch.run(tmp_path / f"once{suffix}", tmp_path / "twice.csv", **again, **LEAD)
    if suffix not in (".csv", ".tsv"):
        rows[1][0] = "'=1+1"
    assert read_csv(tmp_path / "twice.csv") == [
        ["note", "text", "summary", "error", "gist", "gist_error"],
        *([*row, *[first_sentence(number), ""] * 2] for number, row in enumerate(rows)),
    ]


def test_nothing_becomes_a_formula(tmp_path):
    formula = '=HYPERLINK("http://x.example", "Click here for more.")'
    source = write_csv(tmp_path / "in.csv", [["=name"], [formula]])
    batch.run(source, tmp_path / "out.xlsx", **LEAD)
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert [cell.value for cell in cells] == ["=name", "summary", "error", formula, formula, None]
    assert "f" not in {cell.data_type for cell in cells}
    batch.run(source, tmp_path / "out.csv", **LEAD)
    assert read_csv(tmp_path / "out.csv")[1] == [formula, f"'{formula}", ""]


def test_json_lines_stay_as_written(tmp_path):
    line = f'{{"price":1.10,"big":1e400,"half":"\\ud83d","text":"{text(1)}"'
    (tmp_path / "in.jsonl").write_text(line + "}\n{broken\n")
    batch.run(tmp_path / "in.jsonl", tmp_path / "out.jsonl", **LEAD)
    good, bad = (tmp_path / "out.jsonl").read_text().splitlines()
    assert good == f'{line}, "summary": "{first_sentence(1)}", "error": null}}'
    assert "Line 2 is not JSON" in json.loads(bad)["error"]


@pytest.fixture
def typed(tmp_path):
    table = pa.table(
        {
            "small": pa.array([7], pa.int8()),
            "long": [2**60],
            "price": [decimal.Decimal("1.10")],
            "day": [datetime.date(2024, 3, 1)],
            "instant": pa.array([1], pa.timestamp("ns")),
            "tags": [["a", "b"]],
            "score": [float("inf")],
            "text": [text(1)],
        }
    )
    pq.write_table(table, tmp_path / "in.parquet")
    return table


def test_parquet_keeps_its_types(tmp_path, typed):
    batch.run(tmp_path / "in.parquet", tmp_path / "out.parquet", **LEAD)
    assert pq.read_table(tmp_path / "out.parquet").drop_columns(["summary", "error"]) == typed


def test_a_workbook_rounds_nothing(tmp_path, typed):
    batch.run(tmp_path / "in.parquet", tmp_path / "out.xlsx", **LEAD)
    (row,) = open_table(tmp_path / "out.xlsx")
    names = ["small", "long", "price", "day", "tags", "score"]
    expected = [7, str(2**60), "1.10", datetime.datetime(2024, 3, 1), '["a", "b"]', "inf"]
    assert [row.values[name] for name in names] == expected


def test_parquet_columns_take_the_type_that_fits_every_row(tmp_path):
    early = {"count": 1, "mixed": 1, "long": 2**60 + 1, "tags": [], "empty": {}, "text": "It is."}
    late = {"count": 1.5, "mixed": "a", "long": 0.5, "tags": ["x"], "text": "It was."}
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, [early] * 1000 + [late])))
    batch.run(tmp_path / "in.jsonl", tmp_path / "out.parquet", column="text", **LEAD)
    rows = pq.read_table(tmp_path / "out.parquet", columns=list(early)[:5]).to_pylist()
    assert list(rows[0].values()) == [1.0, "1", str(2**60 + 1), [], "{}"]
    assert list(rows[-1].values()) == [1.5, "a", "0.5", ["x"], None]


def test_a_cell_too_long_for_a_workbook_is_refused_at_the_start(tmp_path):
    source = write_csv(tmp_path / "in.csv", [["text"], [text(1)], [text(2) * 500]])
    with pytest.raises(GistfulError, match=r"Line 3 .* 32,767"):
        batch.run(source, tmp_path / "out.xlsx", **LEAD)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_text_from_a_typed_table_does_not_become_a_formula_in_csv(tmp_path):
    live = ["=1+1", " =A1", "@SUM(1)", '-2+HYPERLINK ("x")', "+cmd|' /C calc'!A0"]
    harmless = ["-5", "+44 (0)20 7946", "@name thanks!", "-Xk3_id", "a=b", "'=kept"]
    rows = [{"=note": note, "text": text(1)} for note in live + harmless]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    batch.run(tmp_path / "in.jsonl", tmp_path / "out.csv", column="text", workers=1, **LEAD)
    notes = [row[0] for row in read_csv(tmp_path / "out.csv")]
    assert notes == ["'=note", *(f"'{note}" for note in live), *harmless]

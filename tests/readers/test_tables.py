import csv
import datetime
import gzip
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from gistful import GistfulError
from gistful.readers.tables import open_table

HEADER = ["id", "product", "text"]
ROWS = [
    ["007", "Kettle", "It boils fast, and the café’s staff love it; it cost €30."],
    ["008", "Lamp", 'The "warm" light is très agréable.\nThe switch broke, though.'],
    ["009", "Chair", "=SUM(A1:A9) is printed on the box, for no clear reason."],
]
CLEAN = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def save(path, rows, *, before="", encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(before)
        csv.writer(file, **dialect).writerows(rows)
    return path


def values(path, **options):
    rows = list(open_table(path, **options))
    assert [row.problem for row in rows if row.problem] == []
    return [row.values for row in rows]


def typed(tmp_path, text, name="table.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


@pytest.mark.parametrize("expect", [(), ("text",)])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"delimiter": ";"},
        {"delimiter": "\t"},
        {"delimiter": "|"},
        {"encoding": "cp1252", "delimiter": ";"},
        {"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"lineterminator": "\r", "quoting": csv.QUOTE_ALL},
        {"before": "sep=;\n", "delimiter": ";"},
        {"before": "Reviews, March 2024\n\n", "delimiter": ";"},
        {"before": "Reviews, March 2024\n"},
        {"before": "Reviews,,\n,,\n"},
        {"before": "# Exported from the shop.\nDate:,2024-03-01,\nBy:,Sales,\n\n"},
    ],
    ids=str,
)
def test_csv_as_people_save_it(tmp_path, options, expect):
    assert values(save(tmp_path / "t.csv", [HEADER, *ROWS], **options), expect=expect) == CLEAN


def test_blank_rows_and_trailing_separators(tmp_path):
    rows = [[*HEADER, ""], [], [*ROWS[0], ""], ["", "", "", ""], *ROWS[1:], [" "]]
    assert values(save(tmp_path / "t.csv", rows)) == CLEAN


def test_spaces_after_separators(tmp_path):
    path = typed(tmp_path, 'id, text\n1, "Good, and cheap."\n')
    assert values(path) == [{"id": "1", "text": "Good, and cheap."}]


def test_a_windows_encoding_that_shows_only_late(tmp_path):
    rows = [HEADER, *[["1", "Pen", "It writes."]] * 80_000, *ROWS]
    assert values(save(tmp_path / "t.csv", rows, encoding="cp1252"))[-3:] == CLEAN


@pytest.mark.parametrize("expect", [(), ("text",)])
def test_one_column_keeps_its_commas(tmp_path, expect):
    texts = ["It is good, and it is cheap.", "Slow, but it works for us.", "Fine, I think it is."]
    path = typed(tmp_path, "\n".join(["text", *texts]))
    assert values(path, expect=expect) == [{"text": text} for text in texts]


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Exported by,Sales\nid,text\n1,It boils very fast.\n", ("id", "text")),
        ("Shop,Q1,,\nno,said,a,b\n1,It boils very fast.,,\n", ("no", "said", "a", "b")),
        ("Reviews\ntext\nIt boils very fast.\n", ("text",)),
        ("stars,said\nn/a,Great\n5,It boils very fast.\n", ("stars", "said")),
        ("text\nGood; cheap; fast\nBad; dear; slow\n", ("text",)),
        ("id,2023,2024\n1,4,5\n", ("id", "2023", "2024")),
    ],
)
def test_headers_that_are_hard_to_tell(tmp_path, text, header):
    assert open_table(typed(tmp_path, text)).header == header


def test_blank_and_repeated_names(tmp_path):
    table = open_table(typed(tmp_path, ",note,note\n0,a,b\n1,c,d\n"))
    assert table.header == ("", "note", "note")
    assert next(iter(table)).values == {"column 1": "0", "note": "a", "note (3)": "b"}


def test_a_damaged_line_spoils_only_itself(tmp_path):
    text = 'id,text\n1,"never closed\n2,fine\n3,one, too many\n4,"Great" value\n5,"a, b"\n6\n'
    rows = list(open_table(typed(tmp_path, text)))
    assert [(row.values["text"], (row.problem or "")[:6]) for row in rows] == [
        ('"never closed', "Line 2"),
        ("fine", ""),
        ("one, too many", "Line 4"),
        ('"Great" value', ""),
        ("a, b", ""),
        (None, ""),
    ]


def test_a_header_is_found_when_most_rows_are_ragged(tmp_path):
    text = "id,text\n1,Good, cheap, fast\n2,Bad, dear, slow\n3,Fine\n"
    rows = list(open_table(typed(tmp_path, text)))
    assert [row.values["text"] for row in rows] == ["Good, cheap, fast", "Bad, dear, slow", "Fine"]


cells = st.text(st.sampled_from('ab ,;\t|"\n\r0=.'), max_size=12)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_any_cells_survive(tmp_path_factory, pairs, separator):
    rows = [[str(number), *pair] for number, pair in enumerate(pairs)]
    path = save(tmp_path_factory.mktemp("t") / "t.csv", [HEADER, *rows], delimiter=separator)
    assert [list(row.values()) for row in values(path)] == rows


def test_find_forgives_case_and_spacing(tmp_path):
    table = open_table(typed(tmp_path, "ID,Review Text \n1,a\n"))
    assert (table.find("review_text"), table.find("body")) == ("Review Text", None)


def test_json_in_its_forms(tmp_path):
    lines = "\n\n".join(map(json.dumps, CLEAN))
    (tmp_path / "t.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    indented = "\n".join(json.dumps(row, indent=2) for row in CLEAN)
    assert values(tmp_path / "t.jsonl.gz") == CLEAN
    assert values(typed(tmp_path, json.dumps(CLEAN), "t.json")) == CLEAN
    assert values(typed(tmp_path, indented, "t.jsonl")) == CLEAN


def test_a_bad_json_line_is_named(tmp_path):
    rows = list(open_table(typed(tmp_path, '{"a": 1}\n{"a": \n3\n{"a": 4}\n', "t.jsonl")))
    assert [(row.problem or "")[:6] for row in rows] == ["", "Line 2", "Line 3", ""]


def test_parquet(tmp_path):
    pq.write_table(pa.Table.from_pylist(CLEAN), tmp_path / "t.parquet")
    assert values(tmp_path / "t.parquet") == CLEAN


def test_workbook_with_notes_a_title_and_typed_cells(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet("Read me").write(0, 0, "The data is on the next sheet.")
        sheet = book.add_worksheet("Data")
        sheet.write(0, 0, "Reviews")
        sheet.write_row(2, 0, ["zip", "count", "day", "total", "text"])
        sheet.write(3, 0, 501, book.add_format({"num_format": "00000"}))
        sheet.write(3, 1, 123)
        sheet.write(3, 2, datetime.date(2024, 3, 1), book.add_format({"num_format": "d mmm yy"}))
        sheet.write_formula(3, 3, "=B4*2", None, 246)
        sheet.write(3, 4, "One.\r\nTwo.")
    assert values(tmp_path / "t.xlsx") == [
        {
            "zip": "00501",
            "count": 123,
            "day": datetime.datetime(2024, 3, 1),
            "total": 246,
            "text": "One.\r\nTwo.",
        }
    ]
    assert "'Read me'" in open_table(tmp_path / "t.xlsx").notices[0]
    with pytest.raises(GistfulError, match="It has: Read me, Data"):
        open_table(tmp_path / "t.xlsx", sheet="Other")


def test_a_formula_with_no_saved_result_stays_text(tmp_path):
    book = openpyxl.Workbook()
    for row in [HEADER, *ROWS]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert values(tmp_path / "t.xlsx") == CLEAN


def test_a_workbook_that_unpacks_hugely_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(80_000_000))
    with pytest.raises(GistfulError, match="unpacks to 80 MB"):
        open_table(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", b"", "is empty"),
        ("t.csv", b"1,The kettle boils very fast.\n2,The lamp is far too dim.\n", "no header"),
        ("t.csv", b"1,good\n2,bad\n", "no header"),
        ("t.csv.gz", gzip.compress(b"id,text\n1,a\n", mtime=0)[:-9], "cut short"),
        ("t.jsonl", b"id,text\n", "Line 1 is not JSON"),
        ("t.parquet", b"PAR1 and no more", "not Parquet"),
        ("t.xlsx", b"id,text\n", "not an XLSX"),
        ("t.xlsx", b"\xd0\xcf\x11\xe0", "password"),
        ("t.ods", b"", "Save it as"),
        ("t.csv", None, "No such file"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(GistfulError, match=cause):
        list(open_table(tmp_path / name))

import gzip
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gistful import GistfulError
from gistful.datasets import Columns, Example, load


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, str):
        content = "".join(json.dumps(row) + "\n" for row in content)
    data = content.encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def test_our_json_lines(tmp_path):
    rows = [
        {"id": "a", "documents": ["One.", " ", "Two."], "references": ["x", "y"], "query": "why"},
        {"id": 7, "documents": ["Three."], "references": [], "outputs": {"mine": "z"}},
    ]
    assert list(load(write(tmp_path / "test.jsonl.gz", rows))) == [
        Example("a", ("One.", "Two."), ("x", "y"), "why"),
        Example("7", ("Three.",), (), None, {"mine": "z"}),
    ]


def test_rows_may_have_one_document_or_several(tmp_path):
    rows = [
        {"document": "A.", "references": ["x"]},
        {"documents": ["B.", "C."], "references": ["y"]},
    ]
    found = load(write(tmp_path / "mixed.jsonl", rows))
    assert [example.documents for example in found] == [("A.",), ("B.", "C.")]


def test_csv_with_the_usual_names(tmp_path):
    path = write(tmp_path / "news.csv", '\ufeffID;Article;Highlights\r\n007;"A; b.";"x\ny"\r\n')
    assert list(load(path)) == [Example("007", ("A; b.",), ("x\ny",))]


def test_parquet_shards_in_a_folder(tmp_path):
    for shard in "01":
        table = pa.table({"dialogue": [shard], "summary1": ["x"], "summary2": ["y"]})
        pq.write_table(table, tmp_path / f"test-{shard}.parquet")
    assert list(load(tmp_path)) == [
        Example(f"test-{shard}.parquet:1", (shard,), ("x", "y")) for shard in "01"
    ]


def test_other_columns_must_be_named(tmp_path):
    path = write(tmp_path / "own.csv", "long,short\nA b.,x\n")
    with pytest.raises(GistfulError, match=r"long, short.*--document-column"):
        list(load(path))
    assert list(load(path, columns=Columns("long", ("short",)))) == [
        Example("1", ("A b.",), ("x",))
    ]
    with pytest.raises(GistfulError, match="no column 'brief'"):
        list(load(path, columns=Columns("long", ("brief",))))


def test_a_column_of_outputs_is_not_taken_for_the_references(tmp_path):
    path = write(tmp_path / "own.csv", "text,summary,target\nA b.,mine,gold\n")
    (example,) = load(path, columns=Columns(outputs=("summary",)))
    assert (example.references, example.outputs) == (("gold",), {"summary": "mine"})


def test_the_arxiv_and_pubmed_release(tmp_path):
    row = {
        "article_id": "0001",
        "article_text": ["we ask .", "we try .", "it works ."],
        "abstract_text": ["<S> we ask . </S>", "<S> it works . </S>"],
        "labels": None,
        "section_names": ["introduction", "results"],
        "sections": [["we ask .", "we try ."], ["it works ."]],
    }
    whole, flat = load(
        write(tmp_path / "test.txt", [row, row | {"sections": [["we ask ."], [""]]}])
    )
    document = "# introduction\n\nwe ask .\nwe try .\n\n# results\n\nit works ."
    assert whole == Example("0001", (document,), ("we ask .\nit works .",))
    assert flat.documents == ("we ask .\nwe try .\nit works .",)


def test_the_bigpatent_release(tmp_path):
    for split, code in [("test", "a"), ("test", "b"), ("train", "a")]:
        row = {
            "publication_number": f"US-{code}",
            "abstract": "A lid.",
            "description": "Lids close.",
        }
        write(tmp_path / split / code / "data000000000000.gz", [row])
    assert [example.id for example in load(tmp_path / "test")] == ["US-a", "US-b"]
    assert next(load(tmp_path / "test")) == Example("US-a", ("Lids close.",), ("A lid.",))
    with pytest.raises(GistfulError, match="several splits"):
        load(tmp_path)


@pytest.mark.parametrize("name", ["test.jsonl.gz", "test.dataset"])
def test_the_newsroom_release(tmp_path, name):
    row = {"url": "u", "title": "T", "text": "Body.", "summary": "Gist.", "density": 1.5}
    (tmp_path / name).write_bytes(gzip.compress(json.dumps(row).encode()))
    assert list(load(tmp_path / name)) == [Example("u", ("Body.",), ("Gist.",))]


def test_story_folders(tmp_path):
    story = "One.\r\n\r\nTwo.\r\n\r\n@highlight\r\n\r\nFirst\r\n\r\n@highlight\r\n\r\nSecond"
    write(tmp_path / "stories" / "b.story", story)
    write(tmp_path / "stories" / "a.story", "\n\n@highlight\n\nNo article")
    write(tmp_path / "stories" / "._a.story", "left by a Mac")
    assert list(load(tmp_path)) == [
        Example("a", (), ("No article",)),
        Example("b", ("One.\n\nTwo.",), ("First\nSecond",)),
    ]


@pytest.fixture
def duc(tmp_path):
    for name, body in [
        ("AB1.01", "Oil &amp; gas \nrose."),
        ("AB1.02", "<P>\nOne.\n</P>\n<P>Two.</P>"),
    ]:
        markup = f"<DOC>\n<DOCNO> {name} </DOCNO>\n<TEXT>\n{body}\n</TEXT>\n</DOC>\n"
        write(tmp_path / "docs" / "d30099t" / name, markup)
    return tmp_path


def test_duc_topics(duc):
    write(duc / "models" / "D30099.M.100.T.A", "First. \nSecond.\n")
    write(duc / "models" / "D30099.M.100.T.B", "Other.\n")
    write(duc / "models" / "D30100.M.100.T.A", "For a topic that is not here.\n")
    assert list(load(duc)) == [
        Example("d30099t", ("Oil & gas rose.", "One.\n\nTwo."), ("First.\nSecond.", "Other."))
    ]


def test_duc_headlines(duc):
    write(duc / "models" / "D30099.P.10.T.A.AB1.01", "Oil up\n")
    assert list(load(duc)) == [Example("AB1.01", ("Oil & gas rose.",), ("Oil up",))]


def test_a_damaged_row_is_named_and_never_skipped(tmp_path):
    path = write(tmp_path / "data.jsonl", '{"text": "A.", "summary": "a"}\n{"text": "B.", "sum\n')
    assert len(list(load(path, limit=1))) == 1
    with pytest.raises(GistfulError, match="Line 2"):
        list(load(path))


def test_what_is_not_a_dataset_is_refused(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path, write(tmp_path / "notes.txt", "Just prose.")):
        with pytest.raises(GistfulError, match=path.name):
            list(load(path))


def test_the_sample_is_bundled():
    examples = list(load("sample"))
    assert len(examples) == 12
    assert all(example.documents and example.references for example in examples)

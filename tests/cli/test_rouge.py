import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gistful import GistfulError, rouge
from gistful.cli import app

CANDIDATES = ["Prices fell.\nThe café closed.", "Rain is due."]
REFERENCES = ["The café closed.\nPrices fell fast.", "Snow is due."]
WANTED = rouge(CANDIDATES, REFERENCES).to_dict()


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, arguments):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(app, ["rouge", *arguments.split()], catch_exceptions=False)

    return run


def lines(texts, end="\n"):
    return "".join(text.replace("\n", " <n> ") + end for text in texts)


def records(rows):
    return "\n".join(map(json.dumps, rows))


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({"c": lines(CANDIDATES), "r": lines(REFERENCES)}, "c r"),
        ({"c": lines(CANDIDATES, "\r\n").encode("utf-16"), "r": lines(REFERENCES) + "\n\n"}, "c r"),
        ({"c": lines(CANDIDATES, "\n\n"), "r": lines(REFERENCES, "\n\n").strip()}, "c r"),
        (
            {
                "c": lines(CANDIDATES),
                "r": lines([REFERENCES[0], ""]),
                "s": lines(["", REFERENCES[1]]),
            },
            "c r s",
        ),
        (
            {"c.jsonl": records(CANDIDATES), "r.jsonl": records([r] for r in REFERENCES)},
            "c.jsonl r.jsonl",
        ),
        ({"c.json": json.dumps(CANDIDATES), "r": lines(REFERENCES)}, "c.json r"),
        (
            {
                "c.jsonl": records({"id": n, "summary": CANDIDATES[n]} for n in (1, 0)),
                "r.jsonl": records({"id": n, "references": [REFERENCES[n]]} for n in (0, 1)),
            },
            "c.jsonl r.jsonl",
        ),
        (
            {
                "all.jsonl": records(
                    {"outputs": {"a": "x", "b": CANDIDATES[n]}, "references": [REFERENCES[n]]}
                    for n in (0, 1)
                )
            },
            "all.jsonl all.jsonl --output-column b",
        ),
        (
            {f"c/{name}.txt": text for name, text in zip("xy", CANDIDATES, strict=True)}
            | {f"r/{name}.ref": text for name, text in zip("xy", REFERENCES, strict=True)},
            "c r",
        ),
        (
            {f"c/{n}_decoded.txt": CANDIDATES[n] for n in (0, 1)}
            | {f"r/text.{who}.{n}.txt": REFERENCES[n] for n in (0, 1) for who in "AB"}
            | {"r/.DS_Store": b"\0"},
            "c r",
        ),
    ],
)
def test_every_layout_gives_the_same_scores(run, files, arguments):
    printed = json.loads(run(files, f"{arguments} --json").stdout)
    assert (printed["items"], printed["scores"]) == (2, WANTED)


def test_an_empty_summary_keeps_its_place_and_scores_zero(run):
    printed = json.loads(run({"c": "\nb\u2028b\n\n", "r": "a\nb b\nc\n"}, "c r --per-item").stdout)
    assert printed["scores"]["ROUGE-1"]["per_item"]["f1"] == [0, 1, 0]


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        (
            {"c": "a\nb\nc\n", "r": "a\nb\nc\n", "s": "a\nb\n"},
            "c r s",
            "c has 3 summaries and s has 2",
        ),
        ({"c/1.txt": "a", "c/2.txt": "a", "r/1.txt": "a"}, "c r", "c has 2 and r has 1.*2.txt"),
        ({"c.csv": "id,text\n1,a", "r.csv": "id,text\n2,a"}, "c.csv r.csv", "only one has 1, 2"),
        ({"c.csv": "one,two\na,b", "r": "a"}, "c.csv r", "--output-column"),
        ({"c.jsonl": '"a"\n3', "r": "a\nb"}, "c.jsonl r", "not text"),
        ({"c": "", "r": ""}, "c r", "nothing to score"),
        ({"c": "a"}, "c absent", "absent"),
    ],
)
def test_files_that_do_not_match_are_refused_by_name(run, files, arguments, message):
    with pytest.raises(GistfulError, match=message):
        run(files, arguments)


def test_options_reach_the_scorer(run):
    files = {"c": "the geese", "r": "a geese b"}
    options = "--preset perl --metrics 1,SU4 --drop-stop-words --no-stem --word-limit 2 --intervals"
    printed = run(files, f"c r {options}").stdout
    assert "ROUGE-SU4" in printed
    assert "1.00000 (1.00000–1.00000)" in printed
    assert "tokens=perl stem=none stop-words=removed words=2" in printed


def test_it_needs_no_extra_and_no_model(tmp_path):
    (tmp_path / "c").write_text("a b")
    script = (
        "import sys; from gistful.cli import app;"
        "app(['rouge', 'c', 'c', '--intervals'], standalone_mode=False);"
        "heavy = {'sqlalchemy', 'matplotlib', 'scipy', 'pyarrow', 'onnxruntime'};"
        "assert heavy.isdisjoint(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)

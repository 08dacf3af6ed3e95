import pytest

import gistful
from gistful import GistfulError
from gistful.datasets import Columns, load
from gistful.experiment.analysis import Analysis
from gistful.experiment.evaluation import evaluate
from tests.experiment.helpers import write_rows

SAMPLE = list(load("sample"))


def texts(run, system=0):
    return [result.text for result in run.results(run.systems[system])]


def sample_rows(count):
    return [
        {"id": r.id, "document": r.documents[0], "references": r.references} for r in SAMPLE[:count]
    ]


def test_the_scores_are_those_of_the_summaries_that_the_library_gives():
    run = evaluate("sample", ["textrank", "oracle"], sentences=2, store=False)
    summaries = [gistful.summarize(row.documents[0], "textrank", sentences=2) for row in SAMPLE]
    lines = ["\n".join(sentence.text for sentence in summary.sentences) for summary in summaries]
    wanted = gistful.rouge(lines, [row.references for row in SAMPLE])
    textrank, oracle = Analysis(run).standings
    assert textrank.scores.to_dict(intervals=True) == wanted.to_dict(intervals=True)
    assert textrank.mean("words") == pytest.approx(sum(len(line.split()) for line in lines) / 12)
    assert (textrank.mean("coverage"), textrank.mean("support"), textrank.replaced) == (1, 1, 0)
    assert textrank.seconds > 0
    assert max(oracle.values("sentences")) == 2
    assert oracle.scores["ROUGE-2"].f1 > textrank.scores["ROUGE-2"].f1


def test_a_failed_row_is_reported_and_stays_in_the_mean(tmp_path):
    rows = [
        {"id": "good", "document": "Prices fell.", "references": ["Prices fell."]},
        {"id": "blank", "document": " ", "references": ["Prices fell."]},
        {"id": "bare", "document": "Prices fell.", "references": []},
        {"id": "huge", "document": "Prices fell.", "references": ["word " * 50_001]},
        {"id": "query", "document": "Prices fell.", "references": ["Fell."], "query": "?" * 10_001},
    ]
    run = evaluate(write_rows(tmp_path / "data.jsonl", rows), ["lead"], store=False)
    (system,) = Analysis(run).to_dict()["systems"]
    assert (system["rows"], system["failed"], system["scores"]["ROUGE-1"]["f1"]) == (5, 4, 0.2)
    assert [failure["id"] for failure in system["failures"]] == ["blank", "bare", "huge", "query"]


def test_each_row_is_summarized_for_its_own_query(tmp_path):
    (row,) = sample_rows(1)
    rows = [row | {"query": query} for query in ("fishermen berth", "diving club")]
    run = evaluate(
        write_rows(tmp_path / "data.jsonl", rows), ["extractive"], sentences=1, store=False
    )
    assert "fishermen" in texts(run)[0]
    assert "diving" in texts(run)[1]
    assert Analysis(run).documents == 1


def test_outputs_are_joined_by_id_and_a_missing_one_fails(tmp_path):
    data = write_rows(tmp_path / "data.jsonl", sample_rows(3))
    rows = [
        {"id": "bridge", "summary": "The bridge shut."},
        {"id": "ferry", "summary": "Aliens landed."},
    ]
    outputs = [write_rows(tmp_path / "mine.jsonl", rows)]
    run = evaluate(data, ["lead"], outputs=outputs, baseline="mine", store=False)
    assert [system.name for system in run.systems] == ["mine", "lead"]
    assert texts(run) == ["Aliens landed.", "", "The bridge shut."]
    mine = Analysis(run).standings[0]
    assert mine.errors.total() == 1
    assert mine.results[0].measures["support"] < 0.5
    assert mine.seconds is None

    matched = evaluate(data, outputs=outputs, matched=True, store=False)
    assert [row.id for row in matched.examples] == ["ferry", "bridge"]


def test_outputs_without_ids_must_be_as_many_as_the_rows(tmp_path):
    data = write_rows(tmp_path / "data.jsonl", sample_rows(3))
    (path := tmp_path / "mine.txt").write_text("One.\nTwo.\n")
    with pytest.raises(GistfulError, match=r"mine.txt has 2 .*data.jsonl has 3"):
        evaluate(data, outputs=[path], store=False)
    assert texts(evaluate(data, outputs=[path], limit=2, store=False)) == ["One.", "Two."]


def test_ids_from_zero_are_not_joined_to_row_numbers(tmp_path):
    data = write_rows(tmp_path / "data.jsonl", [{"references": [text]} for text in "ab"])
    outputs = write_rows(tmp_path / "mine.jsonl", [{"id": n, "summary": "ab"[n]} for n in (0, 1)])
    with pytest.raises(GistfulError, match="count from 0"):
        evaluate(data, outputs=[outputs], store=False)


def test_a_folder_of_outputs_is_joined_by_file_name(tmp_path):
    (tmp_path / "mine").mkdir()
    for name in ("ferry", "bees"):
        (tmp_path / "mine" / f"{name}.txt").write_text(name)
    run = evaluate("sample", outputs=[tmp_path / "mine"], limit=2, store=False)
    assert texts(run) == ["ferry", "bees"]


def test_running_text_is_split_for_rouge_l_unless_that_is_turned_off(tmp_path):
    (data := tmp_path / "data.csv").write_text(
        "gold,mine\nRain fell. Roads shut.,Roads shut. Rain fell."
    )
    for split, expected in [(None, 1), (False, 0.5)]:
        run = evaluate(
            data, columns=Columns(outputs=("mine",)), scoring={"split": split}, store=False
        )
        assert run.scores(run.systems[0])["ROUGE-L"].f1 == expected


def test_a_stored_run_serves_as_a_dataset(tmp_path):
    first = evaluate("sample", ["lead"], limit=4, store=tmp_path / "runs.db")
    second = evaluate(f"run:{first.id}", ["luhn"], store=tmp_path / "runs.db")
    assert second.examples == first.examples


@pytest.fixture
def interrupted(tmp_path):
    """A store, and the id of a run in it that was stopped between its two systems."""
    notices = []

    def interrupt(task, done, total):
        if "luhn" in task:
            raise KeyboardInterrupt

    store = tmp_path / "runs.db"
    with pytest.raises(KeyboardInterrupt):
        evaluate("sample", ["lead", "luhn"], store=store, progress=interrupt, notify=notices.append)
    return store, notices[0].split()[2]


def test_only_the_same_unfinished_evaluation_is_resumed(interrupted):
    store, run_id = interrupted
    for change in ({"words": 30}, {"limit": 5}, {"scoring": {"stem": False}}, {"resume": False}):
        assert evaluate("sample", ["lead", "luhn"], store=store, **change).id != run_id
    assert evaluate("sample", ["lead", "luhn"], store=store).id == run_id
    assert evaluate("sample", ["lead", "luhn"], store=store).id != run_id


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"methods": ["leed"]}, "no method 'leed'.*oracle"),
        ({"methods": ["lead"], "baseline": "luhn"}, "one of the systems: lead"),
        ({"methods": ["oracle"], "words": 0}, "words"),
        ({"methods": ["lead"], "limit": 0}, "1 or more"),
        ({"methods": ["lead:model"]}, "uses no model"),
    ],
)
def test_mistakes_are_named_before_anything_runs(arguments, message):
    with pytest.raises(GistfulError, match=message):
        evaluate("sample", store=False, **arguments)

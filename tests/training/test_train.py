import csv
import json
import math
import time
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from gistful import GistfulError, networks
from gistful.generate import checkpoint
from gistful.networks import storage
from gistful.training import clock, folder, train
from gistful.training.learner import Learner
from tests.networks.helpers import accuracy, small
from tests.training.helpers import EXAMPLES, options, write


def weights(output):
    return {name: each.tolist() for name, each in load_file(output / "model.safetensors").items()}


@pytest.mark.parametrize(
    ("optimizer", "rate", "precision"),
    [("adamw", 0.02, "bfloat16"), ("adagrad", 0.5, "float32"), ("sgd", 1, "float32")],
)
def test_each_optimizer_learns_and_keeps_float32_weights(optimizer, rate, precision, tmp_path):
    chosen = options(tmp_path, optimizer=optimizer, learning_rate=rate, precision=precision)
    history = train(**chosen, steps=120)
    assert history.best.rouge_1 > 80 > history.curve[0].rouge_1
    assert accuracy(storage.read(chosen["output"]).eval(), EXAMPLES[200:]) > 0.8
    saved = load_file(chosen["output"] / "model.safetensors")["embedding.weight"]
    assert saved.dtype == torch.float32
    assert not torch.equal(saved, saved.bfloat16().float())


def test_it_stops_by_itself_keeps_the_best_and_draws_the_curve(tmp_path):
    lines, chosen = [], options(tmp_path, validate_every=20, patience=2)
    history = train(**chosen, log=lines.append)
    assert history.stopped == "converged"
    assert history.best.loss == min(point.loss for point in history.curve[1:])
    rows = list(csv.DictReader((chosen["output"] / "curve.csv").read_text().splitlines()))
    assert [int(row["step"]) for row in rows] == list(range(0, history.step + 1, 20))
    assert b"<svg" in (chosen["output"] / "curve.svg").read_bytes()
    assert len({path.stat().st_mode for path in chosen["output"].glob("[!.]*")}) == 1
    assert all(word in "\n".join(lines) for word in ("validation loss", "ROUGE", "wrote:"))
    assert train(**chosen) == history


@pytest.mark.parametrize("network", ["pointer-generator", "intra-attention", "summarunner"])
def test_an_interrupted_run_goes_on_exactly(network, tmp_path):
    chosen = options(tmp_path, network, steps=24, validate_every=10)
    if network == "intra-attention":
        chosen["settings"]["reinforce_after"] = 5
    whole = train(**chosen | {"output": tmp_path / "whole"})

    def interrupt(task, done, total):
        if task == "Training to step 20" and done == 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(**chosen, progress=interrupt)
    lines = []
    resumed = train(**chosen, log=lines.append)
    assert "Resuming at step 10." in lines
    assert weights(chosen["output"]) == weights(tmp_path / "whole")
    losses = [[(each.train_loss, each.loss) for each in run.curve] for run in (resumed, whole)]
    assert losses[0] == losses[1]


def test_the_seed_changes_the_result(tmp_path):
    runs = [train(**options(tmp_path, output=tmp_path / str(n)), steps=2, seed=n) for n in (1, 2)]
    assert runs[0].best.loss != runs[1].best.loss


def test_minutes_bound_the_whole_run_and_a_second_command_goes_on(tmp_path, monkeypatch):
    """On a clock that takes a second over each step and five over each validation."""
    now = [0.0]
    monkeypatch.setattr(clock, "time", type(time)("time"))
    clock.time.monotonic = lambda: now[0]

    def tick(task, done, total):
        now[0] += 5 if (task, done) == ("Validating", 0) else task.startswith("Training")

    history = train(**options(tmp_path), minutes=1, progress=tick)
    assert history.stopped == "minutes"
    assert 50 < now[0] <= 60
    assert history.best.step == history.step
    assert train(**options(tmp_path), minutes=0.5, progress=tick).step > history.step
    assert now[0] <= 90


def test_a_diverging_loss_stops_and_leaves_the_last_good_network(tmp_path):
    chosen = options(tmp_path, steps=20)
    train(**chosen)
    good = weights(chosen["output"])
    with pytest.raises(GistfulError, match=r"diverged.*step 20 stays.*--learning-rate below"):
        train(**chosen | {"steps": 200, "learning_rate": 1e6})
    assert weights(chosen["output"]) == good
    assert train(**chosen | {"steps": 25}).step == 25


def test_a_gradient_that_is_not_finite_updates_nothing(tmp_path, monkeypatch):
    learners, step = [], Learner.step

    def spoil(learner, rows, rate):
        learners.append(learner)
        learner.model.embedding.scale = math.inf
        return step(learner, rows, rate)

    monkeypatch.setattr(Learner, "step", spoil)
    with pytest.raises(GistfulError, match="diverged at step 0"):
        train(**options(tmp_path))
    assert learners[0].state()["weights"].isfinite().all()


def test_rewards_alone_raise_rouge(tmp_path):
    settings = small("intra-attention", reward_weight=1, reinforce_after=1, shortlist=1)
    chosen = options(tmp_path, "intra-attention", settings=settings, learning_rate=0.08)
    history = train(**chosen | {"batch_size": 32}, steps=80)
    assert history.best.rouge_l > history.curve[0].rouge_l + 15


def test_training_can_start_from_an_earlier_runs_network(tmp_path):
    first = train(**options(tmp_path), steps=30)
    again = options(tmp_path, output=tmp_path / "again", settings={"beams": 3})
    second = train(**again, model=tmp_path / "model", steps=1)
    assert second.curve[0].loss == pytest.approx(first.best.loss, abs=1e-6)
    assert networks.load(tmp_path / "again").settings.beams == 3


def test_an_earlier_network_takes_the_new_references_length_but_no_new_shape(tmp_path):
    train(**options(tmp_path), steps=1)
    again = options(tmp_path, output=tmp_path / "again", model=tmp_path / "model", steps=1)
    write(again["train"], [replace(each, references=("bam " * 20,)) for each in EXAMPLES[:40]])
    with pytest.raises(GistfulError, match="do not fit the settings hidden_size"):
        train(**again | {"settings": {"hidden_size": 8}})
    train(**again)
    settings = networks.load(tmp_path / "again").settings
    assert settings.max_tokens > settings.words == 20


def test_rows_without_a_reference_and_long_documents_are_reported(tmp_path):
    chosen, lines = options(tmp_path), []
    with chosen["train"].open("a") as file:
        for row in (
            {"document": "bam", "summary": " "},
            {"document": "bam " * 500, "summary": "bam"},
        ):
            print(json.dumps(row), file=file)
    train(**chosen, steps=1, log=lines.append)
    assert any(line.endswith("a document or reference: 1.") for line in lines)
    assert any("longer than the network reads: 1" in line for line in lines)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"network": "gpt"}, "no network 'gpt'"),
        ({"settings": {"cells": "gru"}}, "no setting 'cells'. Choose from: .*cell,"),
        ({"settings": {"cell": "big"}}, "cell must be one of: lstm, gru, rnn"),
        ({"settings": {"hidden_size": "1.5"}}, "whole number"),
        ({"settings": {"dropout": "nan"}}, "must be a number"),
        ({"settings": {"embedding_size": 10**12}}, "out of memory"),
        ({"minutes": math.nan}, "minutes must be a number above 0"),
        ({"optimizer": "lion"}, "adamw, adagrad, sgd"),
        ({"device": "cuda:99"}, "finds no GPU"),
        ({"train": "missing.jsonl"}, "no dataset at"),
    ],
    ids=str,
)
def test_wrong_options_are_named(changes, message, tmp_path):
    with pytest.raises(GistfulError, match=message):
        train(**options(tmp_path) | changes)


@pytest.mark.parametrize("split", ["train", "validation"])
def test_data_without_references_is_refused(split, tmp_path):
    chosen = options(tmp_path)
    chosen[split].write_text('{"document": "Some text.", "summary": ""}\n')
    with pytest.raises(GistfulError, match=f"{split}.jsonl has no row with both"):
        train(**chosen)


def test_nothing_that_is_in_the_output_folder_is_overwritten(tmp_path):
    chosen = options(tmp_path, steps=1)
    with pytest.raises(GistfulError, match="already holds other files"):
        train(**chosen | {"output": tmp_path})
    train(**chosen)
    with pytest.raises(GistfulError, match="whose seed is different"):
        train(**chosen, seed=1)
    with pytest.raises(GistfulError, match="whose training data is different"):
        train(**chosen | {"train": write(tmp_path / "other.jsonl", EXAMPLES[:50])})
    with folder.claim(chosen["output"]), pytest.raises(GistfulError, match="Another command"):
        train(**chosen)


def test_newer_and_damaged_folders_are_refused(tmp_path, monkeypatch):
    chosen = options(tmp_path, steps=1)
    train(**chosen)
    with monkeypatch.context() as older:
        older.setattr(checkpoint, "FORMAT", 0)
        older.setattr(folder, "FORMAT", 0)
        for attempt in lambda: train(**chosen), lambda: networks.load(chosen["output"]):
            with pytest.raises(GistfulError, match="newer gistful"):
                attempt()
    for path in chosen["output"].glob("*.safetensors"):
        path.write_bytes(path.read_bytes()[:-100])
    for attempt in lambda: train(**chosen), lambda: networks.load(chosen["output"]):
        with pytest.raises(GistfulError, match="damaged"):
            attempt()

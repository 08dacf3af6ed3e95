"""Against ROUGE-1.5.5: `perl_cases.jsonl.gz` holds its scores for invented texts."""

import gzip
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from gistful import GistfulError, rouge

with gzip.open(Path(__file__).with_name("perl_cases.jsonl.gz")) as lines:
    CASES = [json.loads(line) for line in lines]


def expected(case):
    return {name: (one["p"], one["r"], one["f"]) for name, one in case["expected"].items()}


@pytest.mark.parametrize("kind", ["quirk", "edge", "prose", "repeats", "spaces", "stems"])
def test_every_score_is_the_scripts(kind):
    cases = [case for case in CASES if case["id"].startswith(kind)]
    assert len(cases) > 30
    for case in cases:
        scores = rouge([case["candidate"]], [case["references"]], flags=case["flags"])
        found = {name: (one.precision, one.recall, one.f1) for name, one in scores.items()}
        assert found == expected(case), case["id"]


def test_items_scored_together_keep_their_own_scores():
    by_flags = defaultdict(list)
    for case in CASES:
        by_flags[case["flags"]].append(case)
    for flags, cases in by_flags.items():
        if len(cases) > 1:
            texts = [case["candidate"] for case in cases], [case["references"] for case in cases]
            for name, score in rouge(*texts, flags=flags).items():
                assert list(zip(*score.per_item, strict=True)) == [expected(c)[name] for c in cases]


def test_the_bootstrap_draws_as_the_script_does():
    cases = CASES[100:123]
    texts = [case["candidate"] for case in cases], [case["references"] for case in cases]
    score = rouge(*texts, flags="-n 1 -x -r 50 -c 90")["ROUGE-1"]

    values = [score.per_item.f1[int(n) - 1] for n in sorted(map(str, range(1, 24)))]
    means = []
    for seed in range(50):
        state, total = seed * 65536 + 0x330E, 0
        for _ in values:
            state = (0x5DEECE66D * state + 11) % 2**48
            total += values[int(len(values) * (state / 2**48))]
        means.append(total / len(values))
    means.sort()
    assert score.bootstrap_mean.f1 == pytest.approx(np.mean(means), abs=1e-12)
    assert score.interval.f1 == pytest.approx((np.mean(means[2:4]), np.mean(means[46:48])))


@pytest.mark.parametrize(
    ("preset", "flags"),
    [
        ("perl", "-n 2 -m"),
        ("duc2004-task1", "-n 4 -m -b 75 -w 1.2"),
        ("duc2004-task2", "-a -c 95 -r 1000 -n 4 -m -b 665 -w 1.2 -f A -p 0.5 -t 0"),
        ("gigaword", "-e data -n 2 -m -w 1.2"),
        ("cnndm", "-n 4 -m -w 1.2 -2 -1 -U"),
    ],
)
def test_a_preset_is_its_published_flags(preset, flags):
    pair = ["geese flew"], [["a goose flies"]]
    assert rouge(*pair, preset=preset).settings == rouge(*pair, flags=flags).settings


def test_flags_replace_the_perl_preset_and_add_to_the_others():
    pair = ["geese"], [["goose"]]
    assert not rouge(*pair, preset="perl", flags="-n 1").settings.stem
    assert rouge(*pair, preset="gigaword", flags="-l 8").settings.stem


def test_a_reference_without_words_scores_zero_where_the_script_aborts():
    assert rouge(["a b"], [["?"]], flags="-w 1.2")["ROUGE-W-1.2"].f1 == 0


@pytest.mark.parametrize(
    "flags",
    ["-n", "-n two", "-3 HM", "-t 1", "-f C", "-l 5 -b 5", "-p 2", "-x", "-w 0", "n 2", "-c 100"],
)
def test_unusable_flags_are_refused(flags):
    with pytest.raises(GistfulError):
        rouge(["a"], [["a"]], flags=flags)

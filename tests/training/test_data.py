import json

import numpy as np

from gistful.training.data import Batches, Examples, pairs
from tests.networks.helpers import CPU


def test_an_epoch_has_every_row_once_in_batches_of_like_length():
    lengths = np.random.default_rng(0).integers(1, 300, size=1003)
    rows = [{"source": np.full(n, i), "target": np.zeros(3)} for i, n in enumerate(lengths)]
    batches = Batches(rows, 10, 0, CPU)

    def epoch(number):
        steps = range(number * batches.per_epoch, (number + 1) * batches.per_epoch)
        return [[int(row["source"][0]) for row in batches[step]] for step in steps]

    first, second = epoch(0), epoch(1)
    assert sorted(row for batch in second for row in batch) == list(range(1003))
    assert sum(len(batch) * lengths[batch].max() for batch in first) < 1.1 * lengths.sum()
    assert second != first == epoch(0)


def test_each_reference_is_an_example_and_highlights_become_prose(tmp_path):
    references = ["Fire closes road\nNobody is hurt", "A line that was\nwrapped by hand."]
    (tmp_path / "d.jsonl").write_text(json.dumps({"document": "Text.", "references": references}))
    assert [each.references for each in pairs(Examples(tmp_path / "d.jsonl", None))] == [
        ("Fire closes road. Nobody is hurt.",),
        ("A line that was wrapped by hand.",),
    ]

"""What can be shown about CUDA graphs without a GPU.

A tensor on the meta device has no values, so a step that runs there reads none on the host, shapes
nothing by one, and makes no tensor on the wrong device.
"""

import pytest
import torch

from gistful.networks import NETWORKS
from gistful.networks.batches import collate
from gistful.networks.writer import Writer
from tests.networks.helpers import build, invent, story

META = torch.device("meta")
STORIES = invent(story, 6)


@pytest.mark.parametrize("name", [name for name in NETWORKS if name != "finetune"])
def test_no_step_depends_on_a_tensors_values(name):
    settings = {"extract": "none", "window": 32, "context": 64} if name == "tlm" else {}
    model = build(name, STORIES, **settings)
    batch = collate(model.rows(STORIES[:2]), META)
    batch = {key: each[:, :4] for key, each in batch.items()}  # a few steps show as much as many
    model.to(META).loss(batch).objective.backward()
    assert all(each.grad.is_meta for each in model.parameters())

    if isinstance(model, Writer):
        network = model.eval().serve()
        memory, state = network._encode(batch, {})
        state = model.make_room(memory, state, 4) | {"feed": batch["source"].new_empty(2, 6)}
        best, _, after = network._advance(state, memory, 5, reorder=True)
        assert best.shape == (2, 6, 5)
        assert {key: each.shape[1:] for key, each in after.items()} == {
            key: each.shape[1:] for key, each in state.items() if key != "feed"
        }

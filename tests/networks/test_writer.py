"""What must hold for every network that writes."""

import numpy as np
import pytest
import torch

from gistful import networks
from gistful.generate.beam import beam_search
from gistful.generate.decoder import ROOT, Prompt
from gistful.networks import storage
from gistful.networks.batches import PAD, collate
from tests.networks.helpers import DEVICES, build, invent, story

STORIES = invent(story, 40)
VARIANTS = [
    ("pointer-generator", {"shortlist": 30}),
    ("pointer-generator", {"cell": "gru", "copy": False, "coverage": False}),
    ("pointer-generator", {"cell": "rnn", "bidirectional": False}),
    ("paragraph", {"shortlist": 30}),
    ("transformer", {}),
    ("abs", {}),
    ("abs", {"encoder": "convolution"}),
    ("abs", {"encoder": "bag-of-words"}),
    ("ras", {}),
    ("hierarchical", {"sentences": 4}),
    ("intra-attention", {}),
    ("query-attention", {}),
    ("tlm", {"extract": "none", "window": 32, "context": 64}),
]


@pytest.fixture(scope="module", params=VARIANTS, ids=str)
def named(request):
    name, settings = request.param
    writer = build(name, STORIES, **settings).eval()
    with torch.no_grad():
        for parameter in writer.parameters():  # so that what starts at zero plays a part too
            parameter += 0.1 * torch.randn_like(parameter)
    return name, writer


@pytest.fixture(params=DEVICES)
def writer(named, request, monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    vars(named[1]).pop("_network", None)
    yield named[1].to(request.param)
    named[1].cpu()


@torch.no_grad()
def forced(writer, rows):
    """Each row's target tokens and their log likelihoods, all found at once."""
    batch = collate(rows, writer.device)
    scores, _ = writer.log_likelihood(batch)
    wanted = (batch["target"] != PAD) & (batch.get("reported", 1) == 1)
    return [
        (tokens[mask].tolist(), each[mask].cpu().numpy())
        for tokens, each, mask in zip(batch["target"], scores, wanted, strict=True)
    ]


def test_scores_step_by_step_equal_the_teacher_forced_ones(writer):
    """Each prompt has two beams, which swap rows at every step and end at different ones."""
    examples = [
        type(each)(each.id, each.documents, other.references, each.query)
        for number, each in enumerate(STORIES[:4])
        for other in (each, STORIES[number + 10])
    ]
    expected = forced(writer, writer.rows(examples))
    decoder = writer.serve().decoder(writer.sources(examples[::2]))
    last, nodes, compared = dict.fromkeys(range(8), ROOT), 0, 0
    for place in range(max(len(tokens) for tokens, _ in expected)):
        beams = [beam for beam in range(8) if place < len(expected[beam][0])]
        beams.sort(key=lambda beam: (beam // 2, (beam + place) % 2))
        fed = [[*writer.vocabulary.start, *expected[beam][0]][place] for beam in beams]
        parents = [last[beam] for beam in beams]
        step = decoder.extend(np.array(beams) // 2, np.array(parents), np.array(fed), 1000)
        last |= {beam: nodes + row for row, beam in enumerate(beams)}
        nodes += len(beams)
        assert (np.exp(step.log_probs).sum(1) <= 1.0001).all()
        for row, beam in enumerate(beams):
            token, score = expected[beam][0][place], expected[beam][1][place]
            if token in step.tokens[row]:  # or else it is neither on the shortlist nor to be copied
                found = step.log_probs[row][step.tokens[row] == token].max()
                assert found == pytest.approx(score, abs=2e-3)
                compared += 1
    assert compared > 0.6 * nodes


def test_a_narrow_step_gives_the_best_of_a_wide_one(writer):
    def first_step(width):
        decoder = writer.serve().decoder(writer.sources(STORIES[:3]))
        start = np.full(3, writer.vocabulary.start[0])
        return decoder.extend(np.arange(3), np.full(3, ROOT), start, width)

    assert first_step(3).tokens.tolist() == first_step(1000).tokens[:, :3].tolist()


def test_padding_changes_nothing(writer):
    rows = writer.rows(STORIES[:6])
    for row, (_, together) in zip(rows, forced(writer, rows), strict=True):
        assert forced(writer, [row])[0][1] == pytest.approx(together, abs=2e-3)


def test_searches_that_overlap_do_not_disturb_each_other(writer):
    network = writer.serve()
    prompts = [Prompt(each.documents[0], each.query) for each in STORIES[:4]]
    alone = [beam_search(network.read([prompt]), network.settings)[0] for prompt in prompts]
    first, second = network.read(prompts[:2]), network.read(prompts[2:])
    later = beam_search(second, network.settings)
    assert beam_search(first, network.settings) + later == alone


def test_a_long_document_takes_no_more_of_a_batch_than_tlms_prompt_does():
    tlm = build("tlm", STORIES, extract="none", window=32, context=64)
    assert tlm.count(["bam", "bam " * 5000]) == [len(tlm.vocabulary.encode(["bam"])[0]), 32]


def test_saving_and_loading_changes_nothing(named, tmp_path):
    name, writer = named
    storage.write(tmp_path, name, writer, writer.state_dict())
    loaded = storage.read(tmp_path).eval()
    [(tokens, scores)] = forced(writer, writer.rows(STORIES[:1]))
    [(same_tokens, same_scores)] = forced(loaded, loaded.rows(STORIES[:1]))
    assert (same_tokens, same_scores.tolist()) == (tokens, scores.tolist())
    assert networks.load(tmp_path).settings == writer.settings

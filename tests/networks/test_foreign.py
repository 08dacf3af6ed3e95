"""Checkpoints in transformers' layout give the numbers that transformers gives."""

from dataclasses import replace

import pytest
import torch
import transformers

import gistful
from gistful.errors import GistfulError
from gistful.generate.beam import beam_search
from gistful.generate.checkpoint import Checkpoint
from gistful.generate.decoder import Prompt
from gistful.networks import devices, pretrained, storage
from gistful.networks.batches import PAD, collate
from tests.networks.helpers import (
    CPU,
    DEVICES,
    accuracy,
    after_key,
    build,
    invent,
    story,
    teach,
    tiny_checkpoint,
)

STORIES = invent(story, 40)


def assert_agrees(ours, theirs):
    batch = collate(ours.rows(STORIES[:5]), CPU)
    source, previous, target = (batch[n].clamp(min=0) for n in ("source", "previous", "target"))
    logits = theirs(source, batch["source"] != PAD, previous).logits
    expected = logits.log_softmax(-1).gather(2, target[..., None])[..., 0]
    present = batch["target"] != PAD
    found = ours.eval().log_likelihood(batch)[0]
    torch.testing.assert_close(found[present], expected[present], atol=1e-3, rtol=1e-4)


@pytest.mark.parametrize("kind", ["bart", "t5", "flan"])
def test_finetuning_starts_and_ends_as_an_ordinary_checkpoint(kind, tmp_path):
    theirs = tiny_checkpoint(kind, tmp_path / "before", STORIES)
    ours = build("finetune", STORIES, tmp_path / "before")
    assert_agrees(ours, theirs)

    teach(ours, STORIES, 3)
    storage.write(tmp_path, "finetune", ours, ours.state_dict())
    assert_agrees(ours, transformers.AutoModelForSeq2SeqLM.from_pretrained(tmp_path))
    with pytest.raises(AssertionError):
        assert_agrees(ours, theirs)
    saved = Checkpoint(tmp_path)
    assert saved.prefix == ours.checkpoint.prefix
    assert replace(saved.settings, window=0, beams=0, min_tokens=1) == replace(
        ours.settings, window=0, beams=0
    )
    assert storage.read(tmp_path).eval().summarize(STORIES[:2]) == ours.summarize(STORIES[:2])


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("kind", ["bart", "flan"])
def test_search_writes_what_transformers_writes(kind, device, tmp_path, monkeypatch):
    monkeypatch.setattr(devices, "fastest_dtype", lambda device: torch.float32)
    theirs = tiny_checkpoint(kind, tmp_path, STORIES)
    network = pretrained.load(tmp_path, device)
    settings = replace(network.settings, max_tokens=15, min_tokens=15)
    decoder = network.read([Prompt(each.documents[0]) for each in STORIES[:3]])
    for source, written in zip(decoder.sources, beam_search(decoder, settings), strict=True):
        expected = theirs.generate(torch.tensor([source]), max_length=30, min_length=30)[0]
        assert written == expected[len(settings.start) :][:14].tolist()


def test_a_finetuned_folder_from_a_newer_gistful_is_refused(tmp_path):
    tiny_checkpoint("t5", tmp_path, STORIES)
    (tmp_path / "gistful.json").write_text('{"format": 99, "network": "finetune"}')
    with pytest.raises(GistfulError, match=f"{tmp_path.name} was written by a newer gistful"):
        gistful.summarize(STORIES[0].documents[0], model=tmp_path, raw=True)


def test_finetuning_learns(tmp_path):
    def task(source):
        return after_key(source, fillers=["so", "on"])

    examples = invent(task, 500)
    tiny_checkpoint("bart", tmp_path, examples)
    model = teach(build("finetune", examples, tmp_path), examples, 100, 0.005)
    assert accuracy(model, invent(task, 30, seed=1)) > 0.9


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_a_pretrained_encoder_is_read_exactly_and_stays_as_it_is(kind, tmp_path):
    theirs = tiny_checkpoint(kind, tmp_path / "encoder", STORIES).base_model
    ours = teach(build("transformer", STORIES, tmp_path / "encoder"), STORIES, 2)
    storage.write(tmp_path, "transformer", ours, ours.state_dict())
    ours = storage.read(tmp_path).eval()
    source = collate(ours.rows(STORIES[:4]), CPU)["source"]
    present = source != PAD
    expected = theirs(source.clamp(min=0), attention_mask=present).last_hidden_state
    found = ours.encoder.encode(ours.source_embedding(source), source)
    torch.testing.assert_close(found[present], expected[present], atol=1e-3, rtol=1e-4)


def test_tlm_starts_from_gpt2_exactly(tmp_path):
    theirs = tiny_checkpoint("gpt2", tmp_path, STORIES)
    ours = build("tlm", STORIES, tmp_path, extract="none").eval()
    batch = collate(ours.rows(STORIES[:1]), CPU)
    found = ours.teacher_forced(batch).features @ ours.table().T
    torch.testing.assert_close(
        found, theirs(batch["previous"].clamp(min=0)).logits, atol=1e-3, rtol=0
    )


def test_paragraph_keeps_the_likenesses_of_t5s_embeddings(tmp_path):
    theirs = tiny_checkpoint("t5", tmp_path, STORIES).shared.weight
    ours = build("paragraph", STORIES, tmp_path, embedding_size=32).embedding.weight
    theirs = torch.nn.functional.normalize(theirs - theirs.mean(0))
    torch.testing.assert_close(ours @ ours.T, theirs @ theirs.T, atol=1e-4, rtol=0)


@pytest.mark.parametrize("name", ["finetune", "paragraph", "transformer", "pointer-generator"])
def test_a_checkpoint_of_the_wrong_kind_is_refused(name, tmp_path):
    tiny_checkpoint("gpt2", tmp_path, STORIES)
    with pytest.raises(GistfulError, match="checkpoint"):
        build(name, STORIES, tmp_path)

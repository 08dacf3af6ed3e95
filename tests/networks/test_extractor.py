"""The networks that choose sentences."""

import numpy as np
import pytest
import torch

from gistful import networks
from gistful.document import Document
from gistful.extract.select import select
from gistful.networks import storage
from gistful.networks.batches import collate
from gistful.networks.model import source_of
from gistful.text import Source
from gistful.text.length import Length
from tests.networks.helpers import CPU, WORDS, accuracy, build, invent, story, teach

STORIES = invent(story, 20)


@pytest.fixture(params=["summarunner", "sentence-classifier", "sentence-pointer"])
def name(request):
    return request.param


def scores(ranker, example, chosen=()):
    ranking = ranker(source_of(example), None, Length(20))
    return ranking(chosen) if callable(ranking) else ranking


def after_the_cue(source):
    """The summary is the sentence after the cue, which nothing in that sentence gives away."""
    words = source.sample(WORDS, 10)
    sentences = [f"{words[n].capitalize()} {words[n + 5]}." for n in range(5)]
    place = source.randint(0, 3)
    sentences[place] = "Note this."
    return " ".join(sentences), sentences[place + 1]


def test_it_learns_what_only_a_neighbouring_sentence_shows(name):
    examples = invent(after_the_cue, 400)
    model = teach(build(name, examples), examples, 60, size=16)
    assert accuracy(model, invent(after_the_cue, 30, seed=1)) > 0.9


def test_padding_changes_nothing(name):
    model = build(name, STORIES).eval()
    rows = model.rows(STORIES[:6])
    alone = sum(model.loss(collate([row], CPU)).objective.item() for row in rows)
    assert model.loss(collate(rows, CPU)).objective.item() == pytest.approx(alone, rel=1e-4)


def test_ranking_gives_the_scores_that_training_saw(name):
    model = build(name, STORIES).eval()
    for example, row in zip(STORIES[:5], model.rows(STORIES[:5]), strict=True):
        chosen = row["target"].tolist()
        if name == "sentence-pointer":
            steps = [
                torch.tensor(scores(model.serve(), example, chosen[:n])) for n in range(len(chosen))
            ]
            surprise = -sum(step.log_softmax(0)[n] for step, n in zip(steps, chosen, strict=True))
        else:
            logits = scores(model.serve(), example)
            surprise = np.logaddexp(0, logits).sum() - logits[chosen].sum()
        assert model.loss(collate([row], CPU)).surprise.item() == pytest.approx(
            float(surprise), abs=1e-4
        )


def test_a_query_steers_it(name):
    ranker = build(name, STORIES).eval().serve()
    source = Source([Document("Bam dat fen. Gil lom bat. Dun fem got.")])
    for number, query in enumerate(["bam", "lom", "got"]):
        length = Length(1, "sentences")
        assert list(select(source, ranker(source, query, length), length)) == [number]


def test_saving_and_loading_changes_nothing(name, tmp_path):
    model = build(name, STORIES).eval()
    storage.write(tmp_path, name, model, model.state_dict())
    before = scores(model.serve(), STORIES[0])
    assert scores(storage.read(tmp_path).eval().serve(), STORIES[0]).tolist() == before.tolist()
    assert scores(networks.load(tmp_path), STORIES[0]) == pytest.approx(before, abs=0.05)


def test_summarunner_shows_its_terms_and_the_first_sentence_is_wholly_novel():
    ranker, example = build("summarunner", STORIES).eval().serve(), STORIES[0]
    sentences, terms = zip(*ranker.explain(example.documents[0]), strict=True)
    assert list(sentences) == source_of(example).texts
    assert set(terms[0]) == {"content", "salience", "novelty", "position"}
    assert terms[0]["novelty"] == 0 != terms[1]["novelty"]
    assert [sum(each.values()) for each in terms] == pytest.approx(scores(ranker, example))


def test_tlm_takes_its_extract_from_a_trained_extractor(tmp_path):
    examples = invent(after_the_cue, 400)
    extractor = teach(build("sentence-classifier", examples), examples, 60, size=16)
    storage.write(tmp_path, "sentence-classifier", extractor, extractor.state_dict())
    tlm = build("tlm", examples, extract=tmp_path, window=64, context=80)
    prompt = tlm.vocabulary.text(tlm.sources(examples[:1])[0]["source"].tolist())
    assert prompt.endswith(f"Extract: {examples[0].references[0]} Abstract:")

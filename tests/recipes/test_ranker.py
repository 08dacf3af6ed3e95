import gzip
import json
import random

import pytest
import torch

from gistful.extract.learned.features import describe
from gistful.extract.learned.form import judge
from gistful.extract.learned.marks import count_marks
from gistful.extract.learned.network import Network
from gistful.text import Source
from recipes.ranker.encoding import arrays_of, encode
from recipes.ranker.lessons import lessons
from recipes.ranker.network import collate
from recipes.ranker.training import save, train

SPLITS = {
    "cnndm": ["train"],
    "cnndm_lower": ["train_cnn", "train_dailymail"],
    "xsum": ["train"],
    "pubmed": ["train", "validation"],
    "scisummnet": ["train", "validation"],
    "qmsum": ["validation"],
}
WORDS = [a + b + c for a in "bdgklmnp" for b in ("ar", "ol", "um", "ic") for c in "kmpt"]


def made_up_row(dataset, number, chance):
    """The sentence that starts with "Crucially" is the summary, wherever it lies."""
    lines = [" ".join(chance.choices(WORDS, k=9)).capitalize() + "." for _ in range(8)]
    key = chance.randrange(len(lines))
    lines[key] = f"Crucially {lines[key].lower()}"
    row = {"id": f"{number}#0", "references": [lines[key]]}
    if dataset == "scisummnet":
        row |= {"title": "Ramps", "sections": [{"title": "1 Introduction", "start": 0, "end": 8}]}
    if dataset == "qmsum":
        row |= {"query": lines[key].split()[2], "relevant_turns": [[key, key]]}
        lines = [f"{chance.choice(['Asha', 'Ben'])}: {line}" for line in lines]
    return row | {"document": "\n".join(lines)}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    data, chance = tmp_path_factory.mktemp("data"), random.Random(0)
    for dataset, splits in SPLITS.items():
        (data / dataset).mkdir()
        for split in splits:
            rows = (json.dumps(made_up_row(dataset, n, chance)) for n in range(25))
            (data / dataset / f"{split}.jsonl.gz").write_bytes(
                gzip.compress("\n".join(rows).encode())
            )
    taught = list(lessons(data, hold_out=False))
    encoded, vocabulary = encode(taught)
    twin = train(encoded, len(vocabulary), epochs=25)
    save(twin, vocabulary, data / "weights.safetensors")
    return twin, Network(data / "weights.safetensors"), taught


def predict(network, source, query):
    marks = count_marks(source.bodies)
    prose = judge(source, marks).penalty < float("inf")
    return network(describe(source, query, marks, prose, network.row_of))


def test_training_finds_the_cue(trained):
    _, network, taught = trained
    sources = [Source(one.documents, "en") for one in taught if one.kind == "pubmed"]
    best = [one.texts[predict(network, one, None).salience.argmax()] for one in sources]
    assert sum(one.startswith("Crucially") for one in best) >= 0.9 * len(best)


def test_the_shipped_network_agrees_with_its_twin(trained):
    twin, network, taught = trained
    samples = list({one.kind: one for one in taught}.values())
    assert {"news", "query", "sections", "meeting", "unrelated"} <= {one.kind for one in samples}
    sources = [Source(one.documents, one.language) for one in samples]
    batch = collate([arrays_of(*one, network.row_of) for one in zip(sources, samples, strict=True)])
    with torch.no_grad():
        outputs = twin(batch)

    for number, (source, lesson) in enumerate(zip(sources, samples, strict=True)):
        prediction = predict(network, source, lesson.query)
        for name, owners in [
            ("salience", "sentence_lesson"),
            ("term_odds", "term_lesson"),
            ("term_decay", "term_lesson"),
            ("pair_odds", "token_lesson"),
        ]:
            expected = getattr(outputs, name)[batch[owners] == number].numpy()
            # The last token starts no pair, and the twin's features are in half precision.
            assert getattr(prediction, name)[:-1] == pytest.approx(expected[:-1], abs=0.05)

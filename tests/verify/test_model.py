from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

from gistful import Document, GistfulError
from gistful.text import Source
from gistful.verify import lexicon, model
from gistful.verify.alignment import align
from gistful.verify.facts import describe
from gistful.verify.index import Index
from gistful.verify.overlap import overlap
from gistful.verify.reading import read_terms
from recipes.support import train
from recipes.support.calibrate import calibration
from recipes.support.examples import Example
from tests.verify.claims import CLAIMS


def test_the_weights_are_under_half_a_megabyte():
    assert model.FILE.stat().st_size + lexicon.FILE.stat().st_size < 500_000


def test_weights_of_another_version_are_refused(tmp_path):
    save_file({"one": np.zeros(1)}, tmp_path / "newer", {"version": "2"})
    with pytest.raises(GistfulError, match="another version"):
        model.SupportModel(tmp_path / "newer")


def test_numpy_gives_the_support_that_pytorch_learned(tmp_path):
    examples, described = [], []
    for source, language, kind, claim in CLAIMS:
        index = Index(Source([Document(source)], language))
        alignment = align(index, claim, read_terms(claim, language))
        described.append((describe(alignment), overlap(alignment)))
        examples.append(Example.of([alignment], kind == "+", "made up", kind))
    rated = replace(examples[0], kind="rated")
    network = train.fit(examples, train.Settings(epochs=30, fewest_uses=2, rate=0.02))
    network.save(tmp_path / "weights", calibration(network, [*examples, rated]))
    saved = model.SupportModel(tmp_path / "weights")

    supports = np.array([saved.support(*one) for one in described])
    survivals = np.exp([-saved.hazard(*one) for one in described])
    assert survivals == pytest.approx(np.exp(-train.hazards(network, examples)), abs=0.03)
    assert np.mean((supports > 0.5) == [example.label for example in examples]) > 0.9

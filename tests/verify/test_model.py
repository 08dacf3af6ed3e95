from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

import gistful
from gistful import Document, GistfulError
from gistful.text import Source
from gistful.verify import model
from gistful.verify.alignment import align
from gistful.verify.facts import describe
from gistful.verify.index import Index
from gistful.verify.overlap import overlap
from gistful.verify.reading import read_terms
from recipes.support import train
from recipes.support.calibrate import calibration
from recipes.support.examples import Example
from tests.verify.claims import CLAIMS


def test_all_shipped_weights_are_under_three_megabytes():
    files = list(Path(gistful.__file__).parent.rglob("*.safetensors"))
    assert model.FILE in files
    assert sum(file.stat().st_size for file in files) < 3_000_000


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

    supports = np.array([saved.judge(*one)[0] for one in described])
    survivals = np.exp([-saved.hazard(*one) for one in described])
    assert survivals == pytest.approx(np.exp(-train.hazards(network, examples)), abs=0.03)
    assert np.mean((supports > 0.5) == [example.label for example in examples]) > 0.9

import os
import shutil

import pytest

import gistful
from gistful import GistfulError
from gistful.generate.endpoint import Endpoint
from tests.generate.endpoint.helpers import rewritten
from tests.pipeline.helpers import assert_promises

KEY = "local-test-key"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    if not shutil.which("llama-server"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs llama.cpp")
    from tests.generate.endpoint import llama

    model = tmp_path_factory.mktemp("llama") / "smollm2.gguf"
    llama.convert(model)
    with llama.serving(model, context=256, key=KEY) as address:
        yield address
    model.unlink()


@pytest.fixture
def endpoint(url, monkeypatch):
    monkeypatch.setenv("GISTFUL_API_KEY", KEY)
    monkeypatch.setenv("GISTFUL_ENDPOINT_TIMEOUT", "600")
    return Endpoint(url, "smollm2")


def test_rewrites_the_same_way_twice(endpoint, article):
    lead = article.split("\n\n")[1]
    sentences = rewritten(endpoint, lead, most=2, words=25)
    assert "barrier" in " ".join(sentences)
    assert all(sentence.endswith(".") for sentence in sentences)
    assert rewritten(endpoint, lead, most=2, words=25) == sentences


def test_reads_a_text_longer_than_the_context(endpoint, article):
    text = " ".join(article.split("\n\n")[1:5])
    assert endpoint.count([text])[0] > 200  # and the instructions take 100
    assert "barrier" in " ".join(rewritten(endpoint, text, most=2, words=25))


def test_a_wrong_key_is_named(url, monkeypatch):
    monkeypatch.setenv("GISTFUL_API_KEY", "another")
    with pytest.raises(GistfulError, match=r"401.*GISTFUL_API_KEY"):
        rewritten(Endpoint(url, "smollm2"))


def test_a_summary_through_the_server_keeps_the_promises(url, endpoint, article):
    summary = gistful.summarize(article, endpoint=url, model="smollm2", words=50)
    assert_promises(summary, article, words=50)
    assert (summary.method, summary.model) == ("abstractive", "smollm2")
    assert len(summary.text.split()) >= 35

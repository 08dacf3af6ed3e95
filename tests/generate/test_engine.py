import json
import threading
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch

from gistful import GistfulError
from gistful.generate.beam import beam_search
from gistful.generate.decoder import Prompt
from gistful.generate.engine import prepare
from gistful.generate.engine.linear import round_in_pairs
from gistful.generate.engine.runtime import Decoding, Engine
from gistful.generate.greedy import greedy_search
from gistful.generate.rewriter import Request, Verdict
from gistful.generate.sentences import TokenRewriter
from tests.generate.helpers import ARTICLE, tiny_model

PROMPTS = [Prompt(text[:300]) for text in ARTICLE.read_text().split("\n\n")[:5]]


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GISTFUL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module", params=["bart", "t5", "flan"])
def tiny(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    return tiny_model(folder, request.param), Engine(prepare(folder, exact=True), 1), folder


def by_transformers(model, engine, **settings):
    outputs = []
    for source in engine.checkpoint.encode(PROMPTS):
        tokens = model.generate(torch.tensor([source]), do_sample=False, **settings)[0].tolist()
        outputs.append(tokens[len(engine.settings.start) : -1])
    assert len(set(map(tuple, outputs))) > 1
    return outputs


@pytest.mark.parametrize("drafts", [False, True])
def test_greedy_agrees_with_transformers(tiny, drafts):
    model, engine, _ = tiny
    expected = by_transformers(model, engine, num_beams=1)
    assert greedy_search(engine.read(PROMPTS), engine.settings, drafts=drafts) == expected
    assert greedy_search(engine.read(PROMPTS[:1]), engine.settings, drafts=drafts) == expected[:1]


def test_good_drafts_save_passes_and_change_nothing(tiny, monkeypatch):
    model, engine, _ = tiny
    expected = by_transformers(model, engine, num_beams=1)
    decoder, passes = engine.read(PROMPTS), []
    # A random model copies nothing, so let it draft from its own output, with a flaw in it.
    decoder.sources = [[*output[:9], 7, *output[10:], *output[:4], 9] for output in expected]
    extend = decoder.extend
    monkeypatch.setattr(decoder, "extend", lambda *given: passes.append(1) or extend(*given))
    assert greedy_search(decoder, engine.settings) == expected
    assert len(passes) < 0.7 * max(map(len, expected))


@pytest.mark.parametrize(
    ("beams", "penalty", "no_repeat", "least"), [(4, 2.0, 3, 12), (2, 0.5, 0, 0)]
)
def test_beams_agree_with_transformers(tiny, beams, penalty, no_repeat, least):
    model, engine, _ = tiny
    expected = by_transformers(
        model,
        engine,
        num_beams=beams,
        length_penalty=penalty,
        no_repeat_ngram_size=no_repeat,
        min_length=least,
        early_stopping=True,
    )
    settings = replace(
        engine.settings,
        beams=beams,
        length_penalty=penalty,
        no_repeat=no_repeat,
        min_tokens=least - len(engine.settings.start),
    )
    assert beam_search(engine.read(PROMPTS), settings) == expected


def test_going_back_is_like_never_having_gone_on(tiny):
    _, engine, _ = tiny

    def guide(turn_at):
        turned = []

        def move(written, choices):
            if not turned and len(written) == turn_at:
                turned.append(True)
                return 3, 77
            return (len(written), choices[0]) if len(written) < 20 else None

        return move

    early, late = greedy_search(
        engine.read(PROMPTS[:1] * 2), engine.settings, [guide(3), guide(15)]
    )
    assert early == late
    assert late[3] == 77


@pytest.mark.parametrize("model", ["tiny BART", "google-t5/t5-small"])
def test_integers_stay_close_to_float32(model, tmp_path):
    if model == "tiny BART":
        tiny_model(model := tmp_path)
    exact, rounded = Engine(prepare(model, exact=True), 1), Engine(prepare(model), 1)
    sources = exact.checkpoint.encode(PROMPTS[1:2])
    tokens = np.array([*exact.settings.start, *sources[0][1:60]])
    fed = np.zeros_like(tokens), np.arange(len(tokens)) - 1, tokens
    wanted, found = (
        Decoding(exact, sources).extend(*fed, 3),
        Decoding(rounded, sources).extend(*fed, 1),
    )
    assert (found.tokens == wanted.tokens).any(axis=1).mean() > 0.9


def test_no_two_neighbouring_products_can_overflow_16_bits():
    weight = np.random.default_rng(0).standard_t(3, (200, 256)).astype(np.float32)
    weight[:3, :2] = [[50, 50], [-50, -50], [50, -50]]
    steps, scales = round_in_pairs(weight)
    steps = steps.astype(int)
    assert 255 * np.abs(steps[:, :-1] + steps[:, 1:]).max() < 2**15
    assert np.median(np.abs(steps).max(axis=1)) > 110  # 7 bits would give 63
    assert (np.abs(steps * scales - weight) <= 0.501 * scales).all()


def requests_heard_by(listener):
    texts = [prompt.text[:cut] for prompt in PROMPTS for cut in (100, 200, 300)]
    return [Request(text, 20, "en", partial(listener, text), raw=True) for text in texts]


def test_two_lanes_write_what_single_calls_do(tmp_path):
    tiny_model(tmp_path)
    rewriter, heard, threads = TokenRewriter(Engine(prepare(tmp_path), 2), 1), [], set()

    def listener(text, sentence):
        heard.append((text, sentence))
        threads.add(threading.get_ident())
        return Verdict.KEEP

    for request in requests_heard_by(listener):
        rewriter.rewrite([request])
    singly = sorted(heard)
    heard.clear()
    rewriter.rewrite(requests_heard_by(listener))
    assert len(singly) >= 15
    assert sorted(heard) == singly
    assert len(threads) == 2


@pytest.mark.parametrize("in_main_thread", [True, False])
def test_a_failure_in_either_lane_reaches_the_caller(tmp_path, in_main_thread):
    tiny_model(tmp_path)
    caller = threading.get_ident()

    def listener(text, sentence):
        if (threading.get_ident() == caller) == in_main_thread:
            raise GistfulError("no room")
        return Verdict.KEEP

    with pytest.raises(GistfulError, match="no room"):
        TokenRewriter(Engine(prepare(tmp_path), 2), 1).rewrite(requests_heard_by(listener))


def test_a_changed_folder_is_converted_again(tmp_path):
    tiny_model(tmp_path)
    first = prepare(tmp_path)
    assert prepare(tmp_path) == first
    tiny_model(tmp_path, seed=1)
    assert prepare(tmp_path) != first
    assert not first.exists()


def test_special_tokens_in_the_text_are_text(tiny):
    _, engine, _ = tiny
    (source,) = engine.checkpoint.encode([Prompt("Close it with </s> at once.")])
    assert source.count(engine.settings.end) == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.safetensors", "not tensors", "damaged"),
        ("model.safetensors", None, "no safetensors file"),
        ("tokenizer.json", None, "tokenizer.json"),
        ("config.json", json.dumps({"model_type": "gpt2"}), "holds a gpt2 model"),
        ("config.json", "{", "cannot be read"),
    ],
)
def test_a_broken_checkpoint_is_named(tmp_path, name, content, message):
    tiny_model(tmp_path)
    (tmp_path / name).unlink()
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(GistfulError, match=message):
        prepare(tmp_path)

"""Turning a model's name into something that ranks or rewrites, once for each process."""

import threading
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from gistful import networks
from gistful.errors import needs_extra
from gistful.extract.ranker import Ranker
from gistful.generate import engine
from gistful.generate.checkpoint import TRAINED, read_json
from gistful.generate.rewriter import Rewriter
from gistful.generate.sentences import TokenRewriter
from gistful.models import available_threads, hub
from gistful.pipeline.options import Options
from gistful.progress import Progress

_HEADLINE_BEAMS = 5
_HEADLINE_TOKENS = 16, 40  # with no least length, headlines leave out the point
_loading = threading.Lock()


@dataclass(frozen=True)
class Model:
    """A loaded model: a rewriter, or for a trained extractor a ranker."""

    name: str
    rewriter: Rewriter | None = None
    ranker: Ranker | None = None
    words: int | None = None  # the usual length of the references that it was trained on


def load(name: str, options: Options, progress: Progress) -> Model:
    if options.endpoint is not None:
        from gistful.generate.endpoint import Endpoint

        return Model(name, Endpoint(options.endpoint, name))

    headline, device = options.is_headline, options.device or "cpu"
    folder = hub.local_folder(name)
    if folder and read_json(folder / TRAINED).get("network", "finetune") != "finetune":
        kind = "trained"
    elif device != "cpu":
        kind, folder = "torch", hub.checkpoint(name, progress)
    else:
        kind, folder = "engine", engine.prepare(name, progress)
    threads = options.threads or available_threads()
    with _loading:
        network = _network(kind, folder, hub.fingerprint(folder), device, threads, headline)
    if callable(network):
        return Model(name, ranker=network, words=network.words)
    beams = options.beams or (max(_HEADLINE_BEAMS, network.settings.beams) if headline else None)
    least = (0 if options.is_tight else _HEADLINE_TOKENS[0]) if headline else None
    return Model(name, _rewriter(network, beams, least), words=network.settings.words)


@lru_cache(maxsize=3)
def _network(
    kind: str, folder: Path, fingerprint: str, device: str, threads: int, headline: bool
) -> Any:
    """The fingerprint is only part of the key: a folder that has changed is loaded again."""
    if kind == "trained":
        return networks.load(folder, device, threads)
    if kind == "torch":
        with needs_extra("train", f"Running on {device}"):
            from gistful.networks import pretrained
        return pretrained.load(folder, device, headline)
    from gistful.generate.engine.runtime import Engine

    return Engine(folder, threads, headline)


# Jobs are rewritten together if they have the same rewriter, so equal options must share one.
@lru_cache(maxsize=3)
def _rewriter(network: Any, beams: int | None, least_tokens: int | None) -> TokenRewriter:
    """For headlines, `least_tokens` stands in for a checkpoint's limits, which suit summaries."""
    if least_tokens is not None and not network.settings.words:
        network = copy(network)
        network.settings = replace(
            network.settings,
            min_tokens=least_tokens,
            max_tokens=_HEADLINE_TOKENS[1],
            length_penalty=1.0,
        )
    return TokenRewriter(network, beams)

"""The table of methods."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, partial
from importlib import import_module
from typing import Any

from gistful.errors import GistfulError
from gistful.extract.ranker import Ranker
from gistful.models.hub import HEADLINE_MODEL, SUMMARY_MODEL


@dataclass(frozen=True)
class Method:
    """A way to summarize: a ranker from `extract/`, and for some a model to rewrite its choice."""

    description: str
    module: str = "learned"
    settings: dict[str, Any] = field(default_factory=dict)
    model: str | None = None  # the default, for a method that rewrites

    @cached_property
    def ranker(self) -> Ranker:
        return partial(import_module(f"gistful.extract.{self.module}").rank, **self.settings)


METHODS = {
    "auto": Method("abstractive for English, otherwise extractive.", model=SUMMARY_MODEL),
    "abstractive": Method("Selects, rewrites, and checks against the source.", model=SUMMARY_MODEL),
    "extractive": Method("The best sentences, by a small trained ranker. No download."),
    "headline": Method("One line, as a title.", model=HEADLINE_MODEL),
    "headline-trimmed": Method("The best sentence, cut down to a title. No download."),
    "lead": Method("The first sentences.", "lead"),
    "lead-random": Method("The first one to three sentences, seeded.", "lead", {"seed": 0}),
    "luhn": Method("Clusters of frequent words (Luhn 1958).", "luhn"),
    "textrank": Method("PageRank over BM25 similarity (Barrios et al. 2016).", "textrank"),
    "textrank-overlap": Method(
        "PageRank over shared words (Mihalcea and Tarau 2004).",
        "textrank",
        {"similarity": "overlap"},
    ),
    "lexrank": Method("PageRank over TF-IDF cosines (Erkan and Radev 2004).", "lexrank"),
    "lsa": Method("Latent semantic analysis (Steinberger and Ježek 2004).", "lsa"),
    "pacsum": Method("Centrality directed by position (Zheng and Lapata 2019).", "pacsum"),
    "hiporank": Method("Centrality within and between sections (Dong et al. 2021).", "hiporank"),
    "coverage": Method("The set that covers most bigrams (Gillick and Favre 2009).", "coverage"),
    "coverage-greedy": Method("The same, always chosen greedily.", "coverage", {"exact": False}),
    "autoencoder": Method("Noisy autoencoders (Yousefi-Azar and Hamey 2017).", "autoencoder"),
}


def find_method(name: str) -> Method:
    if name not in METHODS:
        close = get_close_matches(str(name).lower(), METHODS, 1)
        hint = f"Did you mean {close[0]}? " if close else ""
        raise GistfulError(f"There is no method {name!r}. {hint}Choose from: {', '.join(METHODS)}.")
    return METHODS[name]

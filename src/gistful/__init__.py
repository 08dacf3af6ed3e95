"""Fast, checked summaries on your own machine, with the source of every sentence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistful.document import Block, Document
from gistful.errors import GistfulError
from gistful.summary import Sentence, Span, Summary
from gistful.version import __version__

if TYPE_CHECKING:
    from gistful.metrics import rouge
    from gistful.readers import read
    from gistful.summarizer import Summarizer, check, summarize

__all__ = [
    "Block",
    "Document",
    "GistfulError",
    "Sentence",
    "Span",
    "Summarizer",
    "Summary",
    "__version__",
    "check",
    "read",
    "rouge",
    "summarize",
]

# Imported on first use, so that `import gistful` loads no heavy library.
_HOMES = {
    "Summarizer": "summarizer",
    "check": "summarizer",
    "read": "readers",
    "rouge": "metrics",
    "summarize": "summarizer",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gistful' has no attribute {name!r}")
    return getattr(import_module(f"gistful.{_HOMES[name]}"), name)

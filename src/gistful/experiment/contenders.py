"""Where summaries come from: a method or model, the oracle, or someone else's file."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, Protocol

from gistful.datasets import SAMPLE, Example, load
from gistful.document import Document
from gistful.errors import GistfulError
from gistful.experiment.measures import Output
from gistful.extract.oracle import Oracle
from gistful.metrics.scoring import sentence_lines
from gistful.metrics.settings import Settings
from gistful.models.hub import folder_version
from gistful.pipeline.options import Options
from gistful.summarizer import METHODS, Summarizer, check
from gistful.text import Source

_NOTICES_SHOWN = 3


class Contender(Protocol):
    """A system, ready to run. `settings` is stored; `state` only tells two runs apart."""

    name: str
    settings: dict[str, Any]
    state: object
    timed: bool

    def refusal(self, example: Example) -> str | None:
        """Why it cannot take this row, if it cannot."""

    def write(self, examples: Sequence[Example]) -> Iterator[Output | GistfulError]:
        """An output or an error for each row, in order, as soon as it is ready."""


class Method:
    """One of gistful's methods or models. A row's own query is used unless one was given."""

    timed = True

    def __init__(self, name: str, summarizer: Summarizer, notify: Callable[[str], None]) -> None:
        summarizer.load()
        _warm_up(summarizer.options.method)
        self.name = name
        self._summarizer, self._notify = summarizer, notify
        options = summarizer.settled_options()
        self.settings = {key: value for key, value in options.items() if value is not None}
        self.settings.pop("threads", None)
        self.state: object = [options["endpoint"], folder_version(options["model"]) or []]
        if "endpoint" in self.settings:
            self.settings["endpoint"] = True  # its URL may hold a key
        if options["method"] != summarizer.options.method:
            self.settings["fell_back"] = True

    def refusal(self, example: Example) -> str | None:
        return _needs_document(example)

    def write(self, examples: Sequence[Example]) -> Iterator[Output | GistfulError]:
        notices: Counter[str] = Counter()
        for query, rows in groupby(examples, lambda row: self.settings.get("query") or row.query):
            sources = [_documents(row) for row in rows]
            try:
                summarizer = self._summarizer.with_options(query=query)
            except GistfulError as error:
                yield from [error] * len(sources)
                continue
            for summary in summarizer.each(sources, errors="return"):
                if isinstance(summary, GistfulError):
                    yield summary
                else:
                    notices.update(summary.notices)
                    yield Output.of(summary)
        for notice, count in notices.most_common(_NOTICES_SHOWN):
            self._notify(f"{self.name}, on {count:,} of the rows: {notice}")


class UpperBound:
    """The greedy oracle, which sees the references. It keeps to a length only if one is given."""

    name = "oracle"
    state: object = None
    timed = True

    def __init__(self, options: dict[str, Any], scoring: Settings) -> None:
        self._options = Options(**options)
        self.settings = {key: value for key, value in options.items() if value is not None}
        self._scoring = scoring

    def refusal(self, example: Example) -> str | None:
        return _needs_document(example)

    def write(self, examples: Sequence[Example]) -> Iterator[Output | GistfulError]:
        for example in examples:
            source = Source(_documents(example), self._options.language)
            length = self._options.length(int(source.words.sum()))
            oracle = Oracle(source.texts, example.references, self._scoring)
            chosen = sorted(oracle.choose(length if length.explicit else None))
            yield Output("\n".join(source.texts[sentence] for sentence in chosen), 1.0, 0)


class Supplied:
    """Summaries that came with the rows. They are checked against any documents, never changed."""

    state: object = None
    timed = False

    def __init__(self, name: str, split: bool, language: str | None) -> None:
        self.name = name
        self.settings: dict[str, Any] = {"supplied": True, "split": split}
        self._language = language

    def refusal(self, example: Example) -> str | None:
        if self.name not in example.outputs:
            return "There is no output for the row. To leave such rows out, add --matched."
        return None if example.outputs[self.name].strip() else "The output is empty."

    def write(self, examples: Sequence[Example]) -> Iterator[Output | GistfulError]:
        for example in examples:
            text = example.outputs[self.name]
            lines = sentence_lines(text, self._language) if self.settings["split"] else text
            yield Output(lines, self._support(example, text))

    def _support(self, example: Example, text: str) -> float | None:
        if not example.documents:
            return None
        try:
            return Output.of(check(_documents(example), text, language=self._language)).support
        except GistfulError:
            return None  # a text that cannot be checked can still be scored


def _warm_up(method: str) -> None:
    """Have the code for splitting and ranking loaded before the clock starts."""
    ranker = "extractive" if METHODS[method].model else method
    Summarizer(ranker, sentences=1)(next(load(SAMPLE)).documents[0])


def _documents(example: Example) -> list[Document]:
    return [Document(text) for text in example.documents]


def _needs_document(example: Example) -> str | None:
    return None if example.documents else "The row has no document."

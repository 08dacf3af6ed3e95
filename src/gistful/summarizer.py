"""The pipeline: read, split, rank, select, rewrite, verify."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Literal, overload

from gistful.document import Document
from gistful.errors import GistfulError
from gistful.extract.query import matches
from gistful.pipeline import inputs
from gistful.pipeline.inputs import Input
from gistful.pipeline.job import Job
from gistful.pipeline.methods import METHODS, find_method
from gistful.pipeline.options import Options, check_language, check_names
from gistful.progress import Progress, silent
from gistful.summary import Sentence, Summary

if TYPE_CHECKING:
    from gistful.generate.rewriter import Rewriter
    from gistful.pipeline.loading import Model

__all__ = ["METHODS", "Job", "Summarizer", "check", "finish", "summarize"]

_BATCH = 16  # passes that `each` gathers before it runs the model
_READ_AHEAD = 64  # the most sources that it holds while it does


class Summarizer:
    """Summarizes with one set of options. Loads its model once; safe to share between threads.

    Args:
        method: "auto", "abstractive", "extractive", "headline", or another of `METHODS`.
        model: A hub name or a folder: a BART or T5 checkpoint, or what `gistful train` wrote.
        words, sentences, characters, ratio: One ceiling on the length. Without one, the length
            grows with the input.
        query: A topic or question to focus on.
        language: The text's language, such as "de". Detected if left out.
        beams: Rewrite with a beam search this wide, at the model's published settings.
        select: If false, the model reads the whole text, and it is an error if that does not fit.
        raw: Give the model's own words, with no repair, filling or passing through.
        endpoint: The address of an OpenAI-compatible server that runs `model`.
        threads: Threads for the model. By default, one for each core that we may use.
        device: "cpu" or "cuda".
        progress: Told how a download or a conversion is going.
    """

    def __init__(
        self,
        method: str = "auto",
        *,
        model: str | os.PathLike[str] | None = None,
        words: int | None = None,
        sentences: int | None = None,
        characters: int | None = None,
        ratio: float | None = None,
        query: str | None = None,
        language: str | None = None,
        beams: int | None = None,
        select: bool = True,
        raw: bool = False,
        endpoint: str | None = None,
        threads: int | None = None,
        device: str | None = None,
        progress: Progress = silent,
    ) -> None:
        given = {name: value for name, value in locals().items() if name in Options.__annotations__}
        self.options = Options(**given)
        self._method = find_method(method)
        if model is not None and not self._method.model:
            raise GistfulError(
                f"The method {method} uses no model. Leave out the model, or the method."
            )
        self._progress = progress
        self._models: dict[tuple[object, ...], Model | GistfulError] = {}
        self._lock = threading.Lock()

    def __call__(self, source: Input) -> Summary:
        """One summary: of a text, a `Path` or a `Document`, or of a list of them together."""
        job = self.begin(source)
        if not job.done:
            finish([job])
        return job.result()

    @overload
    def each(
        self, sources: Iterable[Input], errors: Literal["raise"] = ...
    ) -> Iterator[Summary]: ...

    @overload
    def each(
        self, sources: Iterable[Input], errors: Literal["return"]
    ) -> Iterator[Summary | GistfulError]: ...

    def each(
        self, sources: Iterable[Input], errors: str = "raise"
    ) -> Iterator[Summary | GistfulError]:
        """A summary for each source: lazily, in order, and rewritten in batches.

        With `errors="return"`, a source that fails yields its error, and the rest go on.
        """
        if errors not in ("raise", "return"):
            raise GistfulError(f'errors must be "raise" or "return", not {errors!r}.')
        if isinstance(sources, str | bytes | Document) or not isinstance(sources, Iterable):
            raise GistfulError("each() takes a list of sources. For one, call the summarizer.")
        return self._each(sources, errors == "raise")

    def _each(self, sources: Iterable[Input], raises: bool) -> Iterator[Summary | GistfulError]:
        for batch in self._batches(sources):
            finish([job for job in batch if isinstance(job, Job)])
            for job in batch:
                outcome = (job.error or job.result()) if isinstance(job, Job) else job
                if raises and isinstance(outcome, GistfulError):
                    raise outcome
                yield outcome

    def _batches(self, sources: Iterable[Input]) -> Iterator[list[Job | GistfulError]]:
        batch: list[Job | GistfulError] = []
        passes = 0
        for source in sources:
            try:
                batch.append(job := self.begin(source))
                passes += len(job.work.requests) if job.work else 0
            except GistfulError as error:
                batch.append(error)
            if not passes or passes >= _BATCH or len(batch) >= _READ_AHEAD:
                yield batch
                batch, passes = [], 0
        yield batch

    def begin(self, source: Input, on_sentence: Callable[[Sentence], object] | None = None) -> Job:
        """Do everything short of running the model, which `finish` does for many jobs at once.

        `on_sentence` is given each sentence of the summary as soon as it is final.
        """
        options, ranker = self.options, self._method.ranker
        job = Job(inputs.split(source, options.language, self._progress), on_sentence)
        text, words = job.source, int(job.source.words.sum())
        query = options.query if options.query and options.query.strip() else None
        job.method = "extractive" if options.method == "auto" else options.method

        may_pass = not (options.raw or options.is_headline)
        model = None
        if self._may_fall_back() and may_pass:  # try it first, so that nothing need be loaded
            if job.pass_through(options.length(words)):
                return job
            may_pass = False
        if self._method.model and (model := self._model_for(job)):
            job.method, job.model = options.method.replace("auto", "abstractive"), model.name
        trained_length = model.words if model else None
        length = options.length(words, trained_length)
        if may_pass and not trained_length and job.pass_through(length):
            return job

        steer = query
        if query and not matches(text, query):
            job.notices.append(
                "Nothing in the input matches the query, so this is a general summary."
            )
            steer = None
        if options.is_headline or (model and model.rewriter):
            from gistful.pipeline.assign import assign

            assign(job, options, model, ranker, steer)
        else:
            if model and model.ranker:
                job.method, ranker = "extractive", model.ranker
            job.extract(ranker(text, steer, length), length)
        return job

    def load(self) -> None:
        """Load the model now, instead of when it is first needed."""
        if self._method.model:
            self._model()

    def settled_options(self) -> dict[str, Any]:
        """Options with which another process does as this summarizer does, and never falls back."""
        settled = asdict(self.options)
        if self._method.model and isinstance(self._model(), GistfulError):
            settled["method"] = "headline-trimmed" if self.options.is_headline else "extractive"
        return settled

    def with_options(self, **changes: Any) -> "Summarizer":
        """A summarizer that differs in these options, and shares this one's loaded models."""
        other = Summarizer(**{**asdict(self.options), "progress": self._progress, **changes})
        other._models, other._lock = self._models, self._lock
        return other

    def _may_fall_back(self) -> bool:
        options = self.options
        is_default = options.model is None and options.device in (None, "cpu")
        return is_default and options.method in ("auto", "headline")

    def _model_for(self, job: Job) -> "Model | None":
        """The model to use, or None, with a notice, where the default one will not do."""
        options, language = self.options, job.source.language
        instead = "a trimmed sentence" if options.is_headline else "extractive"
        if options.model is None and language != "en":
            if options.method == "abstractive":
                raise GistfulError(
                    f"The text is not in English ({language}), and {self._method.model} knows no "
                    "other language. Use --method extractive, or name a --model that knows it."
                )
            if options.is_headline:
                job.notices.append(f"The model knows only English, so this is {instead}.")
            return None
        if isinstance(model := self._model(), GistfulError):
            job.notices.append(f"This is {instead}, for want of the model. {model}")
            return None
        return model

    def _model(self) -> "Model | GistfulError":
        """The loaded model, or why the default one cannot be had. Either is settled once."""
        from gistful.pipeline.loading import load

        options = self.options
        name = options.model if options.model is not None else self._method.model
        assert name is not None
        how = options.is_headline, options.beams, options.endpoint, options.threads, options.device
        key = name, options.is_tight, *how
        if key not in self._models:
            with self._lock:
                try:
                    self._models[key] = self._models.get(key) or load(name, options, self._progress)
                except GistfulError as error:
                    self._models[key] = error
        if isinstance(model := self._models[key], GistfulError) and not self._may_fall_back():
            raise GistfulError(str(model)) from model
        return model


def finish(jobs: Sequence[Job]) -> None:
    """Run the models for these jobs, batching those that share one. Errors stay in their jobs."""
    groups: dict[Rewriter, list[Job]] = {}
    for job in jobs:
        if job.work:
            groups.setdefault(job.work.rewriter, []).append(job)
    for rewriter, group in groups.items():
        try:
            rewriter.rewrite([each for job in group if job.work for each in job.work.requests])
        except GistfulError as error:
            for job in group:
                job.fail(error)
        for job in group:
            if job.work and not job.error:
                job.work.conclude()
            job.work = None


def summarize(source: Input, method: str = "auto", **options: Any) -> Summary:
    """Summarize a text, a `Path` or a `Document`, or a list of them together.

    The options are those of `Summarizer`.
    """
    check_names(options.keys() - {"progress"})
    return Summarizer(method, **options)(source)


def check(source: Input, summary_text: str, *, language: str | None = None) -> Summary:
    """Anyone's summary, unaltered, with the passages behind each sentence and its support."""
    from gistful.pipeline.checking import check_summary

    check_language(language)
    return check_summary(inputs.split(source, language, silent), summary_text)

"""One summary on its way, and the ones that need no model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from gistful.errors import GistfulError
from gistful.extract.ranker import Ranking
from gistful.extract.repeats import Repeats
from gistful.extract.select import select, shorten
from gistful.generate.rewriter import Request, Rewriter, Verdict
from gistful.pipeline import inputs
from gistful.summary import Sentence, Summary
from gistful.text import Source, count_words, join_sentences
from gistful.text.length import Length


class Work(Protocol):
    """What a job still needs from a model."""

    rewriter: Rewriter
    requests: list[Request]

    def conclude(self) -> None:
        """Complete the job, once the rewriter has served the requests."""


class Job:
    """A summary that has been begun. If it is not `done`, `gistful.summarizer.finish` ends it."""

    def __init__(self, source: Source, on_sentence: Callable[[Sentence], object] | None) -> None:
        self.source = source
        self.method = ""
        self.model: str | None = None
        self.notices = inputs.notices(source)
        self.sentences: list[Sentence] = []
        self.text: str | None = None  # if it is not just the sentences joined
        self.work: Work | None = None
        self.error: GistfulError | None = None
        self._on_sentence = on_sentence

    @property
    def done(self) -> bool:
        return self.work is None

    def cancel(self) -> None:
        """Stop the model's work on this summary. Any thread may call it."""
        if not self.done:
            self.fail(GistfulError("The summary was cancelled."))

    def fail(self, error: GistfulError) -> None:
        self.error = self.error or error

    def request(
        self, text: str, words: int, listener: Callable[[str], Verdict], **details: Any
    ) -> Request:
        """Something to ask of the model for this job."""
        details |= {"wanted": lambda: self.error is None, "fail": self.fail}
        return Request(text, words, self.source.language, listener, **details)

    def result(self) -> Summary:
        if self.error:
            raise self.error
        if not self.done:
            raise GistfulError("The summary is not finished: call gistful.summarizer.finish first.")
        return Summary(
            text=self.text or join_sentences(sentence.text for sentence in self.sentences),
            method=self.method,
            model=self.model,
            language=self.source.language,
            notices=self.notices,
            documents=inputs.describe(self.source),
            sentences=self.sentences,
        )

    def add(self, sentence: Sentence) -> None:
        self.sentences.append(sentence)
        if self._on_sentence:
            self._on_sentence(sentence)

    def _original(self, number: int) -> Sentence:
        return Sentence(self.source.texts[number], 1.0, [self.source.span(number)])

    def copy(self, numbers: Sequence[int]) -> None:
        """Add sentences of the source as they are."""
        for number in numbers:
            self.add(self._original(number))

    def extract(self, ranking: Ranking, length: Length) -> None:
        """Add the best sentences that fit, or if none does, the start of the best."""
        if chosen := select(self.source, ranking, length):
            self.copy(chosen)
        else:
            (best,) = select(self.source, ranking, Length(1, "sentences"))
            self.add_within(self._original(best), length)

    def add_within(self, sentence: Sentence, length: Length) -> None:
        """Add the only sentence, cut short if it must be."""
        text = shorten(sentence.text, length)
        if text != sentence.text:
            self.notices.append("No whole sentence fits the length, so one was cut short.")
        self.add(replace(sentence, text=text))

    def pass_through(self, length: Length) -> bool:
        """Add the whole input, less repeats, if it is within the length."""
        source = self.source
        size = source.words.sum() if length.unit == "words" else sum(map(length.cost, source.texts))
        if size > length.budget:
            return False
        said, fresh = Repeats(source.language), []
        for number, text in enumerate(source.texts):
            if not said.has_exactly(text):
                said.add(text)
                fresh.append(number)
        whole = inputs.whole_text(source)
        fits = length.unit == "sentences" or length.cost(whole) <= length.budget
        if fits and len(fresh) == len(source) and len(source.documents) == 1:
            self.text = whole
        elif sum(int(source.words[number]) for number in fresh) > count_words(whole):
            return False  # speakers' names, repeated before every sentence
        self.copy(fresh)
        return True

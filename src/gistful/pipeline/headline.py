"""One line as a title: the model's if the source backs it, or else a trimmed source sentence."""

import re

from gistful.extract.ranker import Ranker
from gistful.extract.select import select
from gistful.generate.rewriter import Rewriter, Verdict
from gistful.pipeline import cohesion, prose
from gistful.pipeline.editor import Editor
from gistful.pipeline.job import Job
from gistful.pipeline.line import Line
from gistful.pipeline.plan import Pass
from gistful.pipeline.policy import Policy
from gistful.text import count_words, stem, stop_words, tokenize
from gistful.text.length import Length

USUAL_WORDS, MOST_WORDS = 12, 18
CONTEXT_WORDS = 70
_OPENING_STEMS = 18

_WIRE_MARK = re.compile(
    r"\s*\((?:update|correct|roundup|video|photos?|reuters|ap|afp)\s?\d*\)"
    r"|^(?:UPDATE|RPT) ?\d*[-:] ?",
    re.IGNORECASE,
)
_FINAL_STOP = re.compile(r"(?<!\.\w)[.。।]$")
_PARENTHESIS = re.compile(r" \([^()]*\)")
_AFTERTHOUGHT = re.compile(r",? (?:after|amid|because|following|while) |, (?:which|where) (?!.*,)")
_FEWEST_WORDS = 6


def _one_line(length: Length) -> Length:
    return Length(MOST_WORDS, explicit=False) if length.unit == "sentences" else length


def _versions(text: str) -> list[str]:
    """A line without its full stop, then without its parentheses, then as its main clause."""
    whole = _FINAL_STOP.sub("", text) or text
    plain = _PARENTHESIS.sub("", whole)
    main = _AFTERTHOUGHT.split(plain, 1)[0]
    return list(
        dict.fromkeys([whole, plain, main if count_words(main) >= _FEWEST_WORDS else plain])
    )


def trim(
    job: Job, ranker: Ranker, query: str | None, length: Length, repaired: bool = False
) -> None:
    """Make the headline from the best sentence, with no model."""
    source, one = job.source, Length(1, "sentences")
    (best,) = select(source, ranker(source, query, one), one)
    text, length = source.bodies[best], _one_line(length)
    if source.language == "en":
        text = cohesion.standing_alone(prose.decluttered(text))
    versions = _versions(text)
    text = next((each for each in versions if length.cost(each) <= length.budget), versions[-1])
    sentence = Line(text, 1.0, (best,), repaired).sentence(source)
    job.add_within(sentence, length)


class Headline:
    """Takes the most telling of the model's headlines that fit and are true to the source."""

    def __init__(
        self,
        job: Job,
        rewriter: Rewriter,
        only: Pass,
        length: Length,
        ranker: Ranker,
        query: str | None,
        raw: bool,
    ) -> None:
        self.rewriter = rewriter
        self._job, self._ranker, self._query, self._raw = job, ranker, query, raw
        self._length = _one_line(length)
        self._editor = Editor(job.source, Policy())
        self._sound: list[Line] = []
        self._context = self._stems(only.text)
        words = min(USUAL_WORDS, length.limit if length.unit == "words" else USUAL_WORDS)
        self.requests = [
            job.request(only.text, words, self._hear, query=query, headline=True, raw=raw)
        ]

    def _hear(self, offer: str) -> Verdict:
        if not (text := " ".join(offer.split())):
            return Verdict.RETRY
        if self._raw:
            self._sound.append(self._editor.check(text)[0])
            return Verdict.STOP
        longest = sum(len(document.text) for document in self._job.source.documents)
        if self._job.source.language == "en":
            text = prose.decluttered(_WIRE_MARK.sub("", text))
        for version in _versions(text):
            line, is_sound = self._editor.check(version)
            if is_sound and len(version) <= longest:
                self._sound.append(line)
                if self._length.cost(version) <= self._length.budget:
                    break
        return Verdict.RETRY

    def conclude(self) -> None:
        job, length = self._job, self._length
        is_free = self._raw and not length.explicit
        fitting = [
            line for line in self._sound if is_free or length.cost(line.text) <= length.budget
        ]
        if fitting:
            job.add(max(fitting, key=self._worth).sentence(job.source))
        elif self._sound:
            job.add_within(max(self._sound, key=self._worth).sentence(job.source), length)
        else:
            job.notices.append(
                "The model's headline failed the check, so this is a source sentence."
            )
            trim(job, self._ranker, self._query, length, repaired=True)

    def _worth(self, line: Line) -> float:
        """How much of the story it tells for its length. The story's first words count double."""
        stems = set(self._stems(line.text))
        told = len(stems.intersection(self._context))
        told += len(stems.intersection(self._context[:_OPENING_STEMS]))
        return told / (len(tokenize(line.text)) + USUAL_WORDS)

    def _stems(self, text: str) -> list[str]:
        language = self._job.source.language
        return stem([word for word in tokenize(text) if word not in stop_words(language)], language)

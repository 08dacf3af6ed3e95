"""One line as a title: the model's if the source backs it, or else a trimmed source sentence."""

import re

from gistful.extract.ranker import Ranker
from gistful.extract.repeats import content_stems
from gistful.extract.select import select
from gistful.generate.rewriter import Rewriter, Verdict
from gistful.pipeline import cohesion, prose
from gistful.pipeline.editor import Editor
from gistful.pipeline.job import Job
from gistful.pipeline.line import Line
from gistful.pipeline.plan import Pass
from gistful.pipeline.policy import Policy
from gistful.pipeline.trimming import versions
from gistful.text import tokenize
from gistful.text.length import Length

USUAL_WORDS, MOST_WORDS = 12, 18
CONTEXT_WORDS = 70

_OPENING_STEMS = 18  # the story's first, which count double
_RUNNER_UP = 0.5  # stems by which each later offer must do better
_OWN_STEMS, _ROOT = 2, 4  # so many may share no first letters with what the model read
_TRIMMED_WORDS = 14

# What the model learned from the titles of wire stories and web pages.
_WIRE_MARK = re.compile(
    r"(?i:\s*\((?:updated?|correct|roundup|video|photos?|reuters|ap|afp)\s?\d*\)"
    r"|^(?:UPDATE|RPT) ?\d*[-:] ?)"
    r"| [-|] (?:[A-Z][\w.]+ ?){1,4}$"
)


def _one_line(length: Length) -> Length:
    return Length(MOST_WORDS, explicit=False) if length.unit == "sentences" else length


def _fits(text: str, length: Length) -> bool:
    return length.cost(text) <= length.budget


def trim(
    job: Job, ranker: Ranker, query: str | None, length: Length, repaired: bool = False
) -> None:
    """Make the headline from the best sentence, with no model."""
    source, one = job.source, Length(1, "sentences")
    (best,) = select(source, ranker(source, query, one), one)
    text, length = source.bodies[best], _one_line(length)
    if source.language == "en":
        text = cohesion.standing_alone(prose.decluttered(text))
    shorter = versions(text, source.language)
    fitting = [each for each in shorter if _fits(each, length)] or shorter[-1:]
    text = next((each for each in fitting if _fits(each, Length(_TRIMMED_WORDS))), fitting[-1])
    job.add_within(Line(text, 1.0, (best,), repaired).sentence(source), length)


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
        policy: Policy,
    ) -> None:
        self.rewriter = rewriter
        self._job, self._ranker, self._query, self._raw = job, ranker, query, policy.raw
        self._language, self._length = job.source.language, _one_line(length)
        self._editor = Editor(job.source, policy)
        self._worths: dict[Line, float] = {}
        self._offers = 0
        is_as_given = policy.raw or policy.terse or self._language != "en"
        text = only.text if is_as_given else prose.decluttered(only.text)
        self._context = content_stems(text, self._language)
        words = min(USUAL_WORDS, length.limit if length.unit == "words" else USUAL_WORDS)
        self.requests = [
            job.request(text, words, self._hear, query=query, headline=True, raw=policy.raw)
        ]

    def _hear(self, offer: str) -> Verdict:
        if not (text := " ".join(offer.split())):
            return Verdict.RETRY
        if self._raw:
            self._worths[self._editor.check(text)[0]] = 0
            return Verdict.STOP
        longest = sum(len(document.text) for document in self._job.source.documents)
        if self._language == "en":
            text = prose.decluttered(_WIRE_MARK.sub("", text))
        for version in versions(text, self._language):
            line, is_sound = self._editor.check(version)
            if is_sound and len(version) <= longest and not self._strays(version):
                self._worths.setdefault(line, self._worth(version))
                if _fits(version, self._length):
                    break
        self._offers += 1
        return Verdict.RETRY

    def conclude(self) -> None:
        job, length, worths = self._job, self._length, self._worths
        is_free = self._raw and not length.explicit
        if fitting := [line for line in worths if is_free or _fits(line.text, length)]:
            job.add(max(fitting, key=worths.__getitem__).sentence(job.source))
        elif worths:
            job.add_within(max(worths, key=worths.__getitem__).sentence(job.source), length)
        else:
            job.notices.append(
                "The model's headline failed the check, so this is a source sentence."
            )
            trim(job, self._ranker, self._query, length, repaired=True)

    def _strays(self, text: str) -> bool:
        """Whether more of it is the model's own than a headline's short verbs account for."""
        roots = {each[:_ROOT] for each in self._context}
        stems = content_stems(text, self._language)
        return sum(each[:_ROOT] not in roots for each in stems) > _OWN_STEMS

    def _worth(self, text: str) -> float:
        """How much of the story it tells for its length."""
        stems = set(content_stems(text, self._language))
        told = len(stems.intersection(self._context))
        told += len(stems.intersection(self._context[:_OPENING_STEMS]))
        return (told - _RUNNER_UP * self._offers) / (len(tokenize(text)) + USUAL_WORDS)

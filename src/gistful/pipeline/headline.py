"""One line as a title: the model's if the source backs it, or else a trimmed source sentence."""

import re

from gistful.extract.ranker import Ranker
from gistful.extract.select import select, shorten
from gistful.generate.rewriter import Request, Rewriter, Verdict
from gistful.pipeline import prose
from gistful.pipeline.editor import Editor, Line
from gistful.pipeline.job import Job
from gistful.pipeline.plan import Pass
from gistful.text.length import Length

USUAL_WORDS = 12
CONTEXT_WORDS = 70

_WIRE_MARK = re.compile(
    r"\s*\((?:update|correct|roundup|video|photos?|reuters|ap|afp)\s?\d*\)|^(?:UPDATE|RPT) ?\d*[-:] ?",
    re.IGNORECASE,
)
_FINAL_STOP = re.compile(r"(?<!\.\w)[.。।]$")
_ATTRIBUTION = re.compile(r", (?:[\w.'-]+ ){1,6}(?:said|says|reported|announced)(?: [\w ]{1,20})?$")


def _one_line(length: Length) -> Length:
    return Length(round(1.5 * USUAL_WORDS), explicit=False) if length.unit == "sentences" else length


def trim(job: Job, ranker: Ranker, query: str | None, length: Length) -> None:
    """Make the headline from the best sentence, with no model."""
    source, one = job.source, Length(1, "sentences")
    (best,) = select(source, ranker(source, query, one), one)
    text = source.bodies[best]
    if source.language == "en":
        text = _ATTRIBUTION.sub("", _FINAL_STOP.sub("", prose.standing_alone(prose.for_model(text))))
    text = shorten(_FINAL_STOP.sub("", text) or text, _one_line(length))
    job.add(Line(text, 1.0, (best,)).sentence(source))


class Headline:
    """Takes the first of the model's headlines that fits and is true to the source."""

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
        self._editor = Editor(job.source)
        self._too_long: Line | None = None
        words = min(USUAL_WORDS, length.limit if length.unit == "words" else USUAL_WORDS)
        self.requests = [
            Request(
                only.text,
                words,
                job.source.language,
                self._hear,
                query,
                headline=True,
                raw=raw,
                wanted=lambda: job.error is None,
            )
        ]

    def _hear(self, offer: str) -> Verdict:
        text = " ".join(offer.split())
        if not self._raw:
            text = _FINAL_STOP.sub("", prose.for_model(_WIRE_MARK.sub("", text)))
        line, is_sound = self._editor.check(text)
        is_longer = len(text) > sum(len(document.text) for document in self._job.source.documents)
        if not text or not (self._raw or (is_sound and not is_longer)):
            return Verdict.RETRY
        is_free = self._raw and not self._length.explicit
        if not is_free and self._length.cost(text) > self._length.budget:
            self._too_long = self._too_long or line
            return Verdict.RETRY
        self._job.add(line.sentence(self._job.source))
        return Verdict.STOP

    def conclude(self) -> None:
        job = self._job
        if job.sentences:
            return
        if self._too_long:
            job.add_cut(self._too_long.sentence(job.source), self._length)
            return
        job.notices.append("The model's headline failed the check, so this is a source sentence.")
        trim(job, self._ranker, self._query, self._length)

"""Where a story's summary ends when nobody has set a length."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gistful.extract.learned.ranking import LearnedRanking
from gistful.pipeline.line import Line

# The share of a sentence's words that a person's summary would have too, and ours does not yet.
# The model's sentences are kept more readily than the source's are added: they read better.
_WORTH_KEEPING, _WORTH_ADDING = 0.16, 0.245
_TOO_BRIEF = 28  # words
# A quotation with nobody to it, or the writer's own "I" and "you", jars after the model's report.
_SOMEONES_VOICE = re.compile(r"^[\"“'‘]|^[^\"“]*\b(?:I|[Yy]our?|[Ww]e|[Oo]ur|me|my)\b")


class Brief:
    """Weighs sentences by what the ranker expects of a summary."""

    def __init__(self, ranking: LearnedRanking) -> None:
        self._ranking = ranking

    def keeps(self, line: Line, shown: Sequence[Line]) -> bool:
        return not shown or self._worth(line, shown) >= _WORTH_KEEPING

    def additions(self, spares: Iterable[Line], shown: Sequence[Line]) -> Iterator[Line]:
        """The best spare lines, one at a time, for as long as `shown` would gain by them."""
        lines = [line for line in spares if not _SOMEONES_VOICE.search(line.text)]
        while lines:
            best = max(lines, key=lambda line: self._worth(line, shown))
            is_too_brief = sum(len(line.text.split()) for line in shown) < _TOO_BRIEF
            if not is_too_brief and self._worth(best, shown) < _WORTH_ADDING:
                return
            lines.remove(best)
            yield best

    def _worth(self, line: Line, shown: Sequence[Line]) -> float:
        return self._ranking.worth(line.text, " ".join(each.text for each in shown))

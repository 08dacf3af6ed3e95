"""Which summaries a study compares, and what each reader sees in which order."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import combinations
from random import Random
from typing import NamedTuple

from gistful.errors import GistfulError
from gistful.experiment.run import Run
from gistful.experiment.study.blinding import as_shown

ARTICLES = 20
QUESTION = "Which is the better summary of the text?"


class Comparison(NamedTuple):
    """A row of the run, and two of its systems by position."""

    example: int
    first: int
    second: int


@dataclass(frozen=True)
class Study:
    """A study's design. `articles` has, for each chosen row, the comparisons that it allows."""

    id: str
    run: str
    created: datetime
    question: str
    systems: list[int]
    articles: list[list[Comparison]]
    per_reader: int
    lower_case: bool  # one system writes no capitals, so none are shown
    seed: str
    closed: bool = False

    def plan(self, reader: int) -> list[Comparison]:
        """What the reader of that number sees: no article twice, and each system first as often.

        Readers go in twos. Both get the same comparisons, in their own order and on opposite
        sides, which balances each comparison and gives the overlap that agreement needs.
        """
        couple, is_mirror = divmod(reader, 2)
        by_systems = defaultdict(list)
        for turn in range(couple * self.per_reader, (couple + 1) * self.per_reader):
            visit, article = divmod(turn, len(self.articles))
            choices = self.articles[article]
            comparison = choices[(article + visit) % len(choices)]
            by_systems[comparison[1:]].append(comparison)

        random = Random(f"{self.seed} couple {couple}")
        plan = []
        for comparisons in by_systems.values():
            random.shuffle(comparisons)
            start = random.getrandbits(1) + is_mirror
            for turn, (example, one, other) in enumerate(comparisons, start):
                plan.append(Comparison(example, *((other, one) if turn % 2 else (one, other))))
        Random(f"{self.seed} reader {reader}").shuffle(plan)
        return plan


def new_study(
    run: Run,
    *,
    systems: Sequence[str] = (),
    articles: int = ARTICLES,
    per_reader: int | None = None,
    question: str = QUESTION,
) -> Study:
    """A study of rows drawn at random. Failed summaries and identical pairs are never shown."""
    if articles < 1 or (per_reader is not None and per_reader < 1):
        raise GistfulError("A study needs at least one article, and one for each reader.")
    if not question.strip():
        raise GistfulError("The question is blank. Say what readers should judge.")
    chosen = _positions(run, systems)
    if not any(any(map(str.strip, example.documents)) for example in run.examples):
        raise GistfulError(f"Run {run.id} has no documents for readers to see. Evaluate with them.")
    texts = {
        system: ["" if result.error else result.text for result in run.results(run.systems[system])]
        for system in chosen
    }
    lower_case = any("".join(written).islower() for written in texts.values())

    seed = secrets.token_hex(16)
    usable = []
    for row in Random(seed).sample(range(len(run.examples)), len(run.examples)):
        shown = {system: as_shown(texts[system][row], lower_case) for system in chosen}
        comparisons = [
            Comparison(row, one, other)
            for one, other in combinations(chosen, 2)
            if shown[one] and shown[other] and shown[one] != shown[other]
        ]
        if comparisons and any(map(str.strip, run.examples[row].documents)):
            usable.append(comparisons)
        if len(usable) == articles:
            break
    if not usable:
        raise GistfulError(
            f"On no row of run {run.id} did two of these systems write different summaries. "
            "Choose other systems."
        )
    return Study(
        id=secrets.token_hex(4),
        run=run.id,
        created=datetime.now(UTC),
        question=question,
        systems=chosen,
        articles=usable,
        per_reader=min(per_reader or ARTICLES, len(usable)),
        lower_case=lower_case,
        seed=seed,
    )


def _positions(run: Run, wanted: Sequence[str]) -> list[int]:
    names = [system.name for system in run.systems]
    for name in wanted:
        if name not in names:
            raise GistfulError(f"Run {run.id} has no system {name!r}. It has: {', '.join(names)}.")
    chosen = [position for position, name in enumerate(names) if not wanted or name in wanted]
    if len(chosen) < 2:
        raise GistfulError(
            f"A study compares two or more systems. Run {run.id} has: {', '.join(names)}."
        )
    return chosen

"""What the votes of a study show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from scipy.special import bdtr, betaincinv

from gistful.experiment.run import Run
from gistful.experiment.significance import LEVEL, holm
from gistful.experiment.study.design import Study
from gistful.experiment.study.records import Vote


@dataclass(frozen=True, slots=True)
class Tally:
    """Votes for, against and tied. The rest leaves ties out, and is None with no other votes."""

    wins: int
    losses: int
    ties: int
    rate: float | None
    low: float | None  # the exact (Clopper-Pearson) interval
    high: float | None
    p: float  # the exact two-sided sign test


def tally(margins: Iterable[float]) -> Tally:
    """Count margins above, below and at zero."""
    signs = Counter((margin > 0) - (margin < 0) for margin in margins)
    wins, losses, ties = signs[1], signs[-1], signs[0]
    if not (decided := wins + losses):
        return Tally(0, 0, ties, None, None, None, 1.0)
    low = float(betaincinv(wins, losses + 1, LEVEL / 2)) if wins else 0.0
    high = float(betaincinv(wins + 1, losses, 1 - LEVEL / 2)) if losses else 1.0
    p = min(1.0, 2 * float(bdtr(min(wins, losses), decided, 0.5)))
    return Tally(wins, losses, ties, wins / decided, low, high, p)


@dataclass(frozen=True, slots=True)
class Pairing:
    """One system against another, by vote and by the majority on each article."""

    system: str
    against: str
    votes: Tally
    articles: Tally
    corrected_p: float
    corrected_p_articles: float

    @property
    def verdict(self) -> str:
        """Many readers of a few articles say little about other articles, so both tests count."""
        if self.corrected_p >= LEVEL:
            return "no preference shown"
        by_vote = self.votes.wins - self.votes.losses
        by_article = self.articles.wins - self.articles.losses
        holds = self.corrected_p_articles < LEVEL and by_vote * by_article > 0
        winner = self.system if by_vote > 0 else self.against
        return f"{winner} preferred" + ("" if holds else " on these articles only")


@dataclass(frozen=True, slots=True)
class Agreement:
    """How alike readers voted on the comparisons that several of them saw. A tie is a choice."""

    comparisons: int
    share: float | None  # of the pairs of readers, how many chose alike
    alpha: float | None  # Krippendorff's: 1 is full agreement, and 0 is chance


@dataclass(frozen=True)
class Results:
    study: str
    run: str
    question: str
    readers: int
    votes: int
    articles: int
    systems: dict[str, Tally]  # each against all the others
    pairs: list[Pairing]
    first_shown: Tally
    agreement: Agreement
    higher_rouge: dict[str, Tally]  # by metric: votes for the summary with the higher F


def analyse(run: Run, study: Study, votes: Sequence[Vote]) -> Results:
    def among(*systems: int) -> list[Vote]:
        return [vote for vote in votes if set(systems) <= set(vote.comparison[1:])]

    names = [system.name for system in run.systems]
    pairs = list(combinations(study.systems, 2))
    by_vote = [tally(_margin(vote, pair[0]) for vote in among(*pair)) for pair in pairs]
    by_article = [_by_article(among(*pair), pair[0]) for pair in pairs]
    corrected = (holm([each.p for each in tallies]).tolist() for tallies in (by_vote, by_article))
    figures = zip(pairs, by_vote, by_article, *corrected, strict=True)
    return Results(
        study=study.id,
        run=run.id,
        question=study.question,
        readers=len({vote.reader for vote in votes}),
        votes=len(votes),
        articles=len({vote.comparison.example for vote in votes}),
        systems={
            names[system]: tally(_margin(vote, system) for vote in among(system))
            for system in study.systems
        },
        pairs=[Pairing(names[one], names[other], *rest) for (one, other), *rest in figures],
        first_shown=tally(_margin(vote, vote.comparison.first) for vote in votes),
        agreement=_agreement(votes),
        higher_rouge={
            metric: tally(_rouge_margin(run, vote, metric) for vote in votes)
            for metric in run.settings.metrics
        },
    )


def _margin(vote: Vote, system: int) -> int:
    return 0 if vote.winner is None else 1 if vote.winner == system else -1


def _by_article(votes: Iterable[Vote], system: int) -> Tally:
    margins: Counter[int] = Counter()
    for vote in votes:
        margins[vote.comparison.example] += _margin(vote, system)
    return tally(margins.values())


def _rouge_margin(run: Run, vote: Vote, metric: str) -> float:
    row, *systems = vote.comparison
    first, second = (run.systems[system].results[row].scores[metric][2] for system in systems)
    return (first - second) * _margin(vote, vote.comparison.first)


def _agreement(votes: Iterable[Vote]) -> Agreement:
    units: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
    for vote in votes:
        row, *systems = vote.comparison
        units[row, *sorted(systems)][_margin(vote, min(systems))] += 1
    shared = [choices for choices in units.values() if choices.total() > 1]
    if not shared:
        return Agreement(0, None, None)
    everyone = sum(shared, Counter[int]())
    observed = sum(_alike(choices) * choices.total() for choices in shared) / everyone.total()
    chance = _alike(everyone)
    alpha = (observed - chance) / (1 - chance) if chance < 1 else None
    return Agreement(len(shared), observed, alpha)


def _alike(choices: Counter[int]) -> float:
    """The chance that two of these votes are the same."""
    total = choices.total()
    return sum(count * (count - 1) for count in choices.values()) / (total * (total - 1))

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from gistful.experiment.study import Vote, new_study
from gistful.experiment.study.design import Comparison
from gistful.experiment.study.statistics import analyse, tally
from gistful.experiment.study.tables import grids
from tests.experiment.study.helpers import make_run


def vote(reader, row, winner, order=(0, 1)):
    choice = {order[0]: "first", order[1]: "second", None: "tie"}[winner]
    return Vote(reader, Comparison(row, *order), choice, datetime.now(UTC))


def results(votes, systems=2):
    run = make_run(rows=66, systems=systems)
    return analyse(run, new_study(run), votes)


@given(st.integers(1, 300), st.integers(0, 300))
def test_tallies_agree_with_scipy(wins, losses):
    ours, peer = tally([1] * wins + [-1] * losses + [0]), binomtest(wins, wins + losses)
    assert (ours.p, ours.low, ours.high) == pytest.approx((peer.pvalue, *peer.proportion_ci()))


@pytest.mark.parametrize(
    ("articles", "verdict"),
    [(66, "sys-north preferred"), (3, "sys-north preferred on these articles only")],
)
def test_43_of_66(articles, verdict):
    orders = [(0, 1), (1, 0)]
    found = results([vote(n // 3, n % articles, int(n >= 43), orders[n % 2]) for n in range(66)])
    (pair,) = found.pairs
    assert (pair.votes.wins, pair.votes.losses, round(pair.votes.p, 3)) == (43, 23, 0.019)
    assert pair.verdict == verdict
    assert found.higher_rouge["ROUGE-1"].wins == 23
    assert "0.019" in grids(found)[0].text()


def test_readers_who_always_pick_the_first_show_bias_and_no_preference():
    orders = [(0, 1), (1, 0)]
    found = results([vote(n, row, orders[n][0], orders[n]) for row in range(10) for n in (0, 1)])
    assert (found.first_shown.rate, found.pairs[0].verdict) == (1, "no preference shown")
    assert found.agreement.share == 0


def test_alpha_by_hand():
    # Of 9 pairable votes, 4 go to one system, 3 to the other, and 2 are ties. They coincide
    # 2 + 2 + 1 + 0 times, and by chance in (12 + 6 + 2) of 72 pairs. A lone vote does not count.
    units = [[0, 0], [1, 1], [None, None, 0], [0, 1], [1]]
    votes = [vote(n, row, each) for row, unit in enumerate(units) for n, each in enumerate(unit)]
    agreement = results(votes).agreement
    assert (agreement.comparisons, agreement.share) == (4, pytest.approx(5 / 9))
    assert agreement.alpha == pytest.approx(1 - (4 / 9) / (52 / 72))


def test_several_pairs_are_corrected_and_may_lack_votes():
    found = results([vote(0, row, 2, (2, 0)) for row in range(6)] + [vote(1, 0, None)], systems=3)
    assert [pair.corrected_p for pair in found.pairs] == pytest.approx([1, 3 / 32, 1])
    assert [each.rate for each in found.systems.values()] == [0, None, 1]
    assert "no preference shown" in grids(found)[0].text()

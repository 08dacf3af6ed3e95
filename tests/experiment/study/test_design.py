from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistful import GistfulError
from gistful.experiment.run import Result
from gistful.experiment.study import new_study
from gistful.experiment.study.blinding import as_shown
from tests.experiment.study.helpers import make_run


@given(st.integers(1, 12), st.integers(2, 3), st.integers(1, 12), st.integers(0, 20))
def test_plans_are_balanced(rows, systems, per_reader, couple):
    study = new_study(make_run(rows, systems), per_reader=per_reader)
    plan, mirror = study.plan(2 * couple), study.plan(2 * couple + 1)
    assert len({each.example for each in plan}) == len(plan) == min(rows, per_reader)
    assert {(row, second, first) for row, first, second in plan} == set(mirror)
    orders = Counter(each[1:] for each in plan)
    assert all(abs(count - orders[order[::-1]]) <= 1 for order, count in orders.items())


def test_enough_readers_see_every_comparison_in_both_orders_once():
    study = new_study(make_run(rows=10, systems=3), per_reader=5)
    shown = Counter(each for reader in range(12) for each in study.plan(reader))
    assert (len(shown), set(shown.values())) == (10 * 3 * 2, {1})


def test_sides_and_order_are_random():
    study = new_study(make_run(rows=20))
    sides = {tuple(each.first for each in study.plan(reader)) for reader in range(10)}
    assert len(sides) > 5


def test_failed_and_identical_summaries_are_left_out():
    run = make_run(rows=4)
    one, other = (system.results for system in run.systems)
    one[0] = Result("Half a summary", error="It failed.")
    one[1] = replace(other[1], text=other[1].text.replace("\n", " "))
    del other[2]
    assert new_study(run).articles == [[(3, 0, 1)]]


def test_style_gives_no_system_away():
    run = make_run(rows=1)
    assert not new_study(run).lower_case
    run.systems[0].results[0] = Result("the river rose .")
    assert new_study(run).lower_case
    tokenized = "-lrb- cnn -rrb- it did n't cost $ 1.50 , `` really '' .\nann 's share was .5 %"
    natural = "(CNN) It didn't cost $1.50, \"really\". Ann's share was .5%"
    assert as_shown(tokenized, True) == as_shown(natural, True) == natural.lower()


@pytest.mark.parametrize(
    ("run", "options", "cause"),
    [
        (make_run(systems=1), {}, "two or more"),
        (make_run(), {"systems": ["other"]}, "It has: sys-north"),
        (make_run(document=" "), {}, "no documents"),
        (make_run(), {"articles": 0}, "at least one"),
    ],
)
def test_an_impossible_study_says_why(run, options, cause):
    with pytest.raises(GistfulError, match=cause):
        new_study(run, **options)

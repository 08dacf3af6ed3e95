import numpy as np
import pytest
from scipy import stats

from gistful.experiment.significance import holm, paired_tests
from gistful.metrics.bootstrap import by_group


def run_tests(*series):
    return paired_tests([("new", "old", "ROUGE-1")] * len(series), np.array(series), 95)


def with_p_value(p, count=200):
    noise = stats.zscore(np.random.default_rng(0).normal(size=count), ddof=1)
    return noise + stats.t.isf(p / 2, count - 1) / np.sqrt(count)


def test_p_of_015_is_not_a_win():
    differences = with_p_value(0.15)
    (test,) = run_tests(differences)
    assert test.p_t_test == pytest.approx(stats.ttest_1samp(differences, 0).pvalue)
    assert test.p_bootstrap == pytest.approx(0.15, abs=0.015)
    assert test.difference > 0 > test.low
    assert test.verdict == "no difference shown"


def test_a_clear_difference_has_its_direction():
    clear = with_p_value(1e-6)
    assert [test.verdict for test in run_tests(clear, -clear)] == ["higher", "lower"]


def test_a_difference_that_stands_alone_may_not_survive_many_tests():
    marginal, null = with_p_value(0.02), with_p_value(0.9)
    assert run_tests(marginal)[0].significant
    assert not run_tests(marginal, null, null, null)[0].significant


def test_identical_systems_do_not_differ():
    (test,) = run_tests(np.zeros(10))
    assert (test.p_t_test, test.p_bootstrap) == (1, 1)


def test_holms_correction():
    assert holm([0.04, 0.01, 0.03, 0.6, 0.9]) == pytest.approx([0.12, 0.05, 0.12, 1, 1])


def test_more_rows_about_the_same_documents_are_no_more_evidence():
    differences = with_p_value(0.15, 20)
    grouped = by_group(differences.repeat(10)[None], np.arange(20).repeat(10))
    assert run_tests(*grouped)[0].p_t_test == pytest.approx(0.15)


def test_groups_of_unequal_size_keep_the_mean_of_the_rows():
    assert by_group(np.array([[1.0, 2, 6, 7]]), np.array([0, 0, 0, 1])).mean() == 4

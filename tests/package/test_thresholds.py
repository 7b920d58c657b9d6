"""Chapter 7's measures, against scikit-learn and against counting by hand."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.calibration import calibration_curve

import logreg
from logreg.drawing.curves import CELLS, precision_steps, thinned

label = st.integers(0, 1)
decisions = st.lists(st.tuples(label, label), min_size=1, max_size=12)
# Tenths make ties common, and land on the edges of bins.
probability = st.integers(0, 10).map(lambda tenths: tenths / 10) | st.floats(0, 1)
rankings = st.lists(st.tuples(label, probability), min_size=2, max_size=30).filter(
    lambda rows: len({y for y, _ in rows}) == 2
)
RATIOS = [
    (logreg.precision, metrics.precision_score),
    (logreg.recall, metrics.recall_score),
    (logreg.f1, metrics.f1_score),
]
RANKING_MEASURES = [
    logreg.roc_auc,
    logreg.roc_curve,
    logreg.precision_recall_curve,
    logreg.average_precision,
]


@pytest.mark.parametrize(("ours", "theirs"), RATIOS)
@given(decisions)
def test_ratios_match_scikit_learn(ours, theirs, rows):
    y, y_hat = np.transpose(rows)
    assert_allclose(ours(y, y_hat), theirs(y, y_hat, zero_division=np.nan))


@pytest.mark.parametrize(
    ("y", "y_hat", "expected"),
    [
        ([1, 0], [0, 0], [math.nan, 0, 0]),
        ([0, 0], [1, 0], [0, math.nan, 0]),
        ([0, 0], [0, 0], [math.nan] * 3),
    ],
)
def test_a_ratio_with_nothing_to_divide_by_is_nan(y, y_hat, expected):
    assert_array_equal([ours(y, y_hat) for ours, _ in RATIOS], expected)
    assert_array_equal([theirs(y, y_hat, zero_division=np.nan) for _, theirs in RATIOS], expected)


@given(rankings)
def test_roc_matches_scikit_learn(rows):
    y, p = np.transpose(rows)
    assert_allclose(logreg.roc_curve(y, p), metrics.roc_curve(y, p, drop_intermediate=False))
    assert logreg.roc_auc(y, p) == pytest.approx(metrics.roc_auc_score(y, p))


@given(rankings)
def test_precision_recall_matches_scikit_learn(rows):
    y, p = np.transpose(rows)
    precisions, recalls, thresholds = metrics.precision_recall_curve(y, p)
    ours = logreg.precision_recall_curve(y, p)
    assert_allclose(ours, [precisions[-2::-1], recalls[-2::-1], thresholds[::-1]])
    expected = metrics.average_precision_score(y, p)
    assert logreg.average_precision(y, p) == pytest.approx(expected)
    x, heights = precision_steps(*ours[:2])
    assert np.trapezoid(heights, x) == pytest.approx(expected)


@given(rankings)
def test_each_threshold_gives_its_point_through_classify(rows):
    y, p = np.transpose(rows)
    for precision, recall, t in zip(*logreg.precision_recall_curve(y, p), strict=True):
        y_hat = logreg.classify(p, t)
        assert (logreg.precision(y, y_hat), logreg.recall(y, y_hat)) == (precision, recall)


@given(rankings, st.integers(1, 12))
def test_calibration_matches_scikit_learn(rows, bins):
    y, p = np.transpose(rows)
    promised, happened, counts = logreg.calibration(y, p, bins)
    assert_allclose([happened, promised], calibration_curve(y, p, n_bins=bins, strategy="uniform"))
    assert counts.sum() == len(y)
    assert counts @ happened == pytest.approx(y.sum())


@given(st.permutations([(1, 0.8), (0, 0.3), (1, 0.3), (0, 0.1)]))
def test_a_tie_counts_half_in_any_order(rows):
    assert logreg.roc_auc(*np.transpose(rows)) == 0.875


def test_auc_takes_columns_and_infinite_scores_and_can_be_below_a_half():
    y, z = np.array([0, 1, 0, 1]), np.array([np.inf, -np.inf, 0, 1])
    assert logreg.roc_auc(y, z) == logreg.roc_auc(y[:, None], z) == 0.25


@pytest.mark.parametrize("measure", RANKING_MEASURES)
@pytest.mark.parametrize(
    ("y", "scores", "cause"),
    [
        ([1, 1], [0.2, 0.7], "only one class"),
        ([0, 0], [0.2, 0.7], "only one class"),
        ([0, 1], [0.2, math.nan], "NaN at position 1"),
        ([0, 1], [0.2], "y has 2 and scores has 1"),
        ([0, 1], [[0.8, 0.2], [0.3, 0.7]], "one column"),
        ([0.2, 0.7], [0, 1], "labels 0 and 1"),
    ],
)
def test_a_ranking_that_cannot_be_judged_is_refused(measure, y, scores, cause):
    with pytest.raises(ValueError, match=cause):
        measure(y, scores)


@given(st.floats(0.01, 100), st.floats(0.01, 100))
def test_the_threshold_from_costs_is_where_both_answers_cost_the_same(c_fp, c_fn):
    t = logreg.threshold_from_costs(c_fp, c_fn)
    assert (1 - t) * c_fp == pytest.approx(t * c_fn)


@pytest.mark.parametrize("costs", [(0, 0), (-1, 2), (1, math.inf), (1e308, 1e308)])
def test_impossible_costs_are_refused(costs):
    with pytest.raises(ValueError, match="finite"):
        logreg.threshold_from_costs(*costs)


@pytest.mark.parametrize("bins", [0, 2.5, 10**9])
def test_impossible_bins_are_refused(bins):
    with pytest.raises(ValueError, match="bins"):
        logreg.calibration([0, 1], [0.2, 0.7], bins)


def test_thinning_keeps_the_ends_the_spikes_and_the_area():
    x = np.linspace(0, 1, 100_000)
    y = np.sqrt(x)
    few_x, few_y = thinned(x, y)
    assert len(few_x) <= 4 * (CELLS + 1)
    assert (few_x[0], few_x[-1]) == (0, 1)
    assert np.trapezoid(few_y, few_x) == pytest.approx(2 / 3, abs=1e-3)
    y[50_123] = 0
    assert x[50_123] in thinned(x, y)[0]

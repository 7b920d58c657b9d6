"""Firth's correction, against its closed form for tables and a general-purpose minimiser."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from logreg import LogisticRegression, RedundancyWarning, data
from tests.support.fits import BASE_X, BASE_Y, borderline, fit, one_hot, quiet_fit, simulate


def information(A, theta):
    return (A.T * expit(A @ theta) * expit(-A @ theta)) @ A


def penalised_cost(theta, A, y):
    log_likelihood = log_expit((2 * y - 1) * (A @ theta)).sum()
    return -log_likelihood - np.linalg.slogdet(information(A, theta))[1] / 2


@pytest.mark.parametrize("kind", ["overlapping", "quasi", "complete"])
def test_matches_a_general_minimiser(kind):
    X, y = simulate(60, 3)
    if kind == "quasi":
        X[:, 2] = y * (np.arange(60) < 12)
    if kind == "complete":
        y = (X[:, 0] > X[:, 1]).astype(int)
    A = sm.add_constant(X)
    best = minimize(penalised_cost, np.zeros(4), (A, y), jac="3-point", tol=1e-9).x
    model = fit(X, y, firth=True)
    summary = model.summary()
    assert model.converged_ and model.firth_ and not model.separated_
    assert model.separation_ == (None if kind == "overlapping" else kind)
    assert_allclose(summary.weights, best, atol=1e-4)
    assert_allclose(summary.covariance, np.linalg.inv(information(A, best)), rtol=1e-3, atol=1e-6)
    assert summary.log_likelihood == pytest.approx(sm.Logit(y, A).loglike(summary.weights))
    assert "Firth" in str(summary)


@pytest.mark.parametrize("levels", [3, 60])
def test_each_category_gets_half_an_example_of_each_class(levels):
    random = np.random.default_rng(0)
    level = np.append(random.integers(2, levels, 3000), [0, 1, 1, 1])
    y = np.append(random.integers(0, 2, 3000), [1, 0, 0, 0])
    X = one_hot(level, levels)[:, 1:]
    expected = (np.bincount(level, y) + 0.5) / (np.bincount(level) + 1)
    assert_allclose(fit(X, y, firth=True).predict_proba(X)[:, 1], expected[level], atol=1e-6)


def test_a_one_class_category_leaves_the_other_odds_ratios_and_redundancy_is_named():
    school = np.array([0, 0, 1, 1, 2, 2, 3])
    y, counts = np.array([1, 0, 1, 0, 1, 0, 0]), [8, 32, 20, 20, 32, 8, 5]
    X = np.column_stack([one_hot(school, 4)[:, 1:], np.take([9, 12, 16, 4], school)])
    with pytest.warns(RedundancyWarning, match="years"):
        model = LogisticRegression(firth="auto")
        model.fit(X, y, ["b", "c", "d", "years"], sample_weight=counts)
    summary = model.summary()
    assert (model.separating_, model.redundant_) == (("d",), ("years",))
    assert summary.odds_ratios[2] == pytest.approx((32.5 / 8.5) ** 2)
    assert summary.odds_ratio_intervals[2, 0] < 16 < summary.odds_ratio_intervals[2, 1]
    assert "d predicts some of the labels" in summary.correction


@pytest.mark.parametrize("count", [1, 10**9])
def test_weights_are_frequencies(count):
    X, y = simulate(40, 2)
    X[:, 1] = y * (np.arange(40) < 9)
    weights = np.random.default_rng(0).integers(0, 4, 40)
    ours = LogisticRegression(firth=True).fit(X, y, sample_weight=weights).summary()
    expected = fit(X.repeat(weights, 0), y.repeat(weights), firth=True).summary()
    assert_allclose([ours.weights, ours.std_errors], [expected.weights, expected.std_errors], 1e-5)

    counts = np.array([3 * count, 5 * count, 4])
    model = LogisticRegression(firth=True).fit([[0], [0], [1]], [0, 1, 0], sample_weight=counts)
    assert model.converged_ and model.predict_proba([[1]])[0, 1] == pytest.approx(0.1, 1e-4)


def test_auto_corrects_only_separated_data():
    model = fit(BASE_X, BASE_Y, firth="auto")
    assert not model.firth_ and "Firth" not in str(model.summary())
    assert_array_equal(model.coef_, fit(BASE_X, BASE_Y).coef_)
    assert model.fit(BASE_X, BASE_X > 4).firth_


@pytest.mark.slow
def test_awkward_tables_all_get_intervals():
    cancer = data.breast_cancer()
    tables = [(X, (y > 0).astype(int)) for X, y in map(borderline, range(60))]
    for X, y in [*tables, (cancer.X, cancer.y), (1.7e9 + 60 * BASE_X, BASE_X > 4)]:
        model = quiet_fit(X, y, firth=True)
        assert model.converged_ and model.summary().std_errors is not None


def test_a_copy_of_the_label_among_the_columns_does_not_take_hundreds_of_steps():
    X, y = simulate(3000, 20)
    model = fit(np.column_stack([X, y]), y, firth="auto")
    assert model.converged_ and model.n_iter_ < 60 and model.separating_ == ("x21",)
    assert model.score(np.column_stack([X, y]), y) == 1


@pytest.mark.slow
def test_tiny_categories_in_a_large_table_leave_the_rest_as_without_their_rows():
    X, y = simulate(20_000, 30)
    X[:, -3:] = 0
    X[:1, -1] = X[1:8, -2] = X[8:20, -3] = 1
    y[:20] = 0
    model = fit(X, y, firth="auto")
    rest = sm.Logit(y[20:], sm.add_constant(X[20:, :-3])).fit(disp=0)
    assert model.separating_ == ("x28", "x29", "x30") and model.n_iter_ < 15
    assert_allclose(model.summary().weights[:-3] / rest.bse, rest.tvalues, atol=0.1)
    assert_allclose(model.summary().std_errors[:-3], rest.bse, rtol=0.01)


@pytest.mark.parametrize(
    "classes, settings",
    [(3, {}), (2, {"l2": 1}), (2, {"solver": "gradient_descent"}), (2, {"firth": "yes"})],
)
def test_settings_that_do_not_go_with_it_are_refused(classes, settings):
    with pytest.raises(ValueError, match=r"[Ff]irth"):
        fit(*simulate(50, 2, classes=classes), **{"firth": True, **settings})


@pytest.mark.parametrize("rows", [1, 4])
@pytest.mark.parametrize("others", [30, 100, 1_000, 10**6])
@pytest.mark.parametrize("rare", [0, 1])
def test_a_few_rows_that_are_all_of_a_rare_class(rows, others, rare):
    X, y = [[0], [0], [1]], [1 - rare, rare, rare]
    model = LogisticRegression(firth=True).fit(X, y, sample_weight=[20 * others, 20, rows])
    expected = [20.5 / (20 * others + 21), (rows + 0.5) / (rows + 1)]
    assert model.converged_
    assert_allclose(model.predict_proba([[0], [1]])[:, rare], expected, rtol=1e-4)


@pytest.mark.parametrize("seed", range(20))
def test_flags_of_a_rare_class_among_other_columns_solve_firths_equations(seed):
    random = np.random.default_rng(seed)
    X = np.column_stack([random.normal(size=(1500, 2)), np.zeros((1500, 2))])
    y = (random.random(1500) < expit(X[:, 0] / 2 - random.uniform(3, 6))).astype(int)
    X[0, 2] = X[1:5, 3] = y[:5] = 1
    A, theta = sm.add_constant(X), fit(X, y, firth=True).summary().weights
    p = expit(A @ theta)
    leverages = (np.linalg.qr(A * np.sqrt(p * (1 - p))[:, None])[0] ** 2).sum(axis=1)
    assert_allclose(A.T @ (y - p + leverages * (0.5 - p)), 0, atol=1e-3)

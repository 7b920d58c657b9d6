"""Chapter 8's penalty and cross-validation, against scipy and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import logreg

CANCER = logreg.data.breast_cancer()
X, Y = CANCER.X[::4, :3], CANCER.y[::4]


@given(st.lists(st.floats(-3, 3), min_size=4, max_size=4), st.floats(0, 10))
def test_the_gradient_is_the_slope_of_the_cost(point, l2):
    scaled = logreg.standardize(X)
    slopes = approx_fprime(point, lambda v: logreg.penalized_cost(scaled, Y, v[:3], v[3], l2))
    dw, db = logreg.penalized_gradient(scaled, Y, point[:3], point[3], l2)
    assert_allclose([*dw, db], slopes, atol=1e-4)


@pytest.mark.parametrize("l2", [0.001, 1])
def test_the_gradient_vanishes_at_scikit_learns_fit(l2):
    model = LogisticRegression(alpha=l2 * len(Y), solver="newton-cholesky", tol=1e-12).fit(X, Y)
    dw, db = logreg.penalized_gradient(X, Y, model.coef_, model.intercept_, l2)
    assert_allclose([*dw, db], 0, atol=1e-8)


def test_a_negative_penalty_is_refused():
    with pytest.raises(ValueError, match="0 or more"):
        logreg.penalized_cost([1, 2], [0, 1], 1, 0, -1)


@given(st.lists(st.integers(2, 30), min_size=2, max_size=4), st.integers(2, 4), st.integers(0, 99))
def test_every_fold_gets_its_share_of_every_class(sizes, folds, seed):
    y = np.random.default_rng(seed).permutation(np.repeat(list("abcd")[: len(sizes)], sizes))
    fold_of = logreg.stratified_folds(y, folds, seed)
    for group in [fold_of, *(fold_of[y == name] for name in set(y))]:
        assert np.ptp(np.bincount(group, minlength=folds)) <= 1


def test_the_seed_decides_the_folds():
    assert_array_equal(logreg.stratified_folds(Y, seed=3), logreg.stratified_folds(Y, seed=3))
    assert (logreg.stratified_folds(Y, seed=3) != logreg.stratified_folds(Y, seed=4)).mean() > 0.5


def test_cross_validation_matches_a_scikit_learn_pipeline():
    def recipe(X_train, y_train, X_new):
        model = LogisticRegression().fit(logreg.standardize(X_train), y_train)
        return model.predict_proba(logreg.standardize(X_new, like=X_train))

    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    split = PredefinedSplit(logreg.stratified_folds(Y, 4, seed=2))
    expected = cross_val_predict(pipeline, X, Y, cv=split, method="predict_proba")
    assert_allclose(logreg.cross_validate(recipe, X, Y, 4, seed=2), expected, atol=1e-8)


def test_a_recipe_never_trains_on_the_rows_that_it_predicts():
    def recipe(X_train, y_train, X_new):
        assert sorted([*X_train, *X_new]) == list(range(len(Y)))
        assert_array_equal(y_train, Y[X_train])
        return X_new

    assert_array_equal(logreg.cross_validate(recipe, range(len(Y)), Y), range(len(Y)))


@pytest.mark.parametrize(
    ("y", "folds", "cause"),
    [
        ([0, 0, 1, 1], 1, "2 or more"),
        ([0, 0, 1, 1], 5, "cannot fill 5 folds"),
        (["no", "no", "no", "yes"], 2, "Only one example has the label 'yes'"),
        ([0, 0, np.nan, np.nan], 2, "no gaps"),
        (["no", "no", None, None], 2, "no gaps"),
    ],
)
def test_folds_that_cannot_work_are_refused(y, folds, cause):
    with pytest.raises(ValueError, match=cause):
        logreg.stratified_folds(y, folds)


@pytest.mark.parametrize("recipe", [lambda X, y, new: None, lambda X, y, new: y])
def test_a_recipe_must_predict_the_new_rows(recipe):
    with pytest.raises(ValueError, match="one prediction for each row"):
        logreg.cross_validate(recipe, X, Y)

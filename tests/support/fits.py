"""Simulated tables, and answers about them that owe nothing to the estimator."""

import warnings

import numpy as np
from scipy.optimize import linprog
from scipy.special import softmax
from sklearn import linear_model

from logreg import FitWarning, LogisticRegression

BASE_X = np.arange(1.0, 9).reshape(-1, 1)
BASE_Y = np.array([0, 0, 1, 0, 1, 0, 1, 1])
INTERCEPT, SLOPE = -2.673379620894, 0.594084360199
BASE_P = 1 / (1 + np.exp(-INTERCEPT - SLOPE * BASE_X[:, 0]))


def fit(X, y, **settings):
    """A fit that must not warn."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        return LogisticRegression(**settings).fit(X, y)


def quiet_fit(X, y, **settings):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FitWarning)
        return LogisticRegression(**settings).fit(X, y)


def labels_for(X, random, classes=2, strength=1.5):
    z = X @ random.normal(size=(X.shape[1], classes))
    z = strength * (z - z.mean(axis=0)) / (z.std() + 1e-9)
    return (z + random.gumbel(size=z.shape)).argmax(axis=1)


def simulate(n, d, seed=0, classes=2):
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, d))
    return X, labels_for(X, random, classes, 1.0)


def one_hot(levels, count):
    return (levels[:, None] == np.arange(count)).astype(float)


def reference(X, y, l2=0.0):
    """scikit-learn's Newton solver, run to the limit."""
    model = linear_model.LogisticRegression(alpha=l2 * len(y), solver="newton-cholesky", tol=1e-12)
    return model.fit(X, y)


def largest_slope(model, X, y, l2=0.0):
    """The largest slope of the cost, along a standardised column, at the model's weights."""
    X = np.asarray(X, dtype=float)
    z = model.decision_function(X)
    P = softmax(np.column_stack([0 * z, z]) if z.ndim == 1 else z, axis=1)
    errors = (P - (np.asarray(y)[:, None] == model.classes_))[:, -len(model.coef_) :]
    slopes = errors.T @ (X - X.mean(axis=0)) / len(X) + l2 * model.coef_
    spread = np.hypot(X.std(axis=0), l2**0.5 + 1e-300)
    return max(np.abs(slopes / spread).max(), np.abs(errors.mean(axis=0)).max())


def separated_by_linear_program(X, y):
    """Whether the margins can sum to more than 0, with each of them from 0 to 1."""
    A = np.column_stack([np.ones(len(X)), X])
    classes, codes = np.unique(y, return_inverse=True)
    unit = np.eye(len(classes))[:, 1:]
    rows, rivals = np.nonzero(codes[:, None] != np.arange(len(classes)))
    M = ((unit[codes[rows]] - unit[rivals])[:, :, None] * A[rows, None]).reshape(len(rows), -1)
    limits = np.repeat([0, 1], len(M))
    result = linprog(-M.sum(axis=0), np.vstack([-M, M]), limits, bounds=(None, None))
    assert result.success
    return -result.fun > 0.5


def borderline(seed):
    """A small table that is about as likely to be separated as not."""
    random = np.random.default_rng(seed)
    classes, d = random.choice([2, 2, 3, 4]), random.integers(1, 7)
    n = random.integers(d + 4, 14 * d + 8)
    X = [
        random.normal(size=(n, d)),
        random.integers(0, 3, size=(n, d)).astype(float),
        (random.random((n, d)) < 0.15).astype(float),
        np.round(random.standard_cauchy(size=(n, d)), 1),
        np.column_stack([one_hot(random.integers(0, d, n), d), random.normal(size=n)]),
    ][seed % 5]
    y = labels_for(X, random, classes, random.choice([0.3, 1, 4]))
    y[:2] = [0, 1]
    return X, y

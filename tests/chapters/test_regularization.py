"""What chapter 8 says about penalties and folds."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import logreg
from logreg.explorers import chapter08
from logreg.explorers.chapter08 import DEGREES, STRENGTHS, fits_by_degree_and_penalty
from tests.support.claims import Chapter, decimals
from tests.support.labs import assert_answers

says = Chapter("08-regularization").says


def test_every_penalty_gives_a_lowest_point():
    penalties, four = chapter08.BRAKE.options[1:], chapter08.FOUR
    lowest = [decimals("runaway-weight", l2=l2)[-1] for l2 in penalties]
    with says(r"Any \lambda above 0 is enough."):
        fits = [logreg.LogisticRegression(l2).fit(four.X, four.y) for l2 in penalties]
        assert [fit.coef_.item() for fit in fits] == [w.rounded for w in lowest]
    with says(r"A larger \lambda wins sooner, which gives a smaller weight"):
        assert (np.diff(lowest) < 0).all()


def test_the_loaf_fits_match_a_scikit_learn_pipeline():
    with says("it costs nothing to bake {} more loaves as a validation set") as (loaves,):
        train, valid = logreg.data.loaves(), logreg.data.loaves(int(loaves), seed=1000)
        model = LogisticRegression(alpha=0.01 * 60, solver="newton-cholesky", tol=1e-10)
        pipeline = make_pipeline(PolynomialFeatures(6), StandardScaler(), model)
        p = pipeline.fit(train.X, train.y).predict_proba(valid.X)
        found = fits_by_degree_and_penalty()[6, 0.01].validation
        assert found == pytest.approx(metrics.log_loss(valid.y, p))


def test_training_loss_rises_with_the_penalty_and_validation_loss_makes_a_u():
    fits = fits_by_degree_and_penalty()
    with says(r"The training loss only rises with \lambda"):
        for degree in DEGREES:
            assert (np.diff([fits[degree, l2].training for l2 in STRENGTHS]) > -1e-12).all()
    with says(
        r"near \lambda = {}, degree {} draws something close to the circle "
        "and does about as well as degree {}."
    ) as (best, high, low):
        assert min(STRENGTHS, key=lambda l2: fits[high, l2].validation) == best
        assert fits[high, best].validation == pytest.approx(fits[low, best].validation, abs=0.02)
    with says(r"Degree {} stays useless at every \lambda.") as (degree,):
        assert min(fits[degree, l2].validation for l2 in STRENGTHS) > 0.69


def test_folds_disagree_more_without_a_penalty():
    _, fits = chapter08.fits_by_fold()
    _, grid = chapter08.dial_grid()

    def disputed(l2):
        return np.ptp([np.sign(grid @ fit.w + fit.b) for fit in fits[l2]], axis=0).mean()

    with says("With almost no penalty, the boundary lurches about"):
        assert disputed(min(STRENGTHS)) > 2 * disputed(chapter08.FOLD_L2.value)


def test_taming_the_weights_takes_both_controls():
    _, fits = chapter08.biopsy_fits()
    with says("The cure is to standardise the features first"):
        assert [(scaled, l2) for scaled, l2 in fits if chapter08.tamed(l2, scaled)] == [
            (True, 0.01)
        ]


@pytest.mark.slow
def test_the_lab_against_scikit_learn():
    mail = logreg.data.spambase()
    appears = (mail.X[:, :54] > 0).astype(int)
    X, X_test, y, y_test = logreg.train_test_split(appears, mail.y, 1 - 100 / len(appears))

    def pipeline(l2, rows):
        model = LogisticRegression(alpha=l2 * rows, solver="newton-cholesky", tol=1e-8)
        return make_pipeline(StandardScaler(), model)

    def loss(l2, X_new, y_new):
        return metrics.log_loss(y_new, pipeline(l2, 100).fit(X, y).predict_proba(X_new))

    assert_answers("lab-inbox-training-loss", loss(0.001, X, y), [loss(0.01, X, y)])
    for seed in range(5):  # The choice does not depend on how the folds are dealt.
        folds = StratifiedKFold(5, shuffle=True, random_state=seed)
        scores = {
            l2: cross_val_score(pipeline(l2, 80), X, y, cv=folds, scoring="neg_log_loss").mean()
            for l2 in (0.001, 0.1, 1, 10)
        }
        best = max(scores, key=scores.get)
        assert_answers("lab-inbox-penalty", best)
    slips = [loss(best, X, y), loss(0.01, X_test, y_test), loss(0.001, X_test, y_test)]
    assert_answers("lab-inbox-test-loss", loss(best, X_test, y_test), slips)

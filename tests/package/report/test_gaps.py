import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

import logreg
from tests.support.reports import effects, logit, patients, said


def with_gaps(frame, **rows):
    return frame.assign(**{name: frame[name].mask(frame.index < n) for name, n in rows.items()})


def test_filled_gaps_match_statsmodels_with_a_flag_and_a_category():
    frame = with_gaps(patients(), dose=60, ward=30, age=3, sex=2)
    report = logreg.analyze(frame, "y", reference={"sex": "f"})
    means = frame[["age", "dose"]].mean().to_dict()
    filled = frame.fillna(means | {"ward": "gap", "sex": frame.sex.mode()[0]})
    theirs = logit("y ~ age + dose + flag + ward + sex", filled.assign(flag=frame.dose.isna() * 1))
    assert report.rows_used == 600 and report.aic == pytest.approx(theirs.aic)
    for ours, name in {"dose (missing)": "flag", "ward = (missing)": "ward[T.gap]"}.items():
        assert_allclose(effects(report)[ours].interval, np.exp(theirs.conf_int().loc[name]), 1e-6)
    assert_allclose(report.predict(frame).probabilities, theirs.predict(), atol=1e-8)
    assert said(report.steps, "flag", "60 in “dose”") and said(report.steps, "too narrow")


def test_the_mean_is_learnt_inside_each_fold():
    frame = with_gaps(patients()[["age", "dose", "y"]], dose=8)
    report = logreg.analyze(frame, "y")
    model = LogisticRegression(alpha=1e-12, solver="newton-cholesky", tol=1e-12)
    pipeline, folds = make_pipeline(SimpleImputer(), model), report.validation.fold_of
    theirs = cross_val_predict(
        pipeline, frame[["age", "dose"]], frame.y, cv=PredefinedSplit(folds), method="predict_proba"
    )
    assert_allclose(report.held_out.p, theirs[:, 1], atol=1e-7)


@pytest.mark.parametrize("among_negatives", [0, 0.02])
def test_gaps_in_the_rare_class_do_not_lower_the_probabilities(among_negatives):
    rng = np.random.RandomState(0)
    y = rng.rand(5000) < 0.06
    gaps = rng.rand(5000) < np.where(y, 0.4, among_negatives)
    table = {"a": rng.normal(y), "b": np.where(gaps, np.nan, rng.normal(y)), "y": y}
    report = logreg.analyze(table, "y")
    assert report.predict(table).probabilities.mean() == pytest.approx(y.mean())
    assert report.held_out.p.mean() == pytest.approx(y.mean(), abs=0.003)
    assert all(effect.interval for effect in report.effects)


@pytest.mark.slow
def test_scattered_gaps_cost_no_row_and_no_column():
    rng = np.random.RandomState(0)
    X = rng.normal(size=(2000, 40))
    z = X @ rng.normal(0, 0.35, 40)
    y = rng.rand(2000) < expit(z)
    frame = pd.DataFrame(X).mask(rng.rand(2000, 40) < 0.05).add_prefix("x").assign(y=y)
    report = logreg.analyze(frame, "y")
    assert report.rows_used == 2000 and not report.left_out
    assert report.scores["auc"] > roc_auc_score(y, z) - 0.04


def test_dropping_gives_the_complete_rows_and_counts_each_class():
    frame = pd.DataFrame(logreg.data.titanic())
    report = logreg.analyze(frame, "survived", missing="drop")
    assert report.scores == logreg.analyze(frame.dropna(), "survived").scores
    assert said(report.steps, "190 of the 809 that are “no”", "73 of the 500 that are “yes”")
    assert np.isnan(report.predict(frame).probabilities).sum() == 263


def test_a_label_is_never_filled():
    report = logreg.analyze(with_gaps(patients(), y=25), "y")
    assert report.rows_used == 575 and said(report.steps, "Dropped 25 rows", "never filled")


def test_a_column_that_is_nearly_all_gaps_is_kept_under_a_caution():
    report = logreg.analyze(with_gaps(patients(), dose=597, ward=580), "y")
    assert "dose" not in report.left_out and said(report.cautions, "Most rows have a gap", "“dose”")
    assert np.isfinite(report.held_out.p).all()


@pytest.mark.parametrize(("odd", "named"), [(-999, True), (9999, True), (99, False), (400, False)])
def test_a_code_for_an_unknown_value_is_pointed_out(odd, named):
    ages = [odd] * 4 + list(range(20, 76))
    report = logreg.analyze({"age": ages, "y": [0, 1, 1] * 20}, "y", features=["age"])
    assert any(f"gaps=[{odd}]" in caution for caution in report.cautions) == named

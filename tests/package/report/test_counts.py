import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import logreg
from logreg.report.analysis import validation
from tests.support.reports import effects, patients

ADMISSIONS = pd.DataFrame(logreg.data.admissions())
DOSES = {
    "dose": np.repeat([1, 2, 3, 4, 5, 6], 2),
    "count": [10, 90, 26, 74, 42, 58, 58, 42, 74, 26, 90, 10],
    "cured": ["yes", "no"] * 6,
}


def written_out(frame, counts):
    return frame.loc[frame.index.repeat(frame[counts].astype(int))].drop(columns=counts)


def assert_the_same(counted, repeated):
    assert (counted.positive, counted.rows_used) == (repeated.positive, repeated.rows_used)
    assert counted.scores == pytest.approx(repeated.scores, rel=1e-6)
    assert counted.log_likelihood == pytest.approx(repeated.log_likelihood)
    assert repr(counted.show("scores", "pictures", "odds", "fit")) == repr(
        repeated.show("scores", "pictures", "odds", "fit")
    )


def test_berkeley_matches_statsmodels_and_the_rows_written_out():
    report = logreg.analyze(
        ADMISSIONS, "decision", counts="applicants", reference={"sex": "female"}
    )
    frame = ADMISSIONS.assign(y=(ADMISSIONS.decision == "admitted") * 1)
    theirs = smf.glm(
        "y ~ sex + department", frame, family=sm.families.Binomial(), freq_weights=frame.applicants
    ).fit()
    expected = np.exp(theirs.conf_int().loc["sex[T.male]"])
    assert_allclose(effects(report)["sex = male"].interval, expected, 1e-5)
    assert report.aic == pytest.approx(theirs.aic)
    long = written_out(ADMISSIONS, "applicants")
    assert_the_same(report, logreg.analyze(long, "decision", reference={"sex": "female"}))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"l2": 0.05},
        {"missing": "drop"},
        {"curves": ["age"], "interactions": [("dose", "ward")]},
    ],
)
@pytest.mark.parametrize("longest_deal", [100_000, 103])
@pytest.mark.slow
def test_counts_give_what_repeating_the_rows_gives(settings, longest_deal, monkeypatch):
    monkeypatch.setattr(validation, "LONGEST_DEAL", longest_deal)
    frame = patients(150).assign(k=np.random.RandomState(1).randint(0, 7, 150))
    frame.loc[:12, "dose"] = np.nan
    frame.loc[20:22, "ward"] = "D"
    counted = logreg.analyze(frame, "y", counts="k", **settings)
    assert_the_same(counted, logreg.analyze(written_out(frame, "k"), "y", **settings))


def test_billions_of_examples_take_no_memory():
    table = DOSES | {"count": np.array(DOSES["count"]) * 10**7}
    small = logreg.analyze(DOSES, "cured", counts="count")
    tracemalloc.start()
    report = logreg.analyze(table, "cured", counts="count")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert report.rows_used == 6 * 10**9 and peak < 20e6
    assert report.effects[0].weight == pytest.approx(small.effects[0].weight)
    assert report.scores["accuracy"] == pytest.approx(444 / 600)


@pytest.mark.parametrize(
    "table, label, settings, name",
    [
        (DOSES, "cured", {}, "count"),
        (pd.DataFrame(DOSES).rename(columns={"count": "Anzahl"}), "cured", {}, "Anzahl"),
        (ADMISSIONS, "decision", {"features": ["sex"]}, "applicants"),
        (ADMISSIONS.iloc[:-3], "decision", {}, "applicants"),
        (ADMISSIONS.assign(pc=(ADMISSIONS.applicants // 12) / 4), "decision", {}, "applicants"),
        (
            ADMISSIONS.assign(id=range(24), pc=ADMISSIONS.applicants / 45.26),
            "decision",
            {},
            "applicants",
        ),
    ],
)
def test_a_table_that_looks_like_counts_is_asked_about(table, label, settings, name):
    with pytest.raises(ValueError, match=f"counts='{name}'.*counts=False"):
        logreg.analyze(table, label, **settings)


def test_the_question_can_be_answered_with_no():
    assert "counts=False" in logreg.analyze(DOSES, "cured", counts=False).code
    assert logreg.analyze(DOSES, "cured", features=["dose", "count"]).rows_used == 12


@pytest.mark.parametrize("n", [12, 40, 300])
def test_a_table_of_individuals_is_not_asked_about(n):
    for seed in range(3):
        frame = patients(n, seed).round().assign(visits=np.arange(n) % 5)
        assert logreg.analyze(frame, "y", folds=2).rows_used == n


@pytest.mark.parametrize("cell, found", [(-1, "“-1”"), (2.5, "“2.5”"), (None, "a gap")])
def test_a_bad_count_is_named(cell, found):
    with pytest.raises(ValueError, match=f"“count” must be whole numbers.*has {found}"):
        logreg.analyze(DOSES | {"count": [*DOSES["count"][1:], cell]}, "cured", counts="count")

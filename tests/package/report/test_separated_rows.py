import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.report.analysis.model import StraightToFirth
from tests.support.fits import quiet_fit, simulate
from tests.support.reports import effects, logit, patients, said


def test_a_small_one_class_category_leaves_the_other_ratios_and_the_redundancy():
    school = np.repeat(list("AABBCCD"), [8, 32, 20, 20, 32, 8, 5])
    y = np.repeat([1, 0, 1, 0, 1, 0, 0], [8, 32, 20, 20, 32, 8, 5])
    years = [{"A": 9, "B": 12, "C": 16, "D": 2}[name] for name in school]
    report = logreg.analyze({"school": school, "years": years, "y": y}, "y")
    effect = effects(report)["school = C"]
    # For one text column, Firth's correction adds a half to each count.
    assert effect.odds_ratio == pytest.approx((32.5 / 8.5) ** 2, rel=1e-5)
    assert effect.interval[0] < 16 < effect.interval[1]
    assert said(report.cautions, "separated", "“school = D” (5 rows)")
    assert said(report.steps, "“years”", "redundant")


@pytest.mark.parametrize("on, off", [(1, 0), (0, 1), ("yes", "no"), (7.5, 2)])
def test_a_separating_flag_is_named_however_it_is_written(on, off):
    frame = patients(40)[["dose", "y"]]
    frame["flag"] = [on if at in frame.index[frame.y == 1][:6] else off for at in frame.index]
    assert said(logreg.analyze(frame, "y").cautions, "separated", f"“flag = {on}” (6 rows)")


def test_a_number_that_settles_some_rows_is_named():
    frame = patients()
    frame["fine"] = np.where((frame.y == 1) & (frame.index < 30), frame.age, 0)
    assert said(logreg.analyze(frame, "y").cautions, "partly separated", "“fine”")


def test_the_other_intervals_are_close_to_those_without_the_settled_rows():
    frame = patients(3000)
    frame.loc[frame.index[frame.y == 0][:7], "ward"] = "D"
    report = logreg.analyze(frame, "y", reference={"sex": "f"})
    theirs = logit("y ~ age + dose + ward + sex", frame[frame.ward != "D"])
    for ours, name in {"dose": "dose", "sex = m": "sex[T.m]", "ward = B": "ward[T.B]"}.items():
        expected = tuple(np.exp(theirs.conf_int().loc[name]))
        assert effects(report)[ours].interval == pytest.approx(expected, rel=0.005)
    assert report.log_likelihood == pytest.approx(theirs.llf)


def test_many_small_categories_do_not_inflate_a_rare_class():
    rng = np.random.RandomState(0)
    frame = pd.DataFrame({"shop": rng.choice(list("abcdefghijklmnopqrst"), 600)})
    frame["y"] = rng.rand(600) < 0.04
    report = logreg.analyze(frame, "y")
    assert said(report.steps, "Firth")
    assert report.predict(frame).probabilities.mean() == pytest.approx(frame.y.mean())


@pytest.mark.parametrize("separated", [False, True])
def test_a_fold_that_skips_the_ordinary_fit_predicts_as_the_estimator_does(separated):
    X, y = simulate(3000, 4)
    flag = (np.arange(3000) < 30) & ((y == 0) | (not separated))
    X = np.column_stack([X, flag, X[:, 0]])
    with pytest.warns(logreg.RedundancyWarning):
        quick = StraightToFirth(firth=True).fit(X, y)
    assert quick.predict_proba(X) == pytest.approx(
        quiet_fit(X, y, firth=True).predict_proba(X), abs=1e-5
    )


def two_groups(extra, labels):
    """B's odds ratio against A is 1 / (6 / 134), or 22.3, whatever the extra rows are."""
    groups = ["A"] * 140 + ["B"] * 100 + [extra] * len(labels)
    y = [1] * 6 + [0] * 134 + [0, 1] * 50 + labels
    order = np.random.RandomState(0).permutation(len(y))
    return {"group": np.array(groups)[order], "y": np.array(y)[order]}


@pytest.mark.parametrize("extra", ["Z", ""], ids=["rare value", "gap"])
@pytest.mark.parametrize("labels", [[1, 1], [1, 1, 1, 1], [1, 0, 1, 1], [0], [0, 0, 0, 0]], ids=str)
def test_a_few_rows_do_not_spoil_the_reference(extra, labels):
    report = logreg.analyze(two_groups(extra, labels), "y")
    assert report.effects[0].odds_ratio == pytest.approx(134 / 6, rel=0.1)
    assert len(report.effects) == (2 if 1 in labels else 1)


def test_a_few_rare_rows_do_not_speak_for_an_unseen_category():
    report = logreg.analyze(two_groups("Z", [1, 1, 1]), "y")
    assert report.predict({"group": ["Z", "new"]}).labels == ["1", None]


def test_a_few_gaps_get_a_flag_if_they_go_with_the_label():
    rng = np.random.RandomState(0)
    x = rng.normal(size=100)
    y = (rng.logistic(size=100) < 1.5 * x - 1.5).astype(int)
    gaps = np.isin(np.arange(100), np.flatnonzero(y)[:8])
    filled = logreg.analyze({"x": np.where(gaps, np.nan, x), "y": y}, "y")
    complete = logreg.analyze({"x": x[~gaps], "y": y[~gaps]}, "y")
    assert filled.effects[1].feature == "x (missing)"
    assert filled.effects[0].weight == pytest.approx(complete.effects[0].weight, rel=0.08)


def schools():
    """C's odds ratio against A is 16, and `years` is fixed by the school."""
    school = np.repeat(list("AABBCC"), [21, 84, 50, 50, 80, 20])
    frame = pd.DataFrame({"school": school, "y": np.repeat([1, 0] * 3, [21, 84, 50, 50, 80, 20])})
    frame.insert(1, "years", frame.school.map({"A": 3, "B": 7.5, "C": 4}))
    return frame.sample(frac=1, random_state=0, ignore_index=True)


@pytest.mark.parametrize(
    "extra",
    [
        [["D", 9, 1]],
        [["D", 9, 1], ["D", 9, 0]],
        [[name, at, at % 2] for at, name in enumerate("DEFGHI")],
        [[None, 7.5, 0]],
        [["B", np.nan, 1], ["B", np.nan, 0]],
        schools().head(40).assign(years=np.nan).values.tolist(),
    ],
    ids=["a rare row", "two", "pooled", "a gap in text", "a gap in numbers", "many gaps"],
)
def test_filling_and_pooling_do_not_hide_a_redundant_column(extra):
    frame = pd.DataFrame([*extra, *schools().values.tolist()], columns=["school", "years", "y"])
    report = logreg.analyze(frame, "y", reference={"school": "A"})
    only_its_flag = frame.assign(years=frame.years.isna() & (len(extra) > 10))
    without = logreg.analyze(only_its_flag, "y", reference={"school": "A"})
    assert said(report.steps, "“years”", "redundant") and not said(report.cautions, "separated")
    ours, expected = (effects(each)["school = C"] for each in (report, without))
    assert ours.interval == pytest.approx(expected.interval)
    assert ours.odds_ratio == pytest.approx(16, rel=0.2)


def test_a_sum_of_columns_with_scattered_gaps_is_redundant():
    frame = patients(3000)[["age", "dose", "y"]].assign(total=lambda rows: rows.age + rows.dose)
    frame.loc[5:10, "age"] = frame.loc[100:400, "total"] = np.nan
    assert logreg.analyze(frame, "y").model.redundant_ == ("total",)
    assert logreg.analyze(frame, "y", l2=0.01).model.coef_.all()


@pytest.mark.parametrize("change", ["one real difference", "often known alone", "a third column"])
def test_a_column_that_adds_something_keeps_its_weight(change):
    frame = pd.concat([schools()] * 10, ignore_index=True)
    if change == "one real difference":
        frame.loc[[2, 4], "years"] = [np.nan, 5]
    elif change == "often known alone":
        frame.loc[:11, "school"] = None
    else:  # Among complete rows there are two schools, and each is the other's opposite.
        frame["years"] = np.where(frame.school == "A", np.nan, frame.index % 7)
    assert not {"years", "school = B", "school = C"} & set(
        logreg.analyze(frame, "y").model.redundant_
    )


@pytest.mark.parametrize("seed", [28, 30, 36, 76])
def test_a_curve_that_only_just_separates_a_small_group_keeps_the_intervals(seed):
    rng = np.random.default_rng(seed)
    n = rng.choice([150, 300, 1000])
    columns = {"age": rng.integers(18, 80, n), "z": rng.normal(size=n)}
    columns["group"] = rng.choice(list("abcd"), n, p=[0.5, 0.3, 0.17, 0.03])
    y = rng.random(n) < logreg.sigmoid(rng.uniform(-4, -2) + columns["z"] / 2)
    y[:3] = True
    report = logreg.analyze(
        columns | {"y": y}, "y", interactions=[("group", "age")], curves="age", folds=2
    )
    assert said(report.cautions, "partly separated") and effects(report)["z"].interval


def towns():
    """Each town lies in one region, and four rows have a gap for their town."""
    rng = np.random.RandomState(0)
    frame = pd.DataFrame({"town": rng.choice(list("abcdef"), 2000), "age": rng.normal(size=2000)})
    frame["region"] = np.where(frame.town < "d", "north", "south")
    frame["y"] = rng.logistic(size=2000) < 2 * (frame.region == "south") - 1
    frame.loc[frame.groupby(["region", "y"]).head(1).index, "town"] = None
    return frame


def test_a_repeating_column_that_interacts_is_fitted_whole():
    first, second = (
        logreg.analyze(towns(), "y", interactions=[("region", "age")], reference={"region": name})
        for name in ("north", "south")
    )
    assert not first.model.redundant_
    assert first.log_likelihood == pytest.approx(second.log_likelihood)


def test_a_model_with_a_repeating_column_contains_the_model_of_that_column():
    frame = towns()
    larger = logreg.analyze(frame, "y")
    assert said(larger.steps, "“region = ", "redundant")
    filled = frame.fillna({"town": frame.town.mode()[0]}).astype({"y": int})
    small, large = (logit(f"y ~ {terms}", filled) for terms in ("region", "town + age + region"))
    found = logreg.compare(logreg.analyze(frame, "y", features="region"), larger)
    assert found.statistic == pytest.approx(2 * (large.llf - small.llf), rel=1e-6)


@pytest.mark.parametrize("gaps", [2, 30])
def test_counts_find_the_same_repeats_as_the_rows_written_out(gaps):
    rows = [["A", 3, 30], ["B", 7, 40], ["C", 4, 20], [None, 9, gaps]]
    counted = pd.DataFrame(
        [[*row[:2], y, row[2]] for row in rows for y in (0, 1)],
        columns=["school", "years", "y", "n"],
    )
    written = counted.loc[counted.index.repeat(counted.n)].drop(columns="n")
    reports = logreg.analyze(counted, "y", counts="n"), logreg.analyze(written, "y")
    assert reports[0].model.redundant_ == reports[1].model.redundant_

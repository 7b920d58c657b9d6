"""Chapter 13's answers, traps and statements, against pandas, statsmodels and scikit-learn."""

import contextlib
import io
import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score

import logreg
from logreg import exercises
from logreg.project import worked
from tests.support.claims import Chapter, caption
from tests.support.course import NOTEBOOKS
from tests.support.labs import EXERCISE, SOLUTION, assert_answers, python_in

pytestmark = pytest.mark.slow

NAME = "13-a-project"
says = Chapter(NAME).says
TEXTS = ["home", "records", "job", "marital"]
OTHERS = "bad ~ seniority + time + age + expenses + assets + debt + amount + price + home + records + job"
FLAGS = " + no_income + no_assets + no_debt"
FIRST = f"{OTHERS} + income{FLAGS}"
BETTER = f"{OTHERS} + log_income{FLAGS}"

CREDIT = pd.read_csv(logreg.sample_path("credit")).assign(
    bad=lambda rows: (rows.status == "bad").astype(int),
    log_income=lambda rows: np.log(rows.income),
)


def parts(**settings):
    tables = logreg.read_table(logreg.sample_path("credit")).split(**settings)
    return [CREDIT.loc[np.array(table.row_numbers) - 2] for table in tables]


TRAIN, TEST = parts(test_size=0.25, seed=0, by="status")


def filled(rows, learnt_from):
    fillers = learnt_from.mean(numeric_only=True).to_dict()
    fillers |= learnt_from[TEXTS].mode().iloc[0].to_dict()
    flags = {f"no_{name}": rows[name].isna() for name in ("income", "assets", "debt")}
    return rows.fillna(fillers).assign(**flags)


def fit(formula, rows=TRAIN):
    # A flag needs 10 gaps, which debt does not have in every fold.
    if rows.debt.isna().sum() < 10:
        formula = formula.replace(" + no_debt", "")
    return smf.logit(formula, filled(rows, rows)).fit(disp=False)


def predicted(formula, rows, learnt_from=TRAIN):
    return fit(formula, learnt_from).predict(filled(rows, learnt_from)).to_numpy()


def cross_validated(formula, rows):
    folds, p = logreg.stratified_folds(rows.bad.to_numpy(), 5, 0), np.empty(len(rows))
    for fold in range(5):
        p[folds == fold] = predicted(formula, rows[folds == fold], rows[folds != fold])
    return p


@cache
def held_out(formula=BETTER):
    return cross_validated(formula, TRAIN)


def gains(rows, p, t=0.25, loss=3):
    return np.where(p < t, np.where(rows.bad, -loss, 1), 0)


def profit(t, loss=3):
    return gains(TRAIN, held_out(), t, loss).sum()


def refused(column, group):
    """The share of a group's good training applicants who are refused."""
    return np.mean(held_out()[(TRAIN[column] == group) & (TRAIN.bad == 0)] >= 0.25)


def assert_mentions(name, *phrases):
    """The exercise's own text has each of these phrases, which the caller has worked out."""
    text = repr(exercises.find(f"project-{name}"))
    for phrase in phrases:
        assert phrase in text


def run(solutions):
    """Run every cell, with or without the worked solutions. Yield each cell and what it prints."""
    names = {}
    for cell in NOTEBOOKS[NAME].cells:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            if not cell.metadata.get("tags") and (solutions or cell.cell_type == "code"):
                exec(python_in(cell), names)
        yield cell, printed.getvalue(), names


def test_the_worked_solutions_print_the_answers_and_pass_the_checkpoints():
    waiting, answered, passed = [], 0, 0
    for cell, printed, _ in run(solutions=True):
        passed += printed.count("yours matches")
        if asked := EXERCISE.fullmatch(cell.source):
            waiting.append(exercises.find(asked[1]))
        elif SOLUTION.search(cell.source):
            numbers = re.findall(r"-?\d+(?:\.\d+)?", printed)
            for question in [task for task in waiting if hasattr(task, "tolerance")]:
                assert any(question.answer(number).passed for number in numbers), question.name
                answered += 1
            waiting = []
    assert (answered, passed) == (15, 5)


def test_untouched_cells_run_and_the_three_libraries_agree():
    *_, (_, _, names) = run(solutions=False)
    with says("Three libraries give one answer"):
        for p in (names["ours"].p, names["p_pipeline"], names["p_formula"]):
            assert p == pytest.approx(predicted(BETTER, TEST), abs=1e-6)
    effects = {effect.feature: effect for effect in names["better"].effects}
    theirs = np.exp(names["odds_ratios"])
    with says("Both odds ratios and their intervals are those of your own report."):
        for ours, term in {"records = yes": "records[T.yes]", "log_income": "log_income"}.items():
            expected = [effects[ours].odds_ratio, *effects[ours].interval]
            assert theirs.loc[term].tolist() == pytest.approx(expected, rel=1e-4)
    with says("The weights for home are not"):
        assert "home[T.owner]" in theirs.index and "home = owner" not in effects
    with says("it drops any row with a gap, without a warning"):
        assert smf.logit("bad ~ income", TRAIN).fit(disp=False).nobs == TRAIN.income.count()
    with says("How much worse is the AIC"):
        assert fit(BETTER.replace(" + no_income", "")).aic > fit(BETTER).aic + 50


def test_looking_and_splitting():
    with says("The data are real: {} applicants") as (rows,):
        assert len(CREDIT) == rows
    bad, income = CREDIT.bad, CREDIT.income
    assert_answers(
        "project-share-bad", bad.mean(), [1 - bad.mean(), bad.sum(), bad.sum() / (1 - bad).sum()]
    )
    assert_answers(
        "project-median-income", income.median(), [income.mean(), income.fillna(0).median()]
    )
    assert_mentions(
        "median-income",
        f"is {income.min():.0f} and the largest {income.max():.0f}",
        f"{income.isna().sum()} gaps",
    )
    other_splits = [parts(test_size=0.25)[0], parts(test_size=0.2, by="status")[0], TEST, CREDIT]
    assert_answers("project-split", TRAIN.bad.sum(), [rows.bad.sum() for rows in other_splits])
    assert_mentions("split", f"{TRAIN.bad.mean():.0%} of the {len(TRAIN):,}", f"{len(TEST):,} rows")
    with says("With over {} rows of the rarer class, there are plenty") as (rarer,):
        assert TRAIN.bad.sum() > rarer > 10 * len(fit(FIRST).params)


def test_gaps_and_baselines():
    with says("Income has by far the most gaps."):
        gaps = TRAIN.isna().sum()
        assert gaps.income > 5 * gaps.drop(["income", "log_income"]).max()
    bad, gap = TRAIN.bad, TRAIN.income.isna()
    slips = [bad[~gap], CREDIT.bad[CREDIT.income.isna()], gap[bad == 1], gap, 1 - bad[gap]]
    assert_answers("project-gaps", bad[gap].mean(), [slip.mean() for slip in slips])
    assert_mentions("gaps", f"it is {bad[~gap].mean():.3f}", f"{gap.sum()} rows")
    slips = [gains(CREDIT, 0).sum(), gains(TRAIN, 0, loss=1).sum(), (3 - 4 * bad).sum()]
    assert_answers("project-baseline", gains(TRAIN, 0).sum(), slips)
    assert_mentions("baseline", f"right {1 - bad.mean():.0%}")


def test_the_first_model():
    complete = TRAIN.dropna(subset=TRAIN.columns.drop("marital"))
    dropped = log_loss(complete.bad, cross_validated(f"{OTHERS} + income", complete))
    baseline = log_loss(TRAIN.bad, np.full(len(TRAIN), TRAIN.bad.mean()))
    slips = [dropped, baseline, -fit(FIRST).llf / len(TRAIN)]
    slips.append(log_loss(TRAIN.bad, held_out(f"{FIRST} + marital")))
    slips.append(log_loss(CREDIT.bad, cross_validated(FIRST, CREDIT)))
    assert_answers("project-first-loss", log_loss(TRAIN.bad, held_out(FIRST)), slips)
    assert_mentions("first-loss", f"AUC is {roc_auc_score(TRAIN.bad, held_out(FIRST)):.3f}")
    assert_mentions("drop-looks-better", f"only {dropped:.3f}", "one applicant in ten")
    assert round(len(TRAIN) / (len(TRAIN) - len(complete))) == 10
    # On the complete rows alone, the model that fills gaps scores as well.
    kept = TRAIN.index.isin(complete.index)
    assert log_loss(complete.bad, held_out(FIRST)[kept]) == pytest.approx(dropped, abs=0.003)


def test_the_improvement():
    with says("Income heads the list"):
        assert "bend with “income”" in str(worked.first().show("cautions"))
    with says("the report still finds bends in other columns"):
        assert "“price”, “assets” and “seniority”" in worked.better().cautions[0]
    low, *inner, high = TRAIN.income.quantile([0.05, 0.35, 0.65, 0.95]).tolist()
    columns = logreg.natural_spline(filled(TRAIN, TRAIN).income, [low, *inner, high])
    curved = fit(
        f"{OTHERS} + a + b + c{FLAGS}", TRAIN.assign(**dict(zip("abc", columns.T, strict=True)))
    )
    first, better = fit(FIRST), fit(BETTER)
    rise = curved.llf - first.llf
    assert_answers("project-bend", 2 * rise, [rise, first.aic - curved.aic, -2 * curved.llf])
    assert_mentions("bend", f"from {first.aic:,.1f} to {curved.aic:,.1f}")
    others = [first, curved, fit(f"{BETTER} + income"), fit(f"{BETTER} + marital")]
    assert_answers("project-log-aic", better.aic, [-2 * better.llf, *(m.aic for m in others)])
    before, after = (log_loss(TRAIN.bad, held_out(formula)) for formula in (FIRST, BETTER))
    assert_mentions(
        "log-aic", f"{first.aic - better.aic:.0f} below", f"from {before:.3f} to {after:.3f}"
    )
    w, doubling = better.params["log_income"], np.log(2)
    slips = [np.exp(w), np.exp(2 * w), 2 * np.exp(w), w * doubling, 2**-w]
    assert_answers("project-doubling", 2**w, slips)
    with says("The curve's AIC is lower still, by about {},") as (lead,):
        assert better.aic - curved.aic == lead.rounded
    with says("only a thousandth apart in held-out log loss"):
        features = [name for name in worked.split()[0].names if name not in ("status", "marital")]
        report = logreg.analyze(worked.split()[0], "status", features=features, curves=["income"])
        assert round(after - report.scores["log_loss"], 3) == 0.001


def test_the_threshold_and_its_profit():
    p = held_out()
    assert_answers("project-threshold", 1 / (1 + 3), [3 / 4, 1 / 3, 1 / 2])
    slips = [profit(0.5), profit(1 / 3), profit(0.75), profit(1) - profit(0.25)]
    slips += [gains(TRAIN, other).sum() for other in (held_out(FIRST), predicted(BETTER, TRAIN))]
    assert_answers("project-profit", profit(0.25), [*slips, (1 - TRAIN.bad).sum() - profit(0.25)])
    good, bad = np.bincount(TRAIN.bad[p < 0.25])
    usual, chosen = (accuracy_score(TRAIN.bad, p >= t) for t in (0.5, 0.25))
    assert_mentions(
        "profit", f"{good:,} good applicants and {bad} bad", f"{usual:.0%} against {chosen:.0%}"
    )
    happened, promised = calibration_curve(TRAIN.bad, p, n_bins=5, strategy="uniform")
    with says("The calibration is good where it matters, near the threshold."):
        assert happened[:2] == pytest.approx(promised[:2], abs=0.02)
    with says("too sure about the riskiest applicants"):
        assert promised[-1] - 0.05 > happened[-1] > 0.25


def test_the_explorer_and_its_answer():
    for t, loss in [(0, 1), (0.25, 3), (0.5, 6), (1, 6)]:
        written = f"= {profit(t, loss):,}.".replace("-", "−")
        assert written in caption("profit-against-threshold", t=t, loss=loss)
    grid = np.arange(101) / 100
    usual, dearer = (np.array([profit(t, loss) for t in grid]) for loss in (3, 6))
    with says("Every threshold from {} to {} earns within {}% of the best") as (low, high, within):
        assert usual[(grid >= low) & (grid <= high)].min() >= (1 - within / 100) * usual.max()
    with says("The very top is a little to the left of the formula's threshold"):
        assert 0.2 < grid[usual.argmax()] < 0.25
    with says("Dearer mistakes move the peak to the left, and lower it."):
        assert dearer.argmax() < usual.argmax() and dearer.max() < usual.max()
    with says("With a loss of {}, a threshold of {} loses {} points") as (loss, t, lost):
        assert profit(t, loss) == -lost and profit(1 / (1 + loss), loss) > 0
    with says("Getting the threshold right matters far more here than stage 6 did."):
        assert profit(0.25) - profit(0.5) > 10 * (
            profit(0.25) - gains(TRAIN, held_out(FIRST)).sum()
        )


def test_mistakes_by_group():
    refusal, good = held_out() >= 0.25, TRAIN.bad == 0
    for name, column, group in [("part-time", "job", "partime"), ("single", "marital", "single")]:
        own, share = TRAIN[column] == group, refused(column, group)
        slips = [refusal[own].mean(), (refusal & good)[own].mean(), 1 - share]
        assert_answers(f"project-refused-{name}", share, slips)
    own = TRAIN.job == "partime"
    assert_mentions(
        "refused-part-time",
        f"{(refusal & good & own).sum()} of {(good & own).sum()}",
        f"against {refused('job', 'fixed'):.3f}",
    )
    assert_mentions("refused-single", f"it is {refused('marital', 'married'):.3f}")
    assert_mentions(
        "calibrated-and-unequal",
        f"is {held_out()[own].mean():.2f}, and {TRAIN.bad[own].mean():.0%}",
    )


def test_the_test_set_and_the_model_write_up():
    p = predicted(BETTER, TEST)
    earned = pd.Series(gains(TEST, p))
    slips = [gains(TEST, p, 0.5), gains(TEST, p, 1), gains(TEST, p, 1) - earned]
    slips += [gains(TEST, predicted(FIRST, TEST))]
    assert_answers("project-test-profit", earned.sum(), [slip.sum() for slip in slips])
    mean, margin = 100 * earned.mean(), 196 * earned.sem()
    slips = [margin / 1.96, margin / 100, 2 * margin, margin * len(TEST) / 100]
    assert_answers("project-test-margin", margin, slips)
    interval = f"{mean - margin:.0f} to {mean + margin:.0f}"
    good, bad = np.bincount(TEST.bad[p < 0.25])
    assert_mentions(
        "test-profit",
        f"{good} good applicants and {bad} bad",
        f"{100 * profit(0.25) / len(TRAIN):.0f} points",
        f"AUC is {roc_auc_score(TEST.bad, p):.3f}",
    )
    assert_mentions("test-margin", interval)
    assert_mentions("second-look", f"0.2 earns {gains(TEST, p, 0.2).sum() - earned.sum()} points")

    model, gap = fit(BETTER), TRAIN.income.isna()
    low, high = np.exp(model.conf_int().loc["records[T.yes]"])
    assert_mentions(
        "write-up",
        f"earned {mean:.0f} points per 100 applicants (95% interval {interval})",
        f"everyone lost {-100 * gains(TEST, 0).mean():.0f}",
        f"refused {np.mean(p[TEST.bad == 1] >= 0.25):.0%} of the bad",
        f"also {np.mean(p[TEST.bad == 0] >= 0.25):.0%} of the good",
        f"{TRAIN.bad[gap].mean():.0%} of those applicants were bad",
        f"against {TRAIN.bad[~gap].mean():.0%} of the rest",
        f"about {np.exp(model.params['records[T.yes]']):.0f} times the odds",
        f"({low:.1f} to {high:.1f})",
        f"{refused('job', 'partime'):.0%} of good part-time",
        f"{refused('job', 'fixed'):.0%} of good applicants with fixed",
        f"{refused('marital', 'single'):.0%} of good single",
        f"{refused('marital', 'married'):.0%} of good married",
    )

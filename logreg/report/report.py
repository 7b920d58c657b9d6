"""`analyze`, which runs the steps of an analysis in order, and `compare`, for two of its reports."""

from collections.abc import Iterable, Mapping
from typing import Any

from logreg.inputs import as_count, as_number, as_threshold
from logreg.report.analysis.cautions import cautions_about
from logreg.report.analysis.comparison import (
    Comparison,
    compare_fits,
    containing,
    require_the_same_rows,
)
from logreg.report.analysis.counts import likely_counts, question_about, read_counts
from logreg.report.analysis.effects import effects_of
from logreg.report.analysis.model import fit
from logreg.report.analysis.plan import make_plan
from logreg.report.analysis.steps import steps_of
from logreg.report.analysis.target import read_target
from logreg.report.analysis.terms import read_shape
from logreg.report.analysis.validation import MOST_FOLDS, validate
from logreg.report.reading import as_table
from logreg.report.reading.limits import Progress, quiet
from logreg.report.reading.meaning import as_list
from logreg.report.result import Report


def analyze(
    table: Any,
    label: object,
    *,
    positive: object = None,
    features: Iterable[object] | None = None,
    categories: Iterable[object] = (),
    missing: str = "fill",
    counts: object = None,
    reference: Mapping[Any, object] | None = None,
    interactions: Iterable[Iterable[object]] = (),
    curves: Iterable[object] = (),
    l2: float = 0.0,
    threshold: float = 0.5,
    folds: int = 5,
    seed: int = 0,
    progress: Progress = quiet,
) -> Report:
    """Fit a model to a table from `read_table`, or to a DataFrame, and report on it.

    - `label`: the column to predict. `positive` is the value in it that counts as 1.
    - `features`: the columns to use; by default, all that look usable.
    - `categories`: columns of numbers that are codes.
    - `missing`: "fill" to fill the gaps, or "drop" to use only the complete rows.
    - `counts`: the column that says how many examples each row stands for, or False if none does.
    - `reference`: the value to compare a column's others with, as in {"class": "1st"}.
    - `interactions`: pairs of columns whose effects depend on each other, as in [("sex", "class")].
    - `curves`: columns of numbers whose effect may bend, as in ["age"].
    - `l2`: the strength of a penalty, on standardised numbers.
    - `progress`: a function that is called with a few words before each step.
    """
    l2, threshold, seed = as_number(l2, "l2"), as_threshold(threshold), as_count(seed, "seed")
    folds = as_count(folds, "folds", least=2)
    if folds > MOST_FOLDS:
        raise ValueError(f"folds is {folds:,}, and the limit is {MOST_FOLDS}. 5 or 10 is usual.")
    if missing not in ("fill", "drop"):
        raise ValueError(f'missing must be "fill" or "drop", but it is {missing!r}.')
    features, categories = None if features is None else as_list(features), as_list(categories)
    table = as_table(table)

    progress("Choosing columns and rows")
    repeats = read_counts(table, counts, label)
    counted_by = None if counts is None or counts is False else table[counts].name
    target = read_target(table, label, positive, repeats if counted_by else None)
    shape = read_shape(table, reference, as_list(curves or ()), interactions or ())
    if counts is None and (suspect := likely_counts(table, target)):
        # Naming a column as a feature says that it is not the counts.
        named = [*(features or ()), *categories, *shape.columns()]
        if all(table[name].name != suspect for name in named):
            raise ValueError(question_about(suspect))
    plan = make_plan(table, target, features, categories, counted_by, shape, missing == "fill")

    progress("Fitting the model")
    fitted = fit(plan.recipe, plan.sample, l2)
    validation = validate(plan, fitted, folds, seed, progress)

    progress("Writing the report")
    settings = {
        "features": features,
        "categories": categories or None,
        "missing": missing,
        "counts": False if counts is False else counted_by,
        "reference": shape.reference or None,
        "interactions": shape.interactions or None,
        "curves": shape.curves or None,
        "l2": l2,
        "folds": folds,
        "seed": seed,
    }
    defaults = {"missing": "fill", "l2": 0, "folds": 5, "seed": 0}
    changed = {name: value for name, value in settings.items() if value != defaults.get(name)}
    report = Report(
        plan,
        fitted,
        validation,
        effects_of(plan, fitted),
        cautions_about(plan, fitted, validation),
        steps_of(plan, fitted, validation),
        {"label": target.name, "positive": target.positive, **changed},
        fitted.model,
    )
    return report.at(threshold)


def compare(smaller: Report, larger: Report) -> Comparison:
    """Test whether the larger report's extra weights fit better than chance would.

    Both must use the same rows, and the larger model must contain the smaller. The result has the
    likelihood-ratio test's `statistic`, its `degrees` of freedom and its `p_value`.
    """
    if not isinstance(smaller, Report) or not isinstance(larger, Report):
        raise ValueError("compare needs two reports from analyze, with the smaller model first.")
    require_the_same_rows(smaller.plan, larger.plan)
    losses = [report.validation.log_loss for report in (smaller, larger)]
    whole = containing(smaller.fitted, larger.fitted, larger.plan)
    return compare_fits(smaller.fitted, whole, losses)

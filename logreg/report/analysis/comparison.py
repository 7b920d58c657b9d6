"""Whether a group of weights earns its place: within one model, or from one model to another."""

from dataclasses import dataclass, replace
from textwrap import fill

import numpy as np

from logreg.building import aic, chi_squared_tail, deviance, likelihood_ratio_test
from logreg.display.grid import Grid
from logreg.display.markup import NO_MATHEMATICS, tag
from logreg.display.styles import styled
from logreg.display.wording import count, listed, quoted
from logreg.report.analysis.encoders import Levels
from logreg.report.analysis.figures import chance
from logreg.report.analysis.model import Fitted, fit
from logreg.report.analysis.plan import Plan


@dataclass(frozen=True)
class JointTest:
    """Wald's test that several weights are all 0: the statistic wᵀC⁻¹w, and its chi-squared tail."""

    statistic: float
    degrees: int
    p_value: float


def joint_tests(fitted: Fitted) -> dict[str, JointTest]:
    """A test for each text column, each curve and each interaction. Under a penalty, none.

    A column's test covers its interactions too. Without them it would describe only the reference
    group, and would change with the choice of reference.
    """
    if fitted.covariance is None:
        return {}
    groups: dict[str, tuple[int, ...]] = {}
    for column, encoder in enumerate(fitted.encoders):
        if isinstance(encoder, Levels) or encoder.term.curved:
            groups[encoder.term.name] = (column,)
    for pair in fitted.encoding.interactions:
        groups[" × ".join(fitted.encoders[column].term.name for column in pair)] = pair

    tests = {}
    for name, columns in groups.items():
        own = np.array([set(columns) <= set(feature.columns) for feature in fitted.features])
        own &= ~fitted.redundant
        if own.any():
            C = fitted.covariance[np.ix_(own, own)]
            errors = np.sqrt(C.diagonal())  # Dividing by these takes the features' units away.
            w = fitted.model.coef_[0, own] / errors
            statistic = float(w @ np.linalg.lstsq(C / errors / errors[:, None], w)[0])
            tests[name] = JointTest(statistic, len(w), chi_squared_tail(statistic, len(w)))
    return tests


@dataclass(frozen=True, repr=False)
class Comparison:
    """A likelihood-ratio test. `statistic` is the fall in deviance, for `degrees` more weights."""

    statistic: float
    degrees: int
    p_value: float
    _grid: Grid
    _separated: bool

    def __repr__(self) -> str:
        return f"{self._grid}\n\n{fill(self._sentence(), 80)}"

    def _repr_html_(self) -> str:
        parts = self._grid.element(), tag("p", self._sentence())
        return styled(tag("div", *parts, class_=f"lr-card lr-report {NO_MATHEMATICS}"))

    def _sentence(self) -> str:
        text = (
            f"With {count(self.degrees, 'more weight')}, the deviance falls by "
            f"{self.statistic:,.2f}. If the smaller model were right, the chance of a fall at "
            f"least that large would be {chance(self.p_value)} (the likelihood-ratio test's p-value)."
        )
        if self._separated:
            text += " Some rows are separated, so that chance is only a rough guide."
        return text


def require_the_same_rows(first: Plan, second: Plan) -> None:
    """A log-likelihood is a sum over rows, so those of different rows cannot be compared."""
    a, b = first.sample, second.sample
    if first.target.name != second.target.name:
        raise ValueError(
            f"The reports predict different labels, {quoted(first.target.name)} and "
            f"{quoted(second.target.name)}. Models can be compared only on the same label and rows."
        )
    numbers = [np.asarray(plan.table.row_numbers)[plan.rows] for plan in (first, second)]
    same_places = np.array_equal(first.rows, second.rows) or np.array_equal(numbers[0], numbers[1])
    if not same_places or not np.array_equal(a.counts, b.counts):
        cure = "Make both from the same table, with the same counts."
        if not (first.recipe.fills and second.recipe.fills):
            cure = (
                'With missing="drop", a feature with gaps takes rows away. Fill the gaps, or make '
                "both reports from a table of only the complete rows."
            )
        raise ValueError(
            f"The reports use different rows ({a.size:,} and {b.size:,} of them), and models can "
            f"be compared only on the same rows. {cure}"
        )
    if not np.array_equal(a.y, b.y) and not np.array_equal(a.y, 1 - b.y):
        raise ValueError(
            "The reports have different labels in their rows, and models can be compared only on "
            "the same rows. Make both from the same table, with the same positive class."
        )


def containing(smaller: Fitted, larger: Fitted, plan: Plan) -> Fitted:
    """The larger model, fitted again with its `repeats` if it would otherwise lack part of the smaller."""
    if larger.encoding.repeats and _beyond(smaller, larger):
        return fit(replace(plan.recipe, repeats=frozenset()), plan.sample, l2=0)
    return larger


def compare_fits(smaller: Fitted, larger: Fitted, held_out_losses: list[float]) -> Comparison:
    """Both were fitted to the same rows."""
    fits = smaller, larger
    if smaller.model.l2 or larger.model.l2:
        raise ValueError(
            "A model with a penalty is not the best fit to its rows, so the likelihood-ratio test "
            'does not apply. Compare the reports by their scores["log_loss"].'
        )
    aics = [aic(each.log_likelihood, each.n_weights) for each in fits]
    degrees = larger.n_weights - smaller.n_weights
    if missing := _beyond(smaller, larger):
        if not _beyond(larger, smaller):
            raise ValueError("The first model contains the second. Give the smaller one first.")
        raise ValueError(
            "The likelihood-ratio test needs the larger model to contain the smaller, but it lacks "
            f"{listed(missing)}, or has other values there. On the same rows you can still compare "
            f"by AIC, where lower is better: {aics[0]:,.2f} and {aics[1]:,.2f}."
        )
    if degrees < 1:
        raise ValueError("The two models are the same: the second adds no weight to the first.")
    statistic, p = likelihood_ratio_test(smaller.log_likelihood, larger.log_likelihood, degrees)
    rows = [
        ["weights, with the bias", *(f"{each.n_weights:,}" for each in fits)],
        ["log-likelihood", *(f"{each.log_likelihood:,.2f}" for each in fits)],
        ["deviance", *(f"{deviance(each.log_likelihood):,.2f}" for each in fits)],
        ["AIC (lower is better)", *(f"{value:,.2f}" for value in aics)],
        ["held-out log loss", *(f"{loss:.4f}" for loss in held_out_losses)],
    ]
    grid = Grid(["measure", "smaller", "larger"], rows)
    return Comparison(statistic, degrees, p, grid, any(each.remedy for each in fits))


def _beyond(first: Fitted, second: Fitted) -> list[str]:
    """The first model's features that no weighted sum of the second's can make."""
    wanted, offered = (_unit_columns(each) for each in (first, second))
    left = wanted - offered @ np.linalg.lstsq(offered, wanted)[0]
    names = [
        f.name for f, unused in zip(first.features, first.redundant, strict=True) if not unused
    ]
    sizes = np.linalg.norm(left, axis=0)
    return [name for name, size in zip(names, sizes, strict=True) if size > 1e-6]


def _unit_columns(fitted: Fitted) -> np.ndarray:
    """The features that have weights, centred and with a length of 1."""
    X = fitted.X[:, ~fitted.redundant]
    X = X - X.mean(axis=0)
    return X / np.linalg.norm(X, axis=0)

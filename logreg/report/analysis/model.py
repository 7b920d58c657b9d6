"""Fit the weights, with a remedy where the classes are separated, and say how sure they are."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from logreg.fitting import FitWarning, LogisticRegression
from logreg.fitting.examples import Examples, Solution
from logreg.fitting.problem import Problem
from logreg.fitting.solver import first_basis, starting_point
from logreg.inference import interval
from logreg.inputs import Array
from logreg.logistic import sigmoid
from logreg.loss import softplus
from logreg.report.analysis.encoders import Encoder, Levels
from logreg.report.analysis.recipe import Encoding, Feature, Recipe
from logreg.report.analysis.sample import Sample

Remedy = Literal["firth", "penalty"] | None


@dataclass(frozen=True, eq=False)
class Fitted:
    """A model, with the encoding and the rows that it was fitted to.

    If there was no best fit, `plain` is the attempt that showed it, and `remedy` is what was done.
    """

    sample: Sample
    encoding: Encoding
    X: Array
    model: LogisticRegression
    remedy: Remedy = None
    plain: "Fitted | None" = None

    @property
    def encoders(self) -> list[Encoder]:
        """The encoder of each column."""
        return self.encoding.encoders

    @cached_property
    def features(self) -> list[Feature]:
        """The columns of X."""
        return list(self.encoding.features())

    @cached_property
    def redundant(self) -> Array:
        """Whether each feature was left without a weight, because it adds nothing to the others."""
        return np.array([feature.name in self.model.redundant_ for feature in self.features])

    @property
    def n_weights(self) -> int:
        """How many weights were fitted, the bias included."""
        return 1 + int(np.count_nonzero(~self.redundant))

    @cached_property
    def z(self) -> Array:
        """The score of each row that was fitted."""
        return self.model.decision_function(self.X)

    @cached_property
    def log_likelihood(self) -> float:
        """Under Firth's correction it is still the highest that these features can approach."""
        if self.remedy == "firth" and self.plain:
            return self.plain.log_likelihood
        return -float(self.sample.counts @ softplus((1 - 2 * self.sample.y) * self.z))

    @cached_property
    def covariance(self) -> Array | None:
        """That of the weights, without the bias. Under a penalty there is none."""
        whole = self.model.summary().covariance
        return None if whole is None else whole[1:, 1:]

    @cached_property
    def information(self) -> Array:
        """p(1 - p) for each row, times its count: how much it has to say about the weights."""
        return self.sample.counts * sigmoid(self.z) * sigmoid(-self.z)

    @cached_property
    def centre(self) -> Array:
        """The features at which the score is best known. Its error there is free of the weights'."""
        return self.information @ self.X / self.information.sum()

    def scores(self, values: Array) -> Array:
        """The score z of each row, or NaN for one that cannot be encoded."""
        usable = self._can_encode(values)
        z = np.full(len(values), np.nan)
        if usable.any():
            z[usable] = self.model.decision_function(self.encoding.encode(values[usable]))
        return z

    def intervals(self, values: Array) -> Array:
        """The two ends of a 95% interval for each row's probability, or NaN where it has none.

        This is chapter 9's aᵀCa, measured from `centre`. Measured from 0, its terms would all
        but cancel for a feature such as a timestamp.
        """
        usable = self._can_encode(values)
        ends = np.full((len(values), 2), np.nan)
        if self.covariance is not None and usable.any():
            X = self.encoding.encode(values[usable])
            A = X - self.centre
            variance = 1 / self.information.sum() + np.einsum("ij,ij->i", A @ self.covariance, A)
            z = self.model.decision_function(X)
            ends[usable] = sigmoid(np.column_stack(interval(z, np.sqrt(variance))))
        return ends

    def new_combinations(self, values: Array) -> Iterator[tuple[int, str]]:
        """Each row whose two interacting categories were never seen together, and those columns' names."""
        for a, b in self.encoding.interactions:
            first, second = self.encoders[a], self.encoders[b]
            if not (isinstance(first, Levels) and isinstance(second, Levels)):
                continue
            old, new = (
                zip(
                    first.level_of(rows[:, a]).tolist(),
                    second.level_of(rows[:, b]).tolist(),
                    strict=True,
                )
                for rows in (self.sample.values, values)
            )
            seen = set(old)
            for at, pair in enumerate(new):
                if pair not in seen:
                    yield at, f"{first.term.name} and {second.term.name}"

    def _can_encode(self, values: Array) -> Array:
        pairs = zip(self.encoders, values.T, strict=True)
        return np.all([encoder.can_encode(column) for encoder, column in pairs], axis=0)


class StraightToFirth(LogisticRegression):
    """For a fold, which only predicts. It skips the ordinary fit that finds what separates."""

    @np.errstate(all="ignore")  # As in `solver.solve`
    def _solve(self, examples: Examples) -> Solution:
        problem, start, _ = starting_point(Problem(examples, first_basis(examples)))
        return Solution(problem.basis, start.theta, start.cost, steps=0, converged=False)


def fit(recipe: Recipe, sample: Sample, l2: float, firth: bool = False) -> Fitted:
    """Encode and fit. Where the features settle some labels, there is no best fit to be had.

    If they settle only some, Firth's correction keeps those weights finite and leaves the others
    much as they were. If they settle all, λ = 1 / rows is added, which is scikit-learn's default.
    With `firth`, the correction is used without waiting to see whether it is needed.
    """
    plain = None
    if not firth:
        plain = _fit(recipe, sample, LogisticRegression(l2))
        if l2 or (plain.model.converged_ and not plain.model.separated_):
            return plain
    if plain is None or plain.model.separation_ != "complete":
        kind = StraightToFirth if firth else LogisticRegression
        corrected = _fit(recipe, sample, kind(firth=True))
        if corrected.model.converged_:
            _refit_the_bias(corrected)
            return replace(corrected, remedy="firth", plain=plain)
    penalised = _fit(recipe, sample, LogisticRegression(1 / sample.size))
    return replace(penalised, remedy="penalty", plain=plain)


def _fit(recipe: Recipe, sample: Sample, model: LogisticRegression) -> Fitted:
    encoding = recipe.learn(sample, standardised=model.l2 > 0)
    X, names = encoding.encode(sample.values), [feature.name for feature in encoding.features()]
    counts = sample.counts if sample.counts.max() > 1 else None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FitWarning)  # The report says these things itself.
        model.fit(X, sample.y, names or None, sample_weight=counts)
    return Fitted(sample, encoding, X, model)


def _refit_the_bias(fitted: Fitted) -> None:
    """Move the model's bias until the mean probability is the share of positives.

    Firth's correction pulls every probability towards a half, which would overstate a rare class.
    """
    y, counts = fitted.sample.y, fitted.sample.counts
    z, shift = fitted.model.decision_function(fitted.X), 0.0
    for _ in range(20):  # This is Newton's method, with one unknown.
        p = sigmoid(z + shift)
        step = counts @ (y - p) / (counts @ (p * (1 - p)))
        shift += np.clip(step, -1, 1)
        if abs(step) < 1e-12:
            break
    fitted.model.intercept_ = fitted.model.intercept_ + shift

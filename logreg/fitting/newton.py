"""Newton's method, as in chapter 9, with the guards that awkward data need."""

import numpy as np

from logreg.fitting.examples import Separation, Solution
from logreg.fitting.problem import Point, Problem
from logreg.fitting.separation import complete_separation, find_separation
from logreg.inputs import Array

NEAR, FLAT = 1e-7, 1e-11  # Limits on gradient·step, which is twice the fall still to come.
SETTLED = 3e-3  # A step that moves no score by this much leaves an error of about its square.
MOST_STEPS = 400


def newton(problem: Problem, here: Point, inverse: Array, step: Array | None = None) -> Solution:
    """Repeat θ ← θ - H⁻¹·gradient from `here`, where `inverse` is H⁻¹.

    On separated data every Newton step raises some margin by 1 or more, however flat the cost
    has become. So a step that hardly moves any score proves that there is a best fit.
    A caller who knows a better first step than Newton's can give it as `step`.
    """
    if step is None:
        step = inverse.dot(here.gradient)
    may_be_separated = problem.penalty is None
    # Below this cost no row's loss can reach 0.001, so every row is on its own side.
    perfect = 1e-3 * problem.examples.smallest_share

    def stop(theta: Array, converged: bool, separation: Separation | None = None) -> Solution:
        theta = theta.reshape(problem.shape)
        return Solution(problem.basis, theta, here.cost, steps, converged, separation)

    for steps in range(1, MOST_STEPS + 1):  # noqa: B007 (`stop` reads it)
        if may_be_separated and here.cost < perfect:
            return stop(here.theta, False, complete_separation(problem))
        fall = here.gradient.dot(step)
        if fall < NEAR and proves_a_best_fit(problem, here, inverse, step):
            # So short a step hardly changes H, which therefore serves for one more.
            here = problem.at(here.theta - step)
            return stop(here.theta - inverse @ here.gradient, True)
        if fall < FLAT:
            if may_be_separated and (separation := find_separation(problem, here.theta)):
                return stop(here.theta, False, separation)
            may_be_separated = False
            if _moves_only_outliers(problem, here.theta, step) or here.cost < 1e-25:
                return stop(here.theta - step, _is_level(here))
        there = downhill(problem, here, step, with_hessian=True)
        if there is None:
            break
        here, inverse = there, invert(there.hessian)
        step = inverse.dot(here.gradient)
    converged = bool(fall < FLAT) and _is_level(here)
    # If the classes are divided by a very narrow margin, the steps give out before the cost is flat.
    separation = find_separation(problem) if may_be_separated and not converged else None
    return stop(here.theta, converged, separation)


def proves_a_best_fit(problem: Problem, here: Point, inverse: Array, step: Array) -> bool:
    """Whether Newton's step hardly moves any score, and is more than rounding errors."""
    return problem.largest_score(step) < SETTLED and is_well_conditioned(here.hessian, inverse)


def downhill(
    problem: Problem, here: Point, step: Array, with_hessian: bool = False, rounding: float = 1e-13
) -> Point | None:
    """The point at θ - step, or a nearer one if the cost is higher there: a line search."""
    highest = here.cost * (1 + rounding)
    there = problem.at(here.theta - step, with_hessian)
    if there.cost <= highest:
        return there
    for attempt in range(39):
        # Halving usually does. A step that is still too long may be so by many powers of ten.
        step = step / (2 if attempt < 3 else 10)
        there = problem.at(here.theta - step)
        if there.cost <= highest:
            return problem.at(there.theta, with_hessian=True) if with_hessian else there
    return None


def invert(H: Array) -> Array:
    """H⁻¹. If H is all but singular, it is first scaled, and given a touch more on its diagonal."""
    try:
        inverse = np.linalg.inv(H)
        if is_well_conditioned(H, inverse):
            return inverse
    except np.linalg.LinAlgError:
        pass
    sizes = np.sqrt(H.diagonal() + 1e-30)
    sizes = np.outer(sizes, sizes)
    scaled = H / sizes
    np.fill_diagonal(scaled, 1 + 1e-14)
    try:
        return np.linalg.inv(scaled) / sizes
    except np.linalg.LinAlgError:
        return np.linalg.pinv(scaled, hermitian=True) / sizes


def is_well_conditioned(H: Array, inverse: Array, limit: float = 1e10) -> bool:
    """Whether the cost curves enough in every direction for rounding errors not to matter.

    H[j, j]·H⁻¹[j, j] is column j's variance inflation factor, which is huge if the other columns
    nearly repeat it. H⁻¹[j, j] alone is huge if the cost hardly curves along column j at all.
    """
    return bool((1 + H.diagonal()).dot(np.abs(inverse.diagonal())) < limit)


def _is_level(point: Point) -> bool:
    """Whether the gradient is small. Under an immense curvature, a short step does not show it."""
    return bool(point.gradient @ point.gradient < 1e-6)


def _moves_only_outliers(problem: Problem, theta: Array, step: Array) -> bool:
    """Whether the step hardly moves any score, except by a tiny share of an enormous one."""
    theta, step = theta.reshape(problem.shape), step.reshape(problem.shape)
    return all(
        (np.abs(block.scores(step)) < SETTLED + 1e-6 * np.abs(block.scores(theta))).all()
        for block, _ in problem.blocks()
    )

"""Firth's correction: a best fit that is finite even when the classes are separated.

Five rows of one category are all 0. The ordinary fit wants p = 0/5 for them, which needs a weight
of minus infinity. Firth's adds half an example of each class, and gets p = 0.5/6. A category with
thousands of rows gets the same two halves, and hardly notices.

In general, each row gets h/2 more examples of each class, where h is its leverage: how much say
it has in its own score. The leverages add up to the number of weights. The result minimises

    mean loss - log det H / (2n)

which is finite at its minimum because H vanishes as the weights grow.
"""

from typing import NamedTuple

import numpy as np

from logreg.fitting.examples import Solution
from logreg.fitting.newton import invert
from logreg.fitting.problem import Problem
from logreg.inputs import Array
from logreg.logistic import sigmoid

CLOSE, FAIRLY_CLOSE = 1e-5, 1e-2  # A step of fewer standard errors than this is the last.
# Steps longer than FAR standard errors ignore the halves. Those shorter than NEAR try a leap.
FAR, NEAR = 5, 0.3
# Most fits are over in a few steps. The others are in a long valley, and after many steps it is
# so flat that the data cannot tell one place in it from another.
FEW_STEPS, MANY_STEPS, MOST_STEPS = 10, 30, 500
MOST_GROWTH = 1e3  # Of a weight's variance, in one step.


class Place(NamedTuple):
    """θ, and there the mean loss, the cost that Firth minimises, and the loss's gradient and H⁻¹."""

    theta: Array
    loss: float
    cost: float
    gradient: Array
    inverse: Array


@np.errstate(all="ignore")  # A trial step may overflow. Its cost is then refused.
def firth(problem: Problem, ordinary: Solution) -> Solution:
    """Firth's fit, for two classes and no penalty. `ordinary` is the fit without it."""
    here = _start(problem, ordinary)
    converged, steps, trail = False, 0, [here]
    last: tuple[Array, Array] | None = None
    while not converged and steps < MOST_STEPS:
        gradient, H = _with_half_examples(problem, here)
        step = invert(H) @ gradient
        # n·gradient·step is the square of the step's length, measured in standard errors.
        length_squared = problem.examples.total * (gradient @ step)
        there = _leap(problem, here, step, H, *last) if last and length_squared < NEAR**2 else None
        last = here.theta, step
        there = there or _downhill(problem, here, step)
        if there is None:
            break
        here, steps = there, steps + 1
        if steps > FEW_STEPS:
            here = _carry_on(problem, trail[0], here)
        trail = [trail[-1], here]
        close = CLOSE if steps < MANY_STEPS else FAIRLY_CLOSE
        converged = bool(length_squared < close**2)
    theta = here.theta.reshape(problem.shape)
    return Solution(problem.basis, theta, here.loss, steps, converged, ordinary.separation)


def _start(problem: Problem, ordinary: Solution) -> Place:
    """The ordinary fit, or else Newton's first steps, beside which the halves hardly count."""
    if ordinary.converged:
        return _place(problem, ordinary.theta.ravel())
    here = _place(problem, problem.start())
    if ordinary.separation and ordinary.separation.complete:
        return here  # There the halves are all that holds the weights back.
    for _ in range(FEW_STEPS):
        step = here.inverse @ here.gradient
        if problem.examples.total * (here.gradient @ step) < FAR**2:
            break
        here = _downhill(problem, here, step) or here
    return here


def _with_half_examples(problem: Problem, here: Place) -> tuple[Array, Array]:
    """The gradient and the Hessian of the mean loss, once each row has its h/2 of each class."""
    inverse, n = here.inverse, problem.examples.total
    gradient, H = np.zeros(len(inverse)), np.zeros(inverse.shape)
    for block, rows in problem.blocks():
        y, shares = problem.examples.codes[rows], problem.shares_of(rows)
        z = block.scores(here.theta[None])[0]
        p, q = sigmoid(z), sigmoid(-z)  # q is 1 - p, but keeps its digits where p is nearly 1.
        h = shares * p * q * np.maximum(block.squares(inverse), 0)
        errors = shares * np.where(y == 1, -q, p) + h / n * (p - 0.5)
        gradient += block.sums(errors[None])[0]
        H += block.products((shares + h / n) * p * q)
    return gradient, H


def _place(problem: Problem, theta: Array) -> Place:
    point = problem.at(theta, with_hessian=True)
    sign, log_determinant = np.linalg.slogdet(point.hessian)
    cost = point.cost - log_determinant / (2 * problem.examples.total) if sign > 0 else np.inf
    return Place(theta, point.cost, cost, point.gradient, invert(point.hessian))


def _is_better(there: Place, here: Place, rounding: float = 0) -> bool:
    """Whether the cost is lower there, and can be trusted.

    One step can give a few rows of a rare class a weight of 50. There the curvature is lost in
    rounding errors, and so is the way back. It shows as a jump in that weight's variance.
    """
    growth = np.abs(there.inverse.diagonal() / here.inverse.diagonal()).max()
    return bool(there.cost < here.cost + rounding * abs(here.cost) and growth < MOST_GROWTH)


def _downhill(problem: Problem, here: Place, step: Array) -> Place | None:
    """The place at θ - step, or a nearer one if Firth's cost is higher there."""
    for _ in range(40):
        there = _place(problem, here.theta - step)
        if _is_better(there, here, rounding=1e-12):
            return there
        step = step / 2
    return None


def _leap(
    problem: Problem, here: Place, step: Array, H: Array, last_theta: Array, last_step: Array
) -> Place | None:
    """Where the steps are heading, going by the last two, if the cost is lower there.

    H leaves out how the leverages change, so near the end each step is a fixed share of the one
    before: 1, 1/2, 1/4 and so on. This takes them all at once (Anderson's acceleration).
    """
    change = step - last_step
    share = (change @ H @ step) / (change @ H @ change)
    there = _place(problem, here.theta - step - share * (here.theta - last_theta - change))
    return there if _is_better(there, here) else None


def _carry_on(problem: Problem, earlier: Place, here: Place) -> Place:
    """Go on along the line from `earlier` through `here`, for as long as the cost falls.

    Under complete separation the steps overrate the curvature, and creep along a valley. Two of
    them together show which way it runs.
    """
    stride = here.theta - earlier.theta
    while _is_better(there := _place(problem, here.theta + stride), here):
        here, stride = there, 2 * stride
    return here

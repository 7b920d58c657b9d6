"""The appendix on Newton's method: one step, and a race against gradient descent."""

from functools import cache

import numpy as np

from logreg import data
from logreg.descent import gradient, gradient_descent, standardize
from logreg.display.wording import count, number
from logreg.drawing import Frame, Plot
from logreg.explorers import Explorer, Ladder, Play, Slider, Toggle
from logreg.explorers.surface import cost_grid, draw_path, mark_lowest, surface_panel
from logreg.inference import (
    hessian,
    newton_step,
)
from logreg.inputs import Array
from logreg.loss import cost

visits = cache(data.purchases)

START = Slider("w", "starting w", -0.7, 2.2, 0.05, 0)
STEPS = 40
STEP = Play("step", "step", 0, STEPS, 1, 1, milliseconds=250)
RATE = Ladder("rate", "descent's rate α", (0.1, 0.3, 0.5, 0.7, 1, 3, 8), 0.5)
STANDARDISED = Toggle("standardised", "standardise the feature")
ARRIVED = 1e-6


def one_parabola(w: float) -> Frame:
    """A Newton step for the weight alone. The feature is centred, so b can stay at 0."""
    x, y = visits().x - 4, visits().y
    height, slope = cost(x, y, w, 0), gradient(x, y, w, 0)[0][0]
    curvature = hessian(x, w, 0)[1, 1]
    landing = w - slope / curvature
    after = cost(x, y, landing, 0)

    plot = Plot(
        "The cost, and the parabola that fits it", (-1.2, 3.2), (0, 2), "weight w", "cost J"
    )
    weights = np.linspace(*plot.x, 121)
    plot.line(weights, cost_grid(x, y, weights, np.zeros(1))[0])
    away = weights - w
    plot.line(weights, height + slope * away + curvature / 2 * away**2, "third", True, 2)
    plot.label(3.2, 0.85, "cost", "model", "end")
    plot.label(0.6, 1.85, "parabola (dashed)", "third")
    plot.segments([w, landing], 0.1, [w, landing], [height, after])
    plot.arrow(w, 0.1, np.clip(landing, *plot.x), 0.1)
    above_the_arrow = -12 if landing > 2.5 else 0  # At the far right there is no room beside it.
    plot.label(max(w, landing), 0.1, "jump", anchor="start", dx=6, dy=above_the_arrow)
    plot.dots([w, landing], [height, after])
    plot.handle("The starting weight", w, height, drags_x=START)
    if abs(after - height) < 0.001:
        outcome = f"hardly changes the cost of {after:.3f}: you are at the bottom"
    else:
        way = "down" if after < height else "up"
        outcome = f"takes the cost {way}, from {height:.3f} to {after:.3f}"
    return Frame(
        [plot],
        f"The slope is {number(slope, 3)} and the curvature {number(curvature, 3)}, so the "
        f"parabola is lowest at w = {number(landing)}. Jumping there {outcome}.",
    )


def minutes(standardised: bool) -> Array:
    return standardize(visits().x) if standardised else visits().x


@cache
def newton_walk(standardised: bool) -> tuple[Array, Array]:
    """Newton's path from zeros, in rows of (w, b), and its costs. It ends at the bottom."""
    x, y = minutes(standardised), visits().y
    path = np.zeros((8, 2))
    for step in range(1, len(path)):
        path[step] = np.append(*newton_step(x, y, *path[step - 1]))
    return path, np.array([cost(x, y, w, b) for w, b in path])


@cache
def descent_walk(standardised: bool, rate: float) -> tuple[Array, Array]:
    walk = gradient_descent(minutes(standardised), visits().y, rate, STEPS, tolerance=0)
    return walk.path, walk.costs


@cache
def race_track(standardised: bool) -> Plot:
    w, b = ((-0.5, 3.5), (-2, 2)) if standardised else ((-0.5, 1.6), (-5.2, 0.8))
    levels = (0.35, 0.38, 0.44, 0.55, 0.7, 1, 1.5)
    plot = surface_panel("Paths over the cost", minutes(standardised), visits().y, w, b, levels)
    mark_lowest(plot, *newton_walk(standardised)[0][-1])
    return plot


def newton_race(step: int, rate: float, standardised: bool) -> Frame:
    track = race_track(standardised).copy()
    ticks = {0.0: "1", -2.0: "0.01", -4.0: "10⁻⁴", -6.0: "10⁻⁶"}
    gaps = Plot("Cost above the lowest", (0, STEPS), (-6.4, 2.8), "step", yticks=ticks)
    lowest = newton_walk(standardised)[1][-1]
    runners = (
        ("Descent", "positive", "triangle", descent_walk(standardised, rate)),
        ("Newton", "model", "circle", newton_walk(standardised)),
    )
    reports = []
    for name, color, shape, (path, costs) in runners:
        gap = costs[: step + 1] - lowest
        arrived = gap.min() < ARRIVED
        last = int(np.argmax(gap < ARRIVED)) if arrived else step
        draw_path(track, path[: last + 1], color)
        w, b = path[last]
        side = 1 if name == "Newton" else -1
        track.label(w, b, name, color, dx=30 * side, dy=-13 * side)
        heights = np.log10(np.maximum(gap[: last + 1], ARRIVED))
        gaps.line(np.arange(last + 1), heights, color, width=1.5)
        gaps.dots(np.arange(last + 1), heights, color, shape, 2.5)
        # Near the right edge a name lies over its curve, so it goes above the recent peaks.
        level = heights[-8:].max() if last > 30 else heights[-1]
        gaps.label(last, level, name, color, "start", 8, -3 + 9 * side)
        reports.append(
            f"{name} came within a millionth of it at step {last}."
            if arrived
            else f"{name} is at {costs[step]:.4f} after {count(step, 'step')}."
        )
    return Frame([track, gaps], f"The lowest cost is {lowest:.4f}. {' '.join(reports[::-1])}")


EXPLORERS = (
    Explorer("one-parabola", "One Newton step", (START,), one_parabola),
    Explorer("newton-race", "Newton races descent", (RATE, STANDARDISED, STEP), newton_race),
)

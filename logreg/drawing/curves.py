"""ROC, precision-recall and calibration curves as panels. Each takes what its measure returns."""

import numpy as np

from logreg.drawing.plot import Plot
from logreg.inputs import Array

ENDS = (-0.03, 1.03)  # A curve that hugs an edge stays clear of the axes.
TICKS = (0, 0.25, 0.5, 0.75, 1)
CELLS = 140  # About two pixels each


def thinned(x: Array, y: Array, cells: int = CELLS) -> tuple[Array, Array]:
    """Fewer points for a long curve in the unit square, moving it by less than 1 / `cells`.

    x must never fall. In each upright strip the first, last, lowest and highest points stay.
    """
    if len(x) <= 2 * cells:
        return x, y
    strip = (x * cells).astype(int)
    first = np.flatnonzero(np.diff(strip, prepend=-1))
    last = np.r_[first[1:], len(x)] - 1
    keep = [first, last]
    for extreme in (np.minimum, np.maximum):
        reached = np.flatnonzero(y == np.repeat(extreme.reduceat(y, first), last - first + 1))
        keep.append(reached[np.searchsorted(reached, first)])
    kept = np.unique(np.concatenate(keep))
    return x[kept], y[kept]


def precision_steps(precisions: Array, recalls: Array) -> tuple[Array, Array]:
    """The corners of the precision-recall staircase, whose area is the average precision.

    A straight line between two points would promise precisions that no threshold gives.
    """
    return np.r_[0, np.repeat(recalls, 2)[:-1]], np.repeat(precisions, 2)


def roc_panel(fpr: Array, tpr: Array, title: str = "ROC curve", height: int = 240) -> Plot:
    """The curve from `roc_curve`, with its area shaded, over the diagonal of guessing."""
    plot = _unit_panel(title, "false positive rate", "recall (true positive rate)", height)
    x, y = thinned(fpr, tpr)
    plot.polygon(np.r_[x, 1], np.r_[y, 0], opacity=0.08)
    plot.segments(0, 0, 1, 1, dashed=True)
    plot.label(0.6, 0.6, "guessing", "muted", "start", dx=4, dy=12)
    plot.line(x, y)
    return plot


def precision_recall_panel(
    precisions: Array, recalls: Array, title: str = "Precision-recall curve", height: int = 240
) -> Plot:
    """The curve from `precision_recall_curve`, over the level that guessing reaches."""
    plot = _unit_panel(title, "recall", "precision", height)
    share = precisions[-1]  # The lowest threshold calls everything positive.
    plot.hline(share)
    plot.label(0, share, "guessing", "muted", "start", dx=4, dy=12 if share > 0.15 else -10)
    plot.line(*thinned(*precision_steps(precisions, recalls)))
    return plot


def calibration_panel(
    promised: Array, happened: Array, counts: Array, title: str = "Calibration", height: int = 240
) -> Plot:
    """The bins from `calibration`, beside the diagonal. A bin with more examples is larger."""
    plot = _unit_panel(title, "predicted probability p", "share that were positive", height)
    plot.segments(0, 0, 1, 1, dashed=True)
    if happened.mean() < promised.mean() - 0.1:  # The curve runs along the bottom.
        plot.label(0, 1, "dashed: calibrated", "muted", "start", dx=4, dy=4)
    else:
        plot.label(1, 0, "dashed: calibrated", "muted", "end", dy=-4)
    plot.line(promised, happened, width=1.5)
    for x, y, radius in zip(promised, happened, bin_radii(counts).tolist(), strict=True):
        plot.dots(x, y, "model", size=radius)
    return plot


def bin_radii(counts: Array) -> Array:
    """A radius for each bin's dot, from 2 to 7, that grows with its number of examples."""
    return (2 + 5 * np.sqrt(counts / counts.max())).round(1)


def _unit_panel(title: str, xlabel: str, ylabel: str, height: int) -> Plot:
    return Plot(title, ENDS, ENDS, xlabel, ylabel, TICKS, TICKS[::2], height)

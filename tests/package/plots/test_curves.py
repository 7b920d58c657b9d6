"""The ROC, precision-recall and calibration figures draw the measures that they name."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.calibration import calibration_curve

from logreg import plots

FIGURES = [plots.roc, plots.precision_recall, plots.calibration]


def sample(n):
    p, luck = np.random.default_rng(0).random((2, n))
    return (luck < p).astype(int), p


def key(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@pytest.mark.parametrize("n", [50, 200_000])
@pytest.mark.parametrize(
    ("figure", "area"),
    [(plots.roc, metrics.roc_auc_score), (plots.precision_recall, metrics.average_precision_score)],
)
def test_the_area_drawn_is_the_area_named(figure, area, n):
    y, p = sample(n)
    ax = figure(y, p)
    across, up = ax.lines[-1].get_data()
    assert np.trapezoid(up, across) == pytest.approx(area(y, p), abs=5e-4)
    assert key(ax)[-1].endswith(f"{area(y, p):.3f}")
    assert len(across) < 10_000


def test_calibration_puts_the_promise_across_and_the_outcome_up():
    y, p = sample(300)
    drawn = plots.calibration(y, p, bins=4).lines[-1].get_data()
    assert_allclose(drawn[::-1], calibration_curve(y, p, n_bins=4, strategy="uniform"))


@pytest.mark.parametrize("figure", FIGURES)
def test_two_models_share_axes_and_keep_their_names(figure):
    y, p = sample(50)
    ax = figure(y, p, name="_first")
    assert figure(y, p**2, name=r"$\nonsense$", ax=ax) is ax
    ax.figure.canvas.draw()  # This would fail if the name were read as mathematics.
    _, first, second = key(ax)
    assert "_first" in first and "nonsense" in second
    assert ax.lines[1].get_linestyle() != ax.lines[3].get_linestyle()


@pytest.mark.parametrize("figure", FIGURES)
def test_bad_input_leaves_no_empty_figure(figure):
    with pytest.raises(ValueError, match="labels 0 and 1"):
        figure([1, 2], [0.2, 0.7])
    assert not plt.get_fignums()

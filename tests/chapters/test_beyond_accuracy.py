"""What chapter 7 says about its spam filter, against scikit-learn's measures."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn import metrics

import logreg
from logreg.explorers import chapter07
from tests.support.claims import Chapter, caption, decimals
from tests.support.labs import assert_answers

says = Chapter("07-beyond-accuracy").says
Y, Z = chapter07.inbox()
P = logreg.sigmoid(Z)


def test_the_filter_makes_the_mistakes_that_are_counted():
    (_, fp), (fn, tp) = metrics.confusion_matrix(Y, P >= 0.5)
    with says("It blocked {} + {} = {} e-mails, and {} of those were spam.") as counts:
        assert counts == [tp, fp, tp + fp, tp]
    with says("There were {} + {} = {} spam e-mails, and it caught {}.") as counts:
        assert counts == [tp, fn, tp + fn, tp]
    with says("So {}% of what the filter blocks is spam, and it catches {}% of the spam.") as both:
        assert [100 * tp / (tp + fp), 100 * tp / (tp + fn)] == [share.rounded for share in both]


def test_fewer_false_positives_cost_recall():
    with says(
        "Going from {} false positives to {} takes a threshold above {}, "
        "and recall falls from {}% to about {}%."
    ) as (before, after, least, recall_before, recall_after):
        assert np.sum(P[Y == 0] >= 0.5) == before
        t = next(t for t in np.arange(101) / 100 if np.sum(P[Y == 0] >= t) <= after)
        assert least < t < least + 0.1
        assert 100 * metrics.recall_score(Y, P >= 0.5) == recall_before.rounded
        assert 100 * metrics.recall_score(Y, t <= P) == pytest.approx(recall_after, abs=2)


def test_a_higher_threshold_can_lower_precision():
    with says("Going from t = {} to t = {} releases one e-mail") as thresholds:
        precisions = [decimals("ten-emails", t=t)[0] for t in thresholds]
    with says("Precision drops from {}/{} to {}/{}.") as (a, b, c, d):
        assert [a / b, c / d] == [precision.rounded for precision in precisions]


def test_pairs_and_area_agree_on_ties():
    with says("with a tie counting as a half."):
        assert caption("count-the-pairs", spam_1=0.75, spam_4=0.05).endswith("17/24 = 0.708.")


@pytest.mark.parametrize(("stretch", "shift"), [(4, 0), (0.2, 0), (1, 3), (1, -3)])
def test_distortion_raises_the_log_loss_and_leaves_the_auc(stretch, shift):
    loss, auc = decimals("distort-the-scores", stretch=stretch, shift=shift)
    with says("The AUC never moves"):
        assert metrics.roc_auc_score(Y, Z) == auc.rounded
    with says("and log loss notices all three:"):
        assert loss > metrics.log_loss(Y, P) + 0.1


def test_overconfident_scores_crowd_into_the_end_bins():
    promised, happened, counts = logreg.calibration(Y, logreg.sigmoid(4 * Z))
    with says("Over {}% of the e-mails are now in the end bins") as (share,):
        assert 100 * (counts[0] + counts[-1]) / len(Y) > share
    with says("promises almost no spam, yet {}% of it is spam.") as (spam,):
        assert promised[0] < 0.01 and 100 * happened[0] == spam.rounded
    with says("The right-hand one promises {}%, and has {}%.") as shares:
        assert [100 * promised[-1], 100 * happened[-1]] == [share.rounded for share in shares]


@pytest.mark.parametrize("t", [0.01, 0.52, 0.99])
def test_the_solid_bars_add_up_to_the_mistakes(t, monkeypatch):
    solid = []

    def boxes(plot, x0, y0, x1, y1, color, opacity):
        solid.extend(np.abs(y1) if opacity == 1 else [])

    monkeypatch.setattr(chapter07.Plot, "boxes", boxes)
    chapter07.histogram_panel(Y, P, t)
    assert sum(solid) == metrics.zero_one_loss(Y, t <= P, normalize=False)


def test_overconfidence_flattens_the_calibration_curve():
    def slope(stretch):
        promised, happened, _ = logreg.calibration(Y, logreg.sigmoid(stretch * Z))
        return np.polyfit(promised, happened, 1)[0]

    with says("Flatter than the diagonal: the model is overconfident."):
        assert slope(4) < 1
    with says("Steeper than the diagonal: it is too timid."):
        assert slope(0.3) > 1


@pytest.mark.parametrize("costs", [(9, 1), (1, 9), (5, 5)])
def test_the_formula_lands_near_the_lowest_bill(costs):
    with says("The formula's threshold lands near the bottom of the bill's curve"):
        lowest = min(chapter07.bill(t, *costs) for t in np.arange(201) / 200)
        assert chapter07.bill(logreg.threshold_from_costs(*costs), *costs) < 1.06 * lowest


def test_the_lab_against_statsmodels():
    cancer = logreg.data.breast_cancer()
    A = sm.add_constant(cancer.columns("mean_radius", "mean_texture"))
    A_train, A_valid, y_train, y = logreg.train_test_split(A, cancer.y, test_size=0.4)
    p = sm.Logit(y_train, A_train).fit(disp=0).predict(A_valid)

    def bill(t, alarm=1, miss=9):
        (_, fp), (fn, _) = metrics.confusion_matrix(y, p >= t)
        return alarm * fp + miss * fn

    slips = [metrics.precision_score(y, p >= 0.5), metrics.accuracy_score(y, p >= 0.5)]
    assert_answers("lab-biopsy-recall", metrics.recall_score(y, p >= 0.5), slips)
    slips = [metrics.roc_auc_score(y, p >= 0.5), metrics.roc_auc_score(y, 1 - p)]
    assert_answers("lab-biopsy-auc", metrics.roc_auc_score(y, p), slips)
    slips = [bill(0.5), bill(0.9), bill(1 / 9), bill(0.1, 9, 1), bill(0.1, 1, 1)]
    assert_answers("lab-biopsy-bill", bill(0.1), slips)

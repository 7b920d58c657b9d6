"""Chapter 7: a spam filter's decisions, its ranking, its probabilities and its bill."""

from functools import cache

import numpy as np

from logreg import data
from logreg.boundary import classify
from logreg.display.wording import count
from logreg.drawing import Frame, Plot, confusion_panel
from logreg.drawing.curves import TICKS, calibration_panel, precision_recall_panel, roc_panel
from logreg.explorers import Explorer, Slider
from logreg.fitting import LogisticRegression
from logreg.inputs import Array
from logreg.logistic import sigmoid
from logreg.loss import cost
from logreg.metrics import accuracy, confusion_matrix, train_test_split
from logreg.thresholds import (
    calibration,
    precision,
    precision_recall_curve,
    recall,
    roc_auc,
    roc_curve,
    threshold_from_costs,
)

CLUES = ("word_free", "word_money", "word_remove", "word_your", "char_exclamation", "char_dollar")
TEN_P = np.array([0.95, 0.85, 0.75, 0.65, 0.55, 0.45, 0.35, 0.25, 0.15, 0.05])
TEN_Y = np.array([1, 1, 0, 1, 0, 0, 1, 0, 0, 0])
SIX_Y = np.array([1, 1, 1, 0, 0, 0])
P_LABEL = "probability of spam p"

T = Slider("t", "threshold t", 0, 1, 0.01, 0.5)
COARSE_T = Slider("t", "threshold t", 0, 1, 0.1, 0.5)
STRETCH = Slider("stretch", "multiply z by", 0.2, 4, 0.1, 1)
SHIFT = Slider("shift", "then add", -3, 3, 0.1, 0)
C_FP = Slider("c_fp", "false positive cost", 1, 10, 1, 5)
C_FN = Slider("c_fn", "false negative cost", 1, 10, 1, 5)


def movable(kind: str, starts: list[float]) -> tuple[Slider, ...]:
    """A hidden slider for each e-mail's probability."""
    return tuple(
        Slider(f"{kind}_{k}", f"{kind} e-mail {k}", 0.05, 0.95, 0.05, p, hidden=True)
        for k, p in enumerate(starts, 1)
    )


FOUR_SPAM = movable("spam", TEN_P[TEN_Y == 1].tolist())
SIX = movable("spam", [0.85, 0.65, 0.35]) + movable("good", [0.55, 0.25, 0.15])


@cache
def inbox() -> tuple[Array, Array]:
    """The labels of the chapter's 1,000 validation e-mails, and its filter's scores for them."""
    mail = data.spambase()
    X = np.sqrt(mail.columns(*CLUES))
    X_train, X_valid, y_train, y = train_test_split(X, mail.y, 1000 / len(X))
    model = LogisticRegression().fit(X_train, y_train)
    # Rounding keeps e-mails with equal features tied, however the sums were ordered.
    return y, model.decision_function(X_valid).round(6)


@cache
def mistakes_by_threshold() -> tuple[Array, Array, Array]:
    """Thresholds from 0 to 1, and the filter's false positives and false negatives at each."""
    y, z = inbox()
    thresholds = np.arange(201) / 200
    p = sigmoid(z)
    fp, fn = np.transpose([mistakes(y, p, t) for t in thresholds])
    return thresholds, fp, fn


def mistakes(y: Array, p: Array, t: float) -> tuple[int, int]:
    (_, fp), (fn, _) = confusion_matrix(y, classify(p, t)).tolist()
    return fp, fn


def decisions(y: Array, y_hat: Array) -> str:
    """Precision and recall in words, with the counts that they come from."""
    blocked, caught = y_hat.sum(), (y & y_hat).sum()
    found = f"It catches {caught} of the {y.sum()} spam: recall {recall(y, y_hat):.2f}."
    if not blocked:
        return f"The filter blocks nothing, so precision has no value. {found}"
    return (
        f"The filter blocks {count(blocked, 'e-mail')}, with {caught} spam among them: "
        f"precision {precision(y, y_hat):.2f}. {found}"
    )


def draw_threshold(plot: Plot, t: float, slider: Slider | None) -> None:
    """Shade the blocked side. With a slider, the line gets a handle at its foot."""
    low, high = plot.y
    plot.boxes(t, low, plot.x[1], high, "model", 0.07)
    plot.vline(t, "model", dashed=False, width=2)
    if t >= 0.25:
        plot.label(t, high, "← let in", "model", "end", dx=-5)
    if t <= 0.75:
        plot.label(t, high, "blocked →", "model", "start", dx=5)
    if slider:
        plot.handle("The threshold", t, low + (high - low) / 16, drags_x=slider)


def ten_emails(t: float) -> Frame:
    y_hat = classify(TEN_P, t)
    strip = Plot("Ten made-up e-mails", (0, 1), (-0.9, 1.9), P_LABEL, "", TICKS, ())
    draw_threshold(strip, t, COARSE_T)
    strip.examples(TEN_P, TEN_Y, TEN_Y, size=6)
    strip.dots(TEN_P[y_hat != TEN_Y], TEN_Y[y_hat != TEN_Y], "wrong", size=11, hollow=True)
    strip.label(0, 1, "spam", "positive", "start", dx=4)
    strip.label(1, 0, "good", "negative", "end", dx=-4)

    both = Plot("At every threshold", (0, 1), (-0.05, 1.15), "threshold t", "", TICKS, TICKS)
    precisions, recalls, thresholds = precision_recall_curve(TEN_Y, TEN_P)
    # Both measures hold still between two thresholds, so each value is drawn at both its edges.
    edges = np.r_[np.repeat(thresholds, 2)[1:], 0]
    both.vline(t)
    both.line(np.r_[1, TEN_P[0], edges], np.r_[0, 0, np.repeat(recalls, 2)], "third", dashed=True)
    both.line(edges, np.repeat(precisions, 2), "ink")
    both.label(0.02, 1, "recall", "third", "start", dy=-11)
    both.label(0.02, precisions[-1], "precision", "ink", "start", dy=13)
    both.dots(t, recall(TEN_Y, y_hat), "third", "square", 5)
    if y_hat.any():
        both.dots(t, precision(TEN_Y, y_hat), size=5)
    return Frame([strip, both], decisions(TEN_Y, y_hat))


def histogram_panel(y: Array, p: Array, t: float) -> Plot:
    """Spam upwards and good e-mails downwards, solid where the filter is wrong."""
    ticks = {float(n): str(abs(n)) for n in range(-300, 300, 100)}
    plot = Plot("Solid bars are mistakes", (0, 1), (-310, 250), P_LABEL, "e-mails", TICKS, ticks)
    draw_threshold(plot, t, T)
    edges = np.arange(21) / 20
    left, right = edges[:-1] + 0.003, edges[1:] - 0.003
    is_wrong = classify(p, t) != y
    for label, color, way in ((1, "positive", 1), (0, "negative", -1)):
        for shown, opacity in ((y == label, 0.35), ((y == label) & is_wrong, 1)):
            plot.boxes(left, 0, right, way * np.histogram(p[shown], edges)[0], color, opacity)
    plot.label(0.25, 90, "spam", "positive")
    plot.label(0.25, -150, "good", "negative")
    return plot


def mark(plot: Plot, x: float, y: float, t: float) -> None:
    """The point that one threshold gives. It is named at the foot, where neither curve goes."""
    plot.dots(x, y, size=5)
    plot.label(0.6, 0.06, f"the dot: t = {t:g}")


def one_threshold(t: float) -> Frame:
    y, z = inbox()
    p = sigmoid(z)
    y_hat = classify(p, t)
    roc = roc_panel(*roc_curve(y, z)[:2])
    false_rate = y_hat[y == 0].mean()
    mark(roc, false_rate, recall(y, y_hat), t)
    trade = precision_recall_panel(*precision_recall_curve(y, z)[:2])
    if y_hat.any():
        mark(trade, recall(y, y_hat), precision(y, y_hat), t)
    return Frame(
        [histogram_panel(y, p, t), confusion_panel(confusion_matrix(y, y_hat)), roc, trade],
        f"{decisions(y, y_hat)} The false positive rate is {false_rate:.2f}.",
    )


def rows_panel(
    title: str, sliders: tuple[Slider, ...], p: Array, y: Array, rows: Array, top: float
) -> Plot:
    """E-mails at their probabilities. The first ones get a track and a handle each."""
    plot = Plot(title, (0, 1), (-0.8, top), P_LABEL, "", TICKS, (), height=280)
    plot.segments(0.05, rows[: len(sliders)], 0.95, rows[: len(sliders)], "grid", width=3)
    plot.examples(p, rows, y, size=6)
    for slider, at, row in zip(sliders, p, rows, strict=False):
        plot.handle(slider.label.capitalize(), at, row, drags_x=slider)
    return plot


def count_the_pairs(**values: float) -> Frame:
    spam, good = np.array(list(values.values())), TEN_P[TEN_Y == 0]
    y, p = np.repeat([1, 0], [4, 6]), np.r_[spam, good]
    rows = np.array([4, 3, 2, 1, 0, 0, 0, 0, 0, 0])  # The good e-mails share the bottom row.
    strip = rows_panel("Drag the spam", FOUR_SPAM, p, y, rows, 4.9)
    strip.segments(good, 0, good, 4.4, "negative", dashed=True, width=0.8)
    strip.label(0, 4.7, "spam", "positive", "start", dx=4)
    strip.label(1, 0, "good", "negative", "end", dx=-4)

    across = {k / 6: f"{k}/6" for k in range(1, 6)} | {0: "0", 1: "1"}
    up = {k / 4: f"{k}/4" for k in range(1, 4)} | {0: "0", 1: "1"}
    ends = (-0.02, 1.02)
    grid = Plot(
        "One cell for each pair", ends, ends, "false positive rate", "recall", across, up, 280
    )
    fpr, tpr, _ = roc_curve(y, p)
    grid.polygon(np.r_[fpr, 1], np.r_[tpr, 0])
    grid.line(fpr, tpr)
    # A pair's outcome is 1 if its spam has the higher p, 0 for a tie, and -1 otherwise.
    outcomes = np.sign(np.sort(spam)[::-1, None] - good)
    for (row, column), outcome in np.ndenumerate(outcomes):
        text, color = {1: ("1", "ink"), 0: ("½", "ink"), -1: ("0", "wrong")}[int(outcome)]
        grid.label((column + 0.5) / 6, (row + 0.5) / 4, text, color)
    wins, ties = (outcomes > 0).sum(), (outcomes == 0).sum()
    tied = f", with {count(ties, 'tie')} worth half a pair each" if ties else ""
    return Frame(
        [strip, grid],
        f"The spam has the higher p in {wins} of the 24 pairs{tied}. "
        f"The shaded area, the AUC, is {wins + ties / 2:g}/24 = {roc_auc(y, p):.3f}.",
    )


def rank_and_decide(**values: float) -> Frame:
    p, rows = np.array(list(values.values())), np.arange(5, -1, -1)
    strip = rows_panel("Triangles are spam, circles are good", SIX, p, SIX_Y, rows, 6)
    draw_threshold(strip, 0.5, None)
    right = (classify(p) == SIX_Y).sum()
    return Frame(
        [strip, roc_panel(*roc_curve(SIX_Y, p)[:2], height=280)],
        f"The AUC is {roc_auc(SIX_Y, p):.2f}. At t = 0.5 the filter gets {right} of the 6 right.",
    )


def perfect_and_useless(**values: float) -> bool:
    p = list(values.values())
    return roc_auc(SIX_Y, p) == 1 and accuracy(SIX_Y, classify(p)) <= 0.5


def distort(stretch: float, shift: float) -> Frame:
    y, z = inbox()
    scores = stretch * z + shift
    p = sigmoid(scores)
    y_hat = classify(p)
    roc = roc_panel(*roc_curve(y, scores)[:2])
    mark(roc, y_hat[y == 0].mean(), recall(y, y_hat), 0.5)
    return Frame(
        [calibration_panel(*calibration(y, p)), roc],
        f"The probabilities add up to {p.sum():.0f} spam, and there are {y.sum()}. "
        f"The log loss is {cost(z, y, stretch, shift):.3f}. The AUC is {roc_auc(y, scores):.3f}.",
    )


def bill(t: float, c_fp: int, c_fn: int) -> int:
    """What the filter's mistakes cost in all, at one threshold."""
    y, z = inbox()
    fp, fn = mistakes(y, sigmoid(z), t)
    return c_fp * fp + c_fn * fn


def two_costs(c_fp: int, c_fn: int) -> Frame:
    t = threshold_from_costs(c_fp, c_fn)
    one = Plot(
        "One e-mail: take the lower line", (0, 1), (0, 11.5), P_LABEL, "expected cost", TICKS
    )
    one.segments(t, 0, t, 10.5, dashed=True)
    one.line((0, 1), (c_fp, 0), "model")
    one.line((0, 1), (0, c_fn), "third", dashed=True)
    # A line is named at its high end. If the other line crosses it there, it is named at its low end.
    if t >= 0.3:
        one.label(0, c_fp, "block it", "model", "start", dx=4, dy=-11)
    else:
        one.label(0.8, 0.3 * c_fp, "block it", "model", "start", dy=-11)
    if t <= 0.7:
        one.label(1, c_fn, "let it in", "third", "end", dx=-4, dy=-11)
    else:
        one.label(0.2, 0.3 * c_fn, "let it in", "third", "end", dy=-11)
    one.dots(t, t * c_fn, size=5)
    one.label(t, 11.5, f"t = {t:.2f}")

    y, _ = inbox()
    thresholds, fp, fn = mistakes_by_threshold()
    unfiltered = c_fn * y.sum()
    total = Plot(
        "The bill for 1,000 e-mails",
        (0, 1),
        (0, 150),
        "threshold t",
        "% of the no-filter bill",
        TICKS,
    )
    total.hline(100)
    total.label(1, 100, "no filter", "muted", "end", dy=-10)
    total.line(thresholds, 100 * (c_fp * fp + c_fn * fn) / unfiltered)
    usual, chosen = bill(0.5, c_fp, c_fn), bill(t, c_fp, c_fn)
    total.dots(t, 100 * chosen / unfiltered, size=5)
    total.label(t, 100 * chosen / unfiltered, f"t = {t:.2f}", dy=17 if t > 0.6 else -15)
    formula = f"The formula gives t = {c_fp} / ({c_fp} + {c_fn}) = {t:.2f}."
    if c_fp == c_fn:
        return Frame([one, total], f"{formula} The mistakes made there cost {chosen:,} in all.")
    total.dots(0.5, 100 * usual / unfiltered, size=5, hollow=True)
    total.label(0.5, 100 * usual / unfiltered, "0.5", "muted", dx=-8, dy=16)
    return Frame(
        [one, total],
        f"{formula} The mistakes made there cost {chosen:,} in all, against {usual:,} at t = 0.5.",
    )


EXPLORERS = (
    Explorer("ten-emails", "Trade precision for recall", (COARSE_T,), ten_emails),
    Explorer("one-threshold", "One threshold, four views", (T,), one_threshold),
    Explorer("count-the-pairs", "The area counts pairs", FOUR_SPAM, count_the_pairs),
    Explorer("perfect-and-useless", "Rank and decide", SIX, rank_and_decide, perfect_and_useless),
    Explorer("distort-the-scores", "Distort the scores", (STRETCH, SHIFT), distort),
    Explorer("two-costs", "Price the two mistakes", (C_FP, C_FN), two_costs),
)

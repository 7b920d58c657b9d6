"""Chapter 9: how wide an interval is, and two ways to misread a model."""

from functools import cache

import numpy as np

from logreg import data
from logreg.data.treatment import TRUE_ODDS_RATIO, clinic
from logreg.display.wording import number
from logreg.drawing import Frame, Plot
from logreg.explorers import Choice, Explorer, Slider
from logreg.explorers.panels import draw_curve, stacked
from logreg.fitting import LogisticRegression
from logreg.inference import (
    covariance,
    interval,
    probability_interval,
    standard_errors,
)
from logreg.inputs import Array
from logreg.logistic import predict_proba

launches = cache(data.challenger)

PEOPLE = data.insurance()
TRUE_W, TRUE_B = PEOPLE.true_w, PEOPLE.true_b
YOUNGER = Slider("younger", "younger group's age", 18, 39, 1, 36)
OLDER = Slider("older", "older group's age", 41, 70, 1, 44)
GROUP_SIZE = 50
ERROR_MARK = 0.023

TEMPERATURE = Slider("temperature", "temperature (°F)", 28, 84, 1, 70)
LEFT_OUT = {
    "none": lambda x, y: np.zeros(len(x), dtype=bool),
    "the coldest": lambda x, y: x == x.min(),
    "the four coldest": lambda x, y: x <= np.sort(x)[3],
    "all with no incident": lambda x, y: y == 0,
}
FLIGHTS = Choice("left_out", "flights left out", tuple(LEFT_OUT), "none")

SEVERE_TREATED = Slider("percent", "% of severe treated", 10, 90, 5, 85)


def draw_band(plot: Plot, w: float, b: float, C: Array) -> None:
    """The curve, inside its 95% interval."""
    x = np.linspace(*plot.x, 81)
    low, high = probability_interval(x, w, b, C)
    plot.polygon(np.r_[x, x[::-1]], np.r_[low, high[::-1]], opacity=0.18)
    draw_curve(plot, w, b)


def survey_covariance(younger: int, older: int) -> Array:
    return covariance(np.repeat([younger, older], GROUP_SIZE), TRUE_W, TRUE_B)


def plan_a_survey(younger: int, older: int) -> Frame:
    w, b, C = TRUE_W, TRUE_B, survey_covariance(younger, older)
    error = np.sqrt(C[1, 1])
    title = "The 95% interval that you can expect"
    plot = Plot(title, (14, 74), (-0.1, 1.1), "age (years)", "probability p", yticks=(0, 0.5, 1))
    draw_band(plot, w, b, C)
    p = predict_proba([younger, older], w, b)
    plot.dots([younger, older], p)
    plot.handle("The younger group", younger, p[0], drags_x=YOUNGER)
    plot.handle("The older group", older, p[1], drags_x=OLDER)
    plot.label(74, 0, f"standard error: {error:.4f}", anchor="end")
    low, high = np.exp(interval(w, error))
    return Frame(
        [plot],
        f"Asking people aged {younger} and {older} gives w a standard error of {error:.4f}, and "
        f"the odds ratio an interval of about {low:.2f} to {high:.2f} a year.",
    )


def precise_enough(younger: int, older: int) -> bool:
    return bool(np.sqrt(survey_covariance(younger, older)[1, 1]).round(4) <= ERROR_MARK)


@cache
def launch_fit(left_out: str) -> tuple[float, float, Array] | None:
    """w, b and their covariance, or None where the flights that remain are all alike."""
    X, y = launches().X, launches().y
    kept = ~LEFT_OUT[left_out](X[:, 0], y)
    if y[kept].all():
        return None
    b, w = LogisticRegression().fit(X[kept], y[kept]).summary().weights
    return w, b, covariance(X[kept], w, b)


def chance(p: float) -> str:
    """A probability that never rounds to a certainty."""
    if p < 0.01:
        return "under 0.01"
    if p > 0.99:
        return "over 0.99"
    return f"{p:.2f}"


def launch_temperature(temperature: int, left_out: str) -> Frame:
    x, y, fit = launches().x, launches().y, launch_fit(left_out)
    kept, heights = ~LEFT_OUT[left_out](x, y), stacked(x, y, inwards=-0.065)
    coldest, warmest = x[kept].min(), x[kept].max()
    plot = Plot(
        f"{kept.sum()} flights" + (", the fit and its 95% interval" if fit else ", and no fit"),
        (26, 86),
        (-0.22, 1.22),
        "temperature (°F)",
        "probability of an incident",
        yticks=(0, 0.5, 1),
        height=280,
    )
    plot.boxes([26, warmest + 1], -0.22, [coldest - 1, 86], 1.22, opacity=0.1)
    plot.label(26, -0.13, "beyond the data", "muted", "start", dx=4)
    plot.examples(x[kept], heights[kept], y[kept])
    plot.dots(x[~kept], heights[~kept], "muted", "cross", 2.5, hollow=True)
    plot.vline(temperature)
    plot.handle("The temperature", temperature, 1.15, drags_x=TEMPERATURE)
    if fit is None:
        return Frame(
            [plot],
            f"The incidents are spread from {coldest:g} to {warmest:g} °F: some cold, some "
            "warm. Every label that remains is 1, so no model can be fitted.",
        )

    w, b, C = fit
    draw_band(plot, w, b, C)
    p = predict_proba(temperature, w, b)[0]
    low, high = np.ravel(probability_interval(temperature, w, b, C))
    plot.segments(temperature, low, temperature, high, "ink", width=2.5)
    plot.dots(temperature, p, size=4.5)
    sentence = (
        f"With w = {number(w)}, the probability of an incident at {temperature} °F is "
        f"{chance(p)}, and its interval runs from {chance(low)} to {chance(high)}."
    )
    if not coldest <= temperature <= warmest:
        sentence += f" This is an extrapolation: these flights span {coldest:g} to {warmest:g} °F."
    return Frame([plot], sentence)


def recovery_panel(treated: Array, severe: Array, recovered: Array) -> Plot:
    groups = {"mild": severe == 0, "severe": severe == 1, "everyone": severe >= 0}
    names: dict[float, str] = dict(enumerate(groups))
    plot = Plot("Who recovered (simulated)", (-0.5, 2.5), (0, 1.2), "", "share", names, (0, 0.5, 1))
    sides = (("left: untreated", "muted", 0, -0.2), ("right: treated", "model", 1, 0.2))
    for name, color, given, offset in sides:
        plot.label(0.25 + 1.5 * given, 1.12, name, color)
        for place, members in enumerate(groups.values()):
            share = recovered[members & (treated == given)].mean()
            plot.boxes(place + offset - 0.18, 0, place + offset + 0.18, share, color, 0.6)
            plot.label(place + offset, share, f"{share:.0%}", dy=-9)
    return plot


def hidden_cause(percent: int) -> Frame:
    patients = clinic(percent / 100)
    ticks = {float(np.log(ratio)): f"{ratio:g}" for ratio in (0.25, 0.5, 1, 2, 4, 8, 16)}
    title = "The treatment's odds ratio"
    plot = Plot(title, (-2.3, 3.2), (0, 3), "odds ratio, with 95% interval", "", ticks, ())
    plot.vline(0, dashed=False)
    plot.vline(np.log(TRUE_ODDS_RATIO), "third")
    plot.label(0, 0.2, "no effect", "muted", "end", dx=-4)
    plot.label(np.log(TRUE_ODDS_RATIO), 0.2, "the truth", "third", "start", dx=4)
    found = []
    for name, columns, height in (("treatment alone", 1, 2.1), ("with severity", 2, 1.0)):
        X = patients.X[:, :columns]
        b, *w = LogisticRegression().fit(X, patients.y).summary().weights
        low, high = interval(w[0], standard_errors(X, w, b)[1])
        plot.segments(low, height, high, height, "model", width=2.5)
        plot.dots(w[0], height, "model", size=5)
        plot.label(-2.3, height, name, anchor="start", dx=3, dy=-17)
        found.append(np.exp(w[0]))
    return Frame(
        [recovery_panel(patients.X[:, 0], patients.X[:, 1], patients.y), plot],
        f"About {percent}% of severe cases and {100 - percent}% of mild ones are treated. The "
        f"treatment's odds ratio is {found[0]:.2f} alone, and {found[1]:.2f} with severity in the "
        f"model. The truth is {TRUE_ODDS_RATIO}.",
    )


EXPLORERS = (
    Explorer("plan-a-survey", "Plan a survey", (YOUNGER, OLDER), plan_a_survey, precise_enough),
    Explorer(
        "launch-temperature", "What the flights show", (TEMPERATURE, FLIGHTS), launch_temperature
    ),
    Explorer("hidden-cause", "Who gets the treatment?", (SEVERE_TREATED,), hidden_cause),
)

"""Chapter 12: an interaction, a curve, and two features that repeat each other."""

from functools import cache

import numpy as np

from logreg import data
from logreg.building import aic, deviance, log_likelihood, natural_spline
from logreg.display.wording import joined, number
from logreg.drawing import Frame, Plot
from logreg.explorers import Explorer, Ladder, Slider, Toggle
from logreg.fitting import LogisticRegression
from logreg.inference import covariance, interval
from logreg.inputs import Array
from logreg.logistic import logit, predict_proba, sigmoid

passengers = cache(data.titanic)

CLASSES = ("1st", "2nd", "3rd")
# Each sex's value in the data, its name in a picture, its colour and its shape.
SEXES = (("female", "women", "model", "circle"), ("male", "men", "third", "square"))
INTERACTION = Toggle("interaction", "interaction of sex and class")

FEMALE = Slider("female", "female", -1, 4, 0.1, 1)
SECOND = Slider("second", "2nd class", -1, 4, 0.1, 1)
PRODUCT = Slider("product", "their product", -1, 4, 0.1, 0)
THIRD_CLASS_MEN = -1.7
CLOSE_ENOUGH = 0.02

KNOTS = Slider("knots", "knots", 2, 12, 1, 2)
AGE_EDGES = (5, 10, 15, 20, 25, 30, 40, 50, 60)

CORRELATION = Ladder(
    "correlation", "correlation", (0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99), 0
)
ROWS = 200
TRUE_WEIGHT = 0.7


def best_fit(X: Array, y: Array) -> tuple[Array, float]:
    model = LogisticRegression().fit(X, y)
    return model.coef_[0], float(model.intercept_[0])


def survived() -> Array:
    return (passengers()["survived"] == "yes").astype(int)


def group_means(values: Array) -> Array:
    """A row for women and a row for men, with a column for each class."""
    sex, ticket = passengers()["sex"], passengers()["class"]
    return np.array(
        [[values[(sex == own) & (ticket == name)].mean() for name in CLASSES] for own, *_ in SEXES]
    )


@cache
def observed_shares() -> Array:
    return group_means(survived())


@cache
def fitted_shares(interaction: bool) -> Array:
    female = passengers()["sex"] == "female"
    first, second = passengers()["class"] == "1st", passengers()["class"] == "2nd"
    columns = [female, first, second]
    if interaction:
        columns += [female * first, female * second]
    X = np.column_stack(columns).astype(float)
    return group_means(predict_proba(X, *best_fit(X, survived())))


def draw_sexes(plot: Plot, observed: Array, fitted: Array) -> None:
    """For each sex, a mark at what happened in each class, and a line through the model's values."""
    places = np.arange(observed.shape[1])
    for (_, name, color, shape), marks, line in zip(SEXES, observed, fitted, strict=True):
        plot.line(places, line, color)
        plot.dots(places, marks, color, shape, 5, hollow=True)
        plot.label(len(places) - 1, line[-1], name, color, "start", dx=10)


def switch_interaction(interaction: bool) -> Frame:
    observed, fitted = observed_shares(), fitted_shares(interaction)
    names: dict[float, str] = dict(enumerate(CLASSES))
    shares = Plot("As probabilities", (-0.3, 2.7), (0, 1.05), "class", "survival", names)
    scores = Plot("As log-odds", (-0.3, 2.7), (-2.6, 4), "class", "log-odds of survival", names)
    draw_sexes(shares, observed, fitted)
    draw_sexes(scores, logit(observed), logit(fitted))

    women, men = logit(fitted)
    scores.segments(np.arange(3), men, np.arange(3), women, dashed=True)
    for place in range(3):
        middle, gap = (women[place] + men[place]) / 2, women[place] - men[place]
        scores.label(place, middle, number(gap), anchor="start", dx=4)

    ratios = [f"{ratio:.1f}" for ratio in np.exp(women - men)]
    if interaction:
        sentence = (
            "With the interaction, the lines pass through all six marks. Women have "
            f"{joined(ratios)} times men's odds in first, second and third class."
        )
    else:
        sentence = (
            f"With no interaction, women have {ratios[0]} times men's odds in every class. The "
            f"lines miss the marks by up to {np.abs(fitted - observed).max():.2f} in probability."
        )
    return Frame([shares, scores], sentence)


def shares_by_hand(female: float, second: float, product: float) -> Array:
    """A row for women and a row for men, with columns for second class and third."""
    added = np.array([[female + second + product, female], [second, 0]])
    return sigmoid(THIRD_CLASS_MEN + added)


def misses(female: float, second: float, product: float) -> Array:
    return np.abs(shares_by_hand(female, second, product) - observed_shares()[:, 1:])


def match_four_groups(female: float, second: float, product: float) -> Frame:
    fitted = shares_by_hand(female, second, product)
    names: dict[float, str] = dict(enumerate(CLASSES[1:]))
    title = "Your model (lines), and the shares"
    plot = Plot(title, (-0.25, 1.4), (0, 1.05), "class", "survival", names)
    draw_sexes(plot, observed_shares()[:, 1:], fitted)
    groups = ("women in 2nd", "women in 3rd", "men in 2nd", "men in 3rd")
    pairs = zip(groups, fitted.ravel(), observed_shares()[:, 1:].ravel(), strict=True)
    parts = [f"{group} {p:.2f} ({share:.2f})" for group, p, share in pairs]
    matched = np.sum(misses(female, second, product) <= CLOSE_ENOUGH)
    return Frame(
        [plot],
        f"Your probabilities, with the real shares in brackets: {joined(parts)}. "
        f"Close enough: {matched} of 4.",
    )


def all_four_match(female: float, second: float, product: float) -> bool:
    return bool(misses(female, second, product).max() <= CLOSE_ENOUGH)


@cache
def men_and_boys() -> tuple[Array, Array]:
    """The age and the label of each male passenger whose age is known."""
    kept = (passengers()["sex"] == "male") & ~np.isnan(passengers()["age"])
    return passengers()["age"][kept], survived()[kept]


@cache
def spline_fit(n_knots: int) -> tuple[Array, Array, float, float]:
    """The knots, w, b and the log-likelihood. With the bias, there is one weight for each knot."""
    age, y = men_and_boys()
    knots = np.quantile(age, np.linspace(0.05, 0.95, n_knots))
    X = natural_spline(age, knots)
    w, b = best_fit(X, y)
    return knots, w, b, log_likelihood(X, y, w, b)


@cache
def shares_by_age() -> Plot:
    age, y = men_and_boys()
    plot = Plot("Men and boys", (0, 80), (0, 1), "age (years)", "survival")
    bins = np.digitize(age, AGE_EDGES)
    sizes = np.bincount(bins)
    plot.dots(np.bincount(bins, age) / sizes, np.bincount(bins, y) / sizes, hollow=True)
    return plot


def bend_the_curve(knots: int) -> Frame:
    places, w, b, fit = spline_fit(knots)
    curve = shares_by_age().copy()
    ages = np.linspace(0, 80, 161)
    curve.line(ages, predict_proba(natural_spline(ages, places), w, b))
    curve.segments(places, 0, places, 0.05, "model", width=2)
    curve.label(places[0], 0.04, "knots", "model", dy=-10)

    # Only the models up to this one are drawn, so that the picture does not give away the rest.
    tried = np.arange(2, knots + 1)
    scores = Plot("Lower is better", (1.5, 12.5), (620, 665), "knots (one weight for each)")
    measures = (
        ("AIC", "positive", "triangle", -12, [aic(spline_fit(k)[3], k) for k in tried.tolist()]),
        ("deviance", "muted", "circle", 14, [deviance(spline_fit(k)[3]) for k in tried.tolist()]),
    )
    for name, color, shape, dy, values in measures:
        scores.line(tried, values, color, width=1.5)
        scores.dots(tried, values, color, shape, 3.5)
        scores.label(knots, values[-1], name, color, "start", dx=5, dy=dy)

    shape = "the log-odds are a straight line" if knots == 2 else "the log-odds can bend"
    return Frame(
        [curve, scores],
        f"With {knots} knots, {shape}. The deviance is {deviance(fit):.1f}, and {knots} weights "
        f"add {2 * knots} to it, so AIC is {aic(fit, knots):.1f}.",
    )


@cache
def alike_sample(correlation: float) -> tuple[Array, Array]:
    """Simulated X and y. Every correlation uses the same random numbers, so the dots only slide."""
    rng = np.random.RandomState(0)
    first, own = rng.normal(size=(2, ROWS))
    second = correlation * first + np.sqrt(1 - correlation**2) * own
    y = rng.random_sample(ROWS) < sigmoid(TRUE_WEIGHT * (first + second))
    return np.column_stack([first, second]), y.astype(int)


@cache
def alike_intervals(correlation: float) -> tuple[Array, Array, Array]:
    """The estimates of w₁, of w₂ and of their sum, then their intervals' low and high ends."""
    X, y = alike_sample(correlation)
    w, b = best_fit(X, y)
    C = covariance(X, w, b)[1:, 1:]
    estimates = np.append(w, w.sum())
    # The variance of a sum is the total of every entry in the covariance matrix.
    errors = np.sqrt(np.append(C.diagonal(), C.sum()))
    return estimates, *interval(estimates, errors)


def two_alike(correlation: float) -> Frame:
    X, y = alike_sample(correlation)
    cloud = Plot(f"{ROWS} simulated examples", (-3.5, 3.5), (-3.5, 3.5), "feature 1", "feature 2")
    cloud.examples(X[:, 0], X[:, 1], y, size=3)

    estimates, low, high = alike_intervals(correlation)
    plot = Plot("95% intervals (× is the truth)", (-2.4, 3.8), (0, 3.4), "weight", yticks=())
    plot.vline(0, dashed=False)
    heights = np.array([2.6, 1.6, 0.6])
    plot.segments(low, heights, high, heights, "model", width=2.5)
    plot.dots(estimates, heights, "model", size=4.5)
    truths = TRUE_WEIGHT * np.array([1, 1, 2])
    plot.dots(truths, heights - 0.22, "third", "cross", 3.5, hollow=True)
    for name, truth, height in zip(
        ("weight 1", "weight 2", "their sum"), truths, heights, strict=True
    ):
        plot.label(truth, height, name, dx=6, dy=-14)

    ranges = [f"{number(start)} to {number(end)}" for start, end in zip(low, high, strict=True)]
    return Frame(
        [cloud, plot],
        f"At a correlation of {correlation:g}, the intervals are {ranges[0]} for weight 1, "
        f"{ranges[1]} for weight 2, and {ranges[2]} for their sum.",
    )


EXPLORERS = (
    Explorer("switch-interaction", "One gap, or three?", (INTERACTION,), switch_interaction),
    Explorer(
        "match-four-groups",
        "Match four groups",
        (FEMALE, SECOND, PRODUCT),
        match_four_groups,
        all_four_match,
    ),
    Explorer("bend-the-curve", "Bend the age curve", (KNOTS,), bend_the_curve),
    Explorer("two-alike", "Make two features alike", (CORRELATION,), two_alike),
)

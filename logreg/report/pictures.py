"""Pictures of the probability against one feature, by group, with 95% intervals."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill
from xml.etree.ElementTree import Element

import numpy as np

from logreg.display.markup import NO_MATHEMATICS, tag
from logreg.display.styles import styled
from logreg.display.wording import joined, quoted, tidy
from logreg.drawing import Frame, Plot
from logreg.drawing.plot import round_ticks
from logreg.inputs import Array
from logreg.logistic import sigmoid
from logreg.report.analysis.effects import landmarks, typical_row, value_name
from logreg.report.analysis.encoders import Levels
from logreg.report.analysis.model import Fitted
from logreg.report.analysis.sample import quantiles_of

COLORS = ("negative", "positive", "third")  # One for each group in a panel.
MOST_GROUPS = 12
POINTS = 80
TOPS = (0.002, 0.01, 0.04, 0.2, 0.5, 1)  # On an axis up to 1, a rare class would be a flat line.
KEY_LINE = 18  # The pixels for one group's name.


@dataclass(frozen=True, eq=False)
class Trace:
    """One group's probabilities `p` at values `x` of the feature, and the ends of their intervals.

    For a text column, `x` holds the categories' names.
    """

    group: str
    x: Array
    p: Array
    low: Array
    high: Array


@dataclass(frozen=True, repr=False, eq=False)
class Picture:
    """What `Report.plot` returns. A notebook shows it, and `traces` holds its numbers."""

    traces: list[Trace]
    frame: Frame

    def element(self) -> Element:
        """The panels above their sentence."""
        return self.frame.element()

    def __repr__(self) -> str:
        return fill(self.frame.sentence, 80)

    def _repr_html_(self) -> str:
        return styled(tag("div", self.element(), class_=f"lr-card lr-report {NO_MATHEMATICS}"))


def picture_of(fitted: Fitted, outcome: str, column: int, by: int | None) -> Picture:
    """The probability as one column changes, with the columns that are not shown held typical."""
    names = [encoder.term.name for encoder in fitted.encoders]
    typical = typical_row(fitted)
    categorical = isinstance(fitted.encoders[column], Levels)
    span = _span(fitted, column)
    traces = list(_traces(fitted, typical, column, by, span))
    title = names[column] if by is None else f"{names[column]}, by {names[by]}"
    heading = _cut(f"Probability against {title}", 44)
    highest = max((np.fmax(trace.p, trace.high).max() for trace in traces), default=1)
    top = next(top for top in TOPS if top >= highest)
    panels = []
    for first in range(0, len(traces), len(COLORS)):
        some = traces[first : first + len(COLORS)]
        if categorical:
            panels.append(_dots_panel(heading, some, top))
        else:
            panels.append(_curves_panel(heading, some, top, names[column], span))

    sentence = f"The model's probability of {outcome}, against {title}."
    sentence += " " + _range_in_words(traces, categorical)
    if fitted.covariance is not None:
        sentence += " The bars are 95% intervals." if categorical else " Shading is a 95% interval."
    if not categorical and np.ptp(span) < np.ptp(fitted.sample.known(column)[0]):
        sentence += " The axis runs from the 1st to the 99th percentile."
    others = [at for at in range(len(names)) if at not in (column, by)]
    if len(others) > 4:
        sentence += " Other columns are held at their median or their commonest value."
    elif others:
        held = [f"{names[at]} = {value_name(fitted, at, typical[at])}" for at in others]
        sentence += f" It is drawn for {joined(held)}."
    shown_by_name = [at for at in ([column] if categorical else []) + [by] if at is not None]
    for at in shown_by_name:
        if len(landmarks(fitted, at)) > MOST_GROUPS:
            sentence += f" Only {MOST_GROUPS} values of {quoted(names[at])} are shown."
    return Picture(traces, Frame(panels, sentence))


def explanations(fitted: Fitted, outcome: str) -> Iterator[Picture]:
    """A picture for each interaction, and for each curve that none of those shows."""
    shown = set()
    for pair in fitted.encoding.interactions:
        # A curve goes along the bottom if there is one, or else a number.
        column, by = sorted(
            pair,
            key=lambda at: (
                not fitted.encoders[at].term.curved,
                isinstance(fitted.encoders[at], Levels),
            ),
        )
        shown.add(column)
        yield picture_of(fitted, outcome, column, by)
    for column, encoder in enumerate(fitted.encoders):
        if encoder.term.curved and column not in shown:
            yield picture_of(fitted, outcome, column, None)


def _span(fitted: Fitted, column: int) -> Array:
    """The ends of a column's axis. A few far values would squeeze all the others into a corner."""
    values, counts = fitted.sample.known(column)
    if not len(values):
        return np.zeros(2)
    whole, most = quantiles_of(values, counts, np.array([[0, 1], [0.01, 0.99]]))
    return most if 0 < np.ptp(most) < np.ptp(whole) / 2 else whole


def _traces(
    fitted: Fitted, typical: Array, column: int, by: int | None, span: Array
) -> Iterator[Trace]:
    """Each group is drawn only over the values that its own rows have."""
    values, encoder = fitted.sample.values, fitted.encoders[column]
    for group in [np.nan] if by is None else landmarks(fitted, by, MOST_GROUPS):
        row, seen, name = typical.copy(), values[:, column], ""
        if by is not None:
            row[by], name = group, value_name(fitted, by, group)
            if isinstance(fitted.encoders[by], Levels):
                seen = seen[values[:, by] == group]
            else:
                name = f"{fitted.encoders[by].term.name} = {name}"
        seen = seen[~np.isnan(seen)]
        x: Array
        if isinstance(encoder, Levels):
            x = np.array([code for code in landmarks(fitted, column, MOST_GROUPS) if code in seen])
        else:
            seen = np.clip(seen, span[0], span[1])
            x = np.linspace(seen.min(), seen.max(), POINTS) if len(seen) else seen
        if not len(x):
            continue
        rows = np.tile(row, (len(x), 1))
        rows[:, column] = x
        if isinstance(encoder, Levels):
            x = np.array([encoder.term.level_name(code) for code in x.tolist()])
        yield Trace(name, x, sigmoid(fitted.scores(rows)), *fitted.intervals(rows).T)


def _curves_panel(title: str, traces: list[Trace], top: float, name: str, span: Array) -> Plot:
    """The groups are named above the curves, which can lie too close together for labels."""
    low, high = span.tolist()
    if low == high:
        low, high = low - 1, high + 1
    ticks = round_ticks(low, high)
    texts = [f"{tick:z.12g}".replace("-", "−") for tick in ticks]
    every = 1 + max(map(len, texts)) * len(ticks) // 36  # Long numbers would run together.
    named_ticks = dict(zip(ticks[::every], texts[::every], strict=True))
    key_lines = len(traces) if traces[0].group else 0
    line = top * KEY_LINE / 164  # The probabilities from 0 to `top` take 164 pixels.
    y, height = (-0.03 * top, 1.03 * top + key_lines * line), 240 + key_lines * KEY_LINE
    yticks = (0, top / 2, top)
    plot = Plot(title, (low, high), y, _cut(name, 40), "probability", named_ticks, yticks, height)
    for trace, color in _colored(traces):
        if not np.isnan(trace.low).any():
            plot.polygon(np.r_[trace.x, trace.x[::-1]], np.r_[trace.low, trace.high[::-1]], color)
    for at, (trace, color) in enumerate(_colored(traces)):
        dashed, width = at == 1, 1.5 if at == 2 else 2.5  # Colour is not the only difference.
        plot.line(trace.x, trace.p, color, dashed, width)
        if trace.group:
            level, sample = y[1] - (at + 0.5) * line, low + (high - low) * np.array([0.03, 0.12])
            plot.line(sample, [level, level], color, dashed, width)
            plot.label(sample[1], level, _cut(trace.group, 32), color, "start", dx=6)
    return plot


def _dots_panel(title: str, traces: list[Trace], top: float) -> Plot:
    """A line for each category in each group, with its name above its dot."""
    lines = sum(len(trace.x) for trace in traces)
    ends, ticks = (-0.03 * top, 1.03 * top), (0, top / 2, top)
    plot = Plot(title, ends, (0, lines), "probability", "", ticks, (), height=66 + 34 * lines)
    level = lines - 0.75
    for trace, color in _colored(traces):
        for name, p, low, high in zip(trace.x, trace.p, trace.low, trace.high, strict=True):
            if not np.isnan(low):
                plot.segments(low, level, high, level, color, width=2.5)
            plot.dots(p, level, color)
            text = f"{_cut(trace.group, 16)}, {_cut(name, 16)}" if trace.group else _cut(name, 32)
            plot.label(p, level, f"{text}: {_short(p)}", color, dy=-13)
            level -= 1
    return plot


def _colored(traces: list[Trace]) -> Iterator[tuple[Trace, str]]:
    return zip(traces, COLORS if traces[0].group else ["model"], strict=False)


def _range_in_words(traces: list[Trace], categorical: bool) -> str:
    """What the picture shows, for a reader who cannot see it."""
    parts = []
    for trace in traces:
        lowest, highest = trace.p.argmin(), trace.p.argmax()
        if categorical:
            ends = [f"{_short(trace.p[at])} ({trace.x[at]})" for at in (lowest, highest)]
            course = f"from {ends[0]} to {ends[1]}"
        else:
            turns = sorted({0, int(lowest), int(highest), POINTS - 1})
            steps = dict.fromkeys(_short(trace.p[at]) for at in turns)
            course = (
                "from " + " to ".join(steps) if len(steps) > 1 else f"level at {_short(trace.p[0])}"
            )
        parts.append(f"{course} for {trace.group}" if trace.group else course)
    return f"It runs {joined(parts)}." if parts else "No row has a value to draw."


def _short(p: float) -> str:
    return f"{p:.2f}" if p >= 0.05 else f"{p:.3f}"


def _cut(text: str, most: int) -> str:
    text = tidy(text)
    return text if len(text) <= most else text[: most - 1] + "…"

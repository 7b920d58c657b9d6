"""Apply a fitted recipe to new rows. Each gets a probability, or the reason why it has none."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from textwrap import fill

import numpy as np

from logreg.display.wording import listed, quoted
from logreg.inputs import Array
from logreg.logistic import sigmoid
from logreg.report.analysis.encoders import Encoder
from logreg.report.analysis.model import Fitted
from logreg.report.analysis.plan import Plan
from logreg.report.reading import Column, Table
from logreg.report.reading.layout import unique_names
from logreg.report.reading.second import (
    HOLDS_TOTALS,
    UNSEEN,
    codes_like,
    read_like,
    with_every_row,
)
from logreg.report.reading.writing import csv_text

ROWS_SHOWN = 10


@dataclass(frozen=True, repr=False, eq=False)
class Predictions:
    """For each row of `table`: a probability (or NaN), a label (or None) and a note (or "").

    `intervals` has the two ends of each probability's 95% interval, or NaN where there is none.
    `style` is the delimiter and the decimal mark to save them with.
    """

    table: Table
    classes: tuple[str, str]
    threshold: float
    probabilities: Array
    intervals: Array
    notes: list[str]
    style: tuple[str, str]

    def __len__(self) -> int:
        return len(self.notes)

    def __repr__(self) -> str:
        shown = range(min(len(self), ROWS_SHOWN))
        lines = [fill(self.describe(at), 80, subsequent_indent="  ") for at in shown]
        if len(self) > ROWS_SHOWN:
            lines.append("…")
        return "\n".join([*self.table.notes, self.summary, *lines])

    @property
    def row_numbers(self) -> list[int]:
        """Each row's number in its file."""
        return list(self.table.row_numbers)

    @cached_property
    def labels(self) -> list[str | None]:
        """The predicted class of each row."""
        each = self.probabilities.tolist()
        return [None if p != p else self.classes[p >= self.threshold] for p in each]

    def describe(self, at: int) -> str:
        """The row at this position, in a line."""
        parts = [f"Row {self.table.row_numbers[at]}:"]
        if label := self.labels[at]:
            whose = quoted(self.classes[1])
            parts.append(f"{label}. The probability of {whose} is {self.probabilities[at]:.3f}.")
        return " ".join([*parts, self.notes[at]]).rstrip()

    @property
    def summary(self) -> str:
        """How many rows got a prediction."""
        made, positives = len(self) - self.labels.count(None), self.labels.count(self.classes[1])
        return (
            f"Predicted {made:,} of {len(self):,} rows: {positives:,} as {quoted(self.classes[1])}."
        )

    def csv_text(self) -> str:
        """The table as it was written, and then each row's number, probability, class and note."""
        delimiter, decimal = self.style

        def figures(values: Array) -> list[str]:
            return ["" if p != p else f"{p:.6g}".replace(".", decimal) for p in values.tolist()]

        added = {"row": list(map(str, self.table.row_numbers))}
        if not np.isnan(self.intervals).all():
            added["95% interval from"], added["95% interval to"] = map(figures, self.intervals.T)
        added[f"probability of {self.classes[1]}"] = figures(self.probabilities)
        added["prediction"] = [label or "" for label in self.labels]
        added["note"] = self.notes
        own = [_as_written(column, decimal) for column in self.table.columns]
        header = unique_names([*self.table.names, *added])[0]
        return csv_text(header, [*own, *added.values()], delimiter)

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Save `csv_text`."""
        Path(path).write_bytes(self.csv_text().encode())


class Remarks:
    """What there is to say about each row, and which rows can have no prediction."""

    def __init__(self, rows: int) -> None:
        self.refused, self.out_of_range = np.zeros(rows, bool), np.zeros(rows, bool)
        self._cautions: defaultdict[int, list[str]] = defaultdict(list)
        self._refusals: defaultdict[int, list[str]] = defaultdict(list)

    def caution(self, at: int, why: str) -> None:
        """The row gets a prediction, with this note."""
        self._cautions[at].append(why)

    def refuse(self, at: int, why: str) -> None:
        """The row gets no prediction."""
        self.refused[at] = True
        self._refusals[at].append(why)

    def refuse_outright(self, at: int, why: str) -> None:
        """The row is not a case at all, so nothing that was said about its cells matters."""
        self._refusals.pop(at, None)
        self.refuse(at, why)

    def add(self, at: int, fact: str, remedy: str) -> None:
        """A caution if the model has a remedy, and a refusal if it has none."""
        if remedy:
            self.caution(at, f"{fact}, {remedy}")
        else:
            self.refuse(at, fact)

    def notes(self) -> list[str]:
        """A sentence for each row, or ""."""
        notes = [""] * len(self.refused)
        for start, clauses in (("Take care", self._cautions), ("No prediction", self._refusals)):
            for at, own in clauses.items():
                notes[at] = f"{start}: {'; '.join(own)}."
        return notes


def predict(plan: Plan, fitted: Fitted, table: Table, threshold: float) -> Predictions:
    """Columns are matched by name, so their order does not matter and others are ignored."""
    needed = [role.column.name for role in plan.roles]
    table = with_every_row(table, needed)
    if absent := [name for name in needed if name not in table]:
        raise ValueError(
            f"No row can be predicted: the model needs {listed(absent, 20)}, and the new table has "
            f"only {listed(table.names, 20)}. Add what is missing, or make a report without it."
        )
    remarks, values = Remarks(len(table)), []
    columns = {column.name: column for column in table.columns}
    is_known = {column.name: ~np.isnan(column.numbers) for column in table.columns}
    for role, encoder, seen in zip(plan.roles, fitted.encoders, plan.values.T, strict=True):
        new = read_like(role.column, plan.table, table)
        columns[new.name] = new
        if role.categorical:
            values.append(codes_like(role.column, plan.table, table))
            _check_categories(new, values[-1], encoder, remarks)
            is_known[new.name] = values[-1] >= 0
        else:
            values.append(new.numbers)
            _check_numbers(new, seen[~np.isnan(seen)], encoder, table, remarks)
    # A row must not lose its prediction because its neighbours happen to add up to it, as in 1, 2,
    # 3, 6. So totals must show themselves too: by their size, and by a caption or a blank.
    stands_out = remarks.out_of_range & ~np.all(list(is_known.values()), axis=0)
    for at, why in _not_cases(table).items():
        if why == HOLDS_TOTALS and not stands_out[at]:
            remarks.caution(at, "the row may only sum up other rows")
        else:
            remarks.refuse_outright(at, why)

    p, intervals = np.full(len(table), np.nan), np.full((len(table), 2), np.nan)
    if (usable := ~remarks.refused).any():
        rows = np.column_stack(values)[usable]
        p[usable], intervals[usable] = sigmoid(fitted.scores(rows)), fitted.intervals(rows)
        places = np.flatnonzero(usable).tolist()
        for at, pair in fitted.new_combinations(rows):
            remarks.caution(places[at], f"no fitted row had this combination of {pair}")
    style = _style(table if table.delimiter else plan.table)
    table = replace(table, columns=tuple(columns.values()))
    classes = plan.target.negative, plan.target.positive
    return Predictions(table, classes, threshold, p, intervals, remarks.notes(), style)


def _positions(marked: Array) -> list[int]:
    return np.flatnonzero(marked).tolist()


def _check_categories(new: Column, codes: Array, encoder: Encoder, remarks: Remarks) -> None:
    for at in _positions(np.isnan(codes)):
        remarks.add(at, f"{new.name} is a gap", encoder.gap_note)
    for at in _positions(codes == UNSEEN):
        unseen = f"{new.name} is {quoted(new.text_at(at))}, which the model has not seen"
        remarks.add(at, unseen, encoder.unseen_note)


def _check_numbers(
    new: Column, seen: Array, encoder: Encoder, table: Table, remarks: Remarks
) -> None:
    for at in _positions(new.gaps):
        remarks.add(at, f"{new.name} is a gap", encoder.gap_note)
    for at in new.strays.tolist():
        if new.is_unclear(at):
            remarks.refuse(at, new.explain_unclear(table.row_numbers, at).rstrip("."))
        else:
            cell = quoted(new.text_at(at))
            remarks.refuse(at, f"{new.name} is {cell}, which is not a number like the others")

    # 45% is 0.45. So 45 among percentages is a slip, and so is 45% among numbers like 45.
    low, high, per_cent = seen.min(), seen.max(), new.has_unit("%")
    if new.unit == "%":
        for at in _positions(~per_cent & (np.abs(new.numbers) > max(1, 3 * np.abs(seen).max()))):
            remarks.refuse(
                at, f"{new.name} is {new.read_at(at)}, but 45% must be written as 45% or 0.45"
            )
    elif per_cent.any() and np.median(np.abs(seen)) > 3:
        for at in _positions(per_cent):
            remarks.refuse(
                at, f"{new.name} has a % sign, but the first table has {low:g} to {high:g}"
            )

    margin = (high - low) / 10
    for at in _positions((new.numbers < low - margin) | (new.numbers > high + margin)):
        remarks.out_of_range[at] = True
        remarks.caution(at, f"{new.name} is outside the range seen, {low:g} to {high:g}")


def _not_cases(table: Table) -> dict[int, str]:
    """By position, the rows that are empty or cannot be trusted. In one column, empty is a gap."""
    found = {}
    if len(table.columns) > 1:
        blank = np.logical_and.reduce([column.cells.is_blank for column in table.columns])
        found = dict.fromkeys(_positions(blank), "the row is empty")
    for at in _positions(np.isin(table.row_numbers, list(table.faults))):
        found[at] = table.faults[table.row_numbers[at]]
    return found


def _style(table: Table) -> tuple[str, str]:
    """Semicolons stay, with the table's own decimal mark. Any other file gets commas and points."""
    if table.delimiter != ";":
        return ",", "."
    marks = {column.meaning.decimal for column in table.columns if column.kind == "numbers"}
    return ";", "." if marks - {None} == {"."} else ","


def _as_written(column: Column, decimal: str) -> Iterable[str]:
    """A number that was stored, and never written, gets the download's decimal mark."""
    pairs = zip(column.texts, column.cells.is_stored.tolist(), strict=True)
    return (text.replace(".", decimal) if is_stored else text for text, is_stored in pairs)

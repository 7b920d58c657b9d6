"""A table: columns that have been interpreted, and the rows of the file that they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from logreg.display.wording import listed, quoted, rows_named, tidy
from logreg.inputs import Array, as_count
from logreg.report.reading import layout, words
from logreg.report.reading.columns import Column
from logreg.report.reading.evidence import interpret
from logreg.report.reading.frames import cells_of, declared_meaning, named_columns
from logreg.report.reading.remarks import describe, note_on_marks, notes_on


@dataclass(frozen=True)
class Skipped:
    """A row of the file that is not data: why not, and its cell in each of the table's columns."""

    why: str
    cells: Sequence[Any]


@dataclass(frozen=True, repr=False, eq=False)
class Table:
    """Columns of equal length. `table[name]` is one of them.

    `row_numbers` are as a spreadsheet shows them, and `file_notes` are the first of the `notes`.
    By row number, `faults` says why a row cannot be used, and `skipped` has those that are not data.
    `source` is the file, if reading it with `settings` gives this very table.
    """

    columns: tuple[Column, ...]
    row_numbers: Sequence[int]
    file_notes: Sequence[str] = ()
    faults: Mapping[int, str] = field(default_factory=dict)
    source: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    delimiter: str = ""
    skipped: Mapping[int, Skipped] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        """The columns' names."""
        return [column.name for column in self.columns]

    @cached_property
    def notes(self) -> list[str]:
        """What reading the file involved: all that was skipped or assumed."""
        rows: dict[str, list[int]] = {}
        for n, row in sorted(self.skipped.items()):
            if row.why != layout.NAMES:
                rows.setdefault(row.why, []).append(n)
        notes = [*self.file_notes, *(f"Skipped {rows_named(rows[why])}: {why}." for why in rows)]
        unset = [c for c in self.columns if not self.settings_for(c.name).get("decimal")]
        notes += note_on_marks(unset)
        for column in self.columns:
            asked = [
                *self.settings.get("gaps", ()),
                *self.settings_for(column.name).get("gaps", ()),
            ]
            notes += notes_on(column, self.row_numbers, asked)
        return notes

    @cached_property
    def rows_showing(self) -> dict[str, Array]:
        """For each decimal mark, whether each row has a cell that needs it, as 40,5 needs a comma."""
        shown = {mark: np.zeros(len(self), bool) for mark in ".,"}
        for column in self.columns:
            numerals = column.cells.numerals
            for mark, rows in shown.items():
                shapes = {shape for shape, form in numerals.forms.items() if form.marks == mark}
                rows |= column.cells.having(shapes)
        return shown

    def settings_for(self, name: str) -> dict[str, Any]:
        """The settings that the reader gave for one column, or else for the whole table."""
        settings = dict(self.settings)
        for given, own in self.settings.get("columns", {}).items():
            if words.find_name(given, self.names) == name:
                settings |= own
        return settings

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __getitem__(self, name: object) -> Column:
        """The column with this name, or else the only one that differs in case or spacing."""
        if (found := words.find_name(str(name), self.names)) is None:
            message = (
                f"There is no column called {quoted(str(name))}, only {listed(self.names, 30)}."
            )
            raise ValueError(" ".join([message, *self.notes]))
        return self.columns[self.names.index(found)]

    def __contains__(self, name: object) -> bool:
        return words.find_name(str(name), self.names) is not None

    def __repr__(self) -> str:
        width = max(map(len, self.names))
        lines = [f"  {column.name:{width}}  {describe(column)}" for column in self.columns]
        return "\n".join([f"Rows: {len(self):,}. Columns:", *lines, *self.notes])

    def where(self, mask: Any) -> "Table":
        """The rows for which `mask` is True. They keep their numbers, and the columns their meaning."""
        mask = np.asarray(mask)
        if mask.dtype != bool or mask.shape != (len(self),):
            raise ValueError(
                f"where needs True or False for each of the {len(self):,} rows, as in "
                'table.where(table["age"].numbers > 30).'
            )
        if not mask.any():
            raise ValueError("The condition is False in every row, so no table is left.")
        rows = np.flatnonzero(mask)
        numbers = [self.row_numbers[at] for at in rows.tolist()]
        return replace(
            self,
            columns=tuple(_some_rows(column, rows) for column in self.columns),
            row_numbers=numbers,
            faults={n: self.faults[n] for n in numbers if n in self.faults},
            source=None,
            skipped={},
        )

    def with_column(self, name: str, values: Any) -> "Table":
        """The table with one more column, or with new values in one that it has. NaN is a gap."""
        ((name, values),) = named_columns({tidy(str(name)): values})
        if len(values) != len(self):
            raise ValueError(
                f"{quoted(name)} has {len(values):,} values, but the table has {len(self):,} rows."
            )
        if np.asarray(values).dtype.kind == "f" and not declared_meaning(values):
            values = np.where(np.isinf(values), np.nan, values)  # As the logarithm of 0 gives.
        new = interpret(name, cells_of(name, values), declared_meaning(values), "", ())
        columns = {column.name: column for column in self.columns} | {name: new}
        return replace(self, columns=tuple(columns.values()), source=None, skipped={})

    def split(
        self, test_size: float = 0.25, seed: int = 0, by: object = None
    ) -> tuple["Table", "Table"]:
        """Training rows and test rows, drawn at random. Each value of `by` is split in proportion."""
        if not isinstance(test_size, float) or not 0 < round(test_size * len(self)) < len(self):
            raise ValueError(
                "test_size must be a share of the rows that leaves some on each side, such as "
                f"0.25, but it is {test_size!r}."
            )
        order = np.random.RandomState(as_count(seed, "seed")).permutation(len(self))
        if by is not None:
            order = order[np.argsort(self[by].categories.codes[order], kind="stable")]
        # Taking rows at even steps along this order gives each group its share.
        taken = np.round(np.arange(len(self) + 1) * test_size)
        is_test = np.zeros(len(self), bool)
        is_test[order] = np.diff(taken) > 0
        return self.where(~is_test), self.where(is_test)


def _some_rows(column: Column, rows: Array) -> Column:
    marks = None if column.row_marks is None else column.row_marks[rows]
    part = replace(column, cells=column.cells.take(rows), row_marks=marks)
    return part.with_categories() if column.meaning.is_categorical else part

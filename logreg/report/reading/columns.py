"""Read a column's cells by its meaning. No cell's value depends on the cells around it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from logreg.display.wording import quoted, tidy
from logreg.inputs import Array
from logreg.report.reading import words
from logreg.report.reading.categories import Categories, Lookup, categories_of
from logreg.report.reading.cells import Cells, as_text
from logreg.report.reading.meaning import Kind, Meaning
from logreg.report.reading.numbers import (
    ACCOUNTING_ZERO,
    BOUND,
    Form,
    form_of_text,
    number_in,
    same_unit,
)

FEW_VALUES = 12
BLANK = "(blank)"


@dataclass(frozen=True, repr=False, eq=False)
class Column:
    """Cells, and what they mean. `ticks` is true of a column made by `as_ticks`.

    A column in a `later` table, which is read by the first one's meaning, may leave out or add a
    unit: 0.45 for 45%, or €12 for 12. Within one table, such a cell is more likely a slip.
    If it has cells like 1.234, `row_marks` has each row's decimal mark, or "" where that is unclear.
    """

    name: str
    cells: Cells
    meaning: Meaning
    ticks: bool = field(default=False, kw_only=True)
    later: bool = field(default=False, kw_only=True)
    row_marks: Array | None = field(default=None, kw_only=True)

    def __repr__(self) -> str:
        return f"{self.name}: {self.kind}, gaps: {self.gaps.sum():,}"

    @property
    def kind(self) -> Kind:
        """What the column holds. `Meaning` lists the kinds."""
        return self.meaning.kind

    @property
    def unit(self) -> str:
        """The unit that the numbers were written with, or ""."""
        return self.meaning.unit

    @property
    def levels(self) -> tuple[str, ...]:
        """The categories in their own order, if they have one."""
        return self.meaning.categories if self.meaning.ordered else ()

    @property
    def texts(self) -> Sequence[str]:
        """Every cell as text."""
        return self.cells.texts

    @property
    def numbers(self) -> Array:
        """Every cell as a number, with NaN wherever it is a gap or not a number."""
        return self._read[0]

    @property
    def gaps(self) -> Array:
        """Whether each cell is a gap."""
        return self._read[1]

    @cached_property
    def strays(self) -> Array:
        """The positions of the cells that are neither gaps nor numbers."""
        return np.flatnonzero(np.isnan(self.numbers) & ~self.gaps)

    @cached_property
    def variety(self) -> int:
        """About how many different values there are. It is far quicker than `categories`."""
        if self.kind == "numbers":
            return len(np.unique(self.numbers[~np.isnan(self.numbers)]))
        cells = self.cells.all_written
        return len({cells.written[at] for at in np.unique(cells.place[~self.gaps]).tolist()})

    @cached_property
    def categories(self) -> Categories:
        """The different values. In a column of numbers, 1, 1.0 and 1,0 are one value."""
        cells, known = self.cells.all_written, ~self.gaps
        if self.kind == "numbers":
            known = ~np.isnan(self.numbers)
            cells = Cells(self.numbers + 0.0).all_written  # Adding 0 turns −0 into 0.
        return categories_of(cells, known, self.meaning.match_case)

    @property
    def gap_words(self) -> list[str]:
        """What is written in the gaps that are not blank, commonest first."""
        found = Counter(self.text_at(at).strip() for at in np.flatnonzero(self.gaps).tolist())
        return [word for word, _ in found.most_common() if word]

    def has_unit(self, unit: str) -> Array:
        """Whether each cell is a number that is written with this unit."""
        forms = self.cells.numerals.forms
        return self.cells.having({shape for shape, form in forms.items() if form.unit == unit})

    def text_at(self, at: int) -> str:
        """One cell as text."""
        return as_text(self.cells.values[at])

    def read_at(self, at: int) -> str:
        """One cell as it was read, for a person to check."""
        if self.gaps[at]:
            return "gap"
        if self.kind not in ("numbers", "mixed", "unclear"):
            return quoted(self.text_at(at))
        return "unread" if np.isnan(self.numbers[at]) else f"{self.numbers[at]:z.15g}"

    @cached_property
    def lookup(self) -> Lookup:
        """Finds the category that a text stands for."""
        stored = self.kind == "numbers" or bool(self.cells.is_stored.any())
        return Lookup(self.categories.names, self.meaning, stored)

    def code_of(self, value: object) -> int | None:
        """The code of the category that a value stands for, or None."""
        return self.lookup.code_of(as_text(value))

    def as_categories(self) -> "Column":
        """The column with its numbers taken as names, so that 3.1 and 3.10 are different."""
        if self.meaning.is_categorical:
            return self
        return replace(self, meaning=replace(self.meaning, kind="codes")).with_categories()

    def with_categories(self) -> "Column":
        """The column with the categories that it holds named in its meaning."""
        names = self.categories.names
        if self.meaning.ordered:
            codes = {level: self.code_of(level) for level in self.meaning.categories}
            given = [tidy(level) if at is None else names[at] for level, at in codes.items()]
            names = list(dict.fromkeys(given + names))
        column = replace(self, meaning=replace(self.meaning, categories=tuple(names)))
        # Naming the categories changes no cell's value, so the cells need not be read again.
        vars(column).update(_read=self._read, categories=self.categories)
        return column

    def as_ticks(self) -> "Column":
        """The column as a box that is ticked or not: a gap becomes the category BLANK."""
        codes, names = self.categories.codes.tolist(), [*self.categories.names, BLANK]
        meaning = Meaning("text", not_gaps=tuple(names))
        return Column(self.name, Cells([names[code] for code in codes]), meaning, ticks=True)

    def is_unclear(self, at: int) -> bool:
        """Whether the cell at this position would be a number if its decimal mark were known."""
        form = form_of_text(self.text_at(at))
        mark = self.meaning.decimal if self.row_marks is None else self.row_marks[at]
        return not mark and form is not None and form.ambiguous

    def explain_unclear(self, row_numbers: Sequence[int], at: int | None = None) -> str:
        """Why a cell cannot be read (by default, the first), and the setting that resolves it."""
        at = next(filter(self.is_unclear, self.strays.tolist())) if at is None else at
        return (
            f"{quoted(self.text_at(at))} in {quoted(self.name)} (row {row_numbers[at]}) could have "
            "a decimal mark or a thousands separator, and the file does not settle which. "
            'Set decimal="." if one and a half is written 1.5, or decimal="," if it is 1,5.'
        )

    @cached_property
    def _read(self) -> tuple[Array, Array]:
        """The numbers and the gaps. Each different text is read once."""
        if self.row_marks is None:
            return self._read_by(self.meaning.decimal)
        numbers, gaps = self._read_by(None)
        for mark in ".,":
            if (rows := self.row_marks == mark).any():
                own_numbers, own_gaps = self._read_by(mark)
                numbers[rows], gaps[rows] = own_numbers[rows], own_gaps[rows]
        return numbers, gaps

    def _read_by(self, decimal: str | None) -> tuple[Array, Array]:
        cells, meaning = self.cells, self.meaning
        numbers = self._written_numbers(decimal)
        is_gap = np.zeros(len(numbers), bool)
        zeros, asked = set(map(words.key, meaning.zeros)), set(map(words.key, meaning.gaps))
        also = frozenset() if meaning.is_categorical else words.GAPS_AMONG_NUMBERS
        values = set(map(words.key, meaning.not_gaps)) - {""}
        for at in np.flatnonzero(np.isnan(numbers)).tolist():
            key = words.key(cells.written[at])
            is_dash = not meaning.is_categorical and ACCOUNTING_ZERO.fullmatch(cells.written[at])
            if key in zeros or (is_dash and key not in asked):
                numbers[at] = 0
            elif meaning.bounds and key not in asked and (bound := BOUND.fullmatch(key)):
                numbers[at] = self._number_in(bound["after"] or bound["before"], decimal)
            else:
                is_usual = words.is_gap(key) or key in also
                is_gap[at] = key in asked or (is_usual and key not in values)

        numbers = np.where(cells.is_stored, cells.stored, numbers[cells.place])
        marked = np.isin(numbers, [number_in(gap, meaning.decimal or ".") for gap in meaning.gaps])
        numbers[marked] = np.nan
        return numbers, (is_gap[cells.place] & ~cells.is_stored) | marked

    def _number_in(self, text: str, decimal: str | None) -> float:
        form = form_of_text(text)
        return number_in(text, decimal) if form and self.fits(form) else np.nan

    def _written_numbers(self, decimal: str | None) -> Array:
        numerals = self.cells.numerals
        numbers = numerals.values(decimal)
        misfits = {shape for shape, form in numerals.forms.items() if not self.fits(form)}
        numbers[numerals.having(misfits)] = np.nan
        if self.unit == "%" and not self.later:
            # Among percentages, 0.45 is 45%. But 45 is a slip, and is not 4,500%.
            bare = {shape for shape, form in numerals.forms.items() if not form.unit}
            numbers[numerals.having(bare) & (np.abs(numbers) > 1)] = np.nan
        return numbers

    def fits(self, form: Form) -> bool:
        """Whether a way of writing a number belongs in this column."""
        if form.marks == self.meaning.thousands:  # As with 1,25 among 2,135 and 12,417.
            return False
        if self.later and not self.unit:
            return not form.unit_is_any_word  # The word could be "million".
        return not form.unit or same_unit(form.unit, self.unit)

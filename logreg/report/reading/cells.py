"""A column's cells, before anything is decided about them."""

import datetime
import math
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from logreg.inputs import Array
from logreg.report.reading.numbers import Numerals, numbered


class Cells:
    """Each cell is either a stored number, as a workbook has them, or written text.

    `stored` has the numbers, with NaN elsewhere. `written` lists the texts, and row i has the text
    `written[place[i]]`, so that a word which fills a million cells is read once. A row with a
    stored number has the text "". `only_text` promises that there are none, which saves looking.
    """

    def __init__(self, values: Sequence[Any] | Array, only_text: bool = False) -> None:
        self.values = values
        self.written: Sequence[str]
        if not isinstance(values, np.ndarray) and (listed := _listed(values, only_text)):
            self.stored = np.full(len(values), np.nan)
            self.written, self.place = listed
        elif isinstance(values, np.ndarray) or set(map(type, values)) == {float}:
            is_array = isinstance(values, np.ndarray)
            self.stored = np.array(values, float) if is_array else np.fromiter(values, float)
            self.written, self.place = ["", "inf"], np.isinf(self.stored).astype(int)
        else:
            self.stored = np.array([x if type(x) is float else np.nan for x in values])
            texts = [""] * len(values)
            for at in np.flatnonzero(~np.isfinite(self.stored)).tolist():
                if _is_stored(values[at]):
                    self.stored[at] = values[at]
                else:
                    texts[at] = as_text(values[at])
            self.written, self.place = numbered(texts)
        self.stored[np.isinf(self.stored)] = np.nan
        self.is_stored = ~np.isnan(self.stored)
        # How many rows have each of the written texts.
        self.counts = np.bincount(self.place[~self.is_stored], minlength=len(self.written))

    def __len__(self) -> int:
        return len(self.place)

    @cached_property
    def texts(self) -> Sequence[str]:
        """Every cell as text."""
        return tuple(map(as_text, self.values))

    @cached_property
    def numerals(self) -> Numerals:
        """The written texts, as far as they could be numbers."""
        return Numerals(self.written, self.counts)

    @cached_property
    def all_written(self) -> "Cells":
        """The same cells, with any stored numbers written out."""
        return Cells(self.texts) if self.is_stored.any() else self

    @property
    def is_blank(self) -> Array:
        """Whether each cell has nothing in it but spaces."""
        return np.array([not text.strip() for text in self.written])[self.place] & ~self.is_stored

    def having(self, shapes: Collection[str]) -> Array:
        """Whether each cell is written in one of these shapes."""
        return self.numerals.having(shapes)[self.place]

    def take(self, rows: Array) -> "Cells":
        """The cells at these positions."""
        if isinstance(self.values, np.ndarray):
            return Cells(self.values[rows])
        return Cells([self.values[at] for at in rows.tolist()])


def as_text(value: object) -> str:
    """A value from a workbook or a DataFrame, as a person would write it."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, float | np.floating):
        return str(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _is_stored(value: Any) -> bool:
    """Whole numbers of over 15 digits are kept as text, because a float would round them."""
    if isinstance(value, (float, np.floating)):
        return math.isfinite(value)
    is_whole = isinstance(value, (int, np.integer)) and not isinstance(value, bool)
    return is_whole and abs(int(value)) < 1e15


def _listed(values: Any, only_text: bool) -> tuple[Sequence[str], Array] | None:
    """The texts to read and the place of each row's, or None if the values are not all text."""
    sample = values[:: len(values) // 1000 + 1]
    if set(map(type, sample)) != {str}:
        return None
    texts, place = values, np.arange(len(values))
    # Merging the repeats takes time, which is well spent only if they are common.
    if len(values) <= 1000 or len(set(sample)) < 0.8 * len(sample):
        texts, place = numbered(values)
    return (texts, place) if only_text or set(map(type, texts)) == {str} else None

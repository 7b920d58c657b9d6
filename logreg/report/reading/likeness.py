"""Is this row data? One small model answers that for titles, names, units, notes and totals.

It is naive Bayes. Each cell has a *look*, such as a word that its column has not had before. The
cell's evidence that its row is not data is

    log(share of such cells in rows that are not data / share of such cells in its column)

and `together` adds up a row's cells. A word among numbers gives about +3, and a label
that other rows have gives about −3. No list of captions is involved, so any language will do.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from logreg.report.reading import words
from logreg.report.reading.numbers import ACCOUNTING_ZERO, form_of_text

# How often each look turns up in the names, in another heading, and in a note or a summary.
# SLIPS is how often it turns up in data even where the column has not shown it.
# The figures are round estimates, tried on tables like those in the tests.
# fmt: off
LOOKS =  "blank", "usual word", "usual value", "number", "code", "word", "phrase", "echo"
SHARES = (
         (0.20,    0.10,         0.005,         0.03,     0.10,   0.40,   0.20,     0.05),
         (0.25,    0.02,         0.005,         0.03,     0.10,   0.40,   0.20,     0.10),
         (0.40,    0.02,         0.02,          0.20,     0.05,   0.20,   0.20,     0.02),
         (0.07,    0.07,         0.07,          0.07,     0.02,   0.01,   0.01,     0.05),
)
# fmt: on
IN_NAMES, IN_HEADINGS, IN_NOTES, SLIPS = (
    dict(zip(LOOKS, shares, strict=True)) for shares in SHARES
)
COLUMNS = 40  # So many columns are enough to judge a row by.


class Likeness:
    """What the cells of some rows look like, column by column."""

    def __init__(self, rows: Iterable[Sequence[str]] = ()) -> None:
        self._size = 0
        # For each column, the look that each of its values is counted under.
        self._values: list[dict[str, str]] = [{} for _ in range(COLUMNS)]
        self._looks: list[Counter[str]] = [Counter() for _ in range(COLUMNS)]
        for row in rows:
            self.add(row)

    def add(self, row: Sequence[str]) -> None:
        """Learn from one more row of data."""
        self._size += 1
        for cell, look, values, counts in zip(
            row, self.looks(row), self._values, self._looks, strict=False
        ):
            counts[look] += 1
            if earlier := values.get(_key(cell)):  # Its first cell has turned out to be usual too.
                counts[earlier] -= 1
                counts[look] += 1
            values[_key(cell)] = look

    def looks(self, row: Sequence[str], beside: Iterable[Sequence[str]] = ()) -> list[str]:
        """Each cell's look. It is usual if the rows so far have it, or the rows `beside` it do.

        An echo says little either way. It is the second Other in a row of Other, Other, or the one
        word of a column that is ticked or blank, which may be that column's name as well.
        """
        found: list[str] = []
        for cell, values, *neighbours in zip(row, self._values, *beside, strict=False):
            key, look = _key(cell), look_of(cell)
            if look in ("word", "phrase") and values.keys() == {key, ""}:
                look = "echo"
            elif key and (key in values or cell in neighbours):
                is_value = look in ("number", "code") or key in words.YES or key in words.NO
                look = "usual value" if is_value else "usual word"
            elif look not in ("blank", "number") and cell in row[: len(found)]:
                look = "echo"
            found.append(look)
        return found

    def labels_in(self, row: Sequence[str]) -> list[int]:
        """The places of the cells that have one of their column's two values, as a label does."""
        cells = enumerate(zip(row, self._values, strict=False))
        return [at for at, (cell, values) in cells if len(values) == 2 and _key(cell) in values]

    def evidence(self, looks: Sequence[str], shares: Mapping[str, float]) -> list[float]:
        """For each cell, the evidence that its row is one with these `shares`, and is not data."""
        rows = self._size + 1
        doubt = 1 / rows**2  # Two or three rows rule nothing out.
        return [
            math.log(shares[look] / (counts[look] / rows + doubt + SLIPS[look]))
            for look, counts in zip(looks, self._looks, strict=False)
        ]


def together(evidence: Sequence[float]) -> float:
    """The evidence of a whole row. On each side, the strongest counts in full, the next half, and so on.

    A row's cells are not independent: one with a gap often has several. A plain sum would count
    the same fact many times.
    """
    ranked = sorted(evidence)
    against = sum(min(x, 0) / place for place, x in enumerate(ranked, 1))
    return against + sum(max(x, 0) / place for place, x in enumerate(reversed(ranked), 1))


@lru_cache(maxsize=5000)
def look_of(cell: str) -> str:
    """A cell's look if its column has not had it before. NA stands for a number."""
    key = _key(cell)
    if not key:
        return "blank"
    if words.is_gap(key) or form_of_text(cell.lstrip(" <>≤≥")) or ACCOUNTING_ZERO.fullmatch(cell):
        return "number"
    if sum(map(str.isdigit, key)) > len(key) / 2:
        return "code"  # Such as a date, or P-001.
    return "phrase" if len(key) > 16 else "word"


_key = lru_cache(maxsize=5000)(words.key)

"""Is this row data? One small model answers that for titles, names, units, notes and totals.

It is naive Bayes. Each cell has a *look*, such as a word that its column has not had before. The
cell's evidence that its row is not data is

    log(share of such cells in rows that are not data / share of such cells in its column)

and a row's evidence is the sum over its cells. A word among numbers gives about +3, and a label
that other rows have gives about −3. No list of captions is involved, so any language will do.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from logreg.report.reading import words
from logreg.report.reading.numbers import ACCOUNTING_ZERO, form_of_text

# How often each look turns up in a heading, and in a note or a summary beside the data.
# SLIPS is how often it turns up in data even where the column has not shown it.
# fmt: off
LOOKS =         "blank", "usual word", "usual value", "number", "code", "word", "phrase"
_IN_HEADINGS =   0.20,    0.10,         0.01,          0.03,     0.10,   0.40,   0.20
_IN_NOTES =      0.40,    0.02,         0.02,          0.20,     0.05,   0.20,   0.20
_SLIPS =         0.07,    0.07,         0.07,          0.07,     0.02,   0.01,   0.01
# fmt: on
HEADING, NOTE, SLIPS = (
    dict(zip(LOOKS, shares, strict=True)) for shares in (_IN_HEADINGS, _IN_NOTES, _SLIPS)
)
COLUMNS = 40  # So many columns are enough to judge a row by.


class Likeness:
    """What the cells of some rows look like, column by column."""

    def __init__(self, rows: Iterable[Sequence[str]] = ()) -> None:
        self._size = 0
        self._values: list[Counter[str]] = [Counter() for _ in range(COLUMNS)]
        self._looks: list[Counter[str]] = [Counter() for _ in range(COLUMNS)]
        for row in rows:
            self.add(row)

    def add(self, row: Sequence[str]) -> None:
        """Learn from one more row of data."""
        self._size += 1
        for at, look in enumerate(self.looks(row)):
            key = _key(row[at])
            self._looks[at][look] += 1
            self._values[at][key] += 1
            if self._values[at][key] == 2:  # Its first cell has turned out to be usual too.
                self._looks[at][look] += 1
                self._looks[at][look_of(row[at])] -= 1

    def looks(self, row: Sequence[str], beside: Iterable[Sequence[str]] = ()) -> list[str]:
        """Each cell's look. It is usual if the rows so far have it, or the rows `beside` it do."""
        found = []
        for cell, values, *neighbours in zip(row, self._values, *beside, strict=False):
            key, look = _key(cell), look_of(cell)
            if key and (key in values or cell in neighbours):
                is_value = look in ("number", "code") or key in words.YES or key in words.NO
                look = "usual value" if is_value else "usual word"
            found.append(look)
        return found

    def evidence(self, looks: Sequence[str], shares: Mapping[str, float]) -> list[float]:
        """For each cell, the evidence that its row is one with these `shares`, and is not data."""
        return [
            math.log(shares[look] / ((counts[look] + 0.1) / (self._size + 1) + SLIPS[look]))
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
    if key in words.GAPS or form_of_text(cell) or ACCOUNTING_ZERO.fullmatch(cell):
        return "number"
    if sum(map(str.isdigit, key)) > len(key) / 2:
        return "code"  # Such as a date, or P-001.
    return "phrase" if len(key) > 16 else "word"


_key = lru_cache(maxsize=5000)(words.key)

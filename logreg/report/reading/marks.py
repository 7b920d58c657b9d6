"""Is 1.234 a little over one, or over a thousand? That depends on the column's decimal mark."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from logreg.inputs import Array
from logreg.report.reading.cells import Cells
from logreg.report.reading.numbers import MONEY, OTHER_MARK, Numerals

# Spreadsheets put semicolons between cells where the comma is taken for decimals.
MARK_BETWEEN = {",": ".", ";": ","}
LEAD = 2  # A mark needs this many more points than the other, or the reader is asked.


def shown_mark(numerals: Numerals) -> str | None:
    """The decimal mark that a column's own cells show, such as 0.5 or 1.234,5, if enough agree."""
    votes: Counter[str] = Counter()
    for shape, form in numerals.forms.items():
        votes[form.marks] += numerals.counts[shape]
    ambiguous, separator = numerals.count(numerals.ambiguous), _separator(numerals)
    if (hundreds := _hundreds(numerals)) and _share_ending_in_zero(numerals):
        # Whoever writes 950 without a fraction would not write a fraction with a last 0, as in 1,250.
        votes[OTHER_MARK[separator]] += hundreds
    mark = max(".,", key=votes.__getitem__)
    # One number in ten drops a last 0, like 1.02 among 1.018, so a few such cells are good evidence.
    needed = ambiguous / (25 if mark == separator else 5)
    if ambiguous > 1 or numerals.count(numerals.forms) > 4:  # Then one cell may be a slip.
        needed = max(needed, 2)
    return mark if votes[mark] > 2 * votes[OTHER_MARK[mark]] and votes[mark] >= needed else None


def likely_mark(cells: Cells, delimiter: str, others: Collection[str]) -> str | None:
    """The mark of a column that does not show its own. Each weaker sign gives points to one mark.

    `others` has the marks that the table's other columns show. `delimiter` is "" for a workbook,
    a DataFrame or a single column.
    """
    numerals = cells.numerals
    separator = _separator(numerals)
    units = {numerals.forms[shape].unit for shape in numerals.ambiguous}
    is_money = any(re.fullmatch(MONEY, unit) for unit in units)
    if_thousands = OTHER_MARK.get(separator, "")

    points = Counter(dict.fromkeys(others, 2))
    points[MARK_BETWEEN.get(delimiter, "")] += 1
    if units & {"$", "£"} and separator == ",":  # Pesos are written $9.271, so only this way round.
        points["."] += 4
    if delimiter in (",", "") and separator == "." and not is_money and "," not in others:
        points["."] += 2  # This is how programs write numbers.
    elif is_money or _hundreds(numerals) or _share_ending_in_zero(numerals) > 0.5:
        points[if_thousands] += 1  # 48.500 and 19.621 € are more often thousands than thousandths.
    if separator and cells.is_stored.any():  # 7.450 typed among stored numbers such as 5260.
        rows = numerals.having(numerals.ambiguous)
        for mark in ".,":
            points[mark] += round(8 * is_like(numerals.values(mark)[rows], cells.stored).mean())

    mark = max(".,", key=points.__getitem__)
    return mark if points[mark] - points[OTHER_MARK[mark]] >= LEAD else None


def is_like(numbers: Array, seen: Array) -> Array:
    """Whether each number is about the size of those seen, and is whole if all of them are."""
    sizes = np.abs(seen[np.abs(seen) > 0])
    low, high = sizes.min(initial=np.inf) / 3, sizes.max(initial=0) * 3
    is_sized = (low <= np.abs(numbers)) & (np.abs(numbers) <= high)
    return is_sized if (sizes % 1).any() else is_sized & (numbers % 1 == 0)


def _separator(numerals: Numerals) -> str:
    """The point or comma that most of the ambiguous cells have, or "" if there are none."""
    found: Counter[str] = Counter()
    for shape in sorted(numerals.ambiguous):
        found[numerals.forms[shape].separators] += numerals.counts[shape]
    return max(found, key=found.__getitem__, default="")


def _hundreds(numerals: Numerals) -> int:
    """How many cells are like 950, which belongs below 1,250, in a column where none is like 9500."""
    digits: Counter[str] = Counter()
    for shape, form in numerals.forms.items():
        digits[shape[form.digits][:4]] += numerals.counts[shape]
    return digits["999"] if digits["9999"] < 2 else 0


def _share_ending_in_zero(numerals: Numerals) -> float:
    """Among the ambiguous texts."""
    ends = [
        text[numerals.forms[shape].digits].endswith("0")
        for shape in numerals.ambiguous
        for text in numerals.texts_with({shape})
    ]
    return sum(ends) / max(len(ends), 1)

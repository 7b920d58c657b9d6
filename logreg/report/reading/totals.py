"""Find the totals and notes among the data, by what they hold and not by what they are called."""

from collections.abc import Sequence

import numpy as np

from logreg.inputs import Array
from logreg.report.reading.columns import Column
from logreg.report.reading.likeness import COLUMNS, IN_NOTES, Likeness
from logreg.report.reading.subtotals import subtotals_in
from logreg.report.reading.summaries import (
    MEAN,
    NEEDED,
    ODD,
    TOTALS,
    guides_among,
    judge,
    likeness_of,
    matches_of,
    texts_at,
)

FOOT = 10  # Totals and notes are looked for in this many last rows.

# These are amounts of evidence. A foot must have NEEDED in all, and its first row half of that.
GOES_ON = 2.0  # What a row gains by following one that is not data, and data loses by it.
SET_APART = 1.5  # What an empty row above the foot adds.
AT_THE_TOP = -1.5  # Totals are rarer there.


@np.errstate(all="ignore")
def not_data(columns: Sequence[Column], row_numbers: Sequence[int]) -> dict[int, str]:
    """By position, why rows are not data: subtotals, those at the foot, and a total at the top."""
    columns, rows = columns[:COLUMNS], np.arange(len(row_numbers))
    found = dict.fromkeys(subtotals_in(columns, rows), TOTALS)
    found |= _at_the_end(columns, np.delete(rows, list(found)), FOOT, row_numbers)
    top = _at_the_end(columns, np.delete(rows, list(found))[::-1], 1, row_numbers, AT_THE_TOP)
    return found | {at: why for at, why in top.items() if why == TOTALS}


def _at_the_end(
    columns: Sequence[Column], rows: Array, most: int, row_numbers: Sequence[int], prior: float = 0
) -> dict[int, str]:
    """Try each of the last rows as the first that is not data, and keep the best supported foot."""
    first = max(len(rows) - most, 3)
    data, guides = likeness_of(columns, rows[:first]), guides_among(columns, rows)[:2]
    last = {at: texts_at(columns, at) for at in rows[first:].tolist()}
    feet: list[tuple[float, dict[int, str]]] = [(NEEDED, {})]
    for place, start in enumerate(last, first):
        bonus = SET_APART if row_numbers[start] - row_numbers[start - 1] > 1 else 0
        # A foot starts with an odd cell, or with a likely number in a guide. Asking for one of those
        # spares nearly all the work.
        looks = data.looks(last[start])
        likely = (_could_start(c.numbers[start], c.numbers[rows[:place]]) for c in guides)
        is_odd = max(data.evidence(looks, IN_NOTES)) + bonus > ODD
        is_new = not all(look.startswith("usual") for look in looks)
        if is_odd or (is_new and any(likely)):
            feet.append(_foot(columns, rows, place, last, data, prior + bonus))
        data.add(last[start])
    return max(feet, key=lambda foot: foot[0])[1]


def _could_start(value: float, above: Array) -> bool:
    """Whether a number is a statistic of those above it, or is as far beyond them as a sum would be."""
    is_far_beyond = abs(value) > 2 * np.nanmax(np.abs(above), initial=0)
    return bool(is_far_beyond or np.nansum(matches_of(value, above)[MEAN:]))


def _foot(
    columns: Sequence[Column],
    rows: Array,
    place: int,
    last: dict[int, list[str]],
    data: Likeness,
    bonus: float,
) -> tuple[float, dict[int, str]]:
    """The evidence for a foot that starts at this place, and why each of its rows is not data."""
    total, foot, follows = 0.0, {}, False
    for at in rows[place:].tolist():
        # A caption is written once. A word that recurs is a category that the file is sorted by.
        looks = data.looks(last[at], beside=[row for n, row in last.items() if n != at])
        verdict = judge(columns, at, looks, data, rows[:place], follows or bonus > 0)
        follows = verdict.evidence + bonus > (-GOES_ON if follows else NEEDED / 2)
        if follows:
            foot[at] = verdict.why
            total += max(verdict.evidence + bonus, 0)
        elif total < NEEDED:
            break
    return total if follows else total - GOES_ON, foot

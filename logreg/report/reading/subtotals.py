"""Find the rows that sum up a group, all the way through a table."""

from collections.abc import Iterator, Sequence
from itertools import compress, islice

import numpy as np

from logreg.inputs import Array
from logreg.report.reading.columns import Column
from logreg.report.reading.summaries import (
    MEAN,
    NEEDED,
    SUM,
    guides_among,
    judge,
    likeness_of,
    texts_at,
)

CLOSE = {SUM: 0.001, MEAN: 0.015}  # How far rounding moves a subtotal, as a share of it.
ENOUGH = {SUM: NEEDED / 4, MEAN: NEEDED}  # Data is often near a mean, so those need more evidence.


def subtotals_in(columns: Sequence[Column], rows: Array) -> list[int]:
    """The positions of the sums or the means below each group, or of the sums above each."""
    ways = (rows, SUM), (rows[::-1], SUM), (rows, MEAN)
    found = [_below_each_group(columns, *way) for way in ways]
    return max(found, key=len)


def _below_each_group(columns: Sequence[Column], rows: Array, statistic: int) -> list[int]:
    values = guides_among(columns, rows)[0].numbers[rows]
    # A row that repeats the one above looks like the subtotal of a group of one, so those come last.
    for shortest in (2, 1):
        ends = _ends_of_groups(columns, rows, values, shortest, statistic)
        found = list(islice(ends, 4))
        # The second best counts, because the best may be the total of the whole table.
        if len(found) > 1 and sorted(_evidence(columns, rows, found))[-2] > ENOUGH[statistic]:
            found += ends
            if len(found) <= len(rows) / 3 and len(rows) - found[-1] <= 3:
                if statistic == MEAN:  # Among real means, a row of data can pass for one more.
                    found = list(compress(found, np.greater(_evidence(columns, rows, found), 0)))
                return rows[found].tolist()
    return []


def _evidence(columns: Sequence[Column], rows: Array, ends: list[int]) -> list[float]:
    """In small numbers, such as 1, 2 and 3, chance alone gives subtotals. So each row is judged too."""
    data, verdicts, start = likeness_of(columns, np.delete(rows[: ends[-1]], ends[:-1])), [], 0
    for end in ends:
        looks = data.looks(texts_at(columns, rows[end]))
        verdicts.append(judge(columns, rows[end], looks, data, rows[start:end]))
        start = end + 1
    return [verdict.evidence for verdict in verdicts]


def _ends_of_groups(
    columns: Sequence[Column], rows: Array, values: Array, shortest: int, statistic: int
) -> Iterator[int]:
    """The place of each row that sums up those since the last. `values` are a guide's numbers."""
    start, reach = 0, 100
    while reach < 100 * len(rows):
        for size in np.flatnonzero(_is_running(values[start : start + reach], statistic))[:20]:
            if size >= shortest and _sums_up(columns, rows[start : start + size + 1], statistic):
                yield start + int(size)
                start, reach = start + int(size) + 1, 100
                break
        else:
            reach *= 100  # Looking this far ahead from every group would take quadratic time.


def _is_running(values: Array, statistic: int) -> Array:
    """Whether each number is the sum, or the mean, of all those above it."""
    is_known, known = ~np.isnan(values), np.nan_to_num(values)
    above = known.cumsum(axis=0) - known
    if statistic == MEAN:
        above /= is_known.cumsum(axis=0) - is_known
    return np.abs(values - above) < CLOSE[statistic] * np.abs(values)


def _sums_up(columns: Sequence[Column], rows: Array, statistic: int) -> bool:
    """Whether most of the last row's numbers sum up the others. The rest may be ratios."""
    group = np.array([column.numbers[rows] for column in columns]).T
    return bool(_is_running(group, statistic)[-1].sum() > (np.abs(group[-1]) > 0).sum() / 2)

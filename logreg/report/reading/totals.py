"""Find the totals and notes among the data, by what they hold and not by what they are called."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from logreg.inputs import Array
from logreg.report.reading.columns import Column
from logreg.report.reading.likeness import COLUMNS, IN_NOTES, Likeness, together

TOTALS = "totals of other rows"
FOOTNOTES = "notes below the table"

FOOT = 10  # Totals and notes are looked for in this many last rows.
SAMPLE = 60  # So many rows show what data looks like.
# The statistics that a summary row may hold, and how often it holds each. The last five are the
# least, the lower quartile, the median, the upper quartile and the most.
SUM, MEAN, COUNT, LEAST, MOST = 0, 1, 2, 4, 8
SHARES = np.array([0.25, 0.25, 0.1, 0.1, 0.1, 0.02, 0.1, 0.02, 0.1])
IN_ONE_CLASS = np.array([0.05, 0.05, 0.05, 0, 0, 0, 0, 0, 0])  # As in "Total of those who left".
CLOSE = {SUM: 0.001, MEAN: 0.015}  # How far rounding moves a subtotal, as a share of it.

# These are amounts of evidence, as `likeness` defines it.
NEEDED = 2.0  # What a foot must have. Its first row needs half of that.
GOES_ON = 2.0  # What a row gains by following one that is not data, and data loses by it.
SET_APART = 1.5  # What an empty row above the foot adds.
AT_THE_TOP = -1.5  # Totals are rarer there.
LUCK = 1.5  # Some cell is always near some statistic, so each match is worth this much less.


@dataclass(frozen=True, order=True)
class Verdict:
    """The evidence that a row is not data, and what it would be then."""

    evidence: float
    why: str


@np.errstate(all="ignore")
def not_data(columns: Sequence[Column], row_numbers: Sequence[int]) -> dict[int, str]:
    """By position, why rows are not data: subtotals, those at the foot, and a total at the top."""
    columns, rows = columns[:COLUMNS], np.arange(len(row_numbers))
    ways = (rows, SUM), (rows[::-1], SUM), (rows, MEAN)  # Sums can also stand above their groups.
    subtotals = max((_subtotals(columns, *way) for way in ways), key=len)
    found = dict.fromkeys(subtotals, TOTALS)
    found |= _at_the_end(columns, np.delete(rows, list(found)), FOOT, row_numbers)
    top = _at_the_end(columns, np.delete(rows, list(found))[::-1], 1, row_numbers, AT_THE_TOP)
    return found | {at: why for at, why in top.items() if why == TOTALS}


def _at_the_end(
    columns: Sequence[Column], rows: Array, most: int, row_numbers: Sequence[int], prior: float = 0
) -> dict[int, str]:
    """Try each of the last rows as the first that is not data, and keep the best supported foot."""
    first = max(len(rows) - most, 3)
    data, guides = _likeness(columns, rows[:first]), _guides(columns, rows)[:2]
    last = {at: _texts(columns, at) for at in rows[first:].tolist()}
    feet: list[tuple[float, dict[int, str]]] = [(NEEDED, {})]
    for place, start in enumerate(last, first):
        bonus = SET_APART if row_numbers[start] - row_numbers[start - 1] > 1 else 0
        # A foot starts with an odd cell, or with a statistic in a guide. Asking for one of those spares
        # nearly all the work. Any large number is roughly a sum, so that counts only in the last row.
        looks, counted = data.looks(last[start]), SUM if start == rows[-1] else MEAN
        matches = (_matches(c.numbers[start], c.numbers[rows[:place]])[counted:] for c in guides)
        is_odd = max(data.evidence(looks, IN_NOTES)) + bonus > 0.5
        is_new = not all(look.startswith("usual") for look in looks)
        if is_odd or (is_new and any(map(np.nansum, matches))):
            feet.append(_foot(columns, rows, place, last, data, prior + bonus))
        data.add(last[start])
    return max(feet, key=lambda foot: foot[0])[1]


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
        verdict = _judge(columns, at, looks, data, rows[:place], follows or bonus > 0)
        follows = verdict.evidence + bonus > (-GOES_ON if follows else NEEDED / 2)
        if follows:
            foot[at] = verdict.why
            total += max(verdict.evidence + bonus, 0)
        elif total < NEEDED:
            break
    return total if follows else total - GOES_ON, foot


def _judge(
    columns: Sequence[Column],
    at: int,
    looks: list[str],
    data: Likeness,
    others: Array,
    is_below: bool = False,
) -> Verdict:
    """A row may hold any one statistic of the others. Text beside empty cells may be a note.

    If it `is_below` an empty row or one that is not data, one number that is a statistic will do.
    """
    by_look = np.array(data.evidence(looks, IN_NOTES))
    # A caption may stand in a column of names, so new text never speaks for data.
    by_look[np.isin(looks, ["word", "phrase"]) & (by_look < 0)] = 0
    verdicts = [Verdict(-math.inf, TOTALS)]
    has_caption = "word" in looks
    label = np.isin(np.arange(len(columns)), data.labels_in(_texts(columns, at))[-1:])
    groups = [(others, SHARES, np.zeros_like(label))]
    for column in compress(columns, label):
        codes = column.categories.codes
        groups.append((others[codes[others] == codes[at]], IN_ONE_CLASS, label))
    for rows, shares, is_given in groups:
        by_match = np.array([_matches(c.numbers[at], c.numbers[rows]) for c in columns])
        by_match[is_given] = np.nan
        for statistic, own in enumerate(by_match.T):
            # Data has its least and its most too, so a single match of those needs a caption.
            is_telling = is_below or ((has_caption or statistic <= COUNT) and np.nansum(own) > 0)
            if np.isfinite(own).sum() + is_telling > 1:
                cells = np.where(np.isfinite(own) | is_given, np.maximum(by_look, 0), by_look)
                evidence = together((cells + np.nan_to_num(own)).tolist())
                verdicts.append(Verdict(evidence + np.log(shares[statistic]), TOTALS))
    # "(56 rows)" would pass for a number with a unit, so letters count too, unless they are usual.
    new = [
        text for text, look in zip(_texts(columns, at), looks, strict=True) if "usual" not in look
    ]
    if "blank" in looks and (has_caption or any(map(str.isalpha, "".join(new)))):
        verdicts.append(Verdict(together(by_look.tolist()), FOOTNOTES))
    return max(verdicts)


def _matches(value: float, others: Array) -> Array:
    """For each statistic of the others, the evidence that this number is it, or NaN if it is not.

    The evidence is −log of the chance that a cell of data would fall as close to the statistic.
    """
    others = np.sort(others[~np.isnan(others)])
    if np.isnan(value) or len(others) < 2:
        return np.full(len(SHARES), np.nan)
    size = len(others)
    quartiles = np.interp(np.linspace(0, size - 1, 5), np.arange(size), others)
    statistics = np.array([others.sum(), others.mean(), size, others.std(ddof=1), *quartiles])
    miss, rounding = np.abs(value - statistics), _rounding(value)
    is_match = miss <= min(rounding, 0.5) * 1.001
    is_match[SUM] = (
        miss[SUM] < abs(statistics[SUM]) / 4
    )  # A typed sum goes stale as rows are added.
    if not is_match.any():
        return np.full(len(SHARES), np.nan)

    reach = np.maximum(miss, rounding)
    reach[[LEAST, MOST]] = min(rounding, 0.5)  # These are copied, so 100 is not 149 rounded.
    distances = np.abs(others[:: size // 1000 + 1, None] - statistics)
    # If no other number is as close, the chance is scaled from the distance that holds half of them.
    scaled = reach / (2 * np.median(distances, axis=0) + reach)
    as_close = (distances <= reach).sum(axis=0, dtype=float)
    as_close[[LEAST, MOST]] -= 0.6  # One row must hold each of these, so that row counts for less.
    chance = np.maximum(as_close / len(distances), scaled)
    if value > others[-1]:
        chance[SUM] /= size  # Few cells are the largest of all, as a sum is.
    return np.where(is_match, np.maximum(-np.log(chance + 1e-6) - LUCK, 0), np.nan)


def _guides(columns: Sequence[Column], rows: Array) -> list[Column]:
    """Totals show best in a column with a number in the last row, and with many values."""

    def merit(column: Column) -> tuple[bool, int]:
        return np.isfinite(column.numbers[rows[-1]]), len(np.unique(column.numbers[:200]))

    return sorted(columns, key=merit, reverse=True)


def _subtotals(columns: Sequence[Column], rows: Array, statistic: int) -> list[int]:
    """Rows that each hold the sums, or the means, of the rows since the last, all the way through."""
    values = _guides(columns, rows)[0].numbers[rows]
    # The first one sums up all the rows before it. Most tables have no such row.
    firsts = np.flatnonzero(_is_running(values, statistic))[:10]
    if not any(_sums_up(columns, rows[: at + 1], statistic) for at in firsts):
        return []
    # A row that repeats the one above looks like the subtotal of a group of one, so those come last.
    for shortest in (2, 1):
        ends = [-1]
        while end := _end_of_group(columns, rows, values, ends[-1] + 1, shortest, statistic):
            ends.append(end)
        found = ends[1:]
        if 1 < len(found) <= len(rows) / 3 and len(rows) - found[-1] <= 3:
            # In small numbers, such as 1, 2 and 3, chance alone can give this pattern.
            data = _likeness(columns, np.delete(rows[: found[-1]], found[:-1]))
            verdicts = [
                _judge(columns, at, data.looks(_texts(columns, at)), data, rows[start + 1 : end])
                for (start, end), at in zip(pairwise(ends), rows[found[:4]], strict=False)
            ]
            if sorted(verdicts)[-2].evidence > NEEDED / 4:  # The best may be the grand total.
                return rows[found].tolist()
    return []


def _end_of_group(
    columns: Sequence[Column], rows: Array, values: Array, start: int, shortest: int, statistic: int
) -> int:
    """The place of the first row that sums up those from `start`, or 0 if none does."""
    # Most groups are short, and looking far ahead from each would take quadratic time.
    for reach in (100, 10_000, len(rows)):
        for size in np.flatnonzero(_is_running(values[start : start + reach], statistic))[:20]:
            if size >= shortest and _sums_up(columns, rows[start : start + size + 1], statistic):
                return start + int(size)
    return 0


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


def _likeness(columns: Sequence[Column], rows: Array) -> Likeness:
    return Likeness(_texts(columns, at) for at in rows[:: len(rows) // SAMPLE + 1].tolist())


def _texts(columns: Sequence[Column], at: int) -> list[str]:
    return [column.text_at(at) for column in columns]


def _rounding(value: float) -> float:
    """Half of the last place that a number shows: 0.005 for 1.25, and 50 for 3100."""
    places = next((n for n in range(-2, 10) if round(value, n) == value), 10)
    return 0.5 * 10.0**-places

"""Find the totals and notes among the data, by what they hold and not by what they are called."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from logreg.inputs import Array
from logreg.report.reading.columns import Column
from logreg.report.reading.likeness import COLUMNS, IN_NOTES, Likeness, together

TOTALS = "totals of other rows"
FOOTNOTES = "notes below the table"

FOOT = 10  # Totals and notes are looked for in this many last rows.
SAMPLE = 60  # So many rows show what data looks like.
STATISTICS = (np.sum, np.mean, np.median, np.min, np.max, partial(np.std, ddof=1), len)
SHARES = (0.25, 0.25, 0.1, 0.1, 0.1, 0.1, 0.1)  # How often a summary row holds each of them.

# These are amounts of evidence, as `likeness` defines it.
NEEDED = 2.0  # What one row at the foot must have. Its neighbours there need less.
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
    columns, everything = columns[:COLUMNS], np.arange(len(row_numbers))
    found = dict.fromkeys(_subtotals(columns), TOTALS)
    found |= _at_the_end(columns, np.delete(everything, list(found)), FOOT, row_numbers)
    top = _at_the_end(columns, np.delete(everything, list(found))[::-1], 1, row_numbers, AT_THE_TOP)
    return found | {at: why for at, why in top.items() if why == TOTALS}


def _at_the_end(
    columns: Sequence[Column], rows: Array, most: int, row_numbers: Sequence[int], prior: float = 0
) -> dict[int, str]:
    """Try each of the last rows as the first that is not data, and keep the best supported foot."""
    first = max(len(rows) - most, 3)
    data = _likeness(columns, rows[:first])
    last = {at: _texts(columns, at) for at in rows[first:].tolist()}
    feet: list[dict[int, Verdict]] = [{}]
    for place, start in enumerate(last, first):
        # A foot of several rows starts with an odd cell. Asking for one spares nearly all the work.
        if start == rows[-1] or max(data.evidence(data.looks(last[start]), IN_NOTES)) > 0.5:
            is_apart = row_numbers[start] - row_numbers[start - 1] > 1
            bonus = prior + (SET_APART if is_apart else 0)
            feet.append(_foot(columns, rows, place, last, data, bonus))
        data.add(last[start])
    best = max(feet, key=lambda foot: sum(verdict.evidence for verdict in foot.values()))
    return {at: verdict.why for at, verdict in best.items()}


def _foot(
    columns: Sequence[Column],
    rows: Array,
    place: int,
    last: dict[int, list[str]],
    data: Likeness,
    bonus: float,
) -> dict[int, Verdict]:
    """The rows from this place on that are unlike the data above, if one of them surely is."""
    foot, is_sure = {}, False
    for at in rows[place:].tolist():
        # A caption is written once. A word that recurs is a category that the file is sorted by.
        looks = data.looks(last[at], beside=[row for n, row in last.items() if n != at])
        verdict = _judge(columns, at, looks, data, rows[:place])
        evidence = verdict.evidence + bonus
        if evidence > (0 if is_sure else NEEDED / 2):
            foot[at] = Verdict(evidence, verdict.why)
            is_sure = is_sure or evidence > NEEDED
        elif not is_sure:
            break
    return foot if is_sure else {}


def _judge(
    columns: Sequence[Column], at: int, looks: list[str], data: Likeness, others: Array
) -> Verdict:
    """A row may hold any one statistic of the others. Text beside empty cells may be a note."""
    by_look = np.array(data.evidence(looks, IN_NOTES))
    # A caption may stand in a column of names, so new text never speaks for data.
    by_look[np.isin(looks, ["word", "phrase"]) & (by_look < 0)] = 0
    by_match = np.array([_matches(c.numbers[at], c.numbers[others]) for c in columns])
    verdicts = [Verdict(-math.inf, TOTALS)]
    for statistic, share, own in zip(STATISTICS, SHARES, by_match.T, strict=True):
        # Data has its least and its most too, so a single match needs a caption, or to be a sum or mean.
        is_telling = "word" in looks or statistic in (np.sum, np.mean)
        if np.isfinite(own).sum() > 1 or (is_telling and np.nansum(own) > 0):
            cells = np.where(np.isfinite(own), np.maximum(by_look, 0), by_look)
            evidence = together((cells + np.nan_to_num(own)).tolist()) + math.log(share)
            verdicts.append(Verdict(evidence, TOTALS))
    # "(56 rows)" would pass for a number with a unit, so letters count too, unless they are usual.
    new = [
        text for text, look in zip(_texts(columns, at), looks, strict=True) if "usual" not in look
    ]
    if "blank" in looks and ("word" in looks or any(map(str.isalpha, "".join(new)))):
        verdicts.append(Verdict(together(by_look.tolist()), FOOTNOTES))
    return max(verdicts)


def _matches(value: float, others: Array) -> Array:
    """For each statistic of the others, the evidence that this number is it, or NaN if it is not.

    The evidence is −log of the chance that a cell of data would fall as close to the statistic.
    """
    others = others[~np.isnan(others)]
    if np.isnan(value) or len(others) < 2:
        return np.full(len(STATISTICS), np.nan)
    statistics = np.array([statistic(others) for statistic in STATISTICS])
    miss, rounding = np.abs(value - statistics), _rounding(value)
    is_match = miss <= min(rounding, 0.5) * 1.001
    is_match[0] = miss[0] < abs(statistics[0]) / 4  # A typed sum goes stale as rows are added.
    if not is_match.any():
        return np.full(len(STATISTICS), np.nan)

    reach = np.maximum(miss, rounding)
    distances = np.abs(others[:: len(others) // 1000 + 1, None] - statistics)
    # If no other number is as close, the chance is scaled from the distance that holds half of them.
    scaled = reach / (2 * np.median(distances, axis=0) + reach)
    chance = np.maximum((distances <= reach).mean(axis=0), scaled)
    if value > others.max():
        chance[0] /= len(others)  # Few cells are the largest of all, as a sum is.
    return np.where(is_match, np.maximum(-np.log(chance + 1e-6) - LUCK, 0), np.nan)


def _subtotals(columns: Sequence[Column]) -> list[int]:
    """Rows that each hold the sums of the rows since the last, all the way down the table."""
    # They show best in a column with a number in the last row, and with many values.
    guide = max(
        columns, key=lambda c: (np.isfinite(c.numbers[-1]), len(np.unique(c.numbers[:200])))
    )
    values = np.nan_to_num(guide.numbers)
    # The first subtotal is the sum of all the rows before it. Most tables have no such row.
    firsts = np.flatnonzero(np.isclose(2 * values, np.cumsum(values), rtol=1e-3) & (values != 0))
    if not any(_holds_sums(columns, 0, at) for at in firsts[:10]):
        return []
    # A row that repeats the one above looks like the subtotal of a group of one, so those come last.
    for shortest in (2, 1):
        found = list(_running_sums(columns, values, shortest))
        if 1 < len(found) <= len(values) / 3 and len(values) - found[-1] <= 3:
            # In small numbers, such as 1, 2 and 3, chance alone can give this pattern.
            data = _likeness(columns, np.delete(np.arange(found[-1]), found[:-1]))
            looks = data.looks(_texts(columns, found[0]))
            if _judge(columns, found[0], looks, data, np.arange(found[0])).evidence > NEEDED / 2:
                return found
    return []


def _running_sums(columns: Sequence[Column], values: Array, shortest: int) -> Iterator[int]:
    start, running = 0, 0.0
    for at, value in enumerate(values.tolist()):
        is_sum = value and at - start >= shortest and math.isclose(value, running, rel_tol=1e-3)
        if is_sum and _holds_sums(columns, start, at):
            yield at
            start, running = at + 1, 0.0
        else:
            running += value


def _holds_sums(columns: Sequence[Column], start: int, at: int) -> bool:
    """Whether most of a row's numbers are the sums of the rows from `start`. The rest may be ratios."""
    group = np.array([column.numbers[start : at + 1] for column in columns])
    is_sum = np.isclose(group[:, -1], np.nansum(group[:, :-1], axis=1), rtol=1e-3)
    return bool(is_sum[np.abs(group[:, -1]) > 0].mean() > 0.5)


def _likeness(columns: Sequence[Column], rows: Array) -> Likeness:
    return Likeness(_texts(columns, at) for at in rows[:: len(rows) // SAMPLE + 1].tolist())


def _texts(columns: Sequence[Column], at: int) -> list[str]:
    return [column.text_at(at) for column in columns]


def _rounding(value: float) -> float:
    """Half of the last place that a number shows: 0.005 for 1.25, and 50 for 3100."""
    places = next((n for n in range(-2, 10) if round(value, n) == value), 10)
    return 0.5 * 10.0**-places

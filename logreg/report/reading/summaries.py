"""Does one row sum up the others? Its numbers are matched against their statistics."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from logreg.inputs import Array
from logreg.report.reading.columns import Column
from logreg.report.reading.likeness import IN_NOTES, Likeness, together

TOTALS = "totals of other rows"
FOOTNOTES = "notes below the table"
STALE = 0.25  # A typed sum goes stale as rows are added, so it may be off by this share.
SAMPLE = 60  # So many rows show what data looks like.

# For each statistic: how often a summary holds it, and a summary of one class; and the least chance
# that data holds it too. Sorting puts ties at the ends, and a row's index counts the rows above it.
# The last line scales the shares for a row with a label, and no odd word or blank. Such a row is
# nearly always a case, and if it holds the means, that is because its gaps were filled with them.
# fmt: off
STATISTICS = SUM, COUNT, MEAN, SPREAD, LEAST, LOWER_QUARTILE, MEDIAN, UPPER_QUARTILE, MOST = range(9)
SHARES, IN_ONE_CLASS, LEAST_CHANCE, IF_LABELLED = np.array([
           (0.25, 0.1,   0.25, 0.1,    0.1,   0.02,           0.1,    0.02,           0.1),
           (0.05, 0.05,  0.05, 0,      0,     0,              0,      0,              0),
           (1e-6, 0.01,  1e-6, 1e-6,   0.01,  0.01,           0.01,   0.01,           0.01),
           (0.02, 0.02,  0,    0.02,   0.2,    0.02,           0,      0.02,           0.2),
])
# fmt: on

# These are amounts of evidence, as `likeness` defines it.
NEEDED = 2.0  # With this much, a row is not data.
ODD = 0.5  # A cell with more than this stands out from its column.
LUCK = 1.5  # Some cell is always near some statistic, so each match is worth this much less.


@dataclass(frozen=True, order=True)
class Verdict:
    """The evidence that a row is not data, and what it would be then."""

    evidence: float
    why: str


def judge(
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
    label = np.isin(np.arange(len(columns)), data.labels_in(texts_at(columns, at))[-1:])
    is_odd = is_below or (by_look[np.not_equal(looks, "number")] > ODD).any()
    scale, stale = (IF_LABELLED, 0.001) if label.any() and not is_odd else (1, STALE)
    groups = [(others, SHARES * scale, np.zeros_like(label))]
    for column in compress(columns, label):
        codes = column.categories.codes
        groups.append((others[codes[others] == codes[at]], IN_ONE_CLASS * scale, label))
    for rows, shares, is_given in groups:
        by_match = np.array([matches_of(c.numbers[at], c.numbers[rows], stale) for c in columns])
        by_match[is_given] = np.nan
        for statistic, own in enumerate(by_match.T):
            # Data has its least and its most too, so a single match of those needs a caption.
            is_telling = is_below or ((has_caption or statistic <= MEAN) and np.nansum(own) > 0)
            if np.isfinite(own).sum() + is_telling > 1:
                cells = np.where(np.isfinite(own) | is_given, np.maximum(by_look, 0), by_look)
                evidence = together((cells + np.nan_to_num(own)).tolist())
                verdicts.append(Verdict(evidence + np.log(shares[statistic]), TOTALS))
    # "(56 rows)" would pass for a number with a unit, so letters count too, unless they are usual.
    new = [
        text for text, look in zip(texts_at(columns, at), looks, strict=True) if "usual" not in look
    ]
    if "blank" in looks and (has_caption or any(map(str.isalpha, "".join(new)))):
        verdicts.append(Verdict(together(by_look.tolist()), FOOTNOTES))
    return max(verdicts)


def matches_of(value: float, others: Array, stale: float = STALE) -> Array:
    """For each statistic of the others, the evidence that this number is it, or NaN if it is not.

    The evidence is −log of the chance that a cell of data would fall as close to the statistic.
    """
    others = others[~np.isnan(others)]
    if np.isnan(value) or len(others) < 2:
        return np.full(len(STATISTICS), np.nan)
    size = len(others)
    quartiles = np.quantile(others, [0, 0.25, 0.5, 0.75, 1])
    statistics = np.array([others.sum(), size, others.mean(), others.std(ddof=1), *quartiles])
    miss, rounding = np.abs(value - statistics), _rounding(value)
    is_match = miss <= min(rounding, 0.5) * 1.001
    is_match[SUM] = miss[SUM] < abs(statistics[SUM]) * stale
    if not is_match.any():
        return np.full(len(STATISTICS), np.nan)

    reach = np.maximum(miss, rounding)
    reach[[COUNT, LEAST, MOST]] = min(rounding, 0.5)  # These are exact, so 100 is not 149 rounded.
    distances = np.abs(others[:: size // 1000 + 1, None] - statistics)
    # If no other number is as close, the chance is scaled from the distance that holds half of them.
    scaled = reach / (2 * np.median(distances, axis=0) + reach)
    as_close = (distances <= reach).sum(axis=0, dtype=float)
    as_close[[LEAST, MOST]] -= 0.6  # One row must hold each of these, so that row counts for less.
    chance = np.maximum(as_close / len(distances), scaled)
    if value > statistics[MOST]:
        chance[SUM] /= size  # Few cells are the largest of all, as a sum is.
    return np.where(
        is_match, np.maximum(-np.log(np.maximum(chance, LEAST_CHANCE)) - LUCK, 0), np.nan
    )


def guides_among(columns: Sequence[Column], rows: Array) -> list[Column]:
    """Totals show best in a column with a number in the last row, and with many values."""

    def merit(column: Column) -> tuple[bool, int]:
        return np.isfinite(column.numbers[rows[-1]]), len(np.unique(column.numbers[:200]))

    return sorted(columns, key=merit, reverse=True)


def likeness_of(columns: Sequence[Column], rows: Array) -> Likeness:
    return Likeness(texts_at(columns, at) for at in rows[:: len(rows) // SAMPLE + 1].tolist())


def texts_at(columns: Sequence[Column], at: int) -> list[str]:
    return [column.text_at(at) for column in columns]


def _rounding(value: float) -> float:
    """Half of the last place that a number shows: 0.005 for 1.25, and 50 for 3100."""
    places = next((n for n in range(-2, 10) if round(value, n) == value), 10)
    return 0.5 * 10.0**-places

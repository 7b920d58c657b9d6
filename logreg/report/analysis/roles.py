"""Decide, for one column, whether it is a feature, and if it is not, why."""

from dataclasses import dataclass, replace

import numpy as np

from logreg.display.wording import listed, quoted
from logreg.inputs import Array
from logreg.report.analysis import names
from logreg.report.analysis.recipe import common_codes
from logreg.report.reading import Column
from logreg.report.reading.columns import FEW_VALUES

# Days as a spreadsheet counts them, 20240131, and seconds or milliseconds since 1970.
DATE_RANGES = ((1e4, 6e4), (1.9e7, 2.1e7), (5e8, 3e9), (5e11, 3e12))
ENOUGH = 20  # In fewer rows, a pattern can be chance.
IDENTIFIER = "it is an identifier: nearly every row has its own value"
OVERRULE = "That is a guess: if it is a measurement, add it to features"
NUMBERED = f"its numbers look like identifiers. {OVERRULE}"
SERIAL = f"it looks like a row number or a serial number. {OVERRULE}"
RESTATES = "it gives the label away: its value settles the label in every row"
NAMED_ONCE = (
    "each value is written once, above empty cells, as in a pivot table. "
    "If it holds for the rows below it, write it in each of them"
)
DATES = "it holds dates or times. To use it, add a column of numbers, such as days since the start"


@dataclass(frozen=True)
class Role:
    """`objection` says why a column is left out. The reader can overrule it, unless it is `unusable`."""

    column: Column
    categorical: bool
    objection: str = ""
    unusable: bool = False
    guess: bool = False  # The objection is dropped if there would be no features at all.

    @property
    def values(self) -> Array:
        """Numbers, or the codes of categories, with NaN for a gap."""
        if not self.categorical:
            return self.column.numbers
        codes = self.column.categories.codes
        return np.where(codes < 0, np.nan, codes)


def role_of(
    column: Column, y: Array, as_categories: bool = False, counts: Array | None = None
) -> Role:
    """`y` is -1 in the rows that cannot be used. `counts` says how many times each row occurs."""
    if column.kind == "empty":
        return Role(column, False, "it is empty", unusable=True)
    if as_categories:
        column = column.as_categories()
    if column.kind == "dates":
        return Role(column, False, DATES, unusable=True)
    if column.kind == "unclear":
        return Role(column, False)
    if column.kind == "mixed":
        example = quoted(column.text_at(column.strays[0]))
        advice = "Write them as plain numbers, or list in gaps what means that there is none"
        return Role(column, False, f"it mixes numbers with text such as {example}. {advice}")
    if _names_each_group_once(column):
        return Role(column, True, NAMED_ONCE, unusable=True)
    if _is_ticked_or_blank(column):
        column = column.as_ticks()

    rows = np.flatnonzero(y >= 0)
    if counts is not None:
        # No rule here asks for more than 50 rows, so more repeats than that would change nothing.
        rows = np.repeat(rows, np.minimum(counts[rows], 50).astype(np.intp))
    if column.kind == "numbers" and _named_as_codes(column):
        if column.variety > max(0.9 * len(rows), ENOUGH):
            return Role(column, False, NUMBERED)
        role = _judge(column.as_categories(), y, rows)
        # It is only the name that makes these numbers codes, so the reader can still use them.
        return Role(column, False, role.objection) if role.unusable and column.variety > 1 else role
    return _judge(column, y, rows)


def _judge(column: Column, y: Array, rows: Array) -> Role:
    """The role of a column of numbers or of categories, going by these rows."""
    role = Role(column, column.meaning.is_categorical)
    values = role.values[rows]
    values, labels = values[~np.isnan(values)], y[rows][~np.isnan(values)]
    if not len(values):
        return replace(role, objection="it is empty", unusable=True)
    if values.min() == values.max():
        return replace(role, objection=_constant(column), unusable=True)
    if role.categorical:
        if objection := _against_categories(column, values.astype(int)):
            return replace(role, objection=objection, unusable=True)
    elif found := _against_numbers(column, names.words_in(column.name), values):
        return found
    if _restates(values, labels, role.categorical):
        return replace(role, objection=RESTATES, guess=True)
    return role


def _is_ticked_or_blank(column: Column) -> bool:
    if not column.gaps.any() or column.variety > FEW_VALUES:
        return False
    if column.kind == "numbers" and len(column.strays):
        return False
    return len(column.categories.names) == 1


def _names_each_group_once(column: Column) -> bool:
    """Whether no value repeats, and each heads a run of gaps that starts at the first row."""
    if column.kind != "text" or column.gaps[0]:
        return False
    places = np.flatnonzero(~column.gaps)
    runs = np.diff(places, append=len(column.gaps))
    return bool(len(places) > 1 and np.median(runs) > 1 and column.variety == len(places))


def _named_as_codes(column: Column) -> bool:
    name, numbers = names.words_in(column.name), column.numbers[~np.isnan(column.numbers)]
    if names.says_phone(name):
        return len(numbers) > 0 and numbers.min() >= 100_000
    return names.says_code(name) and _whole(numbers)


def _constant(column: Column) -> str:
    why = "it has the same value wherever there is a label"
    if not column.categories.merged or column.meaning.match_case:
        return why
    setting = {column.name: {"match_case": True}}
    return (
        f"{why}, as {listed(column.categories.merged[0], 4)} count as one. "
        f"If case matters, read the table with columns={setting!r}"
    )


def _whole(numbers: Array) -> bool:
    return not (numbers > np.floor(numbers)).any()


def _against_categories(column: Column, codes: Array) -> str:
    counts = np.bincount(codes)
    common, different = common_codes(codes), np.count_nonzero(counts)
    if counts[common].sum() >= len(codes) / 2:
        is_lopsided = len(common_codes(codes, pooled=True)) < 2
        return "nearly every row has the same value" if is_lopsided else ""
    some = column.categories.names[:200]
    if sum(name.count(" ") for name in some) >= 2 * len(some):
        return "it is free text, with too few repeats to learn from"
    if different > 0.9 * len(codes):
        return IDENTIFIER
    return f"it has {different:,} different values, too many to learn a weight for each"


def _against_numbers(column: Column, name: list[str], values: Array) -> Role | None:
    """Being sorted counts for nothing: a file may as well be sorted by income as by customer."""
    low, high, n = values.min(), values.max(), len(values)
    if names.says_date(name) and any(start <= low and high <= end for start, end in DATE_RANGES):
        return Role(column, False, DATES)
    if not _whole(values) or low < 0 or column.unit:
        return None
    different = np.unique(values)
    shortest, longest = len(f"{low:.0f}"), len(f"{high:.0f}")
    digits = shortest if shortest == longest else 0
    # Row numbers start at 0 or 1, and serial numbers at 100 or more. Both leave few numbers out.
    dense = len(different) == n and high - low < 1.5 * n and (low in (0, 1) or low >= 100)
    serial, which = names.says_serial(name), names.says_which(name)
    if dense and (serial or which):
        return Role(column, False, SERIAL)
    if (serial or which) and len(different) > 0.9 * n and (n >= ENOUGH or digits >= 4):
        return Role(column, False, NUMBERED)
    if which and digits >= 4 and len(different) >= ENOUGH:  # Each may have several rows.
        return Role(column, False, NUMBERED)
    if len(different) < max(n, ENOUGH) or names.says_amount(name):
        return None
    if dense or digits >= 9 or (digits >= 5 and _handed_out(different)):
        return Role(column, False, SERIAL if dense else NUMBERED, guess=True)
    return None


def _handed_out(different: Array) -> bool:
    """Whether sorted numbers, none repeated, are too even or too close to have been measured."""
    steps = np.diff(different)
    if not (steps % 5).any():  # Round steps are chosen, like the doses in a trial.
        return False
    # So many measurements in this range would have about this many repeats by chance.
    repeats = len(different) ** 2 / (2 * steps.sum())
    return bool(np.ptp(steps) == 0 or repeats > 10)


def _restates(values: Array, y: Array, categorical: bool) -> bool:
    """Whether no category has both classes, or one number marks one class, like a refund of 0."""
    sides = values[y == 0], values[y == 1]
    if len(y) < ENOUGH or min(map(len, sides)) < 5:
        return False
    if categorical:
        return not np.intersect1d(*sides).size
    return any(np.ptp(own) == 0 and own[0] not in other for own, other in (sides, sides[::-1]))

"""Tables of counts, in which one row stands for many."""

import numpy as np

from logreg.display.wording import quoted
from logreg.inputs import Array
from logreg.report.analysis.sample import fingerprints, how_many_differ
from logreg.report.analysis.target import Target
from logreg.report.reading import Column, Table

MOST_IN_ALL = 10**12
NAMES = {"count", "counts", "n", "freq", "frequency"}


def read_counts(table: Table, name: object, label: object) -> Array:
    """How many times each row occurs. With no `name`, each occurs once."""
    if name is None or name is False:
        return np.ones(len(table), dtype=np.int64)
    if not isinstance(name, str | int) or name is True:
        raise ValueError('counts must be the name of one column, as in counts="applicants".')
    column = table[name]
    if column.name == table[label].name:
        raise ValueError(
            f"{quoted(column.name)} is the label, so it cannot hold the counts too. A table of "
            "counts has a row for each class in each group, and a column that says how many."
        )
    counts = np.where(is_faulty(table), 1, column.numbers)
    if len(wrong := np.flatnonzero(~_are_counts(counts))):
        at = int(wrong[0])
        found = "a gap" if column.gaps[at] else quoted(column.text_at(at))
        raise ValueError(
            f"The counts in {quoted(column.name)} must be whole numbers, 0 or more, but row "
            f"{table.row_numbers[at]} has {found}. Write how many examples that row stands for."
        )
    if not 0 < counts.sum() <= MOST_IN_ALL:
        raise ValueError(
            f"The counts in {quoted(column.name)} add up to {counts.sum():,.0f}. "
            f"The total must be above 0, and at most {MOST_IN_ALL:,}."
        )
    return counts.astype(np.int64)


def is_faulty(table: Table) -> Array:
    """Whether each row could not be read."""
    if not table.faults:
        return np.zeros(len(table), bool)
    return np.isin(table.row_numbers, list(table.faults))


def likely_counts(table: Table, target: Target) -> str | None:
    """The name of a column that looks as if it counts the rows, if there is one.

    In a table of counts the other columns describe a group. A group never has two rows with the
    same label, and most groups have a row for more than one. Among individuals that takes a
    matched design, since a group large enough for both labels would soon repeat one.
    """
    others = [column for column in table.columns if column.name != target.name]
    candidates = [column for column in others if _could_count(column)]
    if not candidates or len(table) < 4:
        return None
    # A column with a new value in most rows, such as a percentage, describes no group.
    parts = {
        column.name: fingerprints(_as_floats(column), at)
        for at, column in enumerate(others)
        if 1 < column.variety <= 0.65 * len(table)
    }
    all_parts = sum(parts.values(), np.zeros(len(table), np.uint64))
    labels = fingerprints(_as_floats(table[target.name]), len(others))

    def counts_the_groups(column: Column) -> bool:
        groups = all_parts - parts.get(column.name, np.uint64(0))
        different = how_many_differ(groups)
        most = 0.9 if column.name.casefold() in NAMES else 0.65
        if not 1 < different <= most * len(table):
            return False
        return how_many_differ(groups + labels) == len(table)

    found = list(filter(counts_the_groups, reversed(candidates)))
    found.sort(key=lambda column: column.name.casefold() not in NAMES)
    return found[0].name if found else None


def question_about(name: str) -> str:
    """What to ask about a column that looks like counts."""
    return (
        f"This looks like a table of counts: does {quoted(name)} say how many examples each row "
        f"stands for? If so, set counts={name!r}. If each row is one example, set counts=False."
    )


def _are_counts(numbers: Array) -> Array:
    return (numbers >= 0) & (numbers == np.floor(numbers))


def _could_count(column: Column) -> bool:
    """A column that only numbers the rows does not count them."""
    numbers = column.numbers[~column.gaps]
    if column.kind != "numbers" or not _are_counts(numbers).all() or np.ptp(numbers) == 0:
        return False
    return not (np.diff(numbers) == 1).all()


def _as_floats(column: Column) -> Array:
    if column.kind == "numbers":
        return np.nan_to_num(column.numbers, nan=np.inf)
    return column.categories.codes

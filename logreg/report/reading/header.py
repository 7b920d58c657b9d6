"""Find the column names among the rows at the top of a file that do not look like data."""

import re
from itertools import pairwise, zip_longest
from statistics import median_high

from logreg.report.reading import words
from logreg.report.reading.likeness import (
    IN_HEADINGS,
    IN_NAMES,
    IN_NOTES,
    Likeness,
    look_of,
    together,
)
from logreg.report.reading.numbers import number_in

TOP = 40  # The data starts within this many rows.
# Evidence that holds before any cell is weighed: most files have a row of names, which seldom has
# a number in it, and few files have more headings than that.
FOR_NAMES, FOR_NAMES_WITH_NUMBERS, FOR_EACH_HEADING = 6.5, 2.6, -1.5
AS_NAMES = {"number": "word", "usual value": "usual word"}

Rows = dict[int, list[str]]


def headings_in(rows: Rows) -> Rows:
    """The rows above the data: titles, names, units and descriptions.

    Each row is compared with those below it. The last heading is where the evidence so far peaks.
    """
    width = max(map(len, rows.values()))
    padded = [row + [""] * (width - len(row)) for row in rows.values()]
    first_wide = next((row for row in padded if row.count("") < width / 2), padded[0])
    worded = [row for row in padded if "number" not in map(look_of, row)]
    # Headings that are repeated further down must not make themselves look usual.
    ignored = worded if len(worded) < len(rows) / 2 else [first_wide]

    below = Likeness()
    as_heading, as_title = [0.0] * len(rows), [0.0] * len(rows)
    for at, row in reversed(list(enumerate(padded))):
        looks = below.looks(row)
        is_series = row is first_wide and _is_series(row) and {"word", "number"} & set(looks)
        if is_series:
            looks = [AS_NAMES.get(look, look) for look in looks]
        shares = IN_NAMES if is_series or (row is first_wide and row in worded) else IN_HEADINGS
        as_heading[at] = together(below.evidence(looks, shares)) + FOR_EACH_HEADING
        as_title[at] = together(below.evidence(looks, IN_NOTES)) + FOR_EACH_HEADING
        if row not in ignored:
            below.add(row)

    totals, above, for_names = [0.0], 0.0, 0.0
    for at, row in enumerate(padded[: min(TOP, max(len(rows) - 1, 1))]):  # One row must be data.
        # A row can hold the names only as far as it has a different word for each column.
        own = FOR_NAMES if row in worded else FOR_NAMES_WITH_NUMBERS
        for_names = max(for_names, own * len(_different(row)) / width)
        totals.append(for_names + above + as_heading[at])
        above += max(as_heading[at], as_title[at])
    return dict(list(rows.items())[: totals.index(max(totals))])


def row_of_names(headings: Rows, data: list[list[str]]) -> int:
    """The heading that comes nearest to a different word for each of the data's columns, or 0.

    Of equals it is the first, because units and descriptions follow the names. But a detail such as
    "Site, Leeds" is as wide as a table of two columns. There it is the last of the least wordy.
    """
    if not headings or not data:
        return min(headings, default=0)
    if max(map(_filled, headings.values())) <= median_high(map(_filled, data)) / 2:
        return 0  # There are titles, but no names.
    width = median_high(map(len, data))

    def misfit(n: int) -> tuple[int, ...]:
        cells = _different(headings[n])
        blank_rows_below = sum(m not in headings for m in range(n, min(max(headings), n + TOP)))
        figures = sum(not any(map(str.isalpha, cell)) for cell in cells)
        among_equals = (len(re.findall(r"\W", "".join(cells))), -n) if width <= 2 else (n,)
        return abs(len(cells) - width), blank_rows_below, figures, *among_equals

    return min(headings, key=misfit)


def names_from(headings: Rows, header: int) -> list[str]:
    """The header's cells, completed from the rows next to it if the names take two rows."""
    names = headings[header]
    above, below = headings.get(header - 1, []), headings.get(header + 1, [])
    if len(_different(above)) > 1:
        return _under_groups(above, names)
    # A group's name is followed by blanks, and the names of its columns are below.
    own = list(names)
    for at in range(1, min(len(names), len(below))):
        if below[at].strip() and not names[at].strip():
            own[at - 1 : at + 1] = below[at - 1 : at + 1]
    return names if own == names else _under_groups(names, own)


def could_be_data(names: list[str], data: list[list[str]]) -> bool:
    """Whether every name is also a value in its column, as a lone one may be."""
    others = Likeness(row for row in data if row != names)
    return len(names) == 1 or all(look.startswith("usual") for look in others.looks(names))


def _under_groups(groups: list[str], names: list[str]) -> list[str]:
    """A group's name fills a blank below it, or tells twins apart."""
    found, group = [], ""
    for name, over in zip_longest(names, groups[: len(names)], fillvalue=""):
        group = over.strip() or group
        if not name.strip():
            found.append(over)
        else:
            found.append(f"{group} {name}" if names.count(name) > 1 else name)
    return found


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _different(row: list[str]) -> set[str]:
    return set(map(words.key, row)) - {""}


def _is_series(row: list[str]) -> bool:
    """Whether a row's numbers rise in even steps, as names do: 0, 1, 2 or 400, 410, 420, or years."""
    numbers = [number_in(cell) for cell in row[:10] if look_of(cell) == "number"]
    steps = {round(later - earlier, 6) for earlier, later in pairwise(numbers)}
    return steps == {1} or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)

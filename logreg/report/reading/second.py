"""Read a second table by the meanings of the first, with a line for every one of its rows."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from logreg.inputs import Array
from logreg.report.reading import layout, words
from logreg.report.reading.cells import Cells, as_text
from logreg.report.reading.columns import BLANK, Column
from logreg.report.reading.marks import MARK_BETWEEN, is_like
from logreg.report.reading.numbers import OTHER_MARK
from logreg.report.reading.summaries import TOTALS
from logreg.report.reading.table import Table

UNSEEN = -2  # The code of a category that the first table does not have.
HOLDS_TOTALS = "the row holds totals of other rows"
# A row that was skipped for one of these reasons is listed, with the reason.
NOT_A_CASE = {
    TOTALS: HOLDS_TOTALS,
    layout.NAMES_AGAIN: "the row repeats the column names",
}


def with_every_row(table: Table, needed: Collection[str]) -> Table:
    """The table with all the rows below its names, whatever they look like, and blank ones too.

    A small table gives few clues to its layout. So if the `needed` names are not its columns', but
    are in a row that was skipped or in the first of the data, that row is the header.
    """
    names = table.names
    header = next((n for n, row in table.skipped.items() if row.why == layout.NAMES), None)
    if not all(name in table for name in needed):
        top = {n: list(map(as_text, row.cells)) for n, row in table.skipped.items()}
        if table.source and len(table) > 1:
            top[table.row_numbers[0]] = [column.text_at(0) for column in table.columns]
        for n, texts in top.items():
            written = layout.unique_names(texts)[0]
            if texts[-1] and all(words.find_name(name, written) for name in needed):
                names, header = written, n
    if header is None and not table.skipped:
        return table

    below = [n for n, row in table.skipped.items() if row.why != layout.ABOVE]
    start = min([table.row_numbers[0], *below]) if header is None else header + 1
    rows = range(start, max([table.row_numbers[-1], *table.skipped]) + 1)
    back = {n: row for n, row in table.skipped.items() if n in rows}
    numbers = [n for n in rows if n not in back or back[n].why != layout.ASKED]
    if len(numbers) == len(table) and names == table.names:
        return table

    columns = []
    for at, (name, column) in enumerate(zip(names, table.columns, strict=True)):
        cells = dict(zip(table.row_numbers, column.cells.values, strict=True))
        cells |= {n: row.cells[at] for n, row in back.items()}
        columns.append(Column(name, Cells([cells.get(n, "") for n in numbers]), column.meaning))
    faults = {n: NOT_A_CASE[row.why] for n, row in back.items() if row.why in NOT_A_CASE}
    return replace(
        table,
        columns=tuple(columns),
        row_numbers=numbers,
        faults={**table.faults, **faults},
        skipped={},
    )


def read_like(old: Column, first: Table, second: Table) -> Column:
    """The second table's column of the same name, read as `old` was in the first.

    Only the second table's own settings come before the first one's meaning. What its columns seem
    to mean is never used, since that depends on which rows it has.
    """
    new, meaning = second[old.name], old.meaning
    chosen = second.settings_for(new.name)
    is_same_style = second.delimiter == first.delimiter and not chosen.get("decimal")
    meaning = replace(
        meaning,
        kind="numbers" if meaning.kind == "mixed" else meaning.kind,
        decimal=chosen.get("decimal") or meaning.decimal,
        thousands=meaning.thousands if is_same_style else "",
        gaps=(*meaning.gaps, *chosen.get("gaps", ())),
        not_gaps=(*meaning.not_gaps, *chosen.get("not_gaps", ())),
        zeros=(*meaning.zeros, *chosen.get("zeros", ())),
    )
    column = Column(new.name, new.cells, meaning, later=True)
    if meaning.is_categorical or chosen.get("decimal") or not new.cells.numerals.ambiguous:
        return column
    return replace(column, row_marks=_row_marks(column, old, second, is_same_style))


def _row_marks(new: Column, old: Column, second: Table, is_same_style: bool) -> Array:
    """The decimal mark for each cell like 1.234, or "" where it has to be asked for.

    The two readings differ a thousandfold, so one that is nothing like the first table's numbers is
    ruled out. If both are possible, the first table's mark holds for a cell that is written as its
    cells were, unless the row or a new delimiter shows the other mark.
    """
    point, comma = (
        is_like(replace(new, meaning=replace(new.meaning, decimal=own)).numbers, old.numbers)
        for own in ".,"
    )
    by_size = np.select([point == comma, point], ["", "."], ",")
    mark = old.meaning.decimal or ("." if second.delimiter in (",", "") else None)
    if not mark or not (is_same_style or MARK_BETWEEN.get(second.delimiter, mark) == mark):
        return by_size

    numerals, known, other = new.cells.numerals, (mark, new.meaning.thousands), OTHER_MARK[mark]
    shapes = {shape for shape in numerals.ambiguous if numerals.forms[shape].separators in known}
    is_familiar = new.cells.having(shapes) & ~second.rows_showing[other]
    return np.where(is_familiar, np.where(by_size == other, "", mark), by_size)


def codes_like(old: Column, first: Table, second: Table) -> Array:
    """For each cell of the second table, the code of its category in `old`, or NaN for a gap."""
    new = read_like(first[old.name] if old.ticks else old, first, second)
    cells = new.cells.all_written
    codes = np.array([old.code_of(text) for text in cells.written], float)
    codes = np.nan_to_num(codes, nan=UNSEEN)[cells.place]
    codes[new.gaps] = old.categories.names.index(BLANK) if old.ticks else np.nan
    return codes

"""`read_table`, which runs the steps from a file or a DataFrame to a table."""

import gc
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from logreg.data.real import FOLDER
from logreg.display.wording import listed, quoted
from logreg.inputs import as_count
from logreg.report.reading import frames, layout, limits, words
from logreg.report.reading.archives import OLD_XLS, ZIP
from logreg.report.reading.cells import Cells, as_text
from logreg.report.reading.columns import Column
from logreg.report.reading.evidence import interpret
from logreg.report.reading.files import Row, Sheet, read_text
from logreg.report.reading.limits import Progress, quiet
from logreg.report.reading.marks import shown_mark
from logreg.report.reading.meaning import as_choices, as_list, check_decimal
from logreg.report.reading.table import Skipped, Table
from logreg.report.reading.totals import not_data

# The course's own files, each with the column that is its label.
SAMPLES = {
    "penguins": "sex",
    "breast_cancer": "diagnosis",
    "challenger": "o_ring_incident",
    "spambase": "spam",
    "titanic": "survived",
    "admissions": "decision",
    "credit": "status",
}

FOR_ANY_TABLE = {"skip", "keep", "decimal", "gaps", "not_gaps", "columns"}

Settings = Mapping[str, Any]


def sample_path(name: str) -> Path:
    """Where one of the course's files is, such as "penguins"."""
    if name not in SAMPLES:
        raise ValueError(f"There is no sample called {name!r}. Try: {', '.join(SAMPLES)}.")
    return FOLDER / f"{name}.csv"


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Rows hold no cycles, yet the garbage collector would search them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def read_table(
    file: Any,
    *,
    sheet: str | None = None,
    header: int | None = None,
    skip: Iterable[int] = (),
    keep: Iterable[int] = (),
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    gaps: Iterable[object] = (),
    not_gaps: Iterable[object] = (),
    columns: Mapping[Any, Any] | None = None,
    progress: Progress = quiet,
) -> Table:
    """Read a CSV or TSV file or a workbook, from a path or a binary file. Or read a DataFrame.

    The settings are worked out from the file, and an error names one if it is needed.
    `header` is the row that has the names, counting from 1, or 0 for none. `skip` lists rows that
    are not data, and `keep` rows that are. `decimal` says how to read 1,234 and 1.234. `gaps` lists
    more values that mean "unknown", such as -999, and `not_gaps` values that do not, such as "NA".
    `columns` sets any part of one column's meaning: {"shop": "codes", "pets": {"zeros": ["None"]}}.
    """
    check_decimal(decimal)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise ValueError(f'delimiter must be one character, such as ";", but it is {delimiter!r}.')
    if not isinstance(columns, Mapping | None):
        raise ValueError('columns must be a dictionary, such as {"shop": "codes"}.')
    given = {
        "sheet": sheet,
        "header": header,
        "skip": _row_numbers(skip, "skip"),
        "keep": _row_numbers(keep, "keep"),
        "delimiter": delimiter,
        "decimal": decimal,
        "encoding": encoding,
        "gaps": as_list(gaps),
        "not_gaps": as_list(not_gaps),
        "columns": {str(name): as_choices(str(name), own) for name, own in (columns or {}).items()},
    }
    settings = {name: value for name, value in given.items() if value or value == 0}
    if hasattr(file, "items"):
        return _from_frame(file, settings, progress)

    content, source = _content(file)
    if content.startswith((ZIP, OLD_XLS)):
        from logreg.report.reading.sheets import read_sheet  # Only a workbook needs its library.

        rows = read_sheet(content, sheet, progress)
    else:
        rows = read_text(content, delimiter, encoding, progress)
    return replace(_from_sheet(rows, settings, progress), source=source)


def as_table(data: Any) -> Table:
    """A Table as it is, or one made from a DataFrame, a dictionary of columns or a path."""
    if isinstance(data, Table):
        return data
    if isinstance(data, str | os.PathLike):
        return read_table(data)
    return _from_frame(data, {}, quiet)


def _row_numbers(rows: Any, name: str) -> list[int]:
    return [as_count(n, name, least=1) for n in (rows if isinstance(rows, Iterable) else [rows])]


def _content(file: Any) -> tuple[bytes, str]:
    if isinstance(file, str | os.PathLike):
        path = Path(file).expanduser()
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes in a file")
        return path.read_bytes(), os.fspath(file)
    content = file.read(limits.FILE_BYTES + 1) if hasattr(file, "read") else None
    if not isinstance(content, bytes):
        raise ValueError('read_table needs a path, a file opened with "rb", or a DataFrame.')
    limits.check(len(content), limits.FILE_BYTES, "bytes in a file")
    return content, str(getattr(file, "name", "your-file.csv"))


def _from_frame(data: Any, settings: Settings, progress: Progress) -> Table:
    if unused := sorted(settings.keys() - FOR_ANY_TABLE):
        raise ValueError(f"{unused[0]} is a setting for a file, and this is a table already.")
    items = frames.named_columns(data)
    names, notes = layout.unique_names([name for name, _ in items])
    if index := [str(name) for name in getattr(getattr(data, "index", None), "names", ()) if name]:
        notes.append(f"The index, {listed(index)}, was left out. To use it, call reset_index().")
    values = {name: own for name, (_, own) in zip(names, items, strict=True)}
    cells = {name: frames.cells_of(name, own) for name, own in values.items()}
    declared = {name: frames.declared_meaning(own) for name, own in values.items()}
    numbers = range(1, len(cells[names[0]]) + 1)
    table = Table((), numbers, notes, settings=settings)
    asked = {n: layout.ASKED for n in settings.get("skip", ()) if n in numbers}
    if len(asked) == len(numbers):
        raise ValueError("Every row of the table is listed in skip.")
    return _filled(*_skipping(table, cells, asked), progress, declared)


def _from_sheet(sheet: Sheet, settings: Settings, progress: Progress) -> Table:
    found = layout.find_table(
        sheet, settings.get("header"), settings.get("skip", ()), settings.get("keep", ())
    )
    names, renamings = layout.unique_names(found.names)
    places = layout.columns_in_use(found)
    numbers = [n for n in found.rows if n not in found.skipped]
    values = _transposed([found.rows[n] for n in numbers])
    cells = {names[at]: Cells(values[at], only_text=bool(sheet.delimiter)) for at in places}

    notes, delimiter = [*sheet.notes, *found.notes, *renamings], sheet.delimiter
    if len(names) == 1:
        delimiter = ""  # It was never used, so it says nothing about the decimal mark.
        if re.search("[ ,]", names[0] + as_text(values[0][0])):
            notes.append('The file has one column. To split it, set delimiter=" " or ",".')
    skipped = {
        n: Skipped(why, [found.rows[n][at] for at in places]) for n, why in found.skipped.items()
    }
    table = Table((), numbers, notes, found.faults, None, settings, delimiter, skipped)
    return _filled(table, cells, progress, {})


def _filled(
    table: Table, cells: Mapping[str, Cells], progress: Progress, declared: Mapping[str, Settings]
) -> Table:
    """The table with its columns. Totals show only once those are read, so they may be read twice."""
    settings, numbers = table.settings, table.row_numbers
    columns = _interpret(cells, settings, table.delimiter, progress, declared)
    spared = {*settings.get("keep", ()), *table.faults}
    found = {numbers[at]: why for at, why in not_data(columns, numbers).items()}
    if extra := {n: why for n, why in found.items() if n not in spared}:
        table, cells = _skipping(table, cells, extra)
        columns = _interpret(cells, settings, table.delimiter, progress, declared)
    return replace(table, columns=columns)


def _skipping(
    table: Table, cells: Mapping[str, Cells], rows: Mapping[int, str]
) -> tuple[Table, Mapping[str, Cells]]:
    """The table and its cells without some rows, which are given by number with a reason each."""
    if not rows:
        return table, cells
    numbers, skipped = np.array(table.row_numbers), dict(table.skipped)
    for n, why in rows.items():
        at = int(numbers.searchsorted(n))
        skipped[n] = Skipped(why, [own.values[at] for own in cells.values()])
    kept = np.flatnonzero(~np.isin(numbers, list(rows)))
    table = replace(table, row_numbers=numbers[kept].tolist(), skipped=skipped)
    return table, {name: own.take(kept) for name, own in cells.items()}


def _transposed(rows: list[Row]) -> list[list[Any]]:
    """The columns. A few hundred rows at a time fit the processor's cache, which is far quicker."""
    columns: list[list[Any]] = [[] for _ in rows[0]]
    for start in range(0, len(rows), 250):
        for column, part in zip(columns, zip(*rows[start : start + 250], strict=True), strict=True):
            column += part
    return columns


def _interpret(
    cells: Mapping[str, Cells],
    settings: Settings,
    delimiter: str,
    progress: Progress,
    declared: Mapping[str, Settings],
) -> tuple[Column, ...]:
    """A column's own settings come first, then the table's, and then the evidence."""
    chosen = {name: dict(declared.get(name, {})) for name in cells}
    for given, own in settings.get("columns", {}).items():
        if (name := words.find_name(given, cells)) is None:
            raise ValueError(
                f"columns names {quoted(given)}, but the table has only {listed(list(cells), 30)}."
            )
        chosen[name] |= own

    marks = set()
    for place, own in enumerate(cells.values(), 1):
        progress(f"Reading column {place} of {len(cells)}")
        is_numeric = own.numerals.count(own.numerals.forms) > own.counts.sum() / 2
        if is_numeric and (mark := shown_mark(own.numerals)):
            marks.add(mark)

    columns = []
    for name, own in chosen.items():
        own["decimal"] = own.get("decimal") or settings.get("decimal")
        for part in ("gaps", "not_gaps"):
            own[part] = (*settings.get(part, ()), *own.get(part, ()))
        columns.append(interpret(name, cells[name], own, delimiter, marks))
    return tuple(columns)

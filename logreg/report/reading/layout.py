"""Find the table among a file's rows: its column names, and the rows of data below them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice

from logreg.display import wording
from logreg.report.reading.cells import as_text
from logreg.report.reading.files import Row, Sheet
from logreg.report.reading.header import could_be_data, headings_in, names_from, row_of_names

SAMPLE = 100

# Why a row is not data.
ABOVE = "above the table"
NAMES = "the column names"
NAMES_AGAIN = "the column names again"
SUBHEADING = "units, or more about the columns"
ASKED = "listed in skip"


@dataclass
class Layout:
    """`rows` has the rows that are not blank, by their numbers in the file, and all of one length.

    `skipped` says why some of them are not data, and `faults` why others cannot be trusted.
    """

    names: list[str]
    rows: dict[int, Row]
    skipped: dict[int, str]
    notes: list[str] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)


def find_table(
    sheet: Sheet, header: int | None, skip: Collection[int], keep: Collection[int]
) -> Layout:
    """`header` is the row with the names, counting from 1. It is 0 if there is none."""
    rows = {n: row for n, row in enumerate(sheet.rows, 1) if _has_content(row)}
    if not rows:
        raise ValueError("The file is empty.")
    if header and header not in rows:
        raise ValueError(f"header={header!r} must be the number of a row that has column names.")
    skipped = {n: ASKED for n in skip if n in rows}
    top = islice((n for n in rows if n >= (header or 0) and n not in skipped), SAMPLE)
    if not (sampled := {n: list(map(as_text, rows[n])) for n in top}):
        raise ValueError("Every row of the file is listed in skip.")
    headings = headings_in(sampled)
    data = [row for n, row in sampled.items() if n not in headings]

    if header is None:
        header = row_of_names(headings, data)
        if not header:
            skipped |= dict.fromkeys(headings, ABOVE)
        names = names_from(headings, header) if header else []
    else:
        names = list(map(as_text, rows[header])) if header else []
    if header:
        skipped |= {n: ABOVE for n in range(header) if n in rows}
        skipped |= {n: SUBHEADING for n in headings if n > header and len(rows[n]) <= len(names)}
        if not could_be_data(names, data):  # Under smoker,died a row of data may say just that.
            skipped = _repeats(rows, header, headings) | skipped
    skipped = {n: why for n, why in skipped.items() if n not in keep}
    layout = Layout(names, rows, skipped)
    if header:
        skipped[header] = NAMES
    else:
        layout.notes.append("No row of column names was found. If there is one, set header.")
    if len(skipped) == len(rows):
        raise ValueError("The file has column names, but no rows of data below them.")
    _square(layout, gaps_show=sheet.delimiter != " ")
    return layout


def columns_in_use(layout: Layout) -> list[int]:
    """The positions of all but the empty columns, and any jottings beyond one of them."""
    data = [row for n, row in layout.rows.items() if n not in layout.skipped]
    places, jottings, in_margin = [], [], False
    for at, name in enumerate(map(str.strip, layout.names)):
        if name and not in_margin:
            places.append(at)
            continue
        filled = [place for place, row in enumerate(data) if str(row[at]).strip()]
        if not filled and not name:
            in_margin = bool(places)
        elif in_margin and filled and _is_jotting(name, filled, len(data)):
            jottings.append(f"column {at + 1}")
        else:
            places.append(at)
    if jottings:
        layout.notes.append(f"Skipped {wording.joined(jottings)}: a few cells beside the table.")
    return places


def unique_names(names: list[str]) -> tuple[list[str], list[str]]:
    """A different name for every column, and notes on those that had to change."""
    taken: dict[str, None] = {}
    notes = []
    for place, written in enumerate(map(wording.tidy, names), 1):
        name = written or f"column {place}"
        while name in taken:
            name = f"{name} ({place})"
        if written and name != written:
            notes.append(f"A second {wording.quoted(written)} was renamed {wording.quoted(name)}.")
        taken[name] = None
    return list(taken), notes


def _is_jotting(name: str, filled: list[int], rows: int) -> bool:
    """A named column may be mostly empty too, but then its cells are not all at the top."""
    return filled[-1] < rows / 4 if name else len(filled) < rows / 2


def _repeats(rows: dict[int, Row], header: int, headings: Collection[int]) -> dict[int, str]:
    """The rows below the names that copy a heading, as where files were joined or pages begin."""
    written = [rows[n] for n in {header, *headings}]
    copies = (n for n, row in rows.items() if row in written and n > header)
    return {n: NAMES_AGAIN if rows[n] == rows[header] else SUBHEADING for n in copies}


def _has_content(row: Row) -> bool:
    for cell in row:  # noqa: SIM110 (a generator for each row would take three times as long)
        if not isinstance(cell, str) or cell.strip():
            return True
    return False


def _square(layout: Layout, gaps_show: bool) -> None:
    """Make every row as long as the header. A row with cells to spare cannot be trusted.

    Nor can a short one unless `gaps_show`: between spaces, any of its cells may be the empty one.
    """
    if set(map(len, layout.rows.values())) == {len(layout.names)}:
        return
    data = {n: row for n, row in layout.rows.items() if n not in layout.skipped}
    usual = Counter(map(len, data.values())).most_common(1)[0][0]
    layout.names = layout.names or [""] * usual
    width = len(layout.names)
    spare = [n for n, row in data.items() if len(row) > width and "".join(row[width:]).strip()]
    if len(spare) > max(len(data) / 2, 1):
        if width == 1 or usual != width + 1 or len({row[0] for row in data.values()}) < len(data):
            raise ValueError(
                f"The header has {width} names, but row {spare[0]} and most others have more "
                "cells. Name every column and quote cells that contain the delimiter, or set "
                "header or delimiter."
            )
        layout.names = ["", *layout.names]
        layout.notes.append(
            "The header is one name short, so the first column is taken as row names."
        )
        _square(layout, gaps_show)
        return
    layout.faults = dict.fromkeys(spare, "it has more cells than there are column names")
    if not gaps_show:
        short = [n for n, row in data.items() if len(row) < width]
        layout.faults |= dict.fromkeys(short, "it is a cell short, and spaces do not show which")
    for n in layout.faults:
        del data[n][1:]  # Any cell after the first may be in the wrong column.
    for row in layout.rows.values():
        if len(row) != width:
            row[:] = row[:width] + [""] * (width - len(row))

"""Turn a text file's bytes into rows of cells."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from logreg.report.reading import limits, spaces
from logreg.report.reading.likeness import COLUMNS, look_of
from logreg.report.reading.limits import Progress

DELIMITERS = "\t;|,"  # On a tie the earlier wins, because commas also turn up inside numbers.
# Excel's "CSV UTF-8", "Unicode Text" and Western "CSV".
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet file",
    b"\x1f\x8b": "compressed with gzip",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
OTHER_ENCODINGS = (
    "Save it as “CSV UTF-8”, or set encoding: cp1250 for Central European, cp1251 for Cyrillic, "
    "cp932 for Japanese, gbk for Chinese, cp949 for Korean."
)
SAVE_AS = "Save the table as CSV or .xlsx, and try again."

Row = list[Any]


@dataclass
class Sheet:
    """A file's rows, from its first. A workbook's `delimiter` is ""."""

    rows: list[Row]
    delimiter: str = ""
    notes: list[str] = field(default_factory=list)


def read_text(
    content: bytes, delimiter: str | None, encoding: str | None, progress: Progress
) -> Sheet:
    """The rows of a CSV or TSV file."""
    for start, what in OTHER_FORMATS.items():
        if content.startswith(start):
            raise ValueError(f"This file is {what}. {SAVE_AS}")
    _check_lines(content)
    text, notes = _decode(content, encoding)
    if re.match(r'\s*(?:[\[{]\s*[{"]|<[?!]|<(?:html|table))', text, re.IGNORECASE):
        raise ValueError(f"This file looks like JSON, XML or a web page. {SAVE_AS}")
    if stated := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text):
        delimiter, text = delimiter or stated[1], text[stated.end() :]
    delimiter = delimiter or _likeliest_delimiter(text[: csv.field_size_limit()])

    rows: list[Row] = []
    if delimiter == " ":
        limits.check(max(map(text.count, "\r\n")), limits.CELLS, "cells in a table")
        # numpy's savetxt puts "# " before the names.
        lines = [line.expandtabs().rstrip() for line in _lines(text.removeprefix("# "))]
        if aligned := spaces.aligned_cells(lines):
            _collect(aligned, rows, progress)
            return Sheet(rows, delimiter, notes)
        text = "\n".join(lines)
    try:
        reader = _reader(text, delimiter, strict=True)
        _collect(_unwrapped(reader, delimiter), rows, progress)
        if reader.line_num > len(rows):
            _check_long_cells(rows, delimiter)
    except csv.Error as error:
        if delimiter != "\t":
            raise ValueError(_explain(error, text, len(rows) + 1)) from None
        # Many programs write tab-separated text with no quoting at all.
        rows.clear()
        _collect((line.rstrip("\r\n").split("\t") for line in _lines(text)), rows, progress)
    if delimiter == "|":  # Such tables are padded to line up, which would hide a real padded dash.
        rows = [list(map(str.strip, row)) for row in rows]
    return Sheet(rows, delimiter, notes)


def _check_lines(content: bytes) -> None:
    """One endless line would be split into cells, and fill the memory, before any were counted."""
    size = limits.LINE_BYTES
    for start in range(0, len(content) - size, size):
        if all(content.find(end, start, start + size + 1) < 0 for end in (b"\n", b"\r")):
            advice = "Each row needs a line of its own."
            raise ValueError(limits.refusal(size, "bytes in a line", advice))


def _collect(source: Iterable[Row], rows: list[Row], progress: Progress) -> None:
    """Add the source's rows to `rows`, and stop as soon as there are too many cells."""
    cells = 0
    for row in source:
        rows.append(row)
        cells += len(row) or 1
        if len(row) > limits.COLUMNS or cells > limits.CELLS:
            limits.check(len(row), limits.COLUMNS, "columns")
            limits.check(cells, limits.CELLS, "cells in a table")
        if len(rows) % 2000 == 0:
            progress(f"Reading row {len(rows):,}")


def _unwrapped(rows: Iterable[Row], delimiter: str) -> Iterator[Row]:
    """A spreadsheet that expects semicolons puts each line of commas in one cell, and may save it so."""
    width = 0
    for row in rows:
        if len(row) == 1 and delimiter == ",":
            cells = next(_reader(row[0], delimiter), row)
            if len(cells) > 2 and width in (0, len(cells)):
                row = cells
        width = width or len(row)
        yield row


def _check_long_cells(rows: list[Row], delimiter: str) -> None:
    """Two ditto marks, one under the other, would make one cell of the rows between them."""
    for at, row in enumerate(rows):
        lines = delimiter.join(row).splitlines()
        are_rows = len(lines) > 1 and {line.count(delimiter) for line in lines} == {len(row) - 1}
        if are_rows and any(cell.startswith((delimiter, "\r", "\n")) for cell in row):
            del rows[at:]  # The error names the first row that was not read.
            raise csv.Error("one cell would hold whole rows")


def _explain(error: csv.Error, text: str, row: int) -> str:
    longest = csv.field_size_limit()
    if "field limit" in str(error) and any(len(line) > longest for line in _lines(text)):
        return limits.refusal(longest, "characters in a cell", f"Shorten the one in row {row}.")
    return (
        f"Row {row} cannot be split into cells ({error}). Look there for a quotation mark that is "
        "not closed, or is not doubled inside a quoted cell."
    )


def _decode(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff"), []
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"encoding={encoding!r} does not fit this file ({error}).") from None

    from charset_normalizer import from_bytes

    # The library judges a sample by how much it looks like prose, and on a table of prices that
    # turns € into Japanese. With a sample of one character, which no threshold may rule out
    # (a file can start with #), the first encoding that fits is taken.
    match = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise ValueError(f"This file is not text in UTF-8, UTF-16 or cp1252. {OTHER_ENCODINGS}")
    note = f"The text was read as Western European. Do letters look wrong? {OTHER_ENCODINGS}"
    return str(match), [] if match.encoding.startswith("utf") else [note]


def _lines(text: str) -> Iterator[str]:
    # A StringIO would take four times the memory.
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    return csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _likeliest_delimiter(start: str) -> str:
    """The one that cuts the most lines into the same number of whole cells."""
    lines = [line.rstrip("\r\n") for line in islice(_lines(start), 100) if line.strip()] or [""]
    name, *values = (line.strip('"') for line in lines)
    is_one_name = re.fullmatch('"[^"]*"', lines[0]) or _wholeness([name]) == 1
    if is_one_name and look_of(name) != "number" and _wholeness(values) == 1:
        return "\t"  # One name stands above whole values, such as 1,5 or New York.
    cuts = {mark: list(_unwrapped(_reader("\n".join(lines), mark), mark)) for mark in DELIMITERS}
    # One word at the top is a lone column's name, unless an empty line shows that it is a title.
    if not re.match(r"\s*\S+ *\r?\n *\S", start):
        trimmed = list(map(str.rstrip, lines))
        cuts[" "] = list(spaces.aligned_cells(trimmed) or _reader("\n".join(trimmed), " "))

    def score(mark: str) -> float:
        widths = Counter(len(row) for row in cuts[mark] if len(row) > 1)
        usual = max(widths, key=widths.__getitem__, default=0)
        return sum(_wholeness(row[:COLUMNS]) for row in cuts[mark] if len(row) == usual) / len(
            lines
        )

    return max(cuts, key=score)


def _wholeness(cells: list[str]) -> float:
    """1 if every cell looks like a single value, and less if one has a mark that may be a missed cut."""
    texts = [cell.strip() for cell in cells if look_of(cell) != "number"]
    if any(mark in text for text in texts for mark in DELIMITERS + '"'):
        return 0.1
    return 0.7 if any(re.search(r" [-\d]| .* ", text) for text in texts) else 1

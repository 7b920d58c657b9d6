"""Show the reader how a column was read, so that they can check it."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from logreg.display.wording import count, listed, quoted, rows_named
from logreg.report.reading import words
from logreg.report.reading.columns import Column
from logreg.report.reading.marks import shown_mark
from logreg.report.reading.numbers import ACCOUNTING_ZERO, BOUND, OTHER_MARK

COULD_BE_ZERO = {"none", "nil", "-", "–", "—"}


def describe(column: Column) -> str:
    """A column's meaning in a line, with its first few values as they were read."""
    parts = [
        f"numbers in {column.unit}" if column.kind == "numbers" and column.unit else column.kind
    ]
    if gaps := int(column.gaps.sum()):
        parts.append(f"gaps: {gaps:,}")
    if column.kind == "numbers" and len(column.strays):
        parts.append(f"unread: {len(column.strays):,}")
    values = examples(column)
    return f"{', '.join(parts)} ({values})" if values else ", ".join(parts)


def examples(column: Column) -> str:
    """The first few different values. A number is shown as written too, if that differs."""
    if column.meaning.is_categorical:
        return listed(column.meaning.categories or column.categories.names, 3)
    filled = np.flatnonzero(~column.gaps)[:2000]
    values = column.cells.place if column.kind == "dates" else column.numbers
    firsts = np.sort(filled[np.unique(values[filled], return_index=True)[1]]).tolist()
    shown = [_written_and_read(column, at) for at in firsts[:3]]
    return ", ".join(shown if len(firsts) <= 3 else [*shown, "…"])


def _written_and_read(column: Column, at: int) -> str:
    written, read = column.text_at(at).strip(), column.read_at(at)
    trimmed = written.rstrip("0").rstrip(".") if "." in written else written
    if column.cells.is_stored[at] or read in (trimmed, quoted(written)):
        return read
    return f"{quoted(written)} → {read}"


def note_on_marks(columns: Sequence[Column]) -> Iterator[str]:
    """One note on the columns in which 1,234 or 1.234 was read by a mark that they do not show."""
    assumed = []
    for column in columns:
        numerals = column.cells.numerals
        unusual = {s for s in numerals.ambiguous if column.meaning.decimal == "," or "," in s}
        rows = _rows_read(column, unusual) if column.kind == "numbers" else []
        if rows and shown_mark(numerals) != column.meaning.decimal:
            assumed.append((column, rows[0]))
    if assumed:
        (column, at), others = assumed[0], [column.name for column, _ in assumed[1:]]
        why = "the first table" if column.later else "the rest of the file"
        also = f" So were the numbers in {listed(others)}." if others else ""
        yield f"{_example(column, at)}, going by {why}.{also} If that is wrong, set decimal."


def notes_on(column: Column, row_numbers: Sequence[int], asked: Collection[str]) -> Iterator[str]:
    """The other decisions about a column of numbers. The reader `asked` for these gaps."""
    if column.kind != "numbers":
        return
    cells, meaning, where = column.cells, column.meaning, f"In {quoted(column.name)}"
    numerals = cells.numerals
    other_mark = OTHER_MARK.get(meaning.decimal or "")
    odd = {shape for shape, form in numerals.forms.items() if form.marks == other_mark}
    if not column.later and (rows := _rows_read(column, odd)):
        named = rows_named([row_numbers[at] for at in rows])
        mark = "point" if meaning.decimal == "." else "comma"
        yield f"{_example(column, rows[0])}, though the column has a decimal {mark} ({named})."

    gap_words = column.gap_words
    errors = filter(words.ERROR.fullmatch, map(words.key, gap_words))
    unasked = {*COULD_BE_ZERO, *errors, *map(words.key, meaning.gaps)} - set(map(words.key, asked))
    for word in gap_words:
        if words.key(word) in unasked:
            setting = {column.name: {"zeros": [word]}}
            yield (
                f"{where}, {quoted(word)} was read as a gap. If it means 0, set columns={setting!r}. "
                f"If it is a category, set not_gaps={[word]!r}."
            )
    unread = np.flatnonzero(~numerals.having(numerals.forms)).tolist()
    bounds = [at for at in unread if meaning.bounds and BOUND.fullmatch(cells.written[at])]
    if rows := np.flatnonzero(np.isin(cells.place, bounds) & ~np.isnan(column.numbers)).tolist():
        yield (
            f"{_example(column, rows[0])}, though it is only a bound ({count(len(rows), 'row')} "
            "like it). To fit such cells as unknown, list them in gaps."
        )
    dashes = [at for at in unread if ACCOUNTING_ZERO.fullmatch(cells.written[at])]
    if dashes and (zeros := int((np.isin(cells.place, dashes) & (column.numbers == 0)).sum())):
        yield f"{where}, a dash was read as 0, as accounts write it ({count(zeros, 'row')})."


def _rows_read(column: Column, shapes: Collection[str]) -> list[int]:
    """The positions of the cells that have one of these shapes and were read as numbers."""
    if not shapes:
        return []
    return np.flatnonzero(column.cells.having(shapes) & ~np.isnan(column.numbers)).tolist()


def _example(column: Column, at: int) -> str:
    cell = quoted(column.text_at(at))
    return f"In {quoted(column.name)}, {cell} was read as {column.read_at(at)}"

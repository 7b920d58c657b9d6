"""Tables with nothing but spaces between their cells."""

import re
from collections import Counter
from collections.abc import Iterator

from logreg.report.reading import limits


def aligned_cells(lines: list[str]) -> Iterator[list[str]] | None:
    """Each line's cells, if they are padded to stand under one another.

    Only their places show where a cell is empty, or that "New York" is one cell and not two.
    """
    widths = Counter(len(line.split()) for line in lines if line)
    if len(widths) < 2 or any('"' in line for line in lines):
        return None  # Counting the cells along each line does as well.
    if sum(width * size for width, size in widths.items()) > limits.CELLS:
        return None  # Lining these up would only delay the refusal.
    names, *body = filter(None, lines)
    columns = _columns(names, body)
    expected = len(names.split()), widths.most_common(1)[0][0]
    all_named = all(names[column].strip() for column in columns[1:])
    if len(columns) < 3 or not all_named or len(columns) not in expected:
        return None
    return ([line[column].strip() for column in columns] for line in lines)


def _columns(names: str, body: list[str]) -> list[slice]:
    """The runs of positions at which some line has a character."""
    in_use: set[int] = set()
    for pattern in {re.sub(r"\S", "x", line) for line in [names, *body]}:
        in_use.update(at for at, mark in enumerate(pattern) if mark == "x")
    shadow = "".join("x" if at in in_use else " " for at in range(max(in_use) + 1))

    # A run of characters with no name above it, or with no cell below, is one word of a longer text.
    columns: list[slice] = []
    is_right_aligned = len(set(map(len, [names, *body]))) == 1 or names.startswith(" ")
    joins_next = False
    for found in re.finditer("x+", shadow):
        run = slice(*found.span())
        is_whole = names[run].strip() and any(line[run].strip() for line in body)
        follows_closely = bool(columns) and run.start == columns[-1].stop + 1
        if follows_closely and (joins_next if is_right_aligned else not is_whole):
            columns[-1] = slice(columns[-1].start, run.stop)
        else:
            columns.append(run)
        joins_next = not is_whole
    return columns

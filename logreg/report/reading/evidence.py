"""Decide what a column means, by the weight of what its cells show. No one cell decides."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from logreg.report.reading import words
from logreg.report.reading.cells import Cells
from logreg.report.reading.columns import FEW_VALUES, Column
from logreg.report.reading.marks import likely_mark, shown_mark
from logreg.report.reading.meaning import Kind, Meaning
from logreg.report.reading.numbers import BOUND, MONEY, OTHER_MARK, Numerals, same_unit

MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
TIME = r"\d+:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
DATE = re.compile(
    r"(?:[a-z]{3,9},? )?"
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.]) ?\d\d?\2 ?(?:\d{4}|\d\d)|\d{4}-\d\d|\d\d?/\d{4}"
    rf"|\d\d?(?:st|nd|rd|th|\.)?[- ]?{MONTH}(?:[-, ]*\d{{2,4}})?"
    rf"|{MONTH}[- ]\d{{1,4}}(?:st|nd|rd|th)?(?:,? \d{{4}})?|\d{{4}}年\d\d?月\d\d?日)"
    rf"(?:(?:t|,? ){TIME})?|{TIME}",
    re.IGNORECASE,
)
# A leading zero, or more digits than a float can hold, shows that digits are not an amount.
CODE = re.compile(r"0\d+|\d{16,}")
WORD = re.compile(r"\D+")


def interpret(
    name: str, cells: Cells, chosen: Mapping[str, Any], delimiter: str, others: Collection[str]
) -> Column:
    """Whatever the reader has not `chosen` is decided here. `others` is as for `likely_mark`."""
    numerals = cells.numerals
    decimal = chosen.get("decimal") or shown_mark(numerals)
    decimal = decimal or likely_mark(cells, delimiter, others)
    found = {"decimal": decimal, "thousands": _thousands(numerals, decimal), "unit": _unit(cells)}
    meaning = Meaning(**{**found, **chosen, "decimal": decimal, "kind": "numbers"})

    # The cells are first read as numbers. How well that goes shows what kind of column this is.
    column = Column(name, cells, meaning)
    kind: Kind | None = chosen.get("kind") or ("text" if "categories" in chosen else None)
    if kind in (None, "numbers") and (more := _among_many_numbers(column)):
        meaning = replace(meaning, gaps=more.gaps, bounds=chosen.get("bounds", more.bounds))
        column = Column(name, cells, meaning)
    kind = kind or _kind(column)
    if kind == "numbers" and not decimal and numerals.ambiguous & _unread_shapes(column).keys():
        kind = "unclear"
    if kind == "numbers":
        return column
    if kind not in ("text", "codes"):
        return replace(column, meaning=replace(meaning, kind=kind))

    texts = list(compress(cells.written, cells.counts.tolist()))
    meaning = replace(
        meaning,
        kind=kind,
        thousands="",
        unit="",
        bounds=False,
        not_gaps=(*meaning.not_gaps, *_values_like_gaps(texts)),
        match_case=chosen.get("match_case", _case_matters(texts)),
    )
    return Column(name, cells, meaning).with_categories()


def _thousands(numerals: Numerals, decimal: str | None) -> str:
    """The other mark, if more cells group their digits with it than use it as a decimal mark."""
    if decimal is None:
        return ""
    other = OTHER_MARK[decimal]
    with_other = {shape: form for shape, form in numerals.forms.items() if other in form.separators}
    grouped = numerals.count([shape for shape, form in with_other.items() if decimal in form.marks])
    return other if grouped > numerals.count(with_other) / 2 else ""


def _unit(cells: Cells) -> str:
    """The unit that most numbers have. Plain numbers do not count against one that they fit."""
    numerals = cells.numerals
    units = Counter({"": int(cells.is_stored.sum())})
    for shape, form in numerals.forms.items():
        units[form.unit] += numerals.counts[shape]
    plain = units.pop("")
    if not units:
        return ""
    unit = units.most_common(1)[0][0]
    cells_with_unit = sum(size for other, size in units.items() if same_unit(other, unit))
    if cells_with_unit >= plain or re.fullmatch(MONEY, unit):
        return unit
    if unit == "%":  # A percentage fits among fractions.
        sizes = np.abs(np.append(numerals.values("."), cells.stored))
        return "" if (sizes > 1).sum() > plain / 10 else unit
    return ""


def _unread_shapes(column: Column) -> Counter[str]:
    """The shapes of the cells that are neither gaps nor numbers, and how many cells have each."""
    return column.cells.numerals.shapes_at(column.cells.place[column.strays])


def _among_many_numbers(as_numbers: Column) -> Meaning | None:
    """The meaning with what its stray texts are, if they stand among many different numbers.

    A word that keeps coming back says that there is no number, so k.A. and "not recorded" need no
    list. A bound such as <5 or 90+ is nearer the truth as 5 or 90 than as a gap.
    """
    meaning, unread = as_numbers.meaning, _unread_shapes(as_numbers).most_common(10)
    numbers = np.isfinite(as_numbers.numbers).sum()
    if not unread or as_numbers.variety < np.clip(0.8 * numbers, 6, FEW_VALUES):
        return None
    values = set(map(words.key, meaning.not_gaps))
    gaps = {
        text: size
        for text, size in unread
        if size > 2 and WORD.fullmatch(text) and words.key(text) not in values
    }
    if len(set(map(words.key, gaps))) > 3 or sum(gaps.values()) > 2 * numbers:
        return None
    bounds = any(BOUND.fullmatch(text) for text, _ in unread)
    return replace(meaning, gaps=(*meaning.gaps, *gaps), bounds=bounds)


def _kind(as_numbers: Column) -> Kind:
    cells, numerals = as_numbers.cells, as_numbers.cells.numerals
    filled = int((~as_numbers.gaps).sum())
    if not filled:
        return "empty"
    unread = _unread_shapes(as_numbers)
    if as_numbers.meaning.decimal is None:
        for shape in numerals.ambiguous:  # These are numbers, whichever mark they turn out to have.
            if as_numbers.fits(numerals.forms[shape]):
                del unread[shape]
    if sum(n for shape, n in unread.most_common(500) if DATE.fullmatch(shape)) > filled / 2:
        return "dates"
    # A padded dash is 0 only among numbers, so it is no evidence for them.
    numbers = numerals.count(numerals.forms) + cells.is_stored.sum()
    if unread.total() > filled / 2 or (unread.total() > 2 and unread.total() > numbers):
        return "text"
    coded = numerals.count([shape for shape in numerals.forms if CODE.fullmatch(shape)])
    enough = 1 if len(set(map(len, numerals.forms))) == 1 else max(1, filled / 50)
    if coded > enough and all(shape.isdigit() for shape in numerals.forms):
        return "codes"
    # A value that keeps coming back, like the 3+ in 0, 1, 2, 3+, is an answer and not a slip.
    recurring = np.bincount(cells.place[as_numbers.strays], minlength=1).max()
    if unread and recurring >= max(5, filled / 50) and len(set(cells.values)) <= FEW_VALUES:
        return "text"
    return "numbers" if unread.total() <= max(2, filled / 10) else "mixed"


def _values_like_gaps(texts: list[str]) -> tuple[str, ...]:
    """Beside +, a dash is a value. Among EU, AS and SA, NA is North America."""
    if len(texts) > 1000:
        return ()
    keys = list(map(words.key, texts))
    if "+" in keys:
        return ("-",)
    values = list(compress(texts, [not words.is_gap(key) for key in keys]))
    codes = len(values) > 2 and all(re.fullmatch("[A-Z]{2}", text.strip()) for text in values)
    is_region = codes or not words.REGIONS.isdisjoint(keys)
    return ("NA",) if is_region and "na" in keys else ()


def _case_matters(texts: list[str]) -> bool:
    """Whether case is all that tells three values or more apart, as with AA, Aa and aa."""
    if len(texts) > FEW_VALUES:
        return False
    values = {
        words.key(text, match_case=True) for text in texts if not words.is_gap(words.key(text))
    }
    keys = set(map(words.key, values))
    return len(values) > 2 and len(keys) == 1 and keys.isdisjoint(words.YES | words.NO)

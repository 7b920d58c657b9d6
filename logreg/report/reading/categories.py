"""Gather a column's spellings into categories, and find the category that a new cell belongs to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from logreg.display.wording import tidy
from logreg.inputs import Array
from logreg.report.reading import words
from logreg.report.reading.cells import Cells
from logreg.report.reading.meaning import Meaning
from logreg.report.reading.numbers import number_in


@dataclass(frozen=True)
class Categories:
    """A column's different values, commonest first. `codes` counts into them; a gap is -1.

    `merged` holds the groups of spellings that count as one, and `synonyms` those of words.
    """

    names: list[str]
    codes: Array
    merged: list[list[str]]
    synonyms: list[list[str]]


def categories_of(cells: Cells, known: Array, match_case: bool) -> Categories:
    """Spellings that differ in case or spacing are one value, as are Y and yes."""
    counts: Counter[str] = Counter()
    rows_with = np.bincount(cells.place[known], minlength=len(cells.written)).tolist()
    for text, rows in zip(cells.written, rows_with, strict=True):
        if rows:
            counts[text] += rows

    spellings: dict[str, list[str]] = {}
    for text, _ in counts.most_common():
        spellings.setdefault(words.value_key(text, match_case), []).append(text)
    same = words.synonyms(spellings)
    groups: dict[str, list[list[str]]] = {}
    for key, group in spellings.items():
        groups.setdefault(same.get(key, key), []).append(group)

    members = {key: list(chain(*group)) for key, group in groups.items()}
    order = sorted(members, key=lambda key: (-sum(map(counts.__getitem__, members[key])), key))
    code_of = {text: code for code, key in enumerate(order) for text in members[key]}
    codes = np.array([code_of.get(text, -1) for text in cells.written])[cells.place]
    return Categories(
        [tidy(members[key][0]) for key in order],
        np.where(known, codes, -1),
        [group for group in spellings.values() if len(group) > 1],
        [[own[0] for own in group] for group in groups.values() if len(group) > 1],
    )


class Lookup:
    """Finds a text among categories. Those that were `stored` as numbers have no spelling."""

    def __init__(self, names: Sequence[str], meaning: Meaning, stored: bool) -> None:
        self.names, self.meaning, self.stored = names, meaning, stored
        self.by_key = {words.value_key(n, meaning.match_case): at for at, n in enumerate(names)}

    def code_of(self, text: str) -> int | None:
        """The category with the same spelling, or the same answer, or else the same number."""
        key = words.value_key(text, self.meaning.match_case)
        if key in self.by_key:
            return self.by_key[key]
        if key in words.YES or key in words.NO:
            same = words.synonyms([*self.by_key, key])
            for known, code in self.by_key.items():
                if same.get(known, known) == same.get(key, key):
                    return code
        # A spreadsheet drops the zeros from 007 and 2.50, and may show 3 as 3.00. But 3.10 is not 3.1.
        number = self._number(key) if self._by_number else np.nan
        codes, may_gain_zeros = self._by_number.get(number, []), self.stored or number % 1 == 0
        if len(codes) == 1 and (may_gain_zeros or not key.startswith(self.names[codes[0]])):
            return codes[0]
        return None

    @cached_property
    def _by_number(self) -> dict[float, list[int]]:
        found: dict[float, list[int]] = {}
        for key, code in self.by_key.items():
            if abs(number := self._number(key)) < 1e15:  # A float would round a longer code.
                found.setdefault(number, []).append(code)
        return found

    def _number(self, key: str) -> float:
        if any(map(str.isalpha, key)):
            return np.nan
        return number_in(key, self.meaning.decimal or ".")

"""Read numbers as people write them: 1,234.5 or 1.234,5 or (€ 12) or 45%.

A column of a million numbers has only a few *shapes*, such as 99.9 and 9,999.9. Each shape is
parsed once, and then says how to read every cell that has it.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count

import numpy as np

from logreg.display.wording import INVISIBLE
from logreg.inputs import Array

MONEY = (
    r"[A-Z]{0,2}[$¢£¤¥\u20a0-\u20c0฿円元원]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD"
    r"|(?:kr|R[sp]|руб)\.?|zł|Kč|:-"
)
SYMBOLS = {"EUR": "€", "GBP": "£", "USD": "$", "US$": "$"}
MEASURE = r"°[CF]?|mm|m?g|(?i:[kc]m|kg|lbs?)"
NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+−–])? ?(?:(?P<before>%|{MONEY}) ?(?P<inner>[-−–(])?)? *"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?(?:\.(?![-–]))?)"
    r"(?:(?P<power>[eE][-+]?[0-9]+)|(?P<no_cents>[.,])[-–]{1,2})?"
    rf"(?: ?(?P<after>%|{MONEY}|{MEASURE})| (?P<word>[^\W\d_]{{1,8}}(?:/[^\W\d_]{{1,3}})?))?"
    r"(?P<minus>-)?(?P<close>\))?"
)
# For each decimal mark: plain digits, or groups of three (or of two, as in India), then a fraction.
DIGITS = {
    mark: re.compile(rf"(?:\d*|9\d{{0,2}}([{other}'’ ])(?:\d{{2,3}}\1)*\d{{3}})(?:[{mark}]\d*)?")
    for mark, other in (".,", ",.")
}
# The accounting format shows 0 as a dash, with its currency or with spaces where the cents would be.
ACCOUNTING_ZERO = re.compile(rf"\s*(?:(?:{MONEY})\s*[-–]|[-–]\s*(?:{MONEY})|[-–]\s)\s*")
BOUND = re.compile(r"\s*(?:[<>≤≥]=?\s*(?P<after>.*\d.*)|(?P<before>.*\d)\s*\+)\s*")
OTHER_MARK = {".": ",", ",": "."}
LEADING_ZERO = re.compile(rb"0(?<![0-9.,]0)")
TO_SHAPE = bytes.maketrans(b"012345678\x01", b"9999999990")
NOT_DIGITS = bytes(sorted(set(range(256)) - set(b"0123456789\n")))
EXACT_DIGITS = 15  # A float holds every whole number of this many digits.


@dataclass(frozen=True)
class Form:
    """How to read one shape.

    `digits` is the part of the text that holds the number, and `separators` has the points and
    commas in that part. `marks` has each decimal mark under which it is a number.
    """

    digits: slice
    negative: bool
    separators: str
    marks: str
    unit: str
    unit_is_any_word: bool

    @property
    def ambiguous(self) -> bool:
        """Whether it is one number with a decimal point, and another with a decimal comma."""
        return len(self.marks) == 2 and bool(self.separators)


@lru_cache(maxsize=1000)
def form_of(shape: str) -> Form | None:
    """The form of a shape, or None if it is not a number."""
    found = NUMBER.fullmatch(shape) if len(shape) < 60 else None
    if not found or bool(found["close"]) != bool(found["open"] or found["inner"] == "("):
        return None
    separators = "".join(mark for mark in ".," if mark in found["digits"])
    marks = "".join(mark for mark, pattern in DIGITS.items() if pattern.fullmatch(found["digits"]))
    if found["no_cents"]:  # Prices are written 12,- or 12.- for 12.00.
        marks = found["no_cents"] if found["no_cents"] in marks else ""
    if not marks:
        return None
    if found["power"] and len(separators) == 1 and separators in marks:
        marks = separators  # Nobody marks the thousands in 1.234e5.
    has_minus = found["sign"] in ("-", "−", "–") or found["minus"] or found["inner"]
    return Form(
        slice(found.start("digits"), max(found.end("digits"), found.end("power"))),
        bool(has_minus or found["close"]),
        separators,
        marks,
        found["before"] or found["after"] or found["word"] or "",
        bool(found["word"]),
    )


def same_unit(first: str, second: str) -> bool:
    """Whether two units differ only as kg and KG do, or month and months, or € and EUR."""
    short, long = sorted((SYMBOLS.get(unit, unit) for unit in (first, second)), key=len)
    if len(short) < 2:  # An m is neither an M nor the singular of ms.
        return short == long
    return long.casefold() in (short.casefold() + ending for ending in ("", "s", "es", "e", "en"))


def _plain_lines(texts: Sequence[str]) -> bytes:
    """The texts in plain characters and without padding, one to a line.

    One long run of bytes is far quicker to work on than many short strings.
    """
    joined = "\n".join(texts)
    if joined.count("\n") >= len(texts):
        return _plain_lines([text.replace("\n", " ") for text in texts])
    if not joined.isascii() or any(odd in joined for odd in " \t\r\0\x01"):
        joined = unicodedata.normalize("NFKC", joined).replace("\x01", "?")
        for invisible in INVISIBLE:
            joined = joined.replace(chr(invisible), "")
        joined = joined.replace(" m2", " m²").replace(" m3", " m³")  # These digits are no amount.
        joined = "\n".join(map(str.strip, joined.split("\n")))
    return joined.encode(errors="replace")


def _shapes_of(lines: bytes) -> list[str]:
    """Each line's shape: every digit is 9, but for a leading 0."""
    return LEADING_ZERO.sub(b"\x01", lines).translate(TO_SHAPE).decode().split("\n")


def form_of_text(text: str) -> Form | None:
    """The form of one cell, or None if it is not a number."""
    return form_of(_shapes_of(_plain_lines([text]))[0])


def number_in(text: str, decimal: str | None = ".") -> float:
    """The number in one cell, or NaN."""
    return float(Numerals([text], np.ones(1)).values(decimal)[0])


def numbered(texts: Sequence[str]) -> tuple[list[str], Array]:
    """The different texts, and for each text its position among them."""
    position: defaultdict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(position.__getitem__, texts), int, len(texts))
    return list(position), places


class Numerals:
    """Texts, as far as they could be numbers. `counts` says how many cells have each text."""

    def __init__(self, texts: Sequence[str], counts: Array) -> None:
        self._lines = _plain_lines(texts)
        self.shapes, self._shape_of = numbered(_shapes_of(self._lines))
        totals = np.bincount(self._shape_of, counts).astype(int).tolist()
        self.counts = Counter(dict(zip(self.shapes, totals, strict=True)))
        self.forms = {shape: form for shape in +self.counts if (form := form_of(shape))}

    def texts_with(self, shapes: Collection[str]) -> list[str]:
        """The texts that have one of these shapes, in plain characters."""
        return list(compress(self._lines.decode().split("\n"), self.having(shapes).tolist()))

    def having(self, shapes: Collection[str]) -> Array:
        """Whether each text has one of these shapes."""
        return np.array([shape in shapes for shape in self.shapes])[self._shape_of]

    def shapes_at(self, positions: Array) -> Counter[str]:
        """How many of the texts at these positions have each shape."""
        totals = np.bincount(self._shape_of[positions], minlength=len(self.shapes)).tolist()
        return +Counter(dict(zip(self.shapes, totals, strict=True)))

    def count(self, shapes: Collection[str]) -> int:
        """How many cells have one of these shapes."""
        return sum(self.counts[shape] for shape in shapes)

    @property
    def ambiguous(self) -> set[str]:
        """The shapes, such as 9,999, that cannot be read without knowing the decimal mark."""
        return {shape for shape, form in self.forms.items() if form.ambiguous}

    def values(self, decimal: str | None) -> Array:
        """Each text's number, or NaN. `decimal` is needed only for 1,234 and 1.234."""
        divisors: dict[str, float] = {}
        alike: dict[Recipe, set[str]] = {}
        for shape, form in self.forms.items():
            mark = decimal if form.ambiguous else form.marks[0]
            if mark and (divisor := _divisor_for(shape, form, mark)):
                divisors[shape] = divisor
            elif mark:
                alike.setdefault(_recipe_for(shape, form, mark), set()).add(shape)

        values = np.array([divisors.get(shape, np.nan) for shape in self.shapes])[self._shape_of]
        if divisors:
            values = self._digits() / values
        for recipe, shapes in alike.items():
            values[self.having(shapes)] = recipe.read(self.texts_with(shapes))
        values[np.isinf(values)] = np.nan
        return values

    def _digits(self) -> Array:
        """Each text's digits as one whole number, or 0 if it has none."""
        digits = b"0" + self._lines.translate(None, NOT_DIGITS).replace(b"\n", b"\n0")
        return np.fromstring(digits, np.int64, sep="\n")


def _divisor_for(shape: str, form: Form, decimal: str) -> float | None:
    """What a shape's digits are divided by: (€1,234.50) is 123450 over -100.

    Both numbers are exact, so the result is the one that `float` gives, in a fifth of the time.
    A shape with too many digits for that, or with a power of ten, has no divisor.
    """
    digits = shape[form.digits]
    if sum(map(str.isdigit, digits)) > EXACT_DIGITS or "e" in digits.lower():
        return None
    places = len(digits.partition(decimal)[2]) + (2 if form.unit == "%" else 0)
    return float(-(10**places) if form.negative else 10**places)


@dataclass(frozen=True)
class Recipe:
    """What has to be done to a text with no divisor before `float` can read it. By default, nothing."""

    start: int = 0
    stop: int | None = None
    sign: int = 1
    decimal: str = ""
    per_cent: bool = False

    def read(self, texts: Sequence[str]) -> Array:
        """The numbers in texts that all need this recipe."""
        if self.start or self.stop:
            texts = [text[self.start : self.stop] for text in texts]
        if self.decimal:
            texts = _without_grouping("\n".join(texts), self.decimal).split("\n")
        if self.per_cent:
            texts = list(map(_hundredth, texts))
        return self.sign * np.fromiter(map(float, texts), float, len(texts))


def _recipe_for(shape: str, form: Form, decimal: str) -> Recipe:
    digits = shape[form.digits]
    if _without_grouping(digits, decimal) == digits:
        decimal = ""
    if shape in (digits, f"-{digits}"):
        return Recipe(decimal=decimal)
    stop = form.digits.stop - len(shape) or None
    return Recipe(form.digits.start, stop, -1 if form.negative else 1, decimal, form.unit == "%")


def _hundredth(text: str) -> str:
    """Moving the point gives exactly the float that a workbook stores. Dividing by 100 may not."""
    digits, _, power = text.lower().partition("e")
    return f"{digits}e{int(power or 0) - 2}"


def _without_grouping(text: str, decimal: str) -> str:
    for separator in ".,'’ ".replace(decimal, ""):
        text = text.replace(separator, "")
    return text.replace(decimal, ".")

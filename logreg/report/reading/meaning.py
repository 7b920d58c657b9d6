"""What a column means: one plain value, by which its cells and those of any later table are read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from logreg.display.wording import listed, quoted

type Kind = Literal["numbers", "text", "codes", "dates", "mixed", "unclear", "empty"]
CHOOSABLE_KINDS = ("numbers", "text", "codes", "dates")
LISTS = ("gaps", "not_gaps", "zeros", "categories")


@dataclass(frozen=True, repr=False)
class Meaning:
    """How to read a column. Any part can be set with `read_table(file, columns={name: {...}})`.

    kind        "numbers"; "text" or "codes" (digits that are not amounts), which are categories;
                "dates"; "empty"; "mixed" numbers and text; or "unclear" until `decimal` is set
    decimal     the mark by which 1,234 and 1.234 are read
    thousands   the mark that groups the digits, if the column has one
    unit        such as "€", "kg" or "%". A cell in another unit is not read
    gaps        what marks a gap here, besides an empty cell and the usual words such as NA
    not_gaps    those of the usual words that are values here
    zeros       words that mean 0
    bounds      whether <5 is read as 5, and 90+ as 90
    match_case  whether Aa and aa are two categories
    categories  their names, commonest first, or in their own order if they are `ordered`
    """

    kind: Kind
    decimal: str | None = None
    thousands: str = ""
    unit: str = ""
    gaps: tuple[str, ...] = ()
    not_gaps: tuple[str, ...] = ()
    zeros: tuple[str, ...] = ()
    match_case: bool = False
    categories: tuple[str, ...] = ()
    ordered: bool = False
    bounds: bool = False

    @property
    def is_categorical(self) -> bool:
        """Whether the cells are read as categories."""
        return self.kind in ("text", "codes")

    def __repr__(self) -> str:
        parts = []
        for name, value in vars(self).items():
            if name == "categories" and len(value) > 12:
                value = (*value[:12], ...)
            if value:
                parts.append(f"{name}={value!r}")
        return f"Meaning({', '.join(parts)})"


def as_list(values: Any) -> list[str]:
    """Several names or values as text. One on its own is a list of one."""
    several = isinstance(values, Iterable) and not isinstance(values, str)
    return [str(value) for value in (values if several else [values])]


def check_decimal(decimal: object) -> None:
    """Refuse anything that is not a decimal mark, or None."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", but it is {decimal!r}.')


def as_choices(name: str, given: object) -> dict[str, Any]:
    """The parts of a meaning that the reader set, from a kind, a dictionary or a `Meaning`."""
    if isinstance(given, Meaning):
        given = {part: value for part, value in vars(given).items() if value}
        if given["kind"] not in CHOOSABLE_KINDS:
            del given["kind"]
    choices = dict(given) if isinstance(given, Mapping) else {"kind": given}
    parts = [field.name for field in fields(Meaning)]
    for part in choices:
        if part not in parts:
            raise ValueError(
                f"{part!r} is not a setting for the column {quoted(name)}. "
                f"The settings are {listed(parts, len(parts))}."
            )
        if part in LISTS:
            choices[part] = tuple(as_list(choices[part]))
    if choices.get("kind", "text") not in CHOOSABLE_KINDS:
        raise ValueError(
            f"The kind of {quoted(name)} cannot be {choices['kind']!r}. "
            f"The kinds are {listed(CHOOSABLE_KINDS)}."
        )
    check_decimal(choices.get("decimal"))
    return choices

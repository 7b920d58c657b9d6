"""Turn what the reader chose on the form into the settings of `read_table` and `analyze`.

The form sends only what the reader has changed, and sends all of it each time. So a choice
outlasts a new label or a new reading, and anything untouched follows the report's own defaults.
"""

import re
from ast import literal_eval
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from logreg.display.wording import quoted
from logreg.report.analysis.counts import likely_counts, read_counts
from logreg.report.analysis.plan import suggest_roles
from logreg.report.analysis.roles import Role
from logreg.report.analysis.target import (
    MOST_VALUES,
    Target,
    classes_of,
    read_target,
    usual_positive,
)
from logreg.report.reading import Table, words
from logreg.report.reading.meaning import as_list

LABEL_NAMES = ("label", "target", "class", "outcome", "y")
NO_COUNTS, COUNTS_IN = "no", "column "
PAIRS = 3  # The form has room for this many interactions.
KINDS: dict[str, dict[str, Any]] = {
    "numbers": {"kind": "numbers"},
    "categories": {"kind": "text"},
    "case": {"kind": "text", "match_case": True},
    "dates": {"kind": "dates"},
}


@dataclass(frozen=True)
class Choices:
    """Each is named after its control. The dictionaries are by column."""

    label: str = ""
    positive: str | None = None
    counts: str = ""
    missing: str = "fill"
    features: Mapping[str, bool] = field(default_factory=dict)
    categories: Mapping[str, bool] = field(default_factory=dict)
    reference: Mapping[str, str] = field(default_factory=dict)
    curves: Mapping[str, bool] = field(default_factory=dict)
    interactions: Mapping[str, str] = field(default_factory=dict)  # By place: "0a", "0b", "1a"…
    # The column whose meaning is on show, and the parts of the meanings.
    inspected: str = ""
    kind: Mapping[str, str] = field(default_factory=dict)
    mark: Mapping[str, str] = field(default_factory=dict)
    unknown: Mapping[str, str] = field(default_factory=dict)
    zeros: Mapping[str, str] = field(default_factory=dict)

    def meanings(self, table: Table) -> dict[str, dict[str, Any]]:
        """The `columns` setting of `read_table`, for the columns that this table has."""
        found = {}
        for name in table.names:
            parts = {
                **KINDS.get(self.kind.get(name, ""), {}),
                "decimal": self.mark.get(name),
                "gaps": _listed(self.unknown.get(name, "")),
                "zeros": _listed(self.zeros.get(name, "")),
            }
            if parts := {part: value for part, value in parts.items() if value}:
                found[name] = parts
        return found


@dataclass(frozen=True)
class Draft:
    """The reader's choices, applied to a table. `suspect` is a column that looks like counts."""

    table: Table
    choices: Choices
    target: Target
    roles: list[Role]
    counted_by: str | None
    suspect: str | None

    def is_ticked(self, role: Role) -> bool:
        """Whether a column is to be a feature."""
        return not role.unusable and self.choices.features.get(role.column.name, not role.objection)

    def settings(self) -> dict[str, Any]:
        """The arguments of `analyze`. Features are named only if they are not the default."""
        choices = self.choices
        if self.suspect and not self.counted_by and choices.counts != NO_COUNTS:
            raise ValueError(f"First answer the question about {quoted(self.suspect)}, above.")
        used = {role.column.name: role for role in self.roles if self.is_ticked(role)}
        usual = [role.column.name for role in self.roles if not role.objection]
        pairs = [[choices.interactions.get(f"{at}{end}") for end in "ab"] for at in range(PAIRS)]
        known = {role.column.name for role in self.roles if not role.unusable}
        pairs = [[name for name in pair if name in known] for pair in pairs]
        if any(len(pair) == 1 for pair in pairs):
            raise ValueError("An interaction needs two columns. Choose both, under More settings.")
        return {
            "label": self.target.name,
            "positive": self.target.positive,
            "features": None if list(used) == usual else list(used),
            "categories": [name for name in used if choices.categories.get(name)],
            "missing": choices.missing,
            "counts": self.counted_by or (False if self.suspect else None),
            "reference": {
                name: value
                for name, value in choices.reference.items()
                if name in used
                and used[name].categorical
                and value in used[name].column.categories.names
            },
            "interactions": [tuple(pair) for pair in pairs if pair],
            "curves": [
                name
                for name, role in used.items()
                if choices.curves.get(name) and not role.categorical
            ],
        }


def draft(table: Table, label: str, choices: Choices) -> Draft:
    """A choice that names something which the table no longer has is passed over."""
    column, counted_by = table[label], None
    if choices.counts.startswith(COUNTS_IN):
        name = choices.counts.removeprefix(COUNTS_IN)
        counted_by = name if name in could_be_counts(table, label) else None
    counts = read_counts(table, counted_by, label)
    classes, positive = classes_of(column), choices.positive
    if positive not in classes:
        positive = usual_positive(column, counts) if classes else None
    target = read_target(table, label, positive, counts)
    categories = [name for name in table.names if choices.categories.get(name)]
    roles = suggest_roles(table, target, categories, counted_by)
    return Draft(table, choices, target, roles, counted_by, likely_counts(table, target))


def could_be_counts(table: Table, label: str) -> list[str]:
    """The columns of whole numbers, 0 or more."""
    return [
        column.name
        for column in table.columns
        if column.kind == "numbers" and column.name != label
        if not ((column.numbers < 0) | (column.numbers % 1 > 0)).any()
    ]


def likely_label(table: Table) -> str:
    """A column named like a label, or else the last one with two values, or with few."""

    def rank(name: str) -> tuple[bool, bool, bool]:
        has_few = 2 <= table[name].variety <= MOST_VALUES
        has_two = has_few and len(classes_of(table[name])) == 2
        return has_few and words.key(name) in LABEL_NAMES, has_two, has_few

    return max(reversed(table.names), key=rank)


def file_settings(typed: Mapping[str, str]) -> dict[str, Any]:
    """The settings of `read_table`, from the text in their boxes."""
    settings: dict[str, Any] = {}
    for name, text in typed.items():
        if name in ("gaps", "not_gaps"):
            settings[name] = _listed(text)
        elif name in ("skip", "keep"):
            settings[name] = [_row_number(name, n) for n in re.findall(r"[^][;,\s]+", text)]
        elif name == "header" and text.strip():
            settings[name] = _row_number(name, text.strip())
        elif name != "header" and text:
            settings[name] = re.sub(r"""^(['"])(.+)\1$""", r"\2", text)
    return settings


def _row_number(name: str, text: str) -> int:
    if not text.isdecimal():
        raise ValueError(f"{name} must be the number of a row, such as 3, not {quoted(text)}.")
    return int(text)


def _listed(text: str) -> list[str]:
    """Values between semicolons. Messages suggest them as Python, such as [-999], so that will do too."""
    if re.search(r"""^\s*[\['"]|, """, text):
        with suppress(ValueError, SyntaxError):
            return as_list(literal_eval(text.strip()))
    return [value.strip() for value in text.split(";") if value.strip()]

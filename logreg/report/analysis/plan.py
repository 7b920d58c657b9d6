"""Choose the columns and the rows to use, and keep a record of every choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logreg.display.wording import count, quoted
from logreg.inputs import Array
from logreg.report.analysis.counts import is_faulty, read_counts
from logreg.report.analysis.recipe import Recipe
from logreg.report.analysis.repeats import hidden_repeats
from logreg.report.analysis.roles import ENOUGH, Role, role_of
from logreg.report.analysis.sample import Sample
from logreg.report.analysis.target import Target
from logreg.report.analysis.terms import Shape, make_recipe
from logreg.report.reading import Table, limits

NOT_CHOSEN = "not among the features chosen"
FILLED_FOR_ONE = "it gives the label away: it is filled in for one class and not for the other"


@dataclass(frozen=True, eq=False)
class Plan:
    """`rows` are the positions in the table of the rows in `sample`.

    `left_out` gives the reason for each unused column. `counts` says how many times each row of
    the table occurs, and `counted_by` names the column that says so, if there is one.
    """

    table: Table
    target: Target
    roles: list[Role]
    left_out: dict[str, str]
    rows: Array
    sample: Sample
    recipe: Recipe
    counts: Array
    counted_by: str | None

    @property
    def values(self) -> Array:
        """The numbers and category codes of the rows and columns in use, with NaN for a gap."""
        return self.sample.values

    def position_of(self, name: object, purpose: str) -> int:
        """Where a column is among those in use. `purpose` is what it was named in."""
        name, names = self.table[name].name, [role.column.name for role in self.roles]
        if name not in names:
            raise ValueError(_not_a_feature(name, purpose, self.target, self.left_out))
        return names.index(name)


def suggest_roles(
    table: Table, target: Target, categories: Sequence[str] = (), counts: str | None = None
) -> list[Role]:
    """A role for every column but the label and the `counts`.

    Those with no objection are the default features.
    """
    repeats = read_counts(table, counts, target.name)
    y, as_categories = _usable_labels(table, target, repeats), {table[c].name for c in categories}
    spoken_for = {target.name, table[counts].name if counts else None}
    roles = []
    for column in table.columns:
        if column.name not in spoken_for:
            role = role_of(column, y, column.name in as_categories, repeats if counts else None)
            if not role.objection and _is_filled_for_one_class(role, y, repeats):
                role = replace(role, objection=FILLED_FOR_ONE, guess=True)
            roles.append(role)
    if all(role.objection for role in roles):
        return [replace(role, objection="") if role.guess else role for role in roles]
    return roles


def make_plan(
    table: Table,
    target: Target,
    features: Sequence[str] | None,
    categories: Sequence[str],
    counted_by: str | None,
    shape: Shape,
    fills: bool,
) -> Plan:
    """Use the `features` named, or else every column that there is no objection to."""
    chosen = None if features is None else {table[name].name for name in features}
    for name, job in ((target.name, "is the label"), (counted_by, "holds the counts")):
        if name and chosen and name in chosen:
            raise ValueError(f"{quoted(name)} {job}, so it cannot be a feature too.")
    roles, left_out = _choose(table, suggest_roles(table, target, categories, counted_by), chosen)
    for name, setting in shape.columns().items():
        if name not in [role.column.name for role in roles]:
            raise ValueError(_not_a_feature(name, setting, target, left_out))

    counts = read_counts(table, counted_by, target.name)
    usable = _usable_labels(table, target, counts) >= 0
    values = np.array([role.values for role in roles], dtype=float).T
    if not fills:
        usable &= ~np.isnan(values).any(axis=1)
    sample = Sample(values, target.y, counts).recounted(np.where(usable, counts, 0))
    _refuse_a_tiny_class(target, sample, fills)

    recipe = make_recipe(roles, sample, shape, fills)
    encoding = recipe.learn(sample)
    width = encoding.width
    if not width:
        raise ValueError("In the rows that can be used, no feature has two common values.")
    advice = "Choose fewer features, above all text ones, or fewer interactions."
    limits.check(width, limits.ENCODED_COLUMNS, "columns after encoding", advice)
    limits.check(width * len(sample.y), limits.ENCODED_CELLS, "cells after encoding", advice)
    recipe = replace(recipe, repeats=frozenset(hidden_repeats(encoding, sample)))
    rows = np.flatnonzero(usable)
    return Plan(table, target, roles, left_out, rows, sample, recipe, counts, counted_by)


def _choose(
    table: Table, suggested: list[Role], chosen: set[str] | None
) -> tuple[list[Role], dict[str, str]]:
    """The roles of the columns to use, and the reason for leaving out each of the others."""
    roles, left_out = [], {}
    for role in suggested:
        column = role.column
        unwanted = bool(role.objection) if chosen is None else column.name not in chosen
        if role.unusable or unwanted:
            left_out[column.name] = role.objection or NOT_CHOSEN
        elif column.kind == "unclear" and not role.categorical:
            raise ValueError(column.explain_unclear(table.row_numbers))
        else:
            roles.append(role)
    if not roles:
        reasons = [f" {quoted(name)}: {why}." for name, why in list(left_out.items())[:6]]
        raise ValueError("There is no column to use as a feature." + "".join(reasons))
    return roles, left_out


def _not_a_feature(name: str, purpose: str, target: Target, left_out: dict[str, str]) -> str:
    start = f"{quoted(name)} is named in {purpose}, but"
    if name not in left_out:
        job = "is the label" if name == target.name else "holds the counts"
        return f"{start} it {job}. Name a feature there."
    if left_out[name] == NOT_CHOSEN:
        return f"{start} it is {NOT_CHOSEN}. Add it to features."
    return f"{start} it was left out: {left_out[name]}. Name a column that is among the features."


def _refuse_a_tiny_class(target: Target, sample: Sample, fills: bool) -> None:
    for name, size in zip((target.negative, target.positive), sample.class_sizes, strict=True):
        if size < 2:
            rows = count(size, "row") if fills else f"{count(size, 'row')} without gaps"
            cure = "" if fills else ' To keep the rows with gaps, set missing="fill".'
            raise ValueError(
                f"The class {quoted(name)} has {rows}. Each class needs at least 2, so that one "
                f"can be held out, and a useful model needs dozens.{cure}"
            )


def _usable_labels(table: Table, target: Target, counts: Array) -> Array:
    """The labels, with -1 in the rows that cannot be used."""
    return np.where(is_faulty(table) | (counts == 0), -1, target.y)


def _is_filled_for_one_class(role: Role, y: Array, counts: Array) -> bool:
    gaps = np.isnan(role.values)
    sides = [y == 0, y == 1]
    if not gaps.any() or not all(side.any() for side in sides) or counts[y >= 0].sum() < ENOUGH:
        return False
    shares = [np.average(gaps[side], weights=counts[side]) for side in sides]
    return bool(abs(shares[0] - shares[1]) > 0.9)

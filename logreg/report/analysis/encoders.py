"""How one column becomes features: a column of numbers, or a column of categories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from logreg.building import natural_spline
from logreg.display.wording import quoted
from logreg.inputs import Array
from logreg.report.analysis.figures import amount
from logreg.report.reading.second import UNSEEN

# Codes that stand beside those of a column's own categories, which count from 0.
# Between these two is UNSEEN, -2, for a category that the first table did not have.
POOL = -1  # All the rare categories together.
GAP = -3


@dataclass(frozen=True)
class Term:
    """What to do with one column.

    A column of categories has their `names`, by code, and the `order` in which to list the
    codes. The first of those that is common enough for a weight becomes the reference.
    If the categories have an order of their own, `ranks` gives each name its place.
    """

    name: str
    names: Sequence[str] | None = None
    order: Sequence[int] = ()
    curved: bool = False
    ranks: Mapping[str, int] = field(default_factory=dict)

    def for_reading(self, codes: Sequence[int]) -> list[int]:
        """The codes in their own order if they have one, and otherwise in that of the alphabet."""
        names = {code: self.level_name(code) for code in codes}
        return sorted(codes, key=lambda code: (self.ranks.get(names[code], 0), names[code].lower()))

    def level_name(self, code: int) -> str:
        """What to call one of its categories."""
        if code == POOL:
            return "(rare values)"
        return "(missing)" if code == GAP or self.names is None else self.names[code]


@dataclass(frozen=True, eq=False)
class Numbers:
    """Encodes a column of numbers: itself, then any bends, then any flag for a gap.

    A gap counts as the `mean`. The numbers are measured from `origin`, in steps of `spread`.
    """

    term: Term
    fills: bool
    mean: float
    flagged: bool
    knots: Array | None
    origin: float = 0.0
    spread: float = 1.0

    @property
    def names(self) -> list[str]:
        """A name for each feature."""
        name = self.term.name
        bends = 0 if self.knots is None else len(self.knots) - 2
        names = [name, *(f"{name} (bend {bend + 1})" for bend in range(bends))]
        return [*names, f"{name} (missing)"] if self.flagged else names

    @property
    def gap_note(self) -> str:
        """What becomes of a gap, to end a sentence. It is empty if a gap cannot be encoded."""
        if self.flagged:
            return "so it counts like the other rows with that gap"
        return f"so it counts as the mean, {amount(self.mean)}" if self.fills else ""

    @property
    def unseen_note(self) -> str:
        """Only categories can be unseen."""
        return ""

    def can_encode(self, values: Array) -> Array:
        """Whether each value has features."""
        return self.fills | ~np.isnan(values)

    def encode(self, values: Array) -> list[Array]:
        """The features, each with an entry for each value."""
        gaps = np.isnan(values)
        x = np.where(gaps, self.mean, values) if gaps.any() else values
        if (self.origin, self.spread) != (0, 1):
            x = (x - self.origin) / self.spread
        features = [x]
        if self.knots is not None:
            features = list(natural_spline(x, (self.knots - self.origin) / self.spread).T)
        return [*features, gaps] if self.flagged else features


@dataclass(frozen=True, eq=False)
class Levels:
    """Encodes a column of categories. Each level after the first is a feature of 0s and 1s.

    A category with no level counts as POOL if that is a level, and otherwise as the `commonest`.
    A gap counts as GAP if that is a level, and otherwise as the `commonest`.
    It `takes_unseen` categories, from another table, if POOL has enough rows to speak for them.
    """

    term: Term
    fills: bool
    levels: list[int]
    commonest: int
    takes_unseen: bool

    @property
    def names(self) -> list[str]:
        """A name for each feature."""
        return [f"{self.term.name} = {self.term.level_name(code)}" for code in self.levels[1:]]

    @property
    def own_levels(self) -> list[int]:
        """The levels that are single categories."""
        return [code for code in self.levels if code >= 0]

    @property
    def gap_note(self) -> str:
        """What becomes of a gap, to end a sentence. It is empty if a gap cannot be encoded."""
        if GAP in self.levels:
            return "so it counts like the other rows with that gap"
        commonest = quoted(self.term.level_name(self.commonest))
        return f"so it counts as the commonest value, {commonest}" if self.fills else ""

    @property
    def unseen_note(self) -> str:
        """The same for a category that the first table did not have."""
        return "so it counts as one of the rare values" if self.takes_unseen else ""

    def can_encode(self, values: Array) -> Array:
        """Whether each value has features."""
        return (self.fills | ~np.isnan(values)) & (self.takes_unseen or values != UNSEEN)

    def level_of(self, values: Array) -> Array:
        """The level that each value counts as."""
        otherwise = POOL if POOL in self.levels else self.commonest
        # The three negative codes index this list from its end.
        levels = np.full(len(self.term.names or ()) + 3, otherwise)
        levels[GAP] = self.commonest
        levels[self.levels] = self.levels
        return levels[np.where(np.isnan(values), GAP, values).astype(int)]

    def encode(self, values: Array) -> list[Array]:
        """The features, each with an entry for each value."""
        levels = self.level_of(values)
        return [levels == code for code in self.levels[1:]]


Encoder = Numbers | Levels

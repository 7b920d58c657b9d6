"""How columns become features: fill the gaps, encode the categories, add curves and products.

A `Recipe` says what is to be done, and holds nothing that was learnt from a label. Its `Encoding`
holds the means, knots and categories, which cross-validation learns afresh in each fold.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from logreg.inputs import Array
from logreg.report.analysis.encoders import GAP, POOL, Encoder, Levels, Numbers, Term
from logreg.report.analysis.sample import Sample, mean_of, quantiles_of, spread_of

MOST_CATEGORIES = 60
GAPS_FOR_A_FLAG = 10
SURPRISE = 4.0  # A log likelihood ratio that chance passes about once in 200 times.
SHIFT = 0.1  # In log-odds, so a tenth of an odds ratio.
KNOT_SHARES = (0.05, 0.35, 0.65, 0.95)


def common_codes(codes: Array, pooled: bool = False, counts: Array | None = None) -> list[int]:
    """The categories with enough rows for a weight of their own, commonest first.

    With `pooled`, POOL comes last if the other categories have enough rows between them.
    """
    sizes = np.bincount(codes, counts)
    enough = _enough_for_a_category(float(sizes.sum()))
    order = np.argsort(-sizes, kind="stable")[:MOST_CATEGORIES]
    common = order[sizes[order] >= enough].tolist()
    if pooled and sizes.sum() - sizes[common].sum() >= enough:
        return [*common, POOL]
    return common


def _enough_for_a_category(rows: float) -> int:
    return 5 if rows >= 50 else 2


def knots_for(values: Array, counts: Array) -> Array | None:
    """Where a curve's pieces meet. With under three different values, there can be no curve."""
    knots = np.unique(quantiles_of(values, counts, KNOT_SHARES))
    between = values[(knots[0] < values) & (values < knots[-1])]
    if len(knots) == len(KNOT_SHARES) and len(between) and np.ptp(between) > 0:
        return knots
    # Many rows share a value, so the knots are spread over the different values instead.
    different = np.unique(values)
    if len(different) > len(KNOT_SHARES):
        return np.quantile(different, KNOT_SHARES)
    return different if len(different) >= 3 else None


@dataclass(frozen=True)
class Feature:
    """One column of X. Each of its `factors` is (a column of the table, one of its features)."""

    name: str
    factors: tuple[tuple[int, int], ...]

    @property
    def columns(self) -> tuple[int, ...]:
        """The positions of the columns that it is made from."""
        return tuple(column for column, _ in self.factors)


@dataclass(frozen=True, eq=False)
class Encoding:
    """An encoder for each column, and the pairs of columns whose features are multiplied.

    The features named in `repeats` are left at 0, so that they get no weight.
    """

    encoders: list[Encoder]
    interactions: Sequence[tuple[int, int]]
    repeats: frozenset[str]

    @property
    def width(self) -> int:
        """How many features there are."""
        widths = [len(encoder.names) for encoder in self.encoders]
        return sum(widths) + sum(widths[a] * widths[b] for a, b in self.interactions)

    def features(self) -> Iterator[Feature]:
        """The columns of X, in order."""
        names = [encoder.names for encoder in self.encoders]
        for column, own in enumerate(names):
            for at, name in enumerate(own):
                yield Feature(name, ((column, at),))
        for a, b in self.interactions:
            for (i, first), (j, second) in product(enumerate(names[a]), enumerate(names[b])):
                yield Feature(f"{first} × {second}", ((a, i), (b, j)))

    def partners(self, column: int) -> list[int]:
        """The columns that this one interacts with."""
        return [b if a == column else a for a, b in self.interactions if column in (a, b)]

    def encode(self, values: Array) -> Array:
        """X. If no category is common enough for a feature, a column of zeros stands in."""
        parts = [each.encode(column) for each, column in zip(self.encoders, values.T, strict=True)]
        X = np.zeros((len(values), max(self.width, 1)), order="F")
        for at, feature in enumerate(self.features()):
            if feature.name in self.repeats:
                continue
            first, *others = (parts[column][part] for column, part in feature.factors)
            X[:, at] = first
            for other in others:
                X[:, at] *= other
        return X


@dataclass(frozen=True)
class Recipe:
    """A term for each column, the pairs that interact, and whether gaps are to be filled.

    `repeats` names the features that would be redundant if nothing were filled in or pooled.
    """

    terms: list[Term]
    interactions: Sequence[tuple[int, int]]
    fills: bool
    repeats: frozenset[str] = frozenset()

    def learn(self, sample: Sample, standardised: bool = False) -> Encoding:
        """The encoding that these rows give. A penalty needs its numbers `standardised`."""
        encoders: list[Encoder] = []
        for column, term in enumerate(self.terms):
            if term.names is not None:
                encoders.append(self._levels(term, sample, column))
            else:
                encoders.append(self._numbers(term, sample, column, standardised))
        # A penalty shares the weight among features that repeat each other, so all of them stay.
        return Encoding(encoders, self.interactions, frozenset() if standardised else self.repeats)

    def _numbers(self, term: Term, sample: Sample, column: int, standardised: bool) -> Numbers:
        values, counts = sample.known(column)
        if not len(values):  # A fold can hold out every known value of a sparse column.
            return Numbers(term, self.fills, mean=0, flagged=False, knots=None)
        knots = knots_for(values, counts) if term.curved else None
        gaps = np.isnan(sample.values[:, column])
        flagged = sample.counts[gaps].sum() >= GAPS_FOR_A_FLAG or _would_sway(sample, gaps, ~gaps)
        plain = Numbers(term, self.fills, mean_of(values, counts), flagged, knots)
        if standardised:
            return replace(plain, origin=plain.mean, spread=spread_of(values, counts))
        return plain

    def _levels(self, term: Term, sample: Sample, column: int) -> Levels:
        known, counts = sample.known(column)
        codes, values = known.astype(int), sample.values[:, column]
        common = common_codes(codes, pooled=True, counts=counts) or [POOL]
        sizes = np.bincount(codes, counts)
        own = sorted((code for code in common if code != POOL), key=term.level_name)
        commonest = max(own, key=sizes.__getitem__, default=POOL)

        levels = [code for code in (*term.order, POOL) if code in common]
        hosts, gaps = values == commonest, np.isnan(values)
        has_strays = POOL not in common and np.count_nonzero(sizes) > len(own)
        if has_strays and _would_sway(sample, ~np.isin(values, own) & ~gaps, hosts):
            levels.append(POOL)
        enough = _enough_for_a_category(sample.size)
        if sample.counts[gaps].sum() >= enough or _would_sway(sample, gaps, hosts):
            levels.append(GAP)
        return Levels(term, self.fills, levels, commonest, takes_unseen=POOL in common)


def _would_sway(sample: Sample, few: Array, hosts: Array) -> bool:
    """Whether a few rows need a weight of their own, because counting them as `hosts` would mislead.

    It would if their labels are too unlike the hosts' for chance, and would move the hosts' odds.
    Four positives added to 3 in 70 more than double them, and so halve every ratio to those odds.
    """
    if not few.any():
        return False
    own = np.bincount(sample.y[few], sample.counts[few], 2)
    # With half a row more in each class, even hosts of one class have odds.
    theirs = np.bincount(sample.y[hosts], sample.counts[hosts], 2) + 0.5
    seen = own > 0
    surprise = own[seen] @ np.log((own / own.sum())[seen] / (theirs / theirs.sum())[seen])
    shift = np.diff(np.log(theirs + own) - np.log(theirs))[0]
    return bool(surprise > SURPRISE and abs(shift) > SHIFT)

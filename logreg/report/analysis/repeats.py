"""Find the redundant features that filled gaps and pooled categories would hide.

Suppose that each school has its own number of years. Then `years` adds nothing to `school`, and the
estimator gives it no weight. But fill one gap with the mean, and in that row the years no longer
follow from the school. The fit would tell the two apart by that row alone, and every school's odds
ratio would be noise. So redundancy is judged on the values that were really in the table.
"""

from collections.abc import Iterator

import numpy as np

from logreg.fitting.redundancy import tangled_columns
from logreg.inputs import Array
from logreg.report.analysis.encoders import Levels
from logreg.report.analysis.recipe import GAPS_FOR_A_FLAG, Encoding
from logreg.report.analysis.sample import Sample

SAMPLE = 2000  # So many rows name the suspects, and then all the rows judge them.


def hidden_repeats(encoding: Encoding, sample: Sample) -> Iterator[str]:
    """The features that follow from earlier ones, in the rows where none of them is filled in.

    One that is known where they are not does add something, if there are enough such rows to learn
    from. And a column with a curve or an interaction stays whole, or its odds ratios would be false.
    """
    values = sample.values
    is_real = ~np.isnan(values)
    for column, encoder in enumerate(encoding.encoders):
        if isinstance(encoder, Levels):
            is_real[:, column] = np.isin(values[:, column], encoder.own_levels)
    whole = np.flatnonzero(is_real.all(axis=1))
    if len(whole) in (0, len(values)):
        return

    features, X = list(encoding.features()), None
    some = _centred(encoding.encode(values[whole[:: len(whole) // SAMPLE + 1]]))
    suspects, recipes = tangled_columns(some.T @ some)
    for at, recipe in zip(suspects, recipes.T, strict=True):
        own = features[at].columns[0]
        if encoding.partners(own) or encoding.encoders[own].term.curved:
            continue
        columns = {c for used in np.flatnonzero(abs(recipe) > 1e-6) for c in features[used].columns}
        rows = is_real[:, list(columns)].all(axis=1)
        known_alone = sample.counts[is_real[:, own] & ~rows].sum()
        if len(columns) > 1 and known_alone < GAPS_FOR_A_FLAG and not rows.all():
            X = encoding.encode(values) if X is None else X
            involved = [j for j in range(at + 1) if columns.issuperset(features[j].columns)]
            if _last_follows(_centred(X[:, involved][rows])):
                yield features[at].name


def _centred(X: Array) -> Array:
    """Columns with a mean of 0 and a size of about 1. A constant one is exactly 0."""
    X = X - X[0]
    X /= np.maximum(np.abs(X).max(axis=0), np.finfo(float).tiny)
    return X - X.mean(axis=0)


def _last_follows(X: Array) -> bool:
    """Whether the last column is a weighted sum of the others, but for rounding errors."""
    sources, last = X[:, :-1], X[:, -1]
    return bool(np.abs(last - sources @ np.linalg.lstsq(sources, last)[0]).max() < 1e-9)

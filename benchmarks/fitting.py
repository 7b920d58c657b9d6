"""How long `LogisticRegression().fit` takes beside its alternatives, and how much memory.

Method. Every table is simulated from a logistic model with a fixed seed, and is float64 in row
order. "Standardised" columns are independent with mean 0 and spread 1. "Raw" columns are
correlated (0.7 between neighbours), with spreads from 0.1 to 100 and means a few spreads from 0.
"Rare" has about 1% positives. "One-hot" has five numbers and the flags of text columns whose
levels are unevenly common. No fit has a penalty.

Each time is the best of several, and covers everything from the arrays to the weights, input
checks included (for statsmodels, building the model on a table that already has its ones).
`logreg` runs with its default settings. Each peer is tried at tolerances from 0.1 down by factors
of ten, and is timed at the loosest one whose mean log loss is within 1e-8 of the lowest found.
A dash means that the peer cannot fit such data, or that it had not got there by the time that one
fit took ten times as long as the fastest peer. Every library has the same BLAS threads: the
default, or one with OPENBLAS_NUM_THREADS=1 and OMP_NUM_THREADS=1.

The second table has other shapes, to show how far the ratios carry. Standardised, independent
columns with few rows for each are the worst case. L-BFGS needs only a few passes there and stops
at 1e-8, while `logreg` goes on to 1e-10 or closer, and forms two Hessians on a sample to prove
that no column is redundant and that the classes are not separated. At a few thousand rows a whole
fit takes about a millisecond, much of it the fixed cost of numpy's calls.

Extra memory is the peak that `tracemalloc` sees during `fit`, as a share of the size of X.
"""

import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn import linear_model

import logreg
from benchmarks.measure import best_seconds, duration, print_table
from logreg.inference import with_ones
from logreg.inputs import Array

Case = tuple[int, int, str]
Fit = Callable[[float], Array]  # From a tolerance to a row (b, w...) for each class.

SHAPES = [(200, 2), (5_000, 20), (100_000, 50), (1_000_000, 20), (20_000, 300)]
MAIN: list[Case] = [
    *((n, d, kind) for n, d in SHAPES for kind in ("standardised", "raw")),
    *((n, d, kind) for kind in ("rare", "3 classes") for n, d in SHAPES[1:3]),
]
OTHERS: list[Case] = [
    (1_000, 8, "standardised"),
    (2_500, 10, "raw"),
    (7_000, 14, "raw"),
    (3_000, 80, "standardised"),
    (3_000, 80, "raw"),
    (30_000, 10, "raw"),
    (30_000, 100, "standardised"),
    (300_000, 5, "standardised"),
    (200_000, 35, "3 classes"),
    (100_000, 80, "one-hot"),
    (10_000, 500, "standardised"),
    (50_000, 150, "raw"),
]
SAME_OPTIMUM = 1e-8
PEERS = ("scikit-learn newton-cholesky", "scikit-learn lbfgs", "glum", "statsmodels")


def simulate(n: int, d: int, kind: str, seed: int = 0) -> tuple[Array, Array]:
    """Features and labels of the given kind."""
    random = np.random.default_rng(seed)
    X = random.standard_normal((n, d))
    if kind == "raw":
        for j in range(1, d):
            X[:, j] = 0.7 * X[:, j - 1] + 0.51**0.5 * X[:, j]
    if kind == "one-hot":
        for first in range(5, d, 25):
            shares = 1 / np.arange(1, min(25, d - first) + 2) ** 1.5
            level = random.choice(len(shares), n, p=shares / shares.sum())
            X[:, first : first + 25] = level[:, None] == np.arange(1, len(shares))
    z = X @ random.standard_normal((d, 3 if kind == "3 classes" else 1))
    z *= 1.5 / z.std(axis=0)
    if kind == "3 classes":
        y = np.asarray((z + random.gumbel(size=z.shape)).argmax(axis=1))
    else:
        y = (z[:, 0] + random.logistic(size=n) > (5.6 if kind == "rare" else 0.3)).astype(int)
    if kind == "raw":
        X = (X + random.uniform(-3, 3, d)) * 10 ** random.uniform(-1, 2, d)
    return X, y


def mean_loss(X: Array, y: Array, weights: Array) -> float:
    """The mean log loss, worked out in the same way for every library."""
    z = X @ weights[:, 1:].T + weights[:, 0]
    z = np.column_stack([np.zeros(len(z)), z]) if len(weights) == 1 else z
    return float(np.mean(np.logaddexp.reduce(z, axis=1) - z[np.arange(len(y)), y]))


def peer_fits(X: Array, y: Array) -> dict[str, Fit | None]:
    """How to call each peer."""
    A, two_classes = with_ones(X), y.max() == 1

    def scikit_learn(solver: str, tolerance: float) -> Array:
        model = linear_model.LogisticRegression(
            alpha=0, solver=solver, tol=tolerance, max_iter=1000
        ).fit(X, y)
        return np.column_stack([model.intercept_, model.coef_])

    def glum(tolerance: float) -> Array:
        model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance)
        return np.append(model.fit(X, y).intercept_, model.coef_)[None]

    def statsmodels(tolerance: float) -> Array:
        model = (sm.Logit if two_classes else sm.MNLogit)(y, A, check_rank=False)
        weights = model.fit(disp=0, tol=tolerance).params
        return weights[None] if two_classes else np.vstack([np.zeros(len(weights)), weights.T])

    solvers = [partial(scikit_learn, solver) for solver in ("newton-cholesky", "lbfgs")]
    return dict(zip(PEERS, [*solvers, glum if two_classes else None, statsmodels], strict=True))


def peer_seconds(fit: Fit, arrived: Callable[[Array], bool], fastest: float) -> float:
    """The time at the loosest tolerance that reaches the optimum, or infinity."""
    for tolerance in 10.0 ** -np.arange(1, 13):
        start = time.perf_counter()
        weights = fit(tolerance)
        seconds = time.perf_counter() - start
        if arrived(weights):
            return best_seconds(partial(fit, tolerance), 5 if seconds < 2 * fastest else 1)
        if seconds > max(10 * fastest, 0.1):
            break
    return np.inf


def extra_memory(X: Array, y: Array) -> float:
    """The peak allocated by `fit`, as a share of X."""
    tracemalloc.start()
    logreg.LogisticRegression().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / X.nbytes


def row(n: int, d: int, kind: str) -> list[str]:
    """One line of the table."""
    X, y = simulate(n, d, kind)
    fits, model = peer_fits(X, y), logreg.LogisticRegression().fit(X, y)
    ours = mean_loss(X, y, np.column_stack([model.intercept_, model.coef_]))
    exact = fits[PEERS[0]]
    lowest = min(ours, mean_loss(X, y, exact(1e-10)) if exact else ours)
    if ours > lowest + SAME_OPTIMUM:
        raise RuntimeError(f"logreg missed the optimum on {n} × {d}, {kind}, by {ours - lowest}.")

    def arrived(weights: Array) -> bool:
        return mean_loss(X, y, weights) <= lowest + SAME_OPTIMUM

    times: list[float] = []
    for fit in fits.values():
        times.append(peer_seconds(fit, arrived, min(times, default=np.inf)) if fit else np.inf)
    seconds = best_seconds(lambda: logreg.LogisticRegression().fit(X, y), 10)
    return [
        f"{n:,} × {d}",
        kind,
        duration(seconds),
        *(duration(peer) if peer < np.inf else "-" for peer in times),
        f"{min(times) / seconds:.1f}×",
        f"{extra_memory(X, y):.2f}" if X.size >= 1_000_000 else "",
    ]


def rows(cases: list[Case]) -> Iterator[list[str]]:
    """The lines of one table."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Peers warn at the tolerances that are too loose or tight.
        yield from (row(*case) for case in cases)


def main() -> None:
    """Print both tables."""
    header = ["Shape", "Data", "logreg", *PEERS, "Fastest peer ÷ logreg", "Extra memory ÷ X"]
    print_table("Fitting", header, rows(MAIN))
    print_table("Fitting other shapes", header, rows(OTHERS))

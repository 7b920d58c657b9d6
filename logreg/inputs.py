"""Turn what a caller passes into arrays of known shape, or say what is wrong with it.

Every formula starts with one call into this module, so that the rest of it can be mathematics.
Nothing here changes the caller's arrays.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[Any]


def as_floats(values: ArrayLike, name: str) -> Array:
    """Real numbers of any shape. Gaps are let through."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds values of type {array.dtype}")
        return array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only real numbers, in rows of equal length ({error})."
        ) from None


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Real numbers of any shape. Infinity is a number here; NaN is not."""
    array = as_floats(values, name)
    _refuse(np.isnan(array), array, name, "must hold numbers, with no gaps")
    return array


def as_number(value: ArrayLike, name: str) -> float:
    """One finite number."""
    array = as_floats(value, name)
    if array.size != 1 or not math.isfinite(array.item()):
        raise ValueError(f"{name} must be one finite number, but it is {value!r}.")
    return array.item()


def as_flat(array: Array, name: str) -> Array:
    """One value for each example. A column is flattened, so that it cannot broadcast."""
    if array.size == 0:
        raise ValueError(f"{name} is empty. It needs at least one example.")
    if array.ndim > 1 and array.size != max(array.shape):
        raise ValueError(f"{name} must be a flat list or one column, not shape {array.shape}.")
    return array.reshape(-1)


def as_probabilities(p: ArrayLike, name: str = "p") -> Array:
    """Numbers from 0 to 1, of any shape."""
    p = as_floats(p, name)
    if p.size and not (p.min() >= 0 and p.max() <= 1):
        rule = "must hold probabilities, from 0 to 1 (a score needs the sigmoid first)"
        _refuse(~((p >= 0) & (p <= 1)), p, name, rule)
    return p


def as_threshold(threshold: float) -> float:
    """One probability."""
    t = as_number(threshold, "threshold")
    if not 0 <= t <= 1:
        raise ValueError(f"threshold is a probability, from 0 to 1, but it is {t:g}.")
    return t


def as_labels(y: ArrayLike, name: str = "y") -> Array:
    """Labels 0 and 1, as a flat array of booleans."""
    y = as_flat(np.asarray(y), name)
    if y.dtype == bool:
        return y
    if y.dtype.kind not in "iu":
        y = as_floats(y, f"{name}, the labels coded as 0 and 1,")
    positive = y == 1
    rule = "must hold only the labels 0 and 1 (code the positive class as 1, the other as 0)"
    _refuse(y != positive, y, name, rule)
    return positive


def as_features(X: ArrayLike, name: str = "X") -> Array:
    """A table with one row for each example. A flat list is one feature."""
    X = as_floats(X, name)
    if X.ndim < 2:
        X = X.reshape(-1, 1)
    if X.ndim > 2 or X.size == 0:
        raise ValueError(f"{name} must be a table with rows and columns, not shape {X.shape}.")
    # The sum of squares is the quickest pass that any NaN or infinity would spoil.
    cells = X.ravel("K")
    if not math.isfinite(np.vdot(cells, cells)):
        _refuse(~np.isfinite(X), X, name, "must hold finite numbers (drop or fill the gaps)")
    return X


def as_model(X: ArrayLike, w: ArrayLike, b: ArrayLike) -> tuple[Array, Array, float]:
    """Features with a weight for each. With several weights, a flat X is one example."""
    X, w = as_floats(X, "X"), as_flat(as_floats(w, "w"), "w")
    _refuse(~np.isfinite(w), w, "w", "must hold finite numbers")
    X = as_features(X[None] if X.shape == w.shape else X)
    if X.shape[1] != len(w):
        raise ValueError(
            f"X has {X.shape[1]} feature(s) but w has {len(w)} weight(s). "
            "Give one row of X for each example, and one weight for each column."
        )
    return X, w, as_number(b, "b")


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Features, and a 0 or 1 for each row."""
    X, y = as_features(X), as_labels(y)
    same_length(X=X, y=y)
    return X, y.astype(float)


def as_examples_and_model(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: ArrayLike
) -> tuple[Array, Array, Array, float]:
    """Features, a 0 or 1 for each row, a weight for each column, and a bias."""
    (X, w, b), y = as_model(X, w, b), as_labels(y)
    same_length(X=X, y=y)
    return X, y.astype(float), w, b


def as_labels_and_probabilities(y: ArrayLike, p: ArrayLike) -> tuple[Array, Array]:
    """Flat labels (as booleans), and a probability for each."""
    y, p = as_labels(y), as_flat(as_probabilities(p), "p")
    same_length(y=y, p=p)
    return y, p


def as_labels_and_predictions(y: ArrayLike, y_hat: ArrayLike) -> tuple[Array, Array]:
    """Flat true and predicted labels, as booleans."""
    y, y_hat = as_labels(y), as_labels(y_hat, "y_hat")
    same_length(y=y, y_hat=y_hat)
    return y, y_hat


def as_count(value: int, name: str, least: int = 0) -> int:
    """A whole number that is not too small."""
    number = as_number(value, name)
    if not number.is_integer() or number < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(number)


def same_length(**arrays: Array) -> None:
    """Refuse arrays that cannot describe the same examples."""
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(array)}" for name, array in arrays.items())
        raise ValueError(f"Each example needs one entry in each argument, but {lengths}.")


def _refuse(wrong: Array, array: Array, name: str, rule: str) -> None:
    """Name the first wrong value and its place, if there is one."""
    if not np.count_nonzero(wrong):
        return
    index = tuple(np.argwhere(wrong)[0].tolist())
    value = "NaN" if np.isnan(array[index]) else f"{array[index]:g}"
    axes = ("row", "column") if len(index) == 2 else ("position",) * len(index)
    place = ", ".join(f"{axis} {at}" for axis, at in zip(axes, index, strict=True))
    found = f"has {value} at {place} (counting from 0)" if index else f"is {value}"
    raise ValueError(f"{name} {rule}, but it {found}.")

"""Find the columns that add nothing to those before them, and rescue those that add little."""

from dataclasses import replace

import numpy as np

from logreg.fitting.basis import Basis
from logreg.fitting.problem import Problem
from logreg.inputs import Array

TANGLED = 1e-4  # A column is tangled if those before it leave less than this share of it.
REDUNDANT = 1e-12  # It is redundant if they leave less than this, or only rounding errors.


def untangled(problem: Problem) -> Problem:
    """The same problem on columns that are far from being combinations of each other.

    AᵀA keeps only half the digits of A, so it just names the suspects. What is new in each is
    then measured on the rows themselves, and replaces it. That may bring more suspects to light.
    """
    first = problem.basis
    products = _products(problem)
    sizes = np.sqrt(products.diagonal())
    noise = _noise(problem, sizes)
    # Column j of `mix` is made from the first basis's columns, and stands for number `kept[j]`.
    mix, kept = np.eye(first.size), np.arange(first.size)
    for _ in range(8):
        suspects, recipes = tangled_columns(products)
        if not suspects:
            break
        left = _sizes(problem, recipes)
        recipes = mix @ recipes
        new = left > noise @ np.abs(recipes)
        mix[:, suspects] = recipes * sizes[0] / np.where(new, left, 1)
        empty = np.array(suspects)[~new]
        mix, kept = np.delete(mix, empty, axis=1), np.delete(kept, empty)
        problem = problem.in_basis(_basis(first, mix, kept))
        if not new.any():
            break
        products = _products(problem)
    return problem


def _noise(problem: Problem, sizes: Array) -> Array:
    """For columns of these sizes: how much of each is too little to be anything but rounding."""
    basis, noise = problem.basis, REDUNDANT * sizes
    if not problem.examples.l2 and basis.mix is None:
        # The values were rounded before they were centred, each column as its own type rounds.
        uncentred = sizes[1:] + sizes[0] * np.abs(basis.centre) / basis.scale
        noise[1:] += 2 * problem.examples.rounding * uncentred
    return noise


def _products(problem: Problem) -> Array:
    """AᵀA / n with the penalty. Each row is given length 1, so no outlier can hide the others."""
    total = sum(block.products(block.lengths() ** -2) for block, _ in problem.blocks())
    total = np.asarray(total) / len(problem.examples.X)
    if problem.penalty is None:
        return total
    return total + problem.penalty[: len(total), : len(total)] / len(total)


def tangled_columns(products: Array) -> tuple[list[int], Array]:
    """The tangled columns, and for each the combination of columns that is new in it."""
    sizes = np.sqrt(products.diagonal())
    sizes[sizes == 0] = 1
    products = products / sizes / sizes[:, None]
    # This is Gram-Schmidt. Each row of `sound` that is filled in combines the columns so far
    # into one of length 1, at right angles to those of the rows above.
    sound: Array = np.zeros(products.shape)
    suspects: list[int] = []
    recipes = []
    for j in range(len(products)):
        found = sound[: j - len(suspects), : j + 1]
        shares = found @ products[j, : j + 1]
        recipe, left = np.zeros(len(products)), products[j, j] - shares @ shares
        recipe[: j + 1] = -shares @ found
        recipe[j] = 1
        if left > TANGLED**2 * (recipe @ recipe):
            sound[len(found)] = recipe / left**0.5
        else:
            suspects.append(j)
            recipes.append(recipe / sizes)
    return suspects, np.transpose(recipes)


def _sizes(problem: Problem, recipes: Array) -> Array:
    """The size of each combination of columns, measured as in `_products`."""
    squares = sum(
        ((block.scores(recipes.T) / block.lengths()) ** 2).sum(axis=1)
        for block, _ in problem.blocks()
    )
    penalties = problem.examples.l2 * (problem.basis.weights(recipes.T)[0] ** 2).sum(axis=1)
    return np.sqrt(squares / len(problem.examples.X) + penalties / len(recipes))


def _basis(first: Basis, mix: Array, kept: Array) -> Basis:
    if first.mix is not None:
        return replace(first, mix=first.mix @ mix)
    redundant = tuple((np.delete(np.arange(first.size), kept) - 1).tolist())
    if np.array_equal(mix, np.eye(first.size)[:, kept]):
        return replace(first, kept=kept, redundant=redundant)
    return replace(first, mix=mix, redundant=redundant)

"""Factors: tables of probabilities, held as whole numbers over a common denominator."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gmpy2 import mpz
from numpy.typing import NDArray

from engine.rationals import Q

INT64_LIMIT = 2**63
_MOST_OPERANDS = 30  # NumPy's einsum takes only so many.
# The sizes below are numbers of products, and each was found by timing.
# Joining factors in pairs saves multiplications but takes more calls.
_PAIRWISE_FROM: dict[type, int] = {np.int64: 2000, object: 60}
# A large join is worth a search for zeros to skip, and for numbers that GMP multiplies faster.
_LARGE = 10_000
_SPARSE_SHARE = 0.4
_LONG_NUMBER = 2**200

_ALL = slice(None)
_to_gmp = np.frompyfunc(mpz, 1, 1)


@dataclass(slots=True, eq=False)
class Factor:
    """One axis for each variable. No entry exceeds `denominator`, so it says when int64 is safe."""

    variables: tuple[str, ...]
    entries: NDArray[Any]
    denominator: int

    @classmethod
    def from_rows(cls, sizes: Mapping[str, int], rows: Sequence[Sequence[Q]]) -> Factor:
        """The factor with these rows of probabilities, in which the last variable is fastest."""
        distinct = {id(row): row for row in rows}
        scale = math.lcm(*{entry.denominator for row in distinct.values() for entry in row})
        wholes = [[int(entry * scale) for entry in row] for row in distinct.values()]
        entries: NDArray[Any] = np.array(wholes, _type_for(scale))
        if len(distinct) < len(rows):
            places = {key: place for place, key in enumerate(distinct)}
            entries = entries[[places[id(row)] for row in rows]]
        return cls(tuple(sizes), entries.reshape(tuple(sizes.values())), scale)

    def restrict(self, evidence: Mapping[str, int]) -> Factor:
        """Keep the entries that agree with the evidence, given as each state's position."""
        index = [evidence.get(variable, _ALL) for variable in self.variables]
        free = tuple([variable for variable in self.variables if variable not in evidence])
        return Factor(free, self.entries[*index, ...], self.denominator)

    def in_lowest_terms(self) -> Factor:
        common = math.gcd(self.denominator, *self.entries.ravel().tolist())
        denominator = self.denominator // common
        entries = (self.entries // common).astype(_type_for(denominator))
        return Factor(self.variables, entries, denominator)

    def normalise(self) -> list[Q]:
        """The entries as shares of their sum, or nothing if all are 0."""
        wholes = self.entries.ravel().tolist()
        total = sum(wholes)
        return [Q(whole, total) for whole in wholes] if total else []


def sum_product(factors: Sequence[Factor], summed: Collection[str], products: int) -> Factor:
    """Multiply the factors and sum these variables out. `products` is the size of their join."""
    if len(factors) > _MOST_OPERANDS:
        halves = [sum_product(half, (), products) for half in (factors[::2], factors[1::2])]
        return sum_product(halves, summed, products)
    denominator = 1
    for factor in factors:
        denominator *= factor.denominator
    dtype = _type_for(denominator)
    if len(factors) > 2 and products >= _PAIRWISE_FROM[dtype]:
        return sum_product(_with_cheapest_pair_joined(factors), summed, products)
    if dtype is object and len(factors) == 2 and products >= _LARGE:
        factors = [_in_fastest_integers(factor) for factor in factors]
        if sparse := _skipping_zeros(*factors, summed=summed):
            return sparse
    axes: dict[str, int] = {}
    operands: list[Any] = []
    for factor in factors:
        operands.append(factor.entries.astype(dtype, copy=False))
        operands.append([axes.setdefault(variable, len(axes)) for variable in factor.variables])
    for variable in summed:
        del axes[variable]
    entries = np.einsum(*operands, [*axes.values()])
    return Factor(tuple(axes), entries if axes else np.array(entries, dtype), denominator)


def _with_cheapest_pair_joined(factors: Sequence[Factor]) -> list[Factor]:
    smallest, *others = sorted(factors, key=lambda factor: factor.entries.size)
    sizes = list(zip(smallest.variables, smallest.entries.shape, strict=True))
    costs = [
        other.entries.size * math.prod([size for v, size in sizes if v not in other.variables])
        for other in others
    ]
    partner = others.pop(costs.index(min(costs)))
    return [*others, sum_product([smallest, partner], (), min(costs))]


def _in_fastest_integers(factor: Factor) -> Factor:
    if factor.denominator < _LONG_NUMBER or type(factor.entries.flat[0]) is mpz:
        return factor
    return Factor(factor.variables, np.asarray(_to_gmp(factor.entries), object), factor.denominator)


def _skipping_zeros(*pair: Factor, summed: Collection[str]) -> Factor | None:
    """The sum of products from just the entries that are not 0, if those are few."""
    kept = tuple(dict.fromkeys(v for factor in pair for v in factor.variables if v not in summed))
    aligned = [_along(factor, (*kept, *summed)) for factor in pair]
    needed = aligned[0].astype(bool) & aligned[1].astype(bool)
    if np.count_nonzero(needed) > _SPARSE_SHARE * needed.size:
        return None
    left, right = (np.broadcast_to(entries, needed.shape)[needed] for entries in aligned)
    sums = np.zeros(needed.shape[: len(kept)], object)
    places = np.flatnonzero(needed) // (needed.size // sums.size)
    starts = np.flatnonzero(np.diff(places, prepend=-1))
    sums.flat[places[starts]] = np.add.reduceat(np.multiply(left, right, dtype=object), starts)
    return Factor(kept, sums, pair[0].denominator * pair[1].denominator)


def _along(factor: Factor, variables: Sequence[str]) -> NDArray[Any]:
    """The entries with their axes in the given order, ready to broadcast."""
    order = [factor.variables.index(name) for name in variables if name in factor.variables]
    index = [_ALL if name in factor.variables else None for name in variables]
    return factor.entries.transpose(order)[*index, ...]


def _type_for(denominator: int) -> type:
    return np.int64 if denominator < INT64_LIMIT else object

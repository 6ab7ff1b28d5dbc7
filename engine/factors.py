"""Factors: tables of whole numbers, proportional to probabilities.

A posterior is a ratio, so each table's common denominator cancels and need not be kept.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.rationals import Q

_INT64_LIMIT = 2**63


@dataclass(slots=True)
class Factor:
    """One axis for each variable. No entry exceeds `bound`, which says when int64 is safe."""

    variables: tuple[str, ...]
    entries: NDArray[Any]
    bound: int

    @classmethod
    def from_rationals(cls, sizes: Mapping[str, int], values: Sequence[Q]) -> Factor:
        """A factor proportional to the values, in which the last variable changes fastest."""
        denominator = math.lcm(*(int(value.denominator) for value in values))
        wholes = [int(value * denominator) for value in values]
        bound = max(wholes)
        entries: NDArray[Any] = np.array(wholes, dtype=_type_for(bound)).reshape(
            tuple(sizes.values())
        )
        return cls(tuple(sizes), entries, bound)

    def restrict(self, evidence: Mapping[str, int]) -> Factor:
        """Keep the entries that agree with the evidence, given as each state's position."""
        index = (*(evidence.get(variable, slice(None)) for variable in self.variables), ...)
        free = tuple(variable for variable in self.variables if variable not in evidence)
        return Factor(free, self.entries[index], self.bound)

    def __mul__(self, other: Factor) -> Factor:
        variables = tuple(dict.fromkeys(self.variables + other.variables))
        bound = self.bound * other.bound
        dtype = _type_for(max(bound, self.bound, other.bound))
        entries = np.multiply(self._along(variables), other._along(variables), dtype=dtype)
        return Factor(variables, np.asarray(entries, dtype), bound)

    def sum_out(self, variable: str) -> Factor:
        axis = self.variables.index(variable)
        bound = self.bound * self.entries.shape[axis]
        dtype = _type_for(bound)
        entries: NDArray[Any] = np.asarray(self.entries.sum(axis, dtype=dtype), dtype)
        return Factor(self.variables[:axis] + self.variables[axis + 1 :], entries, bound)

    def normalise(self) -> list[Q]:
        """The entries as shares of their sum. Raises ZeroDivisionError if all are 0."""
        wholes = self.entries.ravel().tolist()
        total = sum(wholes)
        return [Q(whole, total) for whole in wholes]

    def _along(self, variables: tuple[str, ...]) -> NDArray[Any]:
        """The entries with their axes in the given order, ready to broadcast."""
        order = [self.variables.index(name) for name in variables if name in self.variables]
        index = (*(slice(None) if name in self.variables else None for name in variables), ...)
        return self.entries.transpose(order)[index]


def _type_for(bound: int) -> type:
    return np.int64 if bound < _INT64_LIMIT else object

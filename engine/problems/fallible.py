"""Builds a formula from parts, together with what each part's mistakes do to the whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.formulas.tree import Formula, Number, product, total
from engine.problems.steps import Mistake
from engine.rationals import ONE

LEFT_OUT = Number(ONE)
"""The wrong formula of a factor that is forgotten."""


@dataclass(slots=True)
class Fallible:
    formula: Formula
    mistakes: list[Mistake]


def fallible_product(factors: Sequence[Fallible]) -> Fallible:
    """Each mistake is made in one factor, and the others are right."""
    right = [factor.formula for factor in factors]
    mistakes = []
    for place, factor in enumerate(factors):
        for mistake in factor.mistakes:
            instead = [] if mistake.formula is LEFT_OUT else [mistake.formula]
            wrong = product([*right[:place], *instead, *right[place + 1 :]])
            mistakes.append(Mistake(mistake.name, wrong, mistake.message, mistake.root))
    return Fallible(product(right), mistakes)


def fallible_sum(terms: Sequence[Fallible]) -> Fallible:
    """Each mistake is a habit, made in every term where it can be."""
    firsts = [{mistake.name: mistake for mistake in reversed(term.mistakes)} for term in terms]
    examples = {name: mistake for first in reversed(firsts) for name, mistake in first.items()}
    mistakes = [
        Mistake(
            name,
            total(
                first[name].formula if name in first else term.formula
                for first, term in zip(firsts, terms, strict=True)
            ),
            example.message,
            example.root,
        )
        for name, example in examples.items()
    ]
    return Fallible(total(term.formula for term in terms), mistakes)

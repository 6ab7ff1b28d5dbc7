"""Other right ways to a step. They agree on the true numbers, and part after a slip."""

from collections.abc import Iterator
from dataclasses import replace

from engine.formulas.tree import Formula, Name, Quotient, Sum, total
from engine.problems.problem import Problem
from engine.problems.steps import NumberType, NumericStep


def routes_to(problem: Problem, step: NumericStep) -> Iterator[NumericStep]:
    """The step itself, and then the step as 1 less the rest."""
    yield step
    if step.type is NumberType.PROBABILITY:
        for rest in _rest_of_the_distribution(problem, step), _rest_of_the_total(problem, step):
            if rest:
                yield replace(step, formula=1 - rest)


def _rest_of_the_distribution(problem: Problem, step: NumericStep) -> Formula | None:
    """The steps just before it, if they sum to 1 with it."""
    ids = [other.id for other in problem.numeric_steps]
    rest, left = [], 1 - problem.values[step.id]
    for earlier in reversed(ids[: ids.index(step.id)]):
        rest.append(Name(earlier))
        if (left := left - problem.values[earlier]) <= 0:
            break
    return total(rest) if rest and not left else None


def _rest_of_the_total(problem: Problem, step: NumericStep) -> Formula | None:
    """Where it is some terms' share of a sum, the share of the others."""
    match step.formula:
        case Quotient(part, Name(name) as whole) if name in problem.graph:
            ours, every = _terms(part), _terms(getattr(problem.graph[name], "formula", whole))
            rest = [term for term in every if term not in ours]
            if rest and len(rest) + len(ours) == len(every):
                return total(rest) / whole
    return None


def _terms(formula: Formula) -> tuple[Formula, ...]:
    return formula.terms if isinstance(formula, Sum) else (formula,)

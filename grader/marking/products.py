"""Marks a product of probabilities by what it means, and finds the factor that spoils it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from engine.errors import InputError
from engine.factorisations import Term, meaning, own_tables
from engine.graphs import Graph, children, parents_first, with_ancestors
from engine.problems.notation import listing, plain
from engine.problems.problem import Problem
from engine.problems.steps import FormulaStep
from engine.rationals import HALF, ONE, ZERO
from grader.marking import feedback
from grader.marking.product_reading import Factors
from grader.marking.results import StepMark, Verdict
from grader.marking.selections import Picks


def mark_product(
    problem: Problem, factors: Factors, step: FormulaStep, read: Mapping[str, object]
) -> StepMark:
    """`read` holds the student's picks, which a wrong product may have followed."""
    mark = _against_the_network(factors, step)
    if mark.credit == 1:
        return mark
    picked = {i: picks for i in step.parents_picked if isinstance(picks := read.get(i), Picks)}
    theirs = {**step.graph, **{step.parents_picked[i]: picks.keys for i, picks in picked.items()}}
    if _unordered(factors.terms) != _unordered(own_tables(theirs)):
        return mark
    return StepMark(Verdict.CARRIED, mark.read, ONE, message=feedback.follows(problem, picked))


def _unordered(terms: Iterable[Term]) -> Counter[object]:
    return Counter((frozenset(t.variables), frozenset(t.given), t.power) for t in terms)


def _against_the_network(factors: Factors, step: FormulaStep) -> StepMark:
    graph, terms, read = step.graph, factors.terms, str(factors)
    meant = meaning(graph, terms)
    if meant != meaning(graph, own_tables(graph)):
        slips = {w.name: w.message for w in step.wrong if meaning(graph, w.terms) == meant}
        message = " ".join([*slips.values(), _fault(graph, terms)])
        verdict = Verdict.MISTAKE if slips else Verdict.WRONG
        credit = HALF if _has_one_faulty_factor(graph, terms) else ZERO
        return StepMark(verdict, read, credit, tuple(slips), message)
    if any(len(term.variables) == len(graph) > 1 for term in terms):
        message = "This has the joint distribution itself in it. Break that into smaller factors."
        return StepMark(Verdict.WRONG, read, message=message)
    foreign = next((term for term in terms if not term.is_table_of(graph)), None)
    if step.own_tables_only and foreign:
        message = (
            f"This does equal the joint distribution, but ${foreign.tex}$ is not one of the "
            "network's own tables."
        )
        return StepMark(Verdict.MISTAKE, read, mistakes=("not_own_tables",), message=message)
    return StepMark(Verdict.CORRECT, read, ONE)


def _has_one_faulty_factor(graph: Graph, terms: Sequence[Term]) -> bool:
    """In a product long enough for the other factors to show the method."""
    ours, theirs = _unordered(own_tables(graph)), _unordered(terms)
    return len(graph) > 3 and max((ours - theirs).total(), (theirs - ours).total()) == 1


def _fault(graph: Graph, terms: Sequence[Term]) -> str:
    factors: Counter[str] = Counter()
    for term in terms:
        factors.update({name: term.power for name in term.variables if name not in term.given})
    if missing := [plain(name) for name in graph if factors[name] < 1]:
        return f"No factor gives the probability of {listing(missing, 'or')}."
    if twice := [name for name in graph if factors[name] > 1]:
        both = listing(f"${term.tex}$" for term in terms if twice[0] in term.variables)
        return f"{both}: the probability of {plain(twice[0])} must come in just once."
    if any(term.power != 1 for term in terms):
        return "Something here does not cancel. Try a plain product, with no division."
    claimed = {name: term.given for term in terms for name in term.variables}
    try:
        parents_first(claimed)
    except InputError as cycle:
        term = next(term for term in terms if cycle.path[0] in term.variables)
        return (
            f"${term.tex}$ is conditioned on something that is in turn conditioned on it. The "
            "factors must fit one order of the variables."
        )
    term = min(terms, key=lambda t: (_holds(graph, claimed, t), t.is_table_of(graph)))
    return f"Look at ${term.tex}$: it claims an independence that the network does not promise."


def _holds(graph: Graph, claimed: Graph, term: Term) -> bool:
    """Whether the factor could as well be conditioned on all that need not come after it."""
    later = with_ancestors(children(claimed), term.variables)
    in_full = Term(term.variables, tuple(name for name in graph if name not in later))
    return meaning(graph, [term]) == meaning(graph, [in_full])

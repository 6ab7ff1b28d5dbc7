"""Exact answers to questions about a network.

>>> from engine.networks import Node
>>> rain = Node("Rain", ("yes", "no"), (), [[Q(1, 5), Q(4, 5)]])
>>> wet = Node("Wet", ("yes", "no"), ("Rain",), [[Q(9, 10), Q(1, 10)], [Q(1, 4), Q(3, 4)]])
>>> query(Network([rain, wet]), "Rain", given={"Wet": "yes"})
{'yes': 9/19, 'no': 10/19}
"""

import math
from collections.abc import Collection, Sequence
from weakref import WeakKeyDictionary

from sympy import Rational

from engine.elimination import Question, check_size
from engine.errors import ImpossibleEvidence, InputError
from engine.factors import Factor, sum_product
from engine.graphs import with_ancestors
from engine.networks import Assignment, Network, stated
from engine.prepared import PreparedNetwork
from engine.rationals import ONE, ZERO, Q

_prepared: WeakKeyDictionary[Network, PreparedNetwork] = WeakKeyDictionary()


def query(network: Network, variable: str, given: Assignment | None = None) -> dict[str, Rational]:
    """P(variable | given), as a sympy Rational for each state."""
    return {
        state: Rational.from_coprime_ints(int(chance.numerator), int(chance.denominator))
        for state, chance in posterior(network, variable, given or {}).items()
    }


def posterior(network: Network, variable: str, given: Assignment) -> dict[str, Q]:
    """P(variable | given), by the fastest way."""
    found = dict.fromkeys(network[variable].states, ZERO)
    prepared = _prepared.get(network) or _prepared.setdefault(network, PreparedNetwork(network))
    try:
        evidence = {name: prepared.by_name[name].possible[state] for name, state in given.items()}
    except KeyError:
        network.positions(given)
        raise impossible(given) from None
    target = prepared.by_name[variable]
    weights = Question(prepared, target, evidence).weights()
    found.update(_normalised(weights, target.possible, variable, given))
    return found


def by_enumeration(network: Network, variable: str, given: Assignment) -> dict[str, Q]:
    """P(variable | given), from one sum over every combination of the hidden variables."""
    return _sum_out(network, variable, given, [_hidden(network, variable, given)])


def by_elimination(
    network: Network, variable: str, given: Assignment, order: Sequence[str]
) -> dict[str, Q]:
    """P(variable | given), summing the hidden variables out in this order."""
    hidden = _hidden(network, variable, given)
    if missing := [name for name in hidden if name not in order]:
        raise InputError(f"The order leaves out {', '.join(missing)}.")
    steps = [[name] for name in dict.fromkeys(order) if network[name].name in hidden]
    return _sum_out(network, variable, given, steps)


def impossible(given: Assignment) -> ImpossibleEvidence:
    return ImpossibleEvidence(f"The evidence {stated(given)} is impossible.")


def _hidden(network: Network, variable: str, given: Assignment) -> list[str]:
    named = [network[name].name for name in (variable, *given)]
    relevant = with_ancestors(network.graph, named)
    return [name for name in network.nodes if name in relevant and name not in named]


def _sum_out(
    network: Network, variable: str, given: Assignment, steps: Sequence[Sequence[str]]
) -> dict[str, Q]:
    """The textbook's method: join the factors that mention each step's variables, and sum."""
    evidence = network.positions(given)
    factors = [
        Factor.from_rows(network.sizes(name), network[name].table).restrict(evidence)
        for name in dict.fromkeys([variable, *given, *(name for step in steps for name in step)])
    ]
    scopes, joins = [set(factor.variables) for factor in factors], []
    for step in steps:
        join = set().union(*(scope for scope in scopes if not scope.isdisjoint(step)))
        scopes = [*(scope for scope in scopes if scope.isdisjoint(step)), join.difference(step)]
        joins.append(math.prod(len(network[name].states) for name in join))
    check_size([1, *joins], math.prod(factor.denominator for factor in factors))
    for step, size in zip(steps, joins, strict=True):
        if joined := [factor for factor in factors if not set(step).isdisjoint(factor.variables)]:
            factors = [*(f for f in factors if f not in joined), sum_product(joined, step, size)]
    states = network[variable].states
    weights = sum_product(factors, (), len(states))
    return dict.fromkeys(states, ZERO) | _normalised(weights, states, variable, given)


def _normalised(
    weights: Factor | None, states: Collection[str], variable: str, given: Assignment
) -> dict[str, Q]:
    if not (chances := weights and weights.normalise()):
        raise impossible(given)
    return {given[variable]: ONE} if variable in given else dict(zip(states, chances, strict=True))

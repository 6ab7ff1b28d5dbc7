"""Exact answers to questions about a network."""

import operator
from functools import reduce

from engine.errors import UnsuitableNumbers
from engine.graphs import with_ancestors
from engine.networks import Assignment, Network
from engine.rationals import Q


def posterior(network: Network, variable: str, given: Assignment) -> dict[str, Q]:
    """P(variable | given), by variable elimination over the ancestors of both."""
    states = network[variable].states
    evidence = {name: network.position(name, state) for name, state in given.items()}
    relevant = with_ancestors(network.graph, [variable, *given])
    order = [name for name in network.nodes if name in relevant]
    factors = [network.factors[name].restrict(evidence) for name in order]
    for hidden in order:
        if hidden != variable and hidden not in given:
            joined = reduce(operator.mul, [f for f in factors if hidden in f.variables])
            factors = [f for f in factors if hidden not in f.variables] + [joined.sum_out(hidden)]
    try:
        return dict(zip(states, reduce(operator.mul, factors).normalise(), strict=True))
    except ZeroDivisionError:
        evidence_text = ", ".join(f"{name} = {state}" for name, state in given.items())
        raise UnsuitableNumbers(f"The evidence {evidence_text} is impossible.") from None

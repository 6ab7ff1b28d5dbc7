"""Plans variable elimination. A set of variables is a whole number, with one bit for each."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random

type Size = Callable[[int], int]
type Plan = dict[int, int]
"""In order, the variables that each step sums out, with the size of its join."""

# One more search for an order repays its time from this many products for each variable.
_PRODUCTS_PER_SEARCH = 2500
_MOST_SEARCHES = 30
_HOPELESS = 10**13
# A join this small also sums out any other variable that it covers, to save a step.
_SMALL_JOIN = 32


@lru_cache(maxsize=1 << 15)
def bits(variables: int) -> tuple[int, ...]:
    found = []
    while variables:
        found.append(lowest := variables & -variables)
        variables ^= lowest
    return tuple(found)


def sizer(states: dict[int, int]) -> Size:
    """A function that says how many entries a table over some variables has."""
    groups: dict[int, int] = {}
    for bit, count in states.items():
        groups[count] = groups.get(count, 0) | bit

    powers = [
        (group, [count**power for power in range(group.bit_count() + 1)])
        for count, group in groups.items()
    ]

    @lru_cache(maxsize=1 << 15)
    def size(variables: int) -> int:
        entries = 1
        for group, sizes in powers:
            entries *= sizes[(variables & group).bit_count()]
        return entries

    return size


def plan(scopes: Iterable[int], hidden: int, size: Size) -> Plan:
    """A cheap way to sum the hidden variables out of factors with these scopes.

    The dearer the first plan, the longer it pays to search for a better one.
    """
    joins = dict.fromkeys(bits(hidden), 0)
    for scope in scopes:
        for bit in bits(scope & hidden):
            joins[bit] |= scope
    best = _greedy(joins.copy(), hidden, size, size)
    for search in range(1, min(_MOST_SEARCHES, 3000 // len(joins))):
        if not search * len(joins) * _PRODUCTS_PER_SEARCH < _products(best) < _HOPELESS:
            break
        best = min(best, _search(joins.copy(), hidden, size, search), key=_products)
    return best


def _products(found: Plan) -> int:
    return sum(found.values())


def _search(joins: dict[int, int], hidden: int, size: Size, seed: int) -> Plan:
    """Another greedy order, with some noise: by the size of factors, or by the arcs added."""
    noise = Random(seed).uniform

    def by_size(left: int) -> float:
        return size(left).bit_length() * noise(1, 1.4)

    def by_arcs(left: int) -> float:
        others = (other for other in bits(left) if other in joins)
        return sum((left & ~joins[other]).bit_count() for other in others) * noise(1, 1.2)

    return _greedy(joins, hidden, by_arcs if seed % 2 else by_size, size)


def _greedy(joins: dict[int, int], hidden: int, cost: Callable[[int], float], size: Size) -> Plan:
    """Each time, take the variable that leaves the cheapest factor.

    `joins` maps each hidden variable to all those with which it shares a factor.
    """
    costs = {bit: cost(join ^ bit) for bit, join in joins.items()}
    steps = {}
    while costs:
        summed = min(costs, key=costs.__getitem__)
        join = joins[summed]
        if (products := size(join)) <= _SMALL_JOIN:
            for bit in bits(join & hidden):
                if joins[bit] | join == join:
                    summed |= bit
        steps[summed] = products
        hidden ^= summed
        for bit in bits(summed):
            del costs[bit]
        for bit in bits(join & hidden):
            joins[bit] = wider = (joins[bit] | join) ^ summed
            costs[bit] = cost(wider ^ bit)
    return steps

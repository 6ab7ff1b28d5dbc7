"""What a network's arcs say about independence, with its variables' names checked."""

from collections.abc import Collection

from engine import graphs
from engine.networks import Network


def d_separated(network: Network, one: str, other: str, given: Collection[str] = ()) -> bool:
    """Whether the arcs make two variables independent once the given ones are known."""
    observed = {network[name].name for name in ([given] if isinstance(given, str) else given)}
    if observed & {network[one].name, network[other].name}:
        return True
    return other not in graphs.d_connected(network.graph, one, observed)


def markov_blanket(network: Network, variable: str) -> set[str]:
    """The fewest variables that, once known, d-separate this one from all the rest."""
    return graphs.markov_blanket(network.graph, network[variable].name)

from fractions import Fraction
from math import prod

from hypothesis import strategies as st

from engine.networks import Network, Node
from engine.rationals import Q


@st.composite
def node_lists(draw, most_nodes=5, weights=st.integers(0, 9)):  # noqa: B008
    """Networks as a template lists them, in any order, with zeros in their tables."""
    nodes = []
    for index in range(draw(st.integers(2, most_nodes))):
        states = [f"s{n}" for n in range(draw(st.integers(2, 3)))]
        earlier = st.sampled_from(range(index)) if index else st.nothing()
        parents = [nodes[i] for i in draw(st.lists(earlier, unique=True, max_size=min(index, 3)))]
        row = st.lists(weights, min_size=len(states), max_size=len(states)).filter(any)
        rows = [draw(row) for _ in range(prod(len(parent["states"]) for parent in parents))]
        nodes.append(
            {
                "name": f"N{index}",
                "states": states,
                "parents": [parent["name"] for parent in parents],
                "table": [[str(Fraction(weight, sum(row))) for weight in row] for row in rows],
            }
        )
    return draw(st.permutations(nodes))


@st.composite
def questions(draw, networks):
    """Nodes, a query variable, and evidence on some of the others."""
    nodes = draw(networks)
    target, *others = draw(st.permutations(nodes))
    observed = others[: draw(st.integers(0, len(others)))]
    return nodes, target, {n["name"]: draw(st.sampled_from(n["states"])) for n in observed}


def network_of(nodes):
    return Network(
        Node(
            node["name"],
            tuple(node["states"]),
            tuple(node["parents"]),
            [[Q(*Fraction(entry).as_integer_ratio()) for entry in row] for row in node["table"]],
        )
        for node in nodes
    )

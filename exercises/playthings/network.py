"""The burglary network of Russell and Norvig, whose beliefs move as evidence is set."""

from dataclasses import dataclass, replace

from engine.inference import posterior
from engine.networks import Network, Node
from engine.problems.figures import Diagram
from engine.rationals import Q, from_decimal, roughly
from engine.scenes.networks import diagram
from exercises.playthings.controls import Controls


def yes_or_no(name: str, parents: str, chances: str) -> Node:
    rows = [[chance, 1 - chance] for chance in map(from_decimal, chances.split())]
    return Node(name, ("yes", "no"), tuple(parents.split()), rows)


BURGLARY = Network(
    [
        yes_or_no("Burglary", "", "0.001"),
        yes_or_no("Quake", "", "0.002"),
        yes_or_no("Alarm", "Burglary Quake", "0.95 0.94 0.29 0.001"),
        yes_or_no("John", "Alarm", "0.9 0.05"),
        yes_or_no("Mary", "Alarm", "0.7 0.01"),
    ]
)


@dataclass(frozen=True)
class Belief:
    name: str
    observed: str
    chance: Q


@dataclass(frozen=True)
class Beliefs:
    beliefs: list[Belief]
    figure: Diagram


def show(controls: Controls) -> Beliefs:
    given = {name: controls[name] for name in BURGLARY.nodes if controls.get(name) in ("yes", "no")}
    chances = {name: posterior(BURGLARY, name, given)["yes"] for name in BURGLARY.nodes}
    nodes = tuple(
        replace(node, note=node.note or f"{roughly(100 * chances[node.name])}%")
        for node in diagram(BURGLARY.graph, given=given).nodes
    )
    return Beliefs([Belief(n, given.get(n, ""), chances[n]) for n in chances], Diagram(nodes))

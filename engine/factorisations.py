"""Decides, exactly, whether two products of probabilities agree for every distribution that a
network allows.

A marginal P(S) is the product of the tables of S and its ancestors, summed over those ancestors.
That sum splits into groups of tables linked by a summed variable, and no group splits further: as
a polynomial in the tables' entries it is irreducible. So two products agree if, and only if, they
have the same groups, each as many times.

>>> graph = {"A": [], "B": ["A"]}
>>> forwards = [Term(("A",)), Term(("B",), given=("A",))]
>>> backwards = [Term(("B",)), Term(("A",), given=("B",))]
>>> meaning(graph, forwards) == meaning(graph, backwards)
True
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from engine.graphs import Graph, with_ancestors
from engine.problems.notation import probability, word

type Group = tuple[frozenset[str], frozenset[str]]
"""The variables whose tables are multiplied, and those of them that are summed out."""


@dataclass(frozen=True, slots=True)
class Term:
    """P(variables | given), to a power: -1 where it divides."""

    variables: tuple[str, ...]
    given: tuple[str, ...] = ()
    power: int = 1

    def __str__(self) -> str:
        condition = f" | {', '.join(self.given)}" if self.given else ""
        return f"P({', '.join(self.variables)}{condition})"

    @property
    def tex(self) -> str:
        return probability(*(", ".join(map(word, names)) for names in (self.variables, self.given)))

    def is_table_of(self, graph: Graph) -> bool:
        name, *others = self.variables
        return not others and self.power == 1 and set(self.given) == set(graph[name])


def own_tables(graph: Graph) -> list[Term]:
    return [Term((name,), tuple(parents)) for name, parents in graph.items()]


def written(terms: Iterable[Term]) -> str:
    """The product as text that reads back as itself."""
    ordered = sorted(terms, key=lambda term: term.power < 0)
    text = " ".join(f"{'/ ' * (t.power < 0)}{t}" for t in ordered for _ in range(abs(t.power)))
    return f"1 {text}" if text.startswith("/") else text


def meaning(graph: Graph, terms: Iterable[Term]) -> dict[Group, int]:
    powers: Counter[Group] = Counter()
    for term in terms:
        for names, sign in ({*term.variables, *term.given}, 1), (term.given, -1):
            for group in _groups(graph, names):
                powers[group] += sign * term.power
    return {group: power for group, power in powers.items() if power}


def _groups(graph: Graph, names: Collection[str]) -> Iterator[Group]:
    tables = with_ancestors(graph, names)
    summed = frozenset(tables.difference(names))
    group_of = {name: frozenset([name]) for name in tables}
    for child in tables:
        for parent in summed.intersection(graph[child]):
            joined = group_of[child] | group_of[parent]
            group_of.update(dict.fromkeys(joined, joined))
    return ((group, group & summed) for group in set(group_of.values()))

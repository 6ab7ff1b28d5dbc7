from engine.errors import InputError, UnsuitableNumbers
from engine.factorisations import Term, meaning, own_tables
from engine.graphs import Graph, children, with_ancestors
from engine.problems.notation import plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import FormulaStep, SelectionStep, WrongPicks, WrongProduct
from engine.rationals import Q
from engine.scenes.network_kinds import NetworkKind
from engine.scenes.networks import diagram, variable_picks
from engine.templates.dice import Dice
from engine.templates.placeholders import Names


class Factorisation(NetworkKind):
    """Write a network's joint distribution as a product. Any equal product is right.

    own_tables: Whether only the network's own tables pass.
    """

    usual_title = "Factorising the joint"
    usual_loops = Q(1, 2)

    own_tables: bool = False

    def pose(self, problem: Problem, dice: Dice) -> Names:
        structure, is_drawn = self.settle_structure(problem, dice, (6, 6))
        graph = structure.graph
        if len(graph) < 2:
            raise InputError("This needs at least two nodes.", "network")
        if is_drawn and len(graph) > 3 and all(len(parents) < 2 for parents in graph.values()):
            raise UnsuitableNumbers("No variable has two parents.", "network")
        problem.figures.append(diagram(graph))
        joint = probability(", ".join(map(word, graph)))
        problem.question = f"Write ${joint}$ as a product of smaller factors" + (
            ", using only the network's own tables." if self.own_tables else "."
        )
        shortened = _add_shortening(problem, graph)
        problem.add(
            FormulaStep(
                id="joint",
                label=f"${joint}$",
                about="Type it like P(X) P(Y | X). The start of a name will do.",
                hint="Give each variable one factor, conditioned on the variables whose arrows "
                "point into it.",
                weight=Q(3),
                final=True,
                graph=graph,
                own_tables_only=self.own_tables,
                wrong=_wrong_products(graph),
                parents_picked={"parents": shortened} if shortened else {},
            )
        )
        return {}


def _add_shortening(problem: Problem, graph: Graph) -> str | None:
    """Ask about the last factor of the chain rule that the network shortens, and say whose."""
    names = list(graph)
    places = (i for i, name in enumerate(names) if 0 < 2 * len(graph[name]) <= i)
    if not (place := max(places, default=0)):
        return None
    name, earlier = names[place], names[:place]
    long = probability(word(name), ", ".join(map(word, earlier)))
    problem.add(
        SelectionStep(
            id="parents",
            label=f"The chain rule has the factor ${long}$. Which conditions must stay?",
            hint=f"Once its direct causes are known, nothing else that comes before {plain(name)} "
            "tells you more about it.",
            why=f"Only the parents of {plain(name)} stay.",
            final=True,
            picks=variable_picks(earlier),
            right=graph[name],
            wrong=[
                WrongPicks(
                    "ancestors_kept",
                    with_ancestors(graph, graph[name]),
                    f"These are all the ancestors of {plain(name)}. Some of them act on it only "
                    "through others.",
                )
            ],
        )
    )
    return name


def _wrong_products(graph: Graph) -> list[WrongProduct]:
    below = children(graph)
    candidates = [
        WrongProduct(
            "arrows_reversed",
            own_tables(below),
            "This conditions each variable on those that it points to.",
        ),
        WrongProduct(
            "independence_assumed",
            [Term((name,)) for name in graph],
            "This treats all the variables as independent.",
        ),
        WrongProduct(
            "roots_left_out",
            [term for term in own_tables(graph) if term.given],
            "A variable with no parents has a table too.",
        ),
        WrongProduct(
            "parents_taken_singly",
            [
                Term((n,), tuple(ps[i : i + 1]))
                for n, ps in graph.items()
                for i in range(len(ps) or 1)
            ],
            "A variable has one table, however many parents it has.",
        ),
    ]
    right = meaning(graph, own_tables(graph))
    return [wrong for wrong in candidates if wrong.terms and meaning(graph, wrong.terms) != right]

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import Annotated, Literal

from pydantic import Field

from engine import graphs
from engine.errors import InputError, UnsuitableNumbers
from engine.formulas.tree import Number, compare
from engine.graphs import Graph, with_ancestors
from engine.problems.figures import Route, Routes, Stop
from engine.problems.notation import listing, plain
from engine.problems.problem import Problem
from engine.problems.steps import Option, Pick, SelectionStep, WrongPicks
from engine.rationals import Q
from engine.scenes.network_kinds import NetworkKind
from engine.scenes.networks import diagram, variable_picks
from engine.templates.dice import Dice
from engine.templates.fields import AnyCase, Label, Labels, Whole
from engine.templates.placeholders import Names

type Path = tuple[str, ...]
type Shape = Literal["chain", "fork", "collider"]
type Rule = Callable[[str, Shape], bool]
"""Whether a variable blocks a path, given how the path's arrows meet there."""

MOST_PATHS = 12
_PAIRS_TRIED, _EVIDENCE_TRIED = 12, 10
_OPEN = "open"
_OBSERVED_COLLIDER = "This lets an observed variable block where two arrows meet head to head."


class DSeparation(NetworkKind):
    """Decide path by path whether two variables are independent, or find a Markov blanket.

    ask: Whether to test a pair, or to find a Markov blanket.
    between: The two variables to test.
    given: The observed variables.
    paths: How many paths a drawn pair has.
    variable: The variable whose blanket is wanted.
    """

    usual_title = "d-separation"
    usual_loops = Q(1, 2)

    ask: Annotated[Literal["independence", "blanket"], AnyCase] | None = None
    between: Annotated[Labels, Field(min_length=2, max_length=2)] | None = None
    given: Labels | None = None
    paths: Annotated[Whole, Field(ge=1, le=5)] = 3
    variable: Label | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        # A file may have no loops, and then one path is all that any pair has.
        tolerance = 0 if self.is_from_story else self.paths - 1
        self.ask = self.ask or ("blanket" if self.variable else "independence")
        size = 9 if self.ask == "blanket" else 7
        structure, is_drawn = self.settle_structure(
            problem,
            dice,
            (size, size),
            between=self.between or (),
            given=self.given or (),
            variable=[self.variable] if self.variable else (),
        )
        graph = structure.graph
        if self.ask == "blanket":
            self.variable = self.variable or _pick_for_blanket(graph, dice, is_drawn)
            _ask_blanket(problem, graph, self.variable)
            return {"variable": self.variable}
        if len({*graph} - {*(self.given or ())}) < 2 or {*(self.between or ())} & {
            *(self.given or ())
        }:
            raise InputError("The two variables that are asked about cannot be given.", "given")
        if not self.between or self.given is None:
            self.between, self.given = self._pick_question(graph, dice, is_drawn, tolerance)
        _ask_independence(problem, graph, self.between, self.given)
        return {"between": listing(self.between), "given": listing(self.given or ["nothing"])}

    def _pick_question(
        self, graph: Graph, dice: Dice, is_drawn: bool, tolerance: int
    ) -> tuple[list[str], list[str]]:
        """Half of all seeds get an independent pair. No one rule of thumb settles any of them."""
        wants_independence = dice.pick_once([True, False])
        best = (99, ["", ""], [""])
        for _ in range(_PAIRS_TRIED):
            ends = self.between or dice.sample([n for n in graph if n not in (self.given or ())], 2)
            paths = _paths(graph, ends)
            misfit = abs(len(paths) - self.paths) + 5 * any(len(path) == 2 for path in paths)
            misfit += 20 * (not 0 < len(paths) <= MOST_PATHS)
            others = [name for name in graph if name not in ends]
            for _ in range(1 if misfit > tolerance and is_drawn else _EVIDENCE_TRIED):
                count = min(dice.between(1, 3), len(others))
                picked = dice.sample(others, count) if self.given is None else self.given
                given = [name for name in graph if name in picked]
                flaws = misfit + _flaws(graph, paths, given, wants_independence)
                if not flaws:
                    return ends, given
                best = min(best, (flaws, ends, given))
        if is_drawn and best[0] > tolerance and not self.between and self.given is None:
            raise UnsuitableNumbers(
                f"The network has no good pair with {self.paths} paths.", "paths"
            )
        return best[1:]


def _paths(graph: Graph, ends: Sequence[str]) -> list[Path]:
    return sorted(islice(graphs.paths(graph, *ends), MOST_PATHS + 1), key=len)


def _places(graph: Graph, path: Path) -> dict[str, Shape]:
    """The variables inside the path, each with the way that the arrows meet there."""
    by_arrows_in: list[Shape] = ["fork", "chain", "collider"]
    return {
        name: by_arrows_in[(before in graph[name]) + (after in graph[name])]
        for before, name, after in zip(path, path[1:], path[2:], strict=False)
    }


def _true_rule(graph: Graph, given: Collection[str]) -> Rule:
    opened = with_ancestors(graph, given)
    return lambda name, shape: name not in opened if shape == "collider" else name in given


def _findings(graph: Graph, paths: Sequence[Path], blocks: Rule) -> list[str]:
    """For each path, the keys of the places that block it, or else the key that calls it open."""
    found = []
    for number, path in enumerate(paths, 1):
        blockers = [name for name, shape in _places(graph, path).items() if blocks(name, shape)]
        found += [f"{number}:{name}" for name in blockers] or [f"{number}:{_OPEN}"]
    return found


def _flaws(graph: Graph, paths: Sequence[Path], given: Sequence[str], independent: bool) -> int:
    found = _findings(graph, paths, _true_rule(graph, given))
    open_paths = sum(key.endswith(f":{_OPEN}") for key in found)
    places = sum(len(path) - 2 for path in paths)
    return (
        3 * (independent == bool(open_paths))
        + (open_paths == len(paths) > 1)
        + (found == _findings(graph, paths, lambda name, _: name in given))
        + (2 * (len(found) - open_paths) > max(places, 2))
    )


def _ask_independence(problem: Problem, graph: Graph, ends: list[str], given: list[str]) -> None:
    paths = _paths(graph, ends)
    if not 0 < len(paths) <= MOST_PATHS:
        message = f"These two need from 1 to {MOST_PATHS} paths between them."
        raise UnsuitableNumbers(message, "between")
    picture = diagram(graph, ends, dict.fromkeys(given, ""))
    nodes = {node.name: node for node in picture.nodes}
    routes, picks = [], []
    for number, path in enumerate(paths, 1):
        name, stops = f"Path {number}", [Stop("", nodes[path[0]])]
        pick = partial(Pick, group=f"{name}, blocked\u00a0at", part=name.lower())
        for before, stop in pairwise(path):
            key = "" if stop == path[-1] else f"{number}:{stop}"
            stops.append(Stop("→" if before in graph[stop] else "←", nodes[stop], key))
            picks += [pick(key, plain(stop), key)] if key else []
        picks.append(pick(f"{number}:{_OPEN}", "nowhere (it is open)", f"{number}:{_OPEN}"))
        routes.append(Route(name, stops, picks[-1].target))
    problem.figures += [picture, Routes(routes)]
    pair = listing(f"**{plain(name)}**" for name in ends)
    knowing = (
        f"given {listing(f'**{plain(n)}**' for n in given)}" if given else "with nothing observed"
    )
    problem.question = f"Do the arcs guarantee that {pair} are independent, {knowing}?"

    blocks = _true_rule(graph, given)
    right = _findings(graph, paths, blocks)
    wrong_rules: dict[str, tuple[Rule, str]] = {
        "collider_as_chain": (
            lambda name, _: name in given,
            "This lets every observed variable block, and no other. Where two arrows meet head to "
            "head, the rule is different.",
        ),
        "descendants_ignored": (
            lambda name, shape: (name in given) != (shape == "collider"),
            "This looks only at each collider itself. Look also at what lies below it.",
        ),
        "directed_paths_only": (
            lambda name, shape: name in given or shape != "chain",
            "This lets nothing pass where the arrows change direction. But information can travel "
            "against an arrow, from an effect to its cause.",
        ),
    }
    wrong = [
        WrongPicks(name, _findings(graph, paths, rule), message)
        for name, (rule, message) in wrong_rules.items()
    ]
    wrong += [
        WrongPicks("collider_as_chain", keys, _OBSERVED_COLLIDER)
        for number, path in enumerate(paths, 1)
        for name, shape in _places(graph, path).items()
        if shape == "collider" and name in given
        if (keys := {*right, f"{number}:{name}"} - {f"{number}:{_OPEN}"}) != {*wrong[0].keys}
    ]
    step = SelectionStep(
        id="paths",
        label="Where is each path blocked? Pick every place.",
        hint="At each variable on a path, see how the two arrows meet. A chain or fork blocks if "
        "it is observed. A collider blocks unless it, or one of its descendants, is observed.",
        why=" ".join(_reasons(graph, paths, given, blocks)),
        weight=Q(3),
        final=True,
        picks=picks,
        right=right,
        wrong=wrong,
    )
    problem.add(step)
    open_paths = step.feeding(lambda keys: Number(Q(sum(k.endswith(f":{_OPEN}") for k in keys))))
    options = [
        Option(
            "Yes, they are independent.",
            mistake="one_blocked_path",
            message="One blocked path is not enough. Independence needs every path blocked.",
            when=compare(open_paths, "=", 0),
        ),
        Option(
            "No, they may be dependent.",
            mistake="connected_as_dependent",
            message="Paths do join them, but only an open path carries any dependence.",
            when=compare(open_paths, ">", 0),
        ),
    ]
    hint = "One open path is enough to carry a dependence."
    problem.conclude("independent", "Are they d-separated?", options, [step.id], hint)


def _reasons(graph: Graph, paths: Sequence[Path], given: list[str], blocks: Rule) -> list[str]:
    """Path by path, since one variable can be a chain on one and a collider on another."""

    def reason(name: str, shape: Shape) -> str:
        if shape != "collider":
            return f"{plain(name)} is an observed {shape}"
        if blocks(name, shape):
            return f"{plain(name)} is a collider with nothing observed at or below it"
        seen = "itself" if name in given else "a descendant"
        return f"the collider {plain(name)} is opened by observing {seen}"

    sentences = []
    for number, path in enumerate(paths, 1):
        places = _places(graph, path).items()
        found = [reason(n, shape) for n, shape in places if shape == "collider" or n in given]
        sentences.append(f"On path {number}, {listing(found or ['nothing is observed'])}.")
    return sentences


def _pick_for_blanket(graph: Graph, dice: Dice, is_drawn: bool) -> str:
    below = graphs.children(graph)

    def is_telling(name: str) -> bool:
        blanket = graphs.markov_blanket(graph, name)
        has_all_three = bool(graph[name] and blanket - {*graph[name], *below[name]})
        return has_all_three and 2 * len(blanket) < len(graph)

    telling = list(filter(is_telling, graph))
    if is_drawn and not telling and len(graph) > 6 and any(len(p) > 1 for p in graph.values()):
        raise UnsuitableNumbers("No variable has a blanket of all three parts.", "network")
    return dice.pick(telling or list(graph))


def _ask_blanket(problem: Problem, graph: Graph, name: str) -> None:
    below, shown = graphs.children(graph), plain(name)
    blanket = graphs.markov_blanket(graph, name)
    problem.figures.append(diagram(graph, [name]))
    problem.question = (
        f"Find the Markov blanket of **{shown}**: the fewest variables that, once observed, "
        "d-separate it from all the rest."
    )
    family = with_ancestors(graph, [name]) | with_ancestors(below, [name])
    siblings = {child for parent in graph[name] for child in below[parent]}
    wrong = [
        WrongPicks(
            "co_parents_left_out",
            [*graph[name], *below[name]],
            f"These are the neighbours of {shown}. But observing a child opens the collider there.",
        ),
        WrongPicks(
            "parents_only",
            graph[name],
            f"These are the causes of {shown}. Its effects carry news of it too.",
        ),
        WrongPicks(
            "whole_family",
            family if family - {name, *blanket} else blanket,  # Or there is nothing beyond.
            f"These are all the ancestors and descendants of {shown}. The nearer ones screen off "
            "those beyond.",
        ),
        WrongPicks(
            "siblings_included",
            blanket | siblings,
            f"This includes another child of a parent of {shown}. Observing the parent already "
            "blocks that fork.",
        ),
    ]
    problem.add(
        SelectionStep(
            id="blanket",
            label=f"Which variables are in the blanket of {shown}?",
            hint="Block each path at its first stop. Then see which colliders that has opened.",
            why="These are its parents, its children and its children's other parents.",
            final=True,
            picks=variable_picks([other for other in graph if other != name], or_none=True),
            right=blanket,
            wrong=wrong,
        )
    )

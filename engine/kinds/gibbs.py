from engine.errors import ImpossibleEvidence, InputError, UnsuitableNumbers
from engine.formulas.tree import Formula, Number, compare, product, total
from engine.graphs import Graph, children
from engine.inference import posterior
from engine.networks import Assignment
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import in_words, listing, plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, Option, SelectionStep, WrongPicks
from engine.rationals import Q
from engine.scenes.network_kinds import NetworkKind, States, check_states
from engine.scenes.networks import NetworkTables, diagram, variable_picks
from engine.scenes.samples import draw_number
from engine.templates.dice import Dice
from engine.templates.fields import Amount, Label, Probability
from engine.templates.placeholders import Names


class Gibbs(NetworkKind):
    """Take one step of Gibbs sampling: resample a variable given all the others.

    state: The current state of the other variables.
    resample: The variable to draw afresh.
    number: The random number.
    """

    usual_title = "One step of Gibbs sampling"

    state: States | None = None
    resample: Label | None = None
    number: Probability | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        structure, is_drawn = self.settle_structure(
            problem,
            dice,
            (6, 6),
            state=[*(self.state or ())],
            resample=[self.resample] if self.resample else (),
        )
        check_states(structure, state=self.state)
        graph = structure.graph
        if len(graph) < 2:
            raise InputError("This needs at least two nodes.", "network")
        self.resample = name = self.resample or _pick_variable(graph, dice, is_drawn)
        self.state = {
            other: (self.state or {}).get(other) or dice.pick(node.states)
            for other, node in structure.nodes.items()
            if other != name
        }
        self.number = self.number or Amount(draw_number(dice))
        problem.figures.append(diagram(graph, [name]))
        tables = self.show_tables(problem, dice)
        problem.mixups += tables.mixups(self.state)
        row = Row([], [Entry(state) for state in self.state.values()])
        problem.figures.append(Table("The current state", [], [*map(plain, self.state)], [row]))
        in_turn = listing((f"*{plain(state)}*" for state in structure[name].states), "and then")
        problem.question = (
            f"Resample **{plain(name)}**, with the rest held as they are. The random number is "
            f"**{self.number}**. Add up the chances of {in_turn}, and take the first state at "
            "which the total exceeds it."
        )

        weights = _add_weights(problem, tables, name, self.state)
        if not total(weights.values()).evaluate(problem.values):
            raise ImpossibleEvidence("This state is impossible.", "state")
        chances = [
            _add_chance(problem, tables, {name: state}, weights) for state in list(weights)[:-1]
        ]
        number, options = Number(self.number.value), []
        for place, state in enumerate(weights):
            reached = compare(total(chances[:place]), "<=", number)
            within = compare(number, "<", total(chances[: place + 1]))
            options.append(
                Option(
                    in_words({name: state}),
                    mistake="number_misread",
                    message=f"Compare {self.number} with the running total of the probabilities.",
                    when=reached * within if place < len(chances) else reached,
                )
            )
        hint = "Lay the states side by side between 0 and 1, each as wide as its probability."
        problem.conclude(
            "new_state", "What is sampled?", options, [c.names()[0] for c in chances], hint
        )
        return {"resample": name, "number": self.number}


def _pick_variable(graph: Graph, dice: Dice, is_drawn: bool) -> str:
    """Ideally one with a parent, and a child or two that bring in another parent."""
    below = children(graph)
    telling = [
        name
        for name in graph
        if graph[name] and len(below[name]) == min(len(graph) // 3, 2)
        if any({*graph[child]} - {name, *graph[name], *below[name]} for child in below[name])
    ]
    if is_drawn and not telling and len(graph) > 4 and any(len(p) > 1 for p in graph.values()):
        raise UnsuitableNumbers("No variable has a parent, a child and a co-parent.", "network")
    return dice.pick(telling or [name for name in graph if below[name]] or list(graph))


def _add_weights(
    problem: Problem, tables: NetworkTables, name: str, state: Assignment
) -> dict[str, Formula]:
    network, shown = tables.network, plain(name)
    below = children(network.graph)[name]
    step = SelectionStep(
        id="tables",
        label=f"Whose tables change with {shown}?",
        hint=f"The joint probability has one entry from each table. Those that do not mention "
        f"{shown} are the same for all its states, and cancel.",
        why=f"These are the table of {shown} itself, and those of its children.",
        picks=variable_picks(network.nodes),
        right=[name, *below],
        wrong=[
            WrongPicks(
                "parents_only",
                [name],
                f"This is how prior sampling treats {shown}. But what lies below it is known now.",
            ),
            WrongPicks(
                "own_table_dropped",
                below,
                f"These say how well {shown} explains its effects, not how likely it is itself.",
            ),
        ],
    )
    problem.add(step)
    weights: dict[str, Formula] = {}
    for number, value in enumerate(network[name].states, 1):
        world = {**state, name: value}

        def weight(names: list[str], world: Assignment = world) -> Formula:
            return product(tables.entry(other, world) for other in names)

        mistakes = [
            m for m in tables.product([name, *below], world).mistakes if m.name == "wrong_row"
        ]
        if any(len(network.graph[child]) > 1 for child in below):
            mistakes.append(_co_parents_ignored(tables, name, below, world))
        weights[value] = problem.step(
            f"weight_{number}",
            f"w({tables.notation.event({name: value})})",
            step.feeding(weight, f"Multiply an entry from each, with {in_words({name: value})}."),
            "The product of just those tables' entries" if number == 1 else "",
            mistakes,
        )
    return weights


def _co_parents_ignored(
    tables: NetworkTables, name: str, below: list[str], world: Assignment
) -> Mistake:
    try:
        alone = [posterior(tables.network, c, {name: world[name]})[world[c]] for c in below]
    except UnsuitableNumbers:
        alone = [Q(0)]
    return Mistake(
        "co_parents_ignored",
        product([tables.entry(name, world), *map(Number, alone)]),
        f"This conditions a child on {plain(name)} alone. Its other parents have current states "
        "too, and they choose the row.",
    )


def _add_chance(
    problem: Problem,
    tables: NetworkTables,
    outcome: Assignment,
    weights: dict[str, Formula],
) -> Formula:
    [value] = outcome.values()
    message = "This is a weight, in proportion to the probability. The states must sum to 1."
    return problem.step(
        f"chance_{list(weights).index(value) + 1}",
        probability(tables.notation.event(outcome), word("the rest")),
        weights[value] / total(weights.values()),
        mistakes=[Mistake("not_normalised", weights[value], message)],
        final=True,
    )

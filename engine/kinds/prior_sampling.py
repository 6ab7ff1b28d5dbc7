from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from engine.errors import InputError
from engine.formulas.printing import number_to_tex
from engine.formulas.tree import Formula, Number, product
from engine.networks import Assignment, Network
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, Pick, SelectionStep, WrongPicks
from engine.rationals import ZERO, Q
from engine.scenes.network_kinds import NetworkKind
from engine.scenes.networks import NetworkTables, diagram, variable_picks
from engine.scenes.samples import draw_number, state_for
from engine.templates.dice import Dice
from engine.templates.fields import IF_LIST, IF_SCALAR, Amount, Probability, Whole, by_shape
from engine.templates.placeholders import Names

MOST_SAMPLES = 6
_ROWS_TRIED = 20


class PriorSampling(NetworkKind):
    """Turn stated random numbers into samples from a network.

    numbers: How many samples to draw, or a row of random numbers for each.
    """

    usual_title = "Prior sampling"

    numbers: Annotated[
        Annotated[Whole, Field(ge=1, le=MOST_SAMPLES), IF_SCALAR]
        | Annotated[list[list[Probability]], Field(min_length=1, max_length=MOST_SAMPLES), IF_LIST],
        by_shape("how many samples to draw, or a list of random numbers for each"),
    ] = 2

    def pose(self, problem: Problem, dice: Dice) -> Names:
        structure, _ = self.settle_structure(problem, dice, (5, 5))
        problem.figures.append(diagram(structure.graph))
        tables = self.show_tables(problem, dice)
        network = tables.network
        if isinstance(self.numbers, int):
            wanted, self.numbers = self.numbers, []
            for _ in range(wanted):
                self.numbers.append(_draw_row(network, dice, self.numbers))
        for position, row in enumerate(self.numbers):
            if len(row) != len(network.nodes):
                message = f"This needs a number for each variable: {len(network.nodes)}."
                raise InputError(message, "numbers", position)
        rows = [
            Row([str(number)], [Entry(str(amount)) for amount in row])
            for number, row in enumerate(self.numbers, 1)
        ]
        problem.figures.append(
            Table("Random numbers", ["Sample"], [*map(plain, network.nodes)], rows)
        )
        rule = (
            "A variable is *yes* if its random number is below its probability of *yes*."
            if _is_yes_or_no(network)
            else "Add up the chances of a variable's states, in the order of its table. It takes "
            "the first state at which the total exceeds its random number."
        )
        problem.question = (
            f"Sample the variables from left to right. {rule} What comes out, and how often would "
            "the sampler give just that?"
        )
        for number, row in enumerate(self.numbers, 1):
            _add_sample(problem, tables, number, [amount.value for amount in row])
        return {}


def _is_yes_or_no(network: Network) -> bool:
    return all(node.states == ("yes", "no") for node in network.nodes.values())


def _sample(
    network: Network, numbers: Sequence[Q], *, first_rows: bool = False, backwards: bool = False
) -> dict[str, str]:
    world: dict[str, str] = {}
    for (name, node), number in zip(network.nodes.items(), numbers, strict=True):
        row = node.table[0 if first_rows else network.row(name, world)]
        world[name] = state_for(number, node.states[:: -1 if backwards else 1], row)
    return world


def _draw_row(network: Network, dice: Dice, earlier: list[list[Amount]]) -> list[Amount]:
    """Numbers for a new sample, with at most half its variables in their first state, but some."""
    seen = [_sample(network, [amount.value for amount in row]) for row in earlier]
    for _ in range(_ROWS_TRIED):
        numbers = [draw_number(dice) for _ in network.nodes]
        sample = _sample(network, numbers)
        firsts = list(network.positions(sample).values()).count(0)
        if 0 < firsts <= (len(numbers) + 1) // 2 and sample not in seen:
            break
    return [Amount(number) for number in numbers]


def _add_sample(problem: Problem, tables: NetworkTables, number: int, numbers: list[Q]) -> None:
    network, yes_or_no = tables.network, _is_yes_or_no(tables.network)
    world, names = _sample(network, numbers), list(network.nodes)
    outcomes = {
        name if yes_or_no else f"{name}={state}": (name, state)
        for name, node in network.nodes.items()
        for state in node.states[: 1 if yes_or_no else None]
    }

    def keys(sample: Assignment) -> list[str]:
        return [key for key, (name, state) in outcomes.items() if sample[name] == state]

    def chance(picked: list[str]) -> Formula:
        sample = dict.fromkeys(names if yes_or_no else (), "no") | dict(
            map(outcomes.__getitem__, picked)
        )
        is_whole = len(sample) == len(names) >= len(picked)
        return product(tables.entry(name, sample) for name in names) if is_whole else Number(ZERO)

    comparisons = []
    for name, drawn in zip(names, numbers, strict=True):
        threshold = network[name].table[network.row(name, world)][0]
        sign = "<" if drawn < threshold else r"\ge"
        comparisons.append(
            f"{plain(name)}: ${number_to_tex(drawn)} {sign} {number_to_tex(threshold)}$."
        )
    step = SelectionStep(
        id=f"sample_{number}",
        label=f"Sample {number}: "
        + ("which variables are *yes*?" if yes_or_no else "what comes out?"),
        hint="Take the variables in turn. The states that you have already sampled for a "
        "variable's parents choose the row of its table.",
        why=" ".join(comparisons) if yes_or_no else "",
        final=True,
        picks=variable_picks(names, or_none=True)
        if yes_or_no
        else [
            Pick(key, plain(state), group=plain(name)) for key, (name, state) in outcomes.items()
        ],
        right=keys(world),
        wrong=[
            WrongPicks(
                "parents_ignored",
                keys(_sample(network, numbers, first_rows=True)),
                "This reads the first row of every table. The parents' sampled states say which "
                "row applies.",
            ),
            WrongPicks(
                "one_number_reused",
                keys(_sample(network, numbers[:1] * len(names))),
                "This uses the first random number throughout. Each variable has its own.",
            ),
            WrongPicks(
                "comparison_reversed",
                keys(_sample(network, numbers, backwards=yes_or_no)),
                "This says *yes* when the random number is above the probability. A likely "
                "state needs a wide range of numbers, and so takes those below.",
            ),
        ],
    )
    problem.add(step)
    message = "This multiplies the random numbers. They only choose among the tables' entries."
    mistakes = [
        *(m for m in tables.product(names, world).mistakes if m.name != "parents_swapped"),
        Mistake("random_numbers_multiplied", product(map(Number, numbers)), message),
    ]
    problem.step(
        f"chance_{number}",
        rf"P(\text{{sample {number}}})",
        step.feeding(chance, "Multiply one entry from each table."),
        "The chance that a fresh sample is exactly this one",
        mistakes,
        final=True,
    )

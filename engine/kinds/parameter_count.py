from typing import Annotated

from pydantic import Field

from engine.formulas.tree import Formula, Number, product, total
from engine.problems.notation import plain, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType
from engine.rationals import Q
from engine.scenes.network_kinds import NetworkKind
from engine.scenes.networks import diagram
from engine.templates.dice import Dice
from engine.templates.fields import Whole
from engine.templates.placeholders import Names

_ALL_ENTRIES = (
    "This counts every entry. Each distribution sums to 1, so its last entry is not free."
)


class ParameterCount(NetworkKind):
    """Count the numbers that a network needs, and those that its joint table would.

    most_states: The most states that a drawn variable has.
    """

    usual_title = "How many numbers?"
    usual_loops = Q(1, 2)

    most_states: Annotated[Whole, Field(ge=2, le=9)] = 6

    def pose(self, problem: Problem, dice: Dice) -> Names:
        is_from_story = self.is_from_story
        structure, _ = self.settle_structure(problem, dice, (6, 6))
        if is_from_story:
            structure = self.grade_states(self.most_states, dice)
        self.show_sizes(problem, structure, diagram(structure.graph))
        sizes = {name: len(node.states) for name, node in structure.nodes.items()}
        problem.question = (
            "A number is *free* if the others do not fix it. How many free numbers does the "
            "network need, and how many would the full joint table?"
        )

        states = {
            name: problem.given(
                f"states_{n}",
                Q(size),
                f"d_{{{word(name)}}}",
                f"the number of states of {plain(name)}",
            )
            for n, (name, size) in enumerate(sizes.items(), 1)
        }
        counts = [
            _add_table(problem, name, states[name], [states[parent] for parent in parents])
            for name, parents in structure.graph.items()
        ]
        about = "Free numbers in the whole network"
        _count(problem, "network", word("network"), total(counts), about, [], final=True)
        added = "This adds the numbers of states. The table has a cell for every combination."
        entries = _count(
            problem,
            "entries",
            word("cells"),
            product(states.values()),
            "Cells in the full joint table",
            [
                Mistake("sizes_added", total(states.values()), added),
                Mistake(
                    "all_taken_as_binary",
                    Number(Q(2 ** len(states))),
                    "This would be right if every variable had two states.",
                ),
            ],
        )
        mistakes = [Mistake("entries_for_parameters", entries, _ALL_ENTRIES)]
        about = "Free numbers in the full joint table"
        _count(problem, "joint", word("joint"), entries - 1, about, mistakes, final=True)
        return {}


def _add_table(problem: Problem, name: str, own: Formula, parents: list[Formula]) -> Formula:
    free = own - 1
    mistakes = [Mistake("entries_for_parameters", product([own, *parents]), _ALL_ENTRIES)]
    if parents:
        message = f"This counts one row. {plain(name)} has one for each combination of its parents."
        mistakes.append(Mistake("parents_ignored", free, message))
    if len(parents) > 1:
        message = "This adds the parents' numbers of states. Each combination of them has a row."
        mistakes.append(Mistake("sizes_added", free * total(parents), message))
    about = f"Free numbers in the table for {plain(name)}"
    step_id = f"table_{len(problem.steps) + 1}"
    return _count(problem, step_id, word(name), product([free, *parents]), about, mistakes)


def _count(
    problem: Problem,
    step_id: str,
    subscript: str,
    formula: Formula,
    about: str,
    mistakes: list[Mistake],
    *,
    final: bool = False,
) -> Formula:
    # With small whole numbers a wrong rule is often right by luck, as 2 + 2 and 2 × 2 are.
    key = formula.evaluate(problem.values)
    telling = [mistake for mistake in mistakes if mistake.formula.evaluate(problem.values) != key]
    symbol = f"n_{{{subscript}}}"
    return problem.step(
        step_id, symbol, formula, about, telling, type=NumberType.COUNT, final=final
    )

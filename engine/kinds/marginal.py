import math
from itertools import combinations

from engine.errors import InputError
from engine.formulas.tree import Name, product
from engine.problems.notation import listing, plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.scenes.table_kinds import TableKind, Variables
from engine.scenes.tables import JointTable
from engine.templates.dice import Dice
from engine.templates.fields import Labels
from engine.templates.placeholders import Names

# A marginal with few entries needs finer values, or many students would share an answer.
_UNITS_BY_ENTRIES = {2: 1000, 3: 200}


class Marginal(TableKind):
    """Sum a joint table down to the distribution of some of its variables.

    keep: The variables that are not summed out.
    """

    usual_title = "A marginal distribution"

    keep: Labels | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        spec, variables = self.settle_variables(problem, dice, keep=self.keep or ())
        self.keep = self.keep or _draw_keep(variables, dice)
        if len(self.keep) == len(variables):
            raise InputError("This keeps every variable, so nothing is summed out.", "keep")

        units = _UNITS_BY_ENTRIES.get(_entries(variables, self.keep), 100)
        table = JointTable(problem, spec, variables, dice, units)
        kept = listing(map(plain, self.keep))
        distribution = probability(", ".join(map(word, self.keep)))
        problem.question = f"Find ${distribution}$, the marginal distribution of {kept}."
        for number, outcome in enumerate(table.outcomes(self.keep), 1):
            problem.step(
                f"p{number}",
                table.notation.probability(outcome),
                table.having(outcome).total,
                mistakes=_mistakes(table, outcome),
                final=True,
            )
        return {"keep": listing(self.keep)}


def _entries(variables: Variables, names: list[str]) -> int:
    return math.prod(len(variables[name]) for name in names)


def _draw_keep(variables: Variables, dice: Dice) -> list[str]:
    sizes = range(1, min(len(variables), 3))
    choices = [list(names) for size in sizes for names in combinations(variables, size)]
    return dice.pick([c for c in choices if _entries(variables, c) in (3, 4)] or choices)


def _mistakes(table: JointTable, outcome: dict[str, str]) -> list[Mistake]:
    event = table.having(outcome)
    mistakes = [
        *event.missing_a_cell(),
        Mistake(
            "averaged",
            event.total / len(event.cells),
            f"This is the average of the cells with {event.words}. They are separate ways for it "
            "to happen, so their probabilities add up.",
        ),
        Mistake(
            "multiplied",
            product(map(Name, event.cells)),
            f"This multiplies the cells with {event.words}. They never happen together, so add.",
        ),
    ]
    if len(event.cells) > 2:
        message = f"This is a single cell, which is only one of the ways to have {event.words}."
        mistakes += [Mistake("one_cell", Name(cell), message) for cell in event.cells]
    if len(table.variables) > len(outcome) + 1:
        mistakes += [
            Mistake(
                "partly_summed",
                table.having({**outcome, other: state}).total,
                f"This adds only the cells with “{plain(state)}”. Sum out {plain(other)} too.",
            )
            for other, states in table.variables.items()
            if other not in outcome
            for state in states
        ]
    if len(outcome) == 1:
        [(name, state)] = outcome.items()
        position = table.variables[name].index(state)
        mistakes += [
            Mistake(
                "wrong_way",
                table.having({other: others[position]}).total,
                f"This adds the cells with “{plain(others[position])}”, which keeps "
                f"{plain(other)} and sums out {plain(name)}. Look for {event.words}.",
            )
            for other, others in table.variables.items()
            if other != name and position < len(others)
        ]
    return mistakes

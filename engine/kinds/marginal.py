import math
from itertools import combinations

from engine.errors import InputError
from engine.formulas.tree import total
from engine.problems.notation import listing, plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.scenes.table_stories import TABLE_STORIES
from engine.scenes.tables import JointTable, TableSpec, Variables, check_variables
from engine.templates.dice import Dice
from engine.templates.fields import Labels
from engine.templates.kind import Kind
from engine.templates.placeholders import Names

# A marginal with few entries needs finer values, or many students would share an answer.
_UNITS_BY_ENTRIES = {2: 1000, 3: 200}


class Marginal(Kind):
    """Sum a joint table down to the distribution of some of its variables."""

    usual_title = "A marginal distribution"

    table: TableSpec | None = None
    keep: Labels | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        self.table = self.table or TableSpec()
        if self.keep and not self.table.names_its_variables:
            raise InputError("`keep` needs a `table` that names its `variables`.", "keep")
        story = self.pick_story(TABLE_STORIES, dice, free=not self.table.names_its_variables)
        variables = self.table.settle_variables(story, dice)
        self.keep = self.keep or _draw_keep(variables, dice)
        check_variables(self.keep, variables, "keep")
        if len(self.keep) == len(variables):
            raise InputError("This keeps every variable, so nothing is summed out.", "keep")

        units = _UNITS_BY_ENTRIES.get(_entries(variables, self.keep), 100)
        table = JointTable(problem, self.table, variables, dice, units)
        kept = listing(map(plain, self.keep))
        problem.title = story.title or problem.title
        problem.text = story.text
        distribution = probability(", ".join(map(word, self.keep)))
        problem.question = f"Find ${distribution}$, the marginal distribution of {kept}."
        for number, outcome in enumerate(table.outcomes(self.keep), 1):
            problem.step(
                f"p{number}",
                table.notation.probability(outcome),
                total(table.cells(outcome)),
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
    cells = table.cells(outcome)
    states = f"“{listing(map(plain, outcome.values()))}”"
    missed = f"This is the sum with one cell left out. {len(cells)} cells have {states}."
    mistakes = [
        *(
            Mistake("cell_missed", total(cell for cell in cells if cell is not left_out), missed)
            for left_out in reversed(cells)
        ),
        Mistake(
            "averaged",
            total(cells) / len(cells),
            f"This is the average of the cells with {states}. They are separate ways for it to "
            "happen, so their probabilities add up.",
        ),
    ]
    if len(cells) > 2:
        message = f"This is a single cell, which is only one of the ways to have {states}."
        mistakes += [Mistake("one_cell", cell, message) for cell in cells]
    if len(outcome) == 1:
        [(name, state)] = outcome.items()
        position = table.variables[name].index(state)
        mistakes += [
            Mistake(
                "wrong_way",
                total(table.cells({other: others[position]})),
                f"This adds the cells with “{plain(others[position])}”, which keeps "
                f"{plain(other)} and sums out {plain(name)}. Look for the cells with {states}.",
            )
            for other, others in table.variables.items()
            if other != name and position < len(others)
        ]
    return mistakes

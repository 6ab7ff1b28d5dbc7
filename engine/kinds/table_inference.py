from functools import partial

from engine.errors import ImpossibleEvidence, InputError
from engine.formulas.tree import Formula, total
from engine.problems.notation import listing, plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType, SelectionStep, WrongPicks
from engine.scenes.table_kinds import Conditions, TableKind
from engine.scenes.tables import MOST_CELLS_TO_PICK, Event, JointTable, pick_key, picked_total
from engine.templates.dice import Dice
from engine.templates.fields import Label
from engine.templates.placeholders import Names

_SHAPES = {3: [(2, 3, 3), (3, 2, 3), (3, 3, 2)]}


class TableInference(TableKind):
    """Answer a query from a joint table: select, sum out, normalise.

    query: The variable whose posterior is wanted.
    given: The states that are known. “not” before a state negates it.
    """

    usual_title = "Inference from a table"

    query: Label | None = None
    given: Conditions | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        asked = [self.query] if self.query else []
        spec, variables = self.settle_variables(
            problem, dice, _SHAPES, query=asked, given=[*(self.given or ())]
        )
        table = JointTable(problem, spec, variables, dice, units=200)
        if not self.query:
            free = [name for name in variables if name not in (self.given or ())] or [*variables]
            self.query = dice.pick([name for name in free if len(variables[name]) == 3] or free)
        if not self.given:
            name = dice.pick([name for name in variables if name != self.query])
            self.given = {name: [dice.pick(variables[name])]}
        if self.query in self.given:
            raise InputError("The query variable cannot also be given.", "given")
        given = table.event(self.given, "given")
        if not given.total.evaluate(problem.values):
            raise ImpossibleEvidence("The evidence is impossible.", "given")
        problem.question = (
            f"The evidence is {given.words}. Find ${probability(word(self.query), given.tex)}$."
        )

        hidden = [name for name in variables if name != self.query and name not in self.given]
        events = [table.having(outcome) for outcome in table.outcomes([self.query])]
        sums = _add_sums(problem, table, given, events, hidden)
        message = "This is the total of the sums. The constant is what scales that total to 1."
        alpha = problem.step(
            "alpha",
            r"\alpha",
            1 / total(sums),
            "The normalising constant",
            [Mistake("total_for_alpha", total(sums), message)],
            type=NumberType.NUMBER,
        )
        for number, (event, joint) in enumerate(zip(events, sums, strict=True), 1):
            mistakes = [
                Mistake(
                    "not_normalised",
                    joint,
                    f"This is ${probability((event & given).tex)}$. The entries must now sum to 1.",
                ),
                Mistake(
                    "evidence_ignored",
                    event.total,
                    f"This is ${probability(event.tex)}$, from before you learnt {given.words}.",
                ),
            ]
            symbol = probability(event.tex, given.tex)
            problem.step(f"p{number}", symbol, alpha * joint, mistakes=mistakes, final=True)
        return {"query": self.query}


def _add_sums(
    problem: Problem, table: JointTable, given: Event, events: list[Event], hidden: list[str]
) -> list[Formula]:
    """Select the cells that agree with the evidence, and sum the hidden variables out of them."""
    fixings = map(table.having, table.outcomes(hidden)[:4]) if hidden else ()
    step = SelectionStep(
        id="cells",
        label="Which cells agree with the evidence?",
        hint="Keep every cell that could still be the truth, whatever its other variables say.",
        why=f"These have {given.words}.",
        picks=table.picks(),
        right=[*map(pick_key, given.cells)],
        wrong=[
            WrongPicks(
                "evidence_crossed_out",
                [*map(pick_key, table.outside(given).cells)],
                "These are the cells that the evidence rules out.",
            ),
            *(
                WrongPicks(
                    "hidden_fixed",
                    [*map(pick_key, (given & fixed).cells)],
                    f"This keeps only the cells with {fixed.words}, but that was not observed.",
                )
                for fixed in fixings
            ),
        ],
    )
    is_picked = len(table.cells) <= MOST_CELLS_TO_PICK
    if is_picked:
        problem.add(step)
    sums: list[Formula] = []
    for number, event in enumerate(events, 1):
        both, how = event & given, f"Add those with {event.words}."
        formula = (
            step.feeding(partial(picked_total, within=event), how) if is_picked else both.total
        )
        about = f"Sum out {listing(map(plain, hidden))}" if hidden and number == 1 else ""
        sums.append(problem.step(f"sum_{number}", probability(both.tex), formula, about))
    return sums

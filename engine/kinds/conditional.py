import math
import re
from typing import Annotated

from engine.errors import ImpossibleEvidence, InputError
from engine.formulas.tree import Formula
from engine.problems.notation import probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType
from engine.rationals import Q
from engine.scenes.table_kinds import (
    USUAL_SHAPES,
    Conditions,
    CountedTableSpec,
    TableKind,
    Variables,
)
from engine.scenes.tables import Event, JointTable
from engine.templates.dice import Dice
from engine.templates.fields import IF_MAPPING, IF_SCALAR, Amount, Label, by_shape
from engine.templates.placeholders import Names


class Conditional(TableKind):
    """Find a conditional probability or distribution from a table of probabilities or counts.

    query: A variable, for its distribution, or a state, as in Weather = rain.
    given: The states that are known. “not” before a state negates it.
    distribution: Whether a drawn query asks for a whole distribution.
    counts: Whether a drawn table holds counts.
    negated: Whether a drawn condition is negated.
    """

    usual_title = "A conditional probability"

    table: CountedTableSpec | None = None
    query: (
        Annotated[
            Annotated[Label, IF_SCALAR] | Annotated[Conditions, IF_MAPPING],
            by_shape("a variable, or {variable: state}"),
        ]
        | None
    ) = None
    given: Conditions | None = None
    distribution: bool = False
    counts: bool = False
    negated: bool = False

    def pose(self, problem: Problem, dice: Dice) -> Names:
        spec = self.table = self.table or CountedTableSpec()
        counted = bool(spec.counts or (self.counts and not spec.values))
        if isinstance(self.query, str) and isinstance(spec.variables, dict):
            self.query = _as_meant(self.query, spec.variables)
        asked = [self.query] if isinstance(self.query, str) else [*(self.query or ())]
        _, variables = self.settle_variables(
            problem,
            dice,
            {2: USUAL_SHAPES[2]},
            counted=counted,
            query=asked,
            given=[*(self.given or ())],
        )
        if counted and not spec.counts:
            cells = range(math.prod(map(len, variables.values())))
            spec.counts = [Amount(Q(dice.between(3, 140))) for _ in cells]
        table = JointTable(problem, spec, variables, dice, 100 if self.distribution else 1000)
        if not self.given:
            name = dice.pick([n for n in variables if n not in asked] or [*variables])
            self.given = {name: ["not " * self.negated + dice.pick(variables[name])]}
        if not self.query:
            name = dice.pick([n for n in variables if n not in self.given] or [*variables])
            self.query = name if self.distribution else {name: [dice.pick(variables[name])]}

        given = table.event(self.given, "given")
        if not given.total.evaluate(problem.values):
            raise ImpossibleEvidence("The condition never holds.", "given")
        problem.mixups += table.mixups(self.given)
        affirmed = table.event(table.affirmed(self.given), "given")
        slips = given.missing_a_cell() + given.misread_as(affirmed)
        if not isinstance(self.query, str):
            other = table.event(self.query, "query")
            message = (
                f"This adds the cells with {other.words}. The smaller world is what is *given*."
            )
            slips.append(Mistake("condition_reversed", other.total, message))
        world = problem.step(
            "evidence",
            f"{table.letter}({given.tex})",
            given.total,
            f"The smaller world: all the cells with {given.words}",
            slips,
            type=NumberType.COUNT if counted else NumberType.PROBABILITY,
        )
        if isinstance(self.query, str):
            wanted = probability(word(self.query), given.tex)
            problem.question = f"Find the distribution ${wanted}$."
            for number, outcome in enumerate(table.outcomes([self.query]), 1):
                event = table.having(outcome)
                _add_share(problem, table, f"p{number}", event, given, (event & given).total, world)
            return {}
        event = table.event(self.query, "query")
        if not (event & given).cells:
            raise InputError("The query and the condition exclude each other.", "query")
        problem.mixups += table.mixups(self.query)
        problem.question = f"Find ${probability(event.tex, given.tex)}$."
        message = (
            "This multiplies the two probabilities, which is right only for independent events."
        )
        everything = table.having({}).total
        joint = problem.step(
            "joint",
            f"{table.letter}({(event & given).tex})",
            (event & given).total,
            f"The part of that world with {event.words}",
            [Mistake("independence_assumed", event.total * world / everything, message)]
            * (not counted)
            + (event & given).misread_as(event & affirmed),
            type=NumberType.COUNT if counted else NumberType.PROBABILITY,
        )
        _add_share(problem, table, "conditional", event, given, joint, world)
        return {}


def _as_meant(query: str, variables: Variables) -> str | dict[str, list[str]]:
    """A state, with or without its variable's name, stands for the event."""
    events = [
        {name: [state]}
        for name, states in variables.items()
        for state in states
        if re.fullmatch(rf"({re.escape(name)} ?[=:] ?)?{re.escape(state)}", query, re.IGNORECASE)
    ]
    return events[0] if len(events) == 1 and query not in variables else query


def _add_share(
    problem: Problem,
    table: JointTable,
    step_id: str,
    event: Event,
    given: Event,
    joint: Formula,
    world: Formula,
) -> None:
    everything, otherwise = table.having({}).total, table.outside(given)
    mistakes = [
        Mistake(
            "joint_for_conditional",
            joint / everything,
            f"This is ${probability((event & given).tex)}$, a share of the whole table. Only the "
            f"cells with {given.words} are still possible.",
        ),
        Mistake(
            "condition_reversed",
            joint / event.total,
            f"This is ${probability(given.tex, event.tex)}$. Divide by what is *given*.",
        ),
        Mistake(
            "evidence_ignored",
            event.total / everything,
            f"This is ${probability(event.tex)}$, from before you knew {given.words}.",
        ),
        Mistake(
            "complement_of_the_condition",
            1 - (event & otherwise).total / otherwise.total,
            f"This is 1 less the chance of {event.words} in the *other* cells. Complements work "
            "left of the bar, but never right of it.",
        ),
    ]
    symbol = probability(event.tex, given.tex)
    problem.step(step_id, symbol, joint / world, mistakes=mistakes, final=True)

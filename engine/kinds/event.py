from functools import partial, reduce
from operator import and_
from typing import Annotated, Literal

from engine.errors import InputError, UnsuitableNumbers
from engine.formulas.tree import compare
from engine.problems.notation import listing, probability
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, Option, SelectionStep, WrongPicks
from engine.scenes.rolls import Roll
from engine.scenes.table_kinds import USUAL_SHAPES, Conditions, TableKind
from engine.scenes.table_stories import TABLE_STORIES
from engine.scenes.tables import (
    MOST_CELLS_TO_PICK,
    NEGATION_MESSAGE,
    Event,
    JointTable,
    pick_key,
    picked_total,
)
from engine.scenes.trials import TRIAL_STORIES, Trials
from engine.templates.dice import Dice
from engine.templates.fields import OR_ONE, AnyCase, Drawn
from engine.templates.kind import PLAIN_STORY
from engine.templates.placeholders import Names

_SIGNS = {r"\neg": r"$\neg$ as “not”", r"\lor": r"$\lor$ as “or”", ", ": "the comma as “and”"}


class EventKind(TableKind):
    """Find the chance of an event: on a table, on dice, or in repeated trials.

    event: For a table: each variable's states. “not” before a state negates it.
    join: How the variables' conditions are joined.
    dice: Set it on dice instead.
    trials: Set it on repeated trials instead.
    versus: A second set of trials, to ask which is likelier.
    """

    usual_title = "The chance of an event"
    stories = tuple(dict.fromkeys([*TABLE_STORIES, *TRIAL_STORIES]))

    event: Conditions | None = None
    join: Annotated[Literal["or", "and"], AnyCase] = "or"
    dice: Annotated[Roll, Drawn, OR_ONE] | None = None
    trials: Annotated[Trials, Drawn, OR_ONE] | None = None
    versus: Annotated[Trials, Drawn, OR_ONE] | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        if sum(map(bool, (self.table or self.event, self.dice, self.trials or self.versus))) > 1:
            raise InputError("Use just one of `table`, `dice` and `trials`.")
        if self.dice:
            self.pick_story({PLAIN_STORY: None}, dice, free=False)
            self.dice.pose(problem, dice)
        elif self.trials or self.versus:
            self._pose_trials(problem, dice)
        else:
            self._pose_table(problem, dice)
        return {}

    def _pose_trials(self, problem: Problem, dice: Dice) -> None:
        trials = self.trials = self.trials or Trials()
        story = self.pick_story(TRIAL_STORIES, dice)
        problem.title = story.title or problem.title
        told = trials.describe(story, dice)
        problem.text = f"{told} They are independent."
        if self.versus:
            if trials.knowing or self.versus.knowing:
                raise InputError("`versus` cannot go with `knowing`.", "versus")
            is_drawn = not (self.versus.count or self.versus.chance)
            other = self.versus.describe(story, dice)
            if is_drawn and not trials.trades_off_with(self.versus):
                raise UnsuitableNumbers("One case is plainly the likelier.", "versus")
            problem.text = f"**A.** {told}\n\n**B.** {other}\n\nAll are independent."
            problem.question = f"In which case is it likelier that at least one {story.success}?"
            a, b = trials.add_at_least_one(problem, "A"), self.versus.add_at_least_one(problem, "B")
            verdicts = {
                "It is likelier in A.": ">",
                "It is likelier in B.": "<",
                "It is equally likely.": "=",
            }
            options = [Option(text, when=compare(a, sign, b)) for text, sign in verdicts.items()]
            hint = "Compare your two chances of at least one."
            problem.conclude("likelier", "What follows?", options, list(problem.steps), hint)
        elif trials.knowing:
            problem.question = (
                f"You learn that {trials.knowing} {story.success}. How likely is it that all do?"
            )
            trials.add_all_given(problem)
        else:
            problem.question = f"How likely is it that at least one {story.success}?"
            trials.add_at_least_one(problem)

    def _pose_table(self, problem: Problem, dice: Dice) -> None:
        shapes = {2: USUAL_SHAPES[2][:2]}
        spec, variables = self.settle_variables(problem, dice, shapes, event=[*(self.event or ())])
        table = JointTable(problem, spec, variables, dice, units=1000)
        if not self.event:
            # A negation keeps "and" from being a single cell. With "or" it would take in most.
            negations = dice.sample(["not " * (self.join == "and"), ""], 2)
            self.event = {
                name: [negation + dice.pick(variables[name])]
                for name, negation in zip(variables, negations, strict=False)
            }
        parts = [table.event({name: states}, "event") for name, states in self.event.items()]
        both, either = table.event(self.event, "event"), table.any_of(parts)
        problem.mixups += table.mixups(self.event)
        event = either if self.join == "or" else both
        affirmed = [table.event({n: s}, "event") for n, s in table.affirmed(self.event).items()]
        misread = table.any_of(affirmed) if self.join == "or" else reduce(and_, affirmed)
        wanted = dict.fromkeys(f"${probability(part.tex)}$" for part in (parts[0], event))
        signs = [words for sign, words in _SIGNS.items() if sign in event.tex]
        problem.question = f"Find {listing(wanted)}." + (
            f" Read {listing(signs)}." if signs else ""
        )
        if len(parts) > 1:
            first = parts[0]
            slips = first.missing_a_cell() + first.misread_as(affirmed[0])
            problem.step("first", probability(first.tex), first.total, mistakes=slips, final=True)

        formula, mistakes = event.total, event.missing_a_cell()[:1]
        if len(table.cells) <= MOST_CELLS_TO_PICK:
            step = _selection(table, event, both, either, misread)
            problem.add(step)
            formula = step.feeding(partial(picked_total, within=table.having({})), "Add them up.")
        if len(parts) == 2:
            mistakes += _mistakes(*parts, is_either=self.join == "or")
        problem.step("chance", probability(event.tex), formula, mistakes=mistakes, final=True)


def _selection(
    table: JointTable, event: Event, both: Event, either: Event, misread: Event
) -> SelectionStep:
    def wrong(name: str, cells: set[str], message: str) -> WrongPicks:
        return WrongPicks(name, [*map(pick_key, cells)], message)

    overlap, union = set(both.cells), set(either.cells)
    slips = [
        wrong("and_for_or", overlap, "These cells meet both conditions. For “or”, one is enough."),
        wrong(
            "or_as_exclusive", union - overlap, "In probability, “or” includes the cells with both."
        ),
    ]
    if event is both:
        slips = [wrong("or_for_and", union, "These cells meet one condition. “And” needs both.")]
    slips.append(wrong("negation_overlooked", set(misread.cells), NEGATION_MESSAGE))
    return SelectionStep(
        id="cells",
        label=f"Which cells make up the event ${event.tex}$?",
        hint="Take each cell in turn, and ask whether the statement is true of it.",
        picks=table.picks(),
        right=[*map(pick_key, event.cells)],
        wrong=slips,
    )


def _mistakes(one: Event, other: Event, *, is_either: bool) -> list[Mistake]:
    a, b = one.total, other.total
    independent = "This finds the chance of both by multiplying, which needs independence."
    if not is_either:
        both = (one & other).total
        given = "This is the chance of one *given* the other. For “and”, nothing is known yet."
        return [
            Mistake("independence_assumed", a * b, independent),
            *(Mistake("conditional_for_joint", both / part, given) for part in (a, b)),
        ]
    return [
        Mistake(
            "overlap_counted_twice",
            a + b,
            f"This adds ${probability(one.tex)}$ and ${probability(other.tex)}$. What lies in both "
            "has then been counted twice.",
        ),
        Mistake("independence_assumed", a + b - a * b, independent),
    ]

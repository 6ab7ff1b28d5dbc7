"""Reads and marks a selection: of variables, cells, samples or places on a path."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.problems.problem import Problem
from engine.problems.steps import NONE_OF_THEM, SelectionStep
from engine.rationals import HALF, ONE, ZERO, Q
from grader.marking import feedback
from grader.marking.names import read_names
from grader.marking.reading import Unreadable
from grader.marking.repeats import Fault, Ledger, rooted
from grader.marking.results import StepMark, Verdict


@dataclass(frozen=True, slots=True)
class Picks:
    keys: tuple[str, ...]

    def __str__(self) -> str:
        return ", ".join(self.keys)


@dataclass(frozen=True, slots=True)
class Picked:
    """A selection as it is marked by itself, and its value for later steps."""

    mark: StepMark
    value: Q
    faults: list[Fault]

    def charged(self, step: SelectionStep, ledger: Ledger) -> StepMark:
        """Its mark, in view of the slips that earlier steps have paid for."""
        eased = ledger.eased(step, self.mark, self.faults)
        ledger.note(step, self.faults)
        return eased if eased and eased.credit >= self.mark.credit else self.mark


def read_selection(text: str, step: SelectionStep) -> Picks:
    listed = read_names(text.replace("∅", ""), [pick.key for pick in step.picks], "option")
    keys = step.in_order(listed)
    if not keys:
        raise Unreadable("Pick at least one of the options.")
    return Picks(keys)


def mark_selections(problem: Problem, read: Mapping[str, object]) -> dict[str, Picked]:
    """Those that were made."""
    picked = {}
    for step in problem.valued_steps:
        if isinstance(step, SelectionStep) and isinstance(picks := read.get(step.id), Picks):
            made = (one for one in step.wrong if one.keys == picks.keys)
            faults = [] if _is_everything(picks, step) else [rooted(one.name) for one in made]
            picked[step.id] = Picked(_mark(picks, step), step.value_of(picks.keys), faults)
    return picked


def _mark(picks: Picks, step: SelectionStep) -> StepMark:
    """Right picks less wrong picks, over the number of right ones."""
    if picks.keys == step.right:
        return StepMark(Verdict.CORRECT, str(picks), ONE)
    is_everything = _is_everything(picks, step)
    extra = [pick for pick in step.picks if pick.key in picks.keys and pick.key not in step.right]
    missed = [pick for pick in step.picks if pick.key in step.right and pick.key not in picks.keys]
    # To answer one part wrongly is one slip, though it both misses a pick and adds another.
    misjudged = {pick.part for pick in extra} & {pick.part for pick in missed} - {""}
    earned = len(step.right) - len(missed) - len(extra) + HALF * len(misjudged)
    credit = ZERO if is_everything else max(earned / len(step.right), ZERO)
    if slips := {wrong.name: wrong.message for wrong in step.wrong if wrong.keys == picks.keys}:
        message = feedback.any_of(list(slips.values()))
        return StepMark(Verdict.MISTAKE, str(picks), credit, tuple(slips), message)
    message = feedback.picks(extra, missed)
    message = "Picking everything earns nothing." if is_everything else message
    return StepMark(Verdict.WRONG, str(picks), credit, message=message)


def _is_everything(picks: Picks, step: SelectionStep) -> bool:
    return all(pick.key in (*picks.keys, NONE_OF_THEM) for pick in step.picks)

"""Keeps one slip from being paid for in full at every step where it shows."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from engine.problems.problem import Problem
from engine.problems.steps import Step
from engine.rationals import HALF, ONE
from grader.marking import feedback
from grader.marking.results import StepMark, Verdict


class Fault(NamedTuple):
    """Two with one message are the very same slip, and two with one name are of a kind."""

    name: str
    message: str


def rooted(root: str) -> Fault:
    """The fault that all slips with this root share, whatever their feedback says."""
    return Fault(root, root)


class Ledger:
    """The slips that a submission has paid for, by step."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._paid: dict[str, Collection[Fault]] = {}
        self._paid_at: dict[str, str] = {}

    def note(self, step: Step, faults: Collection[Fault]) -> None:
        self._paid[step.id] = faults

    def eased(self, step: Step, mark: StepMark, faults: Collection[Fault]) -> StepMark | None:
        """The mark, if this is a repeat.

        The very same slip costs no more, but half if it is a named mistake in a final answer,
        which is what the problem tests. Another of the same kind costs half.
        """
        names, messages = {one.name for one in faults}, {one.message for one in faults}
        same = (i for i, paid in self._paid.items() if any(f.message in messages for f in paid))
        alike = (i for i, paid in self._paid.items() if any(f.name in names for f in paid))
        if (first := next(same, None)) and not (step.final and mark.mistakes):
            self._paid_at[step.id] = first = self._paid_at.get(first, first)
            credit, message = ONE, feedback.repeated(self.problem, first)
        elif first := first or next(alike, None):
            credit, message = HALF, feedback.of_a_kind(self.problem, first, mark.message)
        else:
            return None
        return replace(mark, verdict=Verdict.CARRIED, credit=credit, message=message)

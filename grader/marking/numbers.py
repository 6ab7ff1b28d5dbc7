"""Gives each numeric step its verdict, following the student's own numbers down the graph."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from engine.formulas.tree import Values, value_if_any
from engine.problems.precision import Precision
from engine.problems.problem import Problem
from engine.problems.slips import consequences, slips
from engine.problems.steps import NumberType, NumericStep
from engine.rationals import ONE, Q
from grader.marking import feedback
from grader.marking.matching import matches, too_few_figures
from grader.marking.misreadings import Misreading, misreadings
from grader.marking.reading import Reading
from grader.marking.repeats import Fault, Ledger
from grader.marking.results import StepMark, Verdict

_HALF = Q(1, 2)
_TOO_FEW_FIGURES = Fault("figures", "figures")


Picked = Mapping[str, tuple[StepMark, Q]]
"""The selections that were made, each with its mark and its value."""


def mark_numbers(
    problem: Problem, readings: Mapping[str, Reading], picked: Picked
) -> tuple[dict[str, StepMark], Values]:
    """The marks of the steps that were answered, and every value as the student has it."""
    marker = _Marker(problem, readings, picked, carry_freely=True)
    if marker.carried_freely and not marker.has_sound_work:
        # Numbers that only agree with each other could all have been made up.
        marker = _Marker(problem, readings, picked, carry_freely=False)
    # A conclusion is drawn from a number as it was rounded, where that rounding was a slip.
    rounded = {i: readings[i].value for i, m in marker.marks.items() if m.verdict is Verdict.ROUGH}
    return marker.marks, marker.unrounded | rounded


@dataclass(slots=True)
class _Basis:
    """What a step's own value rests on, looking through the earlier steps that were left blank."""

    typed: set[str]
    blank: set[str]
    uses_a_given: bool


class _Marker:
    def __init__(
        self, problem: Problem, readings: Mapping[str, Reading], picked: Picked, carry_freely: bool
    ) -> None:
        self.problem = problem
        self.readings = readings
        self.carry_freely = carry_freely
        self.carried_freely = False
        self.marks = {step_id: mark for step_id, (mark, _) in picked.items()}
        self.has_sound_work = any(m.credit >= _HALF or m.mistakes for m in self.marks.values())
        self.bases: dict[str, _Basis] = {}
        self.slips_behind: dict[str, set[str]] = {}
        self.misread: list[Misreading] = []
        self.ledger = Ledger(problem)
        # A student may go on from the number as typed, or from the one still in the calculator.
        self.as_typed = problem.values | {step_id: value for step_id, (_, value) in picked.items()}
        self.unrounded = dict(self.as_typed)
        for step in problem.numeric_steps:
            self._take(step)

    def _take(self, step: NumericStep) -> None:
        self.bases[step.id] = self._basis(step)
        own = value_if_any(step.formula, self.as_typed)
        own_unrounded = value_if_any(step.formula, self.unrounded)
        if step.id in self.readings:
            reading = self.readings[step.id]
            mark, meant = self._judge(step, reading, own, own_unrounded)
            mark.read = str(reading.value)
            self.marks[step.id] = mark
            own, own_unrounded = reading.value, meant
            if mark.credit != 1 and reading.value in (0, 1):
                own = own_unrounded = None  # They make later steps come out right by themselves.
        for values, value in (self.as_typed, own), (self.unrounded, own_unrounded):
            if value is None:
                del values[step.id]
            else:
                values[step.id] = value

    def _judge(
        self, step: NumericStep, reading: Reading, own: Q | None, own_unrounded: Q | None
    ) -> tuple[StepMark, Q]:
        """The step's mark, and the unrounded number that the student seems to have meant."""
        key, basis = self.problem.values[step.id], self.bases[step.id]
        unsound = {name for name in basis.typed if self.marks[name].verdict is not Verdict.CORRECT}
        began = set().union(*(self.slips_behind.get(name, {name}) for name in unsound))
        followed = next((v for v in (own_unrounded, own) if self._matches(step, reading, v)), None)

        if self._matches(step, reading, key) or (followed is not None and not unsound and key):
            self.has_sound_work = True
            return StepMark(Verdict.CORRECT, credit=ONE), key
        if followed is not None and unsound and self._may_carry(basis, reading):
            self.slips_behind[step.id] = began
            message = feedback.carried(self.problem, began)
            return StepMark(Verdict.CARRIED, credit=ONE, message=message), followed
        # A given that was taken wrongly stays so, whatever else would give the same number.
        if repeat := self._misread(self.misread, step, reading, own):
            return repeat, reading.value
        rough = self._rough(step, reading, key)
        self.has_sound_work |= bool(rough)
        if not (rough and rough.credit) and (diagnosis := self._diagnose(step, reading)):
            return diagnosis
        if rough:
            return rough, key
        could_follow = unsound and reading.digits and self._may_carry(basis, reading)
        if own and could_follow and (rough := self._rough(step, reading, own)) and rough.credit:
            self.slips_behind[step.id] = began
            return rough, own
        suspects = misreadings(self.problem, step) if followed is None else ()
        if mark := self._misread(suspects, step, reading, own):
            return mark, reading.value
        missing, agrees = basis.blank & self.problem.steps.keys(), followed is not None
        message = feedback.wrong(self.problem, step, began, missing, agrees=agrees)
        return StepMark(Verdict.WRONG, message=message), reading.value

    def _charged(self, step: NumericStep, mark: StepMark, faults: list[Fault]) -> StepMark:
        eased = self.ledger.eased(step, mark, faults) if self.has_sound_work else None
        self.ledger.note(step, faults)
        return eased or mark

    def _fitting(
        self, suspects: Iterable[Misreading], step: NumericStep, reading: Reading, own: Q | None
    ) -> list[Misreading]:
        """Those that give this number. If some give it exactly, the others are coincidences."""
        if reading.value in (0, 1):
            return []
        values = ((m, value_if_any(step.formula, self.as_typed | m.values)) for m in suspects)
        near = [(m, v) for m, v in values if v != own and self._matches(step, reading, v)]
        return [m for m, value in near if value == reading.value] or [m for m, _ in near]

    def _misread(
        self, suspects: Iterable[Misreading], step: NumericStep, reading: Reading, own: Q | None
    ) -> StepMark | None:
        if not (fitting := self._fitting(suspects, step, reading, own)):
            return None
        self.misread += [one for one in fitting if one not in self.misread]
        self.has_sound_work = True
        mark = StepMark(Verdict.WRONG, message=feedback.any_of([one.message for one in fitting]))
        return self._charged(step, mark, [Fault(one.way, one.message) for one in fitting])

    def _matches(self, step: NumericStep, reading: Reading, target: Q | None) -> bool:
        return matches(reading, target, step.type, self.problem.precision)

    def _may_carry(self, basis: _Basis, reading: Reading) -> bool:
        # One number typed into every blank is its own weighted mean, whatever the weights.
        copied = len(basis.typed) > 1 and all(
            self.as_typed.get(name) == reading.value for name in basis.typed
        )
        if basis.uses_a_given and not copied:
            return True
        self.carried_freely = True
        return self.carry_freely

    def _rough(self, step: NumericStep, reading: Reading, key: Q) -> StepMark | None:
        precision = self.problem.precision
        if step.type is NumberType.COUNT or (reading.claims_exact and reading.value in (0, 1)):
            return None
        figures = too_few_figures(reading, key, precision)
        if figures is None and not precision.near(reading.value, key):
            return None
        message = feedback.rough(precision, figures)
        faults = [_TOO_FEW_FIGURES if figures else Fault(message, message)]
        if figures == 1:  # It could be a guess, so it is never excused as a repeat.
            self.ledger.note(step, faults)
            return StepMark(Verdict.ROUGH, message=message)
        return self._charged(step, StepMark(Verdict.ROUGH, credit=_HALF, message=message), faults)

    def _diagnose(self, step: NumericStep, reading: Reading) -> tuple[StepMark, Q] | None:
        # Under `exact`, a near decimal is no right answer but still shows what went wrong.
        precision = Precision(self.problem.precision.figures)
        blank = self.bases[step.id].blank
        steps = [s for s in self.problem.valued_steps if s.id in blank or s is step]
        faults: list[Fault] = []
        meant = reading.value
        for values in self._numbers_to_try():
            for slip in slips(steps):
                value = consequences(slip, steps, values).get(step.id)
                if value is not None and matches(reading, value, step.type, precision):
                    at, mistake = next(iter(slip.items()))
                    earlier = None if step.id in slip else at
                    fault = Fault(mistake.name, feedback.diagnosis(self.problem, mistake, earlier))
                    # Two places in this one step can be told apart, but no more than that.
                    is_new = all(fault.name != found.name for found in faults)
                    if is_new or (slip.keys() == {step.id} and fault not in faults):
                        faults.append(fault)
                    self.has_sound_work |= values is self.problem.values
                    meant = value
        if not faults:
            return None
        names, messages = ([*dict.fromkeys(column)] for column in zip(*faults, strict=True))
        mark = StepMark(Verdict.MISTAKE, mistakes=tuple(names), message=feedback.any_of(messages))
        # To copy a number into a final answer is no work at all.
        is_copy = step.final and any(
            self.as_typed.get(name) == meant for name in (*step.uses, *self.problem.givens)
        )
        return mark if is_copy else self._charged(step, mark, faults), meant

    def _numbers_to_try(self) -> Iterator[dict[str, Q]]:
        tried: list[dict[str, Q]] = []
        for values in self.problem.values, self.as_typed, self.unrounded:
            if values not in tried:
                tried.append(values)
                yield values

    def _basis(self, step: NumericStep) -> _Basis:
        basis = _Basis(set(), set(), uses_a_given=False)
        for name in step.uses:
            if name in self.problem.givens:
                basis.uses_a_given = True
            elif name in self.marks:
                basis.typed.add(name)
            else:
                earlier = self.bases.get(name) or _Basis(set(), set(), uses_a_given=False)
                basis.typed |= earlier.typed
                basis.blank |= earlier.blank | {name}
                basis.uses_a_given |= earlier.uses_a_given
        return basis

"""Gives each numeric step its verdict, following the student's own numbers down the graph."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.formulas.tree import Values, value_if_any
from engine.problems.problem import Problem
from engine.problems.steps import NumberType, NumericStep
from engine.rationals import HALF, ONE, Q
from grader.marking import feedback
from grader.marking.diagnoses import diagnose
from grader.marking.matching import NearMiss, matches, near_miss
from grader.marking.misreadings import MIXUP, Misreading, misreadings
from grader.marking.reading import Reading
from grader.marking.repeats import Fault, Ledger, rooted
from grader.marking.results import StepMark, Verdict
from grader.marking.routes import routes_to
from grader.marking.selections import Picked

type _Judged = tuple[StepMark, Q]
"""A step's mark, and the unrounded number that the student seems to have meant."""
_ROUNDED, _ROUNDED_WITH_CARE = rooted("rounded"), rooted("with care")


def mark_numbers(
    problem: Problem, readings: Mapping[str, Reading], picked: Mapping[str, Picked]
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
        self,
        problem: Problem,
        readings: Mapping[str, Reading],
        picked: Mapping[str, Picked],
        carry_freely: bool,
    ) -> None:
        self.problem = problem
        self.readings = readings
        self.carry_freely = carry_freely
        self.carried_freely = False
        self.marks = {step_id: one.mark for step_id, one in picked.items()}
        self.has_sound_work = any(m.credit >= HALF or m.mistakes for m in self.marks.values())
        self.bases: dict[str, _Basis] = {}
        self.began: dict[str, set[str]] = {}
        self.misread: list[Misreading] = []
        self.ledger = Ledger(problem)
        # A student may go on from the number as typed, or from the one still in the calculator.
        self.as_typed = problem.values | {step_id: one.value for step_id, one in picked.items()}
        self.unrounded = dict(self.as_typed)
        for step in problem.valued_steps:
            if isinstance(step, NumericStep):
                self._take(step)
            elif step.id in picked:
                self.marks[step.id] = picked[step.id].charged(step, self.ledger)

    def _take(self, step: NumericStep) -> None:
        self.bases[step.id] = self._basis(step)
        found: list[Q | None]
        if reading := self.readings.get(step.id):
            mark, meant = self._as_right(step, reading) or self._as_faulty(step, reading)
            mark.read = str(reading.value)
            self.marks[step.id] = mark
            # A made-up 0 or 1 would make later steps come out right by themselves.
            is_miscounted = step.type is NumberType.COUNT and mark.mistakes and reading.value == 1
            is_usable = mark.credit or is_miscounted or reading.value not in (0, 1)
            found = [meant, reading.value] if is_usable else [None, None]
        else:
            found = self._own_values(step)
        for values, value in zip((self.unrounded, self.as_typed), found, strict=True):
            if value is None:
                del values[step.id]
            else:
                values[step.id] = value

    def _as_right(self, step: NumericStep, reading: Reading) -> _Judged | None:
        key = self.problem.values[step.id]
        if self._matches(step, reading, key):
            return self._correct(key)
        for route in routes_to(self.problem, step):
            if (followed := self._followed(route, reading)) is None:
                continue
            basis = self._basis(route)
            if not (began := self._slips_behind(basis)):
                return self._correct(key) if key else None
            if route is not step and len(began) > 1 and self._has_a_known_fault(step, reading):
                break  # One habit at every step can sum to 1 as well.
            if self._may_carry(basis, reading):
                self.began[step.id] = began
                explain = feedback.carried if route is step else feedback.completes
                message = explain(self.problem, began)
                return StepMark(Verdict.CARRIED, credit=ONE, message=message), followed
        return None

    def _has_a_known_fault(self, step: NumericStep, reading: Reading) -> bool:
        miss = self._near_miss(step, reading, self.problem.values[step.id])
        return bool(miss or diagnose(self.problem, step, reading, (), ()))

    def _correct(self, key: Q) -> _Judged:
        self.has_sound_work = True
        return StepMark(Verdict.CORRECT, credit=ONE), key

    def _as_faulty(self, step: NumericStep, reading: Reading) -> _Judged:
        key, basis = self.problem.values[step.id], self.bases[step.id]
        own, began = value_if_any(step.formula, self.as_typed), self._slips_behind(basis)
        # A given that was taken wrongly stays so, whatever else would give the same number.
        if repeat := self._misread(self.misread, step, reading, own):
            return repeat, reading.value
        miss = self._near_miss(step, reading, key)
        is_no_guess = bool(miss and not miss.could_be_a_guess)
        self.has_sound_work |= is_no_guess or bool(miss and self._rounds_by_habit)
        if not is_no_guess and (diagnosed := self._diagnosed(step, reading, own)):
            return diagnosed
        if miss:
            return self._rough(step, miss), key
        if swaps := self._swaps(step, reading):
            self.has_sound_work = True
            swapped = StepMark(Verdict.WRONG, message=swaps[0].message)
            return self._charged(step, swapped, swaps), reading.value
        agrees = self._followed(step, reading) is not None
        if own is not None and began and reading.digits and not agrees:
            miss = self._near_miss(step, reading, own)
            if miss and (miss.could_be_a_guess or self._may_carry(basis, reading)):
                self.began[step.id] = began
                return self._rough(step, miss), own
        suspects = () if agrees else misreadings(self.problem, step)
        if mark := self._misread(suspects, step, reading, own):
            return mark, reading.value
        missing = basis.blank & self.problem.steps.keys()
        message = feedback.wrong(self.problem, step, began, missing, agrees=agrees or own is None)
        return StepMark(Verdict.WRONG, message=message), reading.value

    def _rough(self, step: NumericStep, miss: NearMiss) -> StepMark:
        message = feedback.rough(self.problem.precision, miss.figures)
        mark = StepMark(Verdict.ROUGH, credit=miss.credit, message=message)
        if miss.could_be_a_guess and not self._rounds_by_habit:
            eased = self.ledger.eased(step, mark, [_ROUNDED_WITH_CARE])
            self.ledger.note(step, [_ROUNDED])
            return eased or mark
        faults = [_ROUNDED, _ROUNDED_WITH_CARE] if miss.figures else [rooted(message)]
        return self._charged(step, mark, faults)

    @cached_property
    def _rounds_by_habit(self) -> bool:
        """One key given to one figure could be a guess. Two that are not complements are not."""
        hits = {
            min(reading.value, 1 - reading.value)
            for step in self.problem.numeric_steps
            if (reading := self.readings.get(step.id))
            and (miss := self._near_miss(step, reading, self.problem.values[step.id]))
            and miss.could_be_a_guess
        }
        return len(hits) > 1

    def _diagnosed(self, step: NumericStep, reading: Reading, own: Q | None) -> _Judged | None:
        blank, own_numbers = self.bases[step.id].blank, (self.as_typed, self.unrounded)
        if not (found := diagnose(self.problem, step, reading, blank, own_numbers)):
            return None
        self.has_sound_work |= found.is_on_true_numbers and self._took_work(step, found.meant)
        # Two mistakes with different names, or one and a slip with none, can be a single habit.
        alike = self._fitting(misreadings(self.problem, step), step, reading, own)
        self._remember(one for one in alike if one.way == MIXUP)
        faults = [*found.faults, *found.roots, *(one.fault for one in alike)]
        faults += self._swaps(step, reading)
        return self._charged(step, found.mark, faults, found.meant), found.meant

    def _swaps(self, step: NumericStep, reading: Reading) -> list[Fault]:
        """One for each step that has this one's key, while this one has its key."""
        keys = self.problem.values
        return [
            rooted(feedback.swapped(self.problem, [step.id, other.id]))
            for other in self.problem.numeric_steps
            if (theirs := self.readings.get(other.id))
            and self._matches(step, reading, keys[other.id])
            and self._matches(other, theirs, keys[step.id])
        ]

    def _charged(
        self, step: NumericStep, mark: StepMark, faults: list[Fault], value: Q | None = None
    ) -> StepMark:
        """Until a final answer is right, a `value` that took no work excuses no later slip."""
        eased = self.ledger.eased(step, mark, faults) if self.has_sound_work else None
        if value is None or self._took_work(step, value) or self._has_a_right_final():
            self.ledger.note(step, faults)
        return eased or mark

    def _has_a_right_final(self) -> bool:
        finals = (self.marks.get(step.id) for step in self.problem.numeric_steps if step.final)
        return any(mark and mark.verdict is Verdict.CORRECT for mark in finals)

    def _took_work(self, step: NumericStep, value: Q) -> bool:
        """Not if it is 0 or 1, an earlier step again or, as a final answer, a given."""
        sources = step.uses if step.final else self.bases[step.id].typed
        return value not in (0, 1) and all(self.as_typed.get(name) != value for name in sources)

    def _fitting(
        self, suspects: Iterable[Misreading], step: NumericStep, reading: Reading, own: Q | None
    ) -> list[Misreading]:
        """Those that give this number. If some give it exactly, the others are coincidences."""
        if reading.value in (0, 1):
            return []
        blank = self.bases[step.id].blank
        steps = [one for one in self.problem.numeric_steps if one.id in blank or one is step]
        values = ((m, m.leads_to(steps, self.as_typed)) for m in suspects)
        near = [(m, v) for m, v in values if v != own and self._matches(step, reading, v)]
        return [m for m, value in near if value == reading.value] or [m for m, _ in near]

    def _misread(
        self, suspects: Iterable[Misreading], step: NumericStep, reading: Reading, own: Q | None
    ) -> StepMark | None:
        if not (fitting := self._fitting(suspects, step, reading, own)):
            return None
        self._remember(fitting)
        self.has_sound_work |= self._took_work(step, reading.value)
        plainest = [one for one in fitting if one.way == MIXUP] or fitting
        mark = StepMark(Verdict.WRONG, message=feedback.any_of([one.message for one in plainest]))
        return self._charged(step, mark, [one.fault for one in fitting], reading.value)

    def _remember(self, found: Iterable[Misreading]) -> None:
        self.misread += [one for one in found if one not in self.misread]

    def _matches(self, step: NumericStep, reading: Reading, target: Q | None) -> bool:
        return matches(reading, target, step.type, self.problem.precision)

    def _near_miss(self, step: NumericStep, reading: Reading, target: Q) -> NearMiss | None:
        return near_miss(reading, target, step.type, self.problem.precision)

    def _may_carry(self, basis: _Basis, reading: Reading) -> bool:
        # One number typed into every blank is its own weighted mean, whatever the weights.
        typed = [self.as_typed.get(name) for name in basis.typed]
        if typed[1:] and set(typed) == {reading.value}:
            return False
        if basis.uses_a_given:
            return True
        self.carried_freely = True
        return self.carry_freely

    def _own_values(self, step: NumericStep) -> list[Q | None]:
        return [value_if_any(step.formula, values) for values in (self.unrounded, self.as_typed)]

    def _followed(self, step: NumericStep, reading: Reading) -> Q | None:
        return next((v for v in self._own_values(step) if self._matches(step, reading, v)), None)

    def _slips_behind(self, basis: _Basis) -> set[str]:
        """The steps at which the faults in this basis began."""
        unsound = (name for name in basis.typed if self.marks[name].verdict is not Verdict.CORRECT)
        return set().union(*(self.began.get(name, {name}) for name in unsound))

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

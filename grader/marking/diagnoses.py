"""Finds the named mistakes that would give a typed number."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from engine.formulas.tree import Values
from engine.problems.precision import Precision
from engine.problems.problem import Problem
from engine.problems.slips import consequences, slips
from engine.problems.steps import NumericStep
from engine.rationals import Q
from grader.marking import feedback
from grader.marking.matching import matches
from grader.marking.reading import Reading
from grader.marking.repeats import Fault, rooted
from grader.marking.results import StepMark, Verdict


@dataclass(slots=True)
class Diagnosis:
    """`meant` is the mistake's own value, of which the typed number may be a rounding."""

    meant: Q
    faults: list[Fault] = field(default_factory=list)
    roots: list[Fault] = field(default_factory=list)
    is_on_true_numbers: bool = False

    @property
    def mark(self) -> StepMark:
        names, messages = ([*dict.fromkeys(column)] for column in zip(*self.faults, strict=True))
        return StepMark(Verdict.MISTAKE, mistakes=tuple(names), message=feedback.any_of(messages))


def diagnose(
    problem: Problem,
    step: NumericStep,
    reading: Reading,
    blank: Collection[str],
    own_numbers: Iterable[Values],
) -> Diagnosis | None:
    """A mistake may lie in this step or a `blank` one before it, on true numbers or their own."""
    # Under `exact`, a near decimal is no right answer but still shows what went wrong.
    precision = Precision(problem.precision.figures)
    steps = [other for other in problem.valued_steps if other.id in blank or other is step]
    numbers: list[Values] = [problem.values]
    numbers += (values for values in own_numbers if values not in numbers)
    found = Diagnosis(reading.value)
    for values in numbers:
        for slip in slips(steps):
            value = consequences(slip, steps, values).get(step.id)
            if value is not None and matches(reading, value, step.type, precision):
                at, mistake = next(iter(slip.items()))
                earlier = None if step.id in slip else at
                fault = Fault(mistake.name, feedback.diagnosis(problem, mistake, earlier))
                # Two places in this one step can be told apart, but no more than that.
                is_new = all(fault.name != other.name for other in found.faults)
                if is_new or (slip.keys() == {step.id} and fault not in found.faults):
                    found.faults.append(fault)
                found.roots.append(rooted(mistake.root or mistake.name))
                found.is_on_true_numbers |= values is problem.values
                found.meant = value
    return found if found.faults else None

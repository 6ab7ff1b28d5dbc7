"""The words that go with each verdict. They say where to look, and never give the key."""

from collections.abc import Collection, Sequence

from engine.problems.notation import listing
from engine.problems.precision import Precision
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumericStep, Pick

_SEVERAL, _BULLET = "More than one slip gives this answer.\n", "\n- "
_REPEATED, _OF_A_KIND = "This has the same slip as", "It is like the slip in"


def carried(problem: Problem, began: Collection[str]) -> str:
    return (
        f"Your method is right, so this step earns its credit. The number is off only because of "
        f"{numbered(problem, began)}."
    )


def completes(problem: Problem, began: Collection[str]) -> str:
    return (
        f"This is what your other numbers leave of 1, so it earns its credit. It is not right, "
        f"though. Mend {numbered(problem, began)}, then look at it again."
    )


def swapped(problem: Problem, pair: Collection[str]) -> str:
    return (
        f"The answers to {numbered(problem, pair)} have changed places. Check which blank is which."
    )


def repeated(problem: Problem, first: str) -> str:
    return f"{_REPEATED} {numbered(problem, [first])}, where it has been paid for."


def of_a_kind(problem: Problem, first: str, diagnosis: str) -> str:
    return f"{diagnosis}\n\n{_OF_A_KIND} {numbered(problem, [first])}, and so costs half."


def tells_of_a_repeat(message: str) -> bool:
    return _REPEATED in message or _OF_A_KIND in message


def follows(problem: Problem, reasons: Collection[str]) -> str:
    return f"This follows from your {numbered(problem, reasons)}, so it earns its credit."


def unsupported(problem: Problem, reasons: Collection[str], *, is_right: bool) -> str:
    steps = numbered(problem, reasons)
    if not is_right:
        return f"This follows from your working, but too much of that is wrong. Mend {steps} first."
    return (
        f"This is the right conclusion. It earns its credit once its reasons, in {steps}, earn at "
        "least half of theirs."
    )


def picks(extra: Sequence[Pick], missed: Sequence[Pick]) -> str:
    if parts := sorted({pick.part for pick in (*extra, *missed)} - {""}):
        return f"Look again at {listing(parts)}."
    faults = []
    if extra:
        faults.append(
            f"{len(extra)} picks do not belong" if extra[1:] else "one pick does not belong"
        )
    if missed:
        faults.append("more than one thing is missing" if missed[1:] else "something is missing")
    return ", and ".join(faults).capitalize() + "."


def rough(precision: Precision, figures: int | None) -> str:
    if precision.exact:
        return "Close, but this problem asks for the exact value. Try a fraction."
    if figures is None:
        return (
            "Close, but whole numbers and their fractions are taken as exact, and this one is "
            f"not. {precision.rule}"
        )
    shown = "One significant figure is" if figures == 1 else f"{figures} significant figures are"
    return f"{shown} too few. Give at least {precision.figures}, or an exact fraction."


def diagnosis(problem: Problem, mistake: Mistake, blank_step: str | None) -> str:
    if blank_step is None:
        return mistake.message
    if blank_step not in problem.steps:
        return f"One way to get this number is a slip in the working. {mistake.message}"
    place = _step(problem, blank_step)
    return f"One way to get this number is a slip at {place}. {mistake.message}"


def any_of(messages: Sequence[str]) -> str:
    if len(messages) == 1:
        return messages[0]
    return _SEVERAL + "".join(f"{_BULLET}{message}" for message in messages)


def alternatives(message: str) -> list[str]:
    """The messages that `any_of` was given."""
    return message.split(_BULLET)[1:] if message.startswith(_SEVERAL) else [message]


def wrong(
    problem: Problem,
    step: NumericStep,
    began: Collection[str],
    missing: Collection[str],
    *,
    agrees: bool,
) -> str:
    """`began` and `missing` are the earlier steps behind this one that are wrong and blank."""
    if began or missing:
        first = min([*began, *missing], key=problem.number_of)
        if first in missing:
            return (
                f"Fill in your working from {_step(problem, first)}, and the marks will show "
                "where it goes astray."
            )
        reason = (
            "builds on numbers that are not right"
            if agrees
            else "does not follow from your earlier numbers"
        )
        return f"This {reason}. Start again from {_step(problem, first)}."
    earlier = [name for name in step.uses if name in problem.steps]
    if earlier:
        verb = "is" if len(earlier) == 1 else "are"
        return (
            f"Your {numbered(problem, earlier)} {verb} right, so the slip is in this step. Check "
            f"how ${step.symbol}$ is made from that working, then the arithmetic."
        )
    return "Check which of the given numbers this needs, and then the arithmetic."


def _step(problem: Problem, step_id: str) -> str:
    step, number = problem.steps[step_id], problem.number_of(step_id)
    return f"step {number}, {step.label}" if isinstance(step, NumericStep) else f"step {number}"


def numbered(problem: Problem, step_ids: Collection[str]) -> str:
    numbers = sorted(map(problem.number_of, step_ids))
    return f"step{'s' * (len(numbers) > 1)} {listing(map(str, numbers))}"

"""Carries a correction to a template over to a variant that was drawn before it."""

import re
from typing import Any

from engine.errors import InputError
from engine.problems.explaining import right_answer
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, NumericStep
from engine.templates.template import Template

_ABSENT: Any = object()
_DRAWN = ({"from", "to"}, {"from", "to", "step"}, {"one_of"})


def corrected(
    fixed: dict[str, Any], seen: Problem, old: Template, new: Template
) -> tuple[dict[str, Any], Problem] | None:
    """The new template on the variant's own draws, or None if that is not what the student saw."""
    if old.kind is not new.kind:
        return None
    try:
        fixed, problem = new.with_data(_merged(old.data, new.data, fixed, is_root=True)).settle()
    except InputError:
        return None
    return (fixed, problem) if _is_same_task(seen, problem) else None


def _merged(old: Any, new: Any, fixed: Any, *, is_root: bool = False) -> Any:
    """What the author changed, and otherwise what was drawn."""
    is_drawn = isinstance(new, dict) and set(new) in _DRAWN
    if fixed is not _ABSENT and (new == old or is_drawn):
        return fixed
    if isinstance(new, dict) and isinstance(fixed, dict) and (is_root or isinstance(old, dict)):
        parts = {
            key: _merged(*(side.get(key, _ABSENT) for side in (old, new, fixed)))
            for key in {**new, **fixed}
        }
        return {key: part for key, part in parts.items() if part is not _ABSENT}
    sides = old, new, fixed
    if all(isinstance(side, list) for side in sides) and len(old) == len(new) == len(fixed):
        return [_merged(*parts) for parts in zip(*sides, strict=True)]
    return new


def _is_same_task(seen: Problem, problem: Problem) -> bool:
    """Whether answers to the one are answers to the other."""
    shared = [
        (step, problem.steps[step.id]) for step in seen.steps.values() if step.id in problem.steps
    ]
    if not any(now.final for _, now in shared):
        return False
    for then, now in shared:
        if type(then) is not type(now) or getattr(then, "picks", ()) != getattr(now, "picks", ()):
            return False
        if (
            isinstance(then, ChoiceStep)
            and isinstance(now, ChoiceStep)
            and _options_moved(then, now)
        ):
            return False
    if all(right_answer(seen, then) == right_answer(problem, now) for then, now in shared):
        return True
    # The key has changed, which is a repair only if the student was shown the same numbers.
    return _statement(seen) == _statement(problem) and all(
        _numbers(then.about) == _numbers(now.about) and _numbers(then.label) == _numbers(now.label)
        for then, now in shared
        if isinstance(then, NumericStep)
    )


def _options_moved(then: ChoiceStep, now: ChoiceStep) -> bool:
    before, after = ([option.text for option in step.options] for step in (then, now))
    return len(before) != len(after) or any(
        one != other and (other in before or _numbers(one) != _numbers(other))
        for one, other in zip(before, after, strict=True)
    )


def _statement(problem: Problem) -> object:
    return _numbers(problem.text), problem.question, problem.figures


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+(?:[.,/]\d+)*%?", text)

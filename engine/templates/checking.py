"""Draws many variants of a template, and reports what would trouble students or marks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from time import monotonic
from typing import Any, Literal

from engine.errors import TooSlow, UnsuitableNumbers, unknown
from engine.formulas.tree import value_if_any
from engine.problems.explaining import final_answer
from engine.problems.fairness import is_guessable
from engine.problems.problem import Problem
from engine.problems.steps import NumericStep
from engine.rationals import Q, roughly
from engine.templates.adjustments import named_mistakes
from engine.templates.template import Draw, Template

USUAL_VARIANTS = 500
_SECONDS_ALLOWED = 15
_FEWEST_ANSWERS = 30
_BARS = 12


@dataclass(frozen=True, slots=True)
class Finding:
    """`example` is a template that shows it, and `seed` draws that variant."""

    severity: Literal["fault", "warning"]
    code: str
    message: str
    seed: int
    example: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Bar:
    low: str
    high: str
    count: int


@dataclass(slots=True)
class Report:
    """`histogram` is of the first final answer that is a number."""

    variants: int
    answers: int
    findings: list[Finding]
    histogram: list[Bar] = field(default_factory=list)

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "fault"]


def check(template: Template, variants: int = USUAL_VARIANTS) -> Report:
    """Raises InputError for a template that is wrong whatever its numbers."""
    draws: list[Draw] = []
    failure = None
    deadline = monotonic() + _SECONDS_ALLOWED
    for seed in range(1, variants + 1):
        try:
            draws.append(template.draw(seed))
        except (UnsuitableNumbers, TooSlow) as error:
            failure = Finding("fault", error.code or "cannot_draw", str(error), seed)
        is_fixed = draws and not draws[0].is_random
        if is_fixed or failure or monotonic() > deadline:
            break
    findings = [failure] if failure else []
    if not draws:
        return Report(0, 0, findings)
    findings += [
        *_rejections(draws),
        *_mistakes_that_match(draws),
        *_misspelt_mistakes(draws),
        *_poor_variety(draws),
        *_uneven_work(draws),
    ]
    findings.sort(key=lambda finding: finding.severity)
    answers = {final_answer(draw.problem) for draw in draws}
    return Report(len(draws), len(answers), findings, _histogram(draws))


def _share(count: int, total: int) -> str:
    return f"{roughly(Q(100 * count, total), 2)}%"


def _rejections(draws: Sequence[Draw]) -> Iterator[Finding]:
    """Numbers that were drawn and thrown away. No student sees them, but they hint at a slip."""
    tried = sum(len(draw.rejections) + 1 for draw in draws)
    by_code = defaultdict(list)
    for draw in draws:
        for error, filled in draw.rejections:
            by_code[error.code].append((draw.seed, error, filled))
    for code, found in by_code.items():
        least_share = Q(9, 10) if code == "condition_unmet" else Q(0)
        if code and Q(len(found), tried) > least_share:
            seed, error, filled = found[0]
            message = f"{_share(len(found), tried)} of draws are thrown away. {error.message}"
            yield Finding("warning", code, message, seed, filled.as_template() if filled else None)


def _mistakes_that_match(draws: Sequence[Draw]) -> Iterator[Finding]:
    cases = defaultdict(list)
    for draw in draws:
        flaws = {flaw.mistakes: flaw for flaw in reversed(draw.review.unfair) if flaw.mistakes}
        for (name,), flaw in flaws.items():
            cases[name].append((draw, flaw.step))
    for name, found in cases.items():
        draw, step_id = found[0]
        is_authors = not draw.filled.screens_guesses
        always = len(found) == len(draws) > 1 and is_authors
        if always or _is_the_key_itself(draw.problem, step_id, name):
            message = f"The wrong formula “{name}” always gives the key of step {step_id}."
            yield Finding("fault", "mistake_matches_key", message, draw.seed, draw.fixed)
        else:
            where = f"In {_share(len(found), len(draws))} of variants" if draws[1:] else "Here"
            message = f"{where}, the mistake “{name}” gives the key of step {step_id}, or nearly."
            yield Finding("warning", "mistake_matches_key", message, draw.seed, draw.fixed)


def _is_the_key_itself(problem: Problem, step_id: str, name: str) -> bool:
    """Whether the wrong formula equals the right one on other numbers too."""
    step, random, verdicts = problem.graph[step_id], Random(0), []
    wrong = [m.formula for m in getattr(step, "mistakes", ()) if m.name == name]
    for _ in range(4):
        values = dict(problem.values)
        for given in problem.givens.values():
            is_whole = given.value.denominator == 1
            values[given.name] += (
                random.randint(1, 5) if is_whole else Q(random.randint(1, 99), 997)
            )
        for other in problem.numeric_steps:
            values[other.id] = value_if_any(other.formula, values) or Q(0)
        verdicts.append([value_if_any(formula, values) == values[step_id] for formula in wrong])
    return any(map(all, zip(*verdicts, strict=True)))


def _misspelt_mistakes(draws: Sequence[Draw]) -> Iterator[Finding]:
    if written := draws[0].filled.messages:
        known = {name for draw in draws for name, _ in named_mistakes(draw.problem)}
        for name in sorted(written.keys() - known):
            message = f"messages: {unknown('mistake', name, sorted(known))}"
            yield Finding("warning", "unknown_mistake", message, draws[0].seed)


def _poor_variety(draws: Sequence[Draw]) -> Iterator[Finding]:
    answers = [final_answer(draw.problem) for draw in draws]
    if not answers[0]:
        return
    [(commonest, count)] = Counter(answers).most_common(1)
    example, distinct = draws[answers.index(commonest)], len(set(answers))
    if draws[1:] and distinct < min(_FEWEST_ANSWERS, len(draws) // 2):
        message = f"{len(draws)} variants have only {distinct} different answers."
        yield Finding("warning", "few_answers", message, example.seed, example.fixed)
    guessable = [draw for draw in draws if is_guessable(draw.problem)]
    if 5 * len(guessable) > len(draws):
        where = f"In {_share(len(guessable), len(draws))} of variants" if draws[1:] else "Here"
        message = f"{where}, a round guess such as 1/2 earns full marks."
        yield Finding("warning", "guessable", message, guessable[0].seed, guessable[0].fixed)
    elif draws[9:] and 4 * count > len(draws):
        message = f"{_share(count, len(draws))} of variants have the answer {', '.join(commonest)}."
        yield Finding("warning", "guessable", message, example.seed, example.fixed)


def _uneven_work(draws: Sequence[Draw]) -> Iterator[Finding]:
    def work(draw: Draw) -> int:
        steps = draw.problem.graph.values()
        return sum(len(step.uses) or 1 if isinstance(step, NumericStep) else 2 for step in steps)

    least, most = min(draws, key=work), max(draws, key=work)
    if work(most) > 2 * work(least):
        message = (
            f"The hardest variant handles {work(most)} numbers, and the easiest, seed "
            f"{least.seed}, only {work(least)}."
        )
        yield Finding("warning", "uneven_work", message, most.seed, most.fixed)


def _histogram(draws: Sequence[Draw]) -> list[Bar]:
    values = [answer[0] for draw in draws if (answer := draw.problem.numeric_answer)]
    if len(set(values)) < 2:
        return []
    low, width = min(values), (max(values) - min(values)) / _BARS
    counts = Counter(min(int((value - low) / width), _BARS - 1) for value in values)
    edges = [roughly(low + bar * width) for bar in range(_BARS + 1)]
    return [Bar(edges[bar], edges[bar + 1], counts[bar]) for bar in range(_BARS)]

"""Draws many variants of a template, and reports what would trouble students or marks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from time import monotonic
from typing import Any, Literal

from engine.errors import TooSlow, UnsuitableNumbers, unknown
from engine.formulas.tree import value_if_any
from engine.problems.explaining import final_answer
from engine.problems.fairness import Flaw, is_guessable
from engine.problems.notation import listing
from engine.problems.problem import Problem
from engine.problems.steps import NumericStep
from engine.rationals import Q, roughly
from engine.templates.adjustments import named_mistakes
from engine.templates.kind import Kind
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


@dataclass(frozen=True, slots=True)
class _Variant:
    """What is kept of a draw. Hundreds of whole problems would slow the garbage collector."""

    seed: int
    answer: tuple[str, ...]
    number: Q | None
    is_guessable: bool
    work: int
    matches: dict[str, str]
    """Each mistake that gives a key, with the first step at which it does."""
    avoided: Flaw | None
    tries: int
    rejections: list[tuple[UnsuitableNumbers, Kind | None]]
    """Those that are the author's business, which have a code."""

    @classmethod
    def of(cls, draw: Draw) -> _Variant:
        problem, flaws = draw.problem, reversed(draw.review.unfair)
        steps = problem.graph.values()
        return cls(
            draw.seed,
            final_answer(problem),
            next(iter(problem.numeric_answer), None),
            is_guessable(problem),
            sum(len(step.uses) or 1 if isinstance(step, NumericStep) else 2 for step in steps),
            {name: flaw.step for flaw in flaws for name in flaw.mistakes},
            draw.avoided,
            len(draw.rejections) + 1,
            [(error, filled) for error, filled in draw.rejections if error.code],
        )


def check(template: Template, variants: int = USUAL_VARIANTS) -> Report:
    """Raises InputError for a template that is wrong whatever its numbers."""
    seen: list[_Variant] = []
    findings: list[Finding] = []
    mistakes: set[str] = set()
    deadline = monotonic() + _SECONDS_ALLOWED
    for seed in range(1, variants + 1):
        try:
            draw = template.draw(seed)
        except (UnsuitableNumbers, TooSlow) as error:
            findings.append(Finding("fault", error.code or "cannot_draw", str(error), seed))
            break
        seen.append(_Variant.of(draw))
        if draw.filled.messages:
            mistakes.update(name for name, _ in named_mistakes(draw.problem))
        if not draw.is_random or monotonic() > deadline:
            break
    if not seen:
        return Report(0, 0, findings)
    for name in sorted(set(draw.filled.messages or ()) - mistakes):
        message = f"messages: {unknown('mistake', name, sorted(mistakes))}"
        findings.append(Finding("warning", "unknown_mistake", message, draw.seed))
    findings += _rejections(seen)
    for look in _mistakes_that_match, _poor_variety, _uneven_work:
        findings += look(template, seen)
    findings.sort(key=lambda finding: finding.severity)
    return Report(len(seen), len({one.answer for one in seen}), findings, _histogram(seen))


def _warning(code: str, message: str, example: Draw) -> Finding:
    return Finding("warning", code, message, example.seed, example.fixed)


def _how_often(count: int, seen: Sequence[_Variant]) -> str:
    return f"In {_share(count, len(seen))} of variants" if seen[1:] else "Here"


def _share(count: int, total: int) -> str:
    return f"{roughly(Q(100 * count, total), 2)}%"


def _rejections(seen: Sequence[_Variant]) -> Iterator[Finding]:
    """Numbers that were drawn and thrown away. No student sees them, but they hint at a slip."""
    tried = sum(one.tries for one in seen)
    found = [(one.seed, *rejection) for one in seen for rejection in one.rejections]
    for code, count in Counter(error.code for _, error, _ in found).items():
        least_share = Q(9, 10) if code == "condition_unmet" else Q(0)
        if Q(count, tried) > least_share:
            seed, error, filled = next(case for case in found if case[1].code == code)
            message = f"{_share(count, tried)} of draws are thrown away. {error.message}"
            example = filled.as_template() if filled else None
            yield Finding("warning", code, message, seed, example)


def _mistakes_that_match(template: Template, seen: Sequence[_Variant]) -> Iterator[Finding]:
    for name, count in Counter(name for one in seen for name in one.matches).items():
        first = next(one for one in seen if name in one.matches)
        draw, step_id = template.draw(first.seed), first.matches[name]
        is_authors = not draw.filled.screens_guesses
        always = count == len(seen) > 1 and is_authors
        if always or _is_the_key_itself(draw.problem, step_id, name):
            message = f"The wrong formula “{name}” always gives the key of step {step_id}."
            yield Finding("fault", "mistake_matches_key", message, draw.seed, draw.fixed)
        else:
            where = _how_often(count, seen)
            message = f"{where}, the mistake “{name}” gives the key of step {step_id}, or nearly."
            yield _warning("mistake_matches_key", message, draw)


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


def _poor_variety(template: Template, seen: Sequence[_Variant]) -> Iterator[Finding]:
    answers = [one.answer for one in seen]
    if not answers[0]:
        return
    [(commonest, count)] = Counter(answers).most_common(1)
    usual_seed, distinct = seen[answers.index(commonest)].seed, len(set(answers))
    if seen[1:] and distinct < min(_FEWEST_ANSWERS, len(seen) // 2):
        few = f"only {distinct} different answers" if distinct > 1 else "the same answer"
        message = f"{len(seen)} variants have {few}. {_why_few(seen)}Widen a range for more."
        yield _warning("few_answers", message, template.draw(usual_seed))
    guessable = [one.seed for one in seen if one.is_guessable]
    if 5 * len(guessable) > len(seen):
        where, example = _how_often(len(guessable), seen), template.draw(guessable[0])
        answer = listing(map(roughly, example.problem.numeric_answer))
        message = f"{where}, the answer is round enough to be guessed, as {answer} is."
        yield _warning("guessable", message, example)
    elif seen[9:] and len(seen) < 4 * count and distinct > 1:
        message = f"{_share(count, len(seen))} of variants have the answer {', '.join(commonest)}."
        yield _warning("guessable", message, template.draw(usual_seed))


def _why_few(seen: Sequence[_Variant]) -> str:
    for flaw, _ in Counter(one.avoided for one in seen if one.avoided).most_common(1):
        rival = f"the mistake “{flaw.mistakes[0]}”" if flaw.mistakes else "a guess"
        return f"Some numbers are never drawn, as {rival} would earn credit at step {flaw.step}. "
    return ""


def _uneven_work(template: Template, seen: Sequence[_Variant]) -> Iterator[Finding]:
    least, most = (pick(seen, key=lambda one: one.work) for pick in (min, max))
    if most.work > 2 * least.work:
        message = (
            f"The hardest variant handles {most.work} numbers, and the easiest, seed "
            f"{least.seed}, only {least.work}."
        )
        yield _warning("uneven_work", message, template.draw(most.seed))


def _histogram(seen: Sequence[_Variant]) -> list[Bar]:
    values = [one.number for one in seen if one.number is not None]
    if len(set(values)) < 2:
        return []
    low, width = min(values), (max(values) - min(values)) / _BARS
    counts = Counter(min(int((value - low) / width), _BARS - 1) for value in values)
    edges = [roughly(low + bar * width) for bar in range(_BARS + 1)]
    return [Bar(edges[bar], edges[bar + 1], counts[bar]) for bar in range(_BARS)]

"""Draws the variants of some templates, and writes them in one of the formats."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice

from engine.errors import InputError, UnsuitableNumbers
from engine.problems.problem import Problem
from engine.templates.template import Template
from priorly.exports import MOST_VARIANTS, Bank, Export
from priorly.exports.moodle import as_moodle
from priorly.exports.paper import Sheet, as_pdf
from priorly.exports.qti import as_qti

_SEEDS_TRIED = 20


def export(title: str, templates: Sequence[tuple[str, Template]], format: str, each: int) -> Export:
    """Each variant shows its seed, so `priorly mark` can mark it."""
    if each * len(templates) > MOST_VARIANTS:
        raise InputError(f"An export can have {MOST_VARIANTS:,} variants in all.")
    if format == "pdf":
        seeds = count(1)  # Shared, so that no two problems on a sheet get the same numbers.
        rows = [dict(_draw(template, seeds) for _, template in templates) for _ in range(each)]
        sheets = [
            Sheet(f"No. {number}", "", [(problem, f"seed {seed}") for seed, problem in row.items()])
            for number, row in enumerate(rows, 1)
        ]
        return Export(as_pdf(title, sheets), "pdf", key=as_pdf(title, sheets, is_key=True))
    banks = []
    for name, template in templates:
        seeds = count(1)
        distinct: dict[str, tuple[int, Problem]] = {}
        for seed, problem in (_draw(template, seeds) for _ in range(each)):
            distinct.setdefault(repr(_shown(problem)), (seed, problem))
        banks.append(Bank(name, dict(distinct.values())))
    return as_moodle(title, banks) if format == "moodle" else as_qti(title, banks)


def _draw(template: Template, seeds: Iterator[int]) -> tuple[int, Problem]:
    for seed in islice(seeds, _SEEDS_TRIED):
        with suppress(UnsuitableNumbers):
            return seed, template.draw(seed).problem
    raise InputError("No numbers could be drawn for one of the problems. Run the check on them.")


def _shown(problem: Problem) -> object:
    return (
        problem.text,
        problem.question,
        problem.figures,
        [s.label for s in problem.steps.values()],
    )

"""Subcommands that work on a template file, with no database."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import click

from engine.errors import InputError
from priorly.command.files import as_json, blaming
lazy from engine.kinds import kinds
lazy from engine.problems.explaining import answer_key
lazy from engine.templates import checking
lazy from engine.templates.schema import template_schema
lazy from engine.templates.template import Template
lazy from grader.marking import scoring
lazy from priorly.command.printing import problem_text, report_text, result_text

template_file = click.argument("file", metavar="TEMPLATE", type=click.Path(path_type=Path))


@click.command("kinds")
@as_json
def list_kinds(as_json: bool) -> None:
    """List the kinds of problem."""
    for name, kind in kinds().items():
        entry = {"kind": name, "summary": kind.summary(), "keys": kind.own_keys()}
        click.echo(json.dumps(entry) if as_json else f"{name:22}{kind.summary()}")


@click.command()
@template_file
@click.option("--seeds", "--seed", default="1", help="Which variants, such as 7, 1-100 or 1,5,9.")
@as_json
def generate(file: Path, seeds: str, as_json: bool) -> None:
    """Draw variants of a template, with their keys."""
    ranges = _seed_ranges(seeds)
    with blaming(file):
        template = load_template(file)
        for seed in (seed for span in ranges for seed in span):
            draw = template.draw(seed)
            if not as_json:
                click.echo(f"Seed {seed}: {problem_text(draw.problem)}\n")
                continue
            key = answer_key(draw.problem)
            steps = [
                {
                    "id": step.id,
                    "label": step.label,
                    "type": step.type,
                    "final": step.final,
                    "answer": key[step.id].answer,
                    "mistakes": key[step.id].mistakes,
                }
                for step in draw.problem.steps.values()
            ]
            click.echo(json.dumps({"seed": seed, "fixed": draw.fixed, "steps": steps}))


@click.command()
@template_file
@as_json
def mark(file: Path, as_json: bool) -> None:
    """Mark answers read from standard input, one JSON object a line:

    {"seed": 1, "answers": {"posterior": "19/217"}}
    """
    with blaming(file):
        template = load_template(file)
        template.draw(1)
    draw = lru_cache(maxsize=1024)(template.draw)
    for number, line in _input_lines():
        with blaming("standard input", number):
            seed, answers = _submission(line)
            with blaming(file):
                problem = draw(seed).problem
            result = scoring.mark(problem, answers)
        click.echo(
            json.dumps({"seed": seed, **result.as_json()}) if as_json else result_text(result)
        )


@click.command()
@click.argument(
    "files", metavar="TEMPLATE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--variants", default=500, type=click.IntRange(1, 100_000), show_default=True)
@as_json
def check(files: tuple[Path, ...], variants: int, as_json: bool) -> None:
    """Draw many variants of each template, and report faults and warnings."""
    has_fault = False
    for file in files:
        with blaming(file):
            report = checking.check(load_template(file), variants)
        has_fault |= bool(report.faults)
        line = json.dumps({"file": str(file), **asdict(report)})
        click.echo(line if as_json else report_text(str(file), report))
    sys.exit(1 if has_fault else 0)


@click.command()
def schema() -> None:
    """Print the JSON Schema of templates, for an editor."""
    click.echo(json.dumps(template_schema()))


def load_template(file: Path) -> Template:
    return Template.from_file(file)


def _seed_ranges(text: str) -> list[range]:
    found = [
        re.fullmatch(r" *([0-9]{1,20})(?: *[-–] *([0-9]{1,20}))? *", part)
        for part in text.split(",")
    ]
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in found if span]
    if len(ranges) < len(found) or not all(ranges):
        raise click.BadParameter("write them like 7, 1-100 or 1,5,9.", param_hint="--seeds")
    return ranges


def _input_lines() -> Iterator[tuple[int, bytes]]:
    lines = enumerate(sys.stdin.buffer, 1)
    return ((number, line) for number, line in lines if line.strip())


def _submission(line: bytes) -> tuple[int, dict[str, str]]:
    try:
        # Numbers stay as they were written: 0.10 is never a float.
        entry: Any = json.loads(line, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"This is not JSON: {getattr(error, 'msg', 'it cannot be decoded')}."
        ) from None
    match entry:
        case {"answers": dict(answers)} if all(isinstance(a, str | None) for a in answers.values()):
            seed = entry.get("seed", "1")
            if not (isinstance(seed, str) and re.fullmatch("-?[0-9]{1,20}", seed)):
                raise InputError("The seed must be a whole number.")
            return int(seed), {step_id: text or "" for step_id, text in answers.items()}
    raise InputError('Each line must look like {"seed": 1, "answers": {"step": "text"}}.')


COMMANDS = [list_kinds, generate, mark, check, schema]

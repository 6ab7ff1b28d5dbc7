"""Problems and marks as plain text for a terminal."""

from engine.problems.explaining import answer_key
from engine.problems.figures import Diagram, Figure, Grid, Routes, Square, Table
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, SelectionStep
from engine.templates.checking import Report
from grader.marking.results import Result
from priorly.plain_text import as_text, printable


def problem_text(problem: Problem) -> str:
    key = answer_key(problem)
    rows = []
    for step in problem.steps.values():
        rows.append([step.id, as_text(step.label), key[step.id].answer])
        if isinstance(step, ChoiceStep):
            rows += [
                ["", f"{letter}. {as_text(o.text)}", ""] for letter, o in step.lettered.items()
            ]
        if isinstance(step, SelectionStep):
            rows += [["", as_text(f"[{pick.key}] {pick.text}"), ""] for pick in step.picks]
    figures = map(_figure_text, problem.figures)
    parts = [as_text(problem.title), as_text(problem.text), *figures, as_text(problem.question)]
    return "\n\n".join(part for part in [*parts, aligned(rows)] if part)


def result_text(result: Result) -> str:
    rows = [
        [step_id, mark.verdict.value, str(mark.credit), " ".join(as_text(mark.message).split())]
        for step_id, mark in result.steps.items()
    ]
    return f"Score {result.score}\n{aligned(rows)}"


def report_text(file: str, report: Report) -> str:
    lines = [f"{file}: {report.variants} drawn, {report.answers} different answers"]
    lines += [f"  {f.severity}: {f.message} See seed {f.seed}." for f in report.findings]
    tallest = max((bar.count for bar in report.histogram), default=0)
    bars = [
        [f"from {b.low}", str(b.count), "█" * -(-30 * b.count // tallest)] for b in report.histogram
    ]
    return printable("\n".join([*lines, aligned(bars)]).rstrip())


def _figure_text(figure: Figure) -> str:
    match figure:
        case Table():
            rows = [[*row.headings, *(entry.text for entry in row.entries)] for row in figure.rows]
            body = [list(map(as_text, row)) for row in [[*figure.corner, *figure.columns], *rows]]
            return f"{as_text(figure.caption)}\n{aligned(body)}".lstrip("\n")
        case Diagram():
            return as_text(figure.description)
        case Routes():
            return "\n".join(
                printable(f"{r.name}: {' '.join(f'{s.arrow} {s.node.name}' for s in r.stops)}")
                for r in figure.routes
            )
        case Grid():
            heading = ["", *(f"x={square.x}" for square in figure.rows[0])]
            body = [[f"y={row[0].y}", *map(_square_text, row)] for row in figure.rows]
            return aligned([heading, *body])


def _square_text(square: Square) -> str:
    prior = square.prior.text if square.prior else ""
    parts = [square.region or "·", prior, *square.readings, "?" * square.asked]
    return as_text(" ".join(filter(None, parts)))


def aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        ("  " + "  ".join(map(str.ljust, row, widths, strict=True))).rstrip() for row in rows
    )

"""Moodle XML: a category for each template, and a cloze question for each variant."""

import math
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element

from engine.problems.explaining import solution
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, FormulaStep, NumericStep, SelectionStep, Step
from engine.rationals import Q
from priorly.exports import Bank, Export
from priorly.exports.answers import add, as_xml, bands, decimal, rule
from priorly.exports.statements import WITH_TEX, Writer

_LOSSES = [
    "Moodle marks each blank by itself. There is no credit for following on from a slip, and "
    "every blank counts, even if the final answer is right.",
    "Students must type decimals: no fractions or arithmetic. There are no hints, and no half "
    "credit for a near miss.",
]
# Moodle turns these back once it has taken the question apart.
_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "{}#~\\=%"}
_JUST_UNDER = Q(999_999, 1_000_000)  # Moodle's tolerance includes its ends, and ours does not.


def as_moodle(title: str, banks: Sequence[Bank]) -> Export:
    quiz, losses = Element("quiz"), list(_LOSSES)
    for bank in banks:
        names = "/".join(name.replace("/", "//") for name in (title, bank.name))
        add(add(quiz, "question", type="category"), "category/text", f"$course$/top/{names}")
        for seed, problem in bank.variants.items():
            steps = [s for s in problem.steps.values() if not isinstance(s, FormulaStep)]
            if len(steps) < len(problem.steps):
                losses.append(f"“{bank.name}” loses its formula, which Moodle cannot mark.")
            if steps:
                _add_question(quiz, f"{bank.name} ({seed})", problem, steps)
    return Export(as_xml(quiz), "xml", list(dict.fromkeys(losses)))


def _add_question(quiz: Element, name: str, problem: Problem, steps: Sequence[Step]) -> None:
    writer = Writer(WITH_TEX, lambda file: f"@@PLUGINFILE@@/{file}")
    scale = math.lcm(*(int(step.weight.denominator) for step in steps))
    parts = [_inert(f"<h3>{writer.inline(problem.title)}</h3>{writer.statement(problem)}")]
    if any(isinstance(step, NumericStep) for step in steps):
        parts.append(f"<p><em>{rule(problem)}</em></p>")
    for number, step in enumerate(steps, 1):
        about = f" ({writer.inline(step.about)})" if step.about else ""
        label = _inert(f"{number}. {writer.inline(step.label)}{about}")
        parts.append(f"<p>{label} {{{step.weight * scale}:{_blank(problem, step, writer)}}}</p>")
    worked = "".join(f"<li>{writer.inline(solution(problem, s))}</li>" for s in steps)

    question = add(quiz, "question", type="cloze")
    add(question, "name/text", name)
    text = add(question, "questiontext", format="html")
    add(text, "text", "".join(parts))
    for file, svg in writer.pictures.items():
        add(text, "file", b64encode(svg.encode()).decode(), name=file, path="/", encoding="base64")
    feedback = add(question, "generalfeedback", format="html")
    add(feedback, "text", f"<ol>{worked}</ol>{writer.block(problem.explanation)}")


def _blank(problem: Problem, step: Step, writer: Writer) -> str:
    def option(is_right: bool, answer: str, message: str = "") -> str:
        return "=" * is_right + answer + (f"#{_quoted(writer.inline(message))}" if message else "")

    match step:
        case NumericStep():
            return "NUMERICAL:" + "~".join(
                option(not place, f"{decimal(b.value)}:{decimal(b.unit * _JUST_UNDER)}", b.message)
                for place, b in enumerate(bands(problem, step))
            )
        case ChoiceStep():
            return "MULTICHOICE_V:" + "~".join(
                option(o.earns_credit, _quoted(writer.inline(o.text)), o.message)
                for o in step.options
            )
    assert isinstance(step, SelectionStep)
    return "MULTIRESPONSE_H:" + "~".join(
        option(pick.key in step.right, _quoted(writer.pick(pick))) for pick in step.picks
    )


def _quoted(html: str) -> str:
    return escape(html, quote=False).translate(_SIGNS)


def _inert(html: str) -> str:
    """So that nothing in a statement is taken for a blank."""
    return html.replace("{", "&#123;")

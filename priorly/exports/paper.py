"""Sheets and their key, as PDF. Typst is given data alone, so nobody's text is ever run as code."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from html.parser import HTMLParser
from importlib.util import find_spec
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

lazy from pypdf import PdfWriter

from engine.errors import InputError
from engine.problems.explaining import answer_key, mistake_title, readable, solution
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, NumberType, SelectionStep, Step
from priorly.exports.statements import Writer
from priorly.markup import markdown_with, unbroken_mathml
from priorly.plain_text import printable

_SHEETS_AT_A_TIME = 10  # Typst needs about 25 MB for each.
_TYPESETTERS = 2
_MARKDOWN = markdown_with(unbroken_mathml)

type Tree = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Sheet:
    """Each problem comes with a note on its points. With no `name`, the student writes one in."""

    code: str
    name: str
    problems: Sequence[tuple[Problem, str]]


def as_pdf(title: str, sheets: Sequence[Sheet], *, is_key: bool = False, size: str = "a4") -> bytes:
    if not (find_spec("typst") and find_spec("pypdf")):
        raise InputError('Paper needs the package\'s pdf extra: pip install ".[pdf]"')

    def typeset(start: int) -> bytes:
        some = [_sheet(sheet, is_key) for sheet in sheets[start : start + _SHEETS_AT_A_TIME]]
        return _typeset({"title": printable(title), "is_key": is_key, "size": size, "sheets": some})

    whole, file = PdfWriter(), BytesIO()
    with ThreadPoolExecutor(_TYPESETTERS) as pool:
        for part in pool.map(typeset, range(0, len(sheets), _SHEETS_AT_A_TIME)):
            whole.append(BytesIO(part))
    whole.write(file)
    return file.getvalue()


def _typeset(data: Tree) -> bytes:
    program = [sys.executable, "-P", "-X", "utf8", str(Path(__file__).with_name("typesetter.py"))]
    done = subprocess.run(program, input=json.dumps(data).encode(), capture_output=True)
    complaint = done.stderr.decode(errors="replace")
    if lacking := re.search(r"the text `(.*)` could not be displayed", complaint):
        raise InputError(
            f"No font on this machine can print {lacking[1]}. "
            "Install Noto's, such as the packages fonts-noto-core and fonts-noto-cjk."
        )
    if done.returncode:
        raise InputError(f"The sheets could not be set: {complaint[-300:].strip()}")
    return done.stdout


def _sheet(sheet: Sheet, is_key: bool) -> Tree:
    problems = [_problem(problem, points, is_key) for problem, points in sheet.problems]
    return {"code": sheet.code, "name": printable(sheet.name), "problems": problems}


def _problem(problem: Problem, points: str, is_key: bool) -> Tree:
    writer = Writer(_MARKDOWN, lambda name: name)
    key = answer_key(problem) if is_key else {}

    def line(markdown: str) -> Tree:
        return _tree(writer.inline(markdown), {})

    def blank(step: Step) -> Tree:
        picks = step.picks if isinstance(step, SelectionStep) else ()
        options = step.lettered if isinstance(step, ChoiceStep) else {}
        shown = {"label": line(step.label), "type": str(step.type), "final": step.final}
        if not is_key:
            return shown | {
                "about": line(step.about),
                "options": [[letter, line(option.text)] for letter, option in options.items()],
                "picks": [
                    [line(group), [line(pick.text) for pick in some]]
                    for group, some in groupby(picks, key=lambda pick: pick.group)
                ],
            }
        texts = {pick.key: f"{pick.group} {pick.text}".strip() for pick in picks}
        mistakes = [
            [
                mistake_title(name),
                line(", ".join(texts.get(k) or readable(k) for k in value.split(", "))),
            ]
            for name, value in key[step.id].mistakes.items()
        ]
        return shown | {"solution": line(solution(problem, step)), "mistakes": mistakes}

    has_fractions = any(step.type != NumberType.COUNT for step in problem.numeric_steps)
    statement = "" if is_key else writer.statement(problem)
    return {
        "title": line(problem.title),
        "points": points,
        "statement": _tree(statement, writer.pictures),
        "rule": problem.precision.rule if has_fractions and not is_key else "",
        "steps": [blank(step) for step in problem.steps.values()],
    }


def _tree(html: str, pictures: dict[str, str]) -> Tree:
    parser = _TreeBuilder(pictures)
    parser.feed(printable(html))
    parser.close()
    return parser.open[0]


class _TreeBuilder(HTMLParser):
    def __init__(self, pictures: dict[str, str]) -> None:
        super().__init__()
        self.pictures = pictures
        self.open: list[Tree] = [{"tag": "span", "children": []}]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node: Tree = {**dict(attrs), "tag": tag, "children": []}
        self.open[-1]["children"].append(node)
        if tag == "img":
            node["svg"] = self.pictures.get(node.get("src", ""))
        elif tag not in ("br", "hr"):
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if self.open[1:] and self.open[-1]["tag"] == tag:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        if data != "\n":
            self.open[-1]["children"].append(data.replace("\n", " "))

import json
import re
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from engine.problems.explaining import answer_key
from engine.templates.template import Template
from exercises.models import Assignment, Variant
from exercises.pools import outlines
from grader.grades import grades_of

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
NETWORKS = ROOT.parent / "shared" / "networks"
needs_public_networks = pytest.mark.skipif(
    not NETWORKS.is_dir(), reason="the public network files are not beside this checkout"
)
_KINDS_TABLE = (ROOT / "docs" / "templates.md").read_text().split("## Kinds")[1].split("##")[0]
LISTED_KINDS = dict(re.findall(r"^\| `(\w+)` \|(.*)$", _KINDS_TABLE, re.MULTILINE))
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
PASSWORD = "correct horse battery"

SCREENING = (CASES / "templates" / "screening.yaml").read_text()
RIGHT = {"hit": "0.0095", "alarm": "0.099", "evidence": "0.1085", "posterior": "19/217"}
ONE_SLIP = {"hit": "0.095", "alarm": "0.099", "evidence": "0.194", "posterior": "0.490"}

CHOICE = """
kind: choice
text: Which is a probability?
options:
  - {text: '0.3', correct: true}
  - {text: '1.3', mistake: too_large, message: None is above 1.}
  - '-0.3'
explanation: Probabilities lie between 0 and 1.
"""


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def draw(source, seed=1):
    return Template.from_yaml(source).draw(seed)


def problem(source, seed=1):
    return draw(source, seed).problem


def finals(source, seed=1):
    return [str(value) for value in problem(source, seed).numeric_answer]


def key_of(problem):
    return {step_id: entry.answer for step_id, entry in answer_key(problem).items()}


def at(text):
    """A time in 2027 by London's clocks, which go forward on 28 March and back on 31 October."""
    pattern = "%Y %d %b %H:%M:%S" if text.count(":") == 2 else "%Y %d %b %H:%M"
    return datetime.strptime(f"2027 {text}", pattern).replace(tzinfo=ZoneInfo("Europe/London"))


def form(answers):
    return {f"answer-{step_id}": text for step_id, text in answers.items()}


def grade(cast, assignment, user=None, as_student=False):
    assignment = Assignment.objects.get(pk=assignment.pk)
    return grades_of(cast.member(user), outlines([assignment]), as_student=as_student)[0]


def fresh(variant):
    """The variant as a new request would find it."""
    return Variant.objects.get(pk=variant.pk)

"""What the editor shows beside the form."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.problems.explaining import KeyEntry, answer_key
from engine.rationals import Q
from engine.templates.adjustments import ALL_WORKING, named_mistakes
from engine.templates.checking import Report, check
from engine.templates.template import Draw
from exercises.files import parse_template
from exercises.models import Draft
from grader.worksheets import Sheet, solved, tried
from priorly.controls import number_in
from priorly.editor.widgets import row_label

VIEWS = {"key": "Key", "student": "Try it", "many": "Many", "check": "Check"}
_MANY = 6


@dataclass
class Preview:
    view: str
    seed: int
    error: InputError | None = None
    draw: Draw | None = None
    sheets: list[Sheet] = field(default_factory=list)
    key: list[tuple[str, KeyEntry]] = field(default_factory=list)
    score: Q | None = None
    report: Report | None = None

    @property
    def error_in_the_form(self) -> tuple[str, str]:
        """Where it is, by the form's own labels, and what it is."""
        assert self.error, "it is asked for only beside an error"
        labels: list[str] = []
        for part in self.error.path:
            if isinstance(part, str):
                labels.append(part.replace("_", " "))
            elif labels and not labels[-1][-1:].isdigit():
                labels[-1] = row_label(labels[-1], part)
        cause = re.sub(r"^\S+: ", "", self.error.message) if labels else self.error.message
        return ", ".join(labels).capitalize(), cause.replace("`", "")

    @property
    def suggestions(self) -> dict[str, list[str]]:
        if not self.draw:
            return {}
        mistakes = dict.fromkeys(name for name, _ in named_mistakes(self.draw.problem))
        return {"blanks": [ALL_WORKING, *self.draw.problem.graph], "messages": [*mistakes]}


def preview(draft: Draft, controls: Mapping[str, str], answers: Mapping[str, str]) -> Preview:
    """The seed stays while the author types, so that only their own changes show."""
    seed = number_in(controls.get("show_seed") or controls.get("seed", ""))
    if seed is None or "reshuffle" in controls:
        seed = secrets.randbelow(10**6)
    view = "key" if "show_seed" in controls else controls.get("show") or controls.get("view", "")
    shown = Preview(view if view in VIEWS else "key", seed)
    try:
        template, _ = parse_template(draft.course_id, draft.source)
        if shown.view == "check":
            shown.report = check(template)
            return shown
        shown.draw = template.draw(shown.seed)
        more = range(1, _MANY if shown.view == "many" and shown.draw.is_random else 1)
        problems = [shown.draw.problem, *(template.draw(shown.seed + n).problem for n in more)]
    except InputError as error:
        shown.error = error
        return shown
    if shown.view == "student":
        own = {} if "reshuffle" in controls else {i: answers.get(i, "") for i in problems[0].steps}
        sheet, shown.score = tried(problems[0], own)
        shown.sheets = [sheet]
        return shown
    shown.sheets, shown.key = list(map(solved, problems)), list(answer_key(problems[0]).items())
    return shown

"""Scores, points and times on a page."""

from datetime import datetime
from decimal import Decimal

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

from courses.models import Course
from engine.rationals import Q
from exercises.models import Assignment
from grader.gradebook import Gradebook
from grader.grades import Grade
from grader.percentages import as_number, as_percent, percentage
from grader.progress import ProblemProgress

register = template.Library()
register.filter("percent", percentage)
register.filter("precise_percent", as_percent)
register.filter("number", as_number)

_WORDS = {
    "excused": "Excused",
    "missing": "Missing",
    "unstarted": "Not started",
    "not_due": "No score yet",
    "withheld": "Handed in",
}


@register.filter
def when(moment: datetime, course: Course) -> str:
    return course.when(moment)


@register.filter
def in_words(grade: Grade) -> str:
    """What stands in place of a score, if anything does."""
    return _WORDS.get(grade.status, "")


@register.filter
def state(problem: ProblemProgress, assignment: Assignment) -> str:
    """What stands in place of a problem's score."""
    if problem.variant is None:
        return "Not started"
    if not assignment.is_marked_at_once:
        return "Answered" if problem.has_draft else "Not answered"
    return "Skipped" if problem.is_finished else "Not submitted"


@register.filter
def clock(seconds: int) -> str:
    hours, rest = divmod(seconds, 3600)
    return f"{hours}:{rest // 60:02}:{rest % 60:02}" if hours else f"{rest // 60}:{rest % 60:02}"


@register.filter
def score_cell(score: Q | None) -> SafeString:
    if score is None:
        return SafeString('<td aria-label="No score">–</td>')
    return SafeString('<td style="--percent: {0}%">{0}%</td>'.format(percentage(score)))


@register.filter
def gradebook_rows(book: Gradebook) -> SafeString:
    """A filter, because a template takes seconds over a large class's cells."""
    person, work = reverse("person", args=[0]), reverse("work", args=[0, 0])
    person, work = (url.replace("/0/", "/{}/") for url in (person, work))
    rows = []
    for standing in book.standings:
        member, total = standing.member, standing.total
        about = " · ".join(filter(None, [member.user.username, member.section]))
        name = f'<a href="{person.format(member.pk)}">{escape(member.user.name)}</a>'
        cells = [
            f'<tr><th scope="row">{name}<small>{escape(about)}</small></th>',
            f"<td>{'–' if total is None else f'{Decimal(as_number(100 * total)):.2f}%'}</td>",
            *(score_cell(subtotal.score) for subtotal in standing.subtotals),
            *(_cell(g, work.format(member.pk, g.outline.assignment.pk)) for g in standing.grades),
        ]
        rows.append("".join(cells) + "</tr>")
    return SafeString("\n".join(rows))


def _cell(grade: Grade, url: str) -> str:
    if grade.status in ("missing", "excused"):
        return f'<td class="{grade.status}"><a href="{url}">{_WORDS[grade.status]}</a></td>'
    if grade.status in _WORDS:
        return f'<td><a href="{url}" aria-label="Not started">–</a></td>'
    note = "by hand" if grade.status == "manual" else "late" if grade.gained_late else ""
    shown = percentage(grade.score)
    text = f"{shown}%<small>{note}</small>" if note else f"{shown}%"
    return f'<td style="--percent:{shown}%"><a href="{url}">{text}</a></td>'

"""Finding one's way through a course."""

import re

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from courses.errors import Refused
from courses.models import Chapter
from courses.queries import memberships_of
from exercises.actions.working import start_quiz
from exercises.files import PICTURE, base_name
from exercises.passages import Passage, passages
from exercises.playthings import Plaything
from grader.progress import attempts_at, course_progress
from grader.worksheets import solved
from priorly import access
from priorly.pages import Request, playthings


@require_safe
def home(request: Request) -> HttpResponse:
    memberships = list(memberships_of(request.user))
    if len(memberships) == 1 and "all" not in request.GET:
        return redirect("course", memberships[0].course_id)
    return render(request, "home.html", {"memberships": memberships})


@require_safe
def course(request: Request, course_id: int) -> HttpResponse:
    member = access.membership(request.user, course_id)
    context = {
        "course": member.course,
        "teaches": member.teaches,
        "chapters": course_progress(member.course, request.user),
        "notices": request.user.notices.filter(course=course_id),
    }
    return render(request, "course.html", context)


@require_POST
def dismiss(request: Request, course_id: int) -> HttpResponse:
    access.membership(request.user, course_id)
    if re.fullmatch(r"[0-9]{1,18}", notice := request.POST.get("notice", "")):
        request.user.notices.filter(pk=int(notice)).delete()
    return redirect("course", course_id)


@require_safe
def chapter(request: Request, chapter_id: int) -> HttpResponse:
    chapter = access.chapter(request.user, chapter_id)
    chapters = course_progress(chapter.course, request.user)
    place = [progress.chapter for progress in chapters].index(chapter)
    context = {
        "course": chapter.course,
        "chapter": chapter,
        "passages": shown_passages(request, chapter),
        "teaches": access.membership(request.user, chapter.course_id).teaches,
        "assignments": chapters[place].assignments,
        "following": chapters[place + 1].chapter if chapters[place + 1 :] else None,
    }
    return render(request, "chapter.html", context)


def shown_passages(request: Request, chapter: Chapter) -> list[object]:
    def uploaded(picture: re.Match[str]) -> str:
        return picture[1] + reverse(
            "picture", args=[chapter.course_id, base_name(picture[2]) or "-"]
        )

    return [_shown(request, passage) for passage in passages(PICTURE.sub(uploaded, chapter.body))]


def _shown(request: Request, passage: Passage) -> object:
    if isinstance(passage, Plaything):
        return playthings.shown(passage, request.user, {})
    return passage if isinstance(passage, str) else solved(passage)


@require_safe
def assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = access.assignment(request.user, assignment_id)
    attempts = attempts_at(assignment, request.user)
    context = {
        "course": assignment.course,
        "teaches": access.membership(request.user, assignment.course_id).teaches,
        "assignment": assignment,
        "attempts": attempts,
        "best": max((a.score for a in attempts if a.score is not None), default=None),
        "is_under_way": any(not attempt.is_finished for attempt in attempts),
        "attempts_left": max(assignment.attempts - len(attempts), 0),
    }
    return render(request, "quiz.html" if assignment.is_quiz else "homework.html", context)


@require_POST
def start(request: Request, assignment_id: int) -> HttpResponse:
    assignment = access.assignment(request.user, assignment_id)
    try:
        variants = start_quiz(assignment, request.user).variants
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("assignment", assignment.pk)
    return redirect("variant", (variants.filter(closed_at=None).first() or variants.all()[0]).pk)

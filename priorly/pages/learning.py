"""Finding one's way through a course."""

import re

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from courses.models import Chapter
from courses.queries import memberships_of
from exercises.files import PICTURE, base_name
from exercises.passages import Passage, passages
from exercises.playthings import Plaything
from exercises.sittings import test_under_way
from grader.progress import coming_up, course_progress, is_undated
from grader.worksheets import solved
from priorly import access
from priorly.controls import number_in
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
    chapters = course_progress(member)
    context = {
        "course": member.course,
        "viewer": member,
        "chapters": chapters,
        "under_way": test_under_way(request.user),
        "is_undated": member.teaches and is_undated(chapters),
        "coming_up": coming_up(chapters),
        "notices": list(request.user.notices.filter(course=course_id)),
    }
    return render(request, "course.html", context)


@require_POST
def dismiss(request: Request, course_id: int) -> HttpResponse:
    access.membership(request.user, course_id)
    last_seen = number_in(request.POST.get("notice")) or 0
    request.user.notices.filter(course=course_id, pk__lte=last_seen).delete()
    return redirect("course", course_id)


@require_safe
def chapter(request: Request, chapter_id: int) -> HttpResponse:
    chapter, member = access.chapter(request.user, chapter_id)
    chapters = course_progress(member)
    place = [progress.chapter for progress in chapters].index(chapter)
    context = {
        "course": chapter.course,
        "chapter": chapter,
        "passages": shown_passages(request, chapter),
        "viewer": member,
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

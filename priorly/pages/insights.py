"""What the class finds hard, and the submissions behind each figure."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from courses.queries import sections_of, students_of
from engine.problems.explaining import mistake_title
from grader.findings import mistake_message
from grader.insights import assignments_in_view, insights, submissions_behind
from priorly import access
from priorly.controls import number_in
from priorly.pages import Request, page_of


@require_safe
def overview(request: Request, course_id: int) -> HttpResponse:
    viewer, query = access.staff(request.user, course_id), request.GET
    chosen, section = number_in(query.get("assignment")), query.get("section", "")
    assignments = assignments_in_view(viewer.course, chosen)
    found = insights(viewer.course, students_of(viewer, section), assignments)
    context = {
        "course": viewer.course,
        "insights": found,
        "turnouts": [turnout for turnout in found.turnout if turnout.is_pressing or chosen],
        "tried": [problem for problem in found.problems if problem.students],
        "assignments": assignments_in_view(viewer.course, None),
        "chosen": chosen,
        "sections": sections_of(viewer),
        "section": section,
    }
    return render(request, "insights/overview.html", context)


@require_safe
def submissions(request: Request, course_id: int) -> HttpResponse:
    viewer, query = access.staff(request.user, course_id), request.GET
    mistake, step = query.get("mistake", "").replace("\0", ""), number_in(query.get("step"))
    found = submissions_behind(
        students_of(viewer, query.get("section", "")),
        assignments_in_view(viewer.course, number_in(query.get("assignment"))),
        mistake=mistake,
        item=number_in(query.get("item")),
        step=step,
    )
    page = page_of(request, found)
    context = {
        "course": viewer.course,
        "page": page,
        "step": step,
        "mistake": mistake_title(mistake),
        "message": page and mistake_message(page[0].mark, mistake),
    }
    return render(request, "insights/submissions.html", context)

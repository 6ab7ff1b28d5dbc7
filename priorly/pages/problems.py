"""The problem page. Each button works as a plain form post, and in place through htmx."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courses.errors import Refused
from engine.errors import InputError
from exercises.actions import working
from exercises.models import Variant
from grader.actions.submitting import submit_answers
from grader.marking.scoring import answers_to
from grader.progress import attempt_of
from grader.worksheets import previews, worksheet
from priorly import access
from priorly.pages import Request

Answers = dict[str, str]


@require_safe
@never_cache
def open_item(request: Request, item_id: int) -> HttpResponse:
    item = access.item(request.user, item_id)
    try:
        variant = working.open_problem(item, request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("assignment", item.assignment_id)
    return _render(request, access.variant(request.user, variant.pk))


@require_safe
@never_cache
def show(request: Request, variant_id: int) -> HttpResponse:
    return _render(request, access.variant(request.user, variant_id), announce=bool(request.htmx))


@require_POST
def draft(request: Request, variant_id: int) -> HttpResponse:
    variant = access.variant(request.user, variant_id)
    answers = _answers(request, variant)
    try:
        working.save_draft(variant, answers)
    except InputError as error:
        return HttpResponse(str(error), status=400, content_type="text/plain")
    return render(
        request, "problem/previews.html", {"previews": previews(variant.problem, answers)}
    )


def _button(
    act: Callable[[Request, Variant, Answers], HttpResponse | None],
) -> Callable[[Request, int], HttpResponse]:
    """A view that acts on the posted answers, then shows the work again with any refusal."""

    @require_POST
    @wraps(act)
    def view(request: Request, variant_id: int) -> HttpResponse:
        variant = access.variant(request.user, variant_id)
        try:
            response = act(request, variant, _answers(request, variant))
        except (Refused, InputError) as refusal:
            return _render(request, variant, refusal=str(refusal), announce=True)
        if response:
            return response
        if request.htmx:
            return _render(request, variant, announce="step" not in request.POST)
        return redirect("variant", variant.pk)

    return view


@_button
def submit(request: Request, variant: Variant, answers: Answers) -> None:
    submit_answers(variant, answers)


@_button
def hint(request: Request, variant: Variant, answers: Answers) -> None:
    working.save_draft(variant, answers)
    working.show_hint(variant, request.POST.get("step", ""))


@_button
def give_up(request: Request, variant: Variant, answers: Answers) -> None:
    working.save_draft(variant, answers)
    working.give_up(variant)


@_button
def new_numbers(request: Request, variant: Variant, answers: Answers) -> HttpResponse:
    working.save_draft(variant, answers)
    working.draw_new_numbers(variant)
    return redirect("problem", variant.item_id)


def posted_answers(request: Request) -> Answers:
    """Each blank's text. A selection's is the list of its ticked boxes."""
    posted = ((name.partition("answer-"), texts) for name, texts in request.POST.lists())
    return {step_id: ", ".join(texts) for (before, _, step_id), texts in posted if not before}


def _answers(request: Request, variant: Variant) -> Answers:
    return answers_to(variant.problem, posted_answers(request))


def _render(
    request: Request, variant: Variant, *, refusal: str = "", announce: bool = False
) -> HttpResponse:
    sheet = worksheet(variant)
    assignment = variant.attempt.assignment
    problems = attempt_of(variant.attempt).problems
    place = [problem.item for problem in problems].index(variant.item_id)
    context = {
        "course": assignment.course,
        "assignment": assignment,
        "sheet": sheet,
        "problems": problems,
        "current": problems[place],
        "locked": sheet.status in ("marking", "closed"),
        "urls": {name: reverse(name, args=[variant.pk]) for name in ("draft", "submit", "hint")},
        "following": problems[place + 1] if problems[place + 1 :] else None,
        "refusal": refusal,
        "announce": announce,
        "hinted": request.POST.get("step"),
    }
    return render(request, "problem/update.html" if request.htmx else "problem/page.html", context)

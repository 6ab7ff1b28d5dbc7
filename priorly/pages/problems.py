"""The problem page. Each button works as a plain form post, and in place through htmx."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, retarget

from courses.errors import Refused
from engine.errors import InputError
from exercises.actions import drawing, working
from exercises.actions.reporting import report_problem
from exercises.actions.working import Stale, Stopped, Tab
from exercises.models import Variant
from exercises.queries import reports_on
from exercises.references import passage_about
from exercises.timeline import Terms, terms_for, terms_in
from grader.actions.submitting import submit_answers
from grader.marking.scoring import answers_to
from grader.progress import attempt_of
from grader.worksheets import Worksheet, previews, worksheet
from priorly import access
from priorly.controls import number_in
from priorly.pages import Request, refusals_shown

type Answers = dict[str, str]


@require_safe
@never_cache
def open_item(request: Request, item_id: int) -> HttpResponse:
    item, member = access.item(request.user, item_id)
    with refusals_shown(request):
        terms = terms_for(member, item.assignment)
        variant = drawing.open_problem(item, request.user, terms)
        variant.attempt.assignment, variant.attempt.terms = item.assignment, terms
        return _render(request, variant)
    return redirect("assignment", item.assignment_id)


@require_safe
@never_cache
def show(request: Request, variant_id: int) -> HttpResponse:
    return _render(request, access.variant(request.user, variant_id), announce=bool(request.htmx))


def _button(
    act: Callable[[Request, Variant, Answers], HttpResponse | None],
) -> Callable[[Request, int], HttpResponse]:
    """A view that acts on the posted answers, then shows the work again with any refusal."""

    @require_POST
    @wraps(act)
    def view(request: Request, variant_id: int) -> HttpResponse:
        variant = access.variant(request.user, variant_id)
        answers = answers_to(variant.problem, posted_answers(request))
        try:
            response = act(request, variant, answers)
        except (Refused, InputError) as refusal:
            unsaved = answers if isinstance(refusal, Stale | Stopped | InputError) else {}
            page = _render(request, variant, refusal=str(refusal), unsaved=unsaved, announce=True)
            return retarget(reswap(page, "outerHTML"), "#work")  # An autosave swaps nothing.
        if response:
            return response
        if request.htmx:
            return _render(request, variant, announce="step" not in request.POST)
        return redirect("variant", variant.pk)

    return view


@_button
def draft(request: Request, variant: Variant, answers: Answers) -> HttpResponse:
    working.save_draft(variant, answers, _tab(request))
    if "onward" not in request.POST:
        shown = {"previews": previews(variant.problem, answers)}
        return render(request, "problem/previews.html", shown, using="jinja2")
    if following := number_in(request.POST["onward"]):
        return redirect("variant", following)
    return redirect("assignment", variant.attempt.assignment_id)


@_button
def submit(request: Request, variant: Variant, answers: Answers) -> None:
    submit_answers(variant, answers, _tab(request))


@_button
def hint(request: Request, variant: Variant, answers: Answers) -> None:
    working.save_draft(variant, answers, _tab(request))
    working.show_hint(variant, request.POST.get("step", ""), number_in(request.GET.get("seen")))


@_button
def give_up(request: Request, variant: Variant, answers: Answers) -> None:
    with suppress(Stopped):
        working.save_draft(variant, answers, _tab(request))
    working.give_up(variant)


@_button
def new_numbers(request: Request, variant: Variant, answers: Answers) -> HttpResponse:
    with suppress(Stopped):
        working.save_draft(variant, answers, _tab(request))
    new = drawing.draw_new_numbers(variant)
    if variant.attempt.is_practice:
        return redirect("variant", new.pk)
    return redirect("problem", variant.item_id)


@require_POST
def report(request: Request, variant_id: int) -> HttpResponse:
    variant = access.variant(request.user, variant_id)
    with refusals_shown(request):
        report_problem(variant, request.POST.get("text", ""))
        messages.success(request, "Thank you. The staff have your report, with your numbers.")
    return redirect("variant", variant.pk)


def posted_answers(request: Request) -> Answers:
    """Each blank's text. A selection's is the list of its ticked boxes."""
    posted = ((name.partition("answer-"), texts) for name, texts in request.POST.lists())
    return {step_id: ", ".join(texts) for (before, _, step_id), texts in posted if not before}


def _tab(request: Request) -> Tab | None:
    post = request.POST
    revision, name = number_in(post.get("revision")), post.get("tab", "")
    if revision is None or not re.fullmatch("[0-9a-f]{16}", name):
        return None
    return Tab(revision, name, number_in(post.get("edits")) or 0)


def _render(
    request: Request,
    variant: Variant,
    *,
    refusal: str = "",
    unsaved: Answers | None = None,
    announce: bool = False,
) -> HttpResponse:
    assignment = variant.attempt.assignment
    terms = terms_in(variant.attempt)
    sheet, phase = worksheet(variant), terms.phase(timezone.now())
    typed = ((blank, (unsaved or {}).get(blank.id, "")) for blank in sheet.problem.steps)
    context = {
        "course": assignment.course,
        "assignment": assignment,
        "variant": variant,
        "reports": [] if request.htmx else reports_on(variant.pk),
        "terms": terms,
        "sheet": sheet,
        "locked": sheet.status in ("marking", "stopped", "closed"),
        "tab": _tab(request) or Tab(variant.revision, secrets.token_hex(8)),
        "is_late": phase == "late" and not variant.attempt.is_practice,
        "is_closed": phase == "closed",
        "patience": _patience(sheet),
        "refusal": refusal,
        "unsaved": [(blank.number, text) for blank, text in typed if text and text != blank.text],
        "announce": announce,
        "unread": refusal and next((b.id for b in sheet.problem.steps if b.preview.error), ""),
        "hinted": request.POST.get("step"),
        **_surroundings(variant, terms, sheet),
    }
    if request.htmx:
        return render(request, "problem/update.html", context, using="jinja2")
    return render(request, "problem/page.html", context)


def _patience(sheet: Worksheet) -> int:
    """Milliseconds until the page asks for its marks again: few at first, and more in a queue."""
    waited = timezone.now() - (sheet.submitted_at or timezone.now())
    return min(max(int(waited.total_seconds() * 500), 25), 2500)


def _surroundings(variant: Variant, terms: Terms, sheet: Worksheet) -> dict[str, Any]:
    """The other problems of the attempt or, in practice, the passage to read."""
    if (attempt := attempt_of(variant.attempt, terms)) is None:
        feedback = [blank.feedback for blank in sheet.problem.steps if blank.feedback]
        names = " ".join(name for one in feedback for name in one.mistakes)
        chapters = list(terms.assignment.course.chapters.all())
        return {"reference": passage_about(chapters, variant.item, variant.problem, names)}
    place = [problem.item for problem in attempt.problems].index(variant.item_id)
    current, *rest = attempt.problems[place:]
    return {"attempt": attempt, "current": current, "following": rest[0] if rest else None}

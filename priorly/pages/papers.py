"""An assignment away from the site: as a question bank, or on paper and then typed in."""

from io import BytesIO
from zipfile import ZipFile

from django import forms
from django.contrib import messages
from django.db.models import F, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.codes import bare_code
from courses.queries import students_of
from courses.rosters.matching import Directory
from engine.errors import InputError
from engine.rationals import Q
from exercises.actions.printing import MOST_SPARES, discard_papers, prepare_papers
from exercises.models import Assignment, Paper
from exercises.pools import Outline
from exercises.queries import papers_seen_by
from grader.actions.transcribing import enter_paper
from grader.percentages import as_number
from grader.worksheets import as_marked
from priorly import access
from priorly.downloads import download
from priorly.exports import FORMATS, banks
from priorly.exports.paper import Sheet, as_pdf
from priorly.pages import Request, refusals_shown
from priorly.pages.forms import errors_to
from priorly.pages.problems import posted_answers


class BankForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(key, name) for key, name in FORMATS.items() if key != "pdf"],
        initial="moodle",
        widget=forms.RadioSelect,
    )
    variants = forms.IntegerField(label="Variants of each problem", min_value=1, initial=20)


class PrintForm(forms.Form):
    students = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="Names, usernames or IDs. Leave it empty for all who have yet to sit it.",
    )
    size = forms.ChoiceField(label="Paper size", choices=[("a4", "A4"), ("us-letter", "US letter")])
    spares = forms.IntegerField(
        label="Spare sheets",
        min_value=0,
        max_value=MOST_SPARES,
        initial=3,
        help_text="With no name.",
    )


def question_bank(request: Request, assignment_id: int) -> HttpResponse:
    """It says what would be lost before it hands the file over."""
    assignment = access.taught_assignment(request.user, assignment_id)
    form, made = BankForm(request.GET or None), None
    if form.is_valid():
        with errors_to(form):
            templates = [(one.name, one.version.parsed) for one in assignment.templates]
            made = banks.export(assignment.title, templates, *form.cleaned_data.values())
    if made and "download" in request.GET:
        return download(made.content, assignment.title, made.extension)
    context = {"course": assignment.course, "assignment": assignment, "form": form, "made": made}
    return render(request, "teaching/question_bank.html", context)


def print_papers(request: Request, assignment_id: int) -> HttpResponse:
    assignment = access.taught_assignment(request.user, assignment_id)
    if "discard" in request.POST:
        discard_papers(assignment)
        return redirect("papers", assignment.pk)
    form = PrintForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            papers = prepare_papers(
                assignment, form.cleaned_data["spares"], form.cleaned_data["students"]
            )
            return download(
                _sheets_and_key(assignment, papers, form.cleaned_data["size"]),
                assignment.title,
                "zip",
            )
    context = {"course": assignment.course, "assignment": assignment, "form": form}
    return render(request, "teaching/print.html", context)


def listed(request: Request, assignment_id: int) -> HttpResponse:
    assignment, viewer = access.staffed_assignment(request.user, assignment_id)
    papers = papers_seen_by(viewer, assignment)
    if code := request.GET.get("code"):
        if found := papers.filter(code=bare_code(code)).first():
            return redirect("paper", found.pk)
        messages.error(request, f"None of your sheets for {assignment} has the code {code}.")
    context = {
        "course": viewer.course,
        "viewer": viewer,
        "assignment": assignment,
        "papers": papers.defer("problems").order_by(
            F("member__user__sort_key").asc(nulls_last=True)
        ),
    }
    return render(request, "teaching/papers.html", context)


def type_in(request: Request, paper_id: int) -> HttpResponse:
    paper, viewer = access.paper(request.user, paper_id)
    variants, typed = paper.variants, posted_answers(request)
    answers = {
        item: {step: typed.get(f"{item}-{step}", "") for step in variant.problem.steps}
        if request.POST
        else variant.draft
        for item, variant in variants.items()
    }
    if request.method == "POST":
        with refusals_shown(request):
            named = request.POST.get("student", "")
            member = paper.member or Directory(students_of(viewer)).only(named)
            attempt = enter_paper(paper, member, answers, request.user)
            for old in attempt.variants.exclude(version=F("item__template__current")):
                text = f"“{old.item.template}” was marked by an earlier version. Regrade it."
                messages.warning(request, text)
            messages.success(request, f"{member}'s answers are in, and are marked.")
            return redirect("papers", paper.assignment_id)
    sheets = {f"{item}-": as_marked(v.problem, answers[item], None) for item, v in variants.items()}
    context = {"course": viewer.course, "viewer": viewer, "paper": paper, "sheets": sheets}
    return render(request, "teaching/paper.html", context)


def _sheets_and_key(assignment: Assignment, papers: list[Paper], size: str) -> bytes:
    outline = Outline.of(assignment)
    prefetch_related_objects([assignment], "items__template__current")
    points = {item.pk: _points(outline.points_of(item)) for item in outline.items}
    sheets = [
        Sheet(
            str(paper),
            " · ".join(filter(None, [str(member), member.student_id, member.section]))
            if (member := paper.member)
            else "",
            [(variant.problem, points[item]) for item, variant in paper.variants.items()],
        )
        for paper in papers
    ]
    if not sheets:
        raise InputError("There are no students yet. Ask for some spare sheets.")
    with ZipFile(file := BytesIO(), "w") as archive:
        for name in "sheets", "key":
            pdf = as_pdf(assignment.title, sheets, is_key=name == "key", size=size)
            archive.writestr(f"{name}.pdf", pdf)
    return file.getvalue()


def _points(points: Q) -> str:
    return f"{as_number(points)} point{'s' * (points != 1)}"

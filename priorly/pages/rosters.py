"""Importing a roster. Its cells travel in the page, so a preview stores nothing."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.actions.rosters import import_roster
from courses.rosters.columns import FIELDS, Layout, cell, find_layout
from courses.rosters.planning import plan_import
from courses.rosters.reading import read_people
from courses.rosters.tables import Table, read_table, table_in
from engine.errors import InputError
from engine.files import content_of
from priorly import access
from priorly.controls import number_in
from priorly.pages import Request

_PURPOSE = "roster"


def roster(request: Request, course_id: int) -> HttpResponse:
    course, post = access.taught_course(request.user, course_id), request.POST
    context: dict[str, Any] = {"course": course, "pasted": post.get("pasted", "")}
    try:
        if request.method == "POST":
            table = _table(request)
            layout = _layout(request, table)
            context |= _mapping(table, layout)
            people = read_people(table, layout)
            # A column chosen since the preview needs a preview of its own.
            if "import" in post and post.get("previewed") == context["previewed"]:
                drop_others = "drop_others" in post
                plan = import_roster(course, people, request.user, drop_others=drop_others)
                counts = Counter(change.outcome.value for change in plan.changes)
                counts["dropped"] += len(plan.absent) * drop_others
                summary = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
                messages.success(request, f"The roster is imported: {summary or 'no students'}.")
                return redirect("people", course.pk)
            statuses = Counter(p.status for p in people if p.status and not p.has_left)
            context["statuses"] = statuses.most_common(12)
            context["plan"] = plan_import(course, people, request.user)
    except InputError as error:
        context["error"] = f"Row {error.line}: {error.message}" if error.line else error.message
    return render(request, "people/roster.html", context)


def _table(request: Request) -> Table:
    if file := request.FILES.get("file"):
        return read_table(content_of(file))
    if "table" not in request.POST:
        return table_in(request.POST.get("pasted", ""))
    try:
        table: Table = signing.loads(request.POST["table"], salt=_PURPOSE)
    except signing.BadSignature:
        raise InputError("This preview is out of date. Choose the file again.") from None
    return table


def _layout(request: Request, table: Table) -> Layout:
    post = request.POST
    chosen = {name: post[f"column-{name}"] for name in FIELDS if f"column-{name}" in post}
    heading_row = number_in(post.get("heading_row"))
    return find_layout(table, heading_row and min(heading_row, len(table)), chosen)


def _mapping(table: Table, layout: Layout) -> dict[str, Any]:
    sample = max(table[layout.heading_row :][:5], key=lambda row: sum(map(bool, row)), default=[])
    return {
        "table": signing.dumps(table, salt=_PURPOSE, compress=True),
        "layout": layout,
        "previewed": f"{layout.heading_row} {sorted(layout.columns.items())}",
        "columns": [
            (heading, cell(sample, place)) for place, heading in enumerate(layout.headings)
        ],
        "unused": [h for at, h in enumerate(layout.headings) if at not in layout.columns.values()],
        "fields": [(name, label, layout.columns.get(name)) for name, label in FIELDS.items()],
    }

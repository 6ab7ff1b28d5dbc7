"""The editor. Every post saves the draft first, whatever else it asks for."""

import json
import secrets
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from engine.errors import InputError
from engine.kinds import kinds
from engine.problems.notation import listing
from engine.templates.documents import read_yaml
from engine.templates.kind import Kind
from engine.templates.schema import kind_schema
from exercises.actions.authoring import Faulty, Overtaken
from exercises.actions.drafting import publish_draft, update_draft
from exercises.files import current_networks
from exercises.history import difference
from exercises.models import Draft
from priorly import access
from priorly.controls import number_in
from priorly.editor.pasting import read_table
from priorly.editor.posted import edit, posted_data
from priorly.editor.previews import VIEWS, Preview, preview
from priorly.editor.reshaping import follow_parents
from priorly.editor.rewriting import rewritten
from priorly.editor.widgets import FormBuilder, Widget
from priorly.pages import Request
from priorly.pages.content import uploaded
from priorly.pages.problems import posted_answers

_FIRST = ["kind", "title", "text", "question", "story"]


@never_cache
def editor(request: Request, draft_id: int) -> HttpResponse:
    draft = access.draft(request.user, draft_id)
    if request.method != "POST":
        return _page(request, draft, preview(draft, request.GET.dict(), {}))
    post = request.POST.dict()
    source = post["source"].replace("\r\n", "\n") if "source" in post else _source(request, draft)
    seen = number_in(post.get("revision", ""))
    draft = update_draft(
        draft, post.get("name", ""), source, post.get("page", "")[:40] or "-", seen
    )
    if draft.pk != draft_id:
        messages.info(request, "This draft was changed in another window, so yours is now a copy.")
        address = reverse("draft_editor", args=[draft.pk])
        return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    if "publish" in post:
        return _publish(request, draft)
    if request.htmx and "edit" not in post:
        # The check is too slow to follow the typing.
        controls = post | {"view": "key"} if post.get("view") == "check" else post
        return _page(request, draft, preview(draft, controls, {}), "editor/saved.html")
    draft.refresh_from_db()
    return _page(request, draft, preview(draft, post, {}))


@require_POST
def show_preview(request: Request, draft_id: int) -> HttpResponse:
    draft = access.draft(request.user, draft_id)
    shown = preview(draft, request.POST.dict(), posted_answers(request))
    return _page(
        request, draft, shown, "editor/preview.html" if request.htmx else "editor/page.html"
    )


@require_POST
def discard(request: Request, draft_id: int) -> HttpResponse:
    draft = access.draft(request.user, draft_id)
    draft.delete()
    return redirect("templates", draft.course_id)


def _source(request: Request, draft: Draft) -> str:
    """The YAML that the form stands for. The author's own layout stays while the data does."""
    post = request.POST.dict()
    if not (data := posted_data(post)):
        return draft.source
    follow_parents(data, post)
    try:
        if post.get("edit", "").startswith("fix:"):
            drawn = preview(draft, {"seed": post.get("seed", "")}, {})
            if drawn.draw is None:
                raise InputError("Mend the error first, so that there is a preview.")
            edit(data, post["edit"], drawn.draw.fixed)
        elif post.get("edit") == "paste":
            data["table"] = read_table(post.get("pasted", ""))
            names = listing(f"“{name}”" for name in data["table"]["variables"])
            messages.info(request, f"Its variables are {names}. You can rename them under Table.")
        elif post.get("edit") == "upload":
            data["network"] = {"file": uploaded(request, draft.course).name}
        else:
            edit(data, post.get("edit", ""), {})
    except InputError as error:
        messages.error(request, str(error).capitalize() if error.line else str(error))
    return draft.source if data == _data(draft) else rewritten(draft.source, data)


def _publish(request: Request, draft: Draft) -> HttpResponse:
    try:
        template = publish_draft(draft, number_in(request.POST["publish"]))
    except Overtaken as conflict:
        clash = {
            "newer": conflict.newer,
            "difference": difference(conflict.newer.source, draft.source),
        }
        return _page(request, draft, preview(draft, request.POST.dict(), {}), conflict=clash)
    except (InputError, ValidationError) as error:
        messages.error(request, "This has a fault, so it was not published. Your draft is saved.")
        if isinstance(error, Faulty):
            return _page(request, draft, Preview("check", 1, report=error.report))
        return _page(request, draft, preview(draft, {}, {}))
    messages.success(request, f"Published as version {template.version.number}.")
    if template.version.kind != "choice" and not template.version.varies:
        messages.warning(request, "Nothing in it is drawn, so every student has the same answer.")
    for warning in template.warnings:
        messages.warning(request, f"The check warns: {warning}")
    return redirect("template", template.pk)


def _data(draft: Draft) -> dict[str, Any] | None:
    """The draft's data, if a form can be made for it."""
    try:
        data = read_yaml(draft.source).data
    except InputError:
        return None
    return data if isinstance(data, dict) and str(data.get("kind")).lower() in kinds() else None


def _form(draft: Draft, data: dict[str, Any], shown: Preview) -> dict[str, list[Widget]]:
    builder = FormBuilder(data, shown.suggestions, list(current_networks(draft.course_id)))
    fields = {
        w.place[0]: w for w in builder.fields(kind_schema(data["kind"].lower()), data, (), ())
    }
    kind = kinds()[data["kind"].lower()]
    for key in {*kind.idle_keys, *([] if kind.stories else ["story"])} - data.keys():
        del fields[key]
    story = [fields.pop(key) for key in _FIRST if key in fields]
    marking = [fields.pop(key) for key in Kind.model_fields if key in fields]
    sections = {"The story": story, "The problem": [*fields.values()], "Steps and marking": marking}
    return {heading: widgets for heading, widgets in sections.items() if widgets}


def _page(
    request: Request, draft: Draft, shown: Preview, template: str = "editor/page.html", **more: Any
) -> HttpResponse:
    data = _data(draft)
    wanted = request.POST.get("as") or request.POST.get("mode") or request.GET.get("as")
    as_yaml = data is None or wanted == "yaml"
    sections = {} if data is None or as_yaml else _form(draft, data, shown)
    widgets = [found for fields in sections.values() for field in fields for found in field.walk()]
    context = {
        "course": draft.course,
        "draft": draft,
        "sections": sections,
        "keys": [widget.place[0] for widget in widgets if len(widget.place) == 1],
        "grids": [w for w in widgets if w.grid and request.POST.get(w.id) != w.grid.shape],
        "page": secrets.token_hex(8),
        "preview": shown,
        "views": VIEWS,
        "culprit": json.dumps(shown.error.path) if shown.error else "",
    }
    return render(request, template, context | more)

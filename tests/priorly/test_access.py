"""Walks every route as every sort of person, and fails on a route that it does not know."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from courses.models import Chapter
from exercises.actions.drafting import start_draft
from exercises.actions.uploading import save_file
from grader.actions.submitting import submit_answers
from grader.models import Regrade
from tests.support import ONE_SLIP

PUBLIC = "account_login account_logout account_inactive setup join health api:schema api:docs api:accounts api:tokens api:template_schema"
SIGNED_IN = "home play account_change_password api:token api:memberships api:courses"
MEMBER = (
    "course dismiss picture chapter assignment start_test problem "
    "api:course api:chapter api:progress api:attempts api:problem"
)
OWNER = (
    "variant draft submit hint new_numbers give_up api:variant api:draft api:submissions api:hints "
    "api:new_numbers api:give_up api:submission"
)
INSTRUCTOR = (
    "gallery exhibit edit_template new_regrade regrade contents new_chapter edit_chapter "
    "arrange_chapter export_content api:checks api:versions api:regrades api:regrade api:files "
    "api:apply_regrade api:undo_regrade api:manual_mark api:chapters api:chapter_source api:content "
    "scores templates template new_assignment edit_assignment api:scores api:previews "
    "api:templates api:template api:assignments api:assignment"
)
DENIALS = {
    PUBLIC: {},
    SIGNED_IN: {},
    "new_course": {"student": 403, "classmate": 403},
    MEMBER: {"outsider": 404},
    OWNER: {"outsider": 404, "classmate": 404, "instructor": 404},
    "draft_editor draft_preview discard_draft": {"outsider": 404, "student": 404, "classmate": 404},
    INSTRUCTOR: {"outsider": 404, "student": 403, "classmate": 403},
}
ROUTES = {name: denials for names, denials in DENIALS.items() for name in names.split()}


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, f"{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield prefix + entry.name, list(entry.pattern.converters)


def test_every_route_has_a_rule():
    assert dict(routes(get_resolver())).keys() == ROUTES.keys()


@pytest.mark.parametrize("name", sorted(ROUTES.keys() - set(PUBLIC.split())))
def test_each_route_admits_only_whom_it_should(cast, name):
    variant = cast.variant()
    ids = {
        "course_id": cast.course.pk,
        "name": save_file(cast.course, "ghost", b"GIF89a").name,
        "key": "bayes",
        "draft_id": start_draft(cast.course, cast.instructor, "", "kind: bayes").pk,
        "regrade_id": Regrade.objects.create(version=variant.version, stage="previewed").pk,
        "chapter_id": Chapter.objects.create(
            course=cast.course, number=1, title="One", body="Text"
        ).pk,
        "assignment_id": variant.item.assignment_id,
        "item_id": variant.item_id,
        "template_id": variant.item.template_id,
        "variant_id": variant.pk,
        "submission_id": submit_answers(variant, ONE_SLIP).pk,
    }
    url = reverse(name, args=[ids[key] for key in dict(routes(get_resolver()))[name]])

    def statuses(person):
        found = set()
        for method in "get", "post", "put", "patch", "delete":
            client = Client()
            with transaction.atomic():
                if person:
                    client.force_login(getattr(cast, person))
                response = getattr(client, method)(url, content_type="application/json")
                transaction.set_rollback(True)
            to_sign_in = response.get("Location", "").startswith(reverse("account_login"))
            found.add(401 if to_sign_in else response.status_code)
        return found - {405}

    assert statuses(None) == {401}
    for person in "student", "classmate", "instructor", "outsider":
        found = statuses(person)
        if person in ROUTES[name]:
            assert found == {ROUTES[name][person]}, person
        elif (name, person) in [("api:courses", "student"), ("api:courses", "classmate")]:
            assert found == {200, 403}
        else:
            assert found, person
            assert found <= {200, 204, 302, 400, 409, 415}, person

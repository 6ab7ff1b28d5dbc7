"""Walks every route as every sort of person, and fails on a route that it does not know."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from benchmarks.routes import routes
from courses.models import Chapter, User
from exercises.actions.drafting import start_draft
from exercises.actions.reporting import report_problem
from exercises.actions.uploading import save_file
from exercises.models import Assignment
from grader.actions.submitting import submit_answers
from grader.models import Regrade
from priorly.lti.models import Platform
from tests.support import ONE_SLIP

PUBLIC = (
    "account_login account_logout account_inactive setup join forgotten choose_password health "
    "api:schema api:docs api:accounts api:tokens api:template_schema api:forgotten api:choose_password "
    "openid_connect_login openid_connect_callback lti_keys lti_login lti_launch lti_choose lti_pick "
    "lti_enter lti_register"
)
SIGNED_IN = "home play account_change_password account_set_password own_data api:token api:memberships api:own_data"
MEMBER = (
    "course dismiss picture chapter own_grades topics practise_next "
    "api:course api:chapter api:own_grades api:practice"
)
ASSIGNED = (
    "assignment start_test problem practise api:progress api:attempts api:problem api:practise"
)
OWNER = (
    "variant draft submit hint new_numbers give_up report hand_in api:variant api:draft api:hints "
    "api:submissions api:new_numbers api:give_up api:submission api:report api:hand_in"
)
STAFF = (
    "papers people extensions gradebook export_grades log reports insights submissions api:extensions "
    "api:gradebook api:export_grades api:log api:queue api:reports api:insights api:behind"
)
THEIR_STAFF = (
    "paper person work review reply withdraw_extension "
    "api:standing api:work api:review api:manual_mark api:reply api:extension"
)
INSTRUCTOR = (
    "gallery exhibit edit_template new_regrade regrade contents new_chapter edit_chapter templates "
    "template arrange_chapter export_content new_assignment edit_assignment delete_assignment "
    "course_settings copy_course add_person invite roster edit_person drop_person password_link "
    "person_data erase_person categories api:checks api:versions api:regrades api:regrade api:files "
    "api:apply_regrade api:undo_regrade api:chapters api:chapter_source api:content api:previews "
    "api:templates api:template api:assignment api:course_settings api:copy_course api:roster "
    "api:invite api:password_link api:person_data api:categories api:category "
    "merge_person api:merge_person question_bank print_papers lms lms_action"
)

IN = 200
STRANGERS = {"outsider": 404, "newcomer": 404, "dropped": 404}
STUDENTS = {"student": 403, "classmate": 403}
ASSISTANTS = {"assistant": 403, "other_assistant": 403}
PEOPLE = [*STRANGERS, *STUDENTS, *ASSISTANTS, "instructor"]
MAY_ONLY_LOOK = {"assistant": {IN, 403}, "other_assistant": {IN, 403}}
DENIALS = {
    PUBLIC: {},
    SIGNED_IN: {},
    "new_course": dict.fromkeys([*STUDENTS, *ASSISTANTS, "newcomer", "dropped"], 403),
    "api:courses": {name: {IN, 403} for name in [*STUDENTS, *ASSISTANTS, "newcomer", "dropped"]},
    "platforms new_platform edit_platform": {name: 403 for name in PEOPLE if name != "outsider"},
    MEMBER: STRANGERS,
    ASSIGNED: STRANGERS,
    OWNER: {name: 404 for name in PEOPLE if name != "student"},
    "draft_editor draft_preview discard_draft": {n: 404 for n in PEOPLE if n != "instructor"},
    STAFF: STRANGERS | STUDENTS,
    "schedule api:people api:assignments": STRANGERS | STUDENTS | MAY_ONLY_LOOK,
    THEIR_STAFF: STRANGERS | STUDENTS | {"other_assistant": 404},
    "api:person": STRANGERS | STUDENTS | MAY_ONLY_LOOK | {"other_assistant": {403, 404}},
    INSTRUCTOR: STRANGERS | STUDENTS | ASSISTANTS,
}
ROUTES = {name: denials for names, denials in DENIALS.items() for name in names.split()}


@pytest.fixture
def statuses(cast):
    """What a person gets from a route, by any method. Everything in it is the student's."""
    variant = cast.variant()
    assignment = variant.item.assignment
    ids = {
        "course_id": cast.course.pk,
        "name": save_file(cast.course, "ghost", b"GIF89a").name,
        "key": "bayes",
        "draft_id": start_draft(cast.course, cast.instructor, "", "kind: bayes").pk,
        "regrade_id": Regrade.objects.create(version=variant.version, stage="previewed").pk,
        "chapter_id": Chapter.objects.create(course=cast.course, number=1, title="One").pk,
        "assignment_id": assignment.pk,
        "category_id": assignment.category_id,
        "extension_id": assignment.extensions.create(member=cast.member(), extra_attempts=1).pk,
        "item_id": variant.item_id,
        "template_id": variant.item.template_id,
        "member_id": cast.member().pk,
        "paper_id": assignment.papers.create(member=cast.member(), problems=[]).pk,
        "platform_id": Platform.objects.create(name="LMS").pk,
        "attempt_id": variant.attempt_id,
        "variant_id": variant.pk,
        "report_id": report_problem(variant, "Odd").pk,
        "submission_id": submit_answers(variant, ONE_SLIP).pk,
    }
    User.objects.filter(pk=cast.outsider.pk).update(is_administrator=True)
    for name in "newcomer", "dropped", "other_assistant":
        setattr(cast, name, User.objects.create(username=name, name=name))
    enrol = cast.course.memberships.create
    enrol(user=cast.dropped, role="instructor", dropped_at=timezone.now())
    enrol(user=cast.other_assistant, role="assistant", limited_to=["B"])
    client = Client()

    def of(name, person):
        url = reverse(name, args=[ids[key] for key in routes()[name]])
        client.logout()
        if person:
            client.force_login(getattr(cast, person))
        found = set()
        for method in "get", "post", "put", "patch", "delete":
            with transaction.atomic():
                response = getattr(client, method)(url, content_type="application/json")
                transaction.set_rollback(True)
            to_sign_in = response.get("Location", "").startswith(reverse("account_login"))
            found.add(401 if to_sign_in else response.status_code)
        return {IN if code in (201, 204, 302, 400, 409, 415) else code for code in found} - {405}

    return of


def test_every_route_has_a_rule():
    assert routes().keys() == ROUTES.keys()


@pytest.mark.parametrize("names", [names for names in DENIALS if names != PUBLIC])
def test_each_route_admits_only_whom_it_should(statuses, names):
    for name in names.split():
        assert statuses(name, None) == {401}, name
        for person in PEOPLE:
            expected = ROUTES[name].get(person, IN)
            expected = expected if isinstance(expected, set) else {expected}
            assert statuses(name, person) == expected, (name, person)


def test_a_hidden_assignment_is_not_there_for_students(statuses):
    Assignment.objects.update(is_hidden=True)
    for name in [*ASSIGNED.split(), *OWNER.split()]:
        assert statuses(name, "student") == {404}, name
    assert statuses("problem", "assistant") == {IN}


def test_an_assistants_lists_hold_only_their_sections(cast, client, statuses):
    lists = "people gradebook log reports api:people api:gradebook api:reports api:insights"
    cast.course.log.create(about=cast.member(), text="Changed")
    cast.assign("kind: bayes")
    for user, sees_sam in (cast.assistant, True), (cast.other_assistant, False):
        client.force_login(user)
        for name in lists.split():
            page = client.get(reverse(name, args=[cast.course.pk])).text
            assert (">Sam" in page or '"sam"' in page) == sees_sam, name

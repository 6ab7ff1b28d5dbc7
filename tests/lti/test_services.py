import time
from datetime import timedelta

import pytest
from django.urls import reverse
from flask import Response, redirect

from courses.models import User
from engine.rationals import Q
from exercises.actions.authoring import save_template
from exercises.actions.drawing import open_problem, start_test
from exercises.actions.working import save_draft
from grader.actions.overriding import override_score, rule_on
from grader.actions.repairing import apply_regrade, preview_regrade
from grader.actions.submitting import hand_in, submit_answers
from priorly.lti import LtiError, client
from priorly.lti.models import Connection, Delivery
from priorly.lti.outbox import pass_grades_back
from priorly.lti.syncing import create_columns, sync, sync_what_is_due
from tests.lti.strict_platform import ROLE, StrictPlatform
from tests.support import ONE_SLIP, RIGHT, SCREENING, at


@pytest.fixture
def later(cast, lms, launch, clock, time_machine):
    """Lets time pass and the outbox work, and gives the scores that arrive."""
    cast.student.identities.create(issuer=lms.url, subject="sam")
    launch("sam")

    def passing(**time):
        before = len(lms.scores)
        time_machine.shift(timedelta(**time or {"seconds": 3}))
        pass_grades_back()
        return [score.get("scoreGiven") for score in lms.scores[before:]]

    return passing


def with_columns(thing):
    create_columns(Connection.objects.get())
    return thing


def test_a_grade_goes_once_and_again_whenever_it_changes(cast, lms, later):
    variant = with_columns(cast.variant())
    assert later() == []
    submit_answers(variant, ONE_SLIP)
    assert (later(), later(), later(minutes=10)) == ([3.75], [], [])
    assert (lms.scores[0]["userId"], lms.scores[0]["scoreMaximum"]) == ("sam", 5)
    override_score(variant, Q(1, 5), "By hand", cast.instructor)
    assert later() == [1]
    override_score(variant, None, "Undone", cast.instructor)
    assert later() == [3.75]
    template = save_template(
        variant.item.template,
        SCREENING + "precision: exact\n",
        cast.instructor,
        3,
    )
    apply_regrade(preview_regrade(template, cast.instructor), may_lower=True, remedy="leave")
    [regraded] = later()
    assert regraded < 3.75
    rule_on(variant.item.assignment, cast.member(), cast.instructor, is_excused=True, reason="Ill")
    assert (later(), lms.scores[-1]["comment"]) == ([None], "Excused")


def test_nothing_goes_before_its_release(cast, later):
    exam = with_columns(cast.assign(SCREENING, type="exam", due_at=at("1 Mar 12:00")))
    attempt = start_test(exam, cast.student)
    save_draft(attempt.variants.get(), RIGHT)
    hand_in(attempt)
    assert (later(), later(hours=2), Delivery.objects.count()) == ([], [], 0)
    assert later(hours=1) == [10]


def test_a_queued_grade_is_held_back_if_its_release_is(cast, lms, later):
    variant = with_columns(cast.variant())
    lms.outage = lambda: ("", 503)
    submit_answers(variant, RIGHT)
    later()
    cast.course.assignments.update(is_hidden=True)
    lms.outage = None
    assert later(hours=1) == []
    cast.course.assignments.update(is_hidden=False)
    assert later(hours=1) == [5]


def test_an_outage_is_waited_out_and_only_the_latest_grade_arrives(cast, lms, later, client):
    variant = with_columns(cast.variant())
    lms.outage = lambda: ("<b>Down</b>", 503)
    submit_answers(variant, ONE_SLIP)
    tries = []
    for second in range(1, 40):
        lms.calls.clear()
        later(seconds=1)
        tries += [second] * len(lms.calls)
    assert tries == [1, 6, 16, 36]
    client.force_login(cast.instructor)
    assert "503. &lt;b&gt;Down" in client.get(reverse("lms", args=[cast.course.pk])).text
    submit_answers(variant, RIGHT)
    lms.outage = None
    assert later() == [5]
    body = {"connection": lms.connection.pk, "action": "resend"}
    client.post(reverse("lms_action", args=[cast.course.pk]), body)
    assert (later(milliseconds=100), later()) == ([], [5])


def test_a_revoked_token_is_replaced(cast, lms, later):
    variant = with_columns(cast.variant())
    submit_answers(variant, ONE_SLIP)
    later()
    lms.tokens.clear()
    submit_answers(variant, RIGHT)
    assert (later(), later(seconds=6)) == ([], [5])


def test_missing_work_goes_as_zero_to_a_column_that_nobody_opened(cast, lms, later):
    homework = cast.assign(SCREENING, due_at=at("1 Mar 12:00"))
    lms.columns = [{"id": f"{lms.url}/columns/0?type=3", "resourceId": f"assignment-{homework.pk}"}]
    sync_what_is_due()
    submit_answers(open_problem(homework.items.get(), cast.classmate), RIGHT)
    assert (later(), later(hours=4)) == ([], [0])
    assert create_columns(Connection.objects.get()) == 0


def test_the_roster_syncs_page_by_page(cast, lms, later):
    def member(subject, role="Learner", **details):
        return {"user_id": subject, "roles": [f"{ROLE}#{role}"], "name": subject.title(), **details}

    def students():
        current = cast.course.memberships.filter(role="student", dropped_at=None)
        return sorted(str(member) for member in current)

    User.objects.filter(username="cleo").update(email="cleo@example.edu")
    others = [member("ada", "Instructor"), member("cleo", email="cleo@example.edu")]
    others += [member("gone", status="Inactive"), member("noor", lis_person_sourcedid="007")]
    for members, expected in [
        ([*others, member("sam")], ["Cleo", "Noor", "Sam"]),
        (others, ["Cleo", "Noor"]),
        ([], ["Cleo", "Noor"]),
        ([*others, member("sam")], ["Cleo", "Noor", "Sam"]),
    ]:
        lms.members = members
        assert sync(Connection.objects.get()) == ""
        assert students() == expected
    assert "/members?From=4" in lms.calls
    assert not cast.classmate.identities.exists()


def test_calls_go_only_to_the_registered_platform(lms):
    elsewhere = StrictPlatform({})
    try:
        Connection.objects.update(members_url=f"{elsewhere.url}/members")
        assert "not among the LMS's registered" in sync(Connection.objects.get())
        lms.outage = lambda: redirect(f"{elsewhere.url}/keys")
        with pytest.raises(LtiError, match="302"):
            client.call(lms.row.origins, "GET", f"{lms.url}/keys")
        assert elsewhere.calls == []
    finally:
        elsewhere.server.shutdown()


@pytest.mark.parametrize("pause", [0.05, 1], ids=["a trickle", "silence"])
def test_every_call_has_a_time_limit(lms, monkeypatch, pause):
    monkeypatch.setattr(client, "TIMEOUT_IN_SECONDS", 0.2)
    lms.outage = lambda: Response(time.sleep(pause) or b" " for _ in range(40))
    with pytest.raises(client.Unavailable):
        client.call(lms.row.origins, "GET", f"{lms.url}/keys")

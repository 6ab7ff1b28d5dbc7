from django.apps import apps
from django.urls import reverse

from courses.actions.enrolling import join_course
from courses.actions.rosters import import_roster
from courses.models import User
from courses.rosters.reading import Person
from engine.rationals import Q
from exercises.actions.drawing import open_problem
from exercises.actions.extending import grant_extension
from exercises.actions.reporting import report_problem
from grader.actions.overriding import override_score, rule_on
from grader.actions.submitting import submit_answers
from grader.personal_data import erase_member
from tests.support import ONE_SLIP, at, grade

TRACES = ["Samira Quill", "quill@example.edu", "90210", "0.4242", "my report", "in hospital"]


def leave_traces(cast):
    person = Person(*TRACES[:2], username="sam", student_id=TRACES[2])
    import_roster(cast.course, [person], cast.instructor, drop_others=False)
    variant = cast.variant(due_at=at("5 Mar 17:00"))
    homework = variant.item.assignment
    submit_answers(variant, {"hit": TRACES[3]})
    report_problem(variant, TRACES[4])
    override_score(variant, Q(1), TRACES[5], cast.instructor)
    rule_on(homework, cast.member(), cast.instructor, is_excused=True, reason=TRACES[5])
    staff = cast.member(cast.instructor)
    grant_extension(homework, staff, students="sam", due_at=at("9 Mar 17:00"), reason=TRACES[5])
    submit_answers(open_problem(variant.item, cast.classmate), ONE_SLIP)
    return homework


def in_the_database():
    everything = str([list(model.objects.values()) for model in apps.get_models()])
    return [trace for trace in TRACES if trace in everything]


def test_all_of_it_can_be_exported_and_then_erased(cast, client, clock):
    homework, member = leave_traces(cast), cast.member()
    client.force_login(cast.instructor)
    exported = client.get(reverse("person_data", args=[member.pk])).text
    assert [trace for trace in TRACES if trace in exported] == in_the_database() == TRACES
    assert "Cleo" not in exported
    url = reverse("erase_person", args=[member.pk])
    assert "Their username is sam" in client.post(url, {"username": "cleo"}).text
    client.post(url, {"username": "sam"})
    assert in_the_database() == []
    assert grade(cast, homework, cast.classmate).score == Q(3, 4)


def test_an_account_that_another_course_needs_stays(cast):
    elsewhere = join_course(cast.outsider.memberships.get().course, cast.student)
    erase_member(cast.member(), cast.instructor)
    assert list(User.objects.get(username="sam").memberships.all()) == [elsewhere]

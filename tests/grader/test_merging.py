"""A student who is on the roster comes in by the join code, under a username of her own."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from courses.actions.accounts import create_account
from courses.actions.enrolling import join_course, save_member
from courses.actions.rosters import import_roster
from courses.errors import Refused
from courses.models import User
from courses.queries import students_of
from courses.rosters.columns import find_layout
from courses.rosters.reading import read_people
from courses.rosters.tables import table_in
from exercises.actions.drawing import open_problem
from grader.actions.merging import merge_places
from grader.actions.submitting import submit_answers
from tests.support import PASSWORD, RIGHT, SCREENING, grade

ROSTER = """Surname,First name,Email,Student ID,Lab group
van der Berg,Anouk,avdb@example.edu,004111,Lab 2
Álvarez,Zoe,za@example.edu,004112,Lab 1
"""


def import_it(cast):
    table = table_in(ROSTER)
    people = read_people(table, find_layout(table))
    return import_roster(cast.course, people, cast.instructor, drop_others=False)


@pytest.fixture
def places(cast, client):
    client.force_login(cast.instructor)
    unused = import_it(cast).changes[0].member
    return unused, join_course(cast.course, create_account("anouk", "Anouk van der Berg", PASSWORD))


def test_merging_keeps_the_work_and_takes_the_rosters_details(cast, client, places):
    unused, used = places
    homework = cast.assign(SCREENING)
    submit_answers(open_problem(homework.items.get(), used.user), RIGHT)
    homework.extensions.create(member=unused, extra_attempts=1)

    def exported():
        url = reverse("export_grades", args=[cast.course.pk])
        return client.post(url, {"format": "blackboard"}).text

    assert "Is that one person?" in client.get(reverse("people", args=[cast.course.pk])).text
    assert "is here twice" in exported()
    client.post(reverse("merge_person", args=[unused.pk]), {"student": "anouk"})
    assert "van der Berg,Anouk,anouk,004111,5" in exported()
    assert (grade(cast, homework, used.user).score, used.extensions.count()) == (1, 1)
    assert not User.objects.filter(pk=unused.user_id).exists()
    assert {change.outcome for change in import_it(cast).changes} == {"unchanged"}
    assert cast.member(used.user).section == "Lab 2"


def test_a_place_with_work_is_never_merged_away(cast, places):
    unused, used = places
    open_problem(cast.assign(SCREENING).items.get(), used.user)
    with pytest.raises(Refused, match="work of their own"):
        merge_places(used, unused, cast.instructor)


def test_two_people_on_the_roster_are_never_merged(cast):
    one, other = (change.member for change in import_it(cast).changes)
    with pytest.raises(Refused, match="two people: 004111 and 004112"):
        merge_places(one, other, cast.instructor)


def test_two_students_cannot_be_given_one_id(cast, places):
    _, used = places
    used.student_id = "004111"
    with pytest.raises(ValidationError, match="has this ID"):
        save_member(used, cast.instructor)


def test_students_are_listed_by_surname_whatever_its_accents(cast):
    import_it(cast)
    listed = [member.user.surname for member in students_of(cast.member(cast.instructor))]
    assert listed == ["Álvarez", "Cleo", "Sam", "van der Berg"]


@pytest.mark.parametrize(
    ("name", "given", "surname"),
    [
        ("Martin Luther King, Jr.", "Martin Luther", "King, Jr."),
        ("Sam Lee (she/her)", "Sam", "Lee (she/her)"),
        ("Wei (Vivian) Zhang", "Wei (Vivian)", "Zhang"),
        ("Sukarno", "", "Sukarno"),
    ],
)
def test_what_trails_a_surname_is_not_taken_for_it(name, given, surname):
    user = User(name=name)
    user.set_surname()
    assert (user.given_name, user.surname) == (given, surname)

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from courses.actions.accounts import create_account
from courses.actions.enrolling import join_course
from courses.first_run import setup_token
from courses.models import User
from courses.queries import course_with_code
from tests.support import PASSWORD

NEWCOMER = {"name": "Noor Ali", "username": "Noor", "password": PASSWORD}


def sign_in(client, username, password):
    client.post(reverse("account_login"), {"login": username, "password": password})
    return "_auth_user_id" in client.session


def test_the_setup_link_makes_one_instructor_and_then_stops_working(db, client):
    link = reverse("setup", args=[setup_token()])
    assert client.get(reverse("setup", args=["new.forged.token"])).status_code == 404
    assert client.post(link, NEWCOMER).url == reverse("new_course")
    assert client.post(link, NEWCOMER | {"username": "second"}).status_code == 404
    assert (User.objects.get().can_teach, setup_token()) == (True, None)


def test_a_join_code_makes_a_student_however_it_is_typed(cast, client):
    code = f" {cast.course.readable_join_code.lower()} "
    response = client.post(reverse("join"), NEWCOMER | {"code": code, "can_teach": "on"})
    assert response.url == reverse("course", args=[cast.course.pk])
    noor = User.objects.get(username="noor")
    assert (noor.can_teach, noor.memberships.get().role) == (False, "student")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"code": "nope"}, "No course has this code"),
        ({"username": "SAM"}, "Someone already has this username"),
        ({"password": "password"}, "too common"),
    ],
)
def test_a_refused_sign_up_says_why_and_makes_no_account(cast, client, change, message):
    response = client.post(reverse("join"), NEWCOMER | {"code": cast.course.join_code} | change)
    assert message in response.text
    assert User.objects.count() == 5


def test_joining_again_keeps_ones_role(cast):
    assert join_course(course_with_code(cast.course.join_code), cast.instructor).teaches


def test_a_username_is_checked(db):
    with pytest.raises(ValidationError):
        create_account("two words", "Name", PASSWORD)


def test_signing_in_ignores_case(cast, client):
    assert sign_in(client, "Sam", PASSWORD)


def test_guessing_locks_one_account_and_not_the_lecture_hall(cast, client):
    for guess in range(12):
        sign_in(client, "sam", f"guess {guess}")
    assert not sign_in(client, "sam", PASSWORD)
    token = client.post(
        reverse("api:tokens"), {"username": "sam", "password": PASSWORD}, "application/json"
    )
    assert token.status_code == 429
    assert sign_in(client, "cleo", PASSWORD)

import csv
import re
import socket
import subprocess
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Message
from django.test import Client
from django.urls import reverse

from benchmarks.services import PRIORLY, environment_for, free_port
from courses.actions.enrolling import add_person, issue_password_token, join_course, save_member
from courses.errors import Refused
from courses.links import token_owner
from courses.models import Letter, User
from priorly.mail import send_letters
from tests.support import PASSWORD

NEW_PASSWORD = {"password": "a new long password"}


@pytest.fixture
def inbox(settings):
    """A real mail server, which is not yet started."""

    class Inbox(Message):
        letters = []

        def handle_message(self, message):
            self.letters.append(message)

    server = Controller(Inbox(), hostname="127.0.0.1", port=free_port())
    settings.MAILERS = {"default": {"OPTIONS": {"host": server.hostname, "port": server.port}}}
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "https://priorly.example.edu"
    yield server
    server.stop(no_assert=True)


def link_in(letter):
    return re.search(
        r"https://priorly.example.edu(/\S+)", letter.get_payload(decode=True).decode()
    )[1]


def newcomer(cast, **details):
    return add_person(cast.course, cast.instructor, username="Noor", name="Noor", **details)


def test_an_invitation_works_once_with_no_mail_server(cast, client):
    newcomer(cast, role="instructor")
    client.force_login(cast.instructor)
    file = client.post(reverse("invite", args=[cast.course.pk])).content.decode("utf-8-sig")
    [row] = csv.DictReader(file.splitlines())
    noor = Client()
    assert "too common" in noor.post(row["Link"], {"password": "password"}).text
    noor.post(row["Link"], NEW_PASSWORD)
    assert noor.get(reverse("gradebook", args=[cast.course.pk])).status_code == 200
    assert Client().post(row["Link"], {"password": PASSWORD}).status_code == 404


def test_nobody_can_sign_up_as_someone_on_the_roster(cast, client):
    newcomer(cast, role="student")
    details = {"code": cast.course.join_code, "name": "X", "username": "noor", "password": PASSWORD}
    assert "invitation link" in client.post(reverse("join"), details).text


def test_a_reset_link_lasts_a_day_and_ends_old_sessions_and_tokens(cast, client, time_machine):
    credentials = {"username": "sam", "password": PASSWORD}
    token = client.post(reverse("api:tokens"), credentials, "application/json").json()["token"]
    client.force_login(cast.student)
    time_machine.move_to(cast.course.created_at + timedelta(seconds=5))
    expired = issue_password_token(cast.member(), cast.instructor)
    time_machine.shift(timedelta(hours=25))
    assert token_owner(expired) is None
    body = NEW_PASSWORD | {"token": issue_password_token(cast.member(), cast.instructor)}
    assert (
        Client().post(reverse("api:choose_password"), body, "application/json").status_code == 201
    )
    for headers in {}, {"Authorization": f"Token {token}"}:
        assert client.get(reverse("api:courses"), headers=headers).status_code == 401


def test_an_instructor_gets_no_link_that_opens_another_course(cast):
    join_course(cast.outsider.memberships.get().course, cast.student)
    otto = add_person(cast.course, cast.instructor, username="otto", role="student")
    for member in cast.member(), otto:
        with pytest.raises(Refused, match="Whoever runs this site"):
            issue_password_token(member, cast.instructor)


def test_a_letter_waits_for_the_mail_server_and_is_sent_once(cast, client, inbox, time_machine):
    newcomer(cast, role="student", email="noor@example.edu")
    client.force_login(cast.instructor)
    client.post(reverse("invite", args=[cast.course.pk]), {"email": ""})
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((inbox.hostname, inbox.port))
    send_letters()
    inbox.start()
    time_machine.move_to(Letter.objects.get().send_at + timedelta(seconds=1))
    send_letters()
    send_letters()
    [letter] = inbox.handler.letters
    assert (letter["To"], letter["Subject"]) == ("noor@example.edu", "Your account for Probability")
    assert Client().post(link_in(letter), NEW_PASSWORD).status_code == 302


def test_an_address_that_is_none_holds_up_no_other_letter(cast, inbox):
    for user, email in (cast.student, "sam@@example.edu"), (cast.classmate, "cleo@example.edu"):
        User.objects.filter(pk=user.pk).update(email=email)
        Letter.objects.create(user=user)
    inbox.start()
    send_letters()
    assert [letter["To"] for letter in inbox.handler.letters] == ["cleo@example.edu"]


def test_the_mail_server_is_taken_from_its_url(tmp_path):
    url = "smtp+tls://ada%40uni:p%2Fw@mail.test:2587"
    shown = "m.host, m.port, m.username, m.password, m.use_tls, m.use_ssl"
    script = f"from django.core.mail import mailers; m = mailers.default; print({shown})"
    site = environment_for(tmp_path, EMAIL_URL=url, PRIORLY_URL="https://priorly.test")
    command = [PRIORLY, "manage", "shell", "--no-imports", "--command", script]
    printed = subprocess.check_output(command, env=site, text=True)
    assert printed == "mail.test 2587 ada@uni p/w True False\n"


def test_a_forgotten_password_reveals_no_account_and_floods_no_inbox(cast, client, inbox):
    User.objects.filter(username="sam").update(email="sam@example.edu")
    inbox.start()
    pages = set()
    for typed in " SAM@example.edu", "sam", "nobody":
        page = client.post(reverse("forgotten"), {"login": typed}, follow=True).text
        pages.add(re.search('class="notice.*', page)[0])
        send_letters()
    [letter] = inbox.handler.letters
    assert len(pages) == 1
    assert "Welcome, Sam" in client.get(link_in(letter)).text


def test_with_no_mail_server_the_page_says_whom_to_ask(db, client):
    assert "Ask your instructor" in client.get(reverse("forgotten")).text


def test_a_course_keeps_an_instructor(cast):
    ada = cast.member(cast.instructor)
    ada.role = "assistant"
    with pytest.raises(Refused, match="needs an instructor"):
        save_member(ada, cast.instructor)
    assert cast.member(cast.instructor).teaches


def test_dropped_staff_come_back_by_code_only_as_students(cast):
    tess = cast.member(cast.assistant)
    tess.is_dropped = True
    save_member(tess, cast.instructor)
    assert join_course(cast.course, cast.assistant).role == "student"


def test_a_closed_course_takes_no_code(cast, client):
    client.force_login(cast.instructor)
    url = reverse("course_settings", args=[cast.course.pk])
    client.post(url, {"title": "P", "time_zone": "UTC"})
    client.force_login(cast.outsider)
    assert "is closed" in client.post(reverse("join"), {"code": cast.course.join_code}).text

import re
import time
from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from courses.actions.rosters import import_roster
from courses.models import Chapter, User
from courses.rosters.reading import Person
from exercises.actions.copying import copy_course
from priorly.lti.models import Connection, Platform
from tests.lti.conftest import begin
from tests.lti.strict_platform import CLIENT, LTI, ROLE
from tests.support import PASSWORD, SCREENING

DL = "https://purl.imsglobal.org/spec/lti-dl/claim/"


def signed_in(page):
    return User.objects.filter(pk=page.client.session.get("_auth_user_id")).first()


def test_the_login_request_is_as_the_specification_has_it(lms, client):
    asked = begin(lms, client)
    assert asked.pop("state") != asked.pop("nonce")
    assert asked == {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": CLIENT,
        "redirect_uri": "http://testserver/lti/launch/",
        "login_hint": "hint",
        "lti_message_hint": "a b&c",
    }
    assert "not registered" in client.get(reverse("lti_login"), {"iss": "x", "login_hint": 1}).text
    [key] = client.get(reverse("lti_keys")).json()["keys"]
    assert (key["alg"], key["use"], "d" in key) == ("RS256", "sig", False)


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        (["#Learner"], "student"),
        (["#Instructor"], "instructor"),
        (["#Instructor", "/Instructor#TeachingAssistant"], "assistant"),
        (["#Mentor"], None),
    ],
)
def test_a_launch_signs_in_with_the_role_in_the_course(cast, launch, roles, expected):
    held = [ROLE + role for role in roles] + [
        ROLE.replace("membership", "institution/person#Instructor")
    ]
    page = launch("noor", **{LTI + "roles": held})
    if "I am new here" in page.text:
        page = page.client.post(page.path, {"new": ""}, follow=True)
    user = signed_in(page)
    assert (user and cast.member(user).role) == expected
    assert not (user and user.can_teach)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"exp": int(time.time()) - 3600}, "has expired"),
        ({"iat": int(time.time()) + 9999}, "in the future"),
        ({"key": "stolen"}, "signature is wrong"),
        ({"aud": "another"}, "another tool"),
        ({"aud": [CLIENT, "another"]}, "another tool"),
        ({"azp": "another"}, "another tool"),
        ({"iss": "https://lms.example.org"}, "another LMS"),
        ({"nonce": "old"}, "another request"),
        ({"sub": None}, "cannot be read"),
        ({LTI + "target_link_uri": "http://testserver.example.org/"}, "another site"),
        ({LTI + "deployment_id": "two"}, "deployment two"),
        ({LTI + "version": "1.1"}, "wrong in its version"),
        ({LTI + "resource_link": None}, "which link"),
        ({LTI + "context": {"id": "c2"}}, "has yet to open Priorly"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_launch_is_refused_and_says_why(launch, changes, message):
    Platform.objects.update(deployments="zero one")
    page = launch("noor", **changes)
    assert (page.status_code, signed_in(page), User.objects.count()) == (403, None, 5)
    assert message in page.text


def test_a_launch_is_good_once_in_the_browser_that_began_it(lms, launch, client):
    page = launch("noor")
    assert "used already" in page.client.post(reverse("lti_launch"), page.posted).text
    asked = begin(lms, client)
    claims = lms.claims(asked["nonce"], "noor", "Learner")
    for token in jwt.encode(claims, None, "none", {"kid": lms.kid}), lms.sign(claims):
        page = Client().post(reverse("lti_launch"), asked | {"id_token": token}, follow=True)
        assert (page.status_code, signed_in(page)) == (403, None)
    assert "another browser" in page.text


def test_new_keys_are_fetched_but_not_for_every_launch(lms, launch):
    for _ in range(2):
        launch("noor")
    lms.kid = "second"
    Platform.objects.update(keys_fetched_at=timezone.now() - timedelta(seconds=6))
    assert signed_in(launch("noor"))
    assert lms.calls.count("/keys?") == 2


def test_in_a_frame_it_offers_a_new_window(lms, client):
    login = {"iss": lms.url, "login_hint": "h"}
    page = client.post(reverse("lti_login"), login, headers={"Sec-Fetch-Dest": "iframe"})
    assert 'target="_blank"' in page.text
    assert "frame-ancestors *" in page["Content-Security-Policy"]


def test_an_email_address_opens_no_account_but_a_password_does(cast, launch):
    User.objects.filter(username="sam").update(email="sam@example.edu")
    page = launch("lms-sam", name="Sam", email="sam@example.edu")
    assert signed_in(page) is None
    page.client.post(reverse("account_login"), {"login": "sam", "password": PASSWORD})
    page.client.post(page.path, {"same": ""})
    assert signed_in(launch("lms-sam")) == cast.student


def test_a_place_on_the_roster_is_taken_up_by_id_and_not_by_email_alone(cast, launch):
    person = Person("Noor Ali", "noor@example.edu", "nali", "0042")
    import_roster(cast.course, [person], cast.instructor, drop_others=False)
    assert signed_in(launch("other", email=person.email)) is None
    page = launch("n", name="Noor Ali", **{LTI + "lis": {"person_sourcedid": "0042"}})
    assert signed_in(page).username == "nali"


def test_an_instructor_connects_only_a_course_that_they_teach(cast, launch, client):
    client.force_login(cast.outsider)
    page = launch("otto", "Instructor", client, **{LTI + "context": {"id": "c2"}})
    client.post(page.path, {"same": ""})
    client.post(page.path, {"course": cast.course.pk})
    assert Connection.objects.count() == 1
    own = cast.outsider.memberships.get().course
    page = client.post(page.path, {"course": own.pk}, follow=True)
    assert page.request["PATH_INFO"] == reverse("course", args=[own.pk])


def test_a_deep_link_opens_its_target_even_in_next_terms_copy(cast, lms, launch):
    chapter = Chapter.objects.create(course=cast.course, number=1, title="One")
    homework = cast.assign(SCREENING, chapter=chapter)
    settings = {"deep_link_return_url": f"{lms.url}/back", "accept_types": ["ltiResourceLink"]}
    request = {
        LTI + "message_type": "LtiDeepLinkingRequest",
        DL + "deep_linking_settings": settings | {"accept_multiple": True, "data": "opaque"},
    }
    assert launch("noor", **request).status_code == 403
    page = launch("ada", "Instructor", **request)
    chosen = {"link": [f"chapter-{chapter.pk}", f"assignment-{homework.pk}"]}
    back = Client().post(page.path, chosen).text
    reply = lms.from_tool(re.search(r'name="JWT" value="(.*?)"', back)[1], lms.url)
    assert (reply[DL + "data"], reply[LTI + "deployment_id"]) == ("opaque", "one")
    reading, graded = reply[DL + "content_items"]
    assert graded["lineItem"]["scoreMaximum"] == 5
    assert signed_in(page) is None

    assert (
        launch("noor", **{LTI + "target_link_uri": reading["url"]}).path
        == f"/chapters/{chapter.pk}/"
    )
    copy = copy_course(cast.course, cast.instructor, title="Next")
    lms.row.connections.create(context_id="c2", title="Next", course=copy)
    page = launch("noor", **{LTI + "custom": graded["custom"], LTI + "context": {"id": "c2"}})
    assert page.path == reverse("assignment", args=[copy.assignments.get().pk])


def test_dynamic_registration_works_once_and_only_for_the_issuers_own_host(cast, lms, client):
    Platform.objects.all().delete()
    User.objects.filter(username="ada").update(is_administrator=True)
    client.force_login(cast.instructor)
    link = client.get(reverse("platforms")).context["registration_link"]
    link += f"?openid_configuration={lms.url}/configuration&registration_token=once"
    assert ("Register 127.0.0.1?" in Client().get(link).text, lms.calls) == (True, [])
    lms.issuer = "https://lms.example.org"
    assert "claims to be" in Client().post(link).text
    lms.issuer = lms.url
    assert "is registered" in Client().post(link).text
    assert lms.registered["jwks_uri"] == "http://testserver/lti/keys/"
    assert (Platform.objects.get().client_id, Client().post(link).status_code) == (CLIENT, 403)


def test_registration_by_hand_wants_secure_addresses(cast, client):
    User.objects.filter(username="ada").update(is_administrator=True)
    client.force_login(cast.instructor)
    fields = dict.fromkeys(
        ["name", "issuer", "client_id", "login_url", "token_url"], "https://a.example"
    )
    assert (
        "starts with https"
        in client.post(reverse("new_platform"), fields | {"keys_url": "http://a.example"}).text
    )
    client.post(reverse("new_platform"), fields | {"keys_url": "https://a.example/keys"})
    assert Platform.objects.get().origins == {"https://a.example:443"}

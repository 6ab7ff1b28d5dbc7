from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client
from django.urls import reverse

from priorly.lti.keys import keyset
from priorly.lti.models import Platform
from tests.lti.strict_platform import CLIENT, StrictPlatform


@pytest.fixture
def lms(cast):
    """Registered, and connected to the cast's course."""
    lms = StrictPlatform(keyset())
    urls = {f"{name}_url": f"{lms.url}/{name}" for name in ("login", "token", "keys")}
    lms.row = Platform.objects.create(name="LMS", issuer=lms.url, client_id=CLIENT, **urls)
    lms.connection = lms.row.connections.create(context_id="c1", title="STAT", course=cast.course)
    yield lms
    lms.server.shutdown()


def begin(lms, browser):
    """What the tool asks the platform to sign."""
    login = {"iss": lms.url, "login_hint": "hint", "lti_message_hint": "a b&c"}
    return dict(parse_qsl(urlsplit(browser.post(reverse("lti_login"), login).url).query))


@pytest.fixture
def launch(lms):
    def as_someone(subject, role="Learner", browser=None, key=None, **changes):
        browser = browser or Client()
        asked = begin(lms, browser)
        claims = lms.claims(asked["nonce"], subject, role) | changes
        token = lms.sign({name: v for name, v in claims.items() if v is not None}, key)
        posted = {"state": asked["state"], "id_token": token}
        page = browser.post(reverse("lti_launch"), posted, follow=True)
        page.posted, page.path = posted, page.request["PATH_INFO"]
        return page

    return as_someone

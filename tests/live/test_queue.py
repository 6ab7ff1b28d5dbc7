"""No stored submission is lost or counted twice, with real processes and concurrent requests."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.live.processes import eventually
from tests.support import ONE_SLIP, PASSWORD, SCREENING


@pytest.fixture(scope="module")
def api(site):
    """A client with the first instructor's token. Instructors can do their own homework."""
    account = {"name": "Ada", "username": "ada", "password": PASSWORD}
    with httpx.Client(base_url=f"{site.url}/api", timeout=30, trust_env=False) as client:
        csrf = re.search(
            r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(site.setup_link).text
        )
        client.post(site.setup_link, data=account | {"csrfmiddlewaretoken": csrf[1]})
        client.cookies.clear()
        client.headers["Authorization"] = (
            f"Token {client.post('/tokens/', json=account).json()['token']}"
        )
        yield client


def assign(api, **settings):
    course = api.post("/courses/", json={"title": "C", "built_in": False}).json()["id"]
    template = api.post(f"/courses/{course}/templates/", json={"yaml": SCREENING}).json()["id"]
    body = {"title": "A", "templates": [template], **settings}
    return api.post(f"/courses/{course}/assignments/", json=body).json()["id"]


def open_url(api, **settings):
    [attempt] = api.get(f"/assignments/{assign(api, **settings)}/progress/").json()
    return f"/problems/{attempt['problems'][0]['problem']}/variant/"


def at_once(call, times=8):
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(call, range(times)))


def marked(api, variant):
    def settled():
        shown = api.get(f"/variants/{variant}/").json()
        return shown["status"] != "marking" and shown

    return eventually(settled)


def test_opening_a_problem_or_a_quiz_many_times_at_once_draws_it_once(api):
    url, quiz = open_url(api), assign(api, type="quiz")
    assert len({reply.json()["id"] for reply in at_once(lambda _: api.post(url))}) == 1
    assert (
        len({reply.text for reply in at_once(lambda _: api.post(f"/assignments/{quiz}/attempts/"))})
        == 1
    )


def test_a_burst_of_double_clicks_is_one_try(api):
    variant = api.post(open_url(api)).json()["id"]
    replies = at_once(
        lambda _: api.post(f"/variants/{variant}/submissions/", json={"answers": ONE_SLIP})
    )
    assert len({reply.json()["id"] for reply in replies}) == 1
    shown = marked(api, variant)
    assert (shown["tries_used"], shown["score"]) == (1, "3/4")


def test_racing_different_answers_wins_no_extra_try(api):
    variant = api.post(open_url(api, tries=1)).json()["id"]
    url = f"/variants/{variant}/submissions/"
    replies = at_once(lambda n: api.post(url, json={"answers": {"hit": f"0.{n}1"}}))
    assert [reply.status_code for reply in replies].count(409) == 7
    assert marked(api, variant)["tries_used"] == 1


@pytest.mark.parametrize("site", ["at scale"], indirect=True)
def test_a_submission_is_marked_once_though_redis_hangs(api, site):
    variant = api.post(open_url(api)).json()["id"]
    site.redis.send_signal(signal.SIGSTOP)
    try:
        reply = api.post(f"/variants/{variant}/submissions/", json={"answers": ONE_SLIP})
        assert reply.status_code == 202
        assert marked(api, variant)["score"] == "3/4"
    finally:
        site.redis.send_signal(signal.SIGCONT)
    assert site.rows(
        f"SELECT count(*) FROM grader_mark WHERE submission_id = {reply.json()['id']}"
    ) == [(1,)]

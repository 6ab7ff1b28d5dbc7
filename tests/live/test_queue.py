"""No stored submission is lost or counted twice, with real processes and concurrent requests."""

import json
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import httpx
import pytest

from benchmarks.services import eventually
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


def test_of_many_tabs_opened_together_only_one_writes(api):
    variant = api.post(open_url(api)).json()["id"]

    def from_tab(number):
        method, route = ("PUT", "draft") if number % 2 else ("POST", "submissions")
        body = {"answers": {"hit": f"0.{number}1"}, "revision": 0}
        return api.request(method, f"/variants/{variant}/{route}/", json=body)

    [winner] = [number for number, reply in enumerate(at_once(from_tab)) if reply.is_success]
    shown = marked(api, variant)
    assert shown["problem"]["steps"][0]["text"] == f"0.{winner}1"
    assert (shown["revision"], shown["tries_used"]) == (1, 1 - winner % 2)


def exam_for_students(api, how_many, due_at):
    """For each new student, their headers, attempt and variant."""
    exam = assign(api, type="exam", opens_at="2020-01-01T09:00", due_at="2099-01-01T09:00")
    course = api.get("/courses/").json()[0]
    api.patch(f"/courses/{course['id']}/settings/", json={"time_zone": "America/New_York"})

    def sit(number):
        account = {"username": f"s{exam}-{number}", "name": "S", "password": PASSWORD}
        token = api.post("/accounts/", json=account | {"code": course["join_code"]}).json()["token"]
        headers = {"Authorization": f"Token {token}"}
        attempt = api.post(f"/assignments/{exam}/attempts/", headers=headers).json()
        return headers, attempt["id"], attempt["problems"][0]["variant"]

    students = at_once(sit, how_many)
    assert api.patch(f"/assignments/{exam}/", json={"due_at": due_at()}).is_success
    return students


def answers_marked(site, variant):
    rows = eventually(
        lambda: site.rows(
            f"SELECT answers FROM grader_submission WHERE variant_id = {variant} AND marked_at IS NOT NULL"
        )
    )
    return [json.loads(row[0]) if isinstance(row[0], str) else row[0] for row in rows]


def test_at_the_deadline_the_last_acknowledged_answer_is_marked_once(site, api):
    def soon():
        """With no offset, and so by the course's clocks."""
        moment = datetime.now(ZoneInfo("America/New_York")) + timedelta(seconds=1.5)
        return moment.replace(tzinfo=None).isoformat()

    students = exam_for_students(api, 4, soon)

    def type_until_refused(number):
        headers, _, variant = students[number]
        for keystroke in count(1):
            body = {"answers": {"hit": f"0.{keystroke}"}}
            reply = api.put(f"/variants/{variant}/draft/", json=body, headers=headers)
            if not reply.is_success:
                assert "Time was up" in reply.text
                return {"hit": f"0.{keystroke - 1}"}
        return None

    for (_, _, variant), last in zip(students, at_once(type_until_refused, 4), strict=True):
        assert answers_marked(site, variant) == [last]


def test_handing_in_while_saving_loses_no_acknowledged_answer(site, api):
    students = exam_for_students(api, 3, lambda: "2099-01-01T12:00")
    for headers, attempt, variant in students:

        def act(number, headers=headers, attempt=attempt, variant=variant):
            if number:
                time.sleep(0.15)
                return api.post(f"/attempts/{attempt}/hand-in/", headers=headers).status_code
            for keystroke in count(1):
                body = {"answers": {"hit": f"0.{keystroke}"}}
                if not api.put(
                    f"/variants/{variant}/draft/", json=body, headers=headers
                ).is_success:
                    return {"hit": f"0.{keystroke - 1}"}
            return None

        api.put(f"/variants/{variant}/draft/", json={"answers": {"hit": "0.0"}}, headers=headers)
        last, *statuses = at_once(act, 4)
        assert (answers_marked(site, variant), statuses) == ([last], [200] * 3)


def test_a_time_that_the_clocks_skip_is_refused_and_the_rest_are_kept_exactly(site, api):
    homework = assign(api)
    course = api.get("/courses/").json()[0]["id"]
    api.patch(f"/courses/{course}/settings/", json={"time_zone": "America/New_York"})
    typed = ["2097-03-10T01:59", "2097-03-10T02:30", "2097-03-10T03:00"] * 2
    replies = at_once(
        lambda n: api.patch(f"/assignments/{homework}/", json={"due_at": typed[n]}), 6
    )
    assert [reply.json()["due_at"] for reply in replies] == [
        "2097-03-10T06:59:00Z",
        ["The clocks change then, so that time is skipped or comes twice."],
        "2097-03-10T07:00:00Z",
    ] * 2


@pytest.mark.parametrize("site", ["at scale"], indirect=True)
def test_a_submission_is_marked_once_though_redis_hangs(api, site):
    variant = api.post(open_url(api)).json()["id"]
    site.services["redis"].signal(signal.SIGSTOP)
    try:
        reply = api.post(f"/variants/{variant}/submissions/", json={"answers": ONE_SLIP})
        assert reply.status_code == 201
        assert marked(api, variant)["score"] == "3/4"
    finally:
        site.services["redis"].signal(signal.SIGCONT)
    assert site.rows(
        f"SELECT count(*) FROM grader_mark WHERE submission_id = {reply.json()['id']}"
    ) == [(1,)]

from django.core.management import call_command
from rest_framework.test import APIClient

from tests.support import CHOICE, ONE_SLIP, PASSWORD, RIGHT, SCREENING


def caller(path, **body):
    """A function that calls the API with the token that this route hands out."""
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {client.post(path, body, 'json').data['token']}")

    def call(method, path, expect=200, **body):
        response = getattr(client, method)(f"/api/{path}/", body or None, format="json")
        assert response.status_code == expect, response.content
        return response.json() if response.content else None

    return call


def test_the_whole_flow(cast):
    ada = caller("/api/tokens/", username="ada", password=PASSWORD)
    course = ada("post", "courses", 201, title="Bayes", built_in=False)
    home = f"courses/{course['id']}"
    assert "217" in ada("post", f"{home}/previews", yaml=SCREENING)["steps"][-1]["solution"]
    assert ada("post", f"{home}/templates", 400, yaml="kind: bayes\nprior: 7")["line"] == 2
    screening, choice = (ada("post", f"{home}/templates", 201, yaml=y) for y in (SCREENING, CHOICE))
    homework = ada("post", f"{home}/assignments", 201, title="One", templates=[screening["id"]])
    quiz = ada(
        "post", f"{home}/assignments", 201, title="Two", type="quiz", templates=[choice["id"]]
    )
    assert ada("patch", f"assignments/{homework['id']}", tries=2)["templates"] == [screening["id"]]

    noor = caller(
        "/api/accounts/", code=course["join_code"], username="noor", name="Noor", password=PASSWORD
    )
    assert noor("get", "courses") == [course | {"role": "student", "join_code": None}]
    [attempt] = noor("get", f"assignments/{homework['id']}/progress")
    variant = noor("post", f"problems/{attempt['problems'][0]['problem']}/variant")
    at = f"variants/{variant['id']}"
    drafted = noor("put", f"{at}/draft", answers={"hit": "95%*1%"})
    assert drafted["problem"]["steps"][0]["preview"] == {"value": "0.0095", "error": ""}
    assert noor("post", f"{at}/hints", step="hit")["problem"]["steps"][0]["hints"]
    assert "hit" in noor("post", f"{at}/submissions", 422, answers={"hit": "?"})["unreadable"]
    assert "no step" in noor("post", f"{at}/submissions", 400, answers={"miss": "1"})["detail"]
    slipped = noor("post", f"{at}/submissions", 201, answers=ONE_SLIP)
    assert (slipped["mark"]["score"], slipped["mark"]["steps"]["evidence"]["verdict"]) == (
        "3/4",
        "carried",
    )
    assert noor("get", f"submissions/{slipped['id']}") == slipped
    noor("post", f"{at}/submissions", 201, answers=RIGHT)
    noor("post", f"{at}/submissions", 409, answers=ONE_SLIP)
    assert noor("get", at)["status"] == "closed"

    [question] = noor("post", f"assignments/{quiz['id']}/attempts")["problems"]
    noor("post", f"variants/{question['variant']}/submissions", 201, answers={"answer": "1.3"})
    [row] = ada("get", f"{home}/grades")["students"]
    assert (row["username"], row["scores"], row["total"]) == ("noor", ["1", "0"], "2/3")
    noor("delete", "tokens/current", 204)
    noor("get", "courses", 401)


def test_a_wrong_password_gets_no_token(cast):
    response = APIClient().post("/api/tokens/", {"username": "ada", "password": "guess"}, "json")
    assert response.status_code == 400
    assert "token" not in response.data


def test_the_openapi_document_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/variants/{variant_id}/submissions/" in (tmp_path / "schema.yaml").read_text()


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


def test_json_that_is_nested_too_deeply_is_refused(db, client):
    body = f'{{"username": {"[" * 10**6}{"]" * 10**6}}}'
    reply = client.post("/api/tokens/", body, content_type="application/json")
    assert (reply.status_code, reply.json()) == (400, {"detail": "The JSON is nested too deeply."})

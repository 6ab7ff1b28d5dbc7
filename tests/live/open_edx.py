"""A small LMS around other people's LTI code. It runs in an environment of its own.

Open edX's library makes the launches, checks deep links, issues tokens and validates scores.
lti1p3platform's handlers serve the roster and the grades.
"""

import json
import sys
from pathlib import Path
from urllib.parse import urlencode

import django
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.conf import settings
from flask import Flask, redirect, render_template_string, request

settings.configure(
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    PLATFORM_NAME="Test",
    USE_TZ=True,
)
django.setup()

from lti1p3platform import service_connector as services  # noqa: E402
from lti1p3platform.membership import Context  # noqa: E402
from lti1p3platform.score import UpdateScoreStatus  # noqa: E402
from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer  # noqa: E402
from lti_consumer.lti_1p3.extensions.rest_framework.serializers import (  # noqa: E402
    LtiAgsScoreSerializer,
)

port, tool, record = int(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
home = f"http://localhost:{port}"
pem = rsa.generate_private_key(65537, 2048).private_bytes(
    serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
)
PEOPLE = {
    "ada": ("Ada Byron", "instructor"),
    "sam": ("Sam Lee", "student"),
    "jo": ("Jo Ng", "student"),
}
app, state = Flask(__name__), {"links": [], "is_down": False}


def consumer():
    one = LtiAdvantageConsumer(
        home,
        f"{tool}/lti/login/",
        f"{tool}/lti/launch/",
        "client",
        "1",
        pem,
        "key",
        [f"{tool}/lti/launch/", f"{tool}/lti/choose/"],
        tool_keyset_url=f"{tool}/lti/keys/",
    )
    one.enable_deep_linking(f"{tool}/lti/choose/", f"{home}/chosen")
    one.enable_nrps(f"{home}/members")
    one.enable_ags(f"{home}/columns", f"{home}/columns/1" if state["links"] else None)
    for link in state["links"]:
        one.set_dl_content_launch_parameters(link["url"], link["custom"])
    return one


@app.get("/course")
def course():
    page = '<title>LMS</title><iframe title="Tool" width="900" height="700" src="/open?{{ query }}"></iframe>'
    return render_template_string(page, query=urlencode(request.args))


@app.get("/open")
def open_tool():
    kind = "LtiDeepLinkingRequest" if "choose" in request.args else "LtiResourceLinkRequest"
    who = request.args["who"]
    data = Lti1p3LaunchData(who, PEOPLE[who][1], "config", "link", message_type=kind)
    return redirect(consumer().prepare_preflight_url(data))


@app.get("/auth")
def auth():
    one, who = consumer(), request.args["login_hint"]
    one.set_user_data(who, PEOPLE[who][1], PEOPLE[who][0])
    one.set_resource_link_claim("link")
    one.set_context_claim("course-v1", context_title="STAT 101")
    page = """<form method="post" action="{{ action }}">
        {% for name in fields %}<input type="hidden" name="{{ name }}" value="{{ fields[name] }}">{% endfor %}
        </form><script>document.forms[0].submit()</script>"""
    fields = one.generate_launch_request(request.args)
    return render_template_string(page, action=request.args["redirect_uri"], fields=fields)


@app.post("/chosen")
def chosen():
    state["links"] = consumer().check_and_decode_deep_linking_token(request.form["JWT"])
    return f"Added {state['links'][0]['title']}"


@app.get("/keys")
def keys():
    return consumer().get_public_keyset()


@app.post("/token")
def token():
    return consumer().access_token(request.form)


@app.post("/switch")
def switch():
    state["is_down"] = not state["is_down"]
    return ""


@app.before_request
def outage():
    return ("Down for repairs", 503) if state["is_down"] and request.path != "/switch" else None


class Asked:
    def __init__(self):
        self.method, self.headers, self.get_data = request.method, request.headers, {}
        self.json = request.get_json(silent=True)

    def validate_token(self, token, scopes):
        return consumer().check_token(token, scopes)


class Roster(services.NamesRoleProvisioningService):
    def get_context_by_id(self):
        return Context(id="course-v1", label="STAT", title="STAT 101")

    def get_member_data_page(self):
        roles = LtiAdvantageConsumer._get_user_roles
        members = [{"user_id": k, "name": n, "roles": roles(r)} for k, (n, r) in PEOPLE.items()]
        return {"content": members, "has_next": False}


class Grades(services.AssignmentsGradesService):
    find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def find_lineitems(self):
        return {"content": [], "has_next": False}

    def update_score(self, line_item_id, score):
        LtiAgsScoreSerializer(data=score).is_valid(raise_exception=True)
        with record.open("a") as file:
            print(json.dumps(score), file=file)
        return UpdateScoreStatus.SUCCESS


@app.get("/members")
def members():
    return Roster(Asked(), Asked(), f"{home}/members").handle_get_members().result


@app.get("/columns")
def columns():
    return (
        Grades(Asked(), Asked(), f"{home}/columns", allow_creating_lineitems=False)
        .handle_get_lineitems()
        .result["content"]
    )


@app.post("/columns/1/scores")
def scores():
    return "", Grades(Asked(), Asked(), f"{home}/columns").handle_update_score("1").code


app.run("127.0.0.1", port)

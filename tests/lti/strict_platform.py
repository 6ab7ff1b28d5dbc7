"""A platform written from the LTI specifications, which refuses whatever they or an LMS would."""

import secrets
import time
from datetime import datetime
from functools import cache
from threading import Thread

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, request
from jwt.algorithms import RSAAlgorithm
from werkzeug.serving import make_server

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
CLIENT = "client-7"


@cache
def private_key(kid):
    return rsa.generate_private_key(65537, 2048)


class StrictPlatform:
    def __init__(self, tool_keyset):
        self.tool_keyset = tool_keyset
        self.kid, self.outage = "first", None
        self.members, self.columns, self.scores, self.calls = [], [], [], []
        self.tokens, self.assertions, self.registered = {}, set(), None
        app = Flask(__name__)
        app.before_request(self._check)
        for path, view, methods in [
            ("/keys", self._keys, ["GET"]),
            ("/token", self._token, ["POST"]),
            ("/members", self._members, ["GET"]),
            ("/columns", self._columns, ["GET", "POST"]),
            ("/columns/<int:number>/scores", self._score, ["POST"]),
            ("/configuration", self._configuration, ["GET"]),
            ("/register", self._register, ["POST"]),
        ]:
            app.add_url_rule(path, view_func=view, methods=methods)
        self.server = make_server("127.0.0.1", 0, app, threaded=True)
        self.url = self.issuer = f"http://127.0.0.1:{self.server.port}"
        Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def claims(self, nonce, subject, role):
        return {
            "iss": self.url,
            "aud": CLIENT,
            "sub": subject,
            "name": subject.title(),
            "nonce": nonce,
            "iat": int(time.time()),
            "exp": int(time.time()) + 60,
            LTI + "version": "1.3.0",
            LTI + "message_type": "LtiResourceLinkRequest",
            LTI + "deployment_id": "one",
            LTI + "target_link_uri": "http://testserver/lti/launch/",
            LTI + "resource_link": {"id": "link"},
            LTI + "context": {"id": "c1", "title": "STAT 101"},
            LTI + "roles": [f"{ROLE}#{role}"],
            AGS + "claim/endpoint": {
                "scope": [AGS + "scope/lineitem", AGS + "scope/score"],
                "lineitems": f"{self.url}/columns",
            },
            NRPS + "claim/namesroleservice": {"context_memberships_url": f"{self.url}/members"},
        }

    def sign(self, claims, key=None):
        return jwt.encode(
            claims, jwt.Key.load(private_key(key or self.kid), "RS256"), "RS256", {"kid": self.kid}
        )

    def from_tool(self, token, audience):
        key = jwt.PyJWKSet.from_dict(self.tool_keyset)[jwt.get_unverified_header(token)["kid"]]
        options = {"require": ["exp", "iat"]}
        return jwt.decode(token, key, ["RS256"], options, audience=audience, issuer=CLIENT)

    def _check(self):
        self.calls.append(request.full_path)
        if request.headers.get("User-Agent") != "Priorly":
            abort(403)
        return self.outage() if self.outage else None

    def _require(self, scope, header, media_type):
        if scope not in self.tokens.get(request.authorization.token, ""):
            abort(401)
        if f"application/vnd.ims.{media_type}+json" not in request.headers.get(header, ""):
            abort(415)

    def _keys(self):
        key = RSAAlgorithm.to_jwk(private_key(self.kid).public_key(), as_dict=True)
        return {"keys": [key | {"kid": self.kid}]}

    def _token(self):
        form = request.form
        assertion = self.from_tool(form["client_assertion"], f"{self.url}/token")
        assert (form["grant_type"], assertion["sub"]) == ("client_credentials", CLIENT)
        assert form["client_assertion_type"].endswith(":client-assertion-type:jwt-bearer")
        assert assertion["jti"] not in self.assertions
        self.assertions.add(assertion["jti"])
        self.tokens[token := secrets.token_hex()] = form["scope"]
        return {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def _members(self):
        self._require("contextmembership.readonly", "Accept", "lti-nrps.v2.membershipcontainer")
        start = int(request.args.get("From", 0))
        link = f'<{self.url}/members?From={start + 2}>; rel="next"'
        headers = {"Link": link} if self.members[start + 2 :] else {}
        return {"members": self.members[start : start + 2]}, headers

    def _columns(self):
        if request.method == "GET":
            self._require("scope/lineitem", "Accept", "lis.v2.lineitemcontainer")
            return self.columns
        self._require("scope/lineitem", "Content-Type", "lis.v2.lineitem")
        assert request.json["label"]
        assert request.json["scoreMaximum"] > 0
        self.columns.append(request.json | {"id": f"{self.url}/columns/{len(self.columns)}?type=3"})
        return self.columns[-1], 201

    def _score(self, number):
        self._require("scope/score", "Content-Type", "lis.v1.score")
        score = request.json | {"column": number}
        if request.args.get("type") != "3" or not self.columns[number:]:
            abort(404)
        assert score["activityProgress"] in ("Initialized", "Completed")
        assert score["gradingProgress"] in ("NotReady", "FullyGraded")
        assert "scoreGiven" not in score or score["scoreMaximum"] > 0
        moment = datetime.fromisoformat(score["timestamp"])
        assert (moment.tzinfo is None, "." in score["timestamp"]) == (False, True)
        score["second"] = int(moment.timestamp())
        theirs = [s for s in self.scores if (s["userId"], s["column"]) == (score["userId"], number)]
        if theirs and theirs[-1]["second"] >= score["second"]:
            abort(409)
        self.scores.append(score)
        return "", 204

    def _configuration(self):
        paths = {"authorization": "auth", "registration": "register", "token": "token"}
        endpoints = {f"{name}_endpoint": f"{self.url}/{path}" for name, path in paths.items()}
        return endpoints | {"issuer": self.issuer, "jwks_uri": f"{self.url}/keys"}

    def _register(self):
        assert request.authorization.token == "once"
        self.registered = request.json
        return request.json | {"client_id": CLIENT}

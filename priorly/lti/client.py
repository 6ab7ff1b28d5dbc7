"""Every call that Priorly makes to a platform."""

import json
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import requests
import urllib3

from priorly.lti import LtiError
from priorly.lti.claims import Token, parsed
from priorly.lti.keys import sign
from priorly.lti.models import Platform, origin

TIMEOUT_IN_SECONDS = 10
_LARGEST_REPLY = 20_000_000
_MOST_PAGES = 1000

_tokens: dict[tuple[str, str, str], tuple[str, float]] = {}


class Unavailable(LtiError):
    """The platform is in trouble, so other calls to it would fail as well."""


@dataclass(frozen=True, slots=True)
class Reply:
    data: Any
    next_url: str | None


def call(origins: Collection[str], method: str, url: str, **options: Any) -> Reply:
    """It follows no redirect, since that could lead anywhere."""
    if origin(url) not in origins:
        raise LtiError(f"{origin(url) or url[:80]} is not among the LMS's registered addresses.")
    headers = {"User-Agent": "Priorly", "Accept": "application/json"} | options.pop("headers", {})
    options |= {"timeout": TIMEOUT_IN_SECONDS, "allow_redirects": False, "stream": True}
    try:
        with requests.request(method, url, headers=headers, **options) as response:
            body = _read(response)
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise Unavailable(f"The LMS could not be reached ({type(error).__name__}).") from None
    if (status := response.status_code) >= 300:
        fault = Unavailable if status >= 500 or status in (401, 429) else LtiError
        said = " ".join(body[:200].decode(errors="replace").replace("\0", "").split())
        raise fault(f"The LMS answered {status}. {said}".strip())
    try:
        data = json.loads(body)
    except ValueError, RecursionError:
        data = None
    return Reply(data, response.links.get("next", {}).get("url"))


def call_service(
    platform: Platform, scope: str, media_type: str, url: str, body: object = None
) -> Reply:
    """GET, or POST if there is a body."""
    key = platform.token_url, platform.client_id, scope
    token, expires = _tokens.pop(key, ("", 0))
    if expires < time.time():
        token, expires = _new_token(platform, scope)
    headers = {"Authorization": f"Bearer {token}"}
    headers |= {"Content-Type" if body else "Accept": f"application/vnd.ims.{media_type}+json"}
    if body:
        headers["Accept"] = f"{headers['Content-Type']}, application/json"
    reply = call(platform.origins, "POST" if body else "GET", url, headers=headers, json=body)
    _tokens[key] = token, expires  # Only one that has just worked is kept.
    return reply


def pages(platform: Platform, scope: str, media_type: str, url: str | None) -> Iterator[Any]:
    for _ in range(_MOST_PAGES):
        if not url:
            return
        reply = call_service(platform, scope, media_type, url)
        yield reply.data
        url = reply.next_url
    raise LtiError(f"The LMS sent more than {_MOST_PAGES} pages.")


def _new_token(platform: Platform, scope: str) -> tuple[str, float]:
    client = platform.client_id
    assertion = {"iss": client, "sub": client, "aud": platform.audience or platform.token_url}
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": sign(assertion),
        "scope": scope,
    }
    try:
        token = parsed(Token, call(platform.origins, "POST", platform.token_url, data=form).data)
    except LtiError as error:
        raise Unavailable(f"No access token was given. {error}") from None
    return token.access_token, time.time() + token.expires_in - 60


def _read(response: requests.Response) -> bytes:
    """The timeout of requests is for each silence. A trickle must run out of time too."""
    body, deadline = bytearray(), time.monotonic() + TIMEOUT_IN_SECONDS
    while chunk := response.raw.read1(65536, decode_content=True):
        body += chunk
        if len(body) > _LARGEST_REPLY or time.monotonic() > deadline:
            raise Unavailable("The LMS's answer was too long, or too slow.")
    return bytes(body)

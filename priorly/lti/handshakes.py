"""The OpenID Connect exchange with which every launch begins."""

import json
import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

import jwt
from django.utils import timezone

from priorly.lti import LtiError
from priorly.lti.claims import Launch, parsed
from priorly.lti.client import call
from priorly.lti.models import Handshake, Platform, origin

LIFETIME = timedelta(minutes=30)
_CLOCK_DRIFT = timedelta(minutes=1)
_KEYS_LAST = timedelta(hours=1)
_BETWEEN_FETCHES = timedelta(seconds=5)
_FAULTS: dict[type[Exception], str] = {
    jwt.ExpiredSignatureError: "The launch has expired.",
    jwt.ImmatureSignatureError: "The launch is dated in the future. One of the clocks is wrong.",
    jwt.InvalidSignatureError: "The launch's signature is wrong.",
    jwt.InvalidAlgorithmError: "The launch is not signed with RS256.",
    jwt.InvalidAudienceError: "The launch is addressed to another tool.",
    jwt.InvalidIssuerError: "The launch comes from another LMS than it began with.",
}


def begin(request: Mapping[str, str], redirect_uri: str) -> tuple[Handshake, str]:
    """Answer a platform's login request with the address that the browser must visit."""
    if not (request.get("iss") and request.get("login_hint")):
        raise LtiError("This address is for an LMS to open.")
    platforms = [
        platform
        for platform in Platform.objects.all()
        if platform.issuer == request["iss"]
        if request.get("client_id", platform.client_id) == platform.client_id
    ]
    if len(platforms) != 1:
        raise LtiError(f"{request['iss'][:200]} is not registered with this site.")
    Handshake.objects.filter(created_at__lt=timezone.now() - LIFETIME).delete()
    handshake = Handshake.objects.create(
        state=secrets.token_hex(24), nonce=secrets.token_hex(24), platform=platforms[0]
    )
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": handshake.platform.client_id,
        "redirect_uri": redirect_uri,
        "state": handshake.state,
        "nonce": handshake.nonce,
        **{name: request[name] for name in ("login_hint", "lti_message_hint") if name in request},
    }
    url = handshake.platform.login_url
    return handshake, f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"


def accept(state: str, token: str, site: str) -> tuple[Handshake, Launch]:
    """Check the platform's token. No state is good for a second one."""
    handshake = _current(state, is_accepted=False)
    platform = handshake.platform
    claims = _verified(platform, token)
    audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
    if claims.get("azp", platform.client_id if len(audiences) == 1 else "") != platform.client_id:
        raise LtiError(_FAULTS[jwt.InvalidAudienceError])
    if claims["nonce"] != handshake.nonce:
        raise LtiError("The launch answers another request than this one.")
    launch = parsed(Launch, claims)
    if platform.deployments and launch.deployment not in platform.deployments.split():
        raise LtiError(f"The deployment {launch.deployment} is not registered with this site.")
    if launch.type == "LtiDeepLinkingRequest":
        if not (launch.deep_linking and origin(launch.deep_linking.deep_link_return_url)):
            raise LtiError("The LMS gave no secure address to return to.")
    elif not f"{launch.target}/".startswith(site):
        raise LtiError("The launch is addressed to another site.")
    elif launch.resource_link is None:
        raise LtiError("The launch does not say which link was opened.")
    if not Handshake.objects.filter(pk=state, claims__isnull=True).update(claims=claims):
        raise _used()
    return handshake, launch


def accepted(state: str) -> tuple[Handshake, Launch]:
    handshake = _current(state, is_accepted=True)
    return handshake, parsed(Launch, handshake.claims)


def _current(state: str, *, is_accepted: bool) -> Handshake:
    recent = Handshake.objects.filter(created_at__gte=timezone.now() - LIFETIME)
    matching = recent.filter(pk=state if state.isalnum() else "", claims__isnull=not is_accepted)
    if handshake := matching.select_related("platform").first():
        return handshake
    raise _used()


def _used() -> LtiError:
    return LtiError("This launch has been used already, or has expired.")


def _verified(platform: Platform, token: str) -> dict[str, Any]:
    try:
        claims = jwt.decode(
            token,
            _key(platform, jwt.get_unverified_header(token).get("kid")),
            algorithms=["RS256"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=_CLOCK_DRIFT,
            options={"require": ["exp", "iat", "sub", "nonce"]},
        )
    except jwt.PyJWTError as error:
        raise LtiError(_FAULTS.get(type(error), f"The launch cannot be read: {error}.")) from None
    if "\\u0000" in json.dumps(claims):  # PostgreSQL could not store it.
        raise LtiError("The launch holds a null character.")
    return claims


def _key(platform: Platform, kid: str | None) -> Any:
    """Platforms change their keys, so an unknown one sends us to look again."""
    now, fetched_at = timezone.now(), platform.keys_fetched_at
    age = now - fetched_at if fetched_at else _KEYS_LAST
    is_known = _find(platform.keys, kid) is not None
    if age >= (_KEYS_LAST if is_known else _BETWEEN_FETCHES):
        platform.keys = call(platform.origins, "GET", platform.keys_url).data or {}
        platform.keys_fetched_at = now
        platform.save(update_fields=["keys", "keys_fetched_at"])
    if (found := _find(platform.keys, kid)) is None:
        raise LtiError("The launch is signed with a key that the LMS does not publish.")
    return jwt.PyJWK(found, "RS256")


def _find(keyset: Any, kid: str | None) -> dict[str, Any] | None:
    keys = keyset.get("keys") if isinstance(keyset, dict) else None
    listed = [key for key in keys if isinstance(key, dict)] if isinstance(keys, list) else []
    return next((key for key in listed if key.get("kid") == kid), None)

"""Dynamic registration: the platform and Priorly tell each other their addresses."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.signing import BadSignature, TimestampSigner
from django.db.models import Max

from priorly.lti import LtiError
from priorly.lti.claims import (
    COLUMN_SCOPE,
    ROSTER_SCOPE,
    SCORE_SCOPE,
    Configuration,
    Registration,
    parsed,
)
from priorly.lti.client import call
from priorly.lti.models import Platform, origin

_LIFETIME = timedelta(days=1)


def registration_token() -> str:
    """Whoever has it may register one platform."""
    return _signer().sign("register")


def is_registration_token(token: str) -> bool:
    try:
        return bool(_signer().unsign(token, max_age=_LIFETIME))
    except BadSignature:
        return False


def register(configuration_url: str, bearer: str, addresses: dict[str, str]) -> Platform:
    home = origin(configuration_url)
    if not home or not (bearer.isascii() and bearer.isprintable()):
        raise LtiError("The LMS gave no secure address for its configuration.")
    headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
    found = parsed(Configuration, call([home], "GET", configuration_url, headers=headers).data)
    if origin(found.issuer) != home:
        raise LtiError(f"The configuration at {home} claims to be that of {found.issuer[:200]}.")
    platform = Platform(
        name=urlsplit(found.registration_endpoint).hostname or found.issuer,
        issuer=found.issuer,
        login_url=found.authorization_endpoint,
        token_url=found.token_endpoint,
        keys_url=found.jwks_uri,
        other_addresses=origin(found.registration_endpoint),
        # Canvas gives a bare host here, and expects the token URL.
        audience=found.authorization_server if origin(found.authorization_server) else "",
    )
    try:
        platform.clean_fields(exclude=["client_id"])
        options = {"headers": headers, "json": _tool(addresses)}
        reply = call(platform.origins, "POST", found.registration_endpoint, **options)
        platform.client_id = parsed(Registration, reply.data).client_id
        platform.full_clean()
    except ValidationError as error:
        raise LtiError(" ".join(error.messages)) from None
    platform.save()
    return platform


def _signer() -> TimestampSigner:
    newest = Platform.objects.aggregate(newest=Max("pk"))["newest"]
    return TimestampSigner(salt=f"lti-registration {newest}", sep=".")


def _tool(addresses: dict[str, str]) -> dict[str, Any]:
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "client_name": "Priorly",
        "initiate_login_uri": addresses["login"],
        "redirect_uris": [addresses["launch"], addresses["choose"]],
        "jwks_uri": addresses["keys"],
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": f"{COLUMN_SCOPE} {SCORE_SCOPE} {ROSTER_SCOPE}",
        "https://purl.imsglobal.org/spec/lti-tool-configuration": {
            "domain": urlsplit(addresses["launch"]).netloc,
            "target_link_uri": addresses["launch"],
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "https://canvas.instructure.com/lti/privacy_level": "public",
            "messages": [
                {"type": "LtiResourceLinkRequest", "placements": ["course_navigation"]},
                {
                    "type": "LtiDeepLinkingRequest",
                    "target_link_uri": addresses["choose"],
                    "placements": ["ContentArea", "link_selection", "assignment_selection"],
                },
            ],
        },
    }

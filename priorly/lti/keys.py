"""The key with which this site signs its messages."""

import secrets
import time
from functools import cache
from hashlib import sha256
from typing import Any

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

from priorly.lti.models import ToolKey

_LIFETIME_IN_SECONDS = 300


def sign(claims: dict[str, Any]) -> str:
    key, now = _private_key(), int(time.time())
    fresh = {"iat": now, "exp": now + _LIFETIME_IN_SECONDS, "jti": secrets.token_urlsafe()}
    return jwt.encode(
        claims | fresh, jwt.Key.load(key, "RS256"), "RS256", headers={"kid": _public(key)["kid"]}
    )


def keyset() -> dict[str, Any]:
    return {"keys": [_public(_private_key())]}


def _public(key: rsa.RSAPrivateKey) -> dict[str, Any]:
    jwk = RSAAlgorithm.to_jwk(key.public_key(), as_dict=True)
    kid = sha256(jwk["n"].encode()).hexdigest()[:16]
    return {"kty": "RSA", "n": jwk["n"], "e": jwk["e"], "kid": kid, "alg": "RS256", "use": "sig"}


def _private_key() -> rsa.RSAPrivateKey:
    made_if_needed: dict[str, Any] = {"pem": _new_pem}
    return _loaded(ToolKey.objects.get_or_create(pk=1, defaults=made_if_needed)[0].pem)


def _new_pem() -> str:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(*form, serialization.NoEncryption()).decode()


@cache
def _loaded(pem: str) -> rsa.RSAPrivateKey:
    key = serialization.load_pem_private_key(pem.encode(), password=None)
    assert isinstance(key, rsa.RSAPrivateKey)
    return key

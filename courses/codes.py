"""Codes that people copy from a slide or a sheet of paper."""

import re
import secrets

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, O, 1, I or L, which are confused.


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(8))


def readable_code(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def bare_code(typed: str) -> str:
    """The code, however it is cased, spaced or hyphenated."""
    return re.sub(r"[^A-Z0-9]", "", typed.upper())

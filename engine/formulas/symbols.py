r"""Reduces what keyboards, calculators and LaTeX emit to the grammar's ASCII.

Unicode's own NFKC will not do: it turns 0.5² into 0.52.

>>> to_ascii("（1 − 0.5²）× ½")
'(1 - 0.5^(2))* \\frac{1}{2}'
"""

import re
import unicodedata
from functools import lru_cache

_LOOK_ALIKES = {
    "-": "−–—‐‑‒﹣➖",
    "*": "×·⋅∙•∗✕✖⨯・",
    "/": "÷⁄∕➗",
    "^": "ˆ",
    "=": "≈≃≅~",
    ".": "٫。",
    "%": "٪﹪",
    "...": "…⋯",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
}
_CHARACTERS = {alike: plain for plain, alikes in _LOOK_ALIKES.items() for alike in alikes}
_FULL_WIDTH = range(0xFF01, 0xFF5F)
_FULL_WIDTH_OFFSET = 0xFEE0

_SMALL_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉", "0123456789+-0123456789")
_SMALL_FRACTION = re.compile(r"([⁰¹²³⁴⁵⁶⁷⁸⁹]+)/([₀-₉]+)")
_SUPERSCRIPT = re.compile(r"[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\*\*", "^"),
        (r"\\(cdot|times|ast)(?![a-z])", "*"),
        (r"\\div(?![a-z])", "/"),
        (r"\\approx(?![a-z])", "="),
        (r"\\[lc]?dots(?![a-z])", "..."),
        (r"\\(left|right)(?![a-z])|\\[()\[\]]|\$", ""),
        (r"\\[,;: ]", " "),
        (r"\\([%{}])", r"\1"),
        (r"\{,\}", ","),
        (r"\\[dt]frac", r"\\frac"),
        (r"\\frac ?([0-9]) ?([0-9])", r"\\frac{\1}{\2}"),
    ]
]


def to_ascii(text: str) -> str:
    if not (text.isascii() and text.isprintable() and "~" not in text):
        text = "".join(map(_plain_character, text))
        text = _SMALL_FRACTION.sub(_as_fraction, text)
        text = _SUPERSCRIPT.sub(r"^(\g<0>)", text).translate(_SMALL_DIGITS)
    if "\\" in text or "$" in text or "**" in text or "{," in text:
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _as_fraction(found: re.Match[str]) -> str:
    return found.expand(r"\\frac{\1}{\2}").translate(_SMALL_DIGITS)


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if ord(character) in _FULL_WIDTH:
        character = chr(ord(character) - _FULL_WIDTH_OFFSET)
    if character in _CHARACTERS:
        return _CHARACTERS[character]
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""  # Invisible marks that travel with pasted text.
    if unicodedata.name(character, "").startswith("VULGAR FRACTION"):
        numerator, denominator = unicodedata.normalize("NFKC", character).split("⁄")
        return rf"\frac{{{numerator}}}{{{denominator}}}"
    return character

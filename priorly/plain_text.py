r"""Markdown with maths as one plain string, for terminals and for labels that are read aloud.

>>> as_text(r"**Find** $P(\neg \text{rain} \mid w)$")
'Find P(¬rain | w)'
"""

import re
from collections.abc import Callable
from functools import lru_cache

_SYMBOLS = {
    "alpha": "α",
    "approx": "≈",
    "dots": "…",
    "ge": "≥",
    "in": "∈",
    "land": "∧",
    "lor": "∨",
    "mid": "|",
    "neg": "¬",
    "perp": "⊥",
    "sum": "Σ",
    "times": "×",
}
_SIMPLIFICATIONS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\\text\{((?:[^{}\\]|\\.)*)\}", r"\1"),
    (r"\\(?:wide)?hat\{(\w)\}", "\\1\u0302"),
    (r"_\{([^{}]*)\}", r"_\1"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
    (r"\\dfrac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\\neg ", "¬"),
    (r"\\, ?", ""),
    (r"\\([a-z]+)", lambda found: _SYMBOLS.get(found[1], found[0])),
    (r"(?<!\\)[${}]|(?<![\\ ])\*+|(?<!\\)\*+(?![ *])", ""),
    (r"\\(\W|_)", r"\1"),
]


@lru_cache(maxsize=2048)
def as_text(markdown: str) -> str:
    for pattern, replacement in _SIMPLIFICATIONS:
        markdown = re.sub(pattern, replacement, markdown)
    return printable(markdown)


def printable(text: str) -> str:
    """The text without the control characters with which a file could steer a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)

"""Fills `{{ prior }}` and `{{ 1 - prior | percent }}` into an author's text.

A placeholder is a formula, so it can compute but cannot run code.
"""

import re
from collections.abc import Mapping

from engine.errors import InputError, NoValue, quoted, under, unknown
from engine.formulas.parsing import parse_formula
from engine.formulas.printing import written_to_tex
from engine.formulas.tree import Undefined
from engine.problems.notation import percent, plain, word
from engine.rationals import Q, as_decimal, roughly
from engine.templates.fields import STYLES, Amount

type Names = Mapping[str, Amount | str]

# The lookahead lets \frac{{{ a }}}{2} hold a placeholder; the rest leaves x^{{2}} to LaTeX.
_PLACEHOLDER = r"\{\{(?!\{)(?=[^{}]{0,200}[^\W\d])(?P<inside>[^{}]{1,200})\}\}"
_MATHS = r"(?P<maths>\$\$[^$]+\$\$|(?<![\d\\])\$(?=[^\s$])(?:[^$\\]|\\.)+(?<!\s)\$(?!\d))"
_IN_MATHS = re.compile(_PLACEHOLDER)
_IN_TEXT = re.compile(f"{_MATHS}|{_PLACEHOLDER}")


def _rounded_percent(value: Q) -> str:
    return percent(value) if as_decimal(value, 4) is not None else f"{roughly(value * 100)}%"


_FILTERS = {**STYLES, "percent": _rounded_percent, "rounded": roughly}


def fill(text: str, names: Names, *path: str | int) -> str:
    """The text with its placeholders filled. `path` is where the text stands, for errors."""
    if "{{" not in text:
        return text

    def in_maths(found: re.Match[str]) -> str:
        is_words, shown = _show(found["inside"], names)
        return f"{{{word(shown) if is_words else written_to_tex(shown)}}}"

    def in_text(found: re.Match[str]) -> str:
        if found["maths"]:
            return _IN_MATHS.sub(in_maths, found["maths"])
        return plain(_show(found["inside"], names)[1])

    with under(*path):
        return _IN_TEXT.sub(in_text, text)


def mentioned(text: str) -> set[str]:
    """The names that the text's placeholders use."""
    insides = (found["inside"].partition("|")[0] for found in _IN_MATHS.finditer(text))
    return {name for inside in insides for name in re.findall(r"[^\W\d]\w*", inside)}


def _show(inside: str, names: Names) -> tuple[bool, str]:
    source, _, style = (part.strip() for part in inside.partition("|"))
    if style and style not in _FILTERS:
        raise InputError(unknown("style", style, _FILTERS))
    found = names.get(source) or Amount(_compute(source, names))
    if isinstance(found, str):
        return True, found
    return False, _FILTERS[style](found.value) if style else str(found)


def _compute(source: str, names: Names) -> Q:
    numbers = {name: found.value for name, found in names.items() if isinstance(found, Amount)}
    try:
        return parse_formula(source).evaluate(numbers)
    except KeyError as error:
        raise InputError(unknown("placeholder", error.args[0], names)) from None
    except InputError as error:
        raise InputError(f"The placeholder {quoted(source)} cannot be read. {error}") from None
    except Undefined as error:
        raise NoValue(f"The placeholder {quoted(source)} has no value. {error}") from None

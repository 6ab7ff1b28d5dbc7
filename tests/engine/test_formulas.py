from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.formulas.parsing import parse_condition, parse_formula
from engine.formulas.printing import to_tex
from engine.formulas.tree import Undefined
from engine.rationals import Q


def combine(parts):
    """Text with its value by Python's own fractions, or None where that divides by zero."""
    (left, a), sign, (right, b) = parts
    if a is None or b is None or (sign == "/" and not b):
        return f"({left}){sign}({right})", None
    return f"({left}){sign}({right})", {"+": a + b, "-": a - b, "*": a * b, "/": b and a / b}[sign]


numbers = st.decimals(-50, 50, places=2).map(lambda number: (str(number), Fraction(number)))
expressions = st.recursive(
    numbers,
    lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map(combine),
    max_leaves=12,
)


@given(expressions)
def test_formulas_evaluate_exactly_and_print_to_the_same_value(expression):
    text, value = expression
    formula = parse_formula(text)
    if value is None:
        with pytest.raises(Undefined):
            formula.evaluate({})
    else:
        assert formula.evaluate({}) == value
        assert parse_formula(to_tex(formula, str)).evaluate({}) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 - 2 - 3", "-4"),
        ("8 / 4 / 2", "1"),
        ("2^3^2", "512"),
        ("2^-2 * 8", "2"),
        ("2 + 3 * 4", "14"),
        ("p(1 - p)", "3/16"),
        ("choose(5, 2) * p^2", "5/8"),
        ("4! / factorial(3)", "4"),
        ("max(p, 0.1, 20%) - min(p, 1) + abs(-2)", "2"),
    ],
)
def test_precedence_and_functions(text, value):
    assert str(parse_formula(text).evaluate({"p": Q(1, 4)})) == value


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("0 < p <= 0.25", True),
        ("0 < p < 0.25", False),
        ("p != 1/4", False),
        ("p ≥ 25%", True),
        ("p > 1 or p = 0.25 and p < 1", True),
        ("p < 1 and (1 - p) < 0.5", False),
    ],
)
def test_conditions(text, holds):
    assert bool(parse_condition(text).evaluate({"p": Q(1, 4)})) is holds


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "p.__class__.x",
        "[1 for x in p]",
        "lambda: 1",
        "open(1)",
        "p[0]; 1",
        "min(1)",
    ],
)
def test_code_is_not_a_formula(text):
    with pytest.raises(InputError):
        parse_formula(text)


@given(st.text("0123456789.+-*/^()[]{}%!,<=e px\\fracmin", max_size=20))
def test_any_text_gives_a_value_or_an_explained_error(text):
    for parse in parse_formula, parse_condition:
        with suppress(InputError, Undefined, KeyError):
            assert isinstance(parse(text).evaluate({"p": Q(1, 4)}), Q)

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.problems.steps import NumberType
from grader.marking.reading import Unreadable, read_number
from tests.support import cases


def value(text, type="probability", **options):
    try:
        return str(read_number(text, NumberType(type), **options).value)
    except Unreadable:
        return None


@pytest.mark.parametrize("case", cases("answers.jsonl"), ids=lambda case: case["text"])
def test_cases(case):
    assert value(case["text"], case["type"]) == case["value"]


@pytest.mark.parametrize(
    ("text", "type", "expected"),
    [
        ("2.5×10⁻³", "probability", "1/400"),
        ("2,5 x 10^{-3}", "probability", "1/400"),
        ("1/½", "number", "2"),
        ("-1 1/2", "number", "-3/2"),
        ("33⅓%", "probability", "1/3"),
        ("¹⁄₃", "probability", "1/3"),
        ("1⁄3", "probability", "1/3"),
        ("٠٫٢٥", "probability", "1/4"),
        ("\ufeff0.2\u200b5\u00a0", "probability", "1/4"),
        ("２５％", "probability", "1/4"),
        (r"$\dfrac{0.2 \cdot 0.5}{\left(0.3+0.1\right)}$", "probability", "1/4"),
        (r"12.5\%", "probability", "1/8"),
        (r"1\frac{1}{2}", "number", "3/2"),
        ("P(A=1|B=0) = P(A,B)/P(B) = 0.1/0.4 = 25%", "probability", "1/4"),
        ("1 - P(B) = 0.3", "probability", "3/10"),
        ("α = 2", "number", "2"),
        ("=0.5", "probability", "1/2"),
        ("~0.5", "probability", "1/2"),
        ("1/6 ≈ 0.1666…", "probability", "1/6"),
        ("16.66...%", "probability", "833/5000"),
        ("0.5(0.2+0.3)", "probability", "1/4"),
        ("(0.5)(0.4)/0.8", "probability", "1/4"),
        ("0.1/((0.5)(0.4))", "probability", "1/2"),
        ("0,2*0,5", "probability", "1/10"),
        (",5", "probability", "1/2"),
        ("1,085/10,000", "probability", "217/2000"),
        ("1,234.5", "number", "2469/2"),
        ("1.234,5", "number", "2469/2"),
        ("2\u202f359\u202f296", "count", "2359296"),
        ("9·4⁹", "count", "2359296"),
        ("7.0", "count", "7"),
        ("1e3", "count", "1000"),
        ("2^3-1 = 7", "count", "7"),
        ("1084 = 1085", "count", None),
        ("-1", "count", None),
        ("0.2, 0.3", "probability", None),
        ("1,23,4", "number", None),
        ("1/2(3)", "number", None),
        ("1/-2(3)", "number", None),
        ("1/2%", "number", None),
        ("1 3/2", "number", None),
        ("0.5^0.5", "probability", None),
        ("0^-1", "number", None),
        ("1:3", "probability", None),
        ("1_000", "number", None),
        ("max(0.1,0.2)", "probability", None),
        ("0.3 = P(A)", "probability", None),
        ("P(A) =", "probability", None),
        ("2e", "number", None),
        ("...", "number", None),
        ("150%", "probability", None),
    ],
)
def test_more_spellings(text, type, expected):
    assert value(text, type) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8.76", "meant 8.76%"),
        ("0.1 - 0.3", "Check the signs"),
        ("1/1,000", "“1/1000” or “1/1.000”"),
        ("(0.2+0.3", "never closed"),
        ("0.2+", "missing after “\\+”"),
        ("1/0", "divides by zero"),
        ("half", "“half” is not a number"),
        ("0." + "1" * 1000, "longer than 1000 characters"),
        ("(" * 51 + "1" + ")" * 51, "nested more than 50"),
        ("-" * 900 + "1", "nested more than 50"),
        ("1" + "/1" * 400, "nested more than 50"),
        ("1e-1001", "at most 1000"),
        ("0.1^1001", "from -1000 to 1000"),
        ("9^999*9^999", "more than 1000 digits"),
        ("999!", "more than 1000 digits"),
    ],
    ids=lambda text: text[:20],
)
def test_the_message_names_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_number(text, NumberType.PROBABILITY)


@pytest.mark.parametrize(
    "text", ["0.25", "25%", "1/4", r"\frac{1}{4}", "¼", "2.5×10^-1", "p = 1/4"]
)
def test_a_result_is_not_arithmetic(text):
    assert value(text, arithmetic=False) == "1/4"


@pytest.mark.parametrize("text", ["0.5*0.5", "1-0.75", "0.5^2", "1/2/2", "(0.5)(0.5)"])
def test_arithmetic_can_be_forbidden(text):
    assert (value(text), value(text, arithmetic=False)) == ("1/4", None)


@given(st.decimals(0, 1, places=6))
def test_every_spelling_of_a_decimal_has_one_value(number):
    spellings = [f"{number}", f"{number * 100}%", f"{number:e}", f"{number:.7f}".replace(".", ",")]
    assert {value(text) for text in spellings} == {str(Fraction(number))}


@given(st.text(max_size=20) | st.text("0123456789.,+-*/^()%= e½²x…\\frac{}", max_size=14))
def test_any_text_is_read_to_an_allowed_value_or_refused(text):
    for type in NumberType:
        with suppress(Unreadable):
            reading = read_number(text, type)
            assert type.allows(reading.value)
            assert str(reading)

"""Turns text into the expression tree. Nothing here runs the text."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from engine.errors import InputError, quoted, unknown
from engine.formulas.symbols import to_ascii
from engine.formulas.tree import (
    FUNCTIONS,
    LARGEST_EXPONENT,
    Call,
    Comparison,
    Formula,
    Name,
    Negation,
    Number,
    Power,
    Product,
    Quotient,
)
from engine.rationals import Q, from_decimal

LONGEST_TEXT = 1000
DEEPEST_NESTING = 50


def parse_formula(text: str) -> Formula:
    """The tree for text such as `(1 - prior) * 0.1`."""
    return _parse(text, "formula")


def parse_condition(text: str) -> Formula:
    """The tree for text such as `0 < a < b or a = 1`. Its value is 1 where that holds, else 0."""
    return _parse(text, "condition")


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"This is longer than {LONGEST_TEXT} characters.")


@lru_cache(maxsize=4096)
def _parse(text: str, start: str) -> Formula:
    check_length(text)
    text = to_ascii(text)
    open_brackets = [0, *accumulate(1 if b in "([{" else -1 for b in re.findall(r"[][(){}]", text))]
    if open_brackets[-1] > 0:
        raise InputError("A bracket is opened but never closed.")
    try:
        formula = _plain(_parser().parse(text, start=start))  # type: ignore[arg-type]
    except UnexpectedCharacters as error:
        raise InputError(f"The character {quoted(error.char)} cannot be read here.") from None
    except UnexpectedToken as error:
        raise InputError(_explain(error, text)) from None
    if max(*open_brackets, _depth(formula)) > DEEPEST_NESTING:
        raise InputError(f"This is nested more than {DEEPEST_NESTING} deep.")
    return formula


def _explain(error: UnexpectedToken, text: str) -> str:
    token = error.token
    if token.type == "$END":
        if "SIGN" in error.expected:
            return "This compares nothing. Use <, <=, >, >=, = or !=."
        return f"Something is missing after {quoted(text[-1])}." if text else "This is empty."
    if token.type in ("NUMBER", "MIXED_NUMBER", "NAME", "FUNCTION"):
        if token.startswith(".") and text[: token.start_pos][-1:] in tuple("0123456789."):
            return "A number has two decimal points."
        return f"A sign such as + or * is missing before {quoted(token)}."
    if token in (")", "]", "}"):
        return f"The bracket {quoted(token)} closes too early, or was never opened."
    return f"{quoted(token)} is out of place."


def _depth(formula: Formula) -> int:
    depth, level = 0, [formula]
    while level := [part for node in level for part in node.parts]:
        depth += 1
    return depth


@dataclass(slots=True)
class _SideBySide(Formula):
    """A product with no sign, kept apart until it is known not to follow a slash."""

    product: Formula


def _plain(formula: Formula) -> Formula:
    return formula.product if isinstance(formula, _SideBySide) else formula


@v_args(inline=True)
class _Builder(Transformer[Token, Formula]):
    def number(self, digits: Token) -> Formula:
        _, _, exponent = digits.lower().partition("e")
        if exponent and abs(int(exponent)) > LARGEST_EXPONENT:
            raise InputError(f"An exponent can be at most {LARGEST_EXPONENT}.")
        return Number(from_decimal(str(digits)))

    def mixed_number(self, text: Token) -> Formula:
        whole, numerator, denominator = map(int, re.findall("[0-9]+", text))
        if numerator >= denominator:
            raise InputError(f"A sign such as + or * is missing after {quoted(whole)}.")
        return Number(whole + Q(numerator, denominator))

    def name(self, name: Token) -> Formula:
        return Name(str(name))

    def call(self, function: Token, *arguments: Formula) -> Formula:
        if function not in FUNCTIONS:
            raise InputError(unknown("function", function, FUNCTIONS))
        _, takes = FUNCTIONS[function]
        if len(arguments) != takes and (takes or len(arguments) < 2):
            numbers = {1: "one number", 2: "two numbers", None: "two or more numbers"}[takes]
            raise InputError(f"{function} takes {numbers}.")
        return Call(str(function), tuple(map(_plain, arguments)))

    def group(self, inside: Formula) -> Formula:
        return _plain(inside)

    def percent(self, operand: Formula) -> Formula:
        return Number(operand.value / 100) if isinstance(operand, Number) else operand / 100

    def factorial(self, operand: Formula) -> Formula:
        return Call("factorial", (operand,))

    def raise_to(self, base: Formula, exponent: Formula) -> Formula:
        return Power(base, exponent)

    def side_by_side(self, left: Formula, right: Formula) -> Formula:
        return _SideBySide(_plain(left) * right)

    def negate(self, operand: Formula) -> Formula:
        negation = Negation(_plain(operand))
        return _SideBySide(negation) if isinstance(operand, _SideBySide) else negation

    def multiply(self, left: Formula, right: Formula) -> Formula:
        return _plain(left) * _plain(right)

    def divide(self, dividend: Formula, divisor: Formula) -> Formula:
        if isinstance(divisor, _SideBySide):
            raise InputError(
                "It is unclear how much is under the slash. Put one pair of brackets round it all."
            )
        return self.fraction(dividend, divisor)

    def fraction(self, dividend: Formula, divisor: Formula) -> Formula:
        return Quotient(_plain(dividend), _plain(divisor))

    def add(self, left: Formula, right: Formula) -> Formula:
        return _plain(left) + _plain(right)

    def subtract(self, left: Formula, right: Formula) -> Formula:
        return _plain(left) - _plain(right)

    def comparison(self, *chain: Formula | Token) -> Formula:
        return Comparison(
            operands=tuple(_plain(link) for link in chain if isinstance(link, Formula)),
            signs=tuple(str(link) for link in chain if isinstance(link, Token)),
        )

    def requirements(self, *conditions: Formula) -> Formula:
        return Product(conditions)

    def alternatives(self, *conditions: Formula) -> Formula:
        return Call("max", conditions)


@cache
def _parser() -> Lark:
    return Lark.open_from_package(
        "engine.formulas",
        "grammar.lark",
        start=["formula", "condition"],
        parser="lalr",
        lexer="basic",
        transformer=_Builder(),
    )

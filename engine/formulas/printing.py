r"""Writes a formula as LaTeX, with whatever the caller wants in place of each name.

>>> to_tex((1 - Name("b")) * Name("f"), {"b": "0.01", "f": "0.1"}.__getitem__)
'(1 - 0.01) \\times 0.1'
"""

import re
from collections.abc import Callable

from engine.formulas.tree import (
    Call,
    Formula,
    Name,
    Negation,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
)
from engine.rationals import Q, exactly

_LONGEST_IN_A_FRACTION = 28
_UNPRINTED = re.compile(r"\\(text|d?frac|left|right)|(?<=\\)[a-zA-Z]+|[{} ^_]")


def printed_length(tex: str) -> int:
    """About how many characters wide it is."""
    return len(_UNPRINTED.sub("", tex))


def number_to_tex(value: Q) -> str:
    return written_to_tex(exactly(value))


def written_to_tex(number: str) -> str:
    """LaTeX for a number written as `0.25`, `1/4` or `25%`."""
    percent = r"\%" if number.endswith("%") else ""
    numerator, slash, denominator = number.removesuffix("%").partition("/")
    if not slash:
        return numerator + percent
    sign = "-" if numerator.startswith("-") else ""
    return rf"{sign}\frac{{{numerator.removeprefix('-')}}}{{{denominator}}}{percent}"


def to_tex(formula: Formula, spell: Callable[[str], str]) -> str:
    def tex(part: Formula) -> str:
        return to_tex(part, spell)

    def operand(part: Formula) -> str:
        printed = tex(part)
        return _bracketed(printed) if isinstance(part, Sum) or printed.startswith("-") else printed

    def base(part: Formula) -> str:
        printed = tex(part)
        simple = isinstance(part, Name | Number) and not printed.startswith(("-", r"\frac"))
        return printed if simple else _bracketed(printed)

    match formula:
        case Number(value):
            return number_to_tex(value)
        case Name(name):
            return spell(name)
        case Negation(inner):
            return f"-{operand(inner)}"
        case Sum((first, *others)):
            return tex(first) + "".join(
                f" - {operand(term.operand)}"
                if isinstance(term, Negation)
                else f" + {operand(term)}"
                for term in others
            )
        case Product(factors):
            return r" \times ".join(map(operand, factors))
        case Quotient(dividend, divisor):
            above, below = tex(dividend), tex(divisor)
            if max(printed_length(above), printed_length(below)) <= _LONGEST_IN_A_FRACTION:
                return rf"\dfrac{{{above}}}{{{below}}}"
            return f"{base(dividend)} / {base(divisor)}"  # A line can break in this.
        case Power(inner, exponent):
            return f"{base(inner)}^{{{tex(exponent)}}}"
        case Call("factorial", (inner,)):
            return f"{base(inner)}!"
        case Call("choose", (n, k)):
            return rf"\binom{{{tex(n)}}}{{{tex(k)}}}"
        case Call("abs", (inner,)):
            return rf"\left|{tex(inner)}\right|"
        case Call(function, arguments):
            return rf"\{function}{_bracketed(', '.join(map(tex, arguments)))}"
    raise TypeError(f"{formula} is not a quantity")


def _bracketed(tex: str) -> str:
    return rf"\left({tex}\right)" if "frac{" in tex else f"({tex})"

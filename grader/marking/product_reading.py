"""Reads a product of probabilities, such as `P(R) P(S|R) P(W|R,S)`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from engine.errors import InputError, quoted
from engine.factorisations import Term, written
from engine.formulas import tree
from engine.formulas.parsing import check_length, parse_formula
from engine.formulas.symbols import to_ascii
from grader.marking.names import any_name, read_names
from grader.marking.reading import Unreadable

_MOST_POWER = 9
_EXAMPLE = "Write a product of probabilities, such as P(X) P(Y | X)."
_ANY_VALUE = re.compile(r"\b(\w)(\w*) ?= ?\1\2?\b", re.IGNORECASE)  # As in P(Rain = r).
_ONE_VALUE = re.compile(r"[¬!=]|\\neg|\bnot ")
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\\(?:text|mathrm|mathbb|mathbf|operatorname)\{([^{}]*)\}", r"\1"),
        (r"\\(?:mid|vert)(?![a-z])|[∣│ǀ¦]|(?<=\s)given(?=\s)", "|"),
        (r"\\(?:cap|land|wedge)(?![a-z])", ","),
        (r"\\Pr(?![a-z])|[ℙ𝐏𝑃]", "P"),
        (r"(?<=[)\]]) ?(?:x|\.(?=.)) ?(?=[p(\[])", "*"),
        (r"\.$", ""),
    ]
]


@dataclass(frozen=True, slots=True)
class Factors:
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return written(self.terms)


def read_product(text: str, variables: Collection[str]) -> Factors:
    """Each probability gives way to a name, and the grammar of arithmetic reads what is left."""
    spelt = {to_ascii(name): name for name in variables}
    terms: dict[str, Term] = {}

    def named(found: re.Match[str]) -> str:
        terms[name := f"t{len(terms)}"] = _term(found[1], spelt)
        return f"({name})"

    try:
        check_length(text)
        text = to_ascii(text)
        for pattern, replacement in _SPELLINGS:
            text = pattern.sub(replacement, text)
        bracketed = [name for name in spelt if re.search(r"[][()]", name)]
        inside = rf"(?:{any_name(bracketed)}|[^][()])*+" if bracketed else r"[^][()]*"
        # Of `P(A,B) = P(A) P(B|A)`, the last side counts.
        text = re.sub(rf"(?i)(?:prob|pr|p) ?[(\[]({inside})[)\]]", named, text).rpartition("=")[2]
        if re.search(r"[^\W\d]", re.sub(r"\(t\d+\)|\\frac", "", text)):
            raise InputError(_EXAMPLE)
        factors = tuple(_factors(parse_formula(text), terms, power=1))
    except InputError as error:
        raise Unreadable(str(error)) from None
    if not factors:
        raise Unreadable(_EXAMPLE)
    return Factors(factors)


def _term(inside: str, spelt: dict[str, str]) -> Term:
    inside = _ANY_VALUE.sub(r"\1\2", inside)
    if _ONE_VALUE.search(inside) and _ONE_VALUE.search(re.sub(any_name(spelt), "", inside)):
        raise InputError("Write the variables themselves, with no particular values.")
    if "/" not in "".join(spelt):  # A slash is the nearest key to a bar on many phones.
        inside = inside.replace("/", "|")
    sides = [read_names(side, spelt, "variable") for side in inside.split("|")]
    if len(sides) > 2 or not all(sides):
        raise InputError(
            f"In {quoted(f'P({inside})')}, one bar belongs between two lists of variables."
        )
    variables, *given = (tuple(spelt[name] for name in side) for side in sides)
    return Term(variables, given[0] if given else ())


def _factors(formula: tree.Formula, terms: dict[str, Term], power: int) -> Iterator[Term]:
    match formula:
        case tree.Name(name) if name in terms:
            yield replace(terms[name], power=power)
        case tree.Product(factors):
            for factor in factors:
                yield from _factors(factor, terms, power)
        case tree.Quotient(dividend, divisor):
            yield from _factors(dividend, terms, power)
            yield from _factors(divisor, terms, -power)
        case tree.Power(base, tree.Number(n)) if (
            n.denominator == 1 and 0 < n * abs(power) <= _MOST_POWER
        ):
            yield from _factors(base, terms, power * int(n))
        case tree.Number(n) if n == 1:
            pass
        case _:
            raise InputError(f"No sums or numbers are needed. {_EXAMPLE}")

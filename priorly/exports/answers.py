"""A step's right and wrong answers, as another system needs them."""

from dataclasses import dataclass
from xml.etree import ElementTree

from engine.problems.explaining import answer_key
from engine.problems.problem import Problem
from engine.problems.steps import NumberType, NumericStep
from engine.rationals import ZERO, Q, from_fraction, rounded
from priorly.plain_text import printable


@dataclass(frozen=True, slots=True)
class Band:
    """The numbers that lie less than `unit` from the value, and what to say to them."""

    value: Q
    unit: Q
    message: str = ""


def bands(problem: Problem, step: NumericStep) -> list[Band]:
    """The key, and then each named mistake. Both systems take the first that matches."""
    precision = problem.precision

    def band(value: Q, message: str = "") -> Band:
        if step.type == NumberType.COUNT:
            return Band(value, ZERO, message)
        return Band(value, precision.unit(value) / (1000 if precision.exact else 1), message)

    messages = {
        mistake.name: mistake.message
        for earlier in problem.valued_steps
        for mistake in earlier.mistakes
    } | {mistake.name: mistake.message for mistake in step.mistakes}
    own = {mistake.name for mistake in step.mistakes}
    wrong = [
        band(
            from_fraction(value),
            "In an earlier step: " * (name not in own) + messages[name],
        )
        for name, value in answer_key(problem)[step.id].mistakes.items()
    ]
    return [band(problem.values[step.id]), *wrong]


def rule(problem: Problem) -> str:
    figures = problem.precision.figures + 3 * problem.precision.exact
    return f"Give a decimal, to at least {figures} significant figures."


def decimal(value: Q) -> str:
    return f"{rounded(value, 15):f}"


def add(
    parent: ElementTree.Element, path: str, text: str = "", /, **attributes: str
) -> ElementTree.Element:
    """Nested new elements, such as `name/text`. The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = ElementTree.SubElement(parent, tag)
    parent.text = printable(text).replace("\ufffe", "").replace("\uffff", "")
    parent.attrib = {name: printable(value) for name, value in attributes.items()}
    return parent


def as_xml(root: ElementTree.Element) -> bytes:
    document: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return document

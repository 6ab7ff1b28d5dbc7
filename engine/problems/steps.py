"""The parts of a step graph. All text here is Markdown, with maths between dollar signs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from string import ascii_uppercase
from typing import ClassVar

from engine.formulas.tree import Formula
from engine.rationals import ONE, Q


class NumberType(StrEnum):
    PROBABILITY = "probability"
    COUNT = "count"
    NUMBER = "number"

    def allows(self, value: Q) -> bool:
        if self is NumberType.PROBABILITY:
            return 0 <= value <= 1
        return self is NumberType.NUMBER or (value >= 0 and value.denominator == 1)


@dataclass(slots=True)
class Given:
    """A number that the problem states.

    `symbol` is its name in LaTeX; `where` finishes a sentence that starts "P(rain) is".
    """

    name: str
    value: Q
    symbol: str
    where: str


@dataclass(slots=True)
class Mistake:
    """A wrong formula that students use. A step may list several under one name."""

    name: str
    formula: Formula
    message: str


@dataclass(slots=True, kw_only=True)
class BaseStep:
    """One blank. `label` stands beside it, and `about` says the same in words."""

    id: str
    label: str
    about: str = ""
    weight: Q = ONE
    final: bool = False


@dataclass(slots=True, kw_only=True)
class NumericStep(BaseStep):
    symbol: str
    formula: Formula
    mistakes: Sequence[Mistake] = ()
    type: NumberType = NumberType.PROBABILITY
    uses: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.uses = self.formula.names()


@dataclass(slots=True)
class Option:
    """`message` says why a wrong option is wrong, and `mistake` names the misconception."""

    text: str
    correct: bool = False
    mistake: str = ""
    message: str = ""


@dataclass(slots=True, kw_only=True)
class ChoiceStep(BaseStep):
    type: ClassVar[str] = "choice"
    options: Sequence[Option]

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def right_letter(self) -> str:
        return next(letter for letter, option in self.lettered.items() if option.correct)


Step = NumericStep | ChoiceStep

"""The parts of a step graph. All text here is Markdown, with maths between dollar signs."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from string import ascii_uppercase
from typing import ClassVar

from engine.factorisations import Term
from engine.formulas.tree import Formula, FromPicks, Number
from engine.graphs import Graph
from engine.rationals import ONE, Q

NONE_OF_THEM = "none"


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
    One that `is_nameless` has a symbol that the statement never shows, so solutions avoid it.
    """

    name: str
    value: Q
    symbol: str
    where: str
    is_nameless: bool = False


@dataclass(slots=True)
class Mistake:
    """A wrong formula that students use. A step may list several under one name.

    Wherever it shows, a mistake of method is one slip. A mistake of the eye, such as a misread
    state, has a `root` that says where it was made, and each root is a slip of its own.
    """

    name: str
    formula: Formula
    message: str
    root: str = ""


@dataclass(slots=True)
class Mixup:
    """One slip in reading, such as a wrong row, and what it puts in place of each given."""

    instead: Mapping[str, Formula]
    message: str


@dataclass(slots=True, kw_only=True)
class BaseStep:
    """One blank. `label` stands beside it, and `about` says the same in words.

    `hint` gives the method where no formula can, and `why` adds to the worked solution.
    """

    id: str
    label: str
    about: str = ""
    hint: str = ""
    why: str = ""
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
    """`message` says why a wrong option is wrong, and `mistake` names the misconception.

    In a conclusion, `when` is the condition on earlier steps under which this option follows.
    """

    text: str
    correct: bool = False
    mistake: str = ""
    message: str = ""
    when: Formula | None = None
    accepted: bool = False

    @property
    def earns_credit(self) -> bool:
        return self.correct or self.accepted


@dataclass(slots=True, kw_only=True)
class ChoiceStep(BaseStep):
    """A conclusion lists the steps that are its `reasons`, and earns nothing without them."""

    type: ClassVar[str] = "choice"
    options: Sequence[Option]
    reasons: Sequence[str] = ()

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def right_letter(self) -> str:
        return next(letter for letter, option in self.lettered.items() if option.correct)


@dataclass(slots=True)
class Pick:
    """One thing to tick. `key` is how it is typed, and `target` its place in a figure.

    Picks with a `part`, such as one path, answer a question of their own within the step.
    """

    key: str
    text: str
    target: str = ""
    group: str = ""
    part: str = ""


@dataclass(slots=True)
class WrongPicks:
    name: str
    keys: Collection[str]
    message: str


@dataclass(slots=True, kw_only=True)
class SelectionStep(BaseStep):
    """Its value in the graph is a whole number with a bit for each pick, for later steps to use."""

    type: ClassVar[str] = "selection"
    uses: ClassVar[tuple[str, ...]] = ()
    picks: Sequence[Pick]
    right: Collection[str]
    wrong: Sequence[WrongPicks] = ()
    formula: Formula = field(init=False)
    mistakes: Sequence[Mistake] = field(init=False)

    def __post_init__(self) -> None:
        self.right = self.in_order(self.right)
        wrong = (WrongPicks(w.name, self.in_order(w.keys), w.message) for w in self.wrong)
        # On some variants a wrong rule picks rightly, and then there is nothing to diagnose.
        self.wrong = [picks for picks in wrong if picks.keys and picks.keys != self.right]
        self.formula = Number(self.value_of(self.right))
        self.mistakes = [
            Mistake(picks.name, Number(self.value_of(picks.keys)), picks.message)
            for picks in self.wrong
        ]

    def in_order(self, keys: Iterable[str]) -> tuple[str, ...]:
        wanted = set(keys) or {NONE_OF_THEM}
        return tuple([pick.key for pick in self.picks if pick.key in wanted])

    def value_of(self, keys: Collection[str]) -> Q:
        return Q(sum([1 << place for place, pick in enumerate(self.picks) if pick.key in keys]))

    def feeding(self, build: Callable[[list[str]], Formula], how: str = "") -> Formula:
        """A later step's formula, built from whatever was picked. `how` is its hint."""

        def from_value(value: int) -> Formula:
            picked = [pick.key for place, pick in enumerate(self.picks) if value >> place & 1]
            return build([key for key in picked if key != NONE_OF_THEM])

        return FromPicks(self.id, from_value(int(self.value_of(self.right))), how, from_value)


@dataclass(slots=True)
class WrongProduct:
    name: str
    terms: Sequence[Term]
    message: str


@dataclass(slots=True, kw_only=True)
class FormulaStep(BaseStep):
    """The joint distribution of the graph's variables, to be written as a product.

    `parents_picked` has the earlier selections that ask for a variable's parents, by step.
    """

    type: ClassVar[str] = "formula"
    graph: Graph
    own_tables_only: bool = False
    wrong: Sequence[WrongProduct] = ()
    parents_picked: Mapping[str, str] = field(default_factory=dict)


type Step = NumericStep | ChoiceStep | SelectionStep | FormulaStep
ValuedStep = NumericStep | SelectionStep
"""A step whose value later steps can use."""

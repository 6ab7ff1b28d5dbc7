"""The step graph itself, and the calls with which a kind builds it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.errors import NoValue, OutOfRange, UnsuitableNumbers
from engine.formulas.tree import Formula, Name, Undefined
from engine.problems.figures import Figure
from engine.problems.precision import Precision
from engine.problems.steps import (
    ChoiceStep,
    Given,
    Mistake,
    Mixup,
    NumberType,
    NumericStep,
    Option,
    SelectionStep,
    Step,
    ValuedStep,
)
from engine.rationals import Q, exactly


@dataclass
class Problem:
    """A student sees the title, text, figures, question and steps' labels, and nothing else.

    >>> problem = Problem()
    >>> rain = problem.given("rain", Q(1, 5), "P(r)", "the chance of rain")
    >>> dry = problem.step("dry", "P(d)", 1 - rain, final=True)
    >>> str(problem.values["dry"])
    '4/5'
    """

    title: str = ""
    text: str = ""
    figures: list[Figure] = field(default_factory=list)
    question: str = ""
    explanation: str = ""
    passage: str = ""
    precision: Precision = field(default_factory=Precision)
    working_required: bool = False
    arithmetic_allowed: bool = True
    givens: dict[str, Given] = field(default_factory=dict)
    mixups: list[Mixup] = field(default_factory=list)
    graph: dict[str, Step] = field(default_factory=dict)
    steps: dict[str, Step] = field(default_factory=dict)
    """The steps of the graph that have a blank: all but those that the author hides."""
    values: dict[str, Q] = field(default_factory=dict)
    """The true value of every given, and of every step that has one: the key."""

    def given(self, name: str, value: Q, symbol: str, where: str) -> Name:
        self.givens[name] = Given(name, value, symbol, where)
        self.values[name] = value
        return Name(name)

    def step(
        self,
        id: str,
        symbol: str,
        formula: Formula,
        about: str = "",
        mistakes: Sequence[Mistake] = (),
        *,
        type: NumberType = NumberType.PROBABILITY,
        final: bool = False,
    ) -> Name:
        """Add a numeric step labelled with its symbol, and return it for later formulas."""
        step = NumericStep(
            id=id,
            label=f"${symbol}$",
            symbol=symbol,
            formula=formula,
            about=about,
            mistakes=mistakes,
            type=type,
            final=final,
        )
        self.add(step)
        return Name(id)

    def conclude(
        self, id: str, label: str, options: Sequence[Option], reasons: Sequence[str], hint: str
    ) -> None:
        """Add a final choice, whose right option is the one whose `when` holds."""
        for option in options:
            option.correct = bool(option.when and option.when.evaluate(self.values))
            if option.correct:
                option.mistake = option.message = ""
        if sum(option.correct for option in options) != 1:
            raise UnsuitableNumbers(f"With these numbers, step {id} has no single answer.")
        about = "It earns credit only if the steps that lead to it do."
        self.add(
            ChoiceStep(
                id=id,
                label=label,
                about=about,
                hint=hint,
                options=options,
                reasons=reasons,
                final=True,
            )
        )

    def add(self, step: Step) -> None:
        if isinstance(step, NumericStep):
            self.values[step.id] = self._key_of(step)
        elif isinstance(step, SelectionStep):
            self.values[step.id] = step.value_of(step.right)
        self.graph[step.id] = self.steps[step.id] = step

    @property
    def numeric_steps(self) -> list[NumericStep]:
        return [step for step in self.graph.values() if isinstance(step, NumericStep)]

    @property
    def valued_steps(self) -> list[ValuedStep]:
        return [step for step in self.graph.values() if isinstance(step, ValuedStep)]

    @property
    def finals(self) -> list[Step]:
        return [step for step in self.steps.values() if step.final]

    @property
    def numeric_answer(self) -> tuple[Q, ...]:
        """The keys of the final steps that are numbers."""
        return tuple(self.values[step.id] for step in self.numeric_steps if step.final)

    def number_of(self, step_id: str) -> int:
        """What a student calls the step: its place in the list, from 1."""
        return list(self.steps).index(step_id) + 1

    def _key_of(self, step: NumericStep) -> Q:
        try:
            key = step.formula.evaluate(self.values)
        except Undefined as error:
            raise NoValue(f"Step {step.id} has no value. {error}") from None
        if not step.type.allows(key):
            raise OutOfRange(
                f"Step {step.id} comes to {exactly(key)}, which is not a {step.type}. "
                "Mend its formula, or set its `type` to number."
            )
        return key

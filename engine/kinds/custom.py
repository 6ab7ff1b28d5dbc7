import re
from typing import Annotated

from pydantic import Field

from engine.errors import InputError, Path, quoted, under, unknown
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import plain, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType, NumericStep
from engine.rationals import ONE
from engine.scenes.values import Conditions, NamedValues, read_formula, require
from engine.templates.dice import Dice
from engine.templates.fields import (
    Amount,
    AnyCase,
    FormulaText,
    Identifier,
    Label,
    Labels,
    NotNegative,
    Part,
    Prose,
)
from engine.templates.kind import Kind
from engine.templates.placeholders import Names, fill, mentioned

_WORDS = re.compile(r"[^\W_][^_$*`\\]{0,39}")


class MistakeSpec(Part):
    """A wrong formula.

    message: What gives this number, and what to look at. Not the key.
    """

    formula: FormulaText
    message: Prose | None = None


class StepSpec(Part):
    """One blank.

    id: A name that later formulas can use.
    label: What stands beside the blank, such as $P(a, b)$.
    formula: The key, from the values and earlier steps, with + - * / ^, abs, min, max,
        factorial and choose(n, k).
    about: The label in words.
    hint: A first hint of your own.
    final: Whether it is a final answer. If none is, the last step is.
    mistakes: Wrong formulas that students use, by name.
    """

    id: Identifier
    label: FormulaText | None = None
    formula: FormulaText
    about: FormulaText | None = None
    hint: FormulaText | None = None
    type: Annotated[NumberType, AnyCase] = NumberType.PROBABILITY
    weight: NotNegative = Amount(ONE)
    final: bool = False
    mistakes: Annotated[dict[Label, MistakeSpec], Field(max_length=30)] = {}


class Custom(Kind):
    """Any calculation of your own, such as a binomial, as named values and formulas.

    values: The given numbers, by name. The text shows one as {{ name }}.
    require: Conditions that the values must meet, such as a < b.
    show: Values to list in a table. By default, the drawn ones that the text leaves out.
    steps: The steps, in order.
    explanation: Shown with the solution.
    """

    usual_title = "A calculation"
    screens_guesses = False

    values: NamedValues = {}
    require: Conditions = []
    show: Labels | None = None
    steps: Annotated[list[StepSpec], Field(min_length=1, max_length=100)]
    explanation: Prose | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        self._add_givens(problem)
        # Conditions on the values come first: they may be what keeps a step from dividing by 0.
        require(self.require, problem.values, later=[spec.id for spec in self.steps])
        if not any(spec.weight.value for spec in self.steps):
            raise InputError("At least one step needs a weight above 0.", "steps")
        if not any(spec.final for spec in self.steps):
            self.steps[-1].final = True
        for position, spec in enumerate(self.steps):
            step = self._step(problem, spec, ("steps", position))
            with under("steps", position, "formula"):
                problem.add(step)
        require(self.require, problem.values)
        self._show_values(problem)
        problem.explanation = fill(self.explanation or "", self.values, "explanation")
        return self.values

    def _add_givens(self, problem: Problem) -> None:
        """Text such as “$P(a) = {{ a }}$” gives a value its symbol."""
        for name, amount in self.values.items():
            stated = re.search(rf"\$([^$=]{{1,60}}?) *= *{_placeholder(name)}\$", self.text or "")
            symbol = stated[1] if stated else word(name.replace("_", " "))
            problem.given(name, amount.value, symbol, _where(name, self.text or ""))
            problem.givens[name].is_nameless = not stated

    def _step(self, problem: Problem, spec: StepSpec, path: Path) -> NumericStep:
        if spec.id in problem.values:
            raise InputError(f"The name {quoted(spec.id)} is already in use.", *path, "id")
        formula = read_formula(spec.formula, problem.values, (*path, "formula"))
        mistakes = []
        for name, mistake in spec.mistakes.items():
            at = (*path, "mistakes", name)
            # A wrong formula may build on the right one, as in `1 - posterior`.
            text = f"({spec.formula})".join(re.split(rf"\b{spec.id}\b", mistake.formula))
            message = mistake.message or f"This is the result of a known slip: {plain(name)}."
            mistakes.append(
                Mistake(
                    name,
                    read_formula(text, problem.values, (*at, "formula")),
                    fill(message, self.values, *at, "message"),
                )
            )
        label = fill(spec.label or plain(spec.id), self.values, *path, "label")
        maths = re.fullmatch(r"\$([^$]+)\$", label)
        return NumericStep(
            id=spec.id,
            label=label,
            about=fill(spec.about or "", self.values, *path, "about"),
            hint=fill(spec.hint or "", self.values, *path, "hint"),
            symbol=maths[1] if maths else word(label if _WORDS.fullmatch(label) else spec.id),
            formula=formula,
            mistakes=mistakes,
            type=spec.type,
            weight=spec.weight.value,
            final=spec.final,
        )

    def _show_values(self, problem: Problem) -> None:
        """List the numbers that a student could not otherwise know."""
        if self.show is None:
            told = mentioned(" ".join([self.text or "", *(s.label or "" for s in self.steps)]))
            self.show = [
                name
                for name, amount in self.values.items()
                if name not in told and (amount.drawn or not self.text)
            ]
        rows = []
        for name in self.show:
            if name not in self.values:
                raise InputError(unknown("value", name, self.values), "show")
            problem.givens[name].is_nameless = False
            rows.append(
                Row([f"${problem.givens[name].symbol}$"], [Entry(str(self.values[name]), name)])
            )
        if rows:
            problem.figures.append(Table("", ["Given"], ["Value"], rows))


def _placeholder(name: str) -> str:
    return rf"\{{\{{ *{name} *(?:\|[^}}]*)?\}}\}}"


def _where(name: str, text: str) -> str:
    """Points to a value by the words on each side of its placeholder."""
    if placeholder := re.search(_placeholder(name), text):
        before = "".join(re.findall(r"(?:\b[^\W_]+\s){1,4}$", text[: placeholder.start()][-100:]))
        after = "".join(re.findall(r"^(?:\s[^\W_]+){1,5}", text[placeholder.end() :]))
        if before or after:
            alike = rf"{before}\{{\{{[^{{}}]*\}}\}}{after}"
            is_again = re.search(alike, text[: placeholder.start()])
            which = (
                "the later "
                if is_again
                else "the first " * bool(re.search(alike, text[placeholder.end() :]))
            )
            return f"the number in {which}“{before}…{after}”"
    return "given in the problem"

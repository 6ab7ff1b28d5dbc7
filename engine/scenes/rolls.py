"""An event on the faces of some dice."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from engine.errors import InputError, UnsuitableNumbers
from engine.formulas import tree
from engine.problems.notation import listing, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType, NumericStep
from engine.rationals import Q
from engine.templates.dice import Dice
from engine.templates.fields import OR_ONE, AnyCase, OneOrMore, Part, Whole

Measure = Literal["total", "highest", "lowest", "spread"]
Test = Literal["at least", "at most", "exactly", "odd", "even"]

_ONE_SIDED: list[Test] = ["at least", "at most"]
_MEASURES: dict[Measure, Callable[[Sequence[int]], int]] = {
    "total": sum,
    "highest": max,
    "lowest": min,
    "spread": lambda faces: max(faces) - min(faces),
}
_TESTS: dict[Test, Callable[[int, int], bool]] = {
    "at least": lambda result, value: result >= value,
    "at most": lambda result, value: result <= value,
    "exactly": lambda result, value: result == value,
    "odd": lambda result, _: result % 2 == 1,
    "even": lambda result, _: result % 2 == 0,
}
_OPPOSITES: dict[Measure, Measure] = {"highest": "lowest", "lowest": "highest"}
_WORDS = {
    "total": "the total",
    "highest": "the highest face",
    "lowest": "the lowest face",
    "spread": "the gap between the highest and lowest faces",
}
_ORDER_IGNORED = "This counts rolls such as (1, 2) and (2, 1) as one. They are different outcomes."


class Roll(Part):
    """A roll of one to three dice.

    sides: How many faces each die has.
    measure: What is taken from the faces.
    value: What the test compares it with.
    """

    sides: (
        Annotated[
            list[Annotated[Whole, Field(ge=2, le=20)]],
            OneOrMore,
            OR_ONE,
            Field(min_length=1, max_length=3),
        ]
        | None
    ) = None
    measure: Annotated[Measure, AnyCase] | None = None
    test: Annotated[Test, AnyCase] | None = None
    value: Whole | None = None

    def pose(self, problem: Problem, dice: Dice) -> None:
        sides = self.sides = self.sides or sorted(
            dice.pick([4, 6, 8, 10, 12, 20]) for _ in range(2)
        )
        measures = list(_MEASURES)[: None if sides[1:] else 1]
        self.measure = self.measure or dice.pick(measures)
        self.test = self.test or dice.pick(_ONE_SIDED)
        if self.measure == "spread" and len(sides) == 1:
            raise InputError("A spread needs two dice.", "dice", "measure")
        rolls = list(product(*(range(1, count + 1) for count in sides)))
        results = [_MEASURES[self.measure](roll) for roll in rolls]
        has_value = self.test not in ("odd", "even")
        if self.value is None and has_value:
            self.value = dice.pick(sorted(set(results))[1:-1] or results)
        test, value = _TESTS[self.test], self.value or 0
        hits = [roll for roll, result in zip(rolls, results, strict=True) if test(result, value)]
        if not hits:
            raise UnsuitableNumbers("No roll gives this result.", "dice")

        named = listing(f"one with {count} faces" for count in sides)
        named = f"with {sides[0]} faces each" if len(set(sides)) == 1 else named
        several = len(sides) > 1
        problem.text = (
            f"You roll {len(sides)} fair dice, {named}. The faces of each are numbered from 1."
            if several
            else f"You roll a fair die, whose {sides[0]} faces are numbered from 1."
        )
        result = _WORDS[self.measure] if several else "the roll"
        problem.question = (
            f"How likely is it that {result} is {self.test}{f' {value}' * has_value}?"
        )
        faces = [
            problem.given(f"faces_{n}", Q(count), f"d_{n}", f"the number of faces of die {n}")
            for n, count in enumerate(sides, 1)
        ]
        message = "This adds the faces. Each face of one die can go with each face of another."
        outcomes = problem.step(
            "outcomes",
            f"N({word('all')})",
            tree.product(faces),
            "How many equally likely outcomes there are",
            [
                Mistake("sizes_added", tree.total(faces), message),
                Mistake("order_ignored", tree.Number(Q(_unordered(rolls))), _ORDER_IGNORED),
            ]
            * several,
            type=NumberType.COUNT,
        )
        slips = {
            "order_ignored": (_unordered(hits), _ORDER_IGNORED),
            "boundary_left_out": (
                len(hits) - results.count(value) * (self.test in _ONE_SIDED),
                f"This leaves out the rolls that give exactly {value}.",
            ),
        }
        if other := _OPPOSITES.get(self.measure):
            slips["other_extreme"] = (
                sum(test(_MEASURES[other](roll), value) for roll in rolls),
                f"This counts the rolls by {_WORDS[other]}. The question is about {result}.",
            )
        if (self.measure, self.test) in (("lowest", "at most"), ("highest", "at least")):
            slips["overlap_counted_twice"] = (
                sum(test(face, value) for roll in rolls for face in roll),
                "This counts for each die in turn, so a roll in which several will do is counted "
                "more than once.",
            )
        first_faces = [roll[0] for roll in hits]
        tallies = (
            [first_faces.count(face) for face in sorted(set(first_faces))]
            if several
            else [len(hits)]
        )
        problem.add(
            NumericStep(
                id="favourable",
                label=f"$N({word('event')})$",
                symbol=f"N({word('event')})",
                about="How many of them are in the event",
                hint="Take each face of the first die in turn, and count the ways to finish.",
                why="(a term for each face of the first die)" * (len(tallies) > 1),
                formula=tree.total(tree.Number(Q(tally)) for tally in tallies),
                mistakes=[
                    Mistake(name, tree.Number(Q(count)), message)
                    for name, (count, message) in slips.items()
                    if 0 < count != len(hits)
                ],
                type=NumberType.COUNT,
            )
        )
        possible = set(results)
        evenly = Q(sum(test(result, value) for result in possible), len(possible))
        message = f"This takes each value of {result} as equally likely. Some come up in more ways."
        problem.step(
            "chance",
            probability(word("event")),
            tree.Name("favourable") / outcomes,
            mistakes=[Mistake("results_equally_likely", tree.Number(evenly), message)] * several,
            final=True,
        )


def _unordered(rolls: Iterable[tuple[int, ...]]) -> int:
    return len({tuple(sorted(roll)) for roll in rolls})

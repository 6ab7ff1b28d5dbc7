"""A joint table as a template describes it, and what the kinds that are set on one share."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from engine.errors import InputError, unknown
from engine.problems.problem import Problem
from engine.scenes.table_stories import TABLE_STORIES
from engine.templates.dice import Dice
from engine.templates.fields import (
    IF_MAPPING,
    IF_SCALAR,
    Count,
    Distribution,
    Label,
    Labels,
    Part,
    Whole,
    by_shape,
    short_form,
)
from engine.templates.kind import Kind

MOST_CELLS = 256

type Variables = dict[str, list[str]]
type Shapes = Mapping[int, Sequence[tuple[int, ...]]]
Conditions = Annotated[dict[Label, Annotated[Labels, Field(min_length=1)]], Field(min_length=1)]
"""For some variables, a state, a list of states, or `not` and a state."""

# Each has 12 or 16 cells, so that variants are about as much work as each other.
USUAL_SHAPES: Shapes = {
    2: [(3, 4), (4, 3), (4, 4)],
    3: [(2, 2, 3), (2, 3, 2), (3, 2, 2), (2, 2, 4), (4, 2, 2)],
}


def _flattened(values: object) -> object:
    if isinstance(values, list) and all(isinstance(row, list) for row in values):
        return [value for row in values for value in row]
    return values


class TableSpec(Part):
    """A joint table.

    variables: How many variables to draw, or each one's name and states.
    values: The probabilities, with the last variable fastest. An empty cell takes the rest. If
        all are empty, they are drawn.
    """

    variables: (
        Annotated[
            Annotated[Whole, Field(ge=2, le=3), IF_SCALAR]
            | Annotated[
                dict[Label, Annotated[Labels, Field(min_length=2)]], Field(min_length=2), IF_MAPPING
            ],
            by_shape("how many variables to draw, or {name: [states]}"),
        ]
        | None
    ) = None
    values: Annotated[Distribution, BeforeValidator(_flattened), short_form("array")] | None = None


class CountedTableSpec(TableSpec):
    """A joint table of probabilities or of counts.

    counts: Counts, in place of probabilities.
    """

    counts: Annotated[list[Count], BeforeValidator(_flattened), short_form("array")] | None = None


class TableKind(Kind):
    """A kind that is set on a joint table.

    table: The joint table.
    """

    stories: ClassVar[Collection[str]] = TABLE_STORIES

    table: TableSpec | None = None

    def settle_variables(
        self,
        problem: Problem,
        dice: Dice,
        shapes: Shapes = USUAL_SHAPES,
        *,
        counted: bool = False,
        **named: Sequence[str],
    ) -> tuple[TableSpec, Variables]:
        """Tell the story, and draw the variables if need be. `named` lists those that keys name."""
        spec = self.table = self.table or (CountedTableSpec() if counted else TableSpec())
        story = self.pick_story(TABLE_STORIES, dice, free=not isinstance(spec.variables, dict))
        if not isinstance(spec.variables, dict):
            has_numbers = spec.values or getattr(spec, "counts", None)
            for key in (key for key, names in {**named, "table": has_numbers}.items() if names):
                raise InputError("This needs a `table` that names its `variables`.", key)
            shape = dice.pick({**USUAL_SHAPES, **shapes}[spec.variables or dice.pick([*shapes])])
            names = dice.sample(list(story.variables), len(shape))
            spec.variables = {
                name: list(story.variables[name][:size])
                for name, size in zip(names, shape, strict=True)
            }
        for key, names_used in named.items():
            for name in (name for name in names_used if name not in spec.variables):
                raise InputError(unknown("variable", name, spec.variables), key)
        if (size := math.prod(map(len, spec.variables.values()))) > MOST_CELLS:
            raise InputError(f"A table can have {MOST_CELLS} cells, not {size}.", "table")
        problem.title = story.title or problem.title
        problem.text = story.text(counted=counted)
        return spec, spec.variables

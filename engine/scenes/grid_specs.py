"""A search on a grid as a template describes it, and the drawing of what it leaves out."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.errors import ImpossibleEvidence, InputError, unknown
from engine.rationals import Q
from engine.scenes.grids import Cell, Sensor, cells_of
from engine.templates.dice import Dice
from engine.templates.fields import (
    IF_LIST,
    IF_SCALAR,
    Amount,
    AnyCase,
    Label,
    Labels,
    Part,
    Probability,
    Whole,
    amounts,
    as_distribution,
    by_shape,
)
from engine.templates.kind import Kind

LONGEST_SIDE = 30
MOST_READINGS = 30
MOST_ASKED = 100

_USUAL_GRIDS = [[4, 3], [4, 4], [5, 3], [3, 4]]
_USUAL_COLOURS = {
    2: ["red", "green"],
    3: ["red", "yellow", "green"],
    4: ["red", "orange", "yellow", "green"],
}
# Drawn probes cut the grid into about as many regions for every student.
_REGIONS_FOR_TWO_PROBES = (5, 6)
_PLACINGS_TRIED = 100

Pair = Annotated[
    list[Annotated[Whole, Field(ge=1, le=LONGEST_SIDE)]], Field(min_length=2, max_length=2)
]


class ReadingSpec(Part):
    """A probe.

    at: Its column and row, from 1.
    colour: What it shows. Left empty, this is drawn.
    """

    at: Pair
    colour: Label | None = None


class NextReading(Part):
    """A further probe, whose colour is to be predicted.

    at: Its column and row, from 1.
    """

    at: Pair | None = None
    colour: Label | None = None


@dataclass(frozen=True)
class Search:
    """A search with nothing left to draw. `prior` lists the cells row by row."""

    columns: int
    sensor: Sensor
    prior: dict[Cell, Q]
    is_uniform: bool
    readings: list[tuple[Cell, str]]
    belief: dict[Cell, Q]
    asked: list[Cell]


class SearchKind(Kind):
    """A kind that is set on a grid.

    grid: Columns and rows.
    colours: The colours that the sensor can show.
    sensor: From each least distance, the chance of each colour.
    prior: Uniform, uneven, or a probability for each cell.
    readings: How many readings to draw, or each one.
    ask: How many cells to ask about, or each one's column and row.
    """

    grid: Pair | None = None
    colours: Annotated[Labels, Field(min_length=2, max_length=10)] | None = None
    sensor: Annotated[dict[Whole, list[Probability]], Field(max_length=60)] | None = None
    prior: (
        Annotated[
            Annotated[Literal["uniform", "uneven"], AnyCase, IF_SCALAR]
            | Annotated[
                list[list[Probability]], Field(min_length=1, max_length=LONGEST_SIDE), IF_LIST
            ],
            by_shape("uniform, uneven, or one list of probabilities for each row"),
        ]
        | None
    ) = None
    readings: Annotated[
        Annotated[Whole, Field(ge=1, le=MOST_READINGS), IF_SCALAR]
        | Annotated[list[ReadingSpec], Field(min_length=1, max_length=MOST_READINGS), IF_LIST],
        by_shape("how many readings to draw, or a list such as [{at: [1, 1], colour: red}]"),
    ] = 2
    ask: Annotated[
        Annotated[Whole, Field(ge=1, le=MOST_ASKED), IF_SCALAR]
        | Annotated[list[Pair], Field(min_length=1, max_length=MOST_ASKED), IF_LIST],
        by_shape("how many cells to ask about, or a list such as [[1, 1], [2, 3]]"),
    ] = 2

    def settle(self, dice: Dice) -> Search:
        columns, rows = self._settle_grid(dice)
        sensor = self._settle_sensor(dice)
        prior = self._settle_prior(columns, rows, dice)
        readings = self._settle_readings(sensor, prior, dice)
        if not (belief := sensor.belief(prior, readings)):
            raise ImpossibleEvidence("These readings are impossible for every cell.", "readings")
        asked = self._settle_ask(belief, dice)
        return Search(columns, sensor, prior, self.prior is None, readings, belief, asked)

    def _settle_grid(self, dice: Dice) -> list[int]:
        if self.grid is None and isinstance(self.prior, list):
            self.grid = [len(self.prior[0]), len(self.prior)]
        if self.grid is None:
            named = [r.at for r in self.readings] if isinstance(self.readings, list) else []
            named += self.ask if isinstance(self.ask, list) else []
            self.grid = [max(side) for side in zip(dice.pick(_USUAL_GRIDS), *named, strict=True)]
        return self.grid

    def _settle_sensor(self, dice: Dice) -> Sensor:
        width = len(next(iter(self.sensor.values()))) if self.sensor else 4
        self.colours = colours = self.colours or _USUAL_COLOURS.get(width)
        if not colours:
            raise InputError(f"Name the sensor's {width} `colours`.", "sensor")
        if not self.sensor:
            starts = [0, *range(1, 2 * len(colours) - 2, 2)]
            self.sensor = {
                start: _draw_row(band, len(colours), dice) for band, start in enumerate(starts)
            }
        self.sensor = dict(sorted(self.sensor.items()))
        if min(self.sensor) != 0:
            raise InputError("The sensor's distances must start from 0.", "sensor")
        chances = []
        for start, row in self.sensor.items():
            if len(row) != len(colours):
                message = f"This needs one number for each colour: {len(colours)}, not {len(row)}."
                raise InputError(message, "sensor", str(start))
            chances.append(
                dict(zip(colours, as_distribution(row, "sensor", str(start)), strict=True))
            )
        return Sensor(list(self.sensor), chances)

    def _settle_prior(self, columns: int, rows: int, dice: Dice) -> dict[Cell, Q]:
        cells = cells_of(columns, rows)
        if self.prior == "uneven":
            drawn = amounts(dice.distribution(len(cells), 10 ** len(str(4 * len(cells)))))
            self.prior = [drawn[y * columns : (y + 1) * columns] for y in range(rows)]
        if not isinstance(self.prior, list):
            self.prior = None
            return dict.fromkeys(cells, Q(1, len(cells)))
        if [len(row) for row in self.prior] != [columns] * rows:
            raise InputError(f"This grid needs {rows} rows of {columns} numbers each.", "prior")
        listed = [amount for row in self.prior for amount in row]
        return dict(zip(cells, as_distribution(listed, "prior"), strict=True))

    def _settle_readings(
        self, sensor: Sensor, prior: dict[Cell, Q], dice: Dice
    ) -> list[tuple[Cell, str]]:
        cells = list(prior)
        if isinstance(self.readings, int):
            probes = _draw_probes(sensor, cells, self.readings, dice)
            self.readings = [ReadingSpec.model_construct(at=list(probe)) for probe in probes]
        hidden_at = None
        readings = []
        for position, reading in enumerate(self.readings):
            at = on_grid(reading.at, prior, "readings", position)
            if reading.colour is None:
                # Colours come from a real hiding place, so they are possible together.
                hidden_at = hidden_at or dice.weighted(cells, list(prior.values()))
                reading.colour = sensor.read(hidden_at, at, dice)
            if reading.colour not in sensor.chances[0]:
                message = unknown("colour", reading.colour, sensor.chances[0])
                raise InputError(message, "readings", position)
            readings.append((at, reading.colour))
        return readings

    def _settle_ask(self, belief: dict[Cell, Q], dice: Dice) -> list[Cell]:
        if isinstance(self.ask, int):
            shuffled = dice.sample(list(belief), len(belief))
            one_of_each_value = {belief[cell]: cell for cell in shuffled if belief[cell]}
            preferred = dict.fromkeys([*one_of_each_value.values(), *shuffled])
            self.ask = [list(cell) for cell in sorted(list(preferred)[: self.ask])]
        asked = [on_grid(pair, belief, "ask", position) for position, pair in enumerate(self.ask)]
        if len(set(asked)) < len(asked):
            raise InputError("One cell is asked about twice.", "ask")
        return asked


def _draw_row(band: int, colours: int, dice: Dice) -> list[Amount]:
    """Chances that peak at the band's own colour and fall away on each side."""
    falling = sorted(dice.distribution(colours, 100, least=2), reverse=True)
    by_nearness = sorted(range(colours), key=lambda colour: abs(colour - band))
    return amounts([falling[by_nearness.index(colour)] for colour in range(colours)])


def _draw_probes(sensor: Sensor, cells: list[Cell], count: int, dice: Dice) -> list[Cell]:
    if count > len(cells):
        raise InputError(f"The grid has only {len(cells)} cells to probe.", "readings")
    probes = dice.sample(cells, count)
    for _ in range(_PLACINGS_TRIED if count == 2 else 0):
        if len(sensor.regions(cells, probes)) in _REGIONS_FOR_TWO_PROBES:
            break
        probes = dice.sample(cells, count)
    return probes


def on_grid(pair: list[int], cells: dict[Cell, Q], *path: str | int) -> Cell:
    x, y = pair
    if (x, y) not in cells:
        columns, rows = max(cells)
        raise InputError(f"{pair} is off the grid of {columns} columns and {rows} rows.", *path)
    return x, y

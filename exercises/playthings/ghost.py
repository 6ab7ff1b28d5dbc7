"""The Ghostbusters game: probe, watch the heat map, bust."""

from dataclasses import dataclass

from engine.rationals import Q
from engine.scenes.grids import Cell, Sensor, cells_of
from engine.templates.dice import Dice
from exercises.playthings.controls import Controls, seed_of

COLUMNS, ROWS = 7, 5
MOST_PROBES = 60
COLOURS = ["red", "orange", "yellow", "green"]
SENSOR = Sensor(
    [0, 1, 3, 5],
    [
        {colour: Q(percent, 100) for colour, percent in zip(COLOURS, row, strict=True)}
        for row in [(76, 16, 6, 2), (14, 62, 18, 6), (4, 17, 61, 18), (1, 6, 21, 72)]
    ],
)
_CELLS = {f"{x}.{y}": (x, y) for x, y in cells_of(COLUMNS, ROWS)}


@dataclass(frozen=True)
class Spot:
    """`heat` is its chance as a share of the highest, and `colour` its latest reading."""

    key: str
    cell: Cell
    chance: Q
    heat: Q
    colour: str


@dataclass(frozen=True)
class Hunt:
    """`ghost` is None until a cell has been busted."""

    seed: int
    probes: list[str]
    rows: list[list[Spot]]
    last: Spot | None
    best: Spot
    busted: Spot | None
    ghost: Cell | None
    sensor: list[tuple[str, list[Q]]]


def show(controls: Controls) -> Hunt:
    """The seed hides the ghost and rolls each probe, so replaying the probes replays the game."""
    seed, controls = seed_of(controls), {} if "again" in controls else controls
    probes = [key for key in controls.get("probes", "").split() if key in _CELLS]
    clicked = controls.get("cell", "")
    is_bust = controls.get("tool") == "bust" and clicked in _CELLS
    probes = (probes + [clicked] * (clicked in _CELLS and not is_bust))[:MOST_PROBES]

    dice = Dice(seed)
    ghost = dice.pick(list(_CELLS.values()))
    readings = [(_CELLS[key], SENSOR.read(ghost, _CELLS[key], dice)) for key in probes]
    belief = SENSOR.belief(dict.fromkeys(_CELLS.values(), Q(1, len(_CELLS))), readings)
    highest, colours = max(belief.values()), dict(readings)
    spots = {
        key: Spot(key, cell, belief[cell], belief[cell] / highest, colours.get(cell, ""))
        for key, cell in _CELLS.items()
    }
    listed = list(spots.values())
    return Hunt(
        seed=seed,
        probes=probes,
        rows=[listed[start : start + COLUMNS] for start in range(0, len(listed), COLUMNS)],
        last=spots[probes[-1]] if probes else None,
        best=max(listed, key=lambda spot: spot.chance),
        busted=spots[clicked] if is_bust else None,
        ghost=ghost if is_bust else None,
        sensor=[
            (name, [*row.values()])
            for name, row in zip(SENSOR.band_names, SENSOR.chances, strict=True)
        ],
    )

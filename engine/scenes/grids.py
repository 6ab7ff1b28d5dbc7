"""A grid that hides something, and a sensor whose colour hints at how far away it is."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.rationals import ONE, ZERO, Q
from engine.templates.dice import Dice

type Cell = tuple[int, int]
type Distance = Callable[[Cell, Cell], int]
type Bands = tuple[int, ...]


def manhattan(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def chebyshev(one: Cell, other: Cell) -> int:
    """The distance if a diagonal move were one step."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def cells_of(columns: int, rows: int) -> list[Cell]:
    return [(x, y) for y in range(1, rows + 1) for x in range(1, columns + 1)]


@dataclass(frozen=True)
class Sensor:
    """`starts` holds the least distance of each band, and `chances` each band's row."""

    starts: Sequence[int]
    chances: Sequence[dict[str, Q]]

    def bands(self, cell: Cell, probes: Sequence[Cell], distance: Distance = manhattan) -> Bands:
        """The band in which the cell lies, for each probe."""
        return tuple([bisect_right(self.starts, distance(cell, probe)) - 1 for probe in probes])

    def read(self, cell: Cell, probe: Cell, dice: Dice) -> str:
        """The colour that a probe shows, with the target in this cell."""
        chances = self.chances[self.bands(cell, [probe])[0]]
        return dice.weighted(list(chances), list(chances.values()))

    def regions(
        self, cells: Sequence[Cell], probes: Sequence[Cell], distance: Distance = manhattan
    ) -> dict[Bands, list[Cell]]:
        """The cells, grouped so that no readings can tell apart two cells of one group."""
        found: dict[Bands, list[Cell]] = {}
        for cell in cells:
            found.setdefault(self.bands(cell, probes, distance), []).append(cell)
        return found

    @cached_property
    def band_names(self) -> list[str]:
        ends = [following - 1 for following in self.starts[1:]]
        closed = [
            str(start) if start == end else f"{start}–{end}"
            for start, end in zip(self.starts, ends, strict=False)
        ]
        return [*closed, f"{self.starts[-1]} or more"]

    def joint(
        self,
        prior: dict[Cell, Q],
        readings: Sequence[tuple[Cell, str]],
        distance: Distance = manhattan,
    ) -> dict[Cell, Q]:
        """For every cell, the chance that it is the one and that these colours show."""
        joint = {}
        for bands, cells in self.regions(list(prior), [at for at, _ in readings], distance).items():
            likelihood = ONE
            for band, (_, colour) in zip(bands, readings, strict=True):
                likelihood *= self.chances[band][colour]
            joint.update({cell: prior[cell] * likelihood for cell in cells})
        return joint

    def belief(
        self,
        prior: dict[Cell, Q],
        readings: Sequence[tuple[Cell, str]],
        distance: Distance = manhattan,
    ) -> dict[Cell, Q]:
        """The posterior of every cell. It is empty if the readings are impossible."""
        joint = self.joint(prior, readings, distance)
        evidence = sum(joint.values(), ZERO)
        return {cell: joint[cell] / evidence for cell in prior} if evidence else {}

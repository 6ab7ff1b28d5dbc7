"""Things to play with in a chapter. Each turns its controls into a picture, by the engine.

None keeps any state: all of it is in the controls, which a page sends back with each change.
"""

from collections.abc import Callable
from dataclasses import dataclass

from exercises.playthings import calculator, ghost, network, samplers
from exercises.playthings.controls import Controls


@dataclass(frozen=True)
class Plaything:
    name: str
    title: str
    show: Callable[[Controls], object]


PLAYTHINGS = {
    plaything.name: plaything
    for plaything in [
        Plaything("calculator", "A thousand cases", calculator.show),
        Plaything("ghost", "Hunt the ghost", ghost.show),
        Plaything("network", "Watch beliefs move", network.show),
        Plaything("samplers", "Four samplers", samplers.show),
    ]
}

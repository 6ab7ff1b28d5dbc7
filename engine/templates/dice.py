"""The randomness of a draw."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from random import Random

from engine.rationals import Q


class Dice:
    """Seeded, and aware of having been rolled: a problem with nothing drawn is not redrawn."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.rolled = False

    @cached_property
    def wording(self) -> Random:
        """For choices that change no number, such as the story."""
        return Random(self.seed)

    @property
    def _random(self) -> Random:
        self.rolled = True
        return self.wording

    def pick[T](self, options: Sequence[T]) -> T:
        return self._random.choice(options)

    def pick_once[T](self, options: Sequence[T]) -> T:
        """The same option in every redraw, so that one that is hard to draw gets its share."""
        self.rolled = True
        return Random(f"once {self.seed}").choice(options)

    def sample[T](self, options: Sequence[T], count: int) -> list[T]:
        return self._random.sample(options, count)

    def between(self, least: int, most: int) -> int:
        return self._random.randint(least, most)

    def happens(self, chance: Q) -> bool:
        return self._random.random() < float(chance)

    def weighted[T](self, options: Sequence[T], chances: Sequence[Q]) -> T:
        return self._random.choices(options, [float(chance) for chance in chances])[0]

    def distribution(self, size: int, units: int, least: int = 1) -> list[Q]:
        """Probabilities that sum to 1, each a whole number of 1/units and at least `least`."""
        spare = units - size * (least - 1)
        cuts = [0, *sorted(self.sample(range(1, spare), size - 1)), spare]
        return [Q(after - before + least - 1, units) for before, after in pairwise(cuts)]

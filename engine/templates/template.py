"""A template, and the variants drawn from it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from time import thread_time
from typing import Any

from engine.errors import InputError, TooSlow, UnsuitableNumbers, unknown
from engine.files import read_text
from engine.formats import read_network
from engine.kinds import kinds
from engine.networks import Network
from engine.problems.fairness import Flaw, Review, review
from engine.problems.problem import Problem
from engine.templates.dice import Dice
from engine.templates.documents import Document, read_yaml
from engine.templates.kind import Kind, OpenNetwork
from engine.templates.validation import validate

MOST_DRAWS = 2000
MOST_SECONDS = 3
# An author's numbers may allow no fair variant. After so many reviews the fairest is kept.
MOST_REVIEWS = 60
# Some mistakes always overlap, so only a few fair variants are compared in the hope of none.
FAIR_CANDIDATES = 2


@dataclass
class Draw:
    """One variant of a template."""

    filled: Kind
    problem: Problem
    review: Review
    is_random: bool
    seed: int
    rejections: list[tuple[UnsuitableNumbers, Kind | None]]
    """The numbers that were drawn first and thrown away, each with the reason."""
    avoided: Flaw | None = None
    """What was unfair about other numbers that were passed over for these."""

    @cached_property
    def fixed(self) -> dict[str, Any]:
        """A template, as JSON data, that has this problem as its only variant."""
        return self.filled.as_template()


def _no_files(name: str) -> Network:
    raise InputError("There is no network file of this name here.")


class Template:
    """It reaches no file except through `open_network`, so a site can run anyone's template."""

    def __init__(self, document: Document, open_network: OpenNetwork = _no_files) -> None:
        self._document, self._open_network = document, open_network
        self.data: dict[str, Any] = document.data
        if not isinstance(self.data, dict) or not isinstance(self.data.get("kind"), str):
            message = f"A template needs a line such as `kind: bayes`. Kinds: {', '.join(kinds())}."
            raise self._located(InputError(message))
        name = self.data["kind"].lower()
        if name not in kinds():
            raise self._located(InputError(unknown("kind", name, kinds()), "kind"))
        self.kind = kinds()[name]
        try:
            self._loaded = self.kind.with_files(self.data, open_network)
        except InputError as error:
            raise self._located(error) from None

    @classmethod
    def from_yaml(cls, text: str, open_network: OpenNetwork = _no_files) -> Template:
        return cls(read_yaml(text), open_network)

    @classmethod
    def from_file(cls, file: Path) -> Template:
        return cls.from_yaml(read_text(file), lambda name: read_network(file.parent / name))

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Template:
        """From an earlier template's `data`, or a draw's `fixed`."""
        return cls(Document(data))

    def with_data(self, data: dict[str, Any]) -> Template:
        """Another template, which reaches the same files."""
        return Template(Document(data), self._open_network)

    def draw(self, seed: int) -> Draw:
        """The fairest variant found from this seed: the same each time, unless time runs out."""
        try:
            return self._draw(Dice(seed))
        except InputError as error:
            raise self._located(error) from None

    def settle(self) -> tuple[dict[str, Any], Problem]:
        """One variant, fixed. If nothing is left to draw, there is nothing to review either."""
        dice = Dice(0)
        with suppress(UnsuitableNumbers):
            filled = validate(self.kind, self._loaded, dice)
            problem = filled.build(dice)
            if not dice.rolled:
                return filled.as_template(), problem
        draw = self.draw(0)
        return draw.fixed, draw.problem

    def sample(self, size: int) -> list[Draw]:
        """So many variants, or just one if the template draws no number."""
        first = self.draw(0)
        return [first, *map(self.draw, range(1, size))] if first.is_random else [first]

    def _draw(self, dice: Dice) -> Draw:
        candidates: list[Draw] = []
        rejections: list[tuple[UnsuitableNumbers, Kind | None]] = []
        deadline = thread_time() + MOST_SECONDS
        for _attempt in range(MOST_DRAWS):
            if thread_time() > deadline:
                if candidates:
                    break
                raise TooSlow(
                    f"Drawing a variant takes over {MOST_SECONDS} seconds. Make it smaller."
                )
            filled = None
            try:
                filled = validate(self.kind, self._loaded, dice)
                problem = filled.build(dice)
            except UnsuitableNumbers as error:
                if not dice.rolled:
                    raise
                rejections.append((error.with_traceback(None), filled))
                continue
            found = review(problem, screen_guesses=self.kind.screens_guesses)
            candidates.append(Draw(filled, problem, found, dice.rolled, dice.seed, rejections))
            if not dice.rolled or _enough(candidates):
                break
        if not candidates:
            last, _ = rejections[-1]
            message = f"None of {MOST_DRAWS} draws made a problem. In the last: {last.message}"
            raise type(last)(message, *last.path)
        best = min(candidates, key=lambda candidate: candidate.review.badness)
        flaws = (flaw for other in candidates for flaw in other.review.unfair)
        best.avoided = next((flaw for flaw in flaws if flaw not in best.review.unfair), None)
        return best

    def _located(self, error: InputError) -> InputError:
        keys = [part for part in error.path if isinstance(part, str)]
        message = f"{'.'.join(keys)}: {error.message}" if keys else error.message
        line = self._document.line_of(error.path)
        return type(error)(" ".join(message.split()), *error.path, line=line)


def problem_from(fixed: dict[str, Any]) -> Problem:
    """The problem that a draw's `fixed` describes."""
    dice = Dice(0)
    return validate(kinds()[fixed["kind"]], fixed, dice).build(dice)


def _enough(candidates: list[Draw]) -> bool:
    fair = sum(not candidate.review.unfair for candidate in candidates)
    flawless = candidates[-1].review.badness == (0, 0)
    return flawless or fair == FAIR_CANDIDATES or len(candidates) == MOST_REVIEWS

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from engine.errors import InputError, unknown
from engine.formulas.tree import Formula, total
from engine.problems.notation import listing, plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, Pick, SelectionStep, WrongPicks
from engine.rationals import ONE, Q
from engine.scenes.grid_specs import NextReading, Search, SearchKind, on_grid
from engine.scenes.grid_working import SearchWorking
from engine.scenes.grids import Cell, manhattan
from engine.templates.dice import Dice
from engine.templates.fields import OR_ONE, Drawn, Label, Probability
from engine.templates.kind import PLAIN_STORY
from engine.templates.placeholders import Names

_MOST_CELLS_TO_PICK = 100
_ALL_WAYS = 4


@dataclass(frozen=True)
class Story:
    title: str
    text: str
    target: str


_GHOST = "A ghost hides in one cell of the grid. A probe placed on a cell lights up in a colour"
STORIES = {
    PLAIN_STORY: Story("", _GHOST, "ghost"),
    "ghost": Story("Ghostbusters", _GHOST, "ghost"),
    "wreck": Story(
        "The lost wreck",
        "A wreck lies in one cell of a sea chart. A sonar buoy dropped on a cell shows a colour",
        "wreck",
    ),
    "leak": Story(
        "The gas leak",
        "A leak lies under one cell of a yard. A detector held over a cell glows in a colour",
        "leak",
    ),
    "beacon": Story(
        "Avalanche drill",
        "A practice beacon is buried in one cell of a snowfield. A receiver held over a cell "
        "shows a colour",
        "beacon",
    ),
}


class Ghostbusters(SearchKind):
    """Locate something hidden on a grid from noisy readings, then predict a reading or a move.

    predict: Ask for the chance of a further reading instead.
    stays: Let it move after the readings, staying put with this chance.
    bust: Whether to ask also for the likeliest cells.
    target: What is hidden, such as “mole”.
    """

    usual_title = "Ghostbusters"
    stories = STORIES

    predict: Annotated[NextReading, Drawn, OR_ONE] | None = None
    stays: Probability | None = None
    bust: bool = False
    target: Label | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        if sum(map(bool, (self.predict, self.stays, self.bust))) > 1:
            raise InputError("Use just one of `predict`, `stays` and `bust`.")
        story = self.pick_story(STORIES, dice, free=not self.stays and not self.target)
        if self.predict or self.stays:
            self.ask = 1 if isinstance(self.ask, int) else self.ask[:1]
        search, target = self.settle(dice), self.target or story.target
        readings = listing(f"**{plain(colour)}** at ${at}$" for at, colour in search.readings)
        several = len(search.readings) > 1
        problem.title = story.title or problem.title
        problem.text = (
            f"{story.text.replace(story.target, target)} that hints at the distance to the "
            f"{target}, counted in steps along rows and columns, never diagonally. "
            + (
                "Each cell shows its prior."
                if self.prior
                else "At first every cell is equally likely."
            )
        )
        if several or self.predict:
            problem.text += f" Readings are independent once the {target}'s cell is known."
        problem.question = f"The reading{'s are' if several else ' is'} {readings}. "
        if self.predict:
            probe, colour = self._settle_prediction(self.predict, search, dice)
            problem.question += f"How likely is a new probe at {probe} to show **{plain(colour)}**?"
            _add_prediction(problem, replace(search, asked=[probe]), target, colour)
        elif self.stays:
            problem.question += (
                f"Then the {target} stays put with probability {self.stays}, or else takes one "
                "step along a row or column, with each way that stays on the grid equally likely. "
                f"How likely is it then to be at {search.asked[0]}?"
            )
            _add_move(problem, search, target, self.stays.value)
        else:
            cells = "each of " * (len(search.asked) > 1) + listing(f"${c}$" for c in search.asked)
            problem.question += f"How likely is the {target} to be at {cells}?"
            working = SearchWorking(problem, search, target, search.asked)
            for cell in search.asked:
                working.add_posterior(cell, final=True)
            if self.bust:
                problem.question += " And where is it likeliest to be?"
                problem.add(_likeliest_cells(search))
        return {"readings": listing(f"{colour} at {at}" for at, colour in search.readings)}

    def _settle_prediction(
        self, wanted: NextReading, search: Search, dice: Dice
    ) -> tuple[Cell, str]:
        unprobed = [cell for cell in search.prior if cell not in dict(search.readings)]
        wanted.at = wanted.at or list(dice.pick(unprobed or list(search.prior)))
        wanted.colour = wanted.colour or dice.pick(list(search.sensor.chances[0]))
        if wanted.colour not in search.sensor.chances[0]:
            raise InputError(unknown("colour", wanted.colour, search.sensor.chances[0]), "predict")
        return on_grid(wanted.at, search.prior, "predict"), wanted.colour


def _add_prediction(problem: Problem, search: Search, target: str, colour: str) -> None:
    """The belief in each distance band of the new probe, and then the colour's chance over them."""
    [probe], sensor = search.asked, search.sensor
    working = SearchWorking(problem, search, target, list(search.prior), also_read=[colour])
    rings = dict(sorted(sensor.regions(list(search.prior), [probe]).items()))
    priors = [total(working.priors[cell] for cell in cells) for cells in rings.values()]
    before = "This is the chance from before any reading. What has been seen changes it."
    beliefs = [
        problem.step(
            f"band_{band + 1}",
            probability(f"d{{=}}{word(sensor.band_names[band])}", working.seen),
            working.joint(cells) / working.evidence,
            f"The chance that the {target} is at this distance from {probe}",
            [Mistake("readings_ignored", prior, before)],
        )
        for ((band,), cells), prior in zip(rings.items(), priors, strict=True)
    ]
    chances = [working.chances[band][colour] for (band,) in rings]
    likeliest = max(search.belief, key=search.belief.__getitem__)

    def over(weights: Sequence[Formula]) -> Formula:
        return total(weight * chance for weight, chance in zip(weights, chances, strict=True))

    mistakes = [
        Mistake(
            "readings_ignored",
            over(priors),
            "This is the prediction from before any reading. Readings are independent only once "
            f"the {target}'s cell is known, and it is not.",
        ),
        Mistake(
            "likeliest_cell_only",
            working.chances[sensor.bands(likeliest, [probe])[0]][colour],
            f"This takes the {target} to be in one cell for certain. It could be in any.",
        ),
    ]
    if len(rings) > 1:
        belief, chance = max(
            zip(beliefs, chances, strict=True), key=lambda pair: pair[0].evaluate(problem.values)
        )
        message = f"This counts only the likeliest distance. The {target} could be at any."
        mistakes += [Mistake("likeliest_band_only", f, message) for f in (chance, belief * chance)]
    symbol = probability(word(f"{colour} at {probe}"), working.seen)
    problem.step("prediction", symbol, over(beliefs), mistakes=mistakes, final=True)


def _add_move(problem: Problem, search: Search, target: str, chance_to_stay: Q) -> None:
    """The belief in each cell from which the target could arrive, and then their shares of it."""
    [goal], cells = search.asked, list(search.prior)

    def beside(cell: Cell) -> list[Cell]:
        return [other for other in cells if manhattan(cell, other) == 1]

    if not (sources := beside(goal)):
        raise InputError("There is nowhere to move on this grid.", "grid")
    working = SearchWorking(problem, search, target, [goal, *sources])
    here, *nearby = (working.add_posterior(cell, final=False) for cell in (goal, *sources))
    stays = problem.given(
        "stays", chance_to_stay, probability(word("stay")), "the chance of staying put"
    )
    ways = [len(beside(source)) for source in sources]

    def arriving(divisors: Sequence[int]) -> Formula:
        return (1 - stays) * total(b / n for b, n in zip(nearby, divisors, strict=True))

    slips = {
        "move_ignored": (here, "This is the belief from before the move."),
        "arrivals_left_out": (
            stays * here,
            f"This is only the chance that the {target} was there and stayed.",
        ),
        "staying_left_out": (
            arriving(ways),
            f"This leaves out the chance that the {target} was there and stayed.",
        ),
    }
    if set(ways) != {1}:
        message = f"This sends the {target} to {goal} whenever it moves. It has other ways to go."
        slips["move_not_shared"] = stays * here + arriving([1] * len(ways)), message
    if set(ways) != {_ALL_WAYS} and len(sources) != _ALL_WAYS:
        message = "This gives every cell four ways to go. At an edge it has fewer."
        slips["edges_ignored"] = stays * here + arriving([_ALL_WAYS] * len(ways)), message
    if set(ways) != {len(sources)}:
        message = f"This shares out each neighbour's move by the ways from {goal}. Count its own."
        slips["wrong_number_of_ways"] = stays * here + arriving([len(sources)] * len(ways)), message
    problem.step(
        "moved",
        probability(word(f"then at {goal}"), working.seen),
        stays * here + arriving(ways),
        "Each neighbour shares its chance of moving among its own ways to go",
        [Mistake(name, *slip) for name, slip in slips.items()],
        final=True,
    )


def _likeliest_cells(search: Search) -> SelectionStep:
    if len(search.prior) > _MOST_CELLS_TO_PICK:
        raise InputError(f"This needs a grid of at most {_MOST_CELLS_TO_PICK} cells.", "bust")
    keys = {cell: "x{}y{}".format(*cell) for cell in search.prior}

    def peak(prior: dict[Cell, Q], readings: Sequence[tuple[Cell, str]]) -> list[str]:
        weights = search.sensor.joint(prior, readings)
        highest = max(weights.values())
        return [keys[cell] for cell, weight in weights.items() if weight == highest]

    return SelectionStep(
        id="likeliest",
        label="Pick every cell that has the highest posterior.",
        hint="All cells share one denominator, so compare prior times likelihood.",
        final=True,
        picks=[Pick(key, f"x = {x}", f"cell {x} {y}", f"y = {y}") for (x, y), key in keys.items()],
        right=peak(search.prior, search.readings),
        wrong=[
            WrongPicks(
                "last_reading_only",
                peak(search.prior, search.readings[-1:]),
                "These fit the last reading best. The earlier evidence still counts.",
            ),
            WrongPicks(
                "prior_ignored",
                peak(dict.fromkeys(keys, ONE), search.readings),
                "These fit the readings best, but the cells' priors count too.",
            ),
        ],
    )

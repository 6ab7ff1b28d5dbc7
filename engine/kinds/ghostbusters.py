from dataclasses import dataclass
from string import ascii_uppercase

from engine.formulas.tree import Formula, Number, product, total
from engine.problems.figures import Entry, Grid, Row, Square, Table
from engine.problems.notation import listing, plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.rationals import Q, exactly
from engine.scenes.grid_specs import Search, SearchKind
from engine.scenes.grids import Bands, Cell, chebyshev
from engine.templates.dice import Dice
from engine.templates.kind import PLAIN_STORY
from engine.templates.placeholders import Names

# With more regions than this, only those that hold a cell asked about get a blank.
MOST_REGION_BLANKS = 8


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
    """Locate something hidden on a grid, from noisy readings of its distance."""

    usual_title = "Ghostbusters"

    def pose(self, problem: Problem, dice: Dice) -> Names:
        story = self.pick_story(STORIES, dice)
        search = self.settle(dice)
        target, is_uniform = story.target, self.prior is None
        readings = listing(f"**{plain(colour)}** at {at}" for at, colour in search.readings)
        several = len(search.readings) > 1
        problem.title = story.title or problem.title
        problem.text = (
            f"{story.text} that hints at the distance to the {target}, counted in steps along rows "
            "and columns, never diagonally. "
            + (
                "At first every cell is equally likely."
                if is_uniform
                else "Each cell shows its prior."
            )
            + (f" Readings are independent once the {target}'s cell is known." if several else "")
        )
        problem.question = (
            f"The reading{'s are' if several else ' is'} {readings}. How likely is the {target} "
            f"to be at {'each of ' * (len(search.asked) > 1)}{listing(map(str, search.asked))}?"
        )
        _Working(problem, search, target, is_uniform).add_steps()
        return {"readings": listing(f"{colour} at {at}" for at, colour in search.readings)}


class _Working:
    """A likelihood for each region of like cells, then the evidence, then each posterior."""

    def __init__(self, problem: Problem, search: Search, target: str, is_uniform: bool) -> None:
        self.problem, self.search, self.target, self.is_uniform = (
            problem,
            search,
            target,
            is_uniform,
        )
        self.probes = [at for at, _ in search.readings]
        self.colours = [colour for _, colour in search.readings]
        self.regions = dict(sorted(search.sensor.regions(list(search.prior), self.probes).items()))
        lettered = [
            bands
            for bands, cells in self.regions.items()
            if len(self.regions) <= MOST_REGION_BLANKS or not set(cells).isdisjoint(search.asked)
        ]
        self.letters = {bands: _letter(index) for index, bands in enumerate(lettered)}
        few = len(self.colours) <= 2
        self.seen = ", ".join(map(word, self.colours)) if few else word("readings")
        self.priors = self._add_grid()
        self.chances = self._add_sensor()

    def add_steps(self) -> None:
        likelihoods = {bands: self._likelihood(bands) for bands in self.regions}
        evidence = self._add_evidence(likelihoods)
        misjudged = self.search.sensor.belief(self.search.prior, self.search.readings, chebyshev)
        for cell in self.search.asked:
            likelihood = likelihoods[self.search.sensor.bands(cell, self.probes)]
            mistakes = self._posterior_mistakes(cell, likelihood, evidence)
            if misjudged and misjudged != self.search.belief:
                message = "This counts a diagonal move as one step. Here it takes two."
                mistakes.append(Mistake("wrong_distance", Number(misjudged[cell]), message))
            self.problem.step(
                "posterior_{}_{}".format(*cell),
                probability(word(f"at {cell}"), self.seen),
                self.priors[cell] * likelihood / evidence,
                mistakes=mistakes,
                final=True,
            )

    def _add_grid(self) -> dict[Cell, Formula]:
        search, problem = self.search, self.problem
        letters = {c: self.letters.get(bands, "") for bands, cs in self.regions.items() for c in cs}
        squares = {
            cell: Square(*cell, letters[cell], (), cell in search.asked) for cell in search.prior
        }
        for at, colour in search.readings:
            squares[at].readings = (*squares[at].readings, colour)
        listed = list(squares.values())
        rows = [listed[at : at + search.columns] for at in range(0, len(listed), search.columns)]
        caption = "Cells with the same letter lie in the same distance band from each reading."
        problem.figures.append(Grid(caption, rows))
        if self.is_uniform:
            where = "the prior of any one cell: 1 over the number of cells"
            each = problem.given("prior", search.prior[1, 1], probability(word("cell")), where)
            return dict.fromkeys(squares, each)
        priors: dict[Cell, Formula] = {}
        for cell, value in search.prior.items():
            name, symbol = "prior_{}_{}".format(*cell), probability(word(f"at {cell}"))
            priors[cell] = problem.given(name, value, symbol, f"written in cell {cell}")
            squares[cell].prior = Entry(exactly(value), name)
        return priors

    def _add_sensor(self) -> list[dict[str, Formula]]:
        sensor = self.search.sensor
        givens: list[dict[str, Formula]] = []
        rows = []
        for band, (distance, chances) in enumerate(
            zip(sensor.band_names, sensor.chances, strict=True)
        ):
            names = {colour: f"sensor_{band}_{index}" for index, colour in enumerate(chances)}
            givens.append(
                {
                    colour: self.problem.given(
                        names[colour],
                        chances[colour],
                        probability(word(colour), f"d{{=}}{word(distance)}"),
                        f"in the sensor table, in row “{distance}”, column “{plain(colour)}”",
                    )
                    for colour in dict.fromkeys(self.colours)
                }
            )
            rows.append(Row([distance], [Entry(exactly(chances[c]), names[c]) for c in chances]))
        columns = [plain(colour) for colour in sensor.chances[0]]
        self.problem.figures.append(
            Table("The sensor: chance of each colour", ["Distance"], columns, rows)
        )
        return givens

    def _likelihood(self, bands: Bands) -> Formula:
        """P(readings | a cell of the region): a step of its own if the region has a letter."""
        factors = [self.chances[band][c] for band, c in zip(bands, self.colours, strict=True)]
        if bands not in self.letters:
            return product(factors)
        letter = self.letters[bands]
        mistakes = [
            Mistake(
                "wrong_band",
                product([*factors[:index], self.chances[other][colour], *factors[index + 1 :]]),
                f"This reads the wrong row of the sensor table for {plain(colour)} at {at}. Count "
                f"the steps from there to a cell marked {letter}, along rows and columns.",
            )
            for index, (at, colour) in enumerate(self.search.readings)
            for other in (bands[index] + 1, bands[index] - 1)
            if 0 <= other < len(self.chances)
        ]
        if len(factors) > 1:
            mistakes += [
                Mistake(
                    "last_reading_only",
                    factors[-1],
                    f"This uses only the last reading, at {self.probes[-1]}. The earlier "
                    "evidence still counts.",
                ),
                Mistake(
                    "likelihoods_added",
                    total(factors),
                    "This adds the readings' likelihoods. They all happened, and they are "
                    f"independent once the {self.target}'s cell is known.",
                ),
            ]
        return self.problem.step(
            f"likelihood_{letter}",
            probability(self.seen, word(f"in {letter}")),
            product(factors),
            f"If the {self.target} is in a cell marked {letter}",
            mistakes,
        )

    def _add_evidence(self, likelihoods: dict[Bands, Formula]) -> Formula:
        counts = {bands: self._count(bands) for bands in self.regions}
        even: Formula = self.priors[1, 1] if self.is_uniform else Number(Q(1, len(self.priors)))
        evenly = even * total(counts[bands] * likelihoods[bands] for bands in self.regions)
        mistakes = []
        if self.is_uniform:
            formula = evenly
            if len(self.regions) < len(self.priors):
                message = (
                    "This counts each distance band once, however many cells lie in it. The "
                    f"{self.target} could be in any of {len(self.priors)} cells."
                )
                mistakes = [Mistake("bands_not_cells", even * total(likelihoods.values()), message)]
        else:
            formula = total(
                total(self.priors[cell] for cell in cells) * likelihoods[bands]
                for bands, cells in self.regions.items()
            )
            mistakes = [Mistake("prior_ignored", evenly, _PRIOR_IGNORED)]
        about = f"Over every cell that the {self.target} could be in"
        return self.problem.step("evidence", probability(self.seen), formula, about, mistakes)

    def _count(self, bands: Bands) -> Formula:
        count, letter = Q(len(self.regions[bands])), self.letters.get(bands)
        if letter is None:
            return Number(count)
        where = f"the number of cells marked {letter}"
        return self.problem.given(f"count_{letter}", count, f"n_{{{word(letter)}}}", where)

    def _posterior_mistakes(
        self, cell: Cell, likelihood: Formula, evidence: Formula
    ) -> list[Mistake]:
        mistakes = [
            Mistake(
                "likelihood_for_posterior",
                likelihood,
                f"This is how likely the colours are if the {self.target} is at {cell}. The "
                f"question asks the reverse: how likely the {self.target} is to be there.",
            ),
            Mistake(
                "not_normalised",
                self.priors[cell] * likelihood,
                f"This is the chance that the {self.target} is at {cell} *and* these colours "
                "show. They have shown, so the cells' probabilities must now sum to 1.",
            ),
        ]
        if not self.is_uniform:
            even = Number(Q(1, len(self.priors)))
            mistakes.append(Mistake("prior_ignored", even * likelihood / evidence, _PRIOR_IGNORED))
        return mistakes


_PRIOR_IGNORED = "This treats every cell as equally likely at first. Each cell shows its own prior."


def _letter(index: int) -> str:
    repeats, position = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[position] * (repeats + 1)

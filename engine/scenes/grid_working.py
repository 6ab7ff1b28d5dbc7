"""The steps that take a search on a grid from its readings to a belief about each cell."""

from collections.abc import Collection, Sequence
from functools import cached_property
from string import ascii_uppercase

from engine.errors import UnsuitableNumbers
from engine.formulas.printing import number_to_tex
from engine.formulas.tree import Formula, Number, product, total
from engine.problems.figures import Entry, Grid, Row, Square, Table
from engine.problems.notation import plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.rationals import ZERO, Q, as_decimal, exactly, roughly
from engine.scenes.grid_specs import Search
from engine.scenes.grids import Bands, Cell, chebyshev

# With more regions than this, only those that matter get a blank, and the rest's sum is stated.
MOST_REGION_BLANKS = 8
MOST_REGIONS = 100


class SearchWorking:
    """Adds a likelihood for each region of like cells, and the evidence. Posteriors may follow."""

    def __init__(
        self,
        problem: Problem,
        search: Search,
        target: str,
        needed: Collection[Cell],
        also_read: Sequence[str] = (),
    ) -> None:
        """`needed` has the cells whose posteriors will be, and `also_read` any further colours."""
        self.problem, self.search, self.target = problem, search, target
        self.probes = [at for at, _ in search.readings]
        self.colours = [colour for _, colour in search.readings]
        regions = dict(sorted(search.sensor.regions(list(search.prior), self.probes).items()))
        self.regions = {
            bands: cells
            for bands, cells in regions.items()
            if len(regions) <= MOST_REGION_BLANKS or not set(cells).isdisjoint(needed)
        }
        if len(self.regions) > MOST_REGIONS:
            raise UnsuitableNumbers(f"This needs more than {MOST_REGIONS} likelihoods.", "readings")
        self.letters = {bands: _letter(index) for index, bands in enumerate(self.regions)}
        few = len(self.colours) <= 2
        self.seen = ", ".join(map(word, self.colours)) if few else word("readings")
        self.priors = self._add_grid()
        self.chances = self._add_sensor([*self.colours, *also_read])
        self.likelihoods = {bands: self._add_likelihood(bands) for bands in self.regions}
        self.rest = self._state_rest() if len(self.regions) < len(regions) else []
        self.evidence = self._add_evidence()

    def joint(self, cells: Collection[Cell]) -> Formula:
        """The chance of the readings, with the target in one of these lettered cells."""
        inside = {
            b: [cell for cell in region if cell in cells] for b, region in self.regions.items()
        }
        if self.search.is_uniform:
            terms = (len(part) * self.likelihoods[bands] for bands, part in inside.items() if part)
            return self.priors[1, 1] * total(terms)
        return total(
            total(self.priors[cell] for cell in part) * self.likelihoods[bands]
            for bands, part in inside.items()
            if part
        )

    def add_posterior(self, cell: Cell, *, final: bool) -> Formula:
        search = self.search
        likelihood = self.likelihoods[search.sensor.bands(cell, self.probes)]
        mistakes = self._posterior_mistakes(cell, likelihood)
        if self._misjudged and self._misjudged != search.belief:
            message = "This counts a diagonal move as one step. Here it takes two."
            mistakes.append(Mistake("wrong_distance", Number(self._misjudged[cell]), message))
        return self.problem.step(
            "posterior_{}_{}".format(*cell),
            probability(word(f"at {cell}"), self.seen),
            self.priors[cell] * likelihood / self.evidence,
            mistakes=mistakes,
            final=final,
        )

    @cached_property
    def _misjudged(self) -> dict[Cell, Q]:
        return self.search.sensor.belief(self.search.prior, self.search.readings, chebyshev)

    def _state_rest(self) -> list[Formula]:
        """Give the student the unlettered cells' part of the evidence, which would be a chore."""
        search, precision = self.search, self.problem.precision
        lettered = {cell for cells in self.regions.values() for cell in cells}
        joint = search.sensor.joint(search.prior, search.readings)
        rest = sum((joint[cell] for cell in joint if cell not in lettered), ZERO)
        symbol = probability(f"{word('no letter')}, {self.seen}")
        is_exact = precision.exact or as_decimal(rest) is not None
        value = (
            f"= {number_to_tex(rest)}"
            if is_exact
            else rf"\approx {roughly(rest, precision.figures + 3)}"
        )
        self.problem.question += (
            f" The cells with no letter have been summed for you: ${symbol} {value}$."
        )
        return [self.problem.given("rest", rest, symbol, "stated in the question")]

    def _add_grid(self) -> dict[Cell, Formula]:
        search, problem = self.search, self.problem
        letters = {c: self.letters[bands] for bands, cs in self.regions.items() for c in cs}
        squares = {
            cell: Square(*cell, letters.get(cell, ""), (), cell in search.asked)
            for cell in search.prior
        }
        for at, colour in search.readings:
            squares[at].readings = (*squares[at].readings, colour)
        listed = list(squares.values())
        rows = [listed[at : at + search.columns] for at in range(0, len(listed), search.columns)]
        caption = "Cells with the same letter lie in the same distance band from each reading."
        problem.figures.append(Grid(caption, rows))
        if self.search.is_uniform:
            where = "the prior of any one cell: 1 over the number of cells"
            each = problem.given("prior", search.prior[1, 1], probability(word("cell")), where)
            return dict.fromkeys(squares, each)
        priors: dict[Cell, Formula] = {}
        for cell, value in search.prior.items():
            name, symbol = "prior_{}_{}".format(*cell), probability(word(f"at {cell}"))
            priors[cell] = problem.given(name, value, symbol, f"written in cell {cell}")
            squares[cell].prior = Entry(exactly(value), name)
        return priors

    def _add_sensor(self, read: Sequence[str]) -> list[dict[str, Formula]]:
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
                    for colour in dict.fromkeys(read)
                }
            )
            rows.append(Row([distance], [Entry(exactly(chances[c]), names[c]) for c in chances]))
        columns = [plain(colour) for colour in sensor.chances[0]]
        self.problem.figures.append(
            Table("The sensor: chance of each colour", ["Distance"], columns, rows)
        )
        return givens

    def _add_likelihood(self, bands: Bands) -> Formula:
        factors = [self.chances[band][c] for band, c in zip(bands, self.colours, strict=True)]
        letter = self.letters[bands]
        mistakes = [
            Mistake(
                "wrong_band",
                product([*factors[:index], self.chances[other][colour], *factors[index + 1 :]]),
                f"This reads the wrong row of the sensor table for {plain(colour)} at {at}. Count "
                f"the steps from there to a cell marked {letter}, along rows and columns.",
                root=f"from {at} to {letter}",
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

    def _add_evidence(self) -> Formula:
        likelihoods, is_uniform = self.likelihoods, self.search.is_uniform
        even: Formula = self.priors[1, 1] if is_uniform else Number(Q(1, len(self.priors)))
        evenly = even * total(self._count(bands) * likelihoods[bands] for bands in self.regions)
        mistakes = []
        if not is_uniform:
            mistakes = [Mistake("prior_ignored", total([evenly, *self.rest]), _PRIOR_IGNORED)]
        elif any(len(cells) > 1 for cells in self.regions.values()):
            message = (
                "This counts each distance band once, however many cells lie in it. The "
                f"{self.target} could be in any of {len(self.priors)} cells."
            )
            once_each = total(likelihoods.values())
            wrong = total([even * once_each, *self.rest]), once_each / len(likelihoods)
            mistakes = [Mistake("bands_not_cells", formula, message) for formula in wrong]
        if len(likelihoods) > 1:
            message = "This adds the likelihoods as they stand. Weigh each by its cells' priors."
            unweighted = total([*likelihoods.values(), *self.rest])
            mistakes.append(Mistake("priors_left_out", unweighted, message))
            if not is_uniform:
                mean = total(likelihoods.values()) / len(likelihoods)
                mistakes.append(Mistake("prior_ignored", mean, _PRIOR_IGNORED))
        formula = total([evenly if is_uniform else self.joint(self.priors), *self.rest])
        about = f"Over every cell that the {self.target} could be in"
        return self.problem.step("evidence", probability(self.seen), formula, about, mistakes)

    def _count(self, bands: Bands) -> Formula:
        count, letter = Q(len(self.regions[bands])), self.letters[bands]
        where = f"the number of cells marked {letter}"
        return self.problem.given(f"count_{letter}", count, f"n_{{{word(letter)}}}", where)

    def _posterior_mistakes(self, cell: Cell, likelihood: Formula) -> list[Mistake]:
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
        if len(self.likelihoods) > 1:
            message = "This divides the likelihood as it stands. Weigh it by the cell's prior."
            mistakes.append(Mistake("priors_left_out", likelihood / self.evidence, message))
        if not self.search.is_uniform:
            even = Number(Q(1, len(self.priors)))
            mistakes.append(
                Mistake("prior_ignored", even * likelihood / self.evidence, _PRIOR_IGNORED)
            )
        return mistakes


_PRIOR_IGNORED = "This treats every cell as equally likely at first. Each cell shows its own prior."


def _letter(index: int) -> str:
    repeats, position = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[position] * (repeats + 1)

import math
from collections.abc import Collection, Sequence

from engine.errors import UnsuitableNumbers
from engine.formulas.tree import Formula, Number, product, total
from engine.networks import Assignment, Network
from engine.problems.notation import in_words
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType
from engine.rationals import ONE, ZERO, Q
from engine.scenes.network_kinds import QueryKind
from engine.scenes.network_specs import HUNDREDTHS
from engine.scenes.networks import NetworkTables
from engine.scenes.samples import SampleSpecs, agrees, checked_samples, draw_sample, sample_table
from engine.templates.dice import Dice
from engine.templates.placeholders import Names

_SAMPLES_TRIED = 30


class LikelihoodWeighting(QueryKind):
    """Weigh listed samples by the evidence, and estimate a posterior from them.

    samples: How many samples to draw, or each one's states.
    """

    usual_title = "Likelihood weighting"
    usual_chances = HUNDREDTHS

    samples: SampleSpecs = 4

    def pose(self, problem: Problem, dice: Dice) -> Names:
        tables, query, given = self.settle_query(problem, dice, spare_nodes=1)
        if not given:
            raise UnsuitableNumbers("Without evidence, every weight would be 1.", "given")
        if isinstance(self.samples, int):
            self.samples = _draw_samples(tables.network, given, self.samples, dice)
            if _lets_evidence_cancel(tables.network, query, given, self.samples):
                self.samples[-1] = self.samples[0]  # A repeat upsets the balance.
        self.samples = samples = checked_samples(tables.network, self.samples, given)
        problem.figures.append(sample_table("Samples, with the evidence held fixed", samples))
        wanted = tables.notation.probability(query, given)
        problem.question = f"{self.observation}Weigh the samples, and estimate ${wanted}$."

        problem.mixups += tables.mixups(given)
        weights = [_add_weight(problem, tables, given, sample) for sample in samples]
        hits = [w for w, sample in zip(weights, samples, strict=True) if agrees(sample, query)]
        whole = problem.step(
            "total", "W", total(weights), "The total weight", type=NumberType.NUMBER
        )
        if not problem.values["total"]:
            raise UnsuitableNumbers("Every sample has weight 0.", "samples")
        count = Number(Q(len(samples)))
        mistakes = [
            Mistake(
                "counts_for_weights",
                Number(Q(len(hits))) / count,
                f"This is the share of samples with {in_words(query)}. The evidence was forced on "
                "them, so each counts only as much as its weight.",
            ),
            Mistake(
                "divided_by_count",
                total(hits) / count,
                f"This divides by {len(samples)}, the number of samples. Weights are compared with "
                "weights.",
            ),
        ]
        about = f"The share of the weight that has {in_words(query)}"
        symbol = rf"\widehat{{P}}{wanted[1:]}"
        problem.step("estimate", symbol, total(hits) / whole, about, mistakes, final=True)
        return self.query_names


def _draw_samples(
    network: Network, given: Assignment, count: int, dice: Dice
) -> list[dict[str, str]]:
    """Different samples as far as they can be had, since a repeat teaches nothing."""
    samples: list[dict[str, str]] = []
    for tries_left in reversed(range(count + _SAMPLES_TRIED)):
        sample = draw_sample(network, given, dice)
        if sample not in samples or tries_left < count - len(samples):
            samples.append(sample)
        if len(samples) == count:
            break
    return samples


def _lets_evidence_cancel(
    network: Network, query: Assignment, given: Assignment, samples: Sequence[Assignment]
) -> bool:
    """Whether a factor that differs between samples could be misread, and the estimate be right."""

    def chance(name: str, sample: Assignment) -> Q:
        return network[name].table[network.row(name, sample)][network.position(name, sample[name])]

    def estimate(names: Collection[str]) -> Q | None:
        weights = [math.prod((chance(name, one) for name in names), start=ONE) for one in samples]
        hits = (w for w, sample in zip(weights, samples, strict=True) if agrees(sample, query))
        return sum(hits, ZERO) / sum(weights) if any(weights) else None

    varying = (name for name in given if len({chance(name, sample) for sample in samples}) > 1)
    key = estimate(given)
    return key not in (0, 1) and any(estimate(given.keys() - {name}) == key for name in varying)


def _add_weight(
    problem: Problem, tables: NetworkTables, given: Assignment, sample: Assignment
) -> Formula:
    def entries(names: Sequence[str]) -> list[Formula]:
        return [tables.entry(name, sample) for name in names]

    number = len(problem.steps) + 1
    observed = [name for name in sample if name in given]
    weight = tables.product(observed, sample)
    mistakes = [
        Mistake(
            "all_tables",
            product(entries(list(sample))),
            "This multiplies an entry from every table. The sampled variables have had their "
            "say already, in how often this sample turns up.",
        ),
        Mistake(
            "sampled_tables",
            product(entries([name for name in sample if name not in given])),
            "This uses the tables of the variables that were sampled. The weight makes up for "
            "those that were not.",
        ),
        # In an observed variable with no sampled parent, a slip would cancel from the estimate.
        *(m for m in weight.mistakes if m.name == "wrong_row"),
    ]
    parents = {parent for name in observed for parent in tables.network[name].parents}
    nearby = [name for name in sample if name in given or name in parents]
    if len(observed) < len(nearby) < len(sample):
        message = (
            "This also multiplies in the entries of the sampled parents. A parent only says "
            "which row to read."
        )
        mistakes.append(Mistake("parents_tables", product(entries(nearby)), message))
    about = "How well this sample predicts the evidence" if number == 1 else ""
    return problem.step(f"weight_{number}", f"w_{{{number}}}", weight.formula, about, mistakes)

import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from engine.errors import UnsuitableNumbers
from engine.formulas.tree import Formula, Name, Number, total
from engine.graphs import with_ancestors
from engine.inference import posterior
from engine.networks import Assignment
from engine.problems.notation import in_words
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType, Pick, SelectionStep, WrongPicks
from engine.rationals import Q
from engine.scenes.network_kinds import QueryKind
from engine.scenes.networks import NetworkTables, diagram
from engine.scenes.samples import SampleSpecs, agrees, checked_samples, draw_sample, sample_table
from engine.templates.dice import Dice
from engine.templates.fields import Whole
from engine.templates.placeholders import Names

_MOST_TERMS = 8


class RejectionSampling(QueryKind):
    """Estimate a posterior from listed samples, and find what share of samples is wasted.

    samples: How many samples to draw, or each one's states.
    """

    usual_title = "Rejection sampling"

    hidden: Annotated[Whole, Field(ge=0, le=4)] = 0
    samples: SampleSpecs = 20

    def pose(self, problem: Problem, dice: Dice) -> Names:
        structure, variable, observed = self.settle_question(problem, dice, spare_nodes=1)
        tables = self.show_tables(problem, dice)
        network, is_drawn = tables.network, isinstance(self.samples, int)
        if isinstance(self.samples, int):
            self.samples = [draw_sample(network, {}, dice) for _ in range(self.samples)]
        self.samples = samples = checked_samples(network, self.samples, {})
        if self.given is None:
            self.given = _pick_evidence(observed, samples)
        query, given = self.settle_states(network, variable, observed, dice)
        kept = [sample for sample in samples if agrees(sample, given)]
        if not kept:
            raise UnsuitableNumbers("No sample agrees with the evidence.", "samples")
        if (
            is_drawn
            and len(samples) > 9
            and not 0 < sum(agrees(s, query) for s in kept) < len(kept)
        ):
            raise UnsuitableNumbers("The kept samples are all alike.", "samples")

        problem.figures.insert(0, diagram(structure.graph, query, given))
        problem.figures.append(sample_table("Samples from the prior", samples))
        wanted = tables.notation.probability(query, given)
        problem.question = f"{self.observation}Estimate ${wanted}$ from the samples, by rejection."
        _add_estimate(problem, tables, samples, query, given)
        _add_yield(problem, tables, given, len(samples))
        return self.query_names


def _pick_evidence(observed: Sequence[str], samples: Sequence[Assignment]) -> dict[str, str]:
    """The states that come nearest to keeping two samples in five."""
    seen = [{name: sample[name] for name in observed} for sample in samples]
    return min(seen, key=lambda evidence: abs(5 * seen.count(evidence) - 2 * len(seen)))


def _add_estimate(
    problem: Problem,
    tables: NetworkTables,
    samples: Sequence[Assignment],
    query: Assignment,
    given: Assignment,
) -> None:
    keyed = {f"s{number}": sample for number, sample in enumerate(samples, 1)}

    def having(event: Assignment) -> list[str]:
        return [key for key, sample in keyed.items() if agrees(sample, event)]

    def count(keys: Sequence[str]) -> Formula:
        return Number(Q(len(keys)))

    step = SelectionStep(
        id="kept",
        label="Which samples are kept?",
        hint="Look only at the columns of the observed variables.",
        why=f"These have {in_words(given)}." if given else "",
        picks=[Pick(key, key[1:], target=key) for key in keyed],
        right=having(given),
        wrong=[
            WrongPicks(
                "query_also_required",
                having({**given, **query}),
                "This also throws out samples for their value of the query. Only the evidence "
                "decides what is kept.",
            ),
            *(
                WrongPicks(
                    "some_evidence_ignored",
                    having({name: state}),
                    f"These have {in_words({name: state})}. All the evidence must hold.",
                )
                for name, state in given.items()
            ),
        ],
    )
    problem.add(step)
    event = tables.notation.event
    kept = problem.step(
        "kept_count",
        f"N({event(given)})",
        step.feeding(count, "Count them."),
        "How many samples are kept",
        type=NumberType.COUNT,
    )
    matching = set(having(query))
    hits = problem.step(
        "hits",
        f"N({event({**query, **given})})",
        step.feeding(lambda keys: count([*matching.intersection(keys)]), "Count those that match."),
        f"How many of those have {in_words(query)}",
        type=NumberType.COUNT,
    )
    everything = count(list(keyed))
    mistakes = [
        Mistake(
            "divided_by_all",
            hits / everything,
            f"This divides by all {len(keyed)} samples. The rejected ones no longer count.",
        ),
        Mistake(
            "evidence_ignored",
            count([*matching]) / everything,
            f"This is the share of *all* samples with {in_words(query)}: the prior's estimate.",
        ),
    ]
    symbol = rf"\widehat{{P}}{tables.notation.probability(query, given)[1:]}"
    problem.step(
        "estimate", symbol, hits / kept, "The estimate", mistakes if given else [], final=True
    )


def _add_yield(problem: Problem, tables: NetworkTables, given: Assignment, samples: int) -> None:
    """The exact chance that a sample is kept, where a few products give it."""
    involved = with_ancestors(tables.network.graph, given)
    names = [name for name in tables.network.nodes if name in involved]
    hidden = [name for name in names if name not in given]
    if (
        not given
        or len(hidden) > 3
        or len(rests := tables.network.assignments(hidden)) > _MOST_TERMS
    ):
        return
    problem.question += " In the long run, what share of samples would be kept?"
    message = "This is the share kept in this one run. The tables give the long-run share exactly."
    mistakes = [Mistake("run_for_long_run", Name("kept_count") / samples, message)]
    apart = math.prod(posterior(tables.network, name, {})[given[name]] for name in given)
    formula = total(tables.product(names, {**given, **rest}).formula for rest in rests)
    if apart != formula.evaluate(problem.values):
        message = "This multiplies each observation's own chance, but they are not independent."
        mistakes.append(Mistake("independence_assumed", Number(Q(apart)), message))
    problem.step(
        "share_kept",
        tables.notation.probability(given),
        formula,
        "The chance that a sample is kept, from the tables",
        mistakes,
        final=True,
    )

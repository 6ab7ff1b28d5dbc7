"""The last steps of any exact answer on a network: add up the joints, and normalise."""

from collections.abc import Sequence

from engine.errors import ImpossibleEvidence
from engine.formulas.tree import Formula, Number, total
from engine.inference import posterior
from engine.networks import Assignment, Structure, stated
from engine.problems.notation import in_words, plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.scenes.networks import NetworkTables


def query_state_first(network: Structure, query: Assignment) -> list[str]:
    [(variable, asked)] = query.items()
    return [asked, *(state for state in network[variable].states if state != asked)]


def add_posterior(
    problem: Problem,
    tables: NetworkTables,
    query: Assignment,
    given: Assignment,
    joints: Sequence[Formula],
) -> None:
    """`joints` holds P(state, evidence) for each state, with the one asked about first."""
    [(variable, state)], symbol, joint = query.items(), tables.notation.probability, joints[0]
    about = f"The probability of the evidence, whatever {plain(variable)} is"
    evidence = problem.step("evidence", symbol(given), total(joints), about)
    if not problem.values["evidence"]:
        raise ImpossibleEvidence(f"The evidence {stated(given)} is impossible.", "given")
    prior = Number(posterior(tables.network, variable, {})[state])
    other = {variable: query_state_first(tables.network, query)[1]}
    mistakes = [
        Mistake(
            "not_normalised",
            joint,
            f"This is ${symbol({**query, **given})}$, which still includes the chance of the "
            "evidence. That has happened, so the result needs normalising.",
        ),
        Mistake(
            "evidence_ignored",
            prior,
            f"This is ${symbol(query)}$, from before anything was observed. Bring in "
            f"{in_words(given)}.",
        ),
        Mistake(
            "inverse",
            joint / prior,
            f"This is ${symbol(given, query)}$. The question asks the reverse.",
        ),
        Mistake(
            "other_state",
            joints[1] / evidence,
            f"This is the posterior of {in_words(other)}. The question asks about "
            f"{in_words(query)}.",
        ),
    ]
    wanted = symbol(query, given)
    problem.step("posterior", wanted, joint / evidence, "Normalise", mistakes, final=True)

"""Samples from a network: as a template lists them, and as a table in a problem."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from engine.errors import InputError, under
from engine.networks import Assignment, Network
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import plain
from engine.rationals import Q
from engine.scenes.network_kinds import States
from engine.templates.dice import Dice
from engine.templates.fields import IF_LIST, IF_SCALAR, Whole, by_shape

MOST_SAMPLES = 60

SampleSpecs = Annotated[
    Annotated[Whole, Field(ge=1, le=MOST_SAMPLES), IF_SCALAR]
    | Annotated[list[States], Field(min_length=1, max_length=MOST_SAMPLES), IF_LIST],
    by_shape("how many samples to draw, or a list such as [{Rain: yes, Wet: no}]"),
]


def draw_sample(network: Network, fixed: Assignment, dice: Dice) -> dict[str, str]:
    world: dict[str, str] = {}
    for name, node in network.nodes.items():
        row = node.table[network.row(name, world)]
        world[name] = fixed.get(name) or dice.weighted(node.states, row)
    return world


def checked_samples(
    network: Network, samples: Sequence[Assignment], fixed: Assignment
) -> list[dict[str, str]]:
    """The samples in full. They may leave out the fixed variables, but not contradict them."""
    worlds = []
    for position, sample in enumerate(samples):
        with under("samples", position):
            network.positions(sample)
            for name in network.nodes:
                if name not in sample and name not in fixed:
                    raise InputError(f"This sample needs a state for {name}.")
                if name in fixed and sample.get(name, fixed[name]) != fixed[name]:
                    raise InputError(f"Every sample must have {name} = {fixed[name]}.")
        worlds.append({name: sample.get(name) or fixed[name] for name in network.nodes})
    return worlds


def sample_table(caption: str, samples: Sequence[Assignment]) -> Table:
    rows = [
        Row([str(number)], [Entry(state) for state in sample.values()], f"s{number}")
        for number, sample in enumerate(samples, 1)
    ]
    return Table(caption, ["Sample"], [plain(name) for name in samples[0]], rows)


def agrees(sample: Assignment, event: Assignment) -> bool:
    return event.items() <= sample.items()


def state_for(number: Q, states: Sequence[str], chances: Sequence[Q]) -> str:
    """The first state whose running total of probability exceeds the random number."""
    for state, chance in zip(states[:-1], chances, strict=False):
        if (number := number - chance) < 0:
            return state
    return states[-1]


def draw_number(dice: Dice) -> Q:
    """Two decimals, and never a multiple of 0.05, on which a drawn table's thresholds lie."""
    return Q(5 * dice.between(0, 19) + dice.between(1, 4), 100)

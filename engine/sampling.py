"""Approximate inference. Each sampler draws all its samples at once, as NumPy arrays.

These are the engine's only floats: an estimate is for a picture, never for a mark.
"""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import NDArray

from engine.errors import InputError
from engine.graphs import children, with_ancestors
from engine.networks import Assignment, Network, stated

type Columns = dict[str, NDArray[np.intp]]
"""For each variable, the position of its state in each sample."""

MOST_VALUES = 100_000_000
_MOST_CHAINS = 1000
_SWEEPS_PER_CHAIN = 20
_BURN_IN = 10
_STARTS_TRIED = 10_000

_tables: WeakKeyDictionary[Network, dict[str, NDArray[np.float64]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Samples:
    """A rejected sample stays, with weight 0, so that samplers compare like for like."""

    network: Network
    columns: Columns
    weights: NDArray[np.float64]

    def estimate(self, variable: str) -> dict[str, float]:
        states = self.network[variable].states
        totals = np.bincount(self.columns[variable], self.weights, len(states))
        if not totals.any():
            raise InputError("No sample agreed with the evidence. It is rare, or impossible.")
        return dict(zip(states, (totals / totals.sum()).tolist(), strict=True))

    def running_estimate(self, variable: str, state: str) -> NDArray[np.float64]:
        """The estimate after each sample. It is NaN until one has some weight."""
        hits = self.columns[variable] == self.network.position(variable, state)
        with np.errstate(invalid="ignore"):
            return np.asarray(np.cumsum(self.weights * hits) / np.cumsum(self.weights))


def prior_sampling(network: Network, count: int, seed: int = 0) -> Samples:
    return likelihood_weighting(network, {}, count, seed)


def rejection_sampling(network: Network, given: Assignment, count: int, seed: int = 0) -> Samples:
    evidence = network.positions(given)
    samples = prior_sampling(network, count, seed)
    for name, state in evidence.items():
        samples.weights[samples.columns[name] != state] = 0
    return samples


def likelihood_weighting(network: Network, given: Assignment, count: int, seed: int = 0) -> Samples:
    _check_count(network, count)
    evidence, random = network.positions(given), default_rng(seed)
    columns: Columns = {}
    weights = np.ones(count)
    for name, table in _float_tables(network).items():
        rows = _rows(network, name, columns)
        if name in evidence:
            columns[name] = np.full(count, evidence[name])
            weights *= table[evidence[name]][rows]
        else:
            columns[name] = _pick(table.cumsum(axis=0).take(rows, axis=1), count, random)
    return Samples(network, columns, weights)


def gibbs_sampling(network: Network, given: Assignment, count: int, seed: int = 0) -> Samples:
    """Many short chains side by side, with a sample from each after every sweep.

    They start from weighted samples, so they also cover states that no single change can reach.
    """
    _check_count(network, count)
    random = default_rng([seed, 1])
    chains = min(max(count // _SWEEPS_PER_CHAIN, 1), _MOST_CHAINS)
    starts = likelihood_weighting(network, given, _STARTS_TRIED, seed)
    if not starts.weights.any():
        raise InputError(f"No sample agreed with {stated(given)}. That is rare, or impossible.")
    picked = random.choice(_STARTS_TRIED, chains, p=starts.weights / starts.weights.sum())
    state = {name: column[picked] for name, column in starts.columns.items()}
    below, sweeps = children(network.graph), []
    for _ in range(_BURN_IN + -(-count // chains)):
        for name in network.nodes:
            if name not in given:
                weights = _given_blanket(network, name, below[name], state)
                state[name] = _pick(weights.cumsum(axis=0), chains, random)
        sweeps.append(dict(state))
    kept = sweeps[_BURN_IN:]
    columns = {name: np.concatenate([sweep[name] for sweep in kept])[:count] for name in state}
    return Samples(network, columns, np.ones(count))


SAMPLERS: dict[str, Callable[[Network, Assignment, int, int], Samples]] = {
    "rejection": rejection_sampling,
    "likelihood": likelihood_weighting,
    "gibbs": gibbs_sampling,
}


def relevant_part(network: Network, variable: str, given: Assignment) -> Network:
    """The network without the variables that could not change an estimate of this one."""
    names = with_ancestors(network.graph, [network[name].name for name in (variable, *given)])
    return Network(node for name, node in network.nodes.items() if name in names)


def _check_count(network: Network, count: int) -> None:
    most = MOST_VALUES // (len(network.nodes) + 4)
    if not 1 <= count <= most:
        raise InputError(f"This network allows from 1 to {most:,} samples.")


def _float_tables(network: Network) -> dict[str, NDArray[np.float64]]:
    """Each table with a column for each of its rows, so that each state's chances lie together."""
    if network not in _tables:
        _tables[network] = {
            name: np.array([[float(entry) for entry in row] for row in node.table]).T.copy()
            for name, node in network.nodes.items()
        }
    return _tables[network]


def _rows(network: Network, name: str, columns: Columns) -> NDArray[np.intp]:
    rows = np.zeros(1, np.intp)
    for parent in network.graph[name]:
        rows = rows * len(network.nodes[parent].states) + columns[parent]
    return rows


def _given_blanket(
    network: Network, name: str, below: list[str], state: Columns
) -> NDArray[np.float64]:
    """For each chain, weights in proportion to P(variable | all the others)."""
    tables = _float_tables(network)
    supposed = state | {name: np.arange(len(tables[name]))[:, None]}
    weights = tables[name].take(_rows(network, name, state), axis=1)
    for child in below:
        weights = weights * tables[child][state[child], _rows(network, child, supposed)]
    return weights


def _pick(cumulative: NDArray[np.float64], count: int, random: Generator) -> NDArray[np.intp]:
    """For each sample, the first state whose cumulative weight exceeds a random share of all."""
    share = random.random(count) * cumulative[-1]
    picked = np.zeros(count, np.intp)
    for threshold in cumulative[:-1]:
        picked += share >= threshold
    return picked

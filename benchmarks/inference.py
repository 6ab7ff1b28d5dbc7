"""Exact queries, file reading and sampling, beside pgmpy and pyAgrum, on one thread.

The networks are those of the bnlearn repository that have 5 to 100 nodes, as pgmpy ships them.
"""

import gc
import gzip
import os
import sys
import warnings
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from random import Random
from statistics import geometric_mean, mean
from tempfile import TemporaryDirectory
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
warnings.simplefilter("ignore")

import pyagrum
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader
from pgmpy.sampling import BayesianModelSampling

import engine
from benchmarks.timing import print_heading, print_row, timed
from engine.networks import Network

NETWORKS = [
    *["cancer", "earthquake", "survey", "asia", "sachs", "child", "insurance", "water"],
    *["alarm", "hailfinder", "hepar2", "win95pts", "mildew", "barley"],
]
QUERIES = 200
SAMPLES = 10_000
ROUNDS = 3

type Query = tuple[str, dict[str, str]]
type Answer = Callable[[Query], list[float]]


def queries(network: Network) -> list[Query]:
    """Distinct queries, whose evidence is taken from a sample and so is possible."""
    random, found = Random(1), {}
    columns = engine.prior_sampling(network, 5 * QUERIES, seed=1).columns
    for row in range(5 * QUERIES):
        target, *observed = random.sample(list(network.nodes), random.randint(2, 5))
        given = {name: network[name].states[columns[name][row]] for name in sorted(observed)}
        found[target, *given.items()] = target, given
    return list(found.values())[:QUERIES]


def as_plain_bif(network: Network, source: str) -> str:
    """pyAgrum refuses states such as `<5`, so the one network that has them gets new names."""
    for state in sorted({s for node in network.nodes.values() for s in node.states}, key=len)[::-1]:
        if not state.replace("_", "").isalnum() or (state[0].isdigit() and "-" in state):
            source = source.replace(state, "s" + state.encode().hex())
    return source


def ours(network: Network) -> Answer:
    fresh = Network(network.nodes.values())
    return lambda query: list(engine.query(fresh, *query).values())


def with_pgmpy(model: Any) -> Answer:
    inference = VariableElimination(model)
    return lambda query: inference.query([query[0]], query[1], show_progress=False).values


def with_pyagrum(model: Any) -> Answer:
    inference = pyagrum.VariableElimination(model)

    def answer(query: Query) -> list[float]:
        inference.setEvidence(query[1])
        inference.setTargets({query[0]})
        inference.makeInference()
        return list(inference.posterior(query[0]).tolist())

    return answer


def time_queries(network: Network, models: list[Any]) -> list[float]:
    """Each library's best mean, over rounds that each start afresh and ask every query once.

    The first query of a round, which prepares the network, is not timed for any of them.
    """
    first, *asked = queries(network)
    best = [float("inf")] * 3
    for _ in range(ROUNDS):
        answers = []
        for place, start in enumerate([ours, with_pgmpy, with_pyagrum]):
            answer = start(models[place])
            answer(first)
            gc.collect()
            times, found = timed(answer, asked)
            best[place] = min(best[place], mean(times))
            answers.append([float(chance) for chances in found for chance in chances])
        assert all(max(row) - min(row) < 1e-5 for row in zip(*answers, strict=True))
    return best


def best_time(work: Callable[[], object]) -> float:
    return min(timed(lambda _: work(), range(ROUNDS))[0])


def measure(file: Path) -> dict[str, list[float]]:
    readers: list[Callable[[], Any]] = [
        lambda: engine.read_network(file),
        lambda: BIFReader(str(file)).get_model(),
        lambda: pyagrum.loadBN(str(file)),
    ]
    network, pgmpy_model, pyagrum_model = models = [read() for read in readers]
    samplers: list[Callable[[], object]] = [
        lambda: engine.prior_sampling(network, SAMPLES),
        lambda: BayesianModelSampling(pgmpy_model).forward_sample(SAMPLES, show_progress=False),
        lambda: pyagrum.BNDatabaseGenerator(pyagrum_model).drawSamples(SAMPLES),
    ]
    return {
        "Exact query": time_queries(network, models),
        "Reading": [best_time(read) for read in readers],
        f"{SAMPLES:,} samples": [best_time(sample) for sample in samplers],
    }


def main() -> None:
    pyagrum.setNumberOfThreads(1)
    results = {}
    with TemporaryDirectory() as folder:
        for name in sys.argv[1:] or NETWORKS:
            packed = files("pgmpy") / "utils" / "example_models" / f"{name}.bif.gz"
            source, file = gzip.decompress(packed.read_bytes()).decode(), Path(folder, "n.bif")
            file.write_text(source)
            file.write_text(as_plain_bif(engine.read_network(file), source))
            results[name] = measure(file)
    for work in next(iter(results.values())):
        print_heading(f"{work}, ms", "Priorly", "pgmpy", "pyAgrum", "× pgmpy", "× pyAgrum")
        ratios = []
        for name, times in results.items():
            own, *peers = times[work]
            ratios.append([peer / own for peer in peers])
            print_row([name, own, *peers, *ratios[-1]])
        print_row(["Geometric mean", "", "", "", *map(geometric_mean, zip(*ratios, strict=True))])


if __name__ == "__main__":
    main()

"""The four samplers closing in on the exact chance of rain, in Russell and Norvig's garden."""

import math
from dataclasses import dataclass

import numpy as np

from engine.inference import posterior
from engine.networks import Assignment, Network
from engine.rationals import Q
from engine.sampling import SAMPLERS, Samples, prior_sampling
from exercises.playthings.controls import Controls, seed_of, whole
from exercises.playthings.network import yes_or_no

GARDEN = Network(
    [
        yes_or_no("Cloudy", "", "0.5"),
        yes_or_no("Sprinkler", "Cloudy", "0.1 0.5"),
        yes_or_no("Rain", "Cloudy", "0.8 0.2"),
        yes_or_no("Wet", "Sprinkler Rain", "0.99 0.9 0.9 0"),
    ]
)
EVIDENCE = {
    "The grass is wet": {"Wet": "yes"},
    "Sprinkler on, grass wet": {"Sprinkler": "yes", "Wet": "yes"},
    "Sprinkler on, yet grass dry": {"Sprinkler": "yes", "Wet": "no"},
    "Cloudy, sprinkler on, grass wet": {
        "Cloudy": "yes",
        "Sprinkler": "yes",
        "Wet": "yes",
    },
}
SAMPLES = 10_000
_NAMES = {
    "rejection": "Rejection sampling",
    "likelihood": "Likelihood weighting",
    "gibbs": "Gibbs sampling",
}
_COUNTS = np.unique(np.geomspace(1, SAMPLES, 120).round().astype(int))


@dataclass(frozen=True)
class Run:
    """`points` holds the estimate after so many samples, with the count as a power of ten."""

    name: str
    exact: Q
    points: list[tuple[float, float]]
    used: int

    @property
    def estimate(self) -> float:
        return self.points[-1][1]


@dataclass(frozen=True)
class Race:
    seed: int
    choices: list[str]
    chosen: int
    runs: list[Run]


def show(controls: Controls) -> Race:
    seed, chosen = seed_of(controls), whole(controls, "evidence", 1, 0, len(EVIDENCE) - 1)
    given = list(EVIDENCE.values())[chosen]
    runs = [
        _run("Prior sampling, which takes no evidence", prior_sampling(GARDEN, SAMPLES, seed), {}),
        *(
            _run(_NAMES[n], sample(GARDEN, given, SAMPLES, seed), given)
            for n, sample in SAMPLERS.items()
        ),
    ]
    return Race(seed, list(EVIDENCE), chosen, runs)


def _run(name: str, samples: Samples, given: Assignment) -> Run:
    estimates = samples.running_estimate("Rain", "yes")[_COUNTS - 1].tolist()
    points = [
        (math.log10(n), e) for n, e in zip(_COUNTS, estimates, strict=True) if not math.isnan(e)
    ]
    exact = posterior(GARDEN, "Rain", given)["yes"]
    return Run(name, exact, points, int(np.count_nonzero(samples.weights)))

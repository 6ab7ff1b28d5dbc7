"""Bayes' rule as a thousand cases, sorted by their test results."""

from dataclasses import dataclass

from engine.inference import posterior
from engine.networks import Network, Node
from engine.rationals import Q
from exercises.playthings.controls import Controls, whole

CASES = 1000
_SLIDERS = {
    "prior": ("Have the condition", 1, 1, 99),
    "sensitivity": ("Sensitivity", 95, 1, 100),
    "false_positives": ("False-positive rate", 10, 0, 99),
}


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    value: int
    least: int
    most: int


@dataclass(frozen=True)
class Result:
    """The cases with one result, to the nearest whole case, and the exact posterior."""

    name: str
    with_condition: int
    without: int
    posterior: Q

    @property
    def cases(self) -> int:
        return self.with_condition + self.without


@dataclass(frozen=True)
class Calculation:
    sliders: list[Slider]
    results: list[Result]


def show(controls: Controls) -> Calculation:
    sliders = [
        Slider(name, label, whole(controls, name, usual, least, most), least, most)
        for name, (label, usual, least, most) in _SLIDERS.items()
    ]
    prior, *rates = (Q(slider.value, 100) for slider in sliders)
    network = Network(
        [
            Node("condition", ("yes", "no"), (), [[prior, 1 - prior]]),
            Node("test", ("positive", "negative"), ("condition",), [[r, 1 - r] for r in rates]),
        ]
    )
    groups = [int(CASES * prior), int(CASES * (1 - prior))]
    positive = [int(group * rate + Q(1, 2)) for group, rate in zip(groups, rates, strict=True)]
    negative = [group - count for group, count in zip(groups, positive, strict=True)]
    results = [
        Result(name, ill, well, posterior(network, "condition", {"test": name})["yes"])
        for name, (ill, well) in [("positive", positive), ("negative", negative)]
    ]
    return Calculation(sliders, results)

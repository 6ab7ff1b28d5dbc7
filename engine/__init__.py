"""What is true: exact probability, Bayesian networks, and the problems that are set on them.

The names here load on first use, so that a command which needs none of them starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.errors import InputError
    from engine.formats import read_network
    from engine.independence import d_separated, markov_blanket
    from engine.inference import query
    from engine.networks import Network
    from engine.sampling import (
        gibbs_sampling,
        likelihood_weighting,
        prior_sampling,
        rejection_sampling,
    )

__all__ = [
    "InputError",
    "Network",
    "d_separated",
    "gibbs_sampling",
    "likelihood_weighting",
    "markov_blanket",
    "prior_sampling",
    "query",
    "read_network",
    "rejection_sampling",
]


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in "errors", "networks", "formats", "inference", "independence", "sampling":
            if found := getattr(import_module(f"engine.{module}"), name, None):
                return globals().setdefault(name, found)
    raise AttributeError(f"module 'engine' has no attribute {name!r}")

"""What is true: exact probability, Bayesian networks, and the problems that are set on them.

The names here load on first use, so that a command which needs none of them starts quickly.
"""

lazy from engine.errors import InputError
lazy from engine.formats import read_network
lazy from engine.independence import d_separated, markov_blanket
lazy from engine.inference import query
lazy from engine.networks import Network
lazy from engine.sampling import (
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

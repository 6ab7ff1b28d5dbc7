import numpy as np
import pytest
from hypothesis import assume, given, settings

from engine.errors import InputError
from engine.networks import Network, Node
from engine.rationals import Q
from engine.sampling import SAMPLERS, prior_sampling
from tests import brute_force
from tests.strategies import network_of, node_lists, questions

COPY = Network(
    [
        Node("A", ("x", "y", "z"), (), [[Q(1, 4), Q(3, 4), Q(0)]]),
        Node("B", ("x", "y", "z"), ("A",), [[Q(i == j) for i in range(3)] for j in range(3)]),
    ]
)
each_sampler = pytest.mark.parametrize("sample", SAMPLERS.values(), ids=SAMPLERS)


@each_sampler
@settings(max_examples=40)
@given(questions(node_lists()))
def test_each_sampler_converges_on_the_posterior(sample, question):
    nodes, target, evidence = question
    joint, name = brute_force.network_joint(nodes), target["name"]
    assume(brute_force.chance(joint, evidence) > 0.03)
    estimate = sample(network_of(nodes), evidence, 100_000, 1).estimate(name)
    exact = {state: float(brute_force.chance(joint, {name: state}, evidence)) for state in estimate}
    assert estimate == pytest.approx(exact, abs=0.05)


@settings(max_examples=30)
@given(node_lists())
def test_prior_samples_follow_the_whole_joint(nodes):
    network = network_of(nodes)
    columns = prior_sampling(network, 40_000, seed=2).columns
    for world, chance in brute_force.network_joint(nodes):
        hits = np.all(
            [columns[n] == position for n, position in network.positions(world).items()], axis=0
        )
        assert hits.mean() == pytest.approx(float(chance), abs=0.012 if chance else 0)


@each_sampler
def test_a_seed_repeats_and_tables_of_certainties_trap_no_sampler(sample):
    one, same, other = (sample(COPY, {}, 20_000, seed) for seed in (1, 1, 2))
    assert one.estimate("B") == same.estimate("B") != other.estimate("B")
    assert one.estimate("B") == pytest.approx({"x": 0.25, "y": 0.75, "z": 0}, abs=0.05)
    assert one.running_estimate("B", "x")[-1] == pytest.approx(one.estimate("B")["x"])
    assert len(one.weights) == 20_000


@each_sampler
def test_impossible_evidence_and_too_many_samples_are_named(sample):
    with pytest.raises(InputError, match="impossible"):
        sample(COPY, {"B": "z"}, 100, 0).estimate("A")
    with pytest.raises(InputError, match="allows from 1 to"):
        sample(COPY, {}, 10**10, 0)

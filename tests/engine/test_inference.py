import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.graphs import d_connected
from engine.inference import posterior
from engine.templates.template import Template
from tests import brute_force
from tests.strategies import network_of, node_lists, questions

HUGE = st.integers(0, 10**12)


@given(questions(node_lists() | node_lists(weights=HUGE)))
def test_posteriors_equal_brute_force_exactly(question):
    nodes, target, evidence = question
    joint = brute_force.network_joint(nodes)
    if not brute_force.chance(joint, evidence):
        with pytest.raises(InputError, match="impossible"):
            posterior(network_of(nodes), target["name"], evidence)
        return
    expected = {
        s: brute_force.chance(joint, {target["name"]: s}, evidence) for s in target["states"]
    }
    assert posterior(network_of(nodes), target["name"], evidence) == expected


@given(questions(node_lists(weights=st.integers(1, 9))))
def test_the_steps_of_enumeration_equal_brute_force_on_any_network(question):
    nodes, target, evidence = question
    query = {target["name"]: target["states"][-1]}
    data = {"kind": "enumeration", "network": nodes, "query": query, "given": evidence}
    answer = Template.from_data(data).draw(1).problem.numeric_answer
    assert list(answer) == brute_force.enumeration(data)


@given(questions(node_lists(most_nodes=7, weights=st.just(1))))
def test_d_connection_agrees_with_networkx(question):
    nodes, target, evidence = question
    graph = {node["name"]: node["parents"] for node in nodes}
    arcs = networkx.DiGraph(graph).reverse()
    connected = d_connected(graph, target["name"], evidence)
    for other in graph.keys() - {target["name"]}:
        separated = networkx.is_d_separator(arcs, target["name"], other, evidence.keys() - {other})
        assert (other in connected) != separated

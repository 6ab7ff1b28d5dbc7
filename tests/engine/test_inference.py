import subprocess
import sys
from fractions import Fraction
from random import Random

import networkx
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import factors, graphs
from engine.errors import InputError
from engine.inference import by_elimination, by_enumeration, posterior
from engine.networks import Network, Node
from engine.rationals import Q
from engine.templates.template import Template
from tests import brute_force
from tests.strategies import network_of, node_lists, questions

HUGE = st.integers(0, 10**12)
MOSTLY_ZERO = st.sampled_from([0, 0, 0, 1, 10**30 + 7])
ANY_WEIGHTS = st.sampled_from([st.integers(0, 9), HUGE, MOSTLY_ZERO])
any_question = questions(ANY_WEIGHTS.flatmap(lambda weights: node_lists(6, weights)))
any_graph = questions(node_lists(most_nodes=7, weights=st.just(1)))


def outcome(find, *arguments):
    try:
        return find(*arguments)
    except InputError as error:
        assert "impossible" in str(error)  # noqa: PT017
        return None


@settings(max_examples=200)
@given(any_question, st.randoms())
def test_every_exact_method_and_order_equals_brute_force(question, random):
    nodes, target, evidence = question
    name, network, joint = target["name"], network_of(nodes), brute_force.network_joint(nodes)
    expected = None
    if brute_force.chance(joint, evidence):
        expected = {s: brute_force.chance(joint, {name: s}, evidence) for s in target["states"]}
    order = random.sample(list(network.nodes), len(nodes))
    assert outcome(posterior, network, name, evidence) == expected
    assert outcome(by_enumeration, network, name, evidence) == expected
    assert outcome(by_elimination, network, name, evidence, order) == expected


def random_network(random, size, weights, reach=5):
    nodes = []
    for index in range(size):
        parents = random.sample(nodes[-reach:], min(len(nodes), random.choice([0, 1, 2, 2, 3])))
        states = tuple("abcd"[: random.randint(2, 4)])
        rows = []
        for _ in brute_force.worlds({parent.name: parent.states for parent in parents}):
            row = [random.choice(weights) for _ in states]
            row[random.randrange(len(row))] += not any(row)
            rows.append([Q(weight, sum(row)) for weight in row])
        nodes.append(Node(f"N{index}", states, tuple(parent.name for parent in parents), rows))
    return Network(nodes)


@pytest.mark.parametrize("weights", [[1, 2, 7], [0, 0, 0, 1], [0, 0, 3, 10**9 + 7]], ids=str)
@pytest.mark.parametrize("large_from", [20, 10_000])
def test_shortcuts_kept_from_one_query_never_change_the_next(weights, large_from, monkeypatch):
    monkeypatch.setattr(factors, "_LARGE", large_from)
    monkeypatch.setattr("engine.ordering._PRODUCTS_PER_SEARCH", large_from)
    random = Random(3)
    for _ in range(6):
        network = random_network(random, 16, weights)
        for _ in range(25):
            target, *observed = random.choices(list(network.nodes), k=random.randint(1, 5))
            evidence = {name: random.choice(network[name].states) for name in observed}
            with monkeypatch.context() as plain:
                plain.setattr(factors, "_LARGE", 10**9)
                expected = outcome(by_elimination, network, target, evidence, list(network.nodes))
            assert outcome(posterior, network, target, evidence) == expected


def coin(name, parents=(), heads=(1, 2)):
    row = [Q(*heads), 1 - Q(*heads)]
    return Node(name, ("h", "t"), tuple(parents), [row] * 2 ** len(parents))


def test_a_thousand_observed_children_and_a_chain_of_a_thousand():
    signs = [
        Node(f"S{i}", ("h", "t"), ("C",), [[Q(2, 3), Q(1, 3)], [Q(1, 3), Q(2, 3)]])
        for i in range(1000)
    ]
    seen = {sign.name: "h" if i < 501 else "t" for i, sign in enumerate(signs)}
    assert posterior(Network([coin("C"), *signs]), "C", seen)["h"] == Fraction(4, 5)

    links = [Node(f"L{i}", ("h", "t"), (f"L{i - 1}",), signs[0].table) for i in range(1, 1001)]
    found = posterior(Network([coin("L0"), *links]), "L0", {"L1000": "h"})
    assert found["h"] == (1 + Fraction(1, 3) ** 1000) / 2


def test_a_long_run_of_certainties_is_no_burden():
    sure = [coin(f"N{i}", [f"N{i - 1}"] if i else [], heads=(1, 1)) for i in range(200)]
    assert posterior(Network(sure), "N199", {"N70": "h"}) == {"h": 1, "t": 0}


@pytest.mark.parametrize("find", [posterior, by_enumeration])
def test_a_query_that_is_too_large_is_refused_before_any_work(find, monkeypatch):
    side = 40
    cells = [
        coin(f"{x},{y}", [f"{a},{b}" for a, b in [(x - 1, y), (x, y - 1)] if min(a, b) >= 0])
        for x in range(side)
        for y in range(side)
    ]
    monkeypatch.setattr("numpy.einsum", None)
    with pytest.raises(InputError, match="too large"):
        find(Network(cells), "0,0", {"39,39": "h"})


def test_the_library_gives_sympy_rationals_and_names_what_is_wrong():
    network = Network([coin("Fair"), coin("Sure", heads=(1, 1))])
    found = engine.query(network, "Fair", given={"Sure": "h"})
    assert found == {"h": sympy.Rational(1, 2), "t": sympy.Rational(1, 2)}
    assert isinstance(found["h"], sympy.Rational)
    assert engine.query(network, "Fair", {"Fair": "t"}) == {"h": 0, "t": 1}
    for variable, evidence, complaint in [
        ("fair", {}, "no variable “fair”. Did you mean “Fair”"),
        ("Fair", {"Shore": "h"}, "no variable “Shore”"),
        ("Fair", {"Sure": True}, "no state of Sure called “True”"),
        ("Fair", {"Sure": "t"}, "The evidence Sure = t is impossible"),
    ]:
        with pytest.raises(engine.InputError, match=complaint):
            engine.query(network, variable, evidence)


def test_importing_the_engine_loads_no_library_until_one_is_needed():
    program = "import engine, sys; assert 'numpy' not in sys.modules; [getattr(engine, n) for n in engine.__all__]; assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)


@given(questions(node_lists(weights=st.integers(1, 9))))
def test_the_steps_of_enumeration_equal_brute_force_on_any_network(question):
    nodes, target, evidence = question
    query = {target["name"]: target["states"][-1]}
    data = {"kind": "enumeration", "network": nodes, "query": query, "given": evidence}
    answer = Template.from_data(data).draw(1).problem.numeric_answer
    assert list(answer) == brute_force.enumeration(data)


@given(any_graph)
def test_d_separation_blankets_and_paths_agree_with_networkx(question):
    nodes, target, evidence = question
    network, name = network_of(nodes), target["name"]
    arcs = networkx.DiGraph(network.graph).reverse()
    assert engine.markov_blanket(network, name) == set(networkx.moral_graph(arcs)[name])
    for other in network.graph.keys() - {name}:
        rest = evidence.keys() - {other}
        assert engine.d_separated(network, name, other, rest) == networkx.is_d_separator(
            arcs, name, other, rest
        )
        expected = networkx.all_simple_paths(arcs.to_undirected(), name, other)
        assert sorted(graphs.paths(network.graph, name, other)) == sorted(map(tuple, expected))


def test_d_separation_is_independence_in_the_numbers():
    random, verdicts = Random(5), []
    for _ in range(150):
        network = random_network(random, 6, range(1, 10**6))
        one, other, *observed = random.sample(list(network.nodes), random.randint(2, 5))
        evidence = dict.fromkeys(observed, "a")
        beliefs = [by_enumeration(network, one, evidence | {other: state}) for state in "ab"]
        verdicts.append(engine.d_separated(network, one, other, observed))
        assert verdicts[-1] == (beliefs[0] == beliefs[1])
    assert 30 < sum(verdicts) < 120

"""What is particular to each kind."""

import networkx
import pytest

from engine.problems.explaining import answer_key, hints
from engine.rationals import Q
from tests.support import CASES, CHOICE, SCREENING, draw, problem


def test_bayes_names_the_mistakes_of_the_literature():
    b, h, f = Q(1, 100), Q(95, 100), Q(10, 100)
    e = b * h + (1 - b) * f
    expected = {
        "inverse": h,
        "joint_only": b * h,
        "base_rate": b,
        "evidence_only": e,
        "rates_subtracted": h - f,
        "false_rate_complement": 1 - f,
        "equal_priors": h / (h + f),
        "likelihood_left_out": b / e,
        "odds": b * h / ((1 - b) * f),
        "complement_left_out": b * h / (b * h + f),
        "specificity": b * h / (b * h + (1 - b) * (1 - f)),
        "complement": 1 - b * h / e,
    }
    found = answer_key(problem((CASES / "templates" / "bayes.yaml").read_text()))[
        "posterior"
    ].mistakes
    assert {name: found[name] for name in expected} == {n: str(v) for n, v in expected.items()}


def test_an_authors_own_text_gets_no_clashing_story_and_hides_no_number():
    own = problem("{kind: bayes, text: 'A share {{ prior }} of owls is ill.', prior: 3%}")
    assert own.text == "A share 3% of owls is ill."
    assert "tests positive" in own.question
    assert len(own.figures[0].rows) == 3


@pytest.mark.parametrize("size", range(3, 8))
def test_drawn_networks_are_connected_dags_whose_hidden_variable_matters(size):
    shapes = set()
    for seed in range(30):
        fixed = draw(f"{{kind: enumeration, network: {{nodes: {size}}}}}", seed).fixed
        graph = networkx.DiGraph({n["name"]: n["parents"] for n in fixed["network"]}).reverse()
        assert len(graph) == size
        assert networkx.is_directed_acyclic_graph(graph)
        assert networkx.is_weakly_connected(graph)
        assert max(degree for _, degree in graph.in_degree) <= 2
        [query], given = fixed["query"], set(fixed["given"])
        named = {query, *given}
        [hidden] = set().union(*(networkx.ancestors(graph, name) for name in named)) - named
        for name in hidden, *given:
            assert not networkx.is_d_separator(graph, query, name, given - {name})
        shapes.add(frozenset(graph.edges))
    assert len(shapes) > 25


def test_a_sum_of_many_products_is_one_blank():
    chain = [f"{{name: N{i}, parents: [N{i - 1}]}}" for i in range(1, 7)]
    source = f"{{kind: enumeration, network: [{{name: N0}}, {', '.join(chain)}], query: {{N0: yes}}, given: {{N6: no}}}}"
    assert list(problem(source).steps) == ["joint_1", "joint_2", "evidence", "posterior"]


@pytest.mark.parametrize("readings", [1, 2, 9])
def test_a_large_grid_has_few_blanks(readings):
    source = f"{{kind: ghostbusters, grid: [20, 12], readings: {readings}}}"
    assert max(len(problem(source, seed).steps) for seed in range(5)) <= 11


def test_options_are_shuffled():
    letters = {problem(CHOICE, seed).steps["answer"].right_letter for seed in range(30)}
    assert letters == {"A", "B", "C"}


def test_hints_give_the_formula_and_then_where_its_numbers_are():
    screening = problem(SCREENING)
    assert hints(screening, screening.steps["hit"]) == [
        r"$P(F, +) = b \times h$",
        "- $b$ is the number in “A share … of robots is faulty”.\n"
        "- $h$ is the number in “test flags a share … of faulty robots and”.",
    ]
    assert "your answer to step 3" in hints(screening, screening.steps["posterior"])[1]


def test_a_drawn_value_that_the_text_forgets_is_shown_in_a_table():
    source = "{kind: custom, text: Halve it., values: {a: {one_of: [0.3, 0.7]}}, steps: [{id: x, formula: a/2}]}"
    drawn = problem(source)
    assert drawn.figures[0].rows[0].entries[0].text in ("0.3", "0.7")


def test_a_wrong_formula_may_build_on_its_own_step():
    source = SCREENING + "      complement: {formula: 1 - posterior}\n"
    assert answer_key(problem(source))["posterior"].mistakes["complement"] == "198/217"


@pytest.mark.parametrize(
    ("source", "step"),
    [
        ("kind: d_separation", "independent"),
        ("kind: independence", "independent"),
        ("{kind: independence, conditional: true}", "independent"),
        ("kind: explaining_away", "change"),
    ],
)
def test_yes_or_no_conclusions_are_balanced(source, step):
    letters = [problem(source, seed).steps[step].right_letter for seed in range(200)]
    assert 80 < letters.count("A") < 120


def test_no_one_action_is_usually_best():
    letters = [
        problem("kind: expected_utility", seed).steps["best"].right_letter for seed in range(200)
    ]
    assert max(map(letters.count, "ABC")) < 120


def test_a_large_grid_states_the_sum_that_would_be_a_chore():
    large = problem("{kind: ghostbusters, grid: [10, 6], readings: 4, ask: 1}")
    assert "have been summed for you" in large.question
    assert large.steps["evidence"].uses == ("prior", "count_A", "likelihood_A", "rest")


def test_no_observation_cancels_out_of_drawn_weights():
    source = """
kind: likelihood_weighting
network: [{name: A}, {name: B}, {name: C, parents: A}, {name: D, parents: B}]
query: {A: yes}
given: {C: yes, D: yes}
"""
    for seed in range(30):
        samples = draw(source, seed).fixed["samples"]
        assert len({(sample["A"], sample["B"]) for sample in samples}) < 4

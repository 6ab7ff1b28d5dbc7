import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rationals import Q
from grader.marking.scoring import mark
from tests.support import key_of, problem

NETWORK = "network: [{name: A}, {name: B}, {name: X, parents: A}, {name: 'C, or D', parents: [X, B]}, {name: E, parents: A}, {name: F, parents: E}, {name: G, parents: F}]"
BLANKET = problem(f"kind: d_separation\n{NETWORK}\nvariable: X")
PATHS = problem(
    "kind: d_separation\nbetween: [L, R]\ngiven: [Top, Leaf]\nnetwork: [{name: Top}, {name: L, parents: Top},"
    " {name: R, parents: Top}, {name: Meet, parents: [L, R]}, {name: Leaf, parents: Meet}]"
)
CELLS = problem(
    "kind: table_inference\nworking: required\nquery: Q\ngiven: {E: seen}\ntable: {variables: {Q: [a, b], H: [x, y],"
    " E: [seen, unseen]}, values: [.11, .02, .19, .05, .07, .3, .16, .1]}"
)
UTILITY = problem(
    "{kind: expected_utility, states: {s: .3, t: .7}, actions: {go: [50, -11], wait: [6, 4]}}"
)


def marks(problem, **answers):
    return {
        step: (m.verdict, str(m.credit))
        for step, m in mark(problem, answers).steps.items()
        if m.verdict != "blank"
    }


@pytest.mark.parametrize(
    ("text", "verdict", "credit"),
    [
        ("A, B, C, or D", "correct", "1"),
        ("{c, or d; b and a}", "correct", "1"),
        ("A A B C", "correct", "1"),
        ("A, B", "wrong", "2/3"),
        ("A, B, E", "wrong", "1/3"),
        ("A, E, F", "wrong", "0"),
        ("none", "wrong", "0"),
        ("A, C, or D", "mistake", "2/3"),
        ("A, B, C, or D, E, F, G", "wrong", "0"),
        ("A, Z", "unreadable", "0"),
        ("0.25", "unreadable", "0"),
    ],
)
def test_right_picks_less_wrong_picks_over_the_right_ones(text, verdict, credit):
    assert marks(BLANKET, blanket=text) == {"blanket": (verdict, credit)}


def test_ticking_everything_earns_nothing_even_where_most_options_are_right():
    crowded = problem(
        "kind: d_separation\nvariable: X\nnetwork: [{name: A}, {name: B}, {name: C}, {name: X, parents: [A, B, C]}, {name: D}]"
    )
    assert marks(crowded, blanket="A B C D") == {"blanket": ("wrong", "0")}


@given(st.text(max_size=30))
def test_any_text_is_marked_or_called_unreadable(text):
    assert 0 <= mark(BLANKET, {"blanket": text}).score <= 1


def test_a_conclusion_earns_only_with_its_reasons():
    assert key_of(PATHS) == {"paths": "1:Top, 2:open", "independent": "B"}
    assert marks(PATHS, independent="B") == {"independent": ("correct", "0")}
    assert marks(PATHS, paths="1:open, 2:Meet", independent="B")["independent"] == ("correct", "0")
    assert mark(PATHS, {"paths": "1:Top", "independent": "B"}).score == Q(5, 8)
    assert mark(PATHS, {"paths": "1:Top, 2:Meet"}).steps["paths"].mistakes == (
        "descendants_ignored",
        "directed_paths_only",
    )
    assert mark(PATHS, {"paths": "1:Top, 2:open", "independent": "A"}).steps[
        "independent"
    ].mistakes == ("one_blocked_path",)


def test_a_conclusion_follows_the_students_own_numbers():
    assert key_of(UTILITY) == {"utility_1": "73/10", "utility_2": "23/5", "best": "A"}
    assert marks(UTILITY, utility_1="3.3", utility_2="4.6", best="B")["best"] == ("carried", "1")
    made_up = mark(UTILITY, {"utility_1": "3.3", "utility_2": "9.9", "best": "B"}).steps["best"]
    assert (made_up.credit, made_up.mistakes) == (0, ())
    assert "follows from your working" in made_up.message
    assert marks(UTILITY, utility_1="7.3", utility_2="4.6", best="B")["best"] == ("mistake", "0")


def test_one_cell_missed_costs_only_the_selection():
    working = {"sum_1": "0.11", "sum_2": "0.23", "alpha": "1/0.34", "p1": "11/34", "p2": "23/34"}
    found = marks(CELLS, cells="c1, c5, c7", **working)
    assert found.pop("cells") == ("wrong", "3/4")
    assert found.pop("sum_2") == ("correct", "1")
    assert set(found.values()) == {("carried", "1")}


def test_sums_of_cells_picked_at_random_earn_nothing():
    assert (
        mark(CELLS, {"cells": "c2, c8", "sum_1": "0.02", "sum_2": "0.1", "alpha": "1/0.12"}).score
        == 0
    )


def test_a_wrong_selection_is_diagnosed_from_the_final_number_alone():
    found = mark(CELLS, {"p1": "11/18"}).steps["p1"]
    assert found.mistakes == ("hidden_fixed",)
    assert "slip at step 1" in found.message

from fractions import Fraction
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.factorisations import Term, meaning
from grader.marking.scoring import mark
from tests import brute_force
from tests.support import problem

SOURCE = "kind: factorisation\nnetwork: [{name: Cloudy}, {name: Sprinkler, parents: Cloudy}, {name: Rain, parents: Cloudy}, {name: Wet, parents: [Sprinkler, Rain]}]"
GARDEN, STRICT = problem(SOURCE), problem(SOURCE + "\nown_tables: true")


def judged(text, on=GARDEN):
    return mark(on, {"joint": text}).steps["joint"]


@pytest.mark.parametrize(
    "text",
    [
        "P(Cloudy) P(Sprinkler | Cloudy) P(Rain | Cloudy) P(Wet | Sprinkler, Rain)",
        "p(w|r,s)p(r|c)p(s|c)p(c)",
        "P(C,S,R,W) = Pr(C) * Pr[S|C] × P(R given C) · P(W | R and S).",
        "P(C) P(S/C) P(R/C) P(W/S,R)",
        r"$P(\text{Cloudy}) \cdot P(S \mid C) \, P(R \mid C) \times P(W \mid S \cap R)$",
        "P(C=c) x P(S=s|C=c) x P(R=r|C=c) x P(W=w|S=s,R=r)",
        "Ｐ（Ｃ） (P(spr|cl) P(rain∣cl)) P(wet|spr & rain)",
    ],
)
def test_the_networks_own_tables_pass_in_any_order_and_notation(text):
    assert judged(text).verdict == judged(text, STRICT).verdict == "correct"


@pytest.mark.parametrize(
    "text",
    [
        "P(S) P(C|S) P(R|C) P(W|S,R)",
        "P(C) P(S|C) P(R|C,S) P(W|C,S,R)",
        "P(W) P(R|W) P(S|R,W) P(C|S,R)",
        "P(C) P(S,R|C) P(W|S,R)",
        "P(S,C) P(R,C) P(W,S,R) / (P(C) P(S,R))",
        r"\frac{P(C)^2 P(S|C) P(R|C) P(W|S,R)}{P(C)}",
    ],
)
def test_any_equal_product_passes_unless_the_template_wants_the_tables(text):
    assert judged(text).verdict == "correct"
    assert (judged(text, STRICT).mistakes, judged(text, STRICT).credit) == (("not_own_tables",), 0)


@pytest.mark.parametrize(
    ("text", "verdict", "feedback"),
    [
        ("P(C) P(S|C) P(R|C) P(W|S)", "wrong", r"Look at $P(\text{Wet} \mid \text{Sprinkler})$"),
        ("P(C) P(S) P(R|C) P(W|S,R)", "wrong", r"Look at $P(\text{Sprinkler})$"),
        ("P(S) P(R) P(C|S,R) P(W|S,R)", "wrong", "claims an independence"),
        ("P(C) P(S|C) P(W|S,R)", "wrong", "No factor gives the probability of Rain"),
        ("P(C|S) P(S|C) P(R|C) P(W|S,R)", "wrong", "must fit one order"),
        ("P(C) P(S|C) P(R|C) P(W|S) P(W|R)", "mistake", "Wet must come in just once"),
        ("P(W) P(S|W) P(R|W) P(C|S,R)", "mistake", "those that it points to"),
        ("P(C) P(S) P(R) P(W)", "mistake", "as independent"),
        ("P(W,R,S,C)", "wrong", "Break that into smaller factors"),
        ("P(C) P(Snow|C)", "unreadable", "no variable “Snow”"),
        ("P(C) P(¬s|c)", "unreadable", "no particular values"),
        ("P(C) + P(S|C)", "unreadable", "No sums"),
        ("P(C) P(S|C|R)", "unreadable", "one bar"),
        ("P(C) P(S|C", "unreadable", "Write a product"),
        ("P(C,S) / P(C) P(R)", "unreadable", "how much is under the slash"),
        ("0.5", "unreadable", "No sums or numbers"),
        ("P(C)^999", "unreadable", "No sums or numbers"),
    ],
)
def test_the_feedback_names_the_faulty_factor(text, verdict, feedback):
    found = judged(text)
    assert found.verdict == verdict
    assert found.credit < 1
    assert feedback in found.message


def test_awkward_names_and_ambiguous_beginnings():
    odd = problem(
        "kind: factorisation\nnetwork: [{name: Age (years)}, {name: Agent, parents: Age (years)}, {name: P, parents: Agent}]"
    )
    assert judged("P(Age (years)) P(agent | age (years)) P(P | Agent)", odd).verdict == "correct"
    assert "could mean Age (years) or Agent" in judged("P(Ag)", odd).message
    letters = problem(
        "kind: factorisation\nnetwork: [{name: A}, {name: B}, {name: C, parents: [A, B]}]"
    )
    assert judged("P(A)P(B)P(C|AB)", letters).verdict == "correct"


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"P()|,CSRW/*^=2t0 ", "P(", "P(C)", r"\frac", "{", "}"])).map("".join)
)
def test_any_text_is_marked_or_called_unreadable(text):
    found = judged(text)
    assert found.verdict in ("blank", "unreadable") or judged(found.read).verdict == found.verdict


def test_meaning_agrees_with_the_numbers_of_a_random_distribution():
    random, verdicts = Random(2), []
    for _ in range(60):
        names = list("ABCDE")
        graph = {
            name: [p for p in names[:i] if random.random() < 0.4] for i, name in enumerate(names)
        }
        nodes = [
            {
                "name": name,
                "states": ["y", "n"],
                "parents": parents,
                "table": [
                    [p, 1 - p]
                    for p in (
                        Fraction(random.randrange(1, 10**9), 10**9)
                        for _ in range(2 ** len(parents))
                    )
                ],
            }
            for name, parents in graph.items()
        ]
        joint = brute_force.network_joint(nodes)

        def value(terms, joint=joint):
            return prod(
                brute_force.chance(
                    joint, dict.fromkeys(t.variables, "y"), dict.fromkeys(t.given, "y")
                )
                ** t.power
                for t in terms
            )

        for _ in range(8):
            order = random.sample(names, random.randint(2, 5))
            chain = [
                Term((n,), tuple(p for p in order[:i] if random.random() < 0.75))
                for i, n in enumerate(order)
            ]
            whole = [Term(tuple(order))]
            verdicts.append(meaning(graph, chain) == meaning(graph, whole))
            assert verdicts[-1] == (value(chain) == value(whole))
    assert 100 < sum(verdicts) < 400


def test_a_product_that_follows_ones_own_pick_of_parents_is_carried():
    product = "P(C) P(S|C) P(R|C) P(W|S,R)"
    assert GARDEN.steps["parents"].right == ("Cloudy",)
    for picked, verdict in ("Sprinkler", "carried"), ("Cloudy", "wrong"):
        answers = {"parents": picked, "joint": product.replace("R|C", "R|S")}
        assert mark(GARDEN, answers).steps["joint"].verdict == verdict


@pytest.mark.parametrize(
    ("text", "credit"),
    [
        ("P(A) P(B|A) P(C|A) P(D|B)", "1/2"),
        ("P(B|A) P(C|A) P(D|B,C)", "1/2"),
        ("P(A) P(B) P(C|A) P(D|B)", "0"),
    ],
)
def test_one_faulty_factor_costs_half(text, credit):
    nodes = "{name: A}, {name: B, parents: A}, {name: C, parents: A}, {name: D, parents: [B, C]}"
    asked = problem(f"{{kind: factorisation, network: [{nodes}]}}")
    assert str(mark(asked, {"joint": text}).steps["joint"].credit) == credit

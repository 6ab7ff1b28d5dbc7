"""Published values, each reached through a template with fixed numbers."""

import pytest

from engine.rationals import Q
from tests.support import CASES, finals, problem

WET_GRASS = (CASES / "templates" / "enumeration.yaml").read_text()
GHOST = (CASES / "templates" / "ghostbusters.yaml").read_text()
TRAFFIC = (
    "table: {variables: {Weather: [rain, dry], Traffic: [heavy, light]}, counts: [24, 6, 21, 49]}"
)
WEATHER = "table: {variables: {T: [hot, cold], W: [sun, rain, fog, meteor]}, values: [.45, .02, .03, 0, .15, .08, .27, 0]}"
SEASONS = "table: {{variables: {{S: [summer, winter], T: [hot, cold], W: [sun, rain]}}, values: [.35, {}, .1, {}, .1, {}, .15, {}]}}"
BURGLARY = """
network:
  - {name: B, table: [.001, .999]}
  - {name: E, table: [.002, .998]}
  - {name: A, parents: [B, E], table: [[.95, .05], [.94, .06], [.29, .71], [.001, .999]]}
  - {name: J, parents: [A], table: [[.9, .1], [.05, .95]]}
  - {name: M, parents: [A], table: [[.7, .3], [.01, .99]]}
"""
SPRINKLER = """
network:
  - {name: C, table: [.5, .5]}
  - {name: S, parents: [C], table: [[.1, .9], [.5, .5]]}
  - {name: R, parents: [C], table: [[.8, .2], [.2, .8]]}
  - {name: W, parents: [S, R], table: [[.99, .01], [.9, .1], [.9, .1], [0, 1]]}
"""
DOGS = "{{kind: event, trials: {{count: 2, chance: 1/2, knowing: {}}}}}"


def values(source, *steps):
    return [str(problem(source).values[step]) for step in steps]


@pytest.mark.parametrize(
    ("source", "answers"),
    [
        (
            f"kind: marginal\n{TRAFFIC.replace('counts: [24, 6, 21, 49]', 'values: [.24, .06, .21, .49]')}\nkeep: Traffic",
            "9/20 11/20",
        ),
        (
            f"kind: conditional\n{TRAFFIC}\nquery: {{Traffic: heavy}}\ngiven: {{Weather: rain}}",
            "4/5",
        ),
        (f"kind: event\n{WEATHER}\nevent: {{T: hot, W: not fog}}", "1/2 73/100"),
        (f"kind: marginal\n{WEATHER}\nkeep: W", "3/5 1/10 3/10 0"),
        (f"kind: conditional\n{WEATHER}\nquery: {{T: cold}}\ngiven: {{W: rain}}", "4/5"),
        (f"kind: conditional\n{WEATHER}\nquery: W\ngiven: {{T: cold}}", "3/10 4/25 27/50 0"),
        (f"kind: conditional\n{WEATHER}\nquery: {{T: hot}}\ngiven: {{W: sun}}", "3/4"),
        (f"kind: conditional\n{WEATHER}\nquery: {{T: hot}}\ngiven: {{W: not fog}}", "47/70"),
        (
            f"kind: conditional\n{WEATHER}\nquery: {{T: hot}}\ngiven: {{W: [sun, rain, meteor]}}",
            "47/70",
        ),
        (
            f"kind: table_inference\n{SEASONS.format(0, 0.1, 0, 0.2)}\nquery: S\ngiven: {{W: sun}}",
            "9/14 5/14",
        ),
        (
            f"kind: table_inference\n{SEASONS.format(0.25, 0, 0.05, 0)}\nquery: S\ngiven: {{W: sun}}",
            "9/14 5/14",
        ),
        ("{kind: event, dice: {sides: 6, test: odd}}", "1/2"),
        (DOGS.format("at least one"), "1/3"),
        (DOGS.format("the first"), "1/2"),
        ("{kind: bayes, prior: .02, sensitivity: .9, false_positive_rate: .1}", "9/58"),
        ("{kind: bayes, prior: .0001, sensitivity: .8, false_positive_rate: .01}", "80/10079"),
        (WET_GRASS.replace("{Wet: true}", "{Wet: true, Sprinkler: on}"), "11/1611"),
        (WET_GRASS.replace("{Wet: true}", "{Sprinkler: on}"), "1/161"),
        (
            f"kind: enumeration{BURGLARY}query: {{B: yes}}\ngiven: {{J: yes, M: yes}}",
            "592242590/2084100239",
        ),
        (
            f"kind: elimination{BURGLARY}query: {{B: yes}}\ngiven: {{J: yes, M: yes}}\norder: [A, E]",
            "8 4 592242590/2084100239",
        ),
        (f"kind: gibbs{SPRINKLER}state: {{C: yes, S: yes, W: yes}}\nresample: R", "22/27"),
    ],
    ids=lambda value: " ".join(value.split())[:30],
)
def test_final_answers(source, answers):
    assert finals(source) == answers.split()


@pytest.mark.parametrize(
    "file", sorted((CASES / "templates").iterdir()), ids=lambda file: file.stem
)
def test_fixed_templates_give_the_answers_in_their_first_line(file):
    source = file.read_text()
    assert finals(source) == source.splitlines()[0].removeprefix("# final:").split()


def test_the_normalising_constant_of_a_cold_day():
    assert values(f"kind: table_inference\n{WEATHER}\nquery: W\ngiven: {{T: cold}}", "alpha") == [
        "2"
    ]


def test_the_robots_as_shares_and_as_natural_frequencies():
    robots = "kind: bayes\nprior: .01\nsensitivity: .95\nfalse_positive_rate: .1\n"
    assert problem(robots).values["evidence"] == Q(1085, 10_000)
    assert values(robots + "population: 10000", "joint_true", "evidence", "posterior") == [
        "95",
        "1085",
        "19/217",
    ]


def test_the_joints_of_wet_grass():
    found = problem(WET_GRASS).values
    assert (found["joint_1"], found["joint_2"]) == (Q(16038, 100_000), Q(288, 1000))


def test_a_weighted_sample():
    source = f"kind: likelihood_weighting{SPRINKLER}query: {{R: yes}}\ngiven: {{C: yes, W: yes}}\nsamples: [{{S: no, R: yes}}]"
    assert values(source, "weight_1") == ["9/20"]


def test_yellow_in_a_corner():
    cells = [(x, y) for x in (1, 2, 3) for y in (1, 2, 3)]
    source = GHOST[: GHOST.index("ask:")] + f"ask: {[list(cell) for cell in cells]}"
    assert finals(source) == [["0", "1/11", "1/11", "2/11", "2/11"][x + y - 2] for x, y in cells]


def test_how_many_numbers():
    def counts(network):
        return values(f"kind: parameter_count\nnetwork: {network}", "network", "entries", "joint")

    assert counts("[{name: R}, {name: S, parents: R}, {name: W, parents: [R, S]}]") == [
        "7",
        "8",
        "7",
    ]
    assert counts("[{name: T}, {name: W, parents: T, states: [sun, rain, fog, meteor]}]")[1] == "8"
    probes = "".join(f", {{name: P{n}, parents: G, states: [r, o, y, g]}}" for n in range(9))
    assert counts(f"[{{name: G, states: {list(range(9))}}}{probes}]")[:2] == ["251", str(9 * 4**9)]

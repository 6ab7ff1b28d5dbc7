"""One slip is paid for once, however many steps it shows at."""

import re

import pytest

from engine.rationals import Q
from tests.grader.samples import (
    BIRDS,
    BOXES,
    CHANNELS,
    CLUES,
    ICE,
    ICE_ENTRY,
    PARCELS,
    PROBES,
    RARE,
    RESAMPLED,
    SCREENED,
    SIGHTINGS,
    UPDATES,
    UTILITIES,
    WEIGHTS,
    WINTER,
    marked,
)


def test_a_factor_left_out_of_every_product_costs_one_step():
    steps = marked(WINTER, "0.15 * 0.9", "0.85 * 0.2", "0.305", "135/305")
    assert [step.credit for step in steps] == [0, 1, 1, 1]
    assert re.search("factor .*winter.* is left out", steps[0].message)


def test_the_same_mistake_costs_one_step_of_working_and_copies_earn_nothing():
    network = "[{name: A, states: [x, y, z]}, {name: B, parents: [A]}, {name: C, parents: [B]}]"
    steps = marked(
        f"{{kind: parameter_count, network: {network}}}", "3", "6", "4", "13", "12", "12"
    )
    assert [step.credit for step in steps] == [0, 1, 1, 1, 1, Q(1, 2)]
    assert "same slip as step 1" in steps[2].message
    copied = marked("{kind: normalise, values: [0.1, 0.2, 0.4]}", "", "0.1", "0.2", "0.4")
    assert not any(step.credit for step in copied)


@pytest.mark.parametrize(
    ("source", "typed", "credits", "words"),
    [
        (
            ICE,
            ".35*.1*.15*.25 .65*.95*.15*.25 .02446875 .35*.9*.7*.85 .65*.05*.7*.85 .2067625 .23123125 .106",
            "0 1 1 1/2 1 1 1 1",
            "delay.*jam.*complements are needed",
        ),
        (WEIGHTS, ".81*.39 .81*.8 .9639 .672", "0 1 1 1", "Delay = yes, where Delay = no"),
        (WEIGHTS, ".61 .2 .81 .247", "0 1 1 1", "factor .*strike.* is left out"),
        (UPDATES, ".59*.66*.6 .41*.96*.6 .4698 .503", "0 1 1 1", "sampled parents"),
        (PROBES, ".46 .3 .1 .251 1/9 6/9 2/9 0.273", "1 1 1 1 0 1 1 1", ""),
        (
            "{kind: bayes, prior: 2.6%, sensitivity: 75%, false_positive_rate: 24%}",
            ".02 .23 .25 .08",
            "0 1 1 1",
            "One significant figure",
        ),
        (SCREENED, ".088 .0712 .1592 .553", "0 1 1 1", "Here we count"),
        (
            f"{{kind: conditional, table: {BOXES}, query: {{Post: box}}, given: {{Area: not north}}}}",
            ".516 .275 .533",
            "0 1 1",
            "means “not”",
        ),
        (
            f"{{kind: event, table: {BOXES}, join: and, event: {{Area: not north, Post: box}}}}",
            ".516 c1 .275",
            "0 1 1",
            "means “not”",
        ),
        (
            "{kind: event, dice: {sides: [10, 10], measure: spread, test: at least, value: 2}}",
            "55 36 36/55",
            "0 1 1",
            "as one",
        ),
        (
            WEIGHTS.replace("Strike: yes", "Strike: no"),
            ".81*.39 .81*.8 .9639 .672",
            "0 1 1 1",
            "Strike = yes and Delay = yes, where",
        ),
        ("{kind: normalise, values: [11, 14, 22, 13]}", "60 .18 .23 .37 .22", "1 1/2 1 1 1", ""),
        (
            "{kind: marginal, table: {variables: {A: [a, b, c], B: [x, y, z]}, values: [.02, .11, .08, .13, .2, .04, .3, .05, .07]}, keep: B}",
            ".21 .37 .42",
            "0 1/2 1/2",
            "keeps A",
        ),
        (UTILITIES, "83.5 38.9 26.2 A", "0 1/2 1 1", "loss as a gain"),
        (UTILITIES, "66.5/3 31.9/3 26.2/3 A", "0 1/2 1/2 1", "divides by 3"),
        ("{kind: normalise, values: [31, 44, 68]}", "143 .22 .31 .48", "1 1/2 1 1", ""),
        ("{kind: normalise, values: [18, 19, 21, 5]}", "63 .29 .30 .33 .08", "1 1/2 1 1 1", ""),
        ("{kind: normalise, values: [18, 19, 21, 5]}", "63 .3 .3 .3 .08", "1 0 1 1 1", ""),
        ("{kind: normalise, values: [18, 19, 21, 5]}", "63 .3 .3 .3 .3", "1 0 0 0 0", ""),
        ("{kind: normalise, values: [18, 45]}", "63 .3 .7", "1 0 1", ""),
        (
            f"{{kind: conditional, table: {BOXES}, query: Post, given: {{Area: north}}}}",
            ".31 .11/.31 .2/.31",
            "0 1 1",
            "at “east”, where “north”",
        ),
        (
            f"{{kind: conditional, table: {BOXES}, query: {{Area: west}}, given: {{Post: box}}}}",
            ".545 .104 .191",
            "0 1 1",
            "at “bag”, where “box”",
        ),
        (
            f"{{kind: estimate_table, table: {SIGHTINGS}, row: east, ask: [a, b], smoothing: 2}}",
            "181 45/181 187 47/187 58/187",
            "0 1 1 1 1",
            "at “south”",
        ),
        (
            f"{{kind: estimate_table, table: {SIGHTINGS}, row: east, ask: [a, b], smoothing: 0}}",
            "294 27/294 56/294",
            "0 1 1",
            "all the cases",
        ),
        (CHANNELS, ".7 .9 .63 .378 .3 .8 .24 .104 B", "1 1 1 0 1 1 1 1/2 1", ""),
        (
            "{kind: event, dice: {sides: [20, 20], measure: lowest, test: at most, value: 3}}",
            "400 120 .3",
            "1 0 1",
            "",
        ),
        (
            f"{{kind: estimate_table, table: {SIGHTINGS}, row: east, ask: [a, c], smoothing: 0}}",
            "72 27/72 30/110",
            "0 1 1/2",
            "what is .given",
        ),
        (PARCELS, "103 13/103 106 14/106 48/106", "0 1 1 1 1", "every state of Depot"),
        (
            f"{{kind: marginal, table: {BOXES}, keep: Post}}",
            ".275*.11*.07 .241*.2*.104",
            "0 1/2",
            "multiplies",
        ),
        (CLUES, ".01 .07 .08 .125", "0 1 1 1", "One significant figure"),
        (
            PROBES.replace("predict: {at: [3, 2], colour: red}", "ask: [[3, 3]]"),
            ".46 .3 .1 .86 .1/.86",
            "1 1 1 0 1/2",
            "",
        ),
        (ICE_ENTRY, ".35 .1 .15 .25 .35*.1*.15*.25", "0 1 1 1 1", "Snow = yes"),
        (CHANNELS, ".42 .54 .2268 .378 .12 .32 .0384 .104 B", "0 1 1 1/2 1 1 1 1/2 1", "whole"),
        (
            "{kind: normalise, values: [18, 137, 36]}",
            "191 28/191 137/191 1-28/191-137/191",
            "1 0 1 1",
            "",
        ),
        (RARE.replace("2.2%", "22%").replace(".91", ".67"), ".67 .25 .92 .728", "0 1/2 1 1", ""),
        (
            "{kind: parameter_count, network: [{name: A, states: [x, y, z]}, {name: B, parents: A}]}",
            "2 1 3 6 5",
            "1 0 1 1 1",
            "",
        ),
        (BIRDS, ".225 .42 .045", "0 1/2 1/2", "only the cells with “dawn”"),
        (UPDATES, ".396 .576 1.072 1-.396/1.072", "1 1 0 1", ""),
        (RARE, ".02002 .2445 .36452 1-.2445/.36452", "1 1 0 1", ""),
        ("{kind: event, trials: {count: 8, chance: 0.06}}", ".52 .48", "0 1", "adds the trials"),
        ("{kind: event, trials: {count: 3, chance: 0.77}}", "1-.77^3 .77^3", "0 1", "every"),
        (
            "{kind: independence, table: {variables: {A: [yes, no], B: [yes, no]}, values: [.0924, .7476, .0176, .1424]}}",
            ".84 .11 .09 .0924 B",
            "1 1 0 1 1",
            "",
        ),
    ],
)
def test_one_habit_is_paid_for_once_in_full(source, typed, credits, words):
    steps = marked(source, *typed.split())
    assert " ".join(str(step.credit) for step in steps) == credits
    assert re.search(words, steps[0].message)


def test_a_later_step_is_blamed_on_the_repeat_that_it_builds_on():
    source = "{kind: custom, values: {a: .3, b: .4, c: .7}, steps: [{id: x, formula: a * b}, {id: y, formula: a * c}, {id: z, formula: y * y}]}"
    assert "because of step 2" in marked(source, ".4", ".7", ".49")[2].message


def test_a_misconception_that_is_repeated_in_picks_costs_no_more_than_half():
    source = """
kind: elimination
entries: false
network: [{name: A}, {name: B, parents: [A]}, {name: C, parents: [A]}, {name: D, parents: [B, C]}, {name: E}]
query: {D: yes}
given: {A: yes}
order: [B, C]
"""
    first, _, second = marked(source, "A, B, C, D", "16", "A, C, D")[:3]
    assert (first.mistakes, second.verdict, second.credit) == (
        ("evidence_kept",),
        "carried",
        Q(1, 2),
    )


def test_a_table_left_out_of_a_join_is_named_and_paid_for_once():
    source = ICE.replace("enumeration", "elimination") + "order: [Snow]"
    steps = marked(source, "Snow, Ice", "4", ".9+.05", ".1+.95")[2:4]
    assert [step.credit for step in steps] == [0, 1]
    assert "the table of Snow" in steps[0].message


def test_a_repeat_points_to_the_step_that_paid():
    steps = marked("{kind: normalise, values: [18, 137, 36]}", "191", ".09", ".72", ".2")
    assert [step.credit for step in steps] == [1, 0, 1, 1]
    assert all("same slip as step 2" in step.message for step in steps[2:])
    source = "{kind: custom, values: {a: .34, b: .268, c: .77}, steps: [{id: x, formula: a}, {id: y, formula: b}, {id: z, formula: c - .11}]}"
    steps = marked(source, ".3", ".27", ".7")
    assert [("same slip as step 1" in step.message) for step in steps] == [False, True, True]


def test_a_state_that_is_misread_in_every_row_is_paid_for_once():
    steps = marked(RESAMPLED, "", ".15*.6*.75", ".85*.2*.1", ".799")[1:4]
    assert [step.credit for step in steps] == [0, 1, 1]
    assert "Grumpy = yes, where Grumpy = no" in steps[0].message


def test_a_mistake_of_method_is_one_slip_though_its_feedback_names_each_place():
    network = "[{name: A}, {name: B, parents: A, states: [x, y, z]}, {name: C, parents: B, states: [p, q, r, s]}]"
    steps = marked(f"{{kind: parameter_count, network: {network}}}", "1", "2", "3", "6")
    assert [step.credit for step in steps[:4]] == [1, 0, 1, 1]
    assert "same slip as step 2" in steps[2].message


def test_a_wrong_row_of_the_sensor_table_is_a_new_slip_for_each_region():
    assert [step.credit for step in marked(PROBES, ".3", ".1", ".1")[:3]] == [0, Q(1, 2), 1]


def test_a_clue_that_is_left_out_for_every_class_is_paid_for_once():
    source = CLUES.replace("]}, query", "], Z: [.9, .35]}, query").replace("yes}", "yes, Z: no}")
    steps = marked(source, ".2*.3*.24", ".8*.4*.21", ".0816", "144/816")
    assert [step.credit for step in steps] == [0, 1, 1, 1]
    assert steps[0].mistakes == ("clue_dropped",)


def test_smoothing_by_1_for_k_is_a_misread_given_and_costs_one_step():
    source = f"{{kind: estimate_table, table: {SIGHTINGS}, row: east, ask: [a, b], smoothing: 2}}"
    steps = marked(source, "113", "27/113", "116", "28/116", "57/116")
    assert [step.credit for step in steps] == [1, 1, 0, 1, 1]


@pytest.mark.parametrize(
    ("source", "typed", "credits"),
    [
        (RARE, ".2445 .02002 .26452", [0, 1, 1]),
        ("{kind: normalise, values: [18, 137, 36]}", "191 36/191 137/191 18/191", [1, 0, 1, 1]),
    ],
)
def test_two_right_answers_in_each_others_blanks_are_one_slip(source, typed, credits):
    steps = marked(source, *typed.split())
    assert [step.credit for step in steps[: len(credits)]] == credits
    assert "have changed places" in steps[credits.index(0)].message


def test_a_factor_that_is_joined_too_early_is_named_and_paid_for_once():
    source = """
kind: elimination
network:
  - {name: Heat, table: [.25, .75]}
  - {name: Bug, parents: Heat, table: [[.6, .4], [.1, .9]]}
  - {name: Slow, parents: Bug, table: [[.9, .1], [.2, .8]]}
query: {Heat: yes}
given: {Slow: yes}
order: [Bug]
"""
    steps = marked(source, "Heat, Bug", "4", ".62*.25", ".27*.75")[2:4]
    assert [step.credit for step in steps] == [0, 1]
    assert "the table of Heat" in steps[0].message


def test_one_path_misjudged_is_named_and_does_not_forfeit_the_conclusion():
    source = """
kind: d_separation
network: [{name: S}, {name: A, parents: S}, {name: B, parents: S}, {name: C, parents: S}, {name: T, parents: [A, B, C]}]
between: [S, T]
given: [B, C]
"""
    paths, conclusion = marked(source, "1:open, 2:B, 3:open", "B")
    assert (paths.credit, paths.message, conclusion.credit) == (Q(1, 2), "Look again at path 3.", 1)

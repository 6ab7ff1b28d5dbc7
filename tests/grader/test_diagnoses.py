"""The feedback names the slip behind a wrong number."""

import re

from tests.grader.samples import (
    BOXES,
    ICE,
    PROBES,
    RARE,
    SIGHTINGS,
    marked,
)


def test_a_given_with_its_decimal_point_misplaced_costs_one_step():
    steps = marked(RARE, "0.22 * 0.91", "0.78 * 0.25", "0.3952", "0.5066")
    assert [step.verdict for step in steps] == ["wrong", "carried", "carried", "carried"]
    assert "one place to the right" in steps[0].message


def test_a_misreading_that_fits_exactly_is_the_only_one_offered():
    source = "{kind: custom, values: {a: 0.1, b: 0.55, c: 0.36}, steps: [{id: x, formula: a * c + (1 - a) * b * 0.5}]}"
    [step] = marked(source, "0.275")
    assert "More than one" not in step.message
    assert "only the case with $1 - " in step.message


def test_a_complement_that_is_left_out_is_named_as_such():
    source = "{kind: custom, values: {a: 0.06, b: 0.28, c: 0.85}, steps: [{id: x, formula: (1 - a) * b * c}]}"
    assert re.search(r"factor \$1 - .*a.* is left out", marked(source, ".28*.85")[0].message)


def test_a_named_mistake_is_not_taken_for_a_rounding_to_one_figure():
    source = "{kind: bayes, prior: 2%, sensitivity: 90%, false_positive_rate: 5%}"
    assert marked(source, ".018", ".05")[1].mistakes == ("complement_left_out",)


def test_ones_own_value_to_one_figure_is_named_as_a_rounding():
    [_, step] = marked("{kind: normalise, values: [0.05, 0.45]}", "0.6", "0.08")[:2]
    assert (step.verdict, step.credit) == ("rough", 0)


def test_a_conditional_is_named_where_a_joint_probability_is_asked_for():
    source = f"{{kind: event, table: {BOXES}, join: and, event: {{Area: north, Post: box}}}}"
    assert marked(source, "", "", ".275/.516")[2].mistakes == ("conditional_for_joint",)


def test_a_prediction_from_the_likeliest_distance_alone_is_named():
    joint = {(x, y): [46, 30, 30, 10, 10][x + y - 2] for x in (1, 2, 3) for y in (1, 2, 3)}
    near = sum(weight for (x, y), weight in joint.items() if 1 <= 3 - x + abs(y - 2) <= 2)
    step = marked(PROBES, *[""] * 7, f"{near}/{sum(joint.values())}*.3")[-1]
    assert step.mistakes == ("likeliest_band_only",)


def test_a_misread_row_is_named_from_a_final_answer_alone():
    source = f"{{kind: conditional, table: {BOXES}, query: {{Post: box}}, given: {{Area: north}}}}"
    assert "at “west”, where “north”" in marked(source, "", "", ".07/.174")[2].message


def test_sizes_that_take_every_variable_as_binary_are_named():
    network = "[{name: A, states: [x, y, z]}, {name: B, parents: [A], states: [u, v, w]}]"
    source = f"{{kind: elimination, entries: false, network: {network}, query: {{B: u}}, given: {{}}, order: [A]}}"
    assert marked(source, "A, B", "4")[1].mistakes == ("all_binary",)


def test_a_count_from_the_wrong_column_is_named():
    source = f"{{kind: estimate_table, table: {SIGHTINGS}, row: east, ask: [a], smoothing: 0}}"
    assert "at “c”, where “a” is needed" in marked(source, "113", "30/113")[1].message


def test_a_number_that_completes_the_rest_is_not_said_to_be_worked_out_from_them():
    steps = marked("{kind: normalise, values: [18, 137, 36]}", "191", ".15", ".717", ".133")
    assert (steps[3].credit, "leave of 1" in steps[3].message) == (1, True)


def test_a_join_without_the_variable_that_it_sums_out_is_named():
    source = ICE.replace("enumeration", "elimination") + "order: [Snow]"
    assert marked(source, "Ice")[0].mistakes == ("summed_out_already",)

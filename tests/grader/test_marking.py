import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.rationals import Q, roughly
from grader.marking.scoring import mark
from tests.support import CASES, CHOICE, ONE_SLIP, RIGHT, SCREENING, cases, problem


def verdicts(result):
    return {step_id: step.verdict for step_id, step in result.steps.items()}


def one_step(key, text, type="number", precision=3):
    source = f"{{kind: custom, precision: {precision}, steps: [{{id: x, formula: {key}, type: {type}}}]}}"
    step = mark(problem(source), {"x": text}).steps["x"]
    return step.verdict, str(step.credit)


@pytest.mark.parametrize("case", cases("marking.jsonl"), ids=lambda case: case["why"])
def test_cases(case):
    asked = problem((CASES / "templates" / case["template"]).read_text())
    result = mark(asked, case["answers"])
    assert verdicts(result) == dict.fromkeys(asked.steps, "blank") | case["verdicts"]
    assert {i: list(s.mistakes) for i, s in result.steps.items() if s.mistakes} == case["mistakes"]
    assert str(result.score) == case["score"]


@pytest.mark.parametrize(
    ("key", "text", "options", "expected"),
    [
        ("0.25", "0.2509", {}, ("correct", "1")),
        ("0.25", "0.251", {}, ("wrong", "0")),
        ("0.25", "0.249", {}, ("wrong", "0")),
        ("0.1", "0.0991", {}, ("correct", "1")),
        ("0.5", ".5", {}, ("correct", "1")),
        ("0", "0.0", {}, ("correct", "1")),
        ("0", "1e-9", {}, ("wrong", "0")),
        ("-1/3", "-0.333", {}, ("correct", "1")),
        ("-1/3", "-0.33", {}, ("rough", "1/2")),
        ("1/3", "33%", {}, ("rough", "1/2")),
        ("1/3", "3.3×10^-1", {}, ("rough", "1/2")),
        ("1/3", "0.330", {}, ("wrong", "0")),
        ("1/3", "333/1000", {}, ("rough", "1/2")),
        ("0.103", "0.10", {}, ("rough", "1/2")),
        ("0.103", "0.1", {}, ("rough", "0")),
        ("0.125", "0.12", {}, ("rough", "1/2")),
        ("0.125", "0.13", {}, ("rough", "1/2")),
        ("6/67", "0.089", {}, ("rough", "1/2")),
        ("0.19", "0.1", {}, ("wrong", "0")),
        ("0.0054", "0.01", {}, ("rough", "0")),
        ("0.0049", "0.01", {}, ("wrong", "0")),
        ("0.054", "0.1", {}, ("wrong", "0")),
        ("8000/729", "11", {}, ("correct", "1")),
        ("8000/729", "11", {"precision": "exact"}, ("rough", "1/2")),
        ("250.3", "250", {}, ("correct", "1")),
        ("11.3", "11", {}, ("rough", "1/2")),
        ("1085", "1084", {}, ("rough", "1/2")),
        ("0.9995", "1", {"type": "probability"}, ("wrong", "0")),
        ("0.253", "1/4", {}, ("wrong", "0")),
        ("0.97", "1", {}, ("wrong", "0")),
        ("1234.5", "1200", {}, ("rough", "1/2")),
        ("1085", "1084", {"type": "count"}, ("wrong", "0")),
        ("1085", "1.09e3", {"type": "count"}, ("wrong", "0")),
        ("1/3", "0.33", {"precision": 2}, ("correct", "1")),
        ("1/3", "0.333", {"precision": 5}, ("rough", "1/2")),
        ("1/3", "0.33333", {"precision": "exact"}, ("rough", "1/2")),
        ("1/3", "0.1/0.3", {"precision": "exact"}, ("correct", "1")),
        ("1/8", "0.125", {"precision": "exact"}, ("correct", "1")),
    ],
)
def test_when_a_number_matches(key, text, options, expected):
    assert one_step(key, text, **options) == expected


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(1, 6), st.booleans())
def test_rounding_and_cutting_off_both_pass(top, bottom, figures, cuts):
    typed = Context(figures, ROUND_DOWN if cuts else ROUND_HALF_UP).divide(top, bottom)
    assert one_step(f"{top}/{bottom}", f"{typed:e}", precision=figures)[0] == "correct"


@pytest.mark.parametrize("kind", ["bayes", "enumeration", "ghostbusters", "normalise"])
@given(seed=st.integers(0, 30), data=st.data())
def test_one_slip_anywhere_costs_exactly_one_step(kind, seed, data):
    asked = problem(f"{{kind: {kind}, working: required}}", seed)
    slipped = data.draw(st.sampled_from(list(asked.steps)))
    values = dict(asked.values)
    for step in asked.numeric_steps:
        values[step.id] = step.formula.evaluate(values) * (
            Q(937, 1009) if step.id == slipped else 1
        )
    if all(values[step_id] <= 1 for step_id in asked.steps):
        result = mark(asked, {step_id: roughly(values[step_id], 6) for step_id in asked.steps})
        assert [i for i, step in result.steps.items() if step.credit != 1] == [slipped]


def test_working_kept_in_the_calculator_is_carried_though_it_was_typed_rounded():
    # 0.0079 + 0.099 = 0.1069, typed as 0.106. 0.0079 / 0.1069 is 0.0739, but / 0.106 is 0.0745.
    answers = {"hit": "0.0079", "alarm": "0.099", "evidence": "0.106"}
    for posterior in "0.0739", "0.0745":
        assert (
            verdicts(mark(problem(SCREENING), answers | {"posterior": posterior}))["posterior"]
            == "carried"
        )


def test_a_given_used_through_a_blank_step_shows_that_the_work_is_real():
    result = mark(problem(SCREENING), {"hit": "0.095", "posterior": "0.490"})
    assert verdicts(result)["posterior"] == "carried"


def test_one_number_in_every_blank_earns_nothing_for_being_its_own_mean():
    asked = problem("kind: ghostbusters")
    assert mark(asked, dict.fromkeys(asked.steps, "0.5173")).score == 0


def test_an_unreadable_step_earns_nothing_and_the_others_are_marked():
    result = mark(problem(SCREENING), RIGHT | {"alarm": "0.09.9", "hit": " \u200b"})
    assert list(verdicts(result).values()) == ["blank", "unreadable", "correct", "correct"]
    assert result.score == Q(1, 2)


def test_several_matching_mistakes_are_all_named():
    source = "{kind: bayes, prior: 0.2, sensitivity: 0.9, false_positive_rate: 0.1}"
    step = mark(problem(source), {"posterior": "0.9"}).steps["posterior"]
    assert set(step.mistakes) == {"inverse", "false_rate_complement", "equal_priors"}


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        (ONE_SLIP, "only because of step 1"),
        (ONE_SLIP | {"posterior": "0.777"}, "Start again from step 1"),
        (RIGHT | {"posterior": "0.777"}, "steps 1 and 3 are right"),
        ({"posterior": "0.777"}, "Fill in your working from step 1"),
        ({"posterior": "0.0105"}, "slip at step 2.*sound robots that pass"),
        ({"posterior": "0.088"}, "at least 3"),
    ],
)
def test_feedback_points_to_where_it_began_and_keeps_the_key(answers, words):
    message = mark(problem(SCREENING), answers).steps["posterior"].message
    assert re.search(words, message)
    assert not re.search("0.087|19/217", message)


def test_a_choice_is_marked_by_its_option():
    asked = problem(CHOICE)
    letters = {option.text: letter for letter, option in asked.steps["answer"].lettered.items()}
    for text, verdict in [("0.3", "correct"), ("1.3", "mistake"), ("-0.3", "wrong")]:
        for answer in text, letters[text].lower():
            result = mark(asked, {"answer": answer})
            assert (verdicts(result)["answer"], result.score) == (verdict, verdict == "correct")
    assert verdicts(mark(asked, {"answer": "D"})) == {"answer": "unreadable"}


def test_an_answer_to_an_unknown_step_is_an_error_not_a_zero():
    with pytest.raises(InputError, match="Did you mean “posterior”"):
        mark(problem(SCREENING), {"postrior": "19/217"})


RARE = "{kind: bayes, prior: 2.2%, sensitivity: 0.91, false_positive_rate: 0.25}"
WINTER = """
kind: enumeration
network:
  - {name: Winter, table: [0.3, 0.7]}
  - {name: Flu, parents: [Winter], table: [[0.15, 0.85], [0.05, 0.95]]}
  - {name: Fever, parents: [Flu], table: [[0.9, 0.1], [0.2, 0.8]]}
query: {Flu: yes}
given: {Winter: yes, Fever: yes}
working: required
"""


def marked(source, *texts):
    asked = problem(source)
    return list(mark(asked, dict(zip(asked.steps, texts, strict=False))).steps.values())


def test_a_given_with_its_decimal_point_misplaced_costs_one_step():
    steps = marked(RARE, "0.22 * 0.91", "0.78 * 0.25", "0.3952", "0.5066")
    assert [step.verdict for step in steps] == ["wrong", "carried", "carried", "carried"]
    assert "taken as 0.22" in steps[0].message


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


def test_too_few_figures_of_ones_own_value_earn_half():
    steps = marked("{kind: normalise, values: [0.05, 0.45]}", "0.6", "0.083", "0.75")
    assert [step.credit for step in steps] == [0, Q(1, 2), 1]


def test_a_zero_that_follows_from_ones_own_picks_is_carried_on():
    source = """
kind: rejection_sampling
network: [{name: A}, {name: B, parents: [A]}]
query: {A: yes}
given: {B: yes}
samples: [{A: yes, B: yes}, {A: no, B: yes}, {A: no, B: yes}, {A: no, B: no}]
"""
    steps = marked(source, "s2, s3", "2", "0", "0")
    assert [step.verdict for step in steps[1:4]] == ["carried"] * 3


def test_a_repaired_choice_says_nothing_against_an_option_that_earns_credit():
    source = CHOICE.replace("mistake: too_large", "accepted: true, mistake: too_large")
    for text, credit in ("0.3", 1), ("1.3", 1), ("-0.3", 0):
        [step] = marked(source, text)
        assert (step.credit, "above 1" in step.message) == (credit, False)


ICE = """
kind: enumeration
network:
  - {name: Snow, table: [0.35, 0.65]}
  - {name: Ice, parents: [Snow], table: [[0.9, 0.1], [0.05, 0.95]]}
  - {name: Delay, parents: [Ice], table: [[0.7, 0.3], [0.15, 0.85]]}
  - {name: Jam, parents: [Ice], table: [[0.85, 0.15], [0.25, 0.75]]}
query: {Ice: no}
given: {Delay: no, Jam: no}
"""
WEIGHTS = """
kind: likelihood_weighting
network:
  - {name: Strike, table: [0.81, 0.19]}
  - {name: Rush, table: [0.4, 0.6]}
  - {name: Delay, parents: [Rush], table: [[0.39, 0.61], [0.8, 0.2]]}
query: {Rush: no}
given: {Strike: yes, Delay: no}
samples: [{Strike: yes, Rush: yes, Delay: no}, {Strike: yes, Rush: no, Delay: no}]
working: required
"""
UPDATES = """
kind: likelihood_weighting
network:
  - {name: Update, table: [0.41, 0.59]}
  - {name: Crash, parents: [Update], table: [[0.96, 0.04], [0.66, 0.34]]}
  - {name: Alert, parents: [Crash], table: [[0.6, 0.4], [0.1, 0.9]]}
  - {name: Reboot, parents: [Update], table: [[0.7, 0.3], [0.2, 0.8]]}
query: {Update: yes}
given: {Crash: yes, Alert: yes}
samples: [{Update: no, Crash: yes, Alert: yes, Reboot: no}, {Update: yes, Crash: yes, Alert: yes, Reboot: no}]
"""
PROBES = """
kind: ghostbusters
grid: [3, 3]
colours: [red, green]
sensor: {0: [.46, .54], 1: [.3, .7], 3: [.1, .9]}
readings: [{at: [1, 1], colour: red}]
predict: {at: [3, 2], colour: red}
"""
CHANNELS = """
kind: independence
table:
  variables: {Channel: [email, chat], Late: [yes, no], Long: [yes, no]}
  values: [.378, .042, .162, .018, .104, .016, .216, .064]
"""
BIRDS = """
kind: marginal
table:
  variables: {Time: [dawn, dusk], Habitat: [wood, meadow], Bird: [robin, wren, finch]}
  values: [.215, .19, .02, .01, .23, .025, .045, .165, .01, .05, .035, .005]
keep: Bird
"""
BOXES = "{variables: {Area: [north, east, west], Post: [box, bag]}, values: [.275, .241, .11, .2, .07, .104]}"
UTILITIES = "{kind: expected_utility, states: {a: .6, b: .15, c: .25}, actions: {x: [116, 36, -34], y: [52, 28, -14], z: [30, 23, 19]}}"
CLUES = "{kind: naive_bayes, classes: {a: .2, b: .8}, clues: {X: [.3, .4], Y: [.24, .21]}, query: a, given: {X: yes, Y: yes}}"
ICE_ENTRY = ICE.replace("enumeration", "joint_entry").split("query")[0] + (
    "outcome: {Snow: no, Ice: no, Delay: yes, Jam: yes}"
)
SIGHTINGS = "{variables: {Side: [east, south], Sort: [a, b, c]}, counts: [27, 56, 30, 45, 56, 80]}"
PARCELS = """
kind: estimate_table
table:
  variables: {Pack: [envelope, box], Depot: [north, south], Fate: [late, lost, prompt]}
  counts: [4, 26, 47, 9, 17, 0, 12, 31, 8, 22, 5, 40]
row: [envelope, south]
ask: [late, prompt]
smoothing: 1
"""
RESAMPLED = """
kind: gibbs
network:
  - {name: Delay, table: [.15, .85]}
  - {name: Late, parents: [Delay], table: [[.6, .4], [.2, .8]]}
  - {name: Grumpy, parents: [Delay], table: [[.75, .25], [.1, .9]]}
resample: Delay
state: {Late: yes, Grumpy: no}
"""
SCREENED = "{kind: bayes, prior: 11%, sensitivity: 80%, false_positive_rate: 8%, result: negative}"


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
            "0 0 1",
            "means “not”",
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
        (CHANNELS, ".42 .54 .2268 .378 .12 .32 .0384 .104 B", "0 1 1 1/2 1/2 1 1 1/2 1", "whole"),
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


def test_a_misreading_that_fits_exactly_is_the_only_one_offered():
    source = "{kind: custom, values: {a: 0.1, b: 0.55, c: 0.36}, steps: [{id: x, formula: a * c + (1 - a) * b * 0.5}]}"
    [step] = marked(source, "0.275")
    assert "More than one" not in step.message
    assert "only the case with $1 - " in step.message


def test_a_later_step_is_blamed_on_the_repeat_that_it_builds_on():
    source = "{kind: custom, values: {a: .3, b: .4, c: .7}, steps: [{id: x, formula: a * b}, {id: y, formula: a * c}, {id: z, formula: y * y}]}"
    assert "because of step 2" in marked(source, ".4", ".7", ".49")[2].message


def test_a_complement_that_is_left_out_is_named_as_such():
    source = "{kind: custom, values: {a: 0.06, b: 0.28, c: 0.85}, steps: [{id: x, formula: (1 - a) * b * c}]}"
    assert re.search(r"factor \$1 - .*a.* is left out", marked(source, ".28*.85")[0].message)


def test_a_named_mistake_is_not_taken_for_a_rounding_to_one_figure():
    source = "{kind: bayes, prior: 2%, sensitivity: 90%, false_positive_rate: 5%}"
    assert marked(source, ".018", ".05")[1].mistakes == ("complement_left_out",)


@pytest.mark.parametrize(
    ("working", "final", "score"),
    [("optional", "0.076", Q(1, 2)), ("required", "0.076", Q(1, 8)), ("optional", "0.08", 0)],
)
def test_a_rough_final_answer_alone_earns_half_where_working_is_optional(working, final, score):
    asked = problem(RARE.replace("}", f", working: {working}}}"))
    assert mark(asked, {"posterior": final}).score == score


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


@pytest.mark.parametrize(
    ("prior", "typed", "score"),
    [("12%", ".03 .70 .73 .04", Q(3, 4)), ("50%", ".11 .40 .51 .22", Q(7, 8))],
)
def test_working_that_excuses_a_rough_final_answer_does_not_make_it_right(prior, typed, score):
    asked = problem(
        f"{{kind: bayes, prior: {prior}, sensitivity: 78%, false_positive_rate: 21%, result: negative}}"
    )
    assert mark(asked, dict(zip(asked.steps, typed.split(), strict=True))).score == score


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


def test_a_repeat_points_to_the_step_that_paid():
    steps = marked("{kind: normalise, values: [18, 137, 36]}", "191", ".09", ".72", ".2")
    assert [step.credit for step in steps] == [1, 0, 1, 1]
    assert all("same slip as step 2" in step.message for step in steps[2:])
    source = "{kind: custom, values: {a: .34, b: .268, c: .77}, steps: [{id: x, formula: a}, {id: y, formula: b}, {id: z, formula: c - .11}]}"
    steps = marked(source, ".3", ".27", ".7")
    assert [("same slip as step 1" in step.message) for step in steps] == [False, True, True]


def test_sizes_that_take_every_variable_as_binary_are_named():
    network = "[{name: A, states: [x, y, z]}, {name: B, parents: [A], states: [u, v, w]}]"
    source = f"{{kind: elimination, entries: false, network: {network}, query: {{B: u}}, given: {{}}, order: [A]}}"
    assert marked(source, "A, B", "4")[1].mistakes == ("all_binary",)


def test_a_state_that_is_misread_in_every_row_is_paid_for_once():
    steps = marked(RESAMPLED, "", ".15*.6*.75", ".85*.2*.1", ".799")[1:4]
    assert [step.credit for step in steps] == [0, 1, 1]
    assert "Grumpy = yes, where Grumpy = no" in steps[0].message

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.problems.explaining import solution
from engine.rationals import Q
from engine.templates.template import Template
from tests.engine.test_kind_contract import DEFAULTS
from tests.support import CASES, SCREENING, draw, finals, problem

WET_GRASS = (CASES / "templates" / "enumeration.yaml").read_text()
GHOST = (CASES / "templates" / "ghostbusters.yaml").read_text()
MARGINAL = (CASES / "templates" / "marginal.yaml").read_text()
ALIAS_BOMB = "kind: bayes\na: &a [x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


def one_value(written, rest=""):
    return f"kind: custom\nvalues: {{a: {written}}}\nsteps: [{{id: x, formula: a, type: number}}]\n{rest}"


@pytest.mark.parametrize(
    ("written", "possible"),
    [
        ("0.10", {"1/10"}),
        ("1/3", {"1/3"}),
        ("12.5%", {"1/8"}),
        ("1e-3", {"1/1000"}),
        ("{from: 0.1, to: 0.3, step: 0.1}", {"1/10", "1/5", "3/10"}),
        ("{from: 1, to: 6, step: 2}", {"1", "3", "5"}),
        ("{from: 1%, to: 3%}", {"1/100", "1/50", "3/100"}),
        ("{one_of: [0.5, 1/3, 7]}", {"1/2", "1/3", "7"}),
    ],
)
def test_numbers_are_exact_and_draws_cover_their_range(written, possible):
    assert {finals(one_value(written), seed)[0] for seed in range(40)} == possible


def test_conditions_are_met_on_values_and_on_steps():
    source = one_value("{from: 1, to: 9}", "require: [a > 3, x < 6]")
    assert {finals(source, seed)[0] for seed in range(40)} == {"4", "5"}


def test_a_number_on_which_a_mistake_gives_the_key_is_redrawn():
    source = (
        "{kind: bayes, prior: {one_of: [0.5, 0.2]}, sensitivity: 0.93, false_positive_rate: 0.17}"
    )
    assert {draw(source, seed).fixed["prior"] for seed in range(30)} == {"0.2"}
    assert finals(source.replace("{one_of: [0.5, 0.2]}", "0.5")) == ["93/110"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{{a}}", "25%"),
        ("{{ a | fraction }} or {{ a | decimal }}", "1/4 or 0.25"),
        ("{{ 1 - a }}, {{ a / 3 | percent }}, {{ a / 3 | rounded }}", "0.75, 8.33%, 0.0833"),
        ("$P = {{ a }}$ costs $5 or {{ a }}", r"$P = {25\%}$ costs $5 or 25%"),
        (r"$\frac{{{ a | decimal }}}{x^{{2}}}$", r"$\frac{{0.25}}{x^{{2}}}$"),
        ("{% raw %}", "{% raw %}"),
    ],
)
def test_placeholders(text, shown):
    assert problem(one_value("25%", f"text: '{text}'")).text == shown


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("", 1, "needs a line such as `kind: bayes`"),
        ("- a", 1, "needs a line such as `kind: bayes`"),
        ("title: x\nkind: bays", 2, "Did you mean “bayes”?"),
        ("kind: bayes\nsensitivty: 0.9", 2, "Did you mean “sensitivity”?"),
        ("kind: bayes\nprior: 1.5", 2, "prior: A probability is from 0 to 1, not 1.5"),
        ("kind: bayes\nprior: {from: 0.5, to: 1.5}", 2, "not 1.5"),
        ("kind: bayes\nprior: {from: 0.5, to: 0.1}", 2, "`to` must be at least `from`"),
        ("kind: bayes\nprior: {from: 0.1, to: 0.5, step: 0}", 2, "`step` more than 0"),
        ("kind: bayes\nprior: {one_of: []}", 2, "Write a number"),
        ("kind: bayes\nprior: 0,1", 2, "decimal point"),
        ("kind: bayes\nprior: .nan", 2, "is not a number"),
        ("kind: bayes\nprior: 0.1\nprior: 0.2", 3, "appears twice"),
        ("kind: bayes\nresult: maybe", 2, "'positive', 'negative'"),
        ("kind: bayes\nprecision: 0", 2, "figures from 1"),
        ("kind: bayes\nstory: robot", 2, "Did you mean “robots”?"),
        ("kind: bayes\ntext: A {{ priro }}", 2, "Did you mean “prior”?"),
        ("kind: bayes\ntext: {{ prior }}", 2, "quotation marks"),
        ("kind: bayes\ntext: a: b", 2, "not valid YAML"),
        ("kind: bayes\n\tprior: 0.1", 2, "spaces, not tabs"),
        ('kind: bayes\ntext: "$\\mid$"', 2, "single quotation marks"),
        ("kind: bayes\ntext: \x07", 2, "control character"),
        ("kind: bayes\nprior: !!python/object/apply:os.system [ls]", 2, "Write a number"),
        ("kind: bayes\nprior: 0\nfalse_positive_rate: 0", 1, "no .* (are|get|raise|give)"),
        ("kind: bayes\na: " + "[" * 500, 2, "nested"),
        ("kind: bayes\na: &a [*a]", 2, "nested"),
        (ALIAS_BOMB, None, "more than 50,000 parts"),
        ("kind: bayes\n#" + "x" * 200_000, 1, "longer than"),
        ("kind: normalise\nvalues: [0, 0]", 2, "All of these are 0"),
        ("kind: normalise\nvalues:\n - 1\n - -1", 4, "negative"),
        (MARGINAL.replace("0.45", "0.44"), 7, "sum to 0.99, not 1"),
        (MARGINAL.replace("0.45, ", ""), 7, "need 8 values, not 7"),
        (MARGINAL.replace("[Weather]", "[weather]"), 9, "Did you mean “Weather”?"),
        (WET_GRASS.replace("[0.4, 0.6]", "[0.4, 0.5]"), 11, "Sprinkler for Rain = no sums to 0.9"),
        (WET_GRASS.replace(", [0, 1]]", "]"), 15, "4, not 3"),
        (WET_GRASS.replace("parents: [Rain]", "parents: [Rian]"), 10, "Did you mean “Rain”?"),
        (WET_GRASS.replace("parents: [Rain]", "parents: [Wet]"), 14, "cycle: .*Wet"),
        (WET_GRASS.replace("{Wet: true}", "{Wet: yes}"), 17, "no state of Wet called “yes”"),
        (WET_GRASS.replace("{Wet: true}", "{Rain: no}"), 17, "cannot also be given"),
        (
            WET_GRASS.replace("[0.8, 0.2]", "[0, 1]").replace("true}", "true, Sprinkler: off}"),
            17,
            "is impossible",
        ),
        ("kind: enumeration\nnetwork: {nodes: 11}", 2, "at most 10"),
        (GHOST.replace("at: [1, 1]", "at: [4, 1]"), 12, "off the grid"),
        (GHOST.replace("colour: yellow", "colour: Yellow"), 12, "Did you mean “yellow”?"),
        (GHOST.replace("0.9, 0.1, 0, 0", "0.9, 0.2, 0, 0"), 7, "sum to 1.1"),
        (SCREENING.replace("hit + alarm", "hit + alram"), 23, "Did you mean “alarm”?"),
        (SCREENING.replace("b * h", "b * posterior"), 13, "no value or earlier step"),
        (SCREENING.replace("b * h", "b * * h"), 13, "cannot be read"),
        (SCREENING.replace("b * h", "h / b"), 13, "95, which is not a probability"),
        (SCREENING.replace("b * h", "b / (h - h)"), 13, "divides by zero"),
        (SCREENING.replace("id: alarm", "id: hit"), 14, "already in use"),
        (SCREENING.replace("[h > f]", "[h < f]"), 9, "does not hold"),
        (one_value("{from: 1, to: 9}", "require: [a > 9]"), 4, "None of 2000 draws"),
        ("kind: choice\ntext: Which?\noptions: [a, b]", 3, "exactly one option"),
        ("kind: custom", 1, "steps: This is required"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else None,
)
def test_a_faulty_template_is_refused_with_its_line_and_cause(source, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        draw(source)
    assert line in (None, refusal.value.line)
    assert "\n" not in refusal.value.message


junk = st.recursive(
    st.sampled_from(["", "0", "1", "2", "-1", "0.5", "99", "yes", "x", "A", "$", "{{ x }}", "1/0"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["0", "from", "to", "one_of", "name", "at"]), inner, max_size=2
        )
    ),
    max_leaves=5,
)


@pytest.mark.parametrize(
    "source", DEFAULTS, ids=lambda source: source.split("kind: ")[1].split()[0]
)
@given(data=st.data())
def test_any_one_change_to_a_template_gives_a_problem_or_an_explained_error(source, data):
    fixed = holder = draw(source).fixed
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(junk)
    with suppress(InputError):
        assert Template.from_data(json.loads(json.dumps(fixed))).draw(1).problem.finals


def test_a_template_pasted_from_a_web_page():
    pasted = "```yaml\n" + SCREENING.replace(": ", ":\u00a0") + "```\n"
    assert Template.from_yaml(pasted).data == Template.from_yaml(SCREENING).data


@pytest.mark.parametrize("written", ["1-5%", "1%–5%", "0.1 - 0.3"])
def test_a_hyphen_that_could_be_a_range_is_questioned(written):
    with pytest.raises(InputError, match="range or a subtraction"):
        problem(f"kind: bayes\nprior: {written}")
    assert problem("kind: bayes\nprior: 1 - 0.95").values["prior"] * 20 == 1


def test_a_solution_shows_only_symbols_that_the_statement_does():
    source = """
kind: custom
text: $P(a) = {{ x }}$, and {{ y }} of the others.
values: {x: 0.2, y: 0.3}
steps: [{id: n, label: The rest, formula: 1 - x}, {id: m, formula: n * y}]
"""
    first, second = (solution(asked := problem(source), asked.steps[step]) for step in "nm")
    assert first == r"$\text{The rest} = 1 - P(a) = 1 - 0.2 = 0.8$"
    assert second == r"$m = 0.8 \times 0.3 = 0.24$"


@pytest.mark.parametrize("rest", ["rest", "''", "Rest"])
def test_an_entry_can_take_the_rest_of_its_row(rest):
    rain = f"{{name: Rain, table: [{{from: 5%, to: 15%}}, {rest}]}}"
    source = f"{{kind: enumeration, network: [{rain}, {{name: Wet, parents: [Rain]}}]}}"
    rows = {tuple(d.fixed["network"][0]["table"][0]) for d in Template.from_yaml(source).sample(40)}
    assert len(rows) > 5
    assert all(int(yes[:-1]) + int(no[:-1]) == 100 for yes, no in rows)


@pytest.mark.parametrize("query", ["bus", "Mode = Bus", "'Mode: bus'"])
def test_a_query_can_name_a_state(query):
    table = "{variables: {Mode: [bus, bike], Late: [yes, no]}, values: [.1, .2, .3, rest]}"
    source = f"{{kind: conditional, table: {table}, query: {query}, given: {{Late: no}}}}"
    assert Template.from_yaml(source).draw(1).problem.numeric_answer == (Q(1, 3),)


def test_a_named_probability_can_take_the_rest():
    source = "{kind: naive_bayes, classes: {phish: {from: 5%, to: 20%}, genuine: rest}}"
    drawn = [one.fixed["classes"] for one in Template.from_yaml(source).sample(20)]
    assert {int(c["phish"][:-1]) + int(c["genuine"][:-1]) for c in drawn} == {100}


def test_a_range_that_the_rest_of_its_row_pins_is_refused():
    nodes = "{name: Rain, table: [{from: 0.1, to: 0.4}, 0.7]}, {name: Wet, parents: [Rain]}"
    with pytest.raises(InputError, match="no room to vary"):
        draw(f"{{kind: enumeration, network: [{nodes}]}}")

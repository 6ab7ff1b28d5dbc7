import gzip
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.errors import InputError
from engine.formats import parse_network
from tests.support import CASES, NETWORKS, needs_public_networks

GARDENS = sorted((CASES / "networks").iterdir())
BIF, NET, XML, XDSL = (
    (CASES / "networks" / f"garden.{end}").read_text() for end in ("bif", "net", "xml", "xdsl")
)
each_garden = pytest.mark.parametrize("file", GARDENS, ids=lambda file: file.name)


def assert_is_the_garden(network):
    wet_by_rain = Fraction(2, 10) * (
        Fraction(9, 10) * Fraction(8, 10) + Fraction(1, 10) * Fraction(9, 10)
    )
    wet_by_hose = Fraction(8, 10) * Fraction(1, 3) * Fraction(11, 10)
    assert engine.query(network, "Rain", {"Wet": "yes"})["yes"] == wet_by_rain / (
        wet_by_rain + wet_by_hose
    )
    assert network.nodes == parse_network(BIF).nodes


@each_garden
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_every_format_reads_alike_however_it_was_saved(file, encoding, newline, tmp_path):
    saved = tmp_path / "renamed.txt"
    saved.write_bytes(("\n" + file.read_text()).replace("\n", newline).encode(encoding))
    assert_is_the_garden(engine.read_network(str(saved)))


@each_garden
def test_no_break_spaces_are_spaces(file):
    assert_is_the_garden(parse_network(file.read_text().replace(" ", "\u00a0")))


def test_a_gzipped_file_is_read_and_one_that_unfolds_too_far_is_not(tmp_path):
    file = tmp_path / "garden.bif.gz"
    file.write_bytes(gzip.compress(BIF.encode()))
    assert_is_the_garden(engine.read_network(file))
    file.write_bytes(gzip.compress(b" " * 30_000_000, 1))
    with pytest.raises(InputError, match="larger than 20 MB"):
        engine.read_network(file)


def test_states_with_spaces_and_signs_and_a_variable_called_property():
    text = BIF.replace("low", "a bit").replace("high", ">=7.5").replace("Wet", "property")
    assert parse_network(text)["Hose"].states == ("off", "a bit", ">=7.5")
    assert parse_network(text)["property"].parents == ("Rain", "Hose")


def test_hugins_classes_and_unlabelled_states():
    numbered = NET.replace(
        "states = (off low high);", 'states = ("" "" ""); state_values = (0 1 5 9);'
    )
    assert parse_network(f"class garden {{\n{numbered}\n}}")["Hose"].states == (
        "0 - 1",
        "1 - 5",
        "5 - 9",
    )


def test_genies_deterministic_nodes():
    node = '<deterministic id="Dry"><state id="y"/><state id="n"/><parents>Wet</parents><resultingstates>n y</resultingstates></deterministic>'
    network = parse_network(XDSL.replace("</nodes>", node + "</nodes>"))
    assert engine.query(network, "Wet", {"Dry": "y"}) == {"yes": 0, "no": 1}


@pytest.mark.parametrize(
    ("text", "line", "complaint"),
    [
        ("", 1, "not a network"),
        ("kind: bayes", 1, "not a network"),
        (
            BIF.replace("0.4, 0.6", "0.4, 0.59"),
            23,
            "The row of Wet for Rain = no, Hose = low sums to 0.99, not 1",
        ),
        (BIF.replace("0.4, 0.6", "0.4, 0.60002"), 23, "sums to 1.00002"),
        (BIF.replace("0.4, 0.6", "1.4, -0.4"), 23, "negative"),
        (BIF.replace("0.4, 0.6", "0.4, nan"), 23, "“nan” is not a number"),
        (BIF.replace("0.4, 0.6", "0.4, 1e999999999"), 23, "is not a number"),
        (BIF.replace("0.4, 0.6", "1"), 23, "one number for each state: 2, not 1"),
        (
            BIF.replace("(no, low)", "(no, lo)"),
            23,
            "no state of Hose called “lo”. Did you mean “low”",
        ),
        (BIF.replace("(no, low)", "(no)"), 23, "one state for each parent"),
        (BIF.replace("(no, low)", "(no, off)"), 23, "two rows"),
        (BIF.replace("  (no, low) 0.4, 0.6;\n", ""), 19, "Wet has no row for (no, low)"),
        (BIF.replace("Hose | Rain", "Hose | Rian"), 15, "Did you mean “Rain”"),
        (
            BIF.replace("( Rain )", "( Rain | Wet )").replace("table", "default"),
            12,
            "cycle: Rain → ",
        ),
        (BIF.replace("[ 3 ]", "[ 4 ]"), 7, "said to have 4 states"),
        (BIF.replace("variable Wet", "variable Hose"), 9, "Two variables"),
        (
            BIF.replace("discrete [ 3 ] { off, low, high }", "continuous"),
            7,
            "unsupported type “continuous”",
        ),
        (BIF.replace("0.2, 0.8;", "0.2, 0.8"), 13, "out of place"),
        (BIF[: BIF.index("probability ( Wet")], 9, "Wet has no table"),
        (BIF.rstrip("}\n"), 25, "ends in the middle"),
        (
            NET.replace("discrete node", "continuous node"),
            4,
            "Hose is a node of the unsupported type “continuous”",
        ),
        (NET.replace("node Wet", "decision Wet"), 5, "unsupported type “decision”"),
        (NET.replace("(0 1) ", ""), 6, "needs 12 numbers, not 10"),
        (NET.replace("data = (0.2 0.8);", "model_data = (Uniform ());"), 11, "no `data`"),
        (
            XML.replace('"nature"', '"utility"'),
            4,
            "Rain is a node of the unsupported type “utility”",
        ),
        (XML.replace("0.2 0.8<", "0.2 0.7<"), 7, "The row of Rain sums to 0.9"),
        (XML.replace("</FOR><TABLE>", "<TABLE>"), 7, "not well-formed"),
        (XML.replace("<!ELEMENT BIF ( NETWORK )*>", '<!ENTITY a "b">'), 1, "entities"),
        (
            XDSL.replace("</nodes>", '<noisymax id="N"/></nodes>'),
            8,
            "N is a node of the unsupported type “noisymax”",
        ),
        ("<html></html>", 1, "neither XMLBIF nor"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 70 else "",
)
def test_a_fault_is_named_with_its_line(text, line, complaint):
    with pytest.raises(InputError) as refusal:
        parse_network(text)
    assert complaint in refusal.value.message
    assert refusal.value.line == line


def test_a_default_row_cannot_unfold_into_a_huge_table():
    names = [f"P{i}" for i in range(24)]
    declared = "".join(
        f"variable {name} {{ type discrete [2] {{ a, b }}; }}" for name in [*names, "C"]
    )
    with pytest.raises(InputError, match="more than 5,000,000 entries"):
        parse_network(f"{declared} probability (C | {', '.join(names)}) {{ default 0.5 0.5; }}")


@each_garden
@settings(max_examples=150)
@given(st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(file, data):
    text = file.read_text()
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('(){}[]|,;="<>/*% \n0.e-x', max_size=3))
    try:
        network = parse_network(
            text[:start] + patch + text[start + data.draw(st.integers(0, 30)) :]
        )
    except InputError as error:
        assert error.line  # noqa: PT017
    else:
        assert sum(engine.query(network, next(iter(network.nodes))).values()) == 1


@needs_public_networks
@pytest.mark.parametrize(
    ("file", "dyspnoea", "lung", "asia"),
    [
        ("asia.bif", "dysp", "lung", "asia"),
        ("agrum-asia.bif", "dyspnoea", "lung_cancer", "visit_to_Asia"),
        ("javabayes-asia.xml", "Dyspnea", "Cancer", "VisitAsia"),
        ("hugin-chest-clinic.net", "D", "L", "A"),
    ],
)
def test_the_four_asia_files_are_one_network(file, dyspnoea, lung, asia):
    network = engine.read_network(NETWORKS / file)
    yes = {name: node.states[0] for name, node in network.nodes.items()}
    assert engine.query(network, dyspnoea)[yes[dyspnoea]] == Fraction(2179853, 5000000)
    seen = {name: yes[name] for name in (asia, dyspnoea)}
    assert engine.query(network, lung, seen)[yes[lung]] == Fraction(3584, 36011)


@needs_public_networks
@pytest.mark.parametrize(
    ("file", "size", "variable", "evidence", "first_state"),
    # The posteriors are pgmpy's or pyAgrum's, in floats.
    [
        ("agrum-WaterSprinkler.bif", 4, "c", {"r": "1", "w": "1"}, 0.20628684),
        ("alarm.bif", 37, "HYPOVOLEMIA", {"CO": "NORMAL", "BP": "NORMAL"}, 0.19426972),
        ("andes.bif", 223, "SNode_3", {"GOAL_153": "false", "SNode_155": "false"}, 0.02),
        (
            "child.bif",
            20,
            "Disease",
            {"XrayReport": "Plethoric", "GruntingReport": "no"},
            0.019733987,
        ),
        (
            "insurance.bif",
            27,
            "Mileage",
            {"ThisCarCost": "Thousand", "PropCost": "Thousand"},
            0.11474268,
        ),
        ("sachs.bif", 11, "PKA", {"Erk": "AVG", "Akt": "LOW"}, 0.026139392),
        ("hugin-golf.net", 8, "Club", {"Length": "180", "Result": "180"}, 0.70463576),
        (
            "javabayes-car-starts.bif",
            18,
            "FanBelt",
            {"SparkPlugs": "Ok", "Starts": "Yes"},
            0.9989379,
        ),
    ],
)
def test_public_files_agree_with_other_programs(file, size, variable, evidence, first_state):
    network = engine.read_network(NETWORKS / file)
    assert len(network.nodes) == size
    found = engine.query(network, variable, evidence)
    assert float(next(iter(found.values()))) == pytest.approx(first_state, rel=1e-5)

"""Templates that set their problems on a network file."""

import json
from fractions import Fraction

import pytest

import engine
from engine.errors import InputError
from engine.kinds import kinds
from engine.scenes.network_kinds import NetworkKind
from engine.templates.template import Template, problem_from
from grader.marking.scoring import mark
from tests import brute_force
from tests.support import CASES, NETWORKS, key_of, needs_public_networks

ON_NETWORKS = [name for name, kind in kinds().items() if issubclass(kind, NetworkKind)]


def template(source, folder):
    return Template.from_yaml(source, lambda name: engine.read_network(folder / name))


def test_a_path_is_relative_to_its_template(tmp_path):
    (tmp_path / "nets").mkdir()
    (tmp_path / "nets" / "g.net").write_text((CASES / "networks" / "garden.net").read_text())
    (tmp_path / "t.yaml").write_text(
        "kind: enumeration\nnetwork: nets/g.net\nquery: {Rain: yes}\ngiven: {Wet: yes}"
    )
    draw = Template.from_file(tmp_path / "t.yaml").draw(1)
    assert draw.problem.numeric_answer == (
        Fraction(162, 1000) / (Fraction(162, 1000) + Fraction(88, 300)),
    )
    assert problem_from(json.loads(json.dumps(draw.fixed))) == draw.problem


@pytest.mark.parametrize("written", ["{}", "{{file: {}, nodes: 3}}"])
def test_a_template_on_its_own_reads_no_file(written):
    with pytest.raises(InputError, match=r"line 2: network: .*no network file of this name"):
        Template.from_yaml(
            f"kind: enumeration\nnetwork: {written.format(CASES / 'networks' / 'garden.bif')}"
        )


def test_a_fault_in_the_file_is_told_with_both_lines(tmp_path):
    (tmp_path / "g.bif").write_text(
        (CASES / "networks" / "garden.bif").read_text().replace("0.4, 0.6", "0.4, 0.5")
    )
    with pytest.raises(InputError, match=r"line 2: network: “g.bif”: line 23: The row of Wet"):
        template("kind: gibbs\nnetwork: g.bif", tmp_path)


@needs_public_networks
@pytest.mark.parametrize("kind", ON_NETWORKS)
@pytest.mark.parametrize(
    "network",
    ["asia.bif", "hugin-golf.net", "child.bif", "{file: alarm.bif, nodes: 5}", "andes.bif"],
)
def test_every_kind_on_a_network_can_be_set_on_a_file(kind, network):
    on_file = template(f"kind: {kind}\nnetwork: {network}", NETWORKS)
    for draw in map(on_file.draw, range(3)):
        assert len(draw.fixed["network"]) <= 8
        assert mark(draw.problem, key_of(draw.problem)).score == 1
        assert problem_from(json.loads(json.dumps(draw.fixed))) == draw.problem


@needs_public_networks
def test_a_fixed_query_on_a_large_file_has_the_whole_networks_answer():
    source = "kind: enumeration\nnetwork: alarm.bif\nquery: {LVFAILURE: TRUE}\ngiven: {CVP: HIGH, HISTORY: TRUE}"
    [answer] = template(source, NETWORKS).draw(1).problem.numeric_answer
    given = {"CVP": "HIGH", "HISTORY": "TRUE"}
    assert answer == Fraction(
        str(engine.query(engine.read_network(NETWORKS / "alarm.bif"), "LVFAILURE", given)["TRUE"])
    )


@needs_public_networks
def test_a_part_keeps_the_whole_networks_probabilities():
    fixed = (
        template("kind: joint_entry\nnetwork: {file: asia.bif, keep: [dysp, bronc]}", NETWORKS)
        .draw(1)
        .fixed
    )
    found = brute_force.chance(brute_force.network_joint(fixed["network"]), {"dysp": "yes"})
    assert float(found) == pytest.approx(2179853 / 5000000, abs=0.001)

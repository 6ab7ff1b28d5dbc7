from fractions import Fraction

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from exercises.actions.drawing import start_test
from exercises.actions.working import give_up
from exercises.content import BUILT_IN
from exercises.content.importing import import_course
from exercises.content.packing import read_folder
from exercises.playthings import PLAYTHINGS, calculator, ghost, network, samplers
from tests import brute_force
from tests.support import CHOICE


@given(st.integers(1, 99), st.integers(1, 100), st.integers(0, 99))
def test_the_calculator_sorts_exactly_a_thousand_cases(prior, sensitivity, false_positives):
    numbers = {"prior": prior, "sensitivity": sensitivity, "false_positives": false_positives}
    results = calculator.show({name: str(value) for name, value in numbers.items()}).results
    assert sum(result.cases for result in results) == 1000
    assert abs(results[0].with_condition - prior * sensitivity / 10) <= 0.5
    fixed = {
        "prior": f"{prior}%",
        "sensitivity": f"{sensitivity}%",
        "false_positive_rate": f"{false_positives}%",
    }
    for result in results:
        assert [result.posterior] == brute_force.bayes(fixed | {"result": result.name})


def test_the_network_has_the_textbooks_answer():
    burglary, *_ = network.show({"John": "yes", "Mary": "yes", "Quake": "perhaps"}).beliefs
    assert burglary.chance == Fraction(592242590, 2084100239)


@pytest.mark.parametrize("evidence", range(len(samplers.EVIDENCE)))
def test_each_sampler_ends_near_its_line(evidence):
    runs = samplers.show({"seed": "1", "evidence": str(evidence)}).runs
    assert [run.estimate for run in runs] == pytest.approx(
        [float(run.exact) for run in runs], abs=0.05
    )
    assert runs[0].exact == Fraction(1, 2)


def test_the_heat_map_is_the_posterior_and_a_game_replays():
    first = ghost.show({"seed": "7", "cell": "2.2"})
    hunt = ghost.show({"seed": "7", "probes": "2.2", "cell": "6.4"})
    spots = {spot.cell: spot for row in hunt.rows for spot in row}
    assert (spots[2, 2].colour, hunt.ghost) == (first.last.colour, None)
    fixed = {
        "grid": [7, 5],
        "colours": ghost.COLOURS,
        "sensor": {
            str(start): [*row.values()]
            for start, row in zip(ghost.SENSOR.starts, ghost.SENSOR.chances, strict=True)
        },
        "readings": [{"at": at, "colour": spots[at].colour} for at in [(2, 2), (6, 4)]],
        "ask": list(spots),
        "bust": False,
    }
    assert [spot.chance for spot in spots.values()] == brute_force.ghostbusters(fixed)


def test_enough_probes_find_the_ghost():
    probes = " ".join(f"{x}.{y}" for x in range(1, 8) for y in range(1, 6))
    hunts = [
        ghost.show({"seed": str(seed), "probes": probes, "tool": "bust", "cell": "1.1"})
        for seed in range(20)
    ]
    assert sum(hunt.best.cell == hunt.ghost for hunt in hunts) >= 17


@pytest.mark.parametrize("name", PLAYTHINGS)
def test_nonsense_controls_do_no_harm(cast, client, name):
    client.force_login(cast.student)
    controls = dict.fromkeys(
        ["prior", "seed", "evidence", "probes", "cell", "tool", "John"], "<i>9" * 99
    )
    for sent in controls, dict.fromkeys(controls, "999999"):
        page = client.get(reverse("play", args=[name]), sent)
        assert page.status_code == 200
        assert "<i>9" not in page.text


def test_playthings_are_put_away_during_a_test(cast, client):
    import_course(cast.course, read_folder(BUILT_IN), None)
    client.force_login(cast.student)
    pages = [reverse("play", args=[name]) for name in PLAYTHINGS]
    pages.append(reverse("chapter", args=[cast.course.chapters.get(number=4).pk]))
    cast.variant()
    attempt = start_test(cast.assign(CHOICE, type="quiz"), cast.student)
    for page in pages:
        assert "put away" in client.get(page).text
        assert 'class="live"' not in client.get(page).text
    give_up(attempt.variants.get())
    assert not any("put away" in client.get(page).text for page in pages)

import math
import re

import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import settings as hypothesis_settings

from courses.models import User
from engine.scenes.networks import diagram
from priorly.drawing import lay_out
from priorly.markup import block_html
from tests.grader.samples import ICE
from tests.strategies import network_of, node_lists
from tests.support import ONE_SLIP, form, key_of, problem

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def student(cast, client):
    client.force_login(cast.student)
    return client


@pytest.fixture
def instructor(cast, client):
    client.force_login(cast.instructor)
    return client


def test_submitting_works_as_a_plain_form(cast, student):
    page = student.post(
        reverse("submit", args=[cast.variant().pk]), form(ONE_SLIP), follow=True
    ).text
    assert re.findall(r'<li class="step (\w+)', page) == ["wrong", "correct", "carried", "carried"]
    assert "<strong>75%</strong>" in page
    assert "2 tries left" in page


def test_a_draft_is_read_back_and_kept(cast, student):
    variant = cast.variant()
    reply = student.post(
        reverse("draft", args=[variant.pk]), form({"hit": "1/3", "alarm": "9.9"})
    ).text
    assert "1/3 ≈ 0.333333" in reply
    assert "If you meant 9.9%" in reply
    assert 'value="9.9"' in student.get(reverse("problem", args=[variant.item_id])).text


def test_a_steps_cells_are_named_only_once_its_hints_are_shown(cast, student):
    url = reverse("hint", args=[cast.variant().pk])
    for uses in "", "b h":
        page = student.post(url, {"step": "hit"}, follow=True).text
        assert re.findall(r'data-uses="([^"]*)"', page) == [uses, "", "", ""]


def test_peoples_text_stays_text(cast, client):
    odd = f"{SCRIPT} $x^ \\ *a* {{"
    source = f"""
kind: enumeration
title: {SCRIPT}
text: '{SCRIPT} [link](javascript:alert(1)) $\\text{{{SCRIPT}}}$ {{% debug %}}'
network: [{{name: '{odd}', states: ['{odd}', b]}}, {{name: B, parents: ['{odd}']}}]
"""
    variant = cast.variant(source)
    User.objects.update(name=SCRIPT)
    client.force_login(cast.student)
    answers = form(dict.fromkeys(variant.problem.steps, f'">{SCRIPT}'))
    pages = [
        client.post(reverse(name, args=[variant.pk]), answers, follow=True).text
        for name in ("submit", "give_up")
    ]
    client.force_login(cast.instructor)
    pages += [
        client.get(reverse(name, args=[cast.course.pk])).text
        for name in ("gradebook", "people", "templates")
    ]
    for page in pages:
        assert "&lt;script&gt;" in page
        assert not re.search(r'<script>|href="javascript|<em>|bad-maths', page)


def test_prices_are_not_maths_and_bad_maths_is_shown_as_typed():
    assert block_html("$5 or $10") == "<p>$5 or $10</p>\n"
    assert r">\nosuch</code>" in block_html(r"$\nosuch$")


def test_the_defaults_are_safe(cast, settings):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.student)
    variant = cast.variant()
    assert client.post(reverse("submit", args=[variant.pk]), form(ONE_SLIP)).status_code == 403
    by_api = reverse("api:submissions", args=[variant.pk])
    assert client.post(by_api, {"answers": ONE_SLIP}, "application/json").status_code == 403
    page = client.get(reverse("variant", args=[variant.pk]))
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "no-store" in page["Cache-Control"]
    assert not re.search(
        r'(src|href)="(https?:)?//', page.text + client.get(reverse("api:docs")).text
    )
    assert client.get(reverse("health"), headers={"Host": "example.org"}).status_code == 400


@hypothesis_settings(max_examples=300)
@given(node_lists(most_nodes=8))
def test_a_drawing_has_every_arc_and_no_overlapping_nodes(nodes):
    drawing = lay_out(diagram(network_of(nodes).graph))
    assert len(drawing.arcs) == sum(len(node["parents"]) for node in nodes)
    places = {placed.node.name: placed for placed in drawing.nodes}
    for one in drawing.nodes:
        assert all(places[parent].y < one.y for parent in one.node.parents)
        assert drawing.half_width <= one.x <= drawing.width - drawing.half_width
        beside = [other for other in drawing.nodes if other is not one and other.y == one.y]
        assert all(abs(other.x - one.x) >= 2 * drawing.half_width for other in beside)


def test_no_arc_grazes_a_node_that_it_does_not_join():
    def middles(line):
        """Points along the middle of each of its curves."""
        points = [complex(float(x), float(y)) for x, y in re.findall(r"([\d.]+) ([\d.]+)", line)]
        for start, bend, end in zip(points[::2], points[1::2], points[2::2], strict=False):
            yield from ((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares)

    shares = 0.3, 0.4, 0.5, 0.6, 0.7
    for seed in range(60):
        drawing = lay_out(problem("{kind: d_separation, ask: blanket}", seed).figures[0])
        wide, high = drawing.half_width + 2, drawing.half_height + 2
        for point in (point for arc in drawing.arcs for point in middles(arc.line)):
            gaps = (
                math.hypot((point.real - n.x) / wide, (point.imag - n.y) / high)
                for n in drawing.nodes
            )
            assert min(gaps) > 1, seed


def test_the_page_names_the_steps_that_earn_full_marks_alone(cast, client):
    variant = cast.variant(ICE.replace("enumeration", "elimination") + "order: [Snow]")
    client.force_login(cast.student)
    assert (
        "at steps 2 and 8 earn full marks" in client.get(reverse("variant", args=[variant.pk])).text
    )
    named = {step: key_of(variant.problem)[step] for step in ("size_1", "posterior")}
    assert (
        "Full marks."
        in client.post(reverse("submit", args=[variant.pk]), form(named), follow=True).text
    )

"""The files are read back here by the rules that Moodle and Canvas publish, not by our writers."""

import collections.abc
import html
import io
import re
from base64 import b64decode
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.urls import reverse

from engine.problems.explaining import answer_key
from engine.templates.template import Template
from exercises.content import BUILT_IN
from grader.marking.scoring import mark
from priorly.exports.banks import export
from tests.priorly.test_command import SCREENING_FILE, run
from tests.support import CHOICE, SCREENING

EVERY = [
    (f.stem, Template.from_yaml(f.read_text())) for f in sorted(BUILT_IN.glob("*/homework/*.yaml"))
]
AWKWARD = r"""
kind: choice
text: 'Is {1:NUMERICAL:=5} <b>so</b>? ]]>'
options:
  - {text: '=a ~ b # c } $\frac{1}{2}$ \', correct: true}
  - {text: '%50% & co', mistake: odd, message: 'No ~ way # at } all'}
"""


def exported(format, *sources, each=1):
    return export("Bank", [("One", Template.from_yaml(s)) for s in sources], format, each)


def blanks(question):
    """Each one's weight, type, and options as (is right, answer, feedback)."""
    found = []
    for weight, kind, body in re.findall(
        r"\{(\d+):(\w+):(.*?)\}", question.findtext("questiontext/text")
    ):
        options = [
            re.fullmatch(r"(=?)(.+?)(?:(?<!&)#(.*))?", one).groups("") for one in body.split("~")
        ]
        found.append(
            (int(weight), kind, [(bool(r), *map(html.unescape, rest)) for r, *rest in options])
        )
    return found


def moodle_says(options, typed):
    for is_right, answer, feedback in options:
        value, tolerance = map(Fraction, answer.split(":"))
        if abs(Fraction(typed) - value) <= tolerance:
            return is_right, feedback
    return False, ""


def test_moodle_takes_what_priorly_takes_and_names_the_same_mistakes():
    [question] = ElementTree.fromstring(exported("moodle", SCREENING).content).findall(
        "*[@type='cloze']"
    )
    *_, (_, kind, options) = blanks(question)
    assert kind == "NUMERICAL"
    typed = ["0.0874", "0.0875", "0.0876", "0.0877", "0.087558"]
    assert [moodle_says(options, t)[0] for t in typed] == [False, True, True, False, True]
    problem = Template.from_yaml(SCREENING).draw(1).problem
    for value in answer_key(problem)["posterior"].mistakes.values():
        assert moodle_says(options, f"{float(Fraction(value)):.3g}")[1]


def test_every_kind_reaches_moodle_with_its_key_and_pictures():
    made = export("All", EVERY, "moodle", 1)
    questions = ElementTree.fromstring(made.content).findall("*[@type='cloze']")
    for (_, template), question in zip(EVERY, questions, strict=True):
        problem = template.draw(1).problem
        steps = [step for step in problem.steps.values() if step.type != "formula"]
        answers = {}
        for step, (_, kind, options) in zip(steps, blanks(question), strict=True):
            right = [place for place, option in enumerate(options) if option[0]]
            if kind == "NUMERICAL":
                answers[step.id] = options[0][1].partition(":")[0]
            else:
                keys = list(step.lettered) if step.type == "choice" else [p.key for p in step.picks]
                answers[step.id] = ", ".join(keys[place] for place in right)
        marks = mark(problem, answers).steps
        assert {marks[step.id].verdict for step in steps} == {"correct"}
        files = {file.get("name"): file.text for file in question.findall("questiontext/file")}
        assert set(
            re.findall(r'@@PLUGINFILE@@/(.*?)"', question.findtext("questiontext/text"))
        ) == set(files)
        for content in files.values():
            assert ElementTree.fromstring(b64decode(content)).tag.endswith("svg")
    assert sum("loses its formula" in loss for loss in made.losses) == 1


def test_an_authors_text_makes_no_blank_option_or_markup():
    [question] = ElementTree.fromstring(exported("moodle", AWKWARD).content).findall(
        "*[@type='cloze']"
    )
    [(_, _, options)] = blanks(question)
    assert sorted(options) == [
        (False, "%50% &amp; co", "No ~ way # at } all"),
        (True, '=a ~ b # c } <span class="math inline">\\(\\frac{1}{2}\\)</span> \\', ""),
    ]
    assert "<b>" not in question.findtext("questiontext/text")


def items_of(made):
    package = ZipFile(io.BytesIO(made.content))
    listed = [
        file.get("href")
        for file in ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}file")
    ]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(package.namelist())
    quiz = package.read(listed[0]).decode()
    assert set(re.findall(r"FILEBASE%24/([\w.-]+)", quiz)) == set(listed[1:])
    return ElementTree.fromstring(quiz).findall(".//{*}item")


@pytest.mark.parametrize(
    ("formula", "low", "high", "factor"),
    [
        ("19/217", "0.0875", "0.0876", None),
        ("19/217000", "0.0875", "0.0876", "1,000"),
        ("1/2", "0.4991", "0.5009", None),
    ],
)
def test_canvas_is_never_asked_for_more_than_four_decimal_places(formula, low, high, factor):
    made = exported("qti", f"{{kind: custom, steps: [{{id: x, formula: {formula}}}]}}")
    [item] = items_of(made)
    bounds = [Decimal(item.findtext(f".//{{*}}{tag}")) for tag in ("vargte", "varlte")]
    assert bounds == [Decimal(low), Decimal(high)]
    assert re.findall(r"Multiply it by ([\d,]+)", item.findtext(".//{*}mattext")) == [
        factor
    ] * bool(factor)
    assert any("power of ten" in loss for loss in made.losses) == bool(factor)


def test_canvas_gets_a_choice_with_its_feedback_and_every_kind():
    [item] = items_of(exported("qti", CHOICE, each=5))
    texts = {
        label.get("ident"): label.findtext(".//{*}mattext")
        for label in item.findall(".//{*}response_label")
    }
    assert texts[item.findtext(".//{*}respcondition[@continue='No']//{*}varequal")] == "<p>0.3</p>"
    wrong = next(ident for ident, text in texts.items() if text == "<p>1.3</p>")
    assert "None is above 1" in item.findtext(
        f"{{*}}itemfeedback[@ident='{wrong}_fb']//{{*}}mattext"
    )
    idents = [item.get("ident") for item in items_of(export("All", EVERY, "qti", 2))]
    assert len(set(idents)) == len(idents) > 2 * len(EVERY)


def test_pyslet_reads_the_same_questions_from_the_qti(monkeypatch):
    for name in collections.abc.__all__:  # It was written for an older Python.
        monkeypatch.setattr(collections, name, getattr(collections.abc, name), raising=False)
    from pyslet.qtiv1 import common, item, xml

    made = export("All", [*EVERY, ("Choice", Template.from_yaml(CHOICE))], "qti", 1)
    package, document = ZipFile(io.BytesIO(made.content)), xml.QTIDocument()
    document.read(src=package.read(package.namelist()[1]))
    [quiz] = document.root.Assessment.SectionMixin
    items = [one for group in quiz.SectionItemMixin for one in group.SectionItemMixin]
    assert [one.ident for one in items] == [one.get("ident") for one in items_of(made)]
    for one in items:
        assert len(list(one.Presentation.find_children_depth_first(item.Response))) == 1
        [award] = one.ResProcessing[0].find_children_depth_first(common.SetVar)
        assert award.get_value() == "100"


def test_the_page_and_the_command_say_what_is_lost(cast, client, tmp_path):
    client.force_login(cast.instructor)
    url = (
        reverse("question_bank", args=[cast.assign("kind: bayes").pk]) + "?format=moodle&variants=7"
    )
    assert "no credit for following on" in client.get(url).text
    assert client.get(url + "&download").content.count(b'type="cloze"') == 7
    said = run("export", SCREENING_FILE, "--format", "qti", "--out", tmp_path / "bank.zip")
    assert "only final answers" in said
    assert [path.name for path in tmp_path.iterdir()] == ["bank.zip"]

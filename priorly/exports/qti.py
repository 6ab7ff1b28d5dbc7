"""QTI 1.2, as Canvas reads it: a quiz with a group for each final step, and an item a variant."""

import math
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from engine.problems.explaining import solution
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, FormulaStep, NumericStep, SelectionStep, Step
from engine.rationals import Q, magnitude
from priorly.exports import Bank, Export
from priorly.exports.answers import Band, add, as_xml, bands, decimal, rule
from priorly.exports.statements import WITH_TEX, Writer

_LOSSES = [
    "Canvas has one blank in a question, so only final answers are asked, each in a question of "
    "its own. Working earns nothing, and named mistakes are recognised only in choices.",
    "Students must type decimals: no fractions or arithmetic. There are no hints.",
]
_FINEST = Q(1, 10_000)  # Classic Quizzes round every answer to four decimal places.
_TYPES = {
    NumericStep: "numerical_question",
    ChoiceStep: "multiple_choice_question",
    SelectionStep: "multiple_answers_question",
}


def as_qti(title: str, banks: Sequence[Bank]) -> Export:
    name = "priorly" + sha256(repr([title, *(b.name for b in banks)]).encode()).hexdigest()[:24]
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    quiz = add(add(root, "assessment", ident=name, title=title), "section", ident="root_section")
    writer, losses = Writer(WITH_TEX, lambda file: f"%24IMS-CC-FILEBASE%24/{file}"), list(_LOSSES)
    for number, bank in enumerate(banks, 1):
        groups: dict[int, list[tuple[int, Problem, Step]]] = defaultdict(list)
        for seed, problem in bank.variants.items():
            for place, step in enumerate(problem.finals, 1):
                if isinstance(step, FormulaStep):
                    losses.append(f"“{bank.name}” loses its formula, which Canvas cannot mark.")
                else:
                    groups[place].append((seed, problem, step))
        for place, members in groups.items():
            ident, heading = (
                f"{name}_{number}_{place}",
                bank.name + f", part {place}" * (len(groups) > 1),
            )
            group = add(quiz, "section", ident=ident, title=heading)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", "1")
            for seed, problem, step in members:
                item = add(group, "item", ident=f"{ident}_{seed}", title=f"{heading} ({seed})")
                losses += [f"“{bank.name}” {loss}" for loss in _fill(item, problem, step, writer)]
    return Export(_package(name, root, writer.pictures), "zip", list(dict.fromkeys(losses)))


def _fill(item: Element, problem: Problem, step: Step, writer: Writer) -> list[str]:
    metadata = add(item, "itemmetadata/qtimetadata")
    for label, entry in ("question_type", _TYPES[type(step)]), ("points_possible", "1"):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation = add(item, "presentation")
    text = _html(presentation, f"{writer.statement(problem)}<p>{writer.inline(step.label)}</p>")
    processing = add(item, "resprocessing")
    add(
        processing,
        "outcomes/decvar",
        maxvalue="100",
        minvalue="0",
        varname="SCORE",
        vartype="Decimal",
    )
    worked = "".join(
        f"<li>{writer.inline(solution(problem, s))}</li>" for s in problem.steps.values()
    )
    explained = f"<ol>{worked}</ol>{writer.block(problem.explanation)}"
    add(_feedback(item, processing, "general_fb", explained), "other")

    right = Element("respcondition", {"continue": "No"})
    condition, losses = add(right, "conditionvar"), []
    if isinstance(step, NumericStep):
        key = bands(problem, step)[0]
        factor = Q(10) ** magnitude(_FINEST / key.unit) if 0 < key.unit < _FINEST else Q(1)
        _add_range(presentation, condition, Band(key.value * factor, key.unit * factor))
        scaled = f" <strong>Multiply it by {int(factor):,} first.</strong>" * (factor != 1)
        text.text = f"{text.text}<p><em>{rule(problem)}</em>{scaled}</p>"
        losses += [
            "asks for small answers times a power of ten, or Canvas would round them."
        ] * bool(scaled)
    elif isinstance(step, ChoiceStep):
        labels = _add_options(presentation, "Single", [writer.inline(o.text) for o in step.options])
        for label, option in zip(labels, step.options, strict=True):
            if option.message:
                _equals(
                    _feedback(item, processing, f"{label}_fb", writer.block(option.message)), label
                )
        credited = [n for n, o in zip(labels, step.options, strict=True) if o.earns_credit]
        either = add(condition, "or") if credited[1:] else condition
        for label in credited:
            _equals(either, label)
    elif isinstance(step, SelectionStep):
        labels = _add_options(presentation, "Multiple", [writer.pick(pick) for pick in step.picks])
        both = add(condition, "and")
        for label, pick in zip(labels, step.picks, strict=True):
            _equals(both if pick.key in step.right else add(both, "not"), label)
    add(right, "setvar", "100", action="Set", varname="SCORE")
    processing.append(right)
    return losses


def _add_range(presentation: Element, condition: Element, key: Band) -> None:
    """From the lowest to the highest answer of four decimal places that Priorly would take."""
    low = high = round(key.value / _FINEST) * _FINEST
    if key.unit:
        low = (math.floor((key.value - key.unit) / _FINEST) + 1) * _FINEST
        high = (math.ceil((key.value + key.unit) / _FINEST) - 1) * _FINEST
    response = add(presentation, "response_str", ident="response1", rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    add(condition, "vargte", decimal(low), respident="response1")
    add(condition, "varlte", decimal(high), respident="response1")


def _add_options(presentation: Element, cardinality: str, texts: list[str]) -> list[str]:
    response = add(presentation, "response_lid", ident="response1", rcardinality=cardinality)
    choices, labels = add(response, "render_choice"), [str(1001 + n) for n in range(len(texts))]
    for label, text in zip(labels, texts, strict=True):
        _html(add(choices, "response_label", ident=label), f"<p>{text}</p>")
    return labels


def _feedback(item: Element, processing: Element, name: str, html: str) -> Element:
    """Gives the place for the condition under which it is shown."""
    _html(add(add(item, "itemfeedback", ident=name), "flow_mat"), html)
    case = add(processing, "respcondition", **{"continue": "Yes"})
    condition = add(case, "conditionvar")
    add(case, "displayfeedback", feedbacktype="Response", linkrefid=name)
    return condition


def _equals(parent: Element, label: str) -> None:
    add(parent, "varequal", label, respident="response1")


def _html(parent: Element, html: str) -> Element:
    return add(parent, "material/mattext", html, texttype="text/html")


def _package(name: str, quiz: Element, pictures: dict[str, str]) -> bytes:
    files = {f"{name}/{name}.xml": as_xml(quiz)} | {n: svg.encode() for n, svg in pictures.items()}
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{name}_manifest", xmlns=namespace)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    for place, path in enumerate(files):
        details = {"type": "webcontent", "href": path} if place else {"type": "imsqti_xmlv1p2"}
        resource = add(
            resources, "resource", identifier=name + f"_{place}" * bool(place), **details
        )
        add(resource, "file", href=path)
    with ZipFile(package := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in {"imsmanifest.xml": as_xml(manifest), **files}.items():
            archive.writestr(path, content)
    return package.getvalue()

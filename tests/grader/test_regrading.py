import pytest
from django.urls import reverse

from courses.errors import Refused
from engine.rationals import Q
from exercises.actions.authoring import save_template
from exercises.actions.drawing import open_problem, start_test
from exercises.actions.working import save_draft
from exercises.models import Variant
from grader import regrading
from grader.actions.overriding import override_score
from grader.actions.repairing import apply_regrade, preview_regrade, undo_regrade
from grader.actions.submitting import hand_in, submit_answers
from grader.models import FirstTry, Mark, Regrade, Score
from grader.regrade_reports import regrade_report
from grader.sweep import help_with_regrades
from grader.worksheets import worksheet
from tests.support import CHOICE, at, grade, key_of

WRONG_KEY = "kind: custom\ntext: Find the complement of {{ p }}.\nvalues: {p: {from: 0.11, to: 0.39}}\nsteps: [{id: x, formula: p}]\n"
RIGHT_KEY = WRONG_KEY.replace("formula: p", "formula: 1 - p")


class Class:
    """Sam has the right answer, and Cleo the one that the wrong key wants."""

    def __init__(self, cast, source=WRONG_KEY, **settings):
        self.cast, self.item = cast, cast.assign(source, **settings).items.get()
        self.sam, self.cleo = (
            open_problem(self.item, who) for who in (cast.student, cast.classmate)
        )

    def answer(self):
        submit_answers(self.sam, {"x": str(1 - self.sam.problem.values["p"])})
        submit_answers(self.cleo, {"x": str(self.cleo.problem.values["p"])})
        return self

    def preview(self, source=RIGHT_KEY):
        save_template(self.item.template, source, self.cast.instructor, variants=10)
        return preview_regrade(self.item.template, self.cast.instructor)

    def apply(self, source=RIGHT_KEY, may_lower=False, remedy="refund"):
        apply_regrade(regrade := self.preview(source), may_lower=may_lower, remedy=remedy)
        return regrade

    def scores(self):
        return list(Score.objects.order_by("attempt").values_list("value", flat=True))

    def verdicts(self):
        for variant in self.sam, self.cleo:
            variant.refresh_from_db()
        return [worksheet(v).problem.steps[0].feedback.verdict for v in (self.sam, self.cleo)]


def test_a_preview_shows_gains_and_losses_and_changes_nothing(cast):
    group = Class(cast).answer()
    report = regrade_report(Regrade.objects.get(pk=group.preview().pk))
    assert [(c.student, c.before, c.after) for c in report.changes] == [
        ("Cleo", 1, 0),
        ("Sam", 0, 1),
    ]
    assert (group.scores(), Mark.objects.count(), cast.student.notices.count()) == ([0, 1], 2, 0)


def test_it_marks_the_numbers_that_were_seen_and_lowers_nothing_unless_told(cast):
    group = Class(cast).answer()
    seen = group.sam.problem.text
    group.apply(RIGHT_KEY.replace("0.11, to: 0.39", "0.61, to: 0.89"))
    assert (group.scores(), group.verdicts(), group.sam.problem.text) == (
        [1, 1],
        ["correct", "wrong"],
        seen,
    )
    assert "from 0% to 100%" in cast.student.notices.get().text
    assert not cast.classmate.notices.exists()
    assert worksheet(group.cleo).was_regraded


def test_lowering_and_undoing(cast):
    group = Class(cast).answer()
    regrade = group.apply(may_lower=True)
    assert group.scores() == [1, 0]
    undo_regrade(regrade)
    assert (group.scores(), group.verdicts()) == ([0, 1], ["wrong", "correct"])
    assert (group.sam.version.number, Mark.objects.count(), cast.classmate.notices.count()) == (
        1,
        6,
        2,
    )
    with pytest.raises(Refused):
        undo_regrade(regrade)


def test_open_work_is_corrected_too_and_what_it_then_earns_survives_an_undo(cast):
    group = Class(cast)
    regrade = group.apply()
    group.sam.refresh_from_db()
    submit_answers(group.sam, {"x": str(1 - group.sam.problem.values["p"])})
    undo_regrade(regrade)
    assert group.scores() == [1]
    assert group.sam.submissions.get().mark.score == 0


def test_an_undo_treats_alike_those_who_hand_in_before_the_regrade_and_after(cast, clock):
    exam = cast.assign(WRONG_KEY, type="exam", due_at=at("9 Mar 17:00"))
    sittings = [start_test(exam, student) for student in (cast.student, cast.classmate)]
    for variant in Variant.objects.all():
        save_draft(variant, {"x": str(1 - variant.problem.values["p"])})
    hand_in(sittings[0])
    template = save_template(exam.items.get().template, RIGHT_KEY, cast.instructor)
    regrade = preview_regrade(template, cast.instructor)
    apply_regrade(regrade, may_lower=False, remedy="refund")
    hand_in(sittings[1])
    assert [score.value for score in Score.objects.all()] == [1, 1]
    undo_regrade(regrade)
    assert [score.value for score in Score.objects.all()] == [0, 0]
    assert regrade_report(Regrade.objects.get()).losses == 2


def test_answers_that_arrive_after_the_preview_are_included(cast):
    group = Class(cast)
    regrade = group.preview()
    group.answer()
    apply_regrade(regrade, may_lower=True, remedy="refund")
    assert group.scores() == [1, 0]


def test_a_manual_mark_is_kept(cast):
    group = Class(cast).answer()
    override_score(group.sam, Q(1, 2), "Seen in person", cast.instructor)
    undo_regrade(group.apply(may_lower=True))
    submit_answers(group.sam, key_of(group.sam.problem))
    assert group.scores() == [Q(1, 2), 1]


@pytest.mark.parametrize(
    ("remedy", "scores", "variants"),
    [("refund", [0, 1], 4), ("credit", [1, 1], 2), ("leave", [0, 1], 2)],
)
def test_where_the_numbers_themselves_change(cast, remedy, scores, variants):
    fixed = WRONG_KEY.replace("{from: 0.11, to: 0.39}", "0.17")
    group = Class(cast, fixed).answer()
    group.apply(fixed.replace("0.17", "0.71"), may_lower=True, remedy=remedy)
    assert (group.scores(), group.item.variants.count()) == (scores, variants)
    latest = open_problem(group.item, cast.student)
    assert ("0.71" in latest.problem.text, worksheet(latest).tries_left) == (
        remedy == "refund",
        3 if remedy == "refund" else 2,
    )


@pytest.mark.parametrize(
    ("now", "remedy", "gains"),
    [
        ("4 Mar 09:00", "refund", 0),
        ("4 Mar 09:00", "credit", 1),
        ("6 Mar 09:00", "refund", 1),
        ("10 Mar 09:00", "refund", 1),
        ("10 Mar 09:00", "leave", 0),
    ],
)
def test_the_preview_foresees_a_remedy_and_no_refund_makes_work_late(
    cast, client, clock, now, remedy, gains
):
    fixed = WRONG_KEY.replace("{from: 0.11, to: 0.39}", "0.17")
    group = Class(cast, fixed, due_at=at("5 Mar 17:00"), late_until=at("9 Mar 17:00")).answer()
    clock(now)
    page = reverse("regrade", args=[group.preview(fixed.replace("0.17", "0.71")).pk])
    client.force_login(cast.instructor)
    assert f"{gains} would gain" in client.get(page, {"remedy": remedy}).text
    assert f"{gains} gained" in client.post(page, {"remedy": remedy}, follow=True).text
    assert grade(cast, group.item.assignment).score == gains


@pytest.mark.parametrize("remedy", ["refund", "credit"])
def test_a_saved_answer_in_an_exam_under_way_is_credited_and_a_blank_is_redrawn(
    cast, client, clock, remedy
):
    fixed = RIGHT_KEY.replace("{from: 0.11, to: 0.39}", "0.17")
    exam = cast.assign(fixed, type="exam", due_at=at("9 Mar 17:00"))
    sittings = [start_test(exam, student) for student in (cast.student, cast.classmate)]
    answered, blank = (sitting.variants.get() for sitting in sittings)
    save_draft(answered, {"x": "0.83"})
    save_template(
        answered.item.template, fixed.replace("0.17", "0.71"), cast.instructor, variants=10
    )
    regrade = preview_regrade(answered.item.template, cast.instructor)
    assert regrade_report(Regrade.objects.get(), remedy).gains == 1
    apply_regrade(regrade, may_lower=False, remedy=remedy)

    client.force_login(cast.classmate)
    page = client.get(reverse("variant", args=[blank.pk])).text
    assert ("Answer the corrected question" in page, "is handed in" in page) == (True, False)
    assert not cast.student.notices.exists()
    hand_in(sittings[0])
    assert grade(cast, exam).score == 1
    undo_regrade(regrade)
    assert grade(cast, exam).score == 1, "the answer was right for the numbers that it had"


def test_a_change_to_the_part_that_was_on_time_is_reported(cast, clock):
    group = Class(cast, due_at=at("5 Mar 17:00"), late_until=at("9 Mar 17:00")).answer()
    clock("6 Mar 09:00")
    submit_answers(group.sam, key_of(group.sam.problem))
    assert grade(cast, group.item.assignment).score == Q(4, 5)
    group.apply()
    [change] = regrade_report(Regrade.objects.get()).changes
    assert (change.before, change.after, grade(cast, group.item.assignment).score) == (
        Q(4, 5),
        1,
        1,
    )
    assert "from 80% to 100%" in cast.student.notices.get().text


def test_the_preview_shows_losses_only_if_they_are_allowed(cast, client):
    page = reverse("regrade", args=[Class(cast).answer().preview().pk])
    client.force_login(cast.instructor)
    assert "0 would lose" in (unticked := client.get(page).text)
    assert "Also lower scores" in unticked
    assert "1 would lose" in client.get(page, {"may_lower": "on"}).text


def test_notices_are_dismissed_together_but_not_one_that_came_since(cast, client):
    group = Class(cast).answer()
    undo_regrade(group.apply())
    client.force_login(cast.student)
    seen = client.get(reverse("course", args=[cast.course.pk])).context["notices"]
    apply_regrade(
        preview_regrade(group.item.template, cast.instructor), may_lower=False, remedy="refund"
    )
    client.post(reverse("dismiss", args=[cast.course.pk]), {"notice": seen[1].pk})
    assert cast.student.notices.get().pk > seen[1].pk


def test_a_shuffled_choice_is_regraded_by_what_was_chosen(cast):
    group = Class(cast, CHOICE)
    for variant, text in (group.sam, "-0.3"), (group.cleo, "0.3"):
        letter = next(
            k
            for k, option in variant.problem.steps["answer"].lettered.items()
            if option.text == text
        )
        submit_answers(variant, {"answer": letter})
    group.apply(
        CHOICE.replace(", correct: true", "").replace(
            "- '-0.3'", "- {text: '-0.3', correct: true}"
        ),
        may_lower=True,
    )
    assert group.scores() == [1, 0]


def test_a_drawn_kind_keeps_its_draws_when_a_blank_is_taken_away(cast):
    group = Class(cast, "kind: enumeration\nworking: required")
    key = key_of(group.sam.problem)
    submit_answers(group.sam, {step: key[step] for step in ("term_1", "posterior")})
    group.apply("kind: enumeration\nworking: required\nblanks: {working: {hidden: true}}")
    group.sam.refresh_from_db()
    assert (group.scores(), key_of(group.sam.problem)) == ([1], {"posterior": key["posterior"]})
    assert worksheet(group.sam).score == 1


def test_an_interrupted_regrade_is_finished_once_by_the_sweep(cast, monkeypatch):
    group = Class(cast).answer()
    regrade, announce, batches = group.preview(), regrading.announce, []

    def dies_at_the_second(changes, author):
        announce(changes, author)
        batches.append(changes)
        assert len(batches) == 1

    with monkeypatch.context() as patch:
        patch.setattr(regrading, "announce", dies_at_the_second)
        patch.setattr(regrading, "BATCH", 1)
        apply_regrade(regrade, may_lower=True, remedy="refund")
        with pytest.raises(AssertionError):
            help_with_regrades()
    regrade.refresh_from_db()
    assert (regrade.stage, regrade_report(regrade).done, Mark.objects.count()) == ("applying", 1, 3)
    help_with_regrades()
    assert not regrading.advance(regrade.pk)
    assert (group.scores(), Mark.objects.count(), cast.classmate.notices.count()) == ([1, 0], 4, 1)


def test_a_regrade_keeps_what_was_on_time_apart_and_is_logged(cast, clock):
    group = Class(cast, due_at=at("5 Mar 17:00"), late_until=at("9 Mar 17:00"))
    clock("6 Mar 09:00")
    group.answer()
    regrade = group.apply()
    assert grade(cast, group.item.assignment).score == Q(4, 5)
    assert "0% to 80%" in cast.member().log.get().text
    assert FirstTry.objects.get(student=cast.student).score == 1
    undo_regrade(regrade)
    assert grade(cast, group.item.assignment).score == 0
    assert FirstTry.objects.get(student=cast.student).score == 0


def test_tries_that_come_too_late_to_use_are_credited_instead(cast, clock):
    group = Class(cast, due_at=at("5 Mar 17:00"))
    submit_answers(group.sam, {"x": "0.99"})
    clock("6 Mar 09:00")
    group.apply(RIGHT_KEY.replace("{from: 0.11, to: 0.39}", "0.45"))
    assert (group.scores(), Variant.objects.count()) == ([1], 2)


def test_an_answer_that_arrives_during_a_batch_is_regraded_too(cast, monkeypatch):
    group = Class(cast)
    regrade, load = group.preview(), regrading.load

    def overtaken(adjustments):
        batch = load(adjustments)
        if not Mark.objects.exists():
            group.answer()
        return batch

    monkeypatch.setattr(regrading, "load", overtaken)
    apply_regrade(regrade, may_lower=True, remedy="refund")
    help_with_regrades()
    assert group.scores() == [1, 0]

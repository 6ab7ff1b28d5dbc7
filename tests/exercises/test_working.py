import pytest
from django.core.exceptions import ValidationError

from courses.errors import Refused
from engine.errors import InputError
from exercises.actions.assigning import save_assignment
from exercises.actions.authoring import save_template
from exercises.actions.drawing import draw_new_numbers, open_problem, start_test
from exercises.actions.working import give_up, show_hint
from exercises.models import Assignment, ProblemTemplate, TemplateVersion, Variant
from tests.support import CHOICE, SCREENING

TWO_VALUES = "{kind: custom, values: {a: {one_of: [0.3, 0.7]}}, steps: [{id: x, formula: a/2}]}"


def finish(attempt):
    for variant in attempt.variants.all():
        give_up(variant)
    return list(attempt.variants.all())


def test_each_student_gets_their_own_problem_and_keeps_it(cast):
    item = cast.assign("kind: enumeration").items.get()
    mine, theirs = open_problem(item, cast.student), open_problem(item, cast.classmate)
    assert mine.fixed != theirs.fixed
    assert open_problem(item, cast.student) == mine


def test_new_numbers_close_the_old_and_never_repeat_a_seen_answer(cast):
    first = cast.variant(TWO_VALUES)
    second = draw_new_numbers(first)
    assert draw_new_numbers(first) == second
    assert first.problem.numeric_answer != second.problem.numeric_answer
    with pytest.raises(Refused, match="every set of numbers"):
        draw_new_numbers(second)
    assert [variant.closed_at is None for variant in Variant.objects.all()] == [False, True]


@pytest.mark.parametrize(
    ("source", "settings"),
    [(SCREENING, {}), (CHOICE, {}), ("kind: bayes", {"new_numbers": False})],
    ids=["fixed numbers", "a choice", "turned off"],
)
def test_no_new_numbers_where_they_would_hand_out_the_marks(cast, source, settings):
    with pytest.raises(Refused):
        draw_new_numbers(cast.variant(source, **settings))


def test_a_choice_has_one_try_so_that_it_cannot_be_worked_through(cast):
    assert cast.variant(CHOICE, tries=3).tries == 1


@pytest.mark.parametrize("settings", [{"hints": False}, {"type": "quiz"}])
def test_hints_only_where_they_are_offered(cast, settings):
    assignment = cast.assign(SCREENING, **settings)
    if assignment.is_test:
        variant = start_test(assignment, cast.student).variants.get()
    else:
        variant = open_problem(assignment.items.get(), cast.student)
    with pytest.raises(Refused):
        show_hint(variant, "hit")


def test_a_quiz_mixes_its_questions_and_a_retake_brings_unseen_ones(cast):
    quiz = cast.assign(*[CHOICE] * 6, "kind: bayes", "kind: bayes", type="quiz", attempts=3)
    attempt = start_test(quiz, cast.student)
    assert start_test(quiz, cast.student) == attempt
    sittings = [finish(start_test(quiz, cast.student)) for _ in range(3)]
    for variants in sittings:
        assert len(variants) == 4
        assert {variant.version.kind for variant in variants} == {"choice", "bayes"}
    assert len({variant.item for variant in sittings[0] + sittings[1]}) >= 7
    with pytest.raises(Refused, match="every attempt"):
        start_test(quiz, cast.student)
    with pytest.raises(Refused):
        open_problem(quiz.items.first(), cast.student)


def test_a_retake_has_fresh_numbers(cast):
    quiz = cast.assign(TWO_VALUES, type="quiz")
    [first], [second] = (finish(start_test(quiz, cast.student)) for _ in range(2))
    assert first.problem.numeric_answer != second.problem.numeric_answer


def test_an_edit_makes_a_version_and_open_work_stays_on_its_own(cast):
    variant = cast.variant("kind: bayes")
    template = variant.item.template
    for _ in range(2):
        save_template(template, "kind: normalise", cast.instructor)
    assert [version.number for version in TemplateVersion.objects.all()] == [1, 2]
    assert "posterior" in Variant.objects.get().problem.steps
    assert "total" in draw_new_numbers(Variant.objects.get()).problem.steps


def test_a_template_that_cannot_be_drawn_is_not_saved(cast):
    with pytest.raises(InputError):
        cast.template("kind: bayes\nprior: 2")
    assert not ProblemTemplate.objects.exists()


def test_no_change_to_an_assignment_discards_work(cast):
    assignment = cast.assign("kind: bayes", "kind: marginal")
    started, untouched = assignment.templates
    open_problem(assignment.items.first(), cast.student)
    with pytest.raises(ValidationError, match="cannot be taken out"):
        save_assignment(assignment, [untouched])
    save_assignment(assignment, [started])
    assert assignment.templates == [started]
    assignment.type = "quiz"
    with pytest.raises(ValidationError, match="type cannot change"):
        save_assignment(assignment, [started])


def test_another_courses_template_cannot_be_assigned(cast):
    elsewhere = Assignment(course=cast.outsider.memberships.get().course, title="Borrowed")
    with pytest.raises(ValidationError, match="of this course"):
        save_assignment(elsewhere, [cast.template("kind: bayes")])

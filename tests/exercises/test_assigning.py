from datetime import date

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from courses.actions.enrolling import join_course
from courses.actions.founding import create_course
from courses.errors import Refused
from courses.models import Chapter, User
from engine.rationals import Q
from exercises.actions.assigning import delete_assignment, save_assignment
from exercises.actions.copying import copy_course
from exercises.actions.drawing import open_problem, practise, start_test
from exercises.actions.extending import grant_extension
from exercises.actions.uploading import save_file
from exercises.content.exporting import export_course
from exercises.content.importing import import_course
from exercises.models import Assignment, Attempt, Extension
from exercises.pools import Outline
from exercises.timeline import terms_of
from grader.actions.submitting import submit_answers
from grader.progress import attempts_at
from tests.support import CASES, RIGHT, SCREENING, at, grade, key_of

BAYES = "kind: bayes"
EXAM = {"type": "exam", "due_at": at("5 Mar 17:00")}


def test_an_instructor_sets_an_exam_with_points_and_a_pool(cast, client):
    one, two, three = (cast.template(BAYES).pk for _ in range(3))
    client.force_login(cast.instructor)
    url = reverse("new_assignment", args=[cast.course.pk]) + "?type=exam"
    posted = {
        k: v for k, v in client.get(url).context["form"].initial.items() if v not in (None, False)
    }
    posted |= {"title": "Final", "templates": [one, two, three], "hint_cost": 0}
    posted |= {
        f"pool-{one}": "A",
        f"pool-{two}": "a",
        f"points-{three}": "2.5",
        f"place-{three}": 1,
    }
    refused = client.post(url, posted).text
    assert "Give a due date" in refused
    assert 'value="2.5"' in refused
    posted["due_at"] = "2027-03-05T17:00"
    assert "Say when it opens" in client.post(url, posted).text
    client.post(url, posted | {"opens_at": "2027-03-05T15:00"})
    outline = Outline.of(exam := Assignment.objects.get())
    assert (outline.size, outline.points, exam.templates[0].pk) == (2, Q(25, 2), three)
    assert (exam.minutes, exam.feedback, exam.hints, str(exam.category)) == (
        60,
        "over",
        False,
        "Exams",
    )


def test_each_student_gets_one_of_a_pool_and_keeps_it(cast):
    homework = cast.assign(BAYES, BAYES, SCREENING, pools=["A", "A"], worth=[3, 3, 1])
    given = set()
    for number in range(12):
        user = User.objects.create(username=f"s{number}", name="S")
        join_course(cast.course, user)
        [attempt] = attempts_at(terms_of(homework, user.pk), user.pk)
        mine, _ = (homework.items.get(pk=problem.item) for problem in attempt.problems)
        variant = open_problem(mine, user)
        with pytest.raises(Refused, match="another problem"):
            open_problem(homework.items.filter(pool="A").exclude(pk=mine.pk).get(), user)
        submit_answers(variant, key_of(variant.problem))
        assert grade(cast, homework, user).score == Q(3, 4)
        given.add(mine)
    assert len(given) == 2


def test_an_exam_draws_one_of_each_pool(cast, clock):
    exam = cast.assign(*[BAYES] * 5, pools="AABB", **EXAM)
    drawn = start_test(exam, cast.student).variants.all()
    assert [variant.item.pool for variant in drawn] == ["A", "B", ""]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"pools": "AA", "worth": [1, 2]}, "same points"),
        ({"type": "quiz", "questions": 1, "worth": [1, 2]}, "same points"),
        ({"points": 0}, "some points"),
        ({"worth": ["many"]}, "decimal number"),
        ({"opens_at": at("6 Mar 09:00"), "due_at": at("5 Mar 09:00")}, "open before"),
        ({"late_until": at("6 Mar 09:00")}, "after a due date"),
        ({"minutes": 30}, "Only a quiz or an exam"),
    ],
)
def test_settings_that_make_no_sense(cast, settings, message):
    with pytest.raises(ValidationError, match=message):
        cast.assign(BAYES, BAYES, **settings)


def test_trials_and_practice_hold_nothing_up_but_students_work_does(cast):
    homework = cast.assign(SCREENING, BAYES)
    first, second = homework.items.all()
    submit_answers(open_problem(first, cast.instructor), RIGHT)
    practise(second, cast.student)
    save_assignment(homework, [cast.template(BAYES)])
    open_problem(homework.items.get(), cast.student)
    with pytest.raises(Refused, match="Students have worked"):
        delete_assignment(homework, cast.instructor)
    Attempt.objects.filter(student=cast.student, number=1).delete()
    delete_assignment(homework, cast.instructor)
    assert not Assignment.objects.exists()


def test_an_exam_survives_export_and_comes_in_hidden(cast):
    cast.assign(BAYES, "kind: marginal", SCREENING, pools="AA", worth=[None, None, 7], **EXAM)
    cast.assign(BAYES, type="quiz", title="All of it", questions=None, minutes=5)
    other = create_course("Other", cast.instructor)
    import_course(other, export_course(cast.course), cast.instructor)
    exam, quiz = other.assignments.all()
    assert (exam.is_hidden, exam.minutes, Outline.of(exam).points) == (True, 60, 17)
    assert (quiz.is_hidden, quiz.minutes, quiz.questions) == (False, 5, None)
    assert export_course(other) == export_course(cast.course)


def test_a_copy_has_new_dates_at_the_same_clock_times_and_no_students(cast, clock):
    save_file(cast.course, "garden.bif", (CASES / "networks" / "garden.bif").read_bytes())
    chapter = Chapter.objects.create(course=cast.course, number=1, title="One")
    dates = {"opens_at": at("1 Mar 09:00"), "due_at": at("5 Mar 17:00")}
    old = cast.assign("kind: enumeration\nnetwork: garden.bif", chapter=chapter, worth=[7], **dates)
    open_problem(old.items.get(), cast.student)
    grant_extension(old, cast.member(cast.instructor), students="sam", due_at=at("9 Mar 17:00"))
    with pytest.raises(ValidationError, match="2027-03-01"):
        copy_course(cast.course, cast.instructor, title="Autumn")
    new = copy_course(cast.course, cast.instructor, title="Autumn", starts_on=date(2027, 10, 28))

    assert export_course(new) == export_course(cast.course)
    assert [member.user for member in new.memberships.all()] == [cast.instructor]
    assert (Extension.objects.count(), new.join_code == cast.course.join_code) == (1, False)
    copy = new.assignments.get()
    assert [new.when(copy.opens_at), new.when(copy.due_at)] == [
        "Thu 28 Oct 2027, 09:00 BST",
        "Mon 1 Nov 2027, 17:00 GMT",
    ]
    version = copy.templates[0].version
    assert {row.course for row in (copy.chapter, copy.category, version.network_file)} == {new}
    assert cast.course.assignments.get().due_at == dates["due_at"]


def test_no_problem_is_added_to_homework_that_nobody_can_still_do_on_time(cast, clock):
    homework = cast.variant(due_at=at("2 Mar 09:00")).item.assignment
    both = [*homework.templates, cast.template("kind: bayes")]
    clock("3 Mar 09:00")
    with pytest.raises(ValidationError, match="lower every grade"):
        save_assignment(homework, both)
    homework.due_at = at("9 Mar 09:00")
    assert save_assignment(homework, both).items.count() == 2


def test_a_pasted_list_needs_no_accents_and_names_every_stranger(cast, clock):
    cast.student.name = "José Álvarez"
    cast.student.save()
    homework, staff = cast.assign(SCREENING, due_at=at("2 Mar 09:00")), cast.member(cast.instructor)
    with pytest.raises(ValidationError, match="“Ann” or “Bob”"):
        grant_extension(homework, staff, students="Ann\ncleo\nBob", due_at=at("3 Mar 09:00"))
    [granted] = grant_extension(homework, staff, students="jose alvarez", due_at=at("3 Mar 09:00"))
    assert granted.member.user == cast.student

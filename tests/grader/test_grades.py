from fractions import Fraction
from itertools import combinations

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from courses.models import Membership, User
from engine.rationals import Q
from exercises.actions.assigning import save_category
from exercises.actions.drawing import open_problem, start_test
from exercises.actions.extending import grant_extension
from exercises.actions.working import show_hint
from grader.actions.overriding import override_score, rule_on
from grader.actions.submitting import submit_answers
from grader.gradebook import best_to_drop, standing_of
from grader.percentages import as_number, percentage
from tests.support import ONE_SLIP, RIGHT, SCREENING, at, grade

LATE = {"due_at": at("5 Mar 17:00"), "late_until": at("9 Mar 17:00"), "late_penalty": 30}


def test_the_penalty_falls_only_on_what_was_gained_late(cast, clock):
    variant = cast.variant(**LATE)
    homework = variant.item.assignment
    submit_answers(variant, ONE_SLIP)
    clock("6 Mar 09:00")
    submit_answers(variant, {"hit": "0.7"})
    assert grade(cast, homework).score == Q(3, 4)
    submit_answers(variant, RIGHT)
    assert grade(cast, homework).score == Q(3, 4) + Q(1, 4) * Q(7, 10)
    assert grade(cast, homework).explanation == (
        "75% on time, and 25% gained late, which loses 30% of its value."
    )
    grant_extension(homework, cast.member(cast.instructor), section="A", due_at=at("6 Mar 09:00"))
    assert grade(cast, homework).score == 1


def test_a_late_retake_gains_only_its_margin(cast, clock):
    quiz = cast.assign(SCREENING, type="quiz", **LATE)
    for moment, answers in ("4 Mar 09:00", ONE_SLIP), ("6 Mar 09:00", RIGHT):
        clock(moment)
        submit_answers(start_test(quiz, cast.student).variants.get(), answers)
    assert grade(cast, quiz).score == Q(3, 4) + Q(1, 4) * Q(7, 10)


def test_a_hint_costs_later_tries_once_and_never_an_earlier_one(cast):
    variant = cast.variant(hint_cost=15)
    homework = variant.item.assignment
    submit_answers(variant, ONE_SLIP)
    for _ in range(2):
        show_hint(variant, "hit", seen=0)
    assert grade(cast, homework).score == Q(3, 4)
    submit_answers(variant, RIGHT)
    assert grade(cast, homework).score == Q(85, 100)


def test_a_manual_mark_is_logged_escapes_the_penalty_and_can_be_withdrawn(cast, clock):
    variant = cast.variant(**LATE)
    homework = variant.item.assignment
    clock("6 Mar 09:00")
    with pytest.raises(ValidationError, match="reason"):
        override_score(variant, Q(1, 2), " ", cast.assistant)
    override_score(variant, Q(1, 2), "On paper", cast.assistant)
    submit_answers(variant, RIGHT)
    assert grade(cast, homework).score == Q(1, 2)
    override_score(variant, None, "Wrong student", cast.instructor)
    assert grade(cast, homework).score == Q(7, 10)
    assert [(str(e.author), e.text.split(": ")[1]) for e in cast.member().log.all()] == [
        ("Ada", "50% → 100%. Wrong student"),
        ("Tess", "no score → 50%. On paper"),
    ]
    assert cast.student.notices.count() == 2


def test_a_total_explains_itself(cast, client, clock):
    def homework(answers=None, **settings):
        assignment = cast.assign(SCREENING, **{"due_at": at("5 Mar 17:00")} | settings)
        if answers:
            submit_answers(open_problem(assignment.items.get(), cast.student), answers)
        return assignment

    category = homework(RIGHT, points=10).category
    homework(ONE_SLIP, points=20)
    homework({"hit": "0.7"}, points=5)
    homework(points=8)
    rule_on(homework(), cast.member(), cast.instructor, is_excused=True, reason="Ill")
    homework(due_at=at("9 Mar 17:00"))
    homework(is_hidden=True)
    quiz = cast.assign(SCREENING, type="quiz")
    rule_on(quiz, cast.member(), cast.instructor, score=Q(1, 2), reason="Oral")
    cast.assign(SCREENING, type="exam", due_at=at("9 Mar 17:00"))
    category.drop_lowest = 1
    save_category(category, cast.instructor)
    clock("6 Mar 09:00")

    standing = standing_of(cast.member(), as_student=True)
    assert " ".join(grade.status for grade in standing.grades) == (
        "marked marked marked missing excused not_due manual not_due"
    )
    # Of the two zeros, the one out of 8 goes. Exams have nothing yet, so 40 and 20 share it all.
    assert standing.total == Q(10 + 15 + 0, 10 + 20 + 5) * Q(2, 3) + Q(1, 2) * Q(1, 3)
    client.force_login(cast.student)
    page = client.get(reverse("own_grades", args=[cast.course.pk])).text
    for line in "25 of 35", "71.43% × 66.67%", "Dropped", "does not count: Ill", "64.29%":
        assert line in page
    client.force_login(cast.instructor)
    book = client.get(reverse("gradebook", args=[cast.course.pk])).text
    for cell in ">64.29%<", ">Missing<", ">Excused<", ">0%</a>":
        assert cell in book


def test_an_extension_keeps_work_from_being_missing(cast, clock):
    homework = cast.assign(SCREENING, **LATE)
    grant_extension(
        homework, cast.member(cast.instructor), students="sam", due_at=at("8 Mar 09:00")
    )
    clock("6 Mar 09:00")
    assert grade(cast, homework).status == "not_due"
    assert grade(cast, homework, cast.classmate).status == "missing"


@given(
    st.lists(st.tuples(st.integers(0, 10), st.integers(1, 60)), min_size=2, max_size=7), st.data()
)
def test_the_dropped_scores_are_the_best_to_drop(scores, data):
    count = data.draw(st.integers(1, len(scores) - 1))

    def ratio(without):
        kept = [score for place, score in enumerate(scores) if place not in without]
        return Fraction(sum(tenths * points for tenths, points in kept), sum(p for _, p in kept))

    dropped = best_to_drop([(Q(tenths * p, 10), Q(p)) for tenths, p in scores], count)
    assert len(dropped) == count
    assert ratio(dropped) == max(map(ratio, combinations(range(len(scores)), count)))


def test_rounding_for_show():
    assert [percentage(Q(n, 1000)) for n in (0, 1, 125, 999, 1000)] == [0, 1, 13, 99, 100]
    assert [as_number(Q(n, 1000)) for n in (0, 5, 2500, 99_995)] == ["0", "0.01", "2.5", "100"]


def test_a_very_large_class_comes_a_page_at_a_time_and_can_be_searched(cast, client):
    users = User.objects.bulk_create(
        User(username=f"u{n}", name=f"Zed {n}", sort_key=f"{n} zed") for n in range(600)
    )
    Membership.objects.bulk_create(Membership(course=cast.course, user=user) for user in users)
    client.force_login(cast.instructor)

    def names(**query):
        book = client.get(reverse("gradebook", args=[cast.course.pk]), query).context["book"]
        return [standing.member.user.username for standing in book.standings]

    assert (len(names()), len(names(page=2))) == (500, 102)
    assert len({*names(), *names(page=2)}) == 602
    assert names(q="599 zED") == ["u599"]


def test_the_gradebooks_page_shows_marked_work_before_idle_work(cast, client, clock):
    cast.assign(SCREENING, title="Later", due_at=at("9 Mar 17:00"))
    begun = cast.assign(SCREENING, title="Begun")
    submit_answers(open_problem(begun.items.get(), cast.student), ONE_SLIP)
    client.force_login(cast.instructor)
    book = client.get(reverse("gradebook", args=[cast.course.pk])).context["book"]
    assert [outline.assignment.title for outline in book.outlines] == ["Begun", "Later"]
    assert book.means == [Q(3, 4), None]

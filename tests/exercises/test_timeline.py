from datetime import UTC, datetime, timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from courses.errors import Refused
from exercises.actions.assigning import save_assignment
from exercises.actions.drawing import draw_new_numbers, open_problem, practise, start_test
from exercises.actions.extending import grant_extension, withdraw_extension
from exercises.actions.working import give_up, show_hint
from exercises.models import Assignment, Extension
from exercises.timeline import Terms, terms_of
from grader.actions.submitting import submit_answers
from grader.worksheets import worksheet
from tests.support import ONE_SLIP, RIGHT, SCREENING, at, fresh, grade, key_of

DATES = {"opens_at": at("2 Mar 09:00"), "due_at": at("5 Mar 17:00")}


def extend(cast, assignment, **terms):
    return grant_extension(assignment, cast.member(cast.instructor), **terms)


def has_solution(variant):
    return any(step.solution for step in worksheet(fresh(variant)).problem.steps)


def test_nothing_is_shown_before_it_opens_except_to_staff(cast, client, clock):
    item = cast.assign(SCREENING, **DATES).items.get()
    with pytest.raises(Refused, match="opens Tue 2 Mar 2027, 09:00 GMT"):
        open_problem(item, cast.student)
    with pytest.raises(Refused):
        practise(item, cast.student)
    client.force_login(cast.student)
    for name in "assignment", "api:progress":
        assert str(item.template) not in client.get(reverse(name, args=[item.assignment_id])).text
    assert open_problem(item, cast.assistant)
    clock("2 Mar 09:00")
    assert open_problem(item, cast.student)


def test_the_deadline_is_to_the_second_and_stops_everything(cast, clock):
    variant = cast.variant("kind: bayes", due_at=at("5 Mar 17:00"))
    clock("5 Mar 17:00:00")
    submission = submit_answers(variant, {"posterior": "0"})
    clock("5 Mar 17:00:01")
    for act in (
        lambda: submit_answers(variant, key_of(variant.problem)),
        lambda: show_hint(variant, "posterior"),
        lambda: draw_new_numbers(variant),
    ):
        with pytest.raises(Refused, match="Time was up Fri 5 Mar 2027, 17:00 GMT"):
            act()
    assert submit_answers(variant, {"posterior": "0"}) == submission
    assert worksheet(fresh(variant)).status == "stopped"


def test_after_it_closes_there_is_ungraded_practice(cast, clock):
    item = cast.assign(SCREENING, **DATES).items.get()
    clock("6 Mar 09:00")
    variant = open_problem(item, cast.student)
    submit_answers(variant, RIGHT)
    assert worksheet(fresh(variant)).score == 1
    assert grade(cast, item.assignment).status == "missing"


def test_a_shared_solution_waits_for_whoever_is_still_working(cast, clock):
    clock("3 Mar 09:00")
    variant = cast.variant(SCREENING, tries=1, **DATES)
    assignment = variant.item.assignment
    extend(cast, assignment, section="B", due_at=at("8 Mar 17:00"))
    with pytest.raises(Refused, match="not been released"):
        give_up(variant)
    submit_answers(variant, ONE_SLIP)
    for moment in "4 Mar 09:00", "8 Mar 17:00":
        clock(moment)
        assert not has_solution(variant)
        with pytest.raises(Refused):
            practise(variant.item, cast.student)
    clock("8 Mar 17:01")
    assert has_solution(variant)


def test_ones_own_numbers_need_not_wait_unless_the_instructor_says_so(cast, clock):
    clock("3 Mar 09:00")
    for solutions, is_shown in ("own", True), ("over", False), ("held", False):
        variant = cast.variant("kind: bayes", solutions=solutions, **DATES)
        submit_answers(variant, key_of(variant.problem))
        assert has_solution(variant) == is_shown


def test_an_extension_reopens_only_numbers_whose_solution_is_unseen(cast, clock):
    clock("3 Mar 09:00")
    assignment = cast.assign("kind: bayes", "kind: bayes", **DATES)
    peeked, left = (open_problem(item, cast.student) for item in assignment.items.all())
    clock("6 Mar 09:00")
    give_up(peeked)
    assert (has_solution(peeked), has_solution(left)) == (True, False)
    extend(cast, assignment, students="sam", due_at=at("8 Mar 17:00"))
    submit_answers(left, key_of(left.problem))
    with pytest.raises(Refused, match="finished"):
        submit_answers(peeked, key_of(peeked.problem))


def test_extending_everyone_shortens_nobody_and_staff_see_why(cast, clock):
    assignment = cast.assign(SCREENING, **DATES)
    extend(cast, assignment, students="Sam", due_at=at("12 Mar 17:00"), reason="Ill")
    extend(cast, assignment, section="A", due_at=at("7 Mar 17:00"))
    [cleos] = extend(cast, assignment, students="cleo", due_at=at("6 Mar 17:00"))
    assert extend(cast, assignment, students="cleo", due_at=at("6 Mar 17:00")) == []
    assignment.due_at = at("9 Mar 17:00")
    save_assignment(assignment, author=cast.instructor)
    sam, cleo = (terms_of(assignment, user.pk) for user in (cast.student, cast.classmate))
    assert (sam.due_at, cleo.due_at) == (at("12 Mar 17:00"), at("9 Mar 17:00"))
    assert sam.reasons == [
        "For the class, it is due Tue 9 Mar 2027, 17:00 GMT.",
        "Section A's extension: due Sun 7 Mar 2027, 17:00 GMT.",
        "Their own extension: due Fri 12 Mar 2027, 17:00 GMT. Ill",
        "The latest of these dates applies.",
    ]
    withdraw_extension(cleos, cast.instructor)
    logged = [entry.text for entry in cast.course.log.all()]
    assert len(logged) == 5
    assert "due: Fri 5 Mar 2027, 17:00 GMT → Tue 9 Mar 2027, 17:00 GMT" in logged[1]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"students": "sam\nnobody", "due_at": at("9 Mar 09:00")}, "“nobody”"),
        ({"students": "cleo", "due_at": at("9 Mar 09:00")}, "“cleo”"),
        ({"section": "B", "due_at": at("9 Mar 09:00")}, "no section"),
        ({"students": "sam", "due_at": at("4 Mar 09:00")}, "after the usual"),
        ({"students": "sam", "extra_minutes": 5}, "no time limit"),
    ],
)
def test_an_assistants_bad_extension_grants_nothing(cast, terms, message):
    with pytest.raises(ValidationError, match=message):
        grant_extension(cast.assign(SCREENING, **DATES), cast.member(cast.assistant), **terms)
    assert not Extension.objects.exists()


START = datetime(2027, 3, 1, tzinfo=UTC)
moments = st.integers(0, 10_000).map(lambda minutes: START + timedelta(minutes=minutes))
extensions = st.builds(Extension, due_at=st.none() | moments, extra_minutes=st.integers(0, 99))


@given(moments, moments, moments, st.lists(extensions), extensions, st.integers(0, 99))
def test_nothing_that_is_granted_takes_time_away(due, late, later, granted, another, extra_time):
    def terms(due_at, granted, extra_time):
        assignment = Assignment(due_at=due_at, late_until=max(due_at, late), minutes=45)
        return Terms(assignment, granted, extra_time)

    before = terms(due, granted, extra_time)
    for after in (
        terms(max(due, later), granted, extra_time),
        terms(due, [*granted, another], extra_time),
        terms(due, granted, extra_time + 1),
    ):
        assert after.due_at >= before.due_at
        assert after.closes_at >= before.closes_at
        assert after.minutes >= before.minutes


@pytest.mark.parametrize(
    ("typed", "in_utc", "shown"),
    [
        ("2027-03-27T17:00", "27 17:00", "Sat 27 Mar 2027, 17:00 GMT"),
        ("2027-03-28T17:00", "28 16:00", "Sun 28 Mar 2027, 17:00 BST"),
    ],
)
def test_times_are_typed_and_shown_by_the_courses_clocks(cast, client, typed, in_utc, shown):
    by_page, by_api = cast.assign(SCREENING), cast.assign(SCREENING)
    client.force_login(cast.instructor)
    schedule = reverse("schedule", args=[cast.course.pk])
    client.post(schedule, {f"{by_page.pk}-due_at": typed})
    client.patch(reverse("api:assignment", args=[by_api.pk]), {"due_at": typed}, "application/json")
    assert [f"{a.due_at:%d %H:%M}" for a in Assignment.objects.all()] == [in_utc] * 2
    assert f'value="{typed}"' in client.get(schedule).text
    assert shown in client.get(reverse("assignment", args=[by_page.pk])).text


@pytest.mark.parametrize("typed", ["2027-03-28T01:30", "2027-10-31T01:30"])
def test_a_time_that_is_skipped_or_comes_twice_is_refused(cast, client, typed):
    assignment = cast.assign(SCREENING)
    client.force_login(cast.instructor)
    page = client.post(
        reverse("schedule", args=[cast.course.pk]), {f"{assignment.pk}-due_at": typed}
    )
    assert "The clocks change then" in page.text
    url = reverse("api:assignment", args=[assignment.pk])
    assert client.patch(url, {"due_at": typed}, "application/json").status_code == 400
    assert Assignment.objects.get().due_at is None


def test_an_hour_is_an_hour_when_the_clocks_change(cast, clock):
    exam = cast.assign(SCREENING, type="exam", minutes=60, due_at=at("28 Mar 00:45"))
    cast.member(extra_time=100)
    clock("28 Mar 00:30")
    terms = terms_of(exam, cast.student.pk)
    assert terms.end_of(start_test(exam, cast.student)) == terms.due_at == at("28 Mar 02:45")


def test_saving_one_date_undoes_no_change_made_meanwhile(cast, client):
    assignment = cast.assign(SCREENING, **DATES)
    client.force_login(cast.instructor)
    stale = {"due_at": "2027-03-04T17:00", "opens_at": "2027-03-02T09:00"}
    posted = {f"{p}{assignment.pk}-{name}": stale[name] for name in stale for p in ("", "initial-")}
    posted[f"{assignment.pk}-opens_at"] = "2027-03-01T09:00"
    client.post(reverse("schedule", args=[cast.course.pk]), posted)
    assignment.refresh_from_db()
    assert (assignment.opens_at, assignment.due_at) == (at("1 Mar 09:00"), DATES["due_at"])


@pytest.mark.parametrize("whom", [{"students": "sam"}, {"section": "A"}])
def test_an_attempt_at_a_closed_test_needs_a_date(cast, clock, whom):
    exam = cast.assign(SCREENING, type="exam", **DATES)
    clock("6 Mar 09:00")
    with pytest.raises(ValidationError, match="needs a new due date"):
        extend(cast, exam, extra_attempts=1, **whom)
    extend(cast, exam, due_at=at("8 Mar 17:00"), **whom)
    extend(cast, exam, extra_attempts=1, **whom)
    assert terms_of(exam, cast.student.pk).attempts == 2


def test_only_late_work_is_told_of_the_penalty(cast, client, clock):
    clock("3 Mar 09:00")
    homework = cast.assign(SCREENING, SCREENING, late_until=at("9 Mar 17:00"), **DATES)
    on_time, late = (open_problem(item, cast.student) for item in homework.items.all())
    submit_answers(on_time, RIGHT)
    clock("6 Mar 09:00")
    submit_answers(late, RIGHT)
    client.force_login(cast.student)
    pages = (client.get(reverse("variant", args=[one.pk])).text for one in (on_time, late))
    assert ["loses 20%" in page for page in pages] == [False, True]

"""The demo: a course a few weeks into its term, and a simulated class marked by the real grader."""

import secrets
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import islice, product
from random import Random

from django.db import transaction
from django.utils import timezone

from courses.actions.accounts import create_account
from courses.actions.enrolling import add_person, save_member
from courses.actions.rosters import import_roster
from courses.models import Course, Membership, Role, User
from courses.rosters.reading import Person
from engine.rationals import ONE
from exercises.actions.assigning import save_assignment, save_category
from exercises.actions.extending import grant_extension
from exercises.actions.reporting import reply_to, report_problem
from exercises.content.importing import start_course
from exercises.models import Assignment
from grader.actions.overriding import override_score, rule_on
from grader.models import Score
from priorly.simulation import simulate

_FIRST_NAMES = "Amara Ben Chen Dara Elif Femi Gita Hugo Ines Jonas Keiko Leila"
_LAST_NAMES = "Okafor Lindqvist Muñoz Kaya Rao"
_SECTIONS = ("Lab A", "Lab B", "Lab C")
_ACCOUNTS = ("student", "assistant", "instructor")


def prepare_demo() -> dict[str, str]:
    """Create the demo if it is new, and return fresh passwords by username."""
    with transaction.atomic():
        if not Course.objects.exists():
            create_demo_course()
    passwords = {}
    for user in User.objects.filter(username__in=_ACCOUNTS).order_by("-username"):
        passwords[user.username] = secrets.token_hex(6)
        user.set_password(passwords[user.username])
        user.save()
    return passwords


def create_demo_course(class_size: int = 60) -> Course:
    instructor = create_account(
        "instructor", "Demo Instructor", None, can_teach=True, is_administrator=True
    )
    course = start_course("Reasoning under uncertainty", instructor, built_in=True)
    tonight = timezone.now().replace(hour=23, minute=59, second=0, microsecond=0)
    students = _enrol(course, instructor, class_size)
    past, current = _set_dates(course, tonight)
    random = Random(1)
    skills = {member: random.uniform(0.35, 0.98) for member in students}
    simulate(past, skills, 0.9, random)
    simulate(current, {member: skills[member] for member in students[1:]}, 0.35, random)
    _look_after(course.memberships.get(user=instructor), students, past[0], current[0])
    return course


def _enrol(course: Course, instructor: User, class_size: int) -> list[Membership]:
    names = islice(product(_LAST_NAMES.split(), _FIRST_NAMES.split()), class_size)
    people = [Person("Demo Student", username="student", section=_SECTIONS[0])]
    for number, (last, first) in enumerate(names, 1):
        username = f"{first}.{last}".lower().replace("ñ", "n")
        identity = f"{username}@example.edu", username, f"{400 + number:05}"
        people.append(Person(f"{first} {last} (simulated)", *identity, _SECTIONS[number % 3]))
    students = [
        c.member for c in import_roster(course, people, instructor, drop_others=False).changes
    ]
    signed_up = User.objects.filter(pk__in=[member.user_id for member in students[:-2]])
    signed_up.update(password="simulated")  # No password hashes to this, so none opens them.
    assistant = add_person(
        course, instructor, username="assistant", name="Demo Assistant", role=Role.ASSISTANT
    )
    assistant.limited_to = [_SECTIONS[0]]
    save_member(assistant, instructor)
    return students[:-2]


def _set_dates(course: Course, tonight: datetime) -> tuple[list[Assignment], list[Assignment]]:
    """The first chapter is over, as is a short exam. The rest are open, and fall due weekly."""
    assignments = list(course.assignments.select_related("chapter"))
    for assignment in assignments:
        assert assignment.chapter
        assignment.due_at = tonight + timedelta(weeks=assignment.chapter.number - 2, days=2)
        assignment.late_until = (
            None if assignment.is_test else assignment.due_at + timedelta(days=2)
        )
        save_assignment(assignment)
    homework = assignments[0].category
    homework.drop_lowest = 1
    save_category(homework, None)

    def exam(title: str, chapters: list[int], **dates: datetime) -> Assignment:
        chosen = [assignments[2 * (number - 1)].templates[0] for number in chapters]
        new = Assignment.preset("exam", course=course, title=title, minutes=30, **dates)
        return save_assignment(new, chosen, points={chosen[-1].pk: Decimal(20)})

    last_week = tonight - timedelta(days=4)
    taken = exam("Class test", [2, 4], opens_at=last_week - timedelta(days=1), due_at=last_week)
    exam("Midterm", [2, 3, 4], opens_at=last_week, due_at=tonight + timedelta(weeks=4))
    return [*assignments[:2], taken], assignments[2:3]


def _look_after(
    staff: Membership, students: list[Membership], past: Assignment, current: Assignment
) -> None:
    assert current.due_at
    author, later = staff.user, current.due_at + timedelta(days=4)
    students[3].extra_time = 50
    save_member(students[3], author)
    grant_extension(current, staff, students=students[4].user.username, due_at=later, reason="Ill")
    rule_on(past, students[5], author, is_excused=True, reason="Joined the course late.")
    slipped = Score.objects.filter(item__assignment=past).exclude(value=ONE).order_by("-pk")
    first, second = (s.attempt.variants.get(item=s.item) for s in slipped[:2])
    override_score(first, ONE, "The working on paper was right.", author)
    reply_to(
        report_problem(first, "I think that step 2 is ambiguous."), "Fair. Full marks.", author
    )
    report_problem(second, "Should the two events be taken as independent here?")

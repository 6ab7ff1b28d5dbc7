"""The demo's course and its simulated students, whose answers the real grader marks."""

import secrets
from random import Random

from django.db import transaction

from courses.actions import join_course
from courses.models import Course, User
from engine.problems.explaining import answer_key
from exercises.actions.working import open_problem, start_quiz
from exercises.content.importing import start_course
from exercises.models import Variant
from grader.actions.submitting import submit_answers

_SIMULATED = [
    "Amara Okafor",
    "Ben Lindqvist",
    "Chen Jing",
    "Dara Byrne",
    "Elif Kaya",
    "Femi Adeyemi",
    "Gita Rao",
    "Hugo Muñoz",
    "Ines Duarte",
    "Jonas Weber",
    "Keiko Mori",
    "Leila Haddad",
]


def prepare_demo() -> dict[str, str]:
    """Create the demo if it is new, and return fresh passwords by username."""
    with transaction.atomic():
        if not Course.objects.exists():
            _create_class()
    passwords = {}
    for user in User.objects.filter(username__in=["instructor", "student"]).order_by("-username"):
        passwords[user.username] = secrets.token_hex(6)
        user.set_password(passwords[user.username])
        user.save()
    return passwords


def _create_class() -> None:
    instructor = _person("instructor", "Demo Instructor", can_teach=True)
    course = start_course("Reasoning under uncertainty", instructor, built_in=True)
    join_course(course, _person("student", "Demo Student"))
    random = Random(1)
    for name in _SIMULATED:
        student = _person(name.split()[0].lower(), f"{name} (simulated)")
        join_course(course, student)
        skill = random.uniform(0.55, 0.95)
        for assignment in course.assignments.all()[: random.randint(3, 7)]:
            if assignment.is_quiz:
                variants = list(start_quiz(assignment, student).variants.all())
            else:
                variants = [open_problem(item, student) for item in assignment.items.all()]
            for variant in variants:
                submit_answers(variant, _answers(variant, skill, random))


def _person(username: str, name: str, *, can_teach: bool = False) -> User:
    user = User(username=username, name=name, can_teach=can_teach)
    user.set_unusable_password()
    user.save()
    return user


def _answers(variant: Variant, skill: float, random: Random) -> dict[str, str]:
    """The key, or else sound work with one of the named mistakes in it."""
    key = answer_key(variant.problem)
    mistakes = sorted({name for entry in key.values() for name in entry.mistakes})
    slip = random.choice(mistakes) if mistakes and random.random() > skill else ""
    return {step_id: entry.mistakes.get(slip, entry.answer) for step_id, entry in key.items()}

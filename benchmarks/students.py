"""Signed-in simulated students, and the posts that they will make."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from benchmarks.classes import PASSWORD
from courses.actions.accounts import create_account
from courses.actions.founding import create_course
from courses.actions.rosters import import_roster
from courses.models import Course, User
from courses.rosters.reading import Person
from engine.problems.explaining import answer_key
from engine.rationals import Q, from_fraction, roughly
from exercises.actions.assigning import save_assignment
from exercises.actions.authoring import save_template
from exercises.models import Assignment, Attempt, ProblemTemplate, Variant
from priorly import sessions

_USUAL_BACKEND = "django.contrib.auth.backends.ModelBackend"
_seeds = count(1)
BAYES = "kind: bayes\nworking: required"


@dataclass(frozen=True, slots=True)
class Post:
    session: str
    variant: int
    form: dict[str, str]
    score: Q


def session_of(user: User, *, is_bare: bool = False) -> str:
    session = SessionStore() if is_bare else sessions.SessionStore()
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = (
        user.pk,
        user.get_session_auth_hash(),
    )
    session[auth.BACKEND_SESSION_KEY] = (
        _USUAL_BACKEND if is_bare else settings.AUTHENTICATION_BACKENDS[0]
    )
    session.create()
    return session.session_key or ""


@transaction.atomic
def enrol(students: int) -> tuple[Course, dict[User, str]]:
    """A course, and each of its students' sessions. They are called s0, s1 and so on."""
    instructor = create_account("instructor", "Instructor", PASSWORD, can_teach=True)
    course = create_course("Simulated course", instructor)
    people = [Person(f"Student {number}", username=f"s{number}") for number in range(students)]
    import_roster(course, people, instructor, drop_others=False)
    User.objects.update(password=instructor.password)
    return course, {user: session_of(user) for user in User.objects.exclude(pk=instructor.pk)}


def assign(course: Course, sources: Sequence[str], **settings: Any) -> Assignment:
    templates = [save_template(ProblemTemplate(course=course), one, None, 10) for one in sources]
    return save_assignment(Assignment.preset(course=course, title="Work", **settings), templates)


@transaction.atomic
def bayes_posts(homework: Assignment, signed_in: dict[User, str]) -> list[list[Post]]:
    """For each student and problem: a try with the last step wrong, and then a right one."""
    attempts = Attempt.objects.bulk_create(
        Attempt(assignment=homework, student=u) for u in signed_in
    )
    variants, keys = [], []
    for item in homework.items.all():
        version = item.template.version
        for attempt in attempts:
            draw = version.parsed.draw(next(_seeds))
            fixed = json.dumps(draw.fixed)
            variants.append(
                Variant(attempt=attempt, item=item, version=version, fixed=fixed, tries=3)
            )
            keys.append(
                {step: from_fraction(e.answer) for step, e in answer_key(draw.problem).items()}
            )
    Variant.objects.bulk_create(variants, batch_size=500)
    return [
        list(_tries(signed_in[variant.attempt.student], variant.pk, key))
        for variant, key in zip(variants, keys, strict=True)
    ]


def _tries(session: str, variant: int, key: dict[str, Q]) -> Iterator[Post]:
    """Four steps of equal weight, so one wrong one leaves three quarters."""
    for values, score in (key | {"posterior": key["joint_true"]}, Q(3, 4)), (key, Q(1)):
        form = {f"answer-{step}": roughly(value, 6) for step, value in values.items()}
        yield Post(session, variant, form | {"revision": "0", "tab": "a" * 16}, score)

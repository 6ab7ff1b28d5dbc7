"""A large class, quickly: a few simulated students do the work, and their rows are then copied."""

from datetime import timedelta
from itertools import cycle, islice
from random import Random

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Field, Max, Model
from django.utils import timezone

from courses.actions.accounts import create_account
from courses.actions.rosters import import_roster
from courses.models import Course, Membership, User
from courses.rosters.reading import Person
from exercises.actions.assigning import save_assignment, save_category
from exercises.content.importing import start_course
from exercises.models import Assignment, Attempt, Variant
from grader.models import FirstTry, Mark, Score, Slip, Submission
from priorly.simulation import simulate

PASSWORD = "benchmarks only"
SIMULATED = 20
_PROBLEMS_IN_AN_ASSIGNMENT = 5


@transaction.atomic
def large_class(students: int, problems: int) -> Course:
    """A term that is over, with some work late and some missing. The instructor is `instructor`."""
    instructor = create_account(
        "instructor", "Instructor", PASSWORD, can_teach=True, is_administrator=True
    )
    course = start_course("Simulated course", instructor, built_in=True)
    templates = cycle(course.templates.all())
    chapters = cycle(course.chapters.all())
    course.assignments.all().delete()
    assignments = []
    for number in range(problems // _PROBLEMS_IN_AN_ASSIGNMENT):
        due_at = timezone.now() - timedelta(days=100 - number)
        type = ["homework", "homework", "homework", "quiz", "exam"][number % 5]
        settings = {"title": f"Week {number + 1}", "chapter": next(chapters), "questions": None}
        new = Assignment.preset(type, course=course, due_at=due_at, **settings)
        new.opens_at, new.late_until = due_at - timedelta(weeks=1), due_at + timedelta(days=2)
        assignments.append(
            save_assignment(new, list(islice(templates, _PROBLEMS_IN_AN_ASSIGNMENT)))
        )
    for category in course.categories.all():
        category.drop_lowest = 1
        save_category(category, instructor)

    people = [
        Person(f"Student {n}", "", f"s{n}", f"{n:06}", f"Lab {n % 8}") for n in range(students)
    ]
    plan = import_roster(course, people, instructor, drop_others=False)
    User.objects.update(password=instructor.password)
    random = Random(1)
    skills = {change.member: random.uniform(0.35, 0.98) for change in plan.changes[:SIMULATED]}
    simulate(assignments, skills, 0.97, random)
    copy_work(students // SIMULATED - 1)
    return course


def member(username: str) -> Membership:
    return Membership.objects.get(user__username=username)


def copy_work(times: int) -> None:
    """Each copy's ids are the originals' plus an offset, and so are its students'."""
    models: list[type[Model]] = [Attempt, Variant, Submission, Mark, Score, FirstTry, Slip]
    last = {model: model._default_manager.aggregate(last=Max("pk"))["last"] for model in models}
    offsets = last | {User: SIMULATED}
    with connection.cursor() as cursor:
        for model in models:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            names = ", ".join(connection.ops.quote_name(field.column or "") for field in fields)
            for copy in range(1, times + 1):
                values = ", ".join(_shifted(field, offsets, copy) for field in fields)
                cursor.execute(
                    f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE id <= %s",
                    [last[model]],
                )
        for sql in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)


def _shifted(field: Field[object, object], offsets: dict[type[Model], int], copy: int) -> str:
    target = field.model if field.primary_key else field.related_model
    column = connection.ops.quote_name(field.column or "")
    return f"{column} + {copy * offsets[target]}" if target in offsets else column

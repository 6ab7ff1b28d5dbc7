from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from courses.actions import create_course, join_course
from courses.models import Course, User
from exercises.actions.authoring import save_assignment, save_template
from exercises.actions.working import open_problem
from exercises.models import Assignment, ProblemTemplate
from tests.support import PASSWORD, SCREENING

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@dataclass
class Cast:
    course: Course
    instructor: User
    student: User
    classmate: User
    outsider: User

    def template(self, source):
        return save_template(
            ProblemTemplate(course=self.course), source, self.instructor, variants=10
        )

    def assign(self, *sources, **settings):
        assignment = Assignment(course=self.course, title="Week 1", **settings)
        return save_assignment(assignment, [self.template(source) for source in sources])

    def variant(self, source=SCREENING, **settings):
        return open_problem(self.assign(source, **settings).items.get(), self.student)


@pytest.fixture
def cast(db):
    """A course with an instructor and two students, and the instructor of another course."""

    def person(username, **fields):
        user = User(username=username, name=username.title(), **fields)
        user.set_password(PASSWORD)
        user.save()
        return user

    instructor, outsider = person("ada", can_teach=True), person("otto", can_teach=True)
    course = create_course("Probability", instructor)
    create_course("Another course", outsider)
    student, classmate = person("sam"), person("cleo")
    join_course(course, student)
    join_course(course, classmate)
    return Cast(course, instructor, student, classmate, outsider)

from dataclasses import dataclass
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from courses.actions.founding import create_course
from courses.models import Course, User
from exercises.actions.assigning import save_assignment
from exercises.actions.authoring import save_template
from exercises.actions.drawing import open_problem
from exercises.models import Assignment, ProblemTemplate
from tests.support import LONG_AGO, PASSWORD, SCREENING, at

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.live.browsing", "tests.live.processes")


@pytest.fixture(autouse=True)
def seeded_draws(request, monkeypatch):
    """A test draws the same problems in every run, so that any failure can be repeated."""
    random = Random(request.node.nodeid)
    monkeypatch.setattr("secrets.randbits", random.getrandbits)
    monkeypatch.setattr("secrets.randbelow", random.randrange)
    monkeypatch.setattr("secrets.SystemRandom", lambda: random)


@dataclass
class Cast:
    course: Course
    instructor: User
    student: User
    classmate: User
    outsider: User
    assistant: User

    def template(self, source):
        return save_template(
            ProblemTemplate(course=self.course), source, self.instructor, variants=10
        )

    def assign(self, *sources, **settings):
        opens_at = LONG_AGO if settings.get("type") == "exam" else None
        settings = {"title": "Week 1", "opens_at": opens_at} | settings
        by_place = {name: settings.pop(name, ()) for name in ("worth", "pools")}
        templates = [self.template(source) for source in sources]
        points, pools = (
            {template.pk: value for template, value in zip(templates, values, strict=False)}
            for values in by_place.values()
        )
        assignment = Assignment.preset(course=self.course, **settings)
        return save_assignment(assignment, templates, points=points, pools=pools)

    def member(self, user=None, **changes):
        """The user's place in the course, once it has these changes."""
        theirs = self.course.memberships.filter(user=user or self.student)
        theirs.update(**changes)
        return theirs.get()

    def variant(self, source=SCREENING, **settings):
        return open_problem(self.assign(source, **settings).items.get(), self.student)


@pytest.fixture
def cast(db):
    """A course with an instructor, two students in sections A and B, and an assistant for A.

    The outsider is the instructor of another course.
    """

    def person(username, **fields):
        user = User(username=username, name=username.title(), **fields)
        user.set_password(PASSWORD)
        user.save()
        return user

    instructor, outsider = person("ada", can_teach=True), person("otto", can_teach=True)
    course = create_course("Probability", instructor, "Europe/London")
    create_course("Another course", outsider)
    student, classmate = person("sam"), person("cleo")
    assistant = person("tess")
    course.memberships.create(user=student, section="A")
    course.memberships.create(user=classmate, section="B")
    course.memberships.create(user=assistant, role="assistant", limited_to=["A"])
    return Cast(course, instructor, student, classmate, outsider, assistant)


@pytest.fixture
def clock(time_machine):
    """Stops the clock. `clock("10 Mar 17:00")` moves it there, by London's time in 2027."""

    def move_to(text):
        time_machine.move_to(at(text).timestamp(), tick=False)

    move_to("1 Mar 09:00")
    return move_to

"""A list makes as many queries for 300 rows as for 3."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from courses.models import Chapter, Membership, User
from exercises.actions.assigning import save_assignment
from exercises.actions.drawing import open_problem
from exercises.actions.reporting import reply_to, report_problem
from exercises.models import Assignment
from grader.actions.submitting import submit_answers
from grader.models import Slip
from tests.grader.test_insights import slip
from tests.support import SCREENING

FOR_STAFF = (
    "course people gradebook log reports insights schedule templates contents new_assignment "
    "categories api:people api:gradebook api:log api:reports api:insights api:assignments "
    "api:templates"
)
FOR_STUDENTS = "course own_grades topics api:course api:own_grades api:practice"


def queries(client, cast, first):
    mistake = f"?mistake={Slip.objects.first().name}"
    course = [cast.course.pk]
    urls = {
        cast.instructor: [
            *(reverse(name, args=course) for name in FOR_STAFF.split()),
            *(reverse(name, args=course) + mistake for name in ("submissions", "api:behind")),
            *(reverse(name, args=[first.pk]) for name in ("extensions", "api:extensions")),
            *(reverse(name, args=[cast.member().pk]) for name in ("person", "api:standing")),
        ],
        cast.student: [reverse(name, args=course) for name in FOR_STUDENTS.split()],
    }
    counts = {}
    for user, pages in urls.items():
        client.force_login(user)
        for url in pages:
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            counts[str(user), url] = len(made)
    return counts


def test_lists(cast, client):
    soon = timezone.now() + timedelta(days=1)
    first = cast.assign(SCREENING, due_at=soon)
    slip(open_problem(first.items.get(), cast.student))

    def grow(numbers):
        for number in numbers:
            user = User.objects.create(username=f"s{number}", name=f"Student {number}")
            member = Membership.objects.create(course=cast.course, user=user, section=number % 7)
            variant = open_problem(first.items.get(), user)
            slip(variant)
            reply_to(report_problem(variant, "Odd"), "Yes", cast.instructor)
            first.extensions.create(member=member, due_at=soon)
            chapter = Chapter.objects.create(course=cast.course, number=number, title="Chapter")
            new = Assignment(course=cast.course, title="More", chapter=chapter, due_at=soon)
            template = cast.template(SCREENING) if number < 30 else first.templates[0]
            save_assignment(new, [template], cast.instructor)
            cast.course.log.create(about=cast.member(), author=user, text="Changed")
            if number < 30:
                submit_answers(open_problem(new.items.get(), cast.student), {"hit": "0.7"})

    grow(range(3))
    few = queries(client, cast, first)
    grow(range(3, 300))
    assert queries(client, cast, first) == few

"""Times the pages and API routes of a large course, through Django's test client."""

import os
import sys
import tempfile
from statistics import median
from time import perf_counter

import click

from benchmarks.timing import print_heading, print_row, timed


@click.command()
@click.option("--students", default=1000, show_default=True)
@click.option("--problems", default=100, show_default=True)
def main(students: int, problems: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PRIORLY_DATA"] = folder
        from priorly.command.site import prepare_site

        prepare_site()
        from benchmarks.classes import large_class

        start = perf_counter()
        large_class(students, problems)
        print(f"The class was made in {perf_counter() - start:.0f} s.", file=sys.stderr)
        report()


def report() -> None:
    from django.test import Client
    from django.urls import reverse

    from benchmarks.classes import member
    from exercises.models import Variant
    from grader.models import Slip, Submission
    from priorly.server import calm_the_collector

    reverse("home")
    calm_the_collector()  # As the server does.
    staff, student = member("instructor"), member("s0")
    course = [staff.course_id]
    variant = Variant.objects.filter(attempt__student=student.user).earliest("pk")
    assignment, mistake = variant.attempt.assignment_id, Slip.objects.earliest("pk").name
    for_staff = {
        "gradebook api:gradebook insights api:insights people api:people log schedule": course,
        "person api:standing": [student.pk],
        "work": [student.pk, assignment],
        "review": [variant.pk],
    }
    for_student = {
        "course own_grades topics api:course": course,
        "assignment": [assignment],
        "variant api:variant": [variant.pk],
    }
    print(f"{staff.course.memberships.count() - 1:,} students,", end=" ")
    print(f"{Submission.objects.count():,} submissions")
    print_heading("Route", "Median of 5, ms", "kB")
    for who, routes in (staff, for_staff), (student, for_student):
        client = Client(headers={"Host": "localhost"})
        client.force_login(who.user)
        urls = [
            reverse(name, args=args) for names, args in routes.items() for name in names.split()
        ]
        if who is staff:
            urls.append(f"{reverse('insights', args=course)}?assignment={assignment}")
            urls.append(f"{reverse('submissions', args=course)}?mistake={mistake}")
        for url in urls:
            times, replies = timed(client.get, [url] * 5)
            assert all(reply.status_code == 200 for reply in replies), url
            print_row([f"`{url}`", median(times), len(replies[0].content) // 1000])


if __name__ == "__main__":
    main()

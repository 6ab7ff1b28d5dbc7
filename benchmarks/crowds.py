"""A whole class at once, against the real server: signing in, an exam, and a large regrade."""

import re
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from random import Random
from sched import scheduler
from threading import local
from time import perf_counter

import click
lazy from django.db import transaction
lazy from django.utils import timezone

from benchmarks import services
from benchmarks.browsers import Browser, Load
from benchmarks.marking import marking, megabytes
from benchmarks.timing import print_heading, print_row
lazy from benchmarks.classes import PASSWORD, SIMULATED, copy_work
lazy from benchmarks.students import BAYES, assign, bayes_posts, enrol
lazy from exercises.actions.assigning import save_assignment
lazy from exercises.actions.authoring import save_template
lazy from exercises.models import Assignment, Attempt
lazy from grader.actions.repairing import apply_regrade, preview_regrade
lazy from grader.models import Submission
lazy from grader.recording import record_mark

EXAM = ["bayes", "enumeration", "ghostbusters", "marginal", "d_separation"]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["sign-in", "exam", "regrade"]))
@click.option("--at-scale", is_flag=True, help="On PostgreSQL, with Redis and a Celery worker.")
def main(parts: tuple[str, ...], at_scale: bool) -> None:
    start = services.site_at_scale if at_scale else services.site
    with tempfile.TemporaryDirectory() as folder, start(Path(folder)) as web:
        services.join_site(web)
        crowd = Crowd(web)
        print_heading("Work", "Requests", "Seconds", "Median ms", "95% ms", "Web MiB")
        for part in parts or ("sign-in", "exam", "regrade"):
            getattr(crowd, part.replace("-", "_"))()


class Crowd:
    """Every reply is checked, so an error stops the run."""

    def __init__(self, web: services.Site) -> None:
        self.web = web
        self.course, self.sessions = enrol(1000)

    def report(self, work: str, load: Load) -> None:
        figures = [load.seconds, load.percentile(0.5), load.percentile(0.95)]
        print_row(
            [
                work,
                len(load.milliseconds),
                *figures,
                megabytes(self.web.services["web"].process.pid),
            ]
        )

    def sign_in(self) -> None:
        def one(number: int) -> float:
            form, began = {"login": f"s{number}", "password": PASSWORD}, perf_counter()
            assert Browser(self.web.url).ask("", "/sign-in/", form) == (302, "/")
            return (perf_counter() - began) * 1000

        start = perf_counter()
        with ThreadPoolExecutor(400) as pool:
            self.report(
                "400 sign in at once", Load(list(pool.map(one, range(400))), perf_counter() - start)
            )

    def exam(self) -> None:
        """Times run from when a request was due, so a slow server cannot slow the crowd."""
        dates = {"opens_at": timezone.now(), "due_at": timezone.now() + timedelta(hours=2)}
        exam = assign(self.course, [f"kind: {kind}" for kind in EXAM], type="exam", **dates)
        times: dict[str, list[float]] = {"open": [], "autosave": []}
        pages: dict[str, str] = {}
        threads, random, start = local(), Random(1), time.monotonic()

        def ask(kind: str, due: float, session: str, path: str, form: dict[str, str] | None) -> str:
            threads.browser = getattr(threads, "browser", None) or Browser(self.web.url)
            status, page = threads.browser.ask(session, path, form, htmx=kind == "autosave")
            times[kind].append((time.monotonic() - due) * 1000)
            assert status in (200, 302), page
            assert 'notice error">' not in page, page
            return str(page)

        def begin(due: float, session: str) -> None:
            ask("open", due, session, f"/assignments/{exam.pk}/", None)
            first = ask("open", time.monotonic(), session, f"/assignments/{exam.pk}/start/", {})
            assert re.search(r'role="timer"', ask("open", time.monotonic(), session, first, None))
            pages[session] = first

        def save(due: float, session: str) -> None:
            form = {"answer-posterior": f"{due % 1:.6f}"}
            assert "Read as" in ask("autosave", due, session, f"{pages[session]}draft/", form)

        with ThreadPoolExecutor(64) as pool:
            timetable = scheduler()
            jobs: list[Future[None]] = []

            def plan(due: float, work: Callable[[float, str], None], session: str) -> None:
                timetable.enterabs(due, 0, lambda: jobs.append(pool.submit(work, due, session)))

            for session in self.sessions.values():
                plan(arrival := start + random.uniform(0, 60), begin, session)
                for later in range(10, int(start + 90 - arrival), 10):
                    plan(arrival + later, save, session)
            timetable.run()
            for job in jobs:
                job.result()
        self.report("1,000 open an exam within a minute", Load(times["open"], 60))
        self.report("They autosave every 10 s", Load(times["autosave"], 80))

    def regrade(self) -> None:
        """The key of 100,000 submissions is mended, while one student submits twice a second."""
        users = list(self.sessions)
        template = assign(self.course, [BAYES]).templates[0]
        Attempt.objects.all().delete()
        with transaction.atomic():  # 50 problems a student, and two tries at each.
            for _ in range(50):
                homework = save_assignment(Assignment(course=self.course, title="Old"), [template])
                for tries in bayes_posts(homework, dict.fromkeys(users[:SIMULATED], "")):
                    for post in tries:
                        stored = {"received_at": timezone.now(), "sweep_at": timezone.now()}
                        answers = {
                            name[7:]: text for name, text in post.form.items() if "-" in name
                        }
                        record_mark(
                            Submission.objects.create(
                                variant_id=post.variant, answers=answers, **stored
                            )
                        )
            copy_work(len(users) // SIMULATED - 1)
        save_template(template, f"{BAYES}\nprecision: 4", None, 10)
        live = marking(iter(bayes_posts(assign(self.course, [BAYES]), self.sessions)), htmx=True)

        def watch(stage: str, start: float) -> None:
            browser, times = Browser(self.web.url), []
            while regrade.refresh_from_db() or regrade.is_running:  # type: ignore[func-returns-value]
                began = perf_counter()
                live(browser, 0)
                times.append((perf_counter() - began) * 1000)
                time.sleep(0.5)
            self.report(
                f"Live marking while a regrade of 100,000 is {stage}",
                Load(times, perf_counter() - start),
            )

        start = perf_counter()
        regrade = preview_regrade(template, users[0])
        watch("previewed", start)
        start = perf_counter()
        apply_regrade(regrade, may_lower=True, remedy="leave")
        watch("applied", start)
        assert regrade.marks.count() == 100_000


if __name__ == "__main__":
    main()

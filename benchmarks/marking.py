"""Posts Bayes problems to the real server, by turns with posts to the bare view."""

import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import randrange

import click
lazy from django.utils import timezone

from benchmarks import services
from benchmarks.bare.__main__ import WORKS
from benchmarks.browsers import Browser, Load, drive
from benchmarks.timing import print_heading, print_row, timed
lazy from benchmarks.students import BAYES, Post, assign, bayes_posts, enrol, session_of
lazy from courses.models import Course
lazy from engine.kinds import kinds

STUDENTS = 400
ROUNDS = 4
type Work = Callable[[Browser, int], None]


@click.command()
@click.option("--at-scale", is_flag=True, help="On PostgreSQL, with Redis and a Celery worker.")
@click.option("--seconds", default=10.0, show_default=True, help="For each figure.")
def main(at_scale: bool, seconds: float) -> None:
    start = services.site_at_scale if at_scale else services.site
    with tempfile.TemporaryDirectory() as folder, start(Path(folder)) as web:
        services.join_site(web)
        command = [sys.executable, "-m", "benchmarks.bare"]
        with services.site(web.folder, command, "bare", PYTHONPATH=str(Path.cwd())) as bare:
            compare(web, bare, seconds)


def compare(web: services.Site, bare: services.Site, seconds: float) -> None:
    course, sessions = enrol(STUDENTS)
    due_at, keys = timezone.now() + timedelta(days=1), list(sessions.values())
    bare_keys = [session_of(user, is_bare=True) for user in sessions]
    problems = iter(
        [
            tries
            for _ in range(2 + int(seconds / 2.5))
            for tries in bayes_posts(assign(course, [BAYES] * 5, due_at=due_at), sessions)
        ]
    )

    def to_bare(browser: Browser, client: int) -> None:
        form = {f"answer-{step}": "0.123456" for step in range(4)}
        status, page = browser.ask(
            bare_keys[randrange(STUDENTS)], f"/work/{randrange(WORKS) + 1}/", form
        )
        assert (status, page.count("<tr>")) == (200, 30), page

    def by_turns(clients: int, work: Work) -> tuple[Load, Load]:
        """So that a slow spell of the machine falls on both. The first round only warms up."""
        rounds = [
            (
                drive(web.url, clients, seconds / ROUNDS, work),
                drive(bare.url, clients, seconds / ROUNDS, to_bare),
            )
            for _ in range(ROUNDS + 1)
        ]
        ours, theirs = zip(*rounds[1:], strict=True)
        return sum(ours[1:], ours[0]), sum(theirs[1:], theirs[0])

    print_heading("Post and receive the marked page", "Priorly", "Bare view", "Ratio")
    ours, theirs = by_turns(8, marking(problems, htmx=True))
    print_row(["Eight clients, a second", ours.rate, theirs.rate, ours.rate / theirs.rate])
    memory = megabytes(web.services["web"].process.pid)
    for label, htmx in ("One client, median ms", True), ("The same with no JavaScript", False):
        median, usual = (load.percentile(0.5) for load in by_turns(1, marking(problems, htmx=htmx)))
        print_row([label, median, usual, median / usual])
    if "worker" not in web.services:
        found = sorted(new_variants(web, course, keys, bare, partial(to_bare, client=0)))
        for which, (ratio, usual, kind) in (
            ("median", found[len(found) // 2]),
            ("slowest", found[-1]),
        ):
            label = f"A new variant's page, {which} kind ({kind}), ms"
            print_row([label, ratio * usual, usual, ratio])
    print_row(["The web server's memory under load (PSS), MiB", memory, "", ""])


def marking(problems: Iterator[list[Post]], *, htmx: bool) -> Work:
    waiting: dict[int, list[Post]] = {}

    def work(browser: Browser, client: int) -> None:
        waiting[client] = waiting.get(client) or list(next(problems))
        post = waiting[client].pop(0)
        path = f"/variants/{post.variant}/"
        status, page = browser.ask(post.session, f"{path}submit/", post.form, htmx=htmx)
        while status == 302 or "are being marked" in page:
            if delay := re.search(r"load delay:(\d+)ms", page):  # As the page itself would wait.
                time.sleep(int(delay[1]) / 1000)
            status, page = browser.ask(post.session, path, htmx=htmx)
        assert f"<strong>{100 * post.score}%</strong>" in page, page

    return work


def new_variants(
    web: services.Site,
    course: Course,
    sessions: list[str],
    bare: services.Site,
    to_bare: Callable[[Browser], None],
) -> Iterator[tuple[float, float, str]]:
    """For each kind, its first sight's median time over the bare view's, and the bare view's."""
    browser, other = Browser(web.url), Browser(bare.url)

    def open_problem(session: str) -> None:
        status, page = browser.ask(session, f"/problems/{item.pk}/")
        assert (status, "Submit" in page) == (200, True), page

    for kind in sorted(kinds().keys() - {"custom", "choice"}):
        item = assign(course, [f"kind: {kind}"]).items.get()
        pairs = [
            timed(open_problem, [one])[0] + timed(to_bare, [other])[0] for one in sessions[:100]
        ]
        ours, usual = map(statistics.median, zip(*pairs, strict=True))
        yield ours / usual, usual, kind


def megabytes(pid: int) -> float:
    """Of the process and its children, with shared pages counted once. Linux only."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    sizes = (Path(f"/proc/{one}/smaps_rollup").read_text() for one in [pid, *children])
    return sum(int(re.findall(r"^Pss: +(\d+)", size, re.MULTILINE)[0]) for size in sizes) / 1024


if __name__ == "__main__":
    main()

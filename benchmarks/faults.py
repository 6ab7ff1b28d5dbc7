"""Breaks each part of a site under load, and checks that no acknowledged answer comes to harm."""

import signal
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from http.client import HTTPException
from itertools import cycle
from pathlib import Path

import click
import redis
lazy from django.db import connection

from benchmarks import services
from benchmarks.browsers import Browser
lazy from benchmarks.students import BAYES, Post, assign, bayes_posts, enrol
lazy from grader.tasks import mark_submission

CLIENTS = 6
_PROBLEMS = 10


@click.command()
@click.option("--submissions", default=10_000, show_default=True)
@click.option("--faults", "how_many", default=21, show_default=True, help="There are seven sorts.")
@click.option("--outage", default=3.0, show_default=True, help="How many seconds each lasts.")
def main(submissions: int, how_many: int, outage: float) -> None:
    with tempfile.TemporaryDirectory() as folder, services.site_at_scale(Path(folder)) as web:
        services.join_site(web)
        course, sessions = enrol(-(-submissions // _PROBLEMS))
        tries = bayes_posts(assign(course, [BAYES] * _PROBLEMS), sessions)
        posts = [pair[number % 2] for number, pair in enumerate(tries)]
        connection.close()
        times: dict[int, tuple[datetime, datetime]] = {}
        inflicted = Counter[str]()
        with ThreadPoolExecutor(CLIENTS) as pool:
            for share, (name, fault) in zip(range(how_many), cycle(faults(web, outage).items())):
                some = posts[share::how_many]
                sending = pool.map(lambda post: send(web.url, post), some)
                time.sleep(min(len(some) / 400, 0.5))  # So that it strikes in the thick of them.
                fault()
                inflicted[name] += 1
                times |= dict(zip((post.variant for post in some), sending, strict=True))
        wrongs = Counter(audit(web, posts, times))
    print(", ".join(f"{name} × {count}" for name, count in inflicted.items()))
    print(f"{len(posts):,} acknowledged. Harmed: {dict(wrongs) or 'none'}")
    raise SystemExit(bool(wrongs))


def faults(web: services.Site, outage: float) -> dict[str, Callable[[], None]]:
    def restart(name: str) -> None:
        service = web.services[name]
        service.stop(10) if name == "postgresql" else service.kill()
        time.sleep(outage)
        service.start()

    def pause_redis() -> None:
        web.services["redis"].signal(signal.SIGSTOP)
        time.sleep(outage)
        web.services["redis"].signal(signal.SIGCONT)

    def flush_redis() -> None:
        web.services["worker"].signal(signal.SIGSTOP)  # So that there are tasks to lose.
        time.sleep(outage)
        redis.Redis.from_url(web.environment["REDIS_URL"]).flushall()
        web.services["worker"].signal(signal.SIGCONT)

    def deliver_twice() -> None:
        for (pk,) in 2 * web.rows("SELECT id FROM grader_submission ORDER BY id DESC LIMIT 50"):
            mark_submission.delay(pk)

    return {
        "worker killed": lambda: restart("worker"),
        "web server killed": lambda: restart("web"),
        "Redis stopped": lambda: restart("redis"),
        "Redis paused": pause_redis,
        "Redis flushed": flush_redis,
        "PostgreSQL restarted": lambda: restart("postgresql"),
        "tasks delivered twice": deliver_twice,
    }


def send(url: str, post: Post) -> tuple[datetime, datetime]:
    """Press the button until the site says that the answers are in. Gives when, from and to."""
    began, browser = datetime.now(UTC), Browser(url)
    for _ in range(600):
        with suppress(OSError, HTTPException):
            path = f"/variants/{post.variant}/submit/"
            status, page = browser.ask(post.session, path, post.form, htmx=True)
            if status == 200 and ("safely stored" in page or '<p class="result' in page):
                return began, datetime.now(UTC)
            if status != 503:
                raise RuntimeError(f"The site answered {status}: {page[:300]}")
        time.sleep(0.2)
    raise TimeoutError


def audit(
    web: services.Site, posts: list[Post], times: dict[int, tuple[datetime, datetime]]
) -> Iterator[str]:
    with suppress(TimeoutError):
        services.eventually(
            lambda: not web.rows("SELECT 1 FROM grader_submission WHERE marked_at IS NULL")
        )
    rows = web.rows("""
        SELECT v.id, s.received_at, s.answers, m.score, best.value
        FROM exercises_variant v
        JOIN grader_submission s ON s.variant_id = v.id
        JOIN grader_mark m ON m.submission_id = s.id
        JOIN grader_score best ON (best.attempt_id, best.item_id) = (v.attempt_id, v.item_id)
    """)
    marks, found = Counter(row[0] for row in rows), {row[0]: row[1:] for row in rows}
    for post in posts:
        if marks[post.variant] != 1:
            yield f"marked {marks[post.variant]} times"
            continue
        received_at, answers, score, best = found[post.variant]
        if {score, best} != {str(post.score)}:
            yield "wrong score"
        if any(post.form[f"answer-{step}"] != text for step, text in answers.items()):
            yield "other answers"
        if not times[post.variant][0] <= received_at <= times[post.variant][1]:
            yield "wrong time of receipt"


if __name__ == "__main__":
    main()

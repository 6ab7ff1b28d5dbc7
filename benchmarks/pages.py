"""Times every page, API route and command on a large course, and prints the slowest."""

import os
import subprocess
import tempfile
from io import BytesIO
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import click
lazy from django.contrib.messages import ERROR, get_messages
lazy from django.db import transaction
lazy from django.test import Client

from benchmarks.services import PRIORLY
from benchmarks.timing import print_heading, print_row, timed
lazy from benchmarks.classes import large_class, member
lazy from benchmarks.routes import Call, calls
lazy from courses.models import User
lazy from grader.models import Submission
lazy from priorly.command.site import prepare_site
lazy from priorly.server import calm_the_collector

_TIMES = 5
_SECONDS_ON_EACH = 2
_CASES = Path(__file__).parent.parent / "tests" / "cases"


@click.command()
@click.option("--students", default=400, show_default=True)
@click.option("--problems", default=250, show_default=True)
@click.option("--slowest", default=20, show_default=True, help="How many requests to list.")
def main(students: int, problems: int, slowest: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PRIORLY_DATA"] = folder
        prepare_site()
        large_class(students, problems)
        print(f"{students:,} students, {Submission.objects.count():,} submissions")
        report_requests(slowest)
        report_commands(Path(folder))


def report_requests(slowest: int) -> None:
    """Through Django's test client. What a request writes is rolled back, so never committed."""
    wanted, client = list(calls()), Client(headers={"Host": "localhost"})
    calm_the_collector()  # As the server does.
    rows = [(*found, call) for call in wanted if (found := _time(client, call))]
    rows.sort(key=lambda row: -row[0])
    print(f"{len(rows)} requests, with a median of {median(row[0] for row in rows):.1f} ms.")
    refused = {call.name for call in wanted} - {call.name for _, _, call in rows}
    print("Refused, and so not timed:", ", ".join(sorted(refused)) or "none")
    print_heading("Request", "Median ms", "kB")
    for milliseconds, size, call in rows[:slowest]:
        print_row([f"`{call.method.upper()} {call.url[:60]}`", milliseconds, size // 1000])


def _time(client: Client, call: Call) -> tuple[float, int] | None:
    """As the student if they may, or else as the instructor. It also gives the reply's size."""
    for username in "s0", "instructor":
        first, reply = _send(client, call, username)
        told = get_messages(reply.wsgi_request)
        has_failed = b"errorlist" in reply.content or any(one.level == ERROR for one in told)
        if reply.status_code < 400 and not has_failed:
            more = min(_TIMES - 1, int(1000 * _SECONDS_ON_EACH / first))
            times = [first, *(_send(client, call, username)[0] for _ in range(more))]
            return median(times), len(reply.content)
    return None


def _send(client: Client, call: Call, username: str) -> tuple[float, Any]:
    files = [value for value in call.body.values() if isinstance(value, BytesIO)]
    for file in files:
        file.seek(0)
    is_json = call.name.startswith("api:") and not files
    options = {"content_type": "application/json"} if is_json else {}
    with transaction.atomic():
        client.cookies.clear()
        if call.name != "account_login":
            client.force_login(member(username).user)
        start = perf_counter()
        if call.method == "get":
            reply = client.get(call.url)
        else:
            reply = getattr(client, call.method)(call.url, call.body, **options)
        transaction.set_rollback(True)
        return (perf_counter() - start) * 1000, reply


def report_commands(folder: Path) -> None:
    """Each once, as a new process."""
    names = User.objects.values_list("name", "username")
    (folder / "roster.csv").write_text("\n".join(map(",".join, [("Name", "Username"), *names])))
    (folder / "bayes.yaml").write_text("kind: bayes")
    answers = "".join(f'{{"seed": {n}, "answers": {{"posterior": "0.5"}}}}\n' for n in range(1000))
    commands = [
        "kinds",
        "schema",
        "generate bayes.yaml --seeds 1-1000",
        "mark bayes.yaml",
        "check bayes.yaml",
        "export bayes.yaml --format moodle --variants 1000 --out bank.xml",
        "export bayes.yaml --format pdf --variants 50 --out test.pdf",
        "query garden.bif Rain",
        "roster roster.csv",
        "course export 1 course.zip",
        "course import New course.zip --instructor instructor",
        "account instructor new New",
        "account link s0",
        "account export s0",
        "account erase s0 --yes",
        "backup site.zip",
        "restore site.zip",
    ]
    (folder / "garden.bif").symlink_to(_CASES / "networks" / "garden.bif")

    def run(command: str) -> None:
        elsewhere = {"PRIORLY_DATA": str(folder / "new")} if "restore" in command else {}
        options: dict[str, Any] = {"cwd": folder, "env": os.environ | elsewhere, "text": True}
        done = subprocess.run(
            [PRIORLY, *command.split()], input=answers, capture_output=True, **options
        )
        assert done.returncode == 0, done.stderr

    print_heading("Command", "Seconds")
    for command in commands:
        print_row([f"`{command}`", timed(run, [command])[0][0] / 1000])


if __name__ == "__main__":
    main()

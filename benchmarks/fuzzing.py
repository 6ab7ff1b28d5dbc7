"""Runs schemathesis against the demo's API, as its instructor and as its student."""

import re
import subprocess
import tempfile
from pathlib import Path

import click
import httpx

from benchmarks import services

# These would end the run early, by taking away the token or the role that it needs.
_SPARED = "tokens/current|people/.member_id./(data/)?$"
# The instructor deletes last, or the other operations would find nothing to work on.
_ROUNDS = [
    ("student", "--include-method-regex=."),
    ("instructor", "--exclude-method=DELETE"),
    ("instructor", "--include-method=DELETE"),
]


@click.command()
@click.option("--examples", default=50, show_default=True, help="For each operation.")
def main(examples: int) -> None:
    failures = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        services.site(Path(folder), (services.PRIORLY, "demo")) as demo,
    ):
        Path(folder, "schemathesis.toml").write_text(_real_ids(demo))
        for username, methods in _ROUNDS:
            command = ["schemathesis", "run", f"{demo.url}/api/schema/", methods]
            command += [f"--header=Authorization: Token {_token(demo, username)}"]
            command += ["--checks=not_a_server_error", f"--exclude-path-regex={_SPARED}"]
            command += [f"--max-examples={examples}", "--phases=coverage,fuzzing", "--seed=1"]
            failures += subprocess.run([*command, "--request-timeout=30"], cwd=folder).returncode
        click.echo(
            "\n".join(re.findall(r"^\w[\w.]*(?:Error|Exception).*", demo.log(), re.MULTILINE))
        )
    raise SystemExit(failures)


def _token(demo: services.Site, username: str) -> str:
    [password] = re.findall(rf"{username} +password: (\w+)", demo.log())
    login = {"username": username, "password": password}
    return str(httpx.post(f"{demo.url}/api/tokens/", json=login, trust_env=False).json()["token"])


def _real_ids(demo: services.Site) -> str:
    """With ids made up at random, nearly every request would end at a 404."""
    [(variant, attempt, item, assignment)] = demo.rows("""
        SELECT v.id, a.id, v.item_id, a.assignment_id FROM exercises_variant v
        JOIN exercises_attempt a ON a.id = v.attempt_id JOIN courses_user u ON u.id = a.student_id
        WHERE u.username = 'student' LIMIT 1
    """)
    ids = {
        "variant": variant,
        "attempt": attempt,
        "item": item,
        "assignment": assignment,
        "member": 2,
    }
    firsts = "course chapter template category report submission extension regrade"
    ids |= dict.fromkeys(firsts.split(), 1)
    return "[parameters]\n" + "".join(f"{name}_id = {pk}\n" for name, pk in ids.items())


if __name__ == "__main__":
    main()

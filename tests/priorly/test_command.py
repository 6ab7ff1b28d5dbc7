import json
import os
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from benchmarks.services import PRIORLY
from engine.kinds import kinds
from priorly import server
from priorly.command import priorly
from tests.support import CASES, ONE_SLIP, SCREENING

SCREENING_FILE = CASES / "templates" / "screening.yaml"


def run(*arguments, input=None):
    result = CliRunner().invoke(priorly, list(map(str, arguments)), input, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def run_json(*arguments, input=None):
    return [json.loads(line) for line in run(*arguments, "--json", input=input).splitlines()]


def test_kinds():
    assert [line["kind"] for line in run_json("kinds")] == list(kinds())
    assert "bayes" in run("kinds")


def test_generated_keys_earn_full_marks_under_the_same_seeds(tmp_path):
    file = tmp_path / "network.yaml"
    file.write_text("kind: enumeration")
    variants = run_json("generate", file, "--seeds", "1-3,9")
    assert [variant["seed"] for variant in variants] == [1, 2, 3, 9]
    lines = [
        {"seed": v["seed"], "answers": {s["id"]: s["answer"] for s in v["steps"]}} for v in variants
    ]
    marked = run_json("mark", file, input="\n\n".join(map(json.dumps, lines)))
    assert [result["score"] for result in marked] == ["1"] * 4


def test_a_seed_gives_the_same_variant_in_every_process(tmp_path):
    script = (
        "from engine.kinds import kinds; from engine.templates.template import Template\n"
        "for kind in sorted(kinds().keys() - {'choice', 'custom'}):\n"
        "    print([Template.from_yaml('kind: ' + kind).draw(seed).fixed for seed in range(10)])"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_mark_reports_each_step_and_reads_bare_numbers_as_written():
    [result] = run_json("mark", SCREENING_FILE, input='{"seed": 1, "answers": {"posterior": 0.95}}')
    assert result["steps"]["posterior"] == {
        "verdict": "mistake",
        "read": "19/20",
        "credit": "0",
        "mistakes": ["inverse"],
        "message": r"This is $P(+ \mid F)$. The question asks the reverse.",
    }


@pytest.mark.parametrize(
    "file", sorted((CASES / "templates").iterdir()), ids=lambda file: file.stem
)
def test_output_for_people_holds_the_key_and_no_markup(file):
    printed = run("generate", file)
    assert file.read_text().splitlines()[0].split()[-1] in printed
    assert not set(printed) & set("$\\{}*")


def test_marks_for_people():
    assert run("mark", SCREENING_FILE, input=json.dumps({"answers": ONE_SLIP})).startswith(
        "Score 3/4"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_template_reads_the_same_however_it_was_saved(tmp_path, encoding):
    file = tmp_path / "saved.yaml"
    file.write_text(SCREENING.replace("Screening", "Muñoz’s café"), encoding, newline="\r\n")
    [variant] = run_json("generate", file)
    assert (variant["fixed"]["title"], variant["steps"][-1]["answer"]) == ("Muñoz’s café", "19/217")


@pytest.mark.parametrize(
    ("arguments", "input", "message"),
    [
        (["generate", "bad.yaml"], "", "bad.yaml:2: prior: A probability is from 0 to 1, not 3."),
        (["generate", "absent.yaml"], "", "absent.yaml: This cannot be read: No such file"),
        (["generate", "bad.yaml", "--seeds", "9-1"], "", "--seeds"),
        (["mark", SCREENING_FILE], "\n{", "standard input:2: This is not JSON"),
        (
            ["mark", SCREENING_FILE],
            '{"answers": {"hot": "1"}}',
            "standard input:1: There is no step",
        ),
        (["mark", SCREENING_FILE], '{"answers": []}', "standard input:1: Each line must"),
        (["worker"], "", "Set REDIS_URL"),
    ],
)
def test_a_users_error_is_one_line_with_status_2_and_makes_no_database(
    tmp_path, arguments, input, message
):
    (tmp_path / "bad.yaml").write_text("kind: bayes\nprior: 3\n")
    environment = os.environ | {"PRIORLY_DATA": str(tmp_path / "data")}
    done = subprocess.run(
        [PRIORLY, *arguments],
        input=input,
        cwd=tmp_path,
        env=environment,
        text=True,
        capture_output=True,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert not (tmp_path / "data").exists()


GARDEN = CASES / "networks" / "garden.bif"


@pytest.mark.parametrize("method", ["elimination", "enumeration"])
def test_query_is_exact(method):
    [line] = run_json(
        "query", GARDEN, "Rain", "--given", "Wet=yes", "--given", " Hose = low", "--method", method
    )
    assert line["posterior"] == {"yes": "27/187", "no": "160/187"}
    assert "yes  0.2  1/5" in run("query", GARDEN, "Rain")


@pytest.mark.parametrize("method", ["rejection", "likelihood", "gibbs"])
def test_query_can_sample(method):
    [line] = run_json(
        "query", GARDEN, "Rain", "--given", "Wet=yes", "--given", "Hose=low", "--method", method
    )
    assert float(line["posterior"]["yes"]) == pytest.approx(27 / 187, abs=0.02)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["rain"], "Did you mean “Rain”?"),
        (["Rain", "--given", "Wet"], "as NAME=STATE"),
        (["Rain", "--given", "Wet=yes", "--given", "Wet=no"], "cannot be both"),
        (
            ["Wet", "--given", "Rain=yes", "--given", "Hose=high"],
            "Rain = yes, Hose = high is impossible",
        ),
        (["Rain", "--given", "Wet=yes", "--method", "prior"], "takes no evidence"),
    ],
)
def test_a_faulty_query_is_one_line_and_status_two(arguments, complaint):
    done = subprocess.run([PRIORLY, "query", GARDEN, *arguments], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"priorly: {GARDEN}: ")
    assert complaint in done.stderr


@pytest.mark.parametrize("kind", sorted(kinds().keys() - {"choice", "custom"}))
def test_every_kind_prints_as_plain_text(kind, tmp_path):
    (tmp_path / "t.yaml").write_text(f"kind: {kind}")
    assert not {"$", "\\", "{"} & set(run("generate", tmp_path / "t.yaml", "--seeds", "1-3"))


def test_the_server_sends_each_write_at_once():
    with (
        server.listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
    ):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_check_exits_with_one_only_for_a_fault(tmp_path):
    assert run_json("check", SCREENING_FILE)[0]["findings"] == []
    (tmp_path / "t.yaml").write_text(SCREENING.replace("formula: h\n", "formula: hit / evidence\n"))
    result = CliRunner().invoke(priorly, ["check", str(SCREENING_FILE), str(tmp_path / "t.yaml")])
    assert (result.exit_code, result.output.count("fault: ")) == (1, 1)


def test_a_course_goes_in_and_out_by_command(tmp_path):
    def call(*arguments):
        environment = os.environ | {"PRIORLY_DATA": str(tmp_path / "data")}
        return subprocess.run(
            [PRIORLY, *arguments], env=environment, capture_output=True, text=True
        )

    (tmp_path / "in" / "problems").mkdir(parents=True)
    (tmp_path / "in" / "problems" / "01-mine.yaml").write_text("# Mine\nkind: bayes\n")
    assert "The courses are: none" in call("course", "import", "Odds", tmp_path / "in").stderr
    call("manage", "shell", "-c", "User.objects.create(username='ada', can_teach=True)")
    call("course", "import", "Odds", tmp_path / "in", "--instructor", "Ada")
    call("course", "export", "odds", tmp_path / "out")
    assert (tmp_path / "out" / "problems" / "01-mine.yaml").read_text() == "# Mine\nkind: bayes\n"


def test_roster_shows_how_a_file_is_read():
    file = CASES / "rosters" / "blackboard.xls"
    assert run_json("roster", file)[0] == {
        "name": "José Muñoz",
        "email": None,
        "username": "jmunoz",
        "student_id": "00417",
        "section": None,
    }
    assert "Section from “Availability”" in run("roster", file, "--column", "section=availability")

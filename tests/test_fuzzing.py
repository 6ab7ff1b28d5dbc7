"""Damages good inputs at random. Each parser must read them, or refuse with an error of its own."""

import io
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import PurePosixPath

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from courses.actions.rosters import import_roster
from courses.rosters.columns import find_layout
from courses.rosters.reading import read_people
from courses.rosters.tables import read_table
from engine.errors import InputError
from engine.files import decode
from engine.formats import parse_network
from engine.formulas.parsing import parse_formula
from engine.problems.explaining import answer_key
from engine.templates.template import Template
from exercises.content import BUILT_IN
from exercises.content.importing import import_course
from exercises.content.packing import read_zip, write_zip
from grader.marking.scoring import mark
from grader.worksheets import solved
from tests.courses.test_rosters import workbook
from tests.support import CASES, cases, problem

fuzzing = settings(
    max_examples=int(os.environ.get("PRIORLY_FUZZ_EXAMPLES", 150)),
    suppress_health_check=list(HealthCheck),
)
SIGNS = [
    "-1",
    "0",
    "1e999",
    "9" * 40,
    "/0",
    "\0",
    "\ufffe",
    "½",
    "\n",
    "  ",
    "{{",
    "[]",
    "{}",
    "null",
    *"()[]{},:;|^*\"'#&<$\\",
]
PROBLEMS = [problem(f"kind: {kind}") for kind in ("bayes", "factorisation", "d_separation")]
TEMPLATES = [file.read_bytes() for file in sorted(BUILT_IN.glob("*/*/*.yaml"))]
COURSE = {
    "1-a/chapter.md": b"# A\n\nAbout.\n\n```example x\nkind: bayes\n```\n{{ x.posterior }}\n",
    "1-a/exam/assignment.yaml": b"minutes: 5\npoints: 2\nhints: no\npools: {a.yaml: A}\n",
    "1-a/exam/a.yaml": b"# Name\nkind: normalise\nvalues: [1, 2]\n",
}


@st.composite
def damaged(draw, samples):
    data = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.sampled_from([0, 1, 2, 8, 40]))
        signs = st.sampled_from(SIGNS).map(str.encode)
        data = (
            data[:start]
            + draw(signs | st.binary(max_size=3) | st.just(data[start:end] * 2))
            + data[end:]
        )
    return data


def texts(samples):
    return damaged([text.encode() for text in samples]).map(
        lambda data: data.decode(errors="ignore")
    )


def files(folder):
    return [file.read_bytes() for file in sorted((CASES / folder).iterdir())]


@fuzzing
@given(
    texts(
        [
            *(case["text"] for case in cases("answers.jsonl")),
            "P(A) P(B|A,C)",
            "A, B",
        ]
    )
)
def test_answers(text):
    for one in PROBLEMS:
        assert 0 <= mark(one, dict.fromkeys(one.steps, text)).score <= 1


@fuzzing
@given(texts(["a * (1 - b) / 3", "a^2 + 5% <= b and not c", "min(a, 2) - choose(4, 2)"]))
def test_formulas(text):
    with suppress(InputError):
        assert parse_formula(text) is not None


@fuzzing
@given(damaged([*TEMPLATES, *files("templates")]))
def test_templates(data):
    with suppress(InputError):
        drawn = Template.from_yaml(decode(data)).draw(1).problem
        assert len(solved(drawn).steps) == len(answer_key(drawn))


@fuzzing
@given(damaged(files("networks")))
def test_networks(data):
    with suppress(InputError):
        assert parse_network(decode(data)).graph


@fuzzing
@given(data=damaged([*files("rosters"), workbook([["Name", "ID"], ["A B", 7]])]))
def test_rosters(cast, data):
    with transaction.atomic(), suppress(InputError):
        table = read_table(data)
        people = read_people(table, find_layout(table))
        import_roster(cast.course, people, cast.instructor, drop_others=False)
        again = import_roster(cast.course, people, cast.instructor, drop_others=False)
        assert {change.outcome for change in again.changes} <= {"unchanged"}
        transaction.set_rollback(True)


@fuzzing
@given(name=st.sampled_from([*COURSE, "the zip itself"]), data=st.data())
def test_course_zips(cast, name, data):
    contents = COURSE | ({name: data.draw(damaged([COURSE[name]]))} if name in COURSE else {})
    packed = write_zip({PurePosixPath(path): content for path, content in contents.items()})
    packed = packed if name in COURSE else data.draw(damaged([packed]))
    with suppress(InputError), transaction.atomic():
        import_course(cast.course, read_zip(io.BytesIO(packed)), None)
        assert cast.course.chapters.exists() or cast.course.templates.exists()
        transaction.set_rollback(True)


PAST_THE_LIMITS = r"""
import gzip, io, resource, zipfile
import django; django.setup()
from courses.rosters.tables import read_table
from engine.errors import InputError
from engine.files import decode
from engine.formats import parse_network
from engine.formulas.parsing import parse_formula
from engine.templates.template import Template
from exercises.content.packing import read_zip
from exercises.passages import passages
from grader.marking.scoring import mark
from priorly.exports.banks import export

def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return file

def draw(text):
    return Template.from_yaml(text).draw(1).problem

bomb = zipped((f"{n}.yaml", bytes(10**7)) for n in range(11))
laughs = "kind: bayes\na0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
entities = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(60))
with open("/proc/self/statm") as sizes:
    resource.setrlimit(resource.RLIMIT_AS, (int(sizes.read().split()[0]) * 4096 + 400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for number, attempt in enumerate([
    lambda: decode(gzip.compress(bytes(10**8), 1)),
    lambda: read_zip(bomb),
    lambda: read_zip(zipped((f"{n}.yaml", b"") for n in range(5001))),
    lambda: read_table(bomb.getvalue()),
    lambda: read_table(b"a,b\n" * 4_000_000),
    lambda: read_table(b"a," * 5_000_000),
    lambda: read_table(b"\n" * 19_000_000 + b"a"),
    lambda: draw(laughs),
    lambda: draw("kind: bayes\nprior: " + "[" * 5000),
    lambda: draw("kind: bayes\n" + "#" * 10**7),
    lambda: draw("kind: enumeration\nnetwork: {nodes: 100000}"),
    lambda: draw("kind: ghostbusters\ngrid: [9999, 9999]"),
    lambda: draw("{kind: custom, steps: [{id: x, type: number, formula: 9^9^9^9}]}"),
    lambda: parse_formula("(" * 900 + "1"),
    lambda: parse_network(f'<?xml version="1.0"?><!DOCTYPE BIF [<!ENTITY e0 "x">{entities}]><BIF>&e60;</BIF>'),
    lambda: passages("```example x\nkind: bayes\n```\n" * 5000),
    lambda: export("T", [("a", Template.from_yaml("kind: bayes"))], "moodle", 10**9),
]):
    try:
        attempt()
    except InputError:
        continue
    raise SystemExit(f"Number {number} was not refused")
for text in "9^9^9^9", "1e999999999", "(" * 499 + "1" + ")" * 499, "1" * 10**6:
    assert mark(draw("kind: bayes"), {"posterior": text}).steps["posterior"].verdict == "unreadable", text[:20]
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_what_is_past_a_limit_is_refused_under_a_cap_on_memory_and_time():
    done = subprocess.run([sys.executable, "-c", PAST_THE_LIMITS], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]

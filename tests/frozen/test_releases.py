"""What each release stored still opens, whole, and earns the marks that it did."""

import json
import lzma
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.services import PRIORLY, environment_for
from engine.templates.template import Template
from exercises.content.importing import import_course
from exercises.content.packing import read_zip
from tests.frozen.reading import marked
from tests.support import ROOT

pytestmark = pytest.mark.parametrize(
    "release",
    [one.parent for one in Path(__file__).parent.glob("*/site.json")],
    ids=lambda p: p.name,
)


def run(folder, *command):
    done = subprocess.run(
        command, env=environment_for(folder), cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_is_the_frozen_site(folder, release):
    frozen = json.loads((release / "site.json").read_text())
    found = run(folder, sys.executable, "-m", "tests.frozen.reading", frozen["at"])
    assert json.loads(found) == frozen


def test_its_database_opens(release, tmp_path):
    (tmp_path / "data").mkdir()
    database = lzma.decompress((release / "priorly.sqlite3.xz").read_bytes())
    (tmp_path / "data" / "priorly.sqlite3").write_bytes(database)
    assert_is_the_frozen_site(tmp_path, release)


def test_its_backup_is_restored(release, tmp_path):
    run(tmp_path, PRIORLY, "restore", release / "backup.zip")
    assert_is_the_frozen_site(tmp_path, release)


def test_its_course_is_imported(release, cast):
    frozen = json.loads((release / "site.json").read_text())
    import_course(cast.course, read_zip(release / "course.zip"), cast.instructor)
    names = set(cast.course.templates.values_list("name", flat=True))
    assert names >= {name for name, _, _ in frozen["templates"]}
    assert {title for title, _ in frozen["chapters"]} <= {
        c.title for c in cast.course.chapters.all()
    }


def test_its_templates_give_the_same_marks(release):
    for line in map(json.loads, (release / "marks.jsonl").read_text().splitlines()):
        template = Template.from_file(release / "templates" / f"{line['kind']}.yaml")
        assert marked(template.draw(2).problem, line["answers"]) == line["marks"], line["kind"]

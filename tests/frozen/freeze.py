"""Stores what this release writes, for every later one to open: `python -m tests.frozen.freeze`."""

import json
import lzma
import os
from importlib.metadata import version
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

from engine.problems.explaining import answer_key
from engine.templates.template import Template
from priorly.command.site import prepare_site
from tests.frozen.reading import marked, site_summary

_NETWORK = Path(__file__).parent.parent / "cases" / "networks" / "garden.bif"


def freeze(folder):
    from django.db import connection
    from django.utils import timezone

    from exercises.content.exporting import export_course
    from exercises.content.packing import write_zip
    from priorly.backups import back_up

    course, now = simulated_course(), timezone.now().isoformat()
    (folder / "site.json").write_text(json.dumps(site_summary(now)) + "\n")
    (folder / "course.zip").write_bytes(write_zip(export_course(course)))
    back_up(folder / "backup.zip")
    connection.cursor().execute("VACUUM")
    connection.close()
    database = Path(connection.settings_dict["NAME"]).read_bytes()
    (folder / "priorly.sqlite3.xz").write_bytes(lzma.compress(database))
    freeze_templates(course, folder)


def simulated_course():
    """The demo with a small class, and then some of all else that a site can store."""
    from courses.queries import students_of
    from exercises.actions.assigning import save_assignment
    from exercises.actions.authoring import save_template
    from exercises.actions.drafting import start_draft
    from exercises.actions.printing import prepare_papers
    from exercises.actions.uploading import save_file
    from exercises.models import Assignment, ProblemTemplate
    from grader.actions.repairing import apply_regrade, preview_regrade
    from grader.sweep import help_with_regrades
    from priorly.demo import create_demo_course
    from priorly.lti.models import Platform
    from priorly.simulation import simulate

    course = create_demo_course(class_size=8)
    staff = course.memberships.get(user__username="instructor")
    save_file(course, "dot.gif", b"GIF89a")
    save_file(course, _NETWORK.name, _NETWORK.read_bytes())
    source = f"kind: enumeration\nnetwork: {_NETWORK.name}"
    from_file = save_template(ProblemTemplate(course=course), source, staff.user, 10)
    of_each_kind = {one.version.kind: one for one in course.templates.all()} | {"file": from_file}
    homework = save_assignment(Assignment(course=course, title="Every kind"), of_each_kind.values())
    simulate([homework], dict.fromkeys(students_of(staff)[:2], 0.4), 1, Random(1))
    save_template(from_file, f"{source}\nworking: required", staff.user, 10)
    regrade = preview_regrade(from_file, staff.user)
    help_with_regrades()
    apply_regrade(regrade, may_lower=True, remedy="leave")
    help_with_regrades()
    start_draft(course, staff.user, "Unfinished", "kind: bayes\nprior: {from: 1%")
    prepare_papers(course.assignments.get(title="Midterm"), 1, "student")
    Platform.objects.create(name="An LMS", issuer="https://lms.example.edu", client_id="1")
    return course


def freeze_templates(course, folder):
    """One fixed variant of each kind, marked on its key and on each of its named mistakes."""
    (folder / "templates").mkdir()
    built_in = course.templates.filter(current__number=1)
    lines = []
    for kind, template in sorted({one.version.kind: one for one in built_in}.items()):
        file = folder / "templates" / f"{kind}.yaml"
        writer = YAML()
        writer.default_flow_style = None
        writer.dump(json.loads(json.dumps(template.version.parsed.draw(1).fixed)), file)
        problem = Template.from_file(file).draw(1).problem
        key = answer_key(problem)
        for slip in ["", *sorted({name for entry in key.values() for name in entry.mistakes})]:
            answers = {step: entry.mistakes.get(slip, entry.answer) for step, entry in key.items()}
            lines.append({"kind": kind, "answers": answers, "marks": marked(problem, answers)})
    (folder / "marks.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))


if __name__ == "__main__":
    release = Path(__file__).parent / version("priorly")
    release.mkdir()  # A release's files are never made again.
    with TemporaryDirectory() as data:
        os.environ.update(PRIORLY_DATA=data, DATABASE_URL="", REDIS_URL="")
        prepare_site()
        freeze(release)

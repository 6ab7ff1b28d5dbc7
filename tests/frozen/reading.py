"""What a site holds, in terms that outlast its models. A release adapts this, not the files."""

import json
import sys
from hashlib import sha256

import time_machine

from grader.marking.scoring import mark
from priorly.command.site import prepare_site


def marked(problem, answers):
    result = mark(problem, answers)
    steps = {name: f"{step.verdict} {step.credit}" for name, step in result.steps.items()}
    return {"score": str(result.score), "steps": steps}


def site_summary(at):
    """Grades depend on the date, so they are worked out as of the moment of freezing."""
    from courses.models import Course
    from courses.queries import people_in
    from exercises.models import Draft, Paper, Report, TemplateVersion
    from grader.gradebook import gradebook
    from grader.models import Submission
    from priorly.lti.models import Platform

    course = Course.objects.get()
    people = list(people_in(course))
    with time_machine.travel(at, tick=False):
        standings = gradebook(course, [one for one in people if not one.is_staff]).standings
    return {
        "at": at,
        "people": [[m.user.username, m.user.name, m.role, m.section] for m in people],
        "grades": {
            one.member.user.username: [str(one.total), *(str(g.score) for g in one.grades)]
            for one in standings
        },
        "submissions": [
            {
                "stored": str(one.mark.score),
                "marked_again": marked(one.variant.problem, one.current_answers)["score"],
            }
            for one in Submission.objects.order_by("pk")
        ],
        "templates": [
            [one.template.name, one.number, bool(one.parsed.draw(1).problem.steps)]
            for one in TemplateVersion.objects.order_by("pk")
        ],
        "chapters": [[one.title, _digest(one.body.encode())] for one in course.chapters.all()],
        "files": {one.name: _digest(one.content) for one in course.files.all()},
        "drafts": [one.source for one in Draft.objects.all()],
        "papers": sorted(one.code for one in Paper.objects.all()),
        "reports": [[one.text, one.reply] for one in Report.objects.order_by("pk")],
        "log": course.log.count(),
        "platforms": [one.issuer for one in Platform.objects.all()],
    }


def _digest(content):
    return sha256(content).hexdigest()[:16]


if __name__ == "__main__":
    prepare_site()
    print(json.dumps(site_summary(sys.argv[1])))

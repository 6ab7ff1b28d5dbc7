"""Every route of the site, and a request to it that does real work in a large course."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from io import BytesIO
from typing import Any

from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from benchmarks.classes import PASSWORD, member
from benchmarks.students import BAYES, assign
from courses.actions.enrolling import add_person
from courses.links import password_token
from courses.models import Role
from exercises.actions.authoring import save_template
from exercises.actions.drafting import start_draft
from exercises.actions.drawing import open_problem, start_test
from exercises.actions.reporting import report_problem
from exercises.actions.uploading import save_file
from exercises.content.exporting import export_course
from exercises.content.packing import write_zip
from exercises.models import Variant
from grader.actions.repairing import preview_regrade
from grader.models import Regrade, Slip, Submission
from grader.sweep import help_with_regrades
from priorly.lti.models import Platform

# They need an LMS, a sign-on service or a mail server, or work just once in a site's life.
UNTIMED = ("lti_", "openid_", "api:forgotten", "setup")


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    url: str
    method: str = "get"
    body: dict[str, Any] = field(default_factory=dict)


def routes(resolver: URLResolver | None = None, prefix: str = "") -> dict[str, list[str]]:
    """By name, each one's arguments."""
    found: dict[str, list[str]] = {}
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            found |= routes(entry, f"{entry.namespace}:" if entry.namespace else prefix)
        else:
            found[f"{prefix}{entry.name}"] = list(entry.pattern.converters)
    return found


def calls() -> Iterator[Call]:
    """The student is s0. Ids are those of finished work, except where a route needs open work."""
    staff, student = member("instructor"), member("s0")
    course, author = staff.course, staff.user
    done = Variant.objects.filter(attempt__student=student.user).earliest("pk")
    old, template = done.attempt.assignment, done.item.template
    homework = assign(course, [BAYES], due_at=timezone.now() + timedelta(days=1))
    quiz, unused = assign(course, [BAYES] * 5, type="quiz"), assign(course, [BAYES], type="quiz")
    variant, item = open_problem(homework.items.get(), student.user), unused.items.get()
    save_template(template, f"{template.version.source}\nprecision: 4", author, 10)
    regrade = preview_regrade(template, author)
    help_with_regrades()
    applied = Regrade.objects.create(version=variant.version, stage=Regrade.Stage.APPLIED)
    doubled = add_person(course, author, username="twice", name="Twice", role=Role.STUDENT)
    sheet = [(item.pk, variant.version_id, variant.fixed)]
    ids = {
        "course_id": course.pk,
        "assignment_id": old.pk,
        "attempt_id": start_test(quiz, student.user).pk,
        "category_id": old.category_id,
        "chapter_id": old.chapter_id,
        "draft_id": start_draft(course, author, "", "kind: enumeration").pk,
        "extension_id": old.extensions.create(member=student, due_at=old.late_until).pk,
        "item_id": variant.item_id,
        "key": "enumeration",
        "member_id": student.pk,
        "name": save_file(course, "ghost", b"GIF89a").name,
        "paper_id": unused.papers.create(member=member("s1"), problems=sheet).pk,
        "platform_id": Platform.objects.create(name="LMS").pk,
        "regrade_id": regrade.pk,
        "report_id": report_problem(done, "Odd").pk,
        "submission_id": Submission.objects.filter(variant=done).earliest("pk").pk,
        "template_id": template.pk,
        "token": password_token(member("s1").user),
        "variant_id": variant.pk,
    }
    exceptions = {
        "merge_person api:merge_person": {"member_id": doubled.pk},
        "api:undo_regrade": {"regrade_id": applied.pk},
        "start_test api:attempts delete_assignment": {"assignment_id": unused.pk},
        "review api:review api:manual_mark": {"variant_id": done.pk},
    }
    queries = {
        "submissions api:behind": f"?mistake={Slip.objects.earliest('pk').name}",
        "insights api:insights": f"?assignment={old.pk}",
        "question_bank": "?format=moodle&variants=20",
    }
    zipped = BytesIO(write_zip(export_course(course)))
    zipped.name = "course.zip"
    roster = "\n".join(
        f"{m.user.username},Lab 9" for m in course.memberships.select_related("user")
    )
    later, words = timezone.now() + timedelta(days=9), {"reason": "Ill", "percent": 50, "set": ""}
    problems = [one.pk for one in old.templates]
    sign_up = {"code": course.join_code, "name": "New", "username": "new", "password": PASSWORD}
    bodies: dict[str, dict[str, Any]] = {
        "account_login": {"login": "s0", "password": PASSWORD},
        "api:tokens": {"username": "s0", "password": PASSWORD},
        "api:accounts api:memberships join": sign_up,
        "api:choose_password choose_password": {"token": ids["token"], "password": PASSWORD},
        "draft submit hint": {"answer-posterior": "0.5", "step": "evidence"},
        "api:draft api:submissions": {"answers": {"posterior": "0.5"}},
        "api:hints": {"step": "evidence"},
        "report api:report reply api:reply": {"text": "Wrong?", "reply": "No."},
        "new_course api:courses": {"title": "New", "time_zone": "UTC", "built_in": True},
        "copy_course api:copy_course": {"title": "Next", "starts_on": "2030-01-07"},
        "api:previews api:checks api:templates api:template": {"yaml": "kind: enumeration"},
        "draft_editor": {"source": "kind: enumeration", "publish": ""},
        "api:chapters api:chapter_source api:course_settings": {"title": "New"},
        "api:assignments api:assignment": {"title": "New", "templates": problems},
        "api:category api:categories": {"name": "New", "weight": 5},
        "contents api:content": {"file": zipped},
        "api:files": {"file": BytesIO(b"GIF89a")},
        "roster api:roster": dict.fromkeys(["pasted", "text"], f"Username,Section\n{roster}")
        | {"apply": True},
        "add_person api:people": {"username": "new", "name": "New", "role": "assistant"},
        "api:person": {"extra_time": 50},
        "erase_person": {"username": "s0"},
        "merge_person api:merge_person": {"student": "s0", "into": student.pk},
        "extensions api:extensions": {"section": "Lab 1", "due_at": f"{later:%Y-%m-%dT%H:%M}"},
        "export_grades": {"format": "xlsx"},
        "api:export_grades": {"format": "canvas"},
        "work api:work review api:manual_mark": words,
        "paper": {f"answer-{item.pk}-posterior": "0.5"},
    }
    methods = {
        "api:draft api:reply api:template api:work api:manual_mark": "put",
        "api:chapter_source api:course_settings api:assignment api:category api:person": "patch",
        "api:extension api:token": "delete",
    }
    for name, arguments in routes().items():
        if name.startswith(UNTIMED):
            continue
        url = reverse(name, args=[(ids | _for(name, exceptions, {}))[key] for key in arguments])
        yield Call(name, url)
        if query := _for(name, queries, ""):
            yield Call(name, url + query)
        yield Call(name, url, _for(name, methods, "post"), _for(name, bodies, {}))


def _for(name: str, table: dict[str, Any], otherwise: object) -> Any:
    return next((value for names, value in table.items() if name in names.split()), otherwise)

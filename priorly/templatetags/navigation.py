from typing import Any

from django import template
from django.conf import settings
from django.template import engines
from django.urls import reverse
from django.utils.safestring import SafeString

from courses.queries import memberships_of
from exercises.queries import reports_seen_by

register = template.Library()

# Each tab's label, who has it, and the routes that lie under it. It leads to the first.
_TABS = [
    ("Course", "student assistant instructor", "course chapter assignment"),
    ("Practice", "student", "topics"),
    ("Grades", "student", "own_grades"),
    (
        "Assignments",
        "assistant instructor",
        "schedule new_assignment edit_assignment extensions question_bank "
        "papers print_papers paper",
    ),
    ("Problems", "instructor", "templates gallery exhibit template regrade draft_editor"),
    ("Chapters", "instructor", "contents new_chapter edit_chapter"),
    (
        "People",
        "assistant instructor",
        "people add_person roster person edit_person password_link erase_person",
    ),
    ("Grades", "assistant instructor", "gradebook categories export_grades log lms work review"),
    ("Insights", "assistant instructor", "insights submissions"),
    ("Reports", "assistant instructor", "reports"),
    ("Settings", "instructor", "course_settings copy_course"),
]


@register.inclusion_tag("tabs.html", takes_context=True)
def tabs(context: template.RequestContext) -> dict[str, Any]:
    request, course = context["request"], context["course"]
    member = context.get("viewer") or memberships_of(request.user).get(course=course)
    return {
        "tabs": [
            (
                label,
                reverse(routes.split()[0], args=[course.pk]),
                request.resolver_match.url_name in routes.split(),
            )
            for label, roles, routes in _TABS
            if member.role in roles.split()
        ],
        "unanswered": member.is_staff and reports_seen_by(member).filter(reply="").count(),
    }


@register.simple_tag
def sign_on_name() -> str:
    """Empty where there is no single sign-on."""
    return settings.OIDC_ISSUER and settings.OIDC_NAME


@register.simple_tag(takes_context=True)
def part(context: template.Context, name: str, **more: object) -> SafeString:
    """Includes one of the Jinja templates."""
    values: dict[Any, Any] = context.flatten() | more
    return SafeString(engines["jinja2"].get_template(name).render(values))

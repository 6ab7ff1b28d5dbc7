from django.conf import settings
from django.urls import path
from django.utils.csp import CSP
from django.views.decorators.csp import csp_override
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from priorly.api import (
    accounts,
    assigning,
    authoring,
    grades,
    insights,
    learning,
    people,
    problems,
    templates,
)
from priorly.pages.urls import ASSIGNMENT, COURSE, PERSON, VARIANT

# Swagger's page carries a style element of its own.
_policy: dict[str, list[str]] = settings.SECURE_CSP | {"style-src": [CSP.SELF, CSP.UNSAFE_INLINE]}
docs = csp_override(_policy)(SpectacularSwaggerSplitView.as_view(url_name="api:schema"))

_getting_in = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", docs, name="docs"),
    path("accounts/", accounts.sign_up, name="accounts"),
    path("tokens/", accounts.create_token, name="tokens"),
    path("tokens/current/", accounts.revoke_token, name="token"),
    path("password-links/", accounts.forgotten, name="forgotten"),
    path("passwords/", accounts.choose_password, name="choose_password"),
    path("memberships/", accounts.join, name="memberships"),
    path("my-data/", accounts.own_data, name="own_data"),
]
_learning = [
    path("courses/", learning.courses, name="courses"),
    path(f"{COURSE}/", learning.course, name="course"),
    path(f"{COURSE}/my-grades/", grades.own_standing, name="own_grades"),
    path(f"{COURSE}/practice/", insights.practice, name="practice"),
    path("chapters/<int:chapter_id>/", learning.chapter, name="chapter"),
    path(f"{ASSIGNMENT}/progress/", learning.progress, name="progress"),
    path(f"{ASSIGNMENT}/attempts/", learning.start, name="attempts"),
    path("attempts/<int:attempt_id>/hand-in/", learning.finish, name="hand_in"),
    path("problems/<int:item_id>/variant/", problems.open_item, name="problem"),
    path("problems/<int:item_id>/practice/", insights.practise_item, name="practise"),
    path(f"{VARIANT}/", problems.show, name="variant"),
    path(f"{VARIANT}/draft/", problems.draft, name="draft"),
    path(f"{VARIANT}/submissions/", problems.submit, name="submissions"),
    path(f"{VARIANT}/hints/", problems.hint, name="hints"),
    path(f"{VARIANT}/new-numbers/", problems.new_numbers, name="new_numbers"),
    path(f"{VARIANT}/give-up/", problems.give_up, name="give_up"),
    path(f"{VARIANT}/reports/", problems.reports, name="report"),
    path("submissions/<int:submission_id>/", problems.submission, name="submission"),
]
_authoring = [
    path(f"{COURSE}/previews/", templates.preview, name="previews"),
    path(f"{COURSE}/templates/", templates.templates, name="templates"),
    path("templates/<int:template_id>/", templates.template, name="template"),
    path("template-schema/", authoring.schema, name="template_schema"),
    path(f"{COURSE}/checks/", authoring.checks, name="checks"),
    path("templates/<int:template_id>/versions/", authoring.versions, name="versions"),
    path("templates/<int:template_id>/regrades/", authoring.regrades, name="regrades"),
    path("regrades/<int:regrade_id>/", authoring.regrade, name="regrade"),
    path("regrades/<int:regrade_id>/apply/", authoring.apply_regrade, name="apply_regrade"),
    path("regrades/<int:regrade_id>/undo/", authoring.undo_regrade, name="undo_regrade"),
    path(f"{COURSE}/chapters/", authoring.chapters, name="chapters"),
    path("chapters/<int:chapter_id>/source/", authoring.chapter_source, name="chapter_source"),
    path(f"{COURSE}/files/", authoring.files, name="files"),
    path(f"{COURSE}/content/", authoring.content, name="content"),
]
_running_a_course = [
    path(f"{COURSE}/settings/", assigning.settings, name="course_settings"),
    path(f"{COURSE}/copies/", assigning.copies, name="copy_course"),
    path(f"{COURSE}/people/", people.people, name="people"),
    path(f"{COURSE}/roster/", people.roster, name="roster"),
    path(f"{COURSE}/invitations/", people.invitations, name="invite"),
    path(f"{PERSON}/", people.person, name="person"),
    path(f"{PERSON}/password-link/", people.link, name="password_link"),
    path(f"{PERSON}/merge/", people.merge, name="merge_person"),
    path(f"{PERSON}/data/", people.data, name="person_data"),
    path(f"{COURSE}/assignments/", assigning.assignments, name="assignments"),
    path(f"{ASSIGNMENT}/", assigning.assignment, name="assignment"),
    path(f"{ASSIGNMENT}/extensions/", assigning.extensions, name="extensions"),
    path("extensions/<int:extension_id>/", assigning.extension, name="extension"),
    path(f"{COURSE}/categories/", assigning.categories, name="categories"),
    path("categories/<int:category_id>/", assigning.category, name="category"),
    path(f"{COURSE}/grades/", grades.book, name="gradebook"),
    path(f"{COURSE}/grades/export/", grades.export, name="export_grades"),
    path(f"{COURSE}/queue/", grades.queue, name="queue"),
    path(f"{COURSE}/log/", grades.log, name="log"),
    path(f"{PERSON}/grades/", grades.standing, name="standing"),
    path(f"{PERSON}/{ASSIGNMENT}/", grades.work, name="work"),
    path(f"{VARIANT}/review/", grades.review, name="review"),
    path(f"{VARIANT}/manual-mark/", grades.manual_mark, name="manual_mark"),
    path(f"{COURSE}/reports/", insights.reports, name="reports"),
    path("reports/<int:report_id>/reply/", insights.reply, name="reply"),
    path(f"{COURSE}/insights/", insights.overview, name="insights"),
    path(f"{COURSE}/insights/submissions/", insights.submissions, name="behind"),
]

app_name = "api"
urlpatterns = [*_learning, *_getting_in, *_authoring, *_running_a_course]

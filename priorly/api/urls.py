from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from priorly.api import accounts, authoring, learning, problems, teaching

# Swagger's page carries a style element of its own.
docs = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api:schema")
)

app_name = "api"
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", docs, name="docs"),
    path("accounts/", accounts.sign_up, name="accounts"),
    path("tokens/", accounts.create_token, name="tokens"),
    path("tokens/current/", accounts.revoke_token, name="token"),
    path("memberships/", accounts.join, name="memberships"),
    path("courses/", learning.courses, name="courses"),
    path("courses/<int:course_id>/", learning.course, name="course"),
    path("chapters/<int:chapter_id>/", learning.chapter, name="chapter"),
    path("assignments/<int:assignment_id>/progress/", learning.progress, name="progress"),
    path("assignments/<int:assignment_id>/attempts/", learning.start, name="attempts"),
    path("problems/<int:item_id>/variant/", problems.open_item, name="problem"),
    path("variants/<int:variant_id>/", problems.show, name="variant"),
    path("variants/<int:variant_id>/draft/", problems.draft, name="draft"),
    path("variants/<int:variant_id>/submissions/", problems.submit, name="submissions"),
    path("variants/<int:variant_id>/hints/", problems.hint, name="hints"),
    path("variants/<int:variant_id>/new-numbers/", problems.new_numbers, name="new_numbers"),
    path("variants/<int:variant_id>/give-up/", problems.give_up, name="give_up"),
    path("submissions/<int:submission_id>/", problems.submission, name="submission"),
    path("courses/<int:course_id>/scores/", teaching.scores, name="scores"),
    path("courses/<int:course_id>/previews/", teaching.preview, name="previews"),
    path("courses/<int:course_id>/templates/", teaching.templates, name="templates"),
    path("templates/<int:template_id>/", teaching.template, name="template"),
    path("courses/<int:course_id>/assignments/", teaching.assignments, name="assignments"),
    path("assignments/<int:assignment_id>/", teaching.assignment, name="assignment"),
    path("template-schema/", authoring.schema, name="template_schema"),
    path("courses/<int:course_id>/checks/", authoring.checks, name="checks"),
    path("templates/<int:template_id>/versions/", authoring.versions, name="versions"),
    path("templates/<int:template_id>/regrades/", authoring.regrades, name="regrades"),
    path("regrades/<int:regrade_id>/", authoring.regrade, name="regrade"),
    path("regrades/<int:regrade_id>/apply/", authoring.apply_regrade, name="apply_regrade"),
    path("regrades/<int:regrade_id>/undo/", authoring.undo_regrade, name="undo_regrade"),
    path("variants/<int:variant_id>/manual-mark/", authoring.manual_mark, name="manual_mark"),
    path("courses/<int:course_id>/chapters/", authoring.chapters, name="chapters"),
    path("chapters/<int:chapter_id>/source/", authoring.chapter_source, name="chapter_source"),
    path("courses/<int:course_id>/files/", authoring.files, name="files"),
    path("courses/<int:course_id>/content/", authoring.content, name="content"),
]

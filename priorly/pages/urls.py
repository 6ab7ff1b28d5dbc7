from allauth.account import views as allauth
from django.urls import path, reverse_lazy

from priorly.pages import (
    accounts,
    assigning,
    assignments,
    content,
    courses,
    drafts,
    extensions,
    grades,
    insights,
    learning,
    people,
    playthings,
    practice,
    problems,
    reviewing,
    rosters,
    templates,
)

change_password = allauth.PasswordChangeView.as_view(success_url=reverse_lazy("home"))

COURSE = "courses/<int:course_id>"
ASSIGNMENT = "assignments/<int:assignment_id>"
PERSON = "people/<int:member_id>"
VARIANT = "variants/<int:variant_id>"

_getting_in = [
    path("sign-in/", allauth.LoginView.as_view(), name="account_login"),
    path("sign-out/", allauth.LogoutView.as_view(), name="account_logout"),
    path("password/", change_password, name="account_change_password"),
    path("password/forgotten/", accounts.forgotten, name="forgotten"),
    path("password/choose/<token>/", accounts.choose_password, name="choose_password"),
    path("inactive/", allauth.AccountInactiveView.as_view(), name="account_inactive"),
    path("setup/<token>/", accounts.set_up, name="setup"),
    path("join/", accounts.join, name="join"),
    path("my-data/", accounts.own_data, name="own_data"),
]
_learning = [
    path("", learning.home, name="home"),
    path(f"{COURSE}/", learning.course, name="course"),
    path(f"{COURSE}/notices/", learning.dismiss, name="dismiss"),
    path(f"{COURSE}/pictures/<name>", content.picture, name="picture"),
    path(f"{COURSE}/my-grades/", grades.own, name="own_grades"),
    path(f"{COURSE}/practice/", practice.topics, name="topics"),
    path(f"{COURSE}/practice/next/", practice.next_problem, name="practise_next"),
    path("chapters/<int:chapter_id>/", learning.chapter, name="chapter"),
    path("play/<slug:name>/", playthings.play, name="play"),
    path(f"{ASSIGNMENT}/", assignments.show, name="assignment"),
    path(f"{ASSIGNMENT}/start/", assignments.start, name="start_test"),
    path("attempts/<int:attempt_id>/hand-in/", assignments.finish, name="hand_in"),
    path("problems/<int:item_id>/", problems.open_item, name="problem"),
    path("problems/<int:item_id>/practice/", practice.this_problem, name="practise"),
    path(f"{VARIANT}/", problems.show, name="variant"),
    path(f"{VARIANT}/draft/", problems.draft, name="draft"),
    path(f"{VARIANT}/submit/", problems.submit, name="submit"),
    path(f"{VARIANT}/hint/", problems.hint, name="hint"),
    path(f"{VARIANT}/new-numbers/", problems.new_numbers, name="new_numbers"),
    path(f"{VARIANT}/give-up/", problems.give_up, name="give_up"),
    path(f"{VARIANT}/report/", problems.report, name="report"),
]
_authoring = [
    path(f"{COURSE}/templates/", templates.listed, name="templates"),
    path(f"{COURSE}/gallery/", templates.gallery, name="gallery"),
    path(f"{COURSE}/gallery/<slug:key>/", templates.exhibit, name="exhibit"),
    path("templates/<int:template_id>/", templates.show, name="template"),
    path("templates/<int:template_id>/edit/", templates.edit, name="edit_template"),
    path("templates/<int:template_id>/regrade/", templates.new_regrade, name="new_regrade"),
    path("regrades/<int:regrade_id>/", templates.regrade, name="regrade"),
    path("drafts/<int:draft_id>/", drafts.editor, name="draft_editor"),
    path("drafts/<int:draft_id>/preview/", drafts.show_preview, name="draft_preview"),
    path("drafts/<int:draft_id>/discard/", drafts.discard, name="discard_draft"),
    path(f"{COURSE}/chapters/", content.contents, name="contents"),
    path(f"{COURSE}/chapters/new/", content.new_chapter, name="new_chapter"),
    path("chapters/<int:chapter_id>/edit/", content.edit_chapter, name="edit_chapter"),
    path("chapters/<int:chapter_id>/arrange/", content.arrange_chapter, name="arrange_chapter"),
    path(f"{COURSE}/export/", content.export, name="export_content"),
]
_running_a_course = [
    path("courses/new/", courses.new_course, name="new_course"),
    path(f"{COURSE}/settings/", courses.course_settings, name="course_settings"),
    path(f"{COURSE}/copy/", courses.copy, name="copy_course"),
    path(f"{COURSE}/people/", people.listed, name="people"),
    path(f"{COURSE}/people/add/", people.add, name="add_person"),
    path(f"{COURSE}/people/invite/", people.invite, name="invite"),
    path(f"{COURSE}/people/roster/", rosters.roster, name="roster"),
    path(f"{PERSON}/", people.person, name="person"),
    path(f"{PERSON}/edit/", people.edit, name="edit_person"),
    path(f"{PERSON}/drop/", people.drop, name="drop_person"),
    path(f"{PERSON}/link/", people.link, name="password_link"),
    path(f"{PERSON}/data/", people.data, name="person_data"),
    path(f"{PERSON}/erase/", people.erase, name="erase_person"),
    path(f"{COURSE}/assignments/", assigning.schedule, name="schedule"),
    path(f"{COURSE}/assign/", assigning.new_assignment, name="new_assignment"),
    path(f"{ASSIGNMENT}/edit/", assigning.edit_assignment, name="edit_assignment"),
    path(f"{ASSIGNMENT}/delete/", assigning.delete, name="delete_assignment"),
    path(f"{ASSIGNMENT}/extensions/", extensions.extensions, name="extensions"),
    path("extensions/<int:extension_id>/withdraw/", extensions.withdraw, name="withdraw_extension"),
    path(f"{COURSE}/grades/", grades.book, name="gradebook"),
    path(f"{COURSE}/grades/weights/", grades.categories, name="categories"),
    path(f"{COURSE}/grades/export/", grades.export, name="export_grades"),
    path(f"{COURSE}/grades/log/", grades.log, name="log"),
    path(f"{PERSON}/{ASSIGNMENT}/", reviewing.work, name="work"),
    path(f"{VARIANT}/review/", reviewing.review, name="review"),
    path(f"{COURSE}/reports/", reviewing.reports, name="reports"),
    path("reports/<int:report_id>/reply/", reviewing.reply, name="reply"),
    path(f"{COURSE}/insights/", insights.overview, name="insights"),
    path(f"{COURSE}/insights/submissions/", insights.submissions, name="submissions"),
]
urlpatterns = [*_learning, *_getting_in, *_authoring, *_running_a_course]

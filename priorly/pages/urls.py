from allauth.account import views as allauth
from django.urls import path, reverse_lazy

from priorly.pages import accounts, learning, playthings, problems, teaching

change_password = allauth.PasswordChangeView.as_view(success_url=reverse_lazy("home"))

urlpatterns = [
    path("sign-in/", allauth.LoginView.as_view(), name="account_login"),
    path("sign-out/", allauth.LogoutView.as_view(), name="account_logout"),
    path("password/", change_password, name="account_change_password"),
    path("inactive/", allauth.AccountInactiveView.as_view(), name="account_inactive"),
    path("setup/<token>/", accounts.set_up, name="setup"),
    path("join/", accounts.join, name="join"),
    path("", learning.home, name="home"),
    path("courses/<int:course_id>/", learning.course, name="course"),
    path("chapters/<int:chapter_id>/", learning.chapter, name="chapter"),
    path("play/<slug:name>/", playthings.play, name="play"),
    path("assignments/<int:assignment_id>/", learning.assignment, name="assignment"),
    path("assignments/<int:assignment_id>/start/", learning.start, name="start_quiz"),
    path("problems/<int:item_id>/", problems.open_item, name="problem"),
    path("variants/<int:variant_id>/", problems.show, name="variant"),
    path("variants/<int:variant_id>/draft/", problems.draft, name="draft"),
    path("variants/<int:variant_id>/submit/", problems.submit, name="submit"),
    path("variants/<int:variant_id>/hint/", problems.hint, name="hint"),
    path("variants/<int:variant_id>/new-numbers/", problems.new_numbers, name="new_numbers"),
    path("variants/<int:variant_id>/give-up/", problems.give_up, name="give_up"),
    path("courses/new/", teaching.new_course, name="new_course"),
    path("courses/<int:course_id>/scores/", teaching.scores, name="scores"),
    path("courses/<int:course_id>/templates/", teaching.templates, name="templates"),
    path("courses/<int:course_id>/templates/new/", teaching.new_template, name="new_template"),
    path("templates/<int:template_id>/", teaching.edit_template, name="template"),
    path("courses/<int:course_id>/assign/", teaching.new_assignment, name="new_assignment"),
    path("assignments/<int:assignment_id>/edit/", teaching.edit_assignment, name="edit_assignment"),
]

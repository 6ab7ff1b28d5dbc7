"""Forms collect text. The actions check it, and `errors_to` shows what they object to."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.forms.renderers import TemplatesSetting

from courses.models import Chapter
from exercises.models import Assignment, ProblemTemplate


@contextmanager
def errors_to(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        form.add_error(None, error)


class Renderer(TemplatesSetting):
    field_template_name = "field.html"


class JoinForm(forms.Form):
    code = forms.CharField(
        label="Join code",
        max_length=40,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )


class AccountForm(forms.Form):
    name = forms.CharField(label="Full name", widget=forms.TextInput({"autocomplete": "name"}))
    username = forms.CharField(
        help_text="You will sign in with this. An email address is fine.",
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignUpForm(AccountForm, JoinForm):
    field_order = ["code"]


class CourseForm(forms.Form):
    title = forms.CharField()
    built_in = forms.BooleanField(
        label="Start with the built-in chapters, homework and mini-quizzes",
        required=False,
        initial=True,
    )


class ChapterForm(forms.ModelForm[Chapter]):
    class Meta:
        model = Chapter
        fields = ["title", "summary", "body"]
        labels = {"body": "Text"}
        widgets = {"body": forms.Textarea({"rows": 24})}
        help_texts = {
            "body": "Markdown, with $maths$. A fenced block that opens with “example NAME” holds a "
            "template, and is shown solved."
        }

    def clean_body(self) -> str:
        return str(self.cleaned_data["body"]).replace("\r\n", "\n")


class AssignmentForm(forms.ModelForm[Assignment]):
    templates = forms.ModelMultipleChoiceField(
        ProblemTemplate.objects.none(),
        label="Problems",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one problem."},
    )

    class Meta:
        model = Assignment
        fields = Assignment.SETTINGS
        widgets = {"type": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        course = self.instance.course
        chapter, templates = self.fields["chapter"], self.fields["templates"]
        assert isinstance(chapter, forms.ModelChoiceField)
        assert isinstance(templates, forms.ModelChoiceField)
        chapter.queryset, chapter.empty_label = course.chapters.defer("body"), "None"
        templates.queryset = course.templates.annotate(
            is_chosen=Q(pk__in=self.initial["templates"])
        ).order_by("-is_chosen", "pk")

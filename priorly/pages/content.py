"""A course's chapters and files, and taking them in and out."""

from hashlib import sha256

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from courses.models import Chapter, Course
from engine.errors import InputError
from engine.files import content_of
from exercises.actions.chapters import delete_chapter, move_chapter, save_chapter
from exercises.actions.uploading import save_file
from exercises.content import chapter_text
from exercises.content.exporting import export_course
from exercises.content.importing import import_course
from exercises.content.packing import read_zip, write_zip
from exercises.history import difference
from exercises.models import CourseFile
from priorly import access
from priorly.downloads import download
from priorly.pages import Request
from priorly.pages.learning import shown_passages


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


def uploaded(request: Request, course: Course) -> CourseFile:
    if (file := request.FILES.get("file")) is None:
        raise InputError("Choose a file first.")
    return save_file(course, file.name or "", content_of(file))


def contents(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    if request.method == "POST":
        try:
            if (file := request.FILES.get("file")) is None:
                raise InputError("Choose a zip file first.")
            import_course(course, read_zip(file), request.user)
            messages.success(request, "The content is imported.")
        except InputError as error:
            messages.error(request, f"Nothing was imported. {error}")
        return redirect("contents", course.pk)
    chapters = course.chapters.defer("body").prefetch_related("assignments")
    return render(request, "teaching/contents.html", {"course": course, "chapters": chapters})


@require_safe
def export(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    return download(write_zip(export_course(course)), course.title, "zip")


@require_safe
def picture(request: Request, course_id: int, name: str) -> HttpResponse:
    file = access.membership(request.user, course_id).course.files.filter(name=name).last()
    if file is None or not file.media_type:
        raise Http404
    return HttpResponse(
        bytes(file.content), file.media_type, headers={"Cache-Control": "private, max-age=300"}
    )


def new_chapter(request: Request, course_id: int) -> HttpResponse:
    return _editor(request, Chapter(course=access.taught_course(request.user, course_id)))


def edit_chapter(request: Request, chapter_id: int) -> HttpResponse:
    return _editor(request, access.taught_chapter(request.user, chapter_id))


@require_POST
def arrange_chapter(request: Request, chapter_id: int) -> HttpResponse:
    chapter = access.taught_chapter(request.user, chapter_id)
    if "delete" in request.POST:
        delete_chapter(chapter)
    else:
        move_chapter(chapter, chapter.number + (1 if "down" in request.POST else -1))
    return redirect("contents", chapter.course_id)


def _editor(request: Request, chapter: Chapter) -> HttpResponse:
    stored, post = chapter_text(chapter), request.POST.copy()
    context = {
        "course": chapter.course,
        "chapter": chapter,
        "seen": sha256(stored.encode()).hexdigest(),
    }
    try:
        if "upload" in post:
            added = f"![Describe the picture]({uploaded(request, chapter.course)})"
            post["body"] = f"{post.get('body', '').rstrip()}\n\n{added}\n"
    except InputError as error:
        messages.error(request, str(error))
    context["form"] = form = ChapterForm(post or None, instance=chapter)
    try:
        if form.is_valid() and "save" in post:
            if post.get("seen") == context["seen"]:
                return redirect("chapter", save_chapter(chapter).pk)
            context["difference"] = difference(stored, chapter_text(chapter))
        elif post:
            context["seen"] = post.get("seen", "")
        context["passages"] = shown_passages(request, chapter)
    except (InputError, ValidationError) as error:
        context["error"] = error
    return render(
        request, f"teaching/{'chapter_preview' if request.htmx else 'chapter'}.html", context
    )

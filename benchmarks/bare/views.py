from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from benchmarks.bare.models import Answer, Question, Verdict, Work


@login_required
def submit(request: HttpRequest, work_id: int) -> HttpResponse:
    """The session and the user, two reads, three writes and a claim in two commits, and 30 rows."""
    work = Work.objects.get(pk=work_id)
    question = Question.objects.get(pk=work.question_id)
    with transaction.atomic():
        answer = Answer.objects.create(work=work, text=request.POST.dict())
    with transaction.atomic():
        Answer.objects.filter(pk=answer.pk, is_claimed=False).update(is_claimed=True)
        Verdict.objects.create(answer=answer, steps=answer.text)
        work.score = str(answer.pk)
        work.save(update_fields=["score"])
    rows = [{"label": f"Step {n}", "text": question.text, "score": work.score} for n in range(30)]
    return render(request, "bare.html", {"rows": rows})


urlpatterns = [
    path("healthz", lambda request: HttpResponse("ok"), name="home"),
    path("work/<int:work_id>/", submit),
]

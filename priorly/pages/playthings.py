from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from courses.models import User
from exercises.playthings import PLAYTHINGS, Plaything
from exercises.playthings.controls import Controls
from exercises.sittings import test_under_way
from priorly.pages import Request


def shown(plaything: Plaything, user: User, controls: Controls) -> dict[str, Any]:
    """What the plaything's template needs. It is put away during a test, which it might solve."""
    test = test_under_way(user)
    return {
        "plaything": plaything,
        "test": test,
        "state": None if test else plaything.show(controls),
    }


@require_safe
def play(request: Request, name: str) -> HttpResponse:
    if name not in PLAYTHINGS:
        raise Http404
    context = {"play": shown(PLAYTHINGS[name], request.user, request.GET.dict())}
    return render(request, f"playthings/{'frame' if request.htmx else 'page'}.html", context)

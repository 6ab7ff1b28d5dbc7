"""What a person is told when the site fails, and what the log may say of it."""

import logging
import re
import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

_SECRET_PATH = re.compile(r"(/(?:setup|password/choose|lti/(?:pick|enter|register))/)[^/\s]+")
_CAUSES = {
    "locked": "The database is busy",
    "full|No space|disk I/O": "The server cannot write to its disk, which may be full",
    "": "The database cannot be reached",
}


def server_error(request: HttpRequest) -> HttpResponse:
    """It uses no database, and gives back what was typed."""
    error, status, cause = sys.exception(), 500, "The site met a fault of its own"
    if isinstance(error, OperationalError):
        status = 503
        cause = next(text for sign, text in _CAUSES.items() if re.search(sign, str(error)))
    message = f"{cause}, so this may not have been saved. Please try again."
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, "text/plain", status)
    posted = [(name, text) for name, texts in request.POST.lists() for text in texts]
    can_resend = posted and not request.FILES and not any("password" in n for n, _ in posted)
    context = {
        "message": message,
        "posted": can_resend and posted,
        "action": request.get_full_path(),
    }
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(render_to_string("500.html", context), status=status, headers=headers)


class WithoutSecrets(logging.Formatter):
    """Some links are as good as a password."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"\1…", super().format(record))

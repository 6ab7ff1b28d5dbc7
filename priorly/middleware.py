from collections.abc import Callable

from django.contrib.auth.middleware import LoginRequiredMiddleware, get_user
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from exercises.sittings import PutAway


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a signed-in person, unless its view says otherwise."""

    def process_request(self, request: HttpRequest) -> None:
        """The user is always needed, and a lazy stand-in slows each use of them."""
        request.user = get_user(request)

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseBase:
        if "HX-Request" in request.headers:
            # Reloading leads to the sign-in page and back, not to a form inside a fragment.
            return HttpResponseClientRefresh()
        return super().handle_no_permission(request, view_func)


class PutAwayMiddleware(MiddlewareMixin):
    """Any page of a problem can be put away, so it is explained here once."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, PutAway):
            return None
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        return render(request, "put_away.html", {"reason": error, "test": error.test}, status=409)

"""The pages. Each view fetches through `access`, calls an action, and renders a template."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from courses.errors import Refused
from courses.models import User
from engine.errors import InputError

ROWS_ON_A_PAGE = 50


class Request(HttpRequest):
    """A request that has passed the middleware, and so comes from someone signed in."""

    user: User
    htmx: HtmxDetails


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """What an action objects to goes at the top of the next page."""
    try:
        yield
    except (Refused, InputError) as refusal:
        messages.error(request, str(refusal))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int = ROWS_ON_A_PAGE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))

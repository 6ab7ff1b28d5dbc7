"""The REST API. It fetches through `access` and calls the same actions as the pages."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from rest_framework.decorators import api_view
from rest_framework.request import Request as AnyRequest
from rest_framework.serializers import BaseSerializer

from courses.models import User

ROWS_ON_A_PAGE = 200


class Request(AnyRequest):
    """A request that has passed the permission check, and so comes from someone signed in."""

    user: User


def endpoint(*methods: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """DRF's `api_view`, typed for views that take a signed-in request."""
    return api_view(methods)


def read(serializer: type[BaseSerializer[Any]], request: AnyRequest, **options: Any) -> Any:
    """The request's body, checked against the serializer."""
    body = serializer(data=request.data, **options)
    body.is_valid(raise_exception=True)
    return body.validated_data


def read_query(serializer: type[BaseSerializer[Any]], request: AnyRequest) -> Any:
    query = serializer(data=request.query_params)
    query.is_valid(raise_exception=True)
    return query.validated_data


def change(row: Model, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(row, name, value)


def page_of(rows: QuerySet[Any], number: int) -> list[Any]:
    """Empty past the last page."""
    pages = Paginator(rows, ROWS_ON_A_PAGE)
    return list(pages.page(number)) if number <= pages.num_pages else []

"""The pages. Each view fetches through `access`, calls an action, and renders a template."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from courses.models import User


class Request(HttpRequest):
    """A request that has passed the middleware, and so comes from someone signed in."""

    user: User
    htmx: HtmxDetails

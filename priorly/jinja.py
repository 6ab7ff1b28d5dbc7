"""The parts of a problem are Jinja templates, which render four times as fast as Django's."""

from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.urls import reverse
from jinja2 import ChainableUndefined, Environment

from priorly.templatetags import grading, typesetting


@lru_cache(maxsize=4096)
def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    options["undefined"] = ChainableUndefined
    made = Environment(**options)
    made.filters |= typesetting.register.filters | grading.register.filters
    made.filters["runs"] = lambda rows, name: groupby(rows, attrgetter(name))
    made.globals["url"] = _url
    return made

"""Each module here is one kind of problem, named after the module and found automatically."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from engine.templates.kind import Kind


@cache
def kinds() -> dict[str, type[Kind]]:
    found = {}
    for module in iter_modules(__path__):
        members = vars(import_module(f"{__name__}.{module.name}")).values()
        [found[module.name]] = (
            member
            for member in members
            if isinstance(member, type)
            and issubclass(member, Kind)
            and member.__module__.endswith(f".kinds.{module.name}")
        )
    return found

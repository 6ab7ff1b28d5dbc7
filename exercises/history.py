"""How one version of a template differs from another."""

from dataclasses import dataclass
from difflib import unified_diff

from exercises.models import ProblemTemplate, TemplateVersion


@dataclass(frozen=True, slots=True)
class Revision:
    version: TemplateVersion
    difference: list[str]


def difference(old: str, new: str) -> list[str]:
    """Lines that start with +, - or a space, and "…" where unchanged ones are left out."""
    lines = list(unified_diff(old.splitlines(), new.splitlines(), n=2, lineterm=""))[3:]
    return ["…" if line.startswith("@@") else line for line in lines]


def history(template: ProblemTemplate) -> list[Revision]:
    """The newest first."""
    versions = list(template.versions.select_related("author").order_by("number"))
    earlier = ["", *(version.source for version in versions)]
    return [
        Revision(v, difference(old, v.source)) for old, v in zip(earlier, versions, strict=False)
    ][::-1]

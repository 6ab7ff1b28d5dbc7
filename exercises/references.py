"""Finds the passage of a chapter that explains a problem or a mistake, with no author's help."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from courses.models import Chapter
from engine.problems.problem import Problem
from exercises.models import Item

_HEADING = re.compile(r"^## +(.+)\n", re.MULTILINE)
_HEADING_WEIGHT = 4
_EMPHASIS_WEIGHT = 6
_EXAMPLE_BONUS = 1.3


@dataclass(frozen=True, slots=True)
class Reference:
    chapter: Chapter
    heading: str


def passage_about(
    chapters: Sequence[Chapter], item: Item, problem: Problem, emphasis: str = ""
) -> Reference | None:
    """The section that the problem names, or whose words are most like its own, by tf-idf.

    It lies in the item's chapter, if there is one. The words in `emphasis` count extra, and so
    does a section with an example of the same kind.
    """
    sections = {
        Reference(chapter, heading): section
        for chapter in chapters
        for heading, section in _sections(chapter.body).items()
    }
    for reference in sections:
        if problem.passage and reference.heading.casefold() == problem.passage.casefold():
            return reference
    having = Counter(stem for counts, _ in sections.values() for stem in counts)
    rarity = {stem: math.log((len(sections) + 1) / count) for stem, count in having.items()}
    teaching = [f"{step.about} {step.hint} {step.why}" for step in problem.steps.values()]
    kind = item.template.version.kind
    words = [problem.question or problem.text, problem.explanation, *teaching]
    options = (option for step in problem.steps.values() for option in getattr(step, "options", ()))
    words += [f"{option.text} {option.message}" for option in options]
    words += [f"{item.template.name} {kind} {emphasis}"] * _EMPHASIS_WEIGHT
    wanted = _weights(Counter(_stems(" ".join(words))), rarity)

    def fit(reference: Reference) -> float:
        counts, kinds = sections[reference]
        weights = _weights(counts, rarity)
        shared = sum(weight * weights.get(stem, 0) for stem, weight in wanted.items())
        return shared / (math.hypot(*weights.values()) or 1) * _EXAMPLE_BONUS ** (kind in kinds)

    own = [found for found in sections if found.chapter.pk == item.assignment.chapter_id]
    return max(own or sections, key=fit, default=None)


def _weights(counts: Counter[str], rarity: dict[str, float]) -> dict[str, float]:
    return {stem: math.log1p(count) * rarity.get(stem, 0) for stem, count in counts.items()}


@lru_cache(maxsize=64)
def _sections(body: str) -> dict[str, tuple[Counter[str], list[str]]]:
    """A chapter with no headings is one section."""
    opening, *parts = _HEADING.split(body)
    return {
        heading: (
            Counter(_stems(heading) * _HEADING_WEIGHT + _stems(text)),
            re.findall(r"^kind: *(\w+)", text, re.MULTILINE),
        )
        for heading, text in list(zip(parts[::2], parts[1::2], strict=True)) or [("", opening)]
    }


def _stems(text: str) -> list[str]:
    return [word[:6].removesuffix("s") for word in re.findall(r"[^\W\d_]{3,}", text.casefold())]

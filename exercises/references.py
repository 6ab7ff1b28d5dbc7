"""Finds the passage of a chapter that explains a problem or a mistake, with no author's help."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from django.utils.text import slugify

from courses.models import Chapter

_HEADING = re.compile(r"^## +(.+)\n", re.MULTILINE)
_HEADING_WEIGHT = 3
_EXAMPLE_BONUS = 4


@dataclass(frozen=True, slots=True)
class Reference:
    chapter: Chapter
    heading: str

    @property
    def anchor(self) -> str:
        return self.heading and anchor_of(self.heading)


def anchor_of(heading: str) -> str:
    """Prefixed, so that no heading can take an id that the page needs."""
    return "on-" + slugify(re.sub(r"\$[^$]*\$", "", heading), allow_unicode=True)


def passage_about(chapter: Chapter, kind: str, words: str) -> Reference:
    """The section with most of the words that few others have. An example of the kind helps."""
    sections = _sections(chapter.body)
    wanted = set(_stems(words))
    rarity = {
        stem: math.log(len(sections) / having)
        for stem in wanted
        if (having := sum(stem in counts for counts, _ in sections.values()))
    }

    def fit(heading: str) -> float:
        counts, kinds = sections[heading]
        shared = sum(weight * math.log1p(counts[stem]) for stem, weight in rarity.items())
        return shared + _EXAMPLE_BONUS * (kind in kinds)

    return Reference(chapter, max(sections, key=fit, default=""))


@lru_cache(maxsize=64)
def _sections(body: str) -> dict[str, tuple[Counter[str], list[str]]]:
    parts = _HEADING.split(body)
    return {
        heading: (
            Counter(_stems(heading) * _HEADING_WEIGHT + _stems(text)),
            re.findall(r"^kind: *(\w+)", text, re.MULTILINE),
        )
        for heading, text in zip(parts[1::2], parts[2::2], strict=True)
    }


def _stems(text: str) -> list[str]:
    return [word[:6] for word in re.findall(r"[^\W\d_]{4,}", text.casefold())]

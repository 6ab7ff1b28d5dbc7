"""Splits a chapter into prose, worked examples and playthings. The engine computes every figure.

A fenced block that opens with `example NAME` holds a template, and is shown solved. One that
opens with `numbers NAME` is not shown. The prose can quote either, as `{{ NAME.posterior }}`.
An empty one that opens with `play NAME` stands for that plaything.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import zip_longest

from engine.errors import InputError, unknown
from engine.problems.problem import Problem
from engine.templates.fields import Amount
from engine.templates.placeholders import fill
from engine.templates.template import Template
from exercises.playthings import PLAYTHINGS, Plaything

type Passage = str | Problem | Plaything

MOST_BLOCKS = 30
_BLOCK = re.compile(
    r"^```(example|numbers|play) (\w+)\n((?:(?!^```).)*+)^```$", re.MULTILINE | re.DOTALL
)


@lru_cache(maxsize=64)
def passages(body: str) -> list[Passage]:
    """An error has the line of the chapter's text on which it lies."""
    blocks = list(_BLOCK.finditer(body))
    if len(blocks) > MOST_BLOCKS:
        raise InputError(f"A chapter can have {MOST_BLOCKS} examples and playthings.")
    shown: list[Passage | None] = []
    names: dict[str, Amount] = {}
    for block in blocks:
        use, name, source = block.groups()
        with _from_line(body.count("\n", 0, block.start()) + 1):
            if use == "play":
                if name not in PLAYTHINGS:
                    raise InputError(unknown("plaything", name, PLAYTHINGS))
                shown.append(PLAYTHINGS[name])
                continue
            problem = Template.from_yaml(source).draw(0).problem
        names |= {f"{name}.{key}": Amount(value) for key, value in problem.values.items()}
        shown.append(problem if use == "example" else None)
    prose = [fill(text.strip(), names) for text in _BLOCK.split(body)[::4]]
    return [part for pair in zip_longest(prose, shown) for part in pair if part]


@contextmanager
def _from_line(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.message, line=line + (error.line or 0)) from None

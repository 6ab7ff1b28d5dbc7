"""Splits a chapter into prose, worked examples and playthings. The engine computes every figure.

A fenced block that opens with `example NAME` holds a template, and is shown solved. One that
opens with `numbers NAME` is not shown. The prose can quote either, as `{{ NAME.posterior }}`.
An empty one that opens with `play NAME` stands for that plaything.
"""

import re
from functools import lru_cache

from engine.errors import InputError, unknown
from engine.problems.problem import Problem
from engine.templates.fields import Amount
from engine.templates.placeholders import fill
from engine.templates.template import Template
from exercises.playthings import PLAYTHINGS, Plaything

Passage = str | Problem | Plaything

_BLOCK = re.compile(r"^```(example|numbers|play) (\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@lru_cache(maxsize=64)
def passages(body: str) -> list[Passage]:
    parts: list[Passage] = []
    names: dict[str, Amount] = {}
    read_to = 0
    for block in _BLOCK.finditer(body):
        use, name, source = block.groups()
        parts.append(body[read_to : block.start()])
        read_to = block.end()
        if use == "play":
            if name not in PLAYTHINGS:
                raise InputError(unknown("plaything", name, PLAYTHINGS))
            parts.append(PLAYTHINGS[name])
            continue
        problem = Template.from_yaml(source).draw(0).problem
        names |= {f"{name}.{key}": Amount(value) for key, value in problem.values.items()}
        if use == "example":
            parts.append(problem)
    parts.append(body[read_to:])
    return [
        fill(part.strip(), names) if isinstance(part, str) else part
        for part in parts
        if not isinstance(part, str) or part.strip()
    ]

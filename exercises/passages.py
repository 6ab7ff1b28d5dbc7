"""Splits a chapter into prose and worked examples, with every figure computed by the engine.

A fenced block that opens with `example NAME` holds a template, and is shown solved. One that
opens with `numbers NAME` is not shown. The prose can quote either, as `{{ NAME.posterior }}`.
"""

import re
from functools import lru_cache

from engine.problems.problem import Problem
from engine.templates.fields import Amount
from engine.templates.placeholders import fill
from engine.templates.template import Template

_BLOCK = re.compile(r"^```(example|numbers) (\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@lru_cache(maxsize=64)
def passages(body: str) -> list[str | Problem]:
    parts: list[str | Problem] = []
    names: dict[str, Amount] = {}
    read_to = 0
    for block in _BLOCK.finditer(body):
        use, name, source = block.groups()
        problem = Template.from_yaml(source).draw(0).problem
        names |= {f"{name}.{key}": Amount(value) for key, value in problem.values.items()}
        parts.append(body[read_to : block.start()])
        if use == "example":
            parts.append(problem)
        read_to = block.end()
    parts.append(body[read_to:])
    return [
        part if isinstance(part, Problem) else fill(part.strip(), names)
        for part in parts
        if isinstance(part, Problem) or part.strip()
    ]

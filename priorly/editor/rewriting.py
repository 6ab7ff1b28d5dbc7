"""Writes the form's data back as YAML, with no loss of the author's comments."""

import re
from itertools import pairwise
from typing import Any

from engine.errors import InputError
from engine.templates.documents import read_yaml, write_yaml

_COMMENT = re.compile(r"(?:^|\s)(#.*)")


def rewritten(source: str, data: dict[str, Any]) -> str:
    """A key that is unchanged keeps its lines. The comments of any other go above it."""
    lines = source.splitlines()
    try:
        old = read_yaml(source)
        starts = [_with_comments_above(old.lines[key,] - 1, lines) for key in old.data]
        kept = {
            key: _block(lines[start:end], key, old.data[key], data)
            for key, (start, end) in zip(old.data, pairwise([*starts, len(lines)]), strict=True)
        }
        added = [write_yaml({key: data[key]}) for key in data if key not in kept]
        text = "".join([*(f"{line}\n" for line in lines[: starts[0]]), *kept.values(), *added])
        if read_yaml(text).data == read_yaml(write_yaml(data)).data:
            return text
    except InputError, LookupError, TypeError:
        pass  # It is not laid out a key at a time, as when it is all on one line.
    return "".join(f"{line}\n" for line in lines if line.startswith("#")) + write_yaml(data)


def _with_comments_above(start: int, lines: list[str]) -> int:
    while start and lines[start - 1].startswith("#"):
        start -= 1
    return start


def _block(lines: list[str], key: str, before: object, data: dict[str, Any]) -> str:
    if data.get(key) == before:
        return "".join(f"{line}\n" for line in lines)
    found = (comment[1] for comment in map(_COMMENT.search, lines) if comment)
    comments = [f"{one}\n" for one in found if one.rstrip("'\"") not in str(before)]
    return "".join(comments) + (write_yaml({key: data[key]}) if key in data else "")

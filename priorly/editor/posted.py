"""Reads a template's data back from the form, and makes the change that a button asks for."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from engine.errors import InputError
from engine.templates.documents import DEEPEST_NESTING, read_yaml
from priorly.editor import numbers

_INPUT = re.compile(r"(text|number|texts|numbers|yaml|key|mapping|list):(\[.*\])")


class _Branch(dict[Any, Any]):
    """A list or mapping being read. `names` has each row's key, and `stays` keeps it if empty."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.stays: type | None = None


def posted_data(post: Mapping[str, Any]) -> dict[str, Any]:
    root = _Branch()
    for name in post:
        found = _INPUT.fullmatch(unquote(name))
        if not found or not (path := _path(found[2])):
            continue
        branch, typed = root, str(post[name]).replace("\r\n", "\n").strip()
        for part in path[:-1]:
            branch = _branch(branch, part)
        if found[1] == "key":
            branch.names[path[-1]] = typed
            branch.setdefault(path[-1], "")
        elif found[1] in ("mapping", "list"):
            _branch(branch, path[-1]).stays = dict if found[1] == "mapping" else list
        else:
            branch[path[-1]] = _value(found[1], typed)
    data = _settled(root)
    return data if isinstance(data, dict) else {}


def edit(data: dict[str, Any], button: str, drawn: Mapping[str, Any]) -> None:
    """`add` lengthens a list, `start` begins a mapping, and `fix` takes what the preview drew."""
    action, _, written = button.partition(":")
    if action == "fix" and not any(data.get(key) for key in ("story", "title", "text")):
        data["story"] = drawn.get("story", "")  # The drawn names belong to it.
    with suppress(LookupError, TypeError, AttributeError, ValueError):
        *parents, last = _path(written)
        holder: Any = data
        for part in parents:
            holder = holder[part] if isinstance(holder, list) else holder.setdefault(part, {})
            drawn = drawn[part] if action == "fix" else drawn
        if action == "remove":
            del holder[last]
        elif action == "fix":
            holder[last] = json.loads(json.dumps(drawn[last]), parse_int=str, object_hook=_loosened)
        elif action == "start":
            holder[last] = {}
        elif action in ("add", "add-row"):
            holder.setdefault(last, []).append({} if action == "add" else [])


def _loosened(part: dict[str, Any]) -> dict[str, Any]:
    """A node whose rows end in `rest`, so that they still sum to 1 after a change."""
    if isinstance(rows := part.get("table"), list):
        part["table"] = [[*row[:-1], "rest"] for row in rows]
    return part


def _path(written: str) -> list[Any]:
    try:
        path = json.loads(written[:2000])
    except ValueError, RecursionError:
        return []
    is_plain = isinstance(path, list) and all(isinstance(part, str | int) for part in path)
    return path if is_plain and len(path) < DEEPEST_NESTING else []


def _branch(parent: _Branch, part: Any) -> _Branch:
    if not isinstance(branch := parent.get(part), _Branch):
        branch = parent[part] = _Branch()
    return branch


def _value(sort: str, typed: str) -> Any:
    if sort == "yaml":
        try:
            return read_yaml(typed).data or ""
        except InputError:
            return typed
    read = numbers.read if sort.startswith("number") else str
    if sort.endswith("s"):
        return [read(item.strip()) for item in re.split(r"[,;\t]", typed) if item.strip()] or ""
    return read(typed)


def _settled(value: Any) -> Any:
    """Plain lists and mappings, with "" for whatever is empty."""
    if not isinstance(value, _Branch):
        return value
    parts = {key: _settled(part) for key, part in value.items()}
    if value.stays is list or any(isinstance(key, int) for key in parts):
        items = list(parts.values())
        return items if value.stays or any(item != "" for item in items) else ""
    mapping = {}
    for key, part in parts.items():
        name = value.names.get(key, key)
        if part != "" or value.names.get(key):
            while not name or name in mapping:
                name += "_"  # Neither of two rows with one name may be lost.
            mapping[name] = part
    return mapping if mapping or value.stays else ""

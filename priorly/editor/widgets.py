"""Turns a kind's schema and a template's data into the fields of a form."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from engine.errors import Path
from engine.templates.documents import write_yaml
from engine.templates.schema import Schema
from priorly.editor import Sort, input_name, numbers
from priorly.editor.grids import Grid, grid_for


@dataclass
class Widget:
    """`place` is where its value lies in the data, and `name` where it lies in the form."""

    type: str
    label: str
    place: Path
    name: str = ""
    value: str = ""
    help: str = ""
    placeholder: str = ""
    choices: Sequence[str] = ()
    parts: list[Widget] = field(default_factory=list)
    key: Widget | None = None
    buttons: dict[str, str] = field(default_factory=dict)
    grid: Grid | None = None
    is_open: bool = True

    @property
    def id(self) -> str:
        return "f" + sha256(repr((self.name, self.place)).encode()).hexdigest()[:10]

    @property
    def where(self) -> str:
        return json.dumps(self.place)

    def offer(self, label: str, action: str) -> None:
        self.buttons[label] = f"{action}:{self.where}"

    def walk(self) -> list[Widget]:
        return [self, *(found for part in self.parts for found in part.walk())]


@dataclass
class FormBuilder:
    """`suggestions` has likely keys for some mappings, and `files` the uploaded networks."""

    data: dict[str, Any]
    suggestions: Mapping[str, Sequence[str]]
    files: Sequence[str]

    def fields(
        self, schema: Schema, value: dict[str, Any], place: Path, path: Path
    ) -> list[Widget]:
        widgets = []
        for key in {**schema["properties"], **value}:
            part = schema["properties"].get(key, {})
            label = key.replace("_", " ").capitalize()
            widget = Widget("", label, (*place, key), help=part.get("description", ""))
            if grid := grid_for(schema["title"], key, value, self.data, (*path, key)):
                widget.type, widget.grid = "grid", grid
            else:
                self._fill(widget, part, value.get(key, ""), (*path, key))
                is_written_out = widget.type in ("group", "rows") and value.get(key, "") != ""
                if (
                    is_written_out
                    and not widget.buttons.get("Remove")
                    and key not in schema.get("required", ())
                ):
                    widget.offer("Clear", "remove")
            widgets.append(widget)
        return widgets

    def _fill(self, widget: Widget, schema: Schema, value: Any, path: Path) -> None:
        branches = [schema] if "format" in schema else schema.get("anyOf", [schema])
        branch = _fitting(branches, value)
        value = _in_long_form(branch, value)
        default = schema.get("default", "")
        widget.placeholder = (
            ", ".join(default) if isinstance(default, list) else str(default).lower()
        )
        filled = branch is not None and {"object": self._mapping, "array": self._list}.get(
            str(branch.get("type")), self._scalar
        )(widget, branch, value, path)
        if not filled:  # Whatever the form has no place for is kept as YAML.
            self._input(
                widget, "yaml", "yaml", path, write_yaml(value).removesuffix("...\n").strip()
            )
        elif len(branches) > 1 and branch is not branches[-1 if _is_scalar(branches[0]) else 0]:
            widget.offer("Fill in from the preview", "fix")

    def _input(self, widget: Widget, type: str, sort: Sort, path: Path, value: str | None) -> bool:
        widget.type, widget.name, widget.value = type, input_name(sort, path), value or ""
        return value is not None

    def _scalar(self, widget: Widget, schema: Schema, value: Any, path: Path) -> bool:
        if schema.get("format") == "number":
            return self._input(widget, "number", "number", path, numbers.shown(value))
        if not schema or not isinstance(value, str):
            return False
        choices = ["true", "false"] if schema.get("type") == "boolean" else schema.get("enum")
        choices = self.files if schema.get("format") == "file" else choices
        if choices is not None:
            widget.choices = list(dict.fromkeys([*map(str, choices), *filter(None, [value])]))
            return self._input(widget, "choice", "text", path, value)
        is_prose = schema.get("format") == "prose" or "\n" in value
        return self._input(
            widget,
            "hidden" if "const" in schema else "prose" if is_prose else "text",
            "text",
            path,
            value,
        )

    def _list(self, widget: Widget, schema: Schema, value: Any, path: Path) -> bool:
        items, inner = value or [], schema["items"]
        if not isinstance(items, list):
            return False
        if _is_scalar(inner):
            is_number = inner.get("format") == "number"
            texts = [numbers.shown(item) if is_number else item for item in items]
            fits = all(
                isinstance(text, str) and text and not set(text) & set(",;\t") for text in texts
            )
            joined = ", ".join(map(str, texts)) if fits else None
            return self._input(widget, "text", "numbers" if is_number else "texts", path, joined)
        widget.type = "rows"
        for index, item in enumerate(items):
            row = Widget("", row_label(widget.label, index).capitalize(), (*widget.place, index))
            self._fill(row, inner, item, (*path, index))
            row.name = row.name or input_name("mapping", (*path, index))
            row.offer("Remove", "remove")
            widget.parts.append(row)
        widget.offer("Add", "add" if inner["type"] == "object" else "add-row")
        return True

    def _mapping(self, widget: Widget, schema: Schema, value: Any, path: Path) -> bool:
        if not isinstance(value or {}, dict):
            return False
        if "properties" in schema:
            widget.type, widget.is_open = "group", value != ""
            if "short_form" in schema and "file" not in schema["properties"]:
                if value == "":
                    widget.offer("Use this", "start")
                    return True
                widget.name = input_name("mapping", path)
            widget.parts = self.fields(schema, value or {}, widget.place, path)
            return True
        [inner] = (
            [schema["additionalProperties"]]
            if "additionalProperties" in schema
            else schema["patternProperties"].values()
        )
        widget.type = "rows"
        for index, (key, item) in enumerate([*(value or {}).items(), ("", "")]):
            slot = (*path, f"#{index}")
            row = Widget("", key or "New", (*widget.place, key))
            row.key = Widget("text", "Name", row.place, input_name("key", slot), key)
            row.key.placeholder = "Name"
            row.key.choices = self.suggestions.get(str(widget.place[-1]), ())
            if key or "properties" not in inner:
                self._fill(row, inner, item or ({} if "properties" in inner else ""), slot)
            if key:
                row.offer("Remove", "remove")
            else:
                row.offer("Add", "keep")
            widget.parts.append(row)
        return True


def row_label(label: str, index: int) -> str:
    singular = {"network": "variable", "table": "row"}.get(label.lower(), label.removesuffix("s"))
    return f"{singular} {index + 1}"


def _is_scalar(schema: Schema) -> bool:
    return schema.get("type") not in ("object", "array")


def _fitting(branches: Sequence[Schema], value: Any) -> Schema | None:
    """The branch of a union that has the value's shape."""
    if len(branches) == 1:
        return branches[0]
    is_scalar = isinstance(value, str) or numbers.shown(value) is not None
    shape = "array" if isinstance(value, list) else "object"
    fitting = [b for b in branches if (_is_scalar(b) if is_scalar else b.get("type") == shape)]
    return next(iter(fitting or [b for b in branches if is_scalar and "properties" in b]), None)


def _in_long_form(schema: Schema | None, value: Any) -> Any:
    if not schema or "short_form" not in schema or not isinstance(value, str) or not value:
        return value
    if schema["type"] == "array":
        return [value]
    return {key: value for key in ("file", "text") if key in schema["properties"]}

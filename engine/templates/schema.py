"""The JSON Schema of templates: for editors of YAML, and for the site's own form.

A part's docstring describes its keys, each on a line that starts with the key and a colon.
"""

import re
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from engine.kinds import kinds
from engine.templates.fields import DRAWN_NUMBER

type Schema = dict[str, Any]


class _AsYamlIsWritten(GenerateJsonSchema):
    """Other readers of YAML take 0.1 and true for more than text, so the schema must allow both."""

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def int_schema(self, schema: Any) -> JsonSchemaValue:
        return {"format": "number", "anyOf": [super().int_schema(schema), DRAWN_NUMBER]}

    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": [self.generate_inner(choice) for choice in schema["choices"].values()]}

    def is_instance_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": "string", "format": "file"}

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        found, default = self.generate_inner(schema["schema"]), schema.get("default")
        shown = default if isinstance(default, bool | int | list) else str(default)
        return found if default in (None, [], {}) else found | {"default": shown}

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        found, described = super().model_schema(schema), _descriptions(schema["cls"])
        found["description"] = (schema["cls"].__doc__ or "").partition("\n")[0]
        for key, part in found["properties"].items():
            part.pop("title", None)
            part.update({"description": described[key]} if key in described else {})
        return found


def _descriptions(part: type[BaseModel]) -> dict[str, str]:
    docstrings = "\n".join(vars(base).get("__doc__") or "" for base in reversed(part.__mro__[:-2]))
    lines = re.findall(r"^([a-z_]+): (.+(?:\n +\S.*)*)", docstrings, re.MULTILINE)
    return {key: " ".join(text.split()) for key, text in lines}


@cache
def kind_schema(name: str) -> Schema:
    """With every part written out in place."""
    schema = kinds()[name].model_json_schema(schema_generator=_AsYamlIsWritten)
    parts = schema.pop("$defs", {})

    def in_place(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(in_place, value))
        if not isinstance(value, dict):
            return value
        own = {key: in_place(part) for key, part in value.items() if key != "$ref"}
        return in_place(parts[value["$ref"].rpartition("/")[2]]) | own if "$ref" in value else own

    found: Schema = in_place(schema)
    found["properties"]["kind"] = {"const": name}
    if stories := kinds()[name].stories:
        found["properties"]["story"] |= {"enum": list(stories)}
    return found


def template_schema() -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Priorly template",
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": list(kinds())}},
        "allOf": [
            {"if": {"properties": {"kind": {"const": name}}}, "then": _lenient(kind_schema(name))}
            for name in kinds()
        ],
    }


def _lenient(schema: Any) -> Any:
    """Allows the short forms too: one item for a list, rows for a run of numbers, a file's name."""
    if isinstance(schema, list):
        return list(map(_lenient, schema))
    if not isinstance(schema, dict):
        return schema
    found = {key: part if key == "default" else _lenient(part) for key, part in schema.items()}
    if found.get("type") in ("array", "object") and found.get("short_form"):
        short = {"type": found.pop("short_form")}
        return {"anyOf": [found, short], "description": found.get("description", "")}
    return found

"""YAML read as text, lists and mappings, remembering the line of each part.

Every scalar stays text, so `0.10` is never a float and `no` never a truth value.
"""

import re
from dataclasses import dataclass, field
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.resolver import VersionedResolver

from engine.errors import InputError, Path, quoted

LONGEST_DOCUMENT = 200_000
MOST_PARTS = 50_000
DEEPEST_NESTING = 20

_RESOLVER = VersionedResolver()
_FENCE = re.compile(r"\A(\s*)```\w*(.*)^```\s*\Z", re.DOTALL | re.MULTILINE)


@dataclass
class Document:
    data: Any = None
    lines: dict[Path, int] = field(default_factory=dict)

    def line_of(self, path: Path) -> int | None:
        """The line of the part at the path, or of the nearest part that holds it."""
        enclosing = (path[:length] for length in range(len(path), -1, -1))
        return next((self.lines[prefix] for prefix in enclosing if prefix in self.lines), None)


def read_yaml(text: str) -> Document:
    if len(text) > LONGEST_DOCUMENT:
        raise InputError(f"This is longer than {LONGEST_DOCUMENT:,} characters.", line=1)
    # What is copied from a web page brings no-break spaces, and sometimes its code fence.
    text = _FENCE.sub(r"\1\2", text.replace("\u00a0", " "))
    yaml = YAML(typ="base", pure=True)
    yaml.max_depth = DEEPEST_NESTING
    try:
        root = yaml.compose(text)
    except MaxDepthExceededError as error:
        raise _too_deep(error.problem_mark.line + 1) from None
    except MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError("This line holds a control character.", line=line) from None
    document = Document(lines={(): root.start_mark.line + 1 if root else 1})
    document.data = root and _convert(root, (), document.lines)
    return document


def write_yaml(data: Any) -> str:
    """YAML that reads back as the same text, with short lists and mappings on one line."""
    yaml, stream = YAML(typ="safe", pure=True), StringIO()
    yaml.width, yaml.allow_unicode = 100, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.serialize(_as_node(data, depth=0), stream)
    return stream.getvalue()


def _as_node(data: Any, depth: int) -> Node:
    if not isinstance(data, dict | list):
        text = str(data).lower() if isinstance(data, bool) else str(data)
        # With the tag that a reader would guess, 0.1 and true need no quotation marks.
        tag = _RESOLVER.resolve(ScalarNode, text, (bool(text), False))
        # Left to itself, the library writes these beginnings in ways that it cannot read.
        is_awkward = text.startswith((":", "?", " ", "\n"))
        return ScalarNode(tag, text, style='"' if is_awkward else "|" if "\n" in text else None)
    parts = data.values() if isinstance(data, dict) else data
    is_flat = not any(isinstance(part, dict | list) or len(str(part)) > 30 for part in parts)
    if isinstance(data, list):
        items = [_as_node(part, depth + 1) for part in data]
        return SequenceNode("tag:yaml.org,2002:seq", items, flow_style=is_flat)
    pairs = [(_as_node(key, 0), _as_node(part, depth + 1)) for key, part in data.items()]
    return MappingNode("tag:yaml.org,2002:map", pairs, flow_style=is_flat and depth > 0)


def _convert(node: Node, path: Path, lines: dict[Path, int]) -> Any:
    line = lines.setdefault(path, node.start_mark.line + 1)
    # Aliases can make a short text unfold without end, so both limits apply after unfolding.
    if len(path) > DEEPEST_NESTING:
        raise _too_deep(line)
    if len(lines) > MOST_PARTS:
        raise InputError(f"This has more than {MOST_PARTS:,} parts.", line=line)
    if isinstance(node, ScalarNode):
        return _text(node)
    if not isinstance(node, MappingNode):
        return [_convert(item, (*path, index), lines) for index, item in enumerate(node.value)]
    mapping = {}
    for key_node, value in node.value:
        line = key_node.start_mark.line + 1
        if not isinstance(key_node, ScalarNode):
            raise InputError("Text that starts with { or [ needs quotation marks.", line=line)
        key = _text(key_node)
        if (*path, key) in lines:
            raise InputError(f"{quoted(key)} appears twice.", line=line)
        lines[*path, key] = line
        mapping[key] = _convert(value, (*path, key), lines)
    return mapping


def _text(node: ScalarNode) -> str:
    # JSON, which is YAML too, writes an emoji as two escapes that only UTF-16 joins up again.
    text: str = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "")


def _too_deep(line: int) -> InputError:
    return InputError(f"This is nested more than {DEEPEST_NESTING} deep.", line=line)


def _syntax_error(error: MarkedYAMLError, text: str) -> InputError:
    line = (error.problem_mark or error.context_mark).line + 1
    written = "".join(text.splitlines()[line - 1 : line])
    if "\t" in written:
        advice = "Use spaces, not tabs."
    elif "escape" in error.problem:
        advice = "Put LaTeX in single quotation marks, not double."
    else:
        advice = "Check the indentation, and quote any text that holds a colon or starts with {."
    return InputError(f"This is not valid YAML: {error.problem}. {advice}", line=line)

"""A form for any template, made from its kind's schema.

Each input's name says how to read it and where its value belongs, so `posted` needs no schema.
"""

import json
from typing import Literal
from urllib.parse import quote

from engine.errors import Path

type Sort = Literal[
    "text", "number", "texts", "numbers", "yaml", "key", "mapping", "list", "layout"
]


def input_name(sort: Sort, path: Path) -> str:
    """In a path, a whole number is a place in a list, and "#2" the third row of a mapping."""
    # Browsers escape a name's quotation marks in an upload, and Django leaves them escaped.
    return f"{sort}:{quote(json.dumps(path), safe='[],')}"

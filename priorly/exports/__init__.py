"""Problems for use elsewhere: as a question bank for another LMS, or on paper. No database."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.problems.problem import Problem

MOST_VARIANTS = 5000
FORMATS = {"moodle": "Moodle XML", "qti": "Canvas QTI", "pdf": "Paper"}


@dataclass(frozen=True, slots=True)
class Bank:
    """The variants of one template, by seed."""

    name: str
    variants: dict[int, Problem]


class Export(NamedTuple):
    """`losses` say what the format could not carry."""

    content: bytes
    extension: str
    losses: Sequence[str] = ()
    key: bytes = b""

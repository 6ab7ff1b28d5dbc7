"""What a problem shows besides its text, as plain data for a page or a terminal to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal


@dataclass(slots=True)
class Entry:
    """A number in a table, with the name of the given that it holds."""

    text: str
    given: str = ""


@dataclass(slots=True)
class Row:
    headings: Sequence[str]
    entries: Sequence[Entry]
    target: str = ""
    """What a selection calls the row, if it can be picked."""


@dataclass(slots=True)
class Table:
    """`corner` heads the rows' headings and `columns` the entries. Headings are Markdown."""

    type: ClassVar[str] = "table"
    caption: str
    corner: Sequence[str]
    columns: Sequence[str]
    rows: Sequence[Row]


@dataclass(slots=True, frozen=True)
class DiagramNode:
    name: str
    parents: tuple[str, ...]
    role: Literal["query", "evidence", "hidden"] = "hidden"
    note: str = ""


@dataclass(slots=True, frozen=True)
class Diagram:
    type: ClassVar[str] = "diagram"
    nodes: tuple[DiagramNode, ...]

    @property
    def roles(self) -> set[str]:
        """The roles that are marked in the drawing."""
        return {node.role for node in self.nodes if node.role != "hidden"}

    @property
    def description(self) -> str:
        """The diagram as plain sentences."""
        sentences = []
        for node in self.nodes:
            parents = (
                f"depends on {' and '.join(node.parents)}" if node.parents else "has no parents"
            )
            role = {"query": "the query", "evidence": "observed", "hidden": ""}[node.role]
            aside = ", ".join(filter(None, [role, node.note]))
            sentences.append(f"{node.name}{f' ({aside})' if aside else ''} {parents}.")
        return " ".join(sentences)


@dataclass(slots=True)
class Square:
    x: int
    y: int
    region: str = ""
    readings: Sequence[str] = ()
    asked: bool = False
    prior: Entry | None = None


@dataclass(slots=True)
class Grid:
    """Rows of squares, with y = 1 first."""

    type: ClassVar[str] = "grid"
    caption: str
    rows: Sequence[Sequence[Square]]


@dataclass(slots=True)
class Stop:
    """A variable on a path, after the arrow that leads to it or from it."""

    arrow: Literal["", "→", "←"]
    node: DiagramNode
    target: str = ""


@dataclass(slots=True)
class Route:
    name: str
    stops: Sequence[Stop]
    target: str


@dataclass(slots=True)
class Routes:
    """Paths through a network, each straightened out into a row."""

    type: ClassVar[str] = "routes"
    routes: Sequence[Route]


type Figure = Table | Diagram | Grid | Routes

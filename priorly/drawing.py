"""Lays a network out for drawing as SVG."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from fast_sugiyama import from_edges

from engine.graphs import Graph, children, with_ancestors
from engine.problems.figures import Diagram, DiagramNode

type Point = tuple[float, float]
type Vertex = str | tuple[str, int]

_HALF_HEIGHT = 23
_LETTER_WIDTH = 8.2
_ROW_HEIGHT = 76
_GAP = 22
_MARGIN = 6
_ARROW_LENGTH = 10
_SLOPE = 7


@dataclass(frozen=True)
class PlacedNode:
    node: DiagramNode
    x: int
    y: int


@dataclass(frozen=True)
class Arc:
    """Two SVG paths."""

    line: str
    head: str


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    half_width: int
    half_height: int
    nodes: list[PlacedNode]
    arcs: list[Arc]


@lru_cache(maxsize=512)
def lay_out(diagram: Diagram) -> Drawing:
    longest = max(max(len(node.name), len(node.note) - 1) for node in diagram.nodes)
    half_width = max(round(longest * _LETTER_WIDTH / 2) + 16, 30)
    places, routes = _layers(diagram)
    points = {
        vertex: (
            _MARGIN + half_width + column * (2 * half_width + _GAP),
            _MARGIN + _HALF_HEIGHT + row * _ROW_HEIGHT,
        )
        for vertex, (column, row) in places.items()
    }
    centres = [points[node.name] for node in diagram.nodes]
    lines = [_steered([points[vertex] for vertex in r], centres, half_width) for r in routes]
    return Drawing(
        width=round(max(x for x, _ in points.values())) + half_width + _MARGIN,
        height=round(max(y for _, y in points.values())) + _HALF_HEIGHT + _MARGIN,
        half_width=half_width,
        half_height=_HALF_HEIGHT,
        nodes=[PlacedNode(node, *map(round, points[node.name])) for node in diagram.nodes],
        arcs=[_arc(line, half_width) for line in lines],
    )


def _layers(diagram: Diagram) -> tuple[dict[Vertex, Point], list[list[Vertex]]]:
    """Each vertex's column and row, and each arc as the vertices that it passes through.

    A vertex is a node's name, or a bend that the layout adds to steer a long arc round nodes.
    """
    graph = {node.name: node.parents for node in diagram.nodes}
    neighbours = {name: [*graph[name], *below] for name, below in children(graph).items()}
    places: dict[Vertex, Point] = {}
    routes = []
    for name in sorted(graph, key=lambda name: not neighbours[name]):
        if name not in places:
            linked = with_ancestors(neighbours, [name])
            left = max((x + 1 for x, _ in places.values()), default=0)
            found, arcs = _connected_layers({n: graph[n] for n in graph if n in linked})
            places |= {vertex: (left + x, y) for vertex, (x, y) in found.items()}
            routes += arcs
    return places, routes


def _connected_layers(graph: Graph) -> tuple[dict[Vertex, Point], list[list[Vertex]]]:
    """The layout tells its own vertices from ours only within one connected part."""
    names = list(graph)
    arcs = [
        (names.index(parent), child) for child, name in enumerate(names) for parent in graph[name]
    ]
    if not arcs:
        return {names[0]: (0, 0)}, []
    [(positions, _, _, edges)] = from_edges(arcs, vertex_spacing=1)
    found = {int(vertex): point for vertex, point in positions}
    pairs = [(int(tail), int(head)) for tail, head in edges or ()]
    own = {v: names[v] if v < len(names) else (names[0], v) for v in found}
    leftmost, top = min(x for x, _ in found.values()), max(y for _, y in found.values())
    onward = dict(pairs)
    routes = [[*pair] for pair in pairs if pair[0] < len(names)]
    for route in routes:
        while route[-1] >= len(names):
            route.append(onward[route[-1]])
    places = {own[v]: (x - leftmost, top - y) for v, (x, y) in found.items()}
    return places, [[own[vertex] for vertex in route] for route in routes]


def _steered(points: list[Point], nodes: list[Point], half_width: int) -> list[Point]:
    """A shallow stretch would graze a node that it passes, so it keeps between the rows.

    It still slopes, so that two of them cross and do not merge.
    """
    steered, is_curved = points[:1], len(points) > 2
    for (x, y), (next_x, next_y) in pairwise(points):
        left, right = sorted((x, next_x))
        passes = any(left + _GAP < at < right - _GAP and row in (y, next_y) for at, row in nodes)
        if passes and right - left > (2 * half_width + _GAP) * (1.4 if is_curved else 2.1):
            inset, between = math.copysign(half_width, next_x - x), (y + next_y) / 2
            steered += [(x + inset, between - _SLOPE), (next_x - inset, between + _SLOPE)]
        steered.append((next_x, next_y))
    return steered


def _arc(points: list[Point], half_width: int) -> Arc:
    """From the edge of one node to the edge of another, curving at each bend."""
    start = _on_edge(points[0], points[1], half_width, _HALF_HEIGHT)
    tip = x, y = _on_edge(points[-1], points[-2], half_width + 2, _HALF_HEIGHT + 2)
    back = _on_edge(tip, points[-2], _ARROW_LENGTH, _ARROW_LENGTH)
    dx, dy = (back[0] - x) * 0.42, (back[1] - y) * 0.42
    bends = points[1:-1]
    stops = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(bends)] + [back]
    curves = [f"Q{_xy(bend)} {_xy(stop)}" for bend, stop in zip(bends, stops, strict=False)]
    corners = tip, (back[0] - dy, back[1] + dx), (back[0] + dy, back[1] - dx)
    return Arc(
        line=f"M{_xy(start)} " + (" ".join(curves) or f"L{_xy(back)}"),
        head=f"M{' '.join(map(_xy, corners))}z",
    )


def _on_edge(centre: Point, towards: Point, half_width: float, half_height: float) -> Point:
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    reach = math.hypot(dx / half_width, dy / half_height)
    return centre[0] + dx / reach, centre[1] + dy / reach


def _xy(point: Point) -> str:
    return "{:.1f} {:.1f}".format(*point)

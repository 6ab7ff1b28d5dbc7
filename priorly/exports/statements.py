"""A problem's statement as HTML that needs none of the site's style sheets."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from html import escape

from markdown_it import MarkdownIt

from engine.problems.figures import Diagram, Figure, Grid, Routes, Square, Table
from engine.problems.problem import Problem
from engine.problems.steps import Pick
from priorly.drawing import PlacedNode, lay_out
from priorly.markup import markdown_with

_CELL = 'style="border: 1px solid #999; padding: 4px 10px; text-align: center"'


def _as_tex(tex: str, options: dict[str, object]) -> str:
    """Moodle and Canvas both typeset what stands between these signs."""
    return escape(rf"\[{tex.strip()}\]" if options["display_mode"] else rf"\({tex}\)", quote=False)


WITH_TEX = markdown_with(_as_tex)


class Writer:
    """It gathers the `pictures` that it has referred to, by file name."""

    def __init__(self, markdown: MarkdownIt, picture_url: Callable[[str], str]) -> None:
        self.block: Callable[[str], str] = markdown.render
        self.inline: Callable[[str], str] = markdown.renderInline
        self.pictures: dict[str, str] = {}
        self._picture_url = picture_url

    def statement(self, problem: Problem) -> str:
        figures = "".join(map(self._figure, problem.figures))
        return f"{self.block(problem.text)}<div>{figures}</div>{self.block(problem.question)}"

    def pick(self, pick: Pick) -> str:
        return self.inline(f"{pick.group}: {pick.text}" if pick.group else pick.text)

    def _figure(self, figure: Figure) -> str:
        match figure:
            case Table():
                head = [self.inline(text) for text in [*figure.corner, *figure.columns]]
                rows = [
                    [*map(self.inline, row.headings), *(escape(e.text) for e in row.entries)]
                    for row in figure.rows
                ]
                return _table(self.inline(figure.caption), head, rows)
            case Grid():
                head = ["", *(f"<em>x</em> = {square.x}" for square in figure.rows[0])]
                rows = [[f"<em>y</em> = {row[0].y}", *map(_square, row)] for row in figure.rows]
                return _table(escape(figure.caption), head, rows, kind="grid")
            case Routes():
                lines = (
                    f"<strong>{escape(route.name)}</strong>: "
                    + " ".join(
                        escape(
                            f"{s.arrow} {s.node.name}{' (observed)' * (s.node.role == 'evidence')}"
                        )
                        for s in route.stops
                    )
                    for route in figure.routes
                )
                return f"<p>{'<br>'.join(lines)}</p>"
            case Diagram():
                svg = _svg(figure)
                name = f"network-{sha256(svg.encode()).hexdigest()[:12]}.svg"
                self.pictures[name] = svg
                description = escape(f"A Bayesian network. {figure.description}")
                return f'<p><img src="{self._picture_url(name)}" alt="{description}"></p>'


def _table(caption: str, head: list[str], rows: Iterable[list[str]], kind: str = "ruled") -> str:
    heading = "".join(f'<th scope="col" {_CELL}>{text}</th>' for text in head)
    body = "".join(
        f"<tr>{''.join(f'<td {_CELL}>{text}</td>' for text in row)}</tr>" for row in rows
    )
    return (
        f'<table class="{kind}" style="border-collapse: collapse; margin: 1em 0">'
        f"<caption>{caption}</caption><thead><tr>{heading}</tr></thead><tbody>{body}</tbody></table>"
    )


def _square(square: Square) -> str:
    corner = f"{escape(square.region)}{' ?' * square.asked}".strip()
    lines = [corner and f"<strong>{corner}</strong>", *map(escape, square.readings)]
    return "<br>".join(filter(None, [*lines, escape(square.prior.text) if square.prior else ""]))


def _svg(diagram: Diagram) -> str:
    """For a printer too: the query is ringed twice, and what is observed is grey."""
    drawing = lay_out(diagram)

    def node(placed: PlacedNode) -> str:
        role, note = placed.node.role, placed.node.note
        fill = "#d9d9d9" if role == "evidence" else "white"
        rings = "".join(
            f'<ellipse rx="{drawing.half_width - inset}" ry="{drawing.half_height - inset}" '
            f'fill="{fill}" stroke="black" stroke-width="1.2"/>'
            for inset in ([0, 4] if role == "query" else [0])
        )
        lines = (
            [(-2, 15, placed.node.name), (13, 13, note)] if note else [(5, 15, placed.node.name)]
        )
        texts = "".join(
            f'<text y="{y}" font-size="{size}">{escape(t)}</text>' for y, size, t in lines
        )
        return f'<g transform="translate({placed.x} {placed.y})">{rings}{texts}</g>'

    arcs = "".join(
        f'<path d="{arc.line}" fill="none" stroke="black"/><path d="{arc.head}"/>'
        for arc in drawing.arcs
    )
    nodes = "".join(map(node, drawing.nodes))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{drawing.width}" '
        f'height="{drawing.height}" font-family="Libertinus Serif, Georgia, serif" '
        f'text-anchor="middle"><rect width="100%" height="100%" fill="white"/>{nodes}{arcs}</svg>'
    )

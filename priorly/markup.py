"""Markdown with maths, as safe HTML. Raw HTML in the source is shown as text."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from engine.formulas.printing import printed_length

_converter = LatexToMathML(fancy_error=False)

_LONGEST_UNBROKEN = 28
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_INLINE_MATHS = re.compile(r"\$(?=\S)[^$]{1,500}(?<![\s|])\$(?!\d)")
_LATEX_INLINE = re.compile(r"(?<!\\)\\\( ?([^$\n]{1,500}?) ?\\\)")
_LATEX_DISPLAY = re.compile(r"^\\\[\s([^$]{1,2000}?)\s\\\]$", re.MULTILINE)
_TABLE_ROW = re.compile(r"^ *\|.*", re.MULTILINE)
_GROUPS = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
_BRACKETS = {"(": 1, ")": -1}
_RELATIONS = ("=", r"\approx")
# Where a line may break, best first, and whether that includes places inside brackets.
_BREAKS = [
    (_RELATIONS, False),
    (("+",), False),
    ((r"\times", r"\,", "/"), False),
    (("+", r"\mid"), True),
    ((",", r"\times"), True),
]


def _split(tex: str, signs: tuple[str, ...], in_brackets: bool) -> Iterator[str]:
    groups = brackets = start = 0
    for token in _TOKEN.finditer(tex):
        groups += _GROUPS.get(token[0], 0)
        brackets += _BRACKETS.get(token[0], 0)
        is_script = tex[token.start() - 1] in "^_"
        if token[0] in signs and not groups and not is_script and (in_brackets or not brackets):
            cut = token.start() if token[0] in _RELATIONS else token.end()
            # Empty groups keep the space that belongs on each side of an operator.
            yield f"{{}}{tex[start:cut]}{{}}" if start else f"{tex[:cut]}{{}}"
            start = cut
    yield f"{{}}{tex[start:]}" if start else tex


@lru_cache(maxsize=2048)
def _mathml(tex: str, style: str, level: int = 0) -> str:
    """Browsers never break a line inside a formula, so a long one is set in nested pieces."""
    if level == len(_BREAKS) or printed_length(tex) <= _LONGEST_UNBROKEN:
        return _converter.convert_with_local_state(style + tex, displaystyle=False)
    pieces = [_mathml(piece, style, level + 1) for piece in _split(tex, *_BREAKS[level])]
    return pieces[0] if len(pieces) == 1 else "".join(f"<span>{piece}</span>" for piece in pieces)


def _typeset(tex: str, options: dict[str, Any], level: int = 0) -> str:
    try:
        return _mathml(tex.strip(), r"\displaystyle " if options["display_mode"] else "", level)
    except LatexError as error:
        return format_html('<code class="bad-maths" title="{}">{}</code>', error, tex)


def unbroken_mathml(tex: str, options: dict[str, Any]) -> str:
    return _typeset(tex, options, level=len(_BREAKS))


def _respell_maths(state: StateCore) -> None:
    """LaTeX's own brackets become dollars, and the bar in $P(a | b)$ ends no table's cell."""

    def guarded(row: re.Match[str]) -> str:
        return _INLINE_MATHS.sub(lambda maths: re.sub(r"(?<!\\)\|", r"\\|", maths[0]), row[0])

    if "\\(" in state.src or "\\[" in state.src:
        state.src = _LATEX_DISPLAY.sub(r"\n$$\1$$\n", _LATEX_INLINE.sub(r"$\1$", state.src))
    if not state.inlineMode and "|" in state.src:
        state.src = _TABLE_ROW.sub(guarded, state.src)


def _environments_as_maths(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "amsmath":
            token.type = "math_block"


def markdown_with(typeset: Callable[[str, dict[str, Any]], str]) -> MarkdownIt:
    markdown = MarkdownIt("js-default", {"typographer": True}).disable("replacements")
    markdown.core.ruler.before("block", "respell_maths", _respell_maths)
    markdown.use(amsmath_plugin).core.ruler.after("block", "environments", _environments_as_maths)
    # Without spaces or digits beside the dollar signs, "$5 or $10" stays text.
    return markdown.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        renderer=typeset,
    )


def anchor_of(heading: str) -> str:
    """Prefixed, so that no heading can take an id that the page needs."""
    return "on-" + slugify(re.sub(r"\$[^$]*\$", "", heading), allow_unicode=True)


_markdown = markdown_with(_typeset).use(
    anchors_plugin, min_level=2, max_level=2, slug_func=anchor_of
)


@lru_cache(maxsize=2048)
def block_html(source: str) -> SafeString:
    # A wide equation scrolls, which a keyboard can do only if it takes the focus.
    html = _markdown.render(source)
    return SafeString(
        html.replace('<div class="math block">', '<div class="math block" tabindex="0">')
    )


@lru_cache(maxsize=8192)
def inline_html(source: str) -> SafeString:
    return SafeString(_markdown.renderInline(source))

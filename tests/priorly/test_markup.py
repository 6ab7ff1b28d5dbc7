import pytest

from priorly.markup import block_html, inline_html

ALIGNED = "\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}"


def test_a_bar_in_maths_does_not_end_a_cell():
    html = block_html("| Event | Chance |\n|---|---|\n| $P(A|B)$ | 0.25 |\n| $5 | $10 |\n")
    assert (html.count("<math"), html.count("<td>")) == (1, 4)
    assert "<td>0.25</td>" in html
    assert "<td>$10</td>" in html


@pytest.mark.parametrize(
    ("latex", "dollars"),
    [
        (r"If \(x^2\) is", "If $x^2$ is"),
        ("So\n\\[ x^2 \\]", "So\n\n$$x^2$$"),
        (f"So\n{ALIGNED}", f"So\n\n$$\n{ALIGNED}\n$$"),
    ],
)
def test_latexs_own_brackets_are_maths_too(latex, dollars):
    assert block_html(latex) == block_html(dollars)


def test_an_escaped_bracket_stays_a_bracket():
    assert inline_html(r"\[0, 1\]") == "[0, 1]"

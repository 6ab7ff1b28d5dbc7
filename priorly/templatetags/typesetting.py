from typing import NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.problems.explaining import readable
from engine.templates.documents import write_yaml
from grader.marking.feedback import tells_of_a_repeat
from grader.worksheets import Feedback
from priorly.drawing import lay_out
from priorly.markup import anchor_of, block_html, inline_html
from priorly.plain_text import as_text

register = template.Library()
register.filter("markdown", block_html)
register.filter("inline", inline_html)
register.filter("anchor", anchor_of)
register.filter("readable", readable)
register.filter("plain", as_text)
register.filter("as_yaml", write_yaml)
register.filter("lay_out", lay_out)


class Look(NamedTuple):
    name: str
    icon: str
    shows_credit: bool = False


_VERDICTS = {
    "correct": Look("Correct", "M3 8.5l3.5 3.5L13 4.5"),
    "carried": Look("Right method", "M3 3v4a3 3 0 0 0 3 3h7M10 7l3 3-3 3", shows_credit=True),
    "rough": Look("Nearly", "M3 6q2.5-2 5 0t5 0M3 11q2.5-2 5 0t5 0", shows_credit=True),
    "mistake": Look("A common slip", "M8 3v6M8 12.5v.5"),
    "wrong": Look("Not right", "M4 4l8 8M12 4l-8 8"),
    "blank": Look("Left blank", "M4 8h8"),
    "unreadable": Look("Unreadable", "M4 8h8"),
}
_CREDITS = {"1": "full credit", "1/2": "half credit", "0": "no credit"}


@register.filter
def spoken(markdown: str) -> SafeString:
    """A heading or label. Screen readers take no name from MathML, so they are given text."""
    if "$" not in markdown:
        return inline_html(markdown)
    both = '<span class="offscreen">{}</span><span aria-hidden="true">{}</span>'
    return format_html(both, as_text(markdown), inline_html(markdown))


@register.filter
def look_of(feedback: Feedback) -> Look:
    look = _VERDICTS[feedback.verdict]
    if feedback.verdict == "carried" and tells_of_a_repeat(feedback.message):
        return look._replace(name="The same slip")
    if feedback.verdict == "correct":
        return look._replace(shows_credit=feedback.credit != "1")
    if feedback.credit != "0" and not look.shows_credit:
        return _VERDICTS["rough"]._replace(name="Partly right")
    return look


@register.filter
def credit_name(credit: str) -> str:
    return _CREDITS.get(credit, f"{credit} credit")


@register.filter
def in_plain_words(choice: str) -> str:
    return {"true": "yes", "false": "no"}.get(choice, choice)

"""The links that an instructor puts into their LMS."""

import secrets
from collections.abc import Sequence
from typing import Any

from courses.models import Chapter, Course
from exercises.pools import Outline, in_order, outlines
from priorly.lti import LtiError
from priorly.lti.claims import DEEP_LINKING, LTI, Launch
from priorly.lti.keys import sign
from priorly.lti.models import Platform

type Link = dict[str, Any]


def line_item(outline: Outline) -> dict[str, Any]:
    assignment = outline.assignment
    return {
        "label": assignment.title,
        "scoreMaximum": float(outline.points),
        "resourceId": f"assignment-{assignment.pk}",
    }


def links_to(course: Course | None, launch_url: str) -> dict[str, Link]:
    """All that can be chosen, in the order of the course."""

    def link(title: str, **custom: int) -> Link:
        query = "".join(f"?{name}={pk}" for name, pk in custom.items())
        return {
            "type": "ltiResourceLink",
            "title": title,
            "url": launch_url + query,
            "window": {"targetName": "_blank"},  # Safari gives a frame no cookies.
            **({"custom": {name: str(pk) for name, pk in custom.items()}} if custom else {}),
        }

    links = {"course": link(course.title if course else "Priorly")}
    if course is None:
        return links
    work = outlines(in_order(course))
    chapters: list[Chapter | None] = [*course.chapters.defer("body"), None]
    for chapter in chapters:
        if chapter:
            links[f"chapter-{chapter.pk}"] = link(str(chapter), chapter=chapter.pk)
        for outline in work:
            if (assignment := outline.assignment).chapter == chapter:
                graded = link(assignment.title, assignment=assignment.pk)
                links[f"assignment-{assignment.pk}"] = graded | {"lineItem": line_item(outline)}
    return links


def response_to(platform: Platform, launch: Launch, chosen: Sequence[Link]) -> str:
    settings = launch.deep_linking
    assert settings
    if chosen and "ltiResourceLink" not in settings.accept_types:
        raise LtiError("This place in the LMS does not take links to a tool.")
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": secrets.token_urlsafe(),
        LTI + "deployment_id": launch.deployment,
        LTI + "message_type": "LtiDeepLinkingResponse",
        LTI + "version": "1.3.0",
        DEEP_LINKING + "content_items": chosen if settings.accept_multiple else chosen[:1],
    }
    return sign(claims | ({} if settings.data is None else {DEEP_LINKING + "data": settings.data}))

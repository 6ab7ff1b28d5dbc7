"""A course's uploaded files, which are the only ones that its templates and chapters can reach."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from django.db.models import QuerySet

from engine.errors import InputError, unknown
from engine.networks import Network
from engine.templates.template import Template
from exercises.models import CourseFile, network_in

# A Markdown image whose address is a plain relative path.
PICTURE = re.compile(r"(!\[[^\]\n]{0,500}\]\()([^\s():]{1,200})(?=[ )])")


def base_name(path: str) -> str:
    return PurePosixPath(unquote(path).replace("\\", "/")).name


def current_files(course_id: int) -> dict[str, CourseFile]:
    """The newest of each name, without its content."""
    files: QuerySet[CourseFile] = CourseFile.objects.filter(course=course_id).defer("content")
    return {file.name: file for file in files}


def current_networks(course_id: int) -> dict[str, CourseFile]:
    return {name: file for name, file in current_files(course_id).items() if not file.media_type}


def parse_template(course_id: int, source: str) -> tuple[Template, int | None]:
    """The template, and the id of the network file that it names."""
    used: list[int] = []

    def open_network(path: str) -> Network:
        networks = current_networks(course_id)
        if (name := base_name(path)) not in networks:
            raise InputError(f"{unknown('uploaded network', name, networks)} Upload it first.")
        used.append(networks[name].pk)
        return network_in(used[0])

    template = Template.from_yaml(source, open_network)
    return template, used[0] if used else None

import re

from courses.models import Course
from engine.errors import InputError
from engine.files import decode
from engine.formats import parse_network
from exercises.files import base_name, current_files
from exercises.models import CourseFile

LARGEST_PICTURE = 5_000_000
# No SVG: it can carry scripts.
_SIGNATURES = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}


def save_file(course: Course, name: str, content: bytes) -> CourseFile:
    """Keep a picture, or a network once it has been seen to read."""
    name = re.sub(r"[^\w.+-]+", "-", base_name(name)).strip(".-")[-100:] or "file"
    matching = (t for t, start in _SIGNATURES.items() if re.match(start, content, re.DOTALL))
    if not (media_type := next(matching, "")):
        if re.search(r"\.(png|jpe?g|gif|webp|svg|heic|pdf)$", name, re.IGNORECASE):
            raise InputError("A picture must be a PNG, JPEG, GIF or WebP file.")
        parse_network(decode(content))
    elif len(content) > LARGEST_PICTURE:
        raise InputError(f"A picture can have {LARGEST_PICTURE // 10**6} MB.")
    current = current_files(course.pk).get(name)
    if current and bytes(current.content) == content:
        return current
    return course.files.create(name=name, content=content, media_type=media_type)

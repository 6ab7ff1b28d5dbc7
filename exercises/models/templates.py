from collections.abc import Sequence
from functools import lru_cache

from django.db import models

from courses.models import Course, User
from engine.files import decode
from engine.formats import parse_network
from engine.kinds import kinds
from engine.networks import Network
from engine.templates.template import Template


class CourseFile(models.Model):
    """An uploaded network or picture. Written once: of those with one name, the newest counts."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="files")
    name = models.CharField(max_length=100)
    content = models.BinaryField()
    media_type = models.CharField(max_length=40, blank=True, help_text="Empty for a network.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class ProblemTemplate(models.Model):
    """A template's identity. Its content is in its versions."""

    warnings: Sequence[str] = ()
    """What the check had to say, on one that has just been saved."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="templates")
    name = models.CharField(max_length=200)
    current = models.OneToOneField("TemplateVersion", models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def version(self) -> TemplateVersion:
        assert self.current, "a template is saved together with its first version"
        return self.current


class TemplateVersion(models.Model):
    """Written once: an edit makes a new version, and open work stays on its own."""

    template = models.ForeignKey(ProblemTemplate, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    source = models.TextField()
    network_file = models.ForeignKey(CourseFile, models.RESTRICT, null=True, related_name="+")
    kind = models.CharField(max_length=40)
    varies = models.BooleanField(help_text="Whether new numbers give a new answer.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["template", "number"], name="one_version_of_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.template}, version {self.number}"

    @property
    def kind_title(self) -> str:
        return kinds()[self.kind].usual_title

    @property
    def parsed(self) -> Template:
        return _template(self.source, self.network_file_id)


class Draft(models.Model):
    """One author's unpublished text. `base` is the version that it was started from."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="drafts")
    author = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    base = models.ForeignKey(TemplateVersion, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=200, blank=True)
    source = models.TextField()
    revision = models.PositiveIntegerField(default=0)
    saved_by = models.CharField(max_length=40, blank=True, help_text="The page that saved it last.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name or "Untitled"


@lru_cache(maxsize=256)
def _template(source: str, file_id: int | None) -> Template:
    if file_id is None:
        return Template.from_yaml(source)
    return Template.from_yaml(source, lambda _: network_in(file_id))


def network_in(file_id: int) -> Network:
    return _network(bytes(CourseFile.objects.get(pk=file_id).content))


@lru_cache(maxsize=8)
def _network(content: bytes) -> Network:
    return parse_network(decode(content))

"""Subcommands that take a course's content in and out of the site's database."""

from pathlib import Path

import click
lazy from django.db import transaction

from priorly.command.files import blaming
from priorly.command.site import prepare_site
lazy from courses.actions.founding import create_course
lazy from courses.models import Course, User
lazy from exercises.content.exporting import export_course
lazy from exercises.content.importing import import_course
lazy from exercises.content.packing import read_folder, read_zip, write_folder, write_zip


@click.group()
def course() -> None:
    """Export or import a course's chapters, problems and assignments."""


@course.command("export")
@click.argument("name", metavar="COURSE")
@click.argument("path", type=click.Path(path_type=Path))
def export_content(name: str, path: Path) -> None:
    """Write COURSE, a title or an id, to a folder, or to a file that ends in .zip."""
    prepare_site()
    files = export_course(_course(name))
    try:
        if path.suffix == ".zip":
            path.write_bytes(write_zip(files))
            return
        with blaming(path):
            earlier = read_folder(path)
        write_folder(files, path)
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from None
    for stale in sorted(
        p for p in earlier.keys() - files.keys() if p.suffix == ".yaml" or p.name == "chapter.md"
    ):
        click.echo(
            f"{path / stale} is no longer part of the course. Delete it, or it will be imported."
        )


@course.command("import")
@click.argument("name", metavar="COURSE")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--instructor", metavar="USERNAME", help="Create the course, for this instructor.")
def import_content(name: str, path: Path, instructor: str | None) -> None:
    """Read a folder or zip into COURSE, a title or an id."""
    prepare_site()
    author = User.objects.filter(username=(instructor or "").lower(), can_teach=True).first()
    if instructor and not author:
        raise click.ClickException(f"No instructor is called {instructor}.")
    with blaming(path), transaction.atomic():
        files = read_folder(path) if path.is_dir() else read_zip(path)
        target = create_course(name[:200], author) if author else _course(name)
        import_course(target, files, author)
    chapters, problems = target.chapters.count(), target.templates.count()
    click.echo(f"Imported into {target}. Chapters: {chapters}. Problems: {problems}.")


def _course(name: str) -> Course:
    courses = list(Course.objects.all())
    found = [c for c in courses if name.casefold() in (str(c.pk), c.title.casefold())]
    if len(found) != 1:
        listed = "; ".join(f"{c.pk}, {c.title}" for c in found or courses) or "none"
        raise click.ClickException(
            f"“{name}” does not name just one course. The courses are: {listed}."
        )
    return found[0]


COMMANDS = [course]

from pathlib import Path

import click

from priorly.command.files import blaming
from priorly.command.templates import load_template
from priorly.plain_text import printable
lazy from priorly.exports import banks


@click.command()
@click.argument(
    "files", metavar="TEMPLATE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--format", type=click.Choice(["moodle", "qti", "pdf"]), required=True)
@click.option("--variants", type=click.IntRange(1), default=10, show_default=True, help="Of each.")
@click.option("--out", type=click.Path(path_type=Path, dir_okay=False), required=True)
@click.option("--title", help="Of the bank or the paper. [default: the name of --out]")
def export(
    files: tuple[Path, ...], format: str, variants: int, out: Path, title: str | None
) -> None:
    """Write variants as Moodle XML, Canvas QTI, or sheets to print with a key beside them."""
    templates = []
    for file in files:
        with blaming(file):
            templates.append((file.stem, template := load_template(file)))
            template.draw(1)
    with blaming(out):
        made = banks.export(title or out.stem, templates, format, variants)
    written = {out: made.content, out.with_stem(f"{out.stem}-key"): made.key}
    for path, content in written.items():
        if content:
            try:
                path.write_bytes(content)
            except OSError as error:
                raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from None
            click.echo(f"Wrote {path}")
    for loss in made.losses:
        click.echo(printable(f"- {loss}"))


COMMANDS = [export]

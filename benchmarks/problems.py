"""The median time to draw and to mark a problem of each kind, at its defaults."""

from pathlib import Path
from random import Random
from statistics import median

from benchmarks.timing import print_heading, print_row, timed
from engine.kinds import kinds
from engine.problems.explaining import answer_key
from engine.problems.problem import Problem
from engine.templates.template import Template
from grader.marking.scoring import mark

VARIANTS = 400
BUILT_IN = Path(__file__).parent.parent / "exercises" / "builtin"


def template_of(kind: str) -> Template:
    """The kind alone, or the first built-in template of a kind that needs content."""
    if not any(
        field.is_required() for key, field in kinds()[kind].model_fields.items() if key != "kind"
    ):
        return Template.from_data({"kind": kind})
    sources = (file.read_text(encoding="utf-8") for file in sorted(BUILT_IN.rglob("*.yaml")))
    return next(t for t in map(Template.from_yaml, sources) if t.data["kind"] == kind)


def with_one_slip(problem: Problem, random: Random) -> dict[str, str]:
    key = answer_key(problem)
    slip = random.choice(
        sorted({name for entry in key.values() for name in entry.mistakes}) or [""]
    )
    return {step: entry.mistakes.get(slip, entry.answer) for step, entry in key.items()}


def main() -> None:
    random = Random(1)
    print_heading("Kind", "Draw, ms", "Mark right answers, ms", "Mark one slip, ms")
    for kind in kinds():
        template = template_of(kind)
        template.draw(-1)
        drawing, draws = timed(template.draw, range(VARIANTS))
        problems = [draw.problem for draw in draws]
        right = [(p, {step: e.answer for step, e in answer_key(p).items()}) for p in problems]
        slipped = [(p, with_one_slip(p, random)) for p in problems]
        marking = [timed(lambda pair: mark(*pair), work)[0] for work in (right, slipped)]
        print_row([f"`{kind}`", *map(median, (drawing, *marking))])


if __name__ == "__main__":
    main()

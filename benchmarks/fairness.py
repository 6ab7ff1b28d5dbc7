"""Draws a thousand variants of every built-in template, and counts the failures and the unfair."""

import sys

from benchmarks.problems import BUILT_IN
from benchmarks.timing import print_heading, print_row
from engine.problems.explaining import final_answer
from engine.templates.template import Template

SEEDS = 1000


def main() -> None:
    print_heading("Template", "Unfair", "Different answers")
    faults = 0
    for file in sorted(BUILT_IN.rglob("*.yaml")):
        draws = Template.from_file(file).sample(SEEDS)
        unfair = sum(bool(draw.review.unfair) for draw in draws)
        answers = {final_answer(draw.problem) for draw in draws}
        print_row([file.relative_to(BUILT_IN), unfair, len(answers)])
        faults += unfair
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()

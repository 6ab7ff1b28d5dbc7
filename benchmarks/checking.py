"""The time to check 500 variants of each kind, at its defaults."""

from benchmarks.problems import template_of
from benchmarks.timing import print_heading, print_row, timed
from engine.kinds import kinds
from engine.templates.checking import check


def main() -> None:
    print_heading("Kind", "Variants", "Seconds")
    for kind in kinds():
        [time], [report] = timed(check, [template_of(kind)])
        print_row([f"`{kind}`", report.variants, time / 1000])


if __name__ == "__main__":
    main()

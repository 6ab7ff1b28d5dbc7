from collections.abc import Callable, Iterable, Sequence
from time import perf_counter


def timed[Input, Output](
    work: Callable[[Input], Output], inputs: Iterable[Input]
) -> tuple[list[float], list[Output]]:
    """The milliseconds that each input took, and what it gave."""
    times, outputs = [], []
    for one in inputs:
        start = perf_counter()
        outputs.append(work(one))
        times.append((perf_counter() - start) * 1000)
    return times, outputs


def print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(_shown, cells)), "|")


def print_heading(*cells: str) -> None:
    print()
    print_row(cells)
    print_row(["---"] + ["---:"] * (len(cells) - 1))


def _shown(cell: object) -> str:
    return f"{float(f'{cell:.3g}'):,g}" if isinstance(cell, float) else str(cell)

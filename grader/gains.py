"""When a student's score for a problem rose, and to what. Lateness is worked out from this when
it is asked for, so an extension takes effect even if it is granted afterwards."""

from collections.abc import Iterable
from datetime import datetime

from engine.rationals import ZERO, Q

type Gain = tuple[datetime, Q]
type Gains = tuple[Gain, ...]


def rises(results: Iterable[Gain]) -> Gains:
    """The first result, and each later one that beats all before it."""
    kept: list[Gain] = []
    for moment, score in sorted(results):
        if not kept or score > kept[-1][1]:
            kept.append((moment, score))
    return tuple(kept)


def best_by(gains: Gains, deadline: datetime) -> Q:
    return max((score for moment, score in gains if moment <= deadline), default=ZERO)


def penalised(best: Q, gained_late: Q, percent: int) -> Q:
    return best - gained_late * Q(percent, 100)

"""The outcome of marking. The codes here are stored, so they never change."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from engine.rationals import ZERO, Q


class Verdict(StrEnum):
    BLANK = "blank"
    UNREADABLE = "unreadable"
    CORRECT = "correct"
    CARRIED = "carried"
    ROUGH = "rough"
    MISTAKE = "mistake"
    WRONG = "wrong"


@dataclass(slots=True)
class StepMark:
    """`read` is the value as it was read, and `message` is Markdown that never holds the key."""

    verdict: Verdict
    read: str | None = None
    credit: Q = ZERO
    mistakes: tuple[str, ...] = ()
    message: str = ""

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "read": self.read,
            "credit": str(self.credit),
            "mistakes": list(self.mistakes),
            "message": self.message,
        }


@dataclass(frozen=True, slots=True)
class Result:
    score: Q
    steps: dict[str, StepMark]

    def as_json(self) -> dict[str, Any]:
        steps = {step_id: mark.as_json() for step_id, mark in self.steps.items()}
        return {"score": str(self.score), "steps": steps}

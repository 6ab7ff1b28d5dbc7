import re
import secrets
from collections.abc import Mapping

type Controls = Mapping[str, str]

_SEEDS = 10**9


def whole(controls: Controls, name: str, usual: int, least: int, most: int) -> int:
    """A control's whole number, kept within its range."""
    text = controls.get(name, "")
    return min(max(int(text), least), most) if re.fullmatch("[0-9]{1,12}", text) else usual


def seed_of(controls: Controls) -> int:
    """The same seed as before, until the player asks to start again."""
    fresh = secrets.randbelow(_SEEDS)
    return fresh if "again" in controls else whole(controls, "seed", fresh, 0, _SEEDS)

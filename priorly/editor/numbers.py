"""A drawn number, as an author types it in the form.

>>> read("1% to 9% by 2%"), read("0.1 or 0.2")
({'from': '1%', 'to': '9%', 'step': '2%'}, {'one_of': ['0.1', '0.2']})
"""

import re

_RANGE = re.compile(r"(?:from )?(.+?) to (.+?)(?:,? (?:by|step|in steps of) (.+))?", re.IGNORECASE)


def read(typed: str) -> object:
    text = " ".join(typed.split())
    if found := _RANGE.fullmatch(text):
        return {
            key: end for key, end in zip(("from", "to", "step"), found.groups(), strict=True) if end
        }
    return {"one_of": text.split(" or ")} if " or " in text else text


def shown(number: object) -> str | None:
    """None if it would not read back as it is."""
    match number:
        case {"one_of": [*options]}:
            text = " or ".join(map(str, options))
        case {"from": start, "to": end, **rest}:
            text = f"{start} to {end}" + "".join(f" by {step}" for step in rest.values())
        case _:
            text = str(number)
    return text if read(text) == number else None

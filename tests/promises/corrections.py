"""Where the release was wrong by the book, and what the tray answers now. All else is compared exactly."""

from typing import NamedTuple


class Correction(NamedTuple):
    """Any object in an answer that had the values in `was` now has those in `now`. `line` is the book's."""

    line: int
    why: str
    was: dict
    now: dict


def _weapon(line, why, name, properties, gained):
    return Correction(
        line, why, {"name": name, "properties": properties}, {"properties": [*properties, gained]}
    )


_AUTOMATIC = ["firearm", "full_auto"]
CORRECTIONS = (
    _weapon(2873, "the 6D rifle is Full Auto", "Rifle", ["firearm"], "full_auto"),
    _weapon(2939, "a light machine gun needs bracing", "Light machine gun", _AUTOMATIC, "bipod"),
    _weapon(3425, "a mask helps against gas", "Gas grenade", ["grenade", "bypass"], "fumes"),
    _weapon(2947, "a medium machine gun needs a mount", "Medium machine gun", _AUTOMATIC, "tripod"),
    _weapon(2955, "a heavy machine gun needs a mount", "Heavy machine gun", _AUTOMATIC, "tripod"),
)


def corrected(old, corrections=CORRECTIONS):
    """What the release would have answered, had it been right. What it stored is never corrected."""
    if isinstance(old, list):
        return [corrected(each, corrections) for each in old]
    if not isinstance(old, dict):
        return old
    new = {name: each if name == "request" else corrected(each, corrections) for name, each in old.items()}
    for correction in corrections:
        if all(name in old and old[name] == value for name, value in correction.was.items()):
            new |= correction.now
    return new

"""Dice as the commands print them."""

from tray.vision.reading import Die, Reading


def die_json(die: Die, wild: bool, scale: float = 1.0) -> dict[str, object]:
    """One die for a JSON line. `scale` takes the picture that was read back to the pixels of its file."""
    return {
        "face": die.face,
        **_place(die.x, die.y, die.size, scale),
        "colour": die.look.colour,
        "wild": wild,
        "sure": die.sure,
    }


def doubts_json(reading: Reading, scale: float = 1.0) -> list[dict[str, object]]:
    """Each doubt for a JSON line. Its `die` is an index into the dice, or None for another thing."""
    return [
        {
            "reason": each.doubt,
            "advice": each.doubt.advice,
            "die": index if index < len(reading.dice) else None,
            **_place(each.x, each.y, each.size, scale),
        }
        for index, each in enumerate(reading.things)
        if each.doubt
    ]


def _place(x: float, y: float, size: float, scale: float) -> dict[str, float]:
    shift = (scale - 1) / 2
    return {
        "x": round(x * scale + shift, 1),
        "y": round(y * scale + shift, 1),
        "size": round(size * scale, 1),
    }

"""What it means to keep a promise: the old answer is contained in the new one.

Every old field is still there with its type, and data has its old value. New fields may appear anywhere.
The patterns below are matched against the end of a field's path, such as `rolls.choice.prompt`.
"""

import math
import re

# Text for people to read, or that differs on each run. It may be reworded, but not left empty.
WORDING = """
    (?<!label.)title (?<!sheet.)notes (?<!evenness.)verdict rolls.result label headline working explanation
    text prompt whose parts effects flag doubt advice conditions figures warnings what error message problem
    notice modifiers.name modifiers.source catalysts.note used trauma_lasts
    throws.photo url urls qr ^version device.sw_version
"""
# Buttons, pickers and passing states. Whatever is there now has the old fields, with any values.
SHAPE_ONLY = """
    actions pickers choice.options log redo ^campaigns ^settings ^lists lights.leds progress event_types
"""
# What a button or picker carries depends on which one it is.
ANYTHING = "command value default"
# A replay sets the tray's clock to this day. Only times from before it, which were stored, are exact.
TODAY = "2040-06-01"


def _among(patterns):
    ends = "|".join(patterns.split()).replace(".", r"\.")
    return re.compile(rf"(?:^|\.)(?:{ends})$").search


_is_wording, _is_shape_only, _is_anything = _among(WORDING), _among(SHAPE_ONLY), _among(ANYTHING)


def lost(old, new, *, exact=True):
    """What `new` has lost of `old`, a line for each. Unless `exact`, only fields and types count."""
    return list(_lost(old, new, "", "answer", exact))


def _lost(old, new, path, place, exact):
    """`place` is `path` with the indexes of lists, for the message."""
    exact = exact and not _is_shape_only(path)
    if not exact and (old is None or new is None or _is_anything(path)):
        return
    if _type(old) != _type(new):
        yield f"{place} was {old!r:.200}, and is {new!r:.200}"
    elif isinstance(old, dict):
        for name, value in old.items():
            if name in new:
                yield from _lost(value, new[name], f"{path}.{name}".lstrip("."), f"{place}.{name}", exact)
            else:
                yield f"{place}.{name} has gone"
    elif exact and _is_wording(path):
        if old and not new:
            yield f"{place} was {old!r:.200}, and is empty"
        yield from _lost(old, new, path, place, exact=False)
    elif isinstance(old, list):
        if exact and len(old) != len(new):
            yield f"{place} had {len(old)} items, and has {len(new)}"
        for index, (was, now) in enumerate(zip(old if exact else old[:1] * len(new), new, strict=False)):
            yield from _lost(was, now, path, f"{place}[{index}]", exact)
    elif exact and not _same(old, new):
        yield f"{place} was {old!r}, and is {new!r}"


def _type(value):
    """JSON has one type of number."""
    return float if type(value) is int else type(value)


def _same(old, new):
    if isinstance(old, float):
        return math.isclose(old, new, rel_tol=1e-9)
    if isinstance(old, str) and old.startswith(TODAY):
        return new.startswith(TODAY)
    return old == new

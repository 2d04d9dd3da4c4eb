"""What is wrong with a typed value, in the words of the page: no type, and no field's own name."""

import re
import reprlib
from collections.abc import Mapping

import msgspec

from tray.errors import TrayError

Words = Mapping[str, str]
"""What people call a field, where that is not its name with spaces."""

_STEP = re.compile(r"\.?(\w+)|\[(\d+|\.\.\.)\]")
_ENVELOPES = ("set", "item")
"""The fields of a command that only carry others."""
_UNITS = {"m": "in metres", "kmh": "in km/h"}
_MOST_QUOTED = 80

# msgspec's causes, first match first. {0} is the value as typed, and {1} what the pattern has caught.
_CAUSES = (
    (r"Expected `(?:int|float)` >= (\S+)", "{0} is too low. Use at least {1}."),
    (r"Expected `(?:int|float)` <= (\S+)", "{0} is too high. Use at most {1}."),
    (r"Expected `str` of length <= (\d+)", "that is too long. Use at most {1} characters."),
    (r"Expected `str` of length >=", "that is too short. Type all of it."),
    (r"Expected `\w+` of (?:length <=|at most length) (\d+)", "that is too many. Keep at most {1}."),
    (r"Expected `\w+` of (?:length >=|at least length) (\d+)", "that is too few. Give at least {1}."),
    (r"Expected `array` of length (\d+)", "that takes {1} values. Give all {1}, and no more."),
    (r"Expected `bool", "{0} is neither on nor off. Pick one."),
    (r"Expected `int", "{0} is not a whole number. Write one, such as 3."),
    (r"Expected `float", "{0} is not a number. Write one, such as 2.5."),
    (r"Expected `array", "{0} is not a list. Give one, even of a single item."),
    (r"Expected `object", "{0} is not enough. Give its parts, each by name."),
    (r".*`?datetime", "{0} is no date and time with a time zone. Check this device's clock."),
    (r"Expected `.*str", "{0} is not text. Give it as words."),
    (r"Invalid (?:enum )?value", "{0} is not on offer. Pick one from the list."),
    (r"(?:Integer value|Number) out of range", "that number is too large. Use a smaller one."),
    (
        r"JSON is malformed|Input data was truncated",
        "that is not JSON. Check its commas, quotes and brackets.",
    ),
)


def spoken(field: str, words: Words | None = None) -> str:
    """A field as it is called within a sentence: `distance_m` is "distance in metres"."""
    if words and field in words:
        return words[field]
    *rest, last = field.split("_")
    return " ".join([*rest, _UNITS.get(last, last) if rest else last])


def retitled(message: str, words: Words) -> str:
    """The message with the field's path at its start replaced by what people call that field."""
    path, colon, cause = message.partition(": ")
    return _follow(path, None, words)[0] + colon + cause if re.fullmatch(r"[\w.\[\]]+", path) else message


def unknown_field(name: str) -> str:
    """The complaint about such a field. Only a program or a file can name one, so it is quoted as is."""
    return f"there is no field {name[:_MOST_QUOTED]!r}. Check its spelling, or leave it out."


def complaint(error: msgspec.DecodeError, typed: object, words: Words | None = None) -> str:
    """The place, the cause and the remedy of what msgspec found wrong in `typed`."""
    cause, _, path = str(error).partition(" - at `")
    place, value = _follow(path.rpartition("`$")[2].removeprefix("$").rstrip("`"), typed, words)
    text = cause if isinstance(error.__cause__, TrayError) else _reworded(cause, value, words)
    return f"{place}: {text}" if place else sentence(text)


def sentence(text: str) -> str:
    """The text with a capital first. Unlike str.capitalize, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def _reworded(cause: str, value: object, words: Words | None) -> str:
    if field := re.match(r"Object (contains unknown|missing required) field `(.*)`", cause, re.DOTALL):
        missing = f"the {spoken(field[2], words)} is missing. Give it."
        return missing if field[1] == "missing required" else unknown_field(field[2])
    quoted = reprlib.repr(value) if type(value) in (str, int, float) else "that"
    for pattern, wording in _CAUSES:
        if found := re.match(pattern, cause):
            return wording.format(quoted, *(f"{int(float(each)):,}" for each in found.groups()))
    return f"{quoted} cannot be used here. Check it."


def _follow(path: str, value: object, words: Words | None) -> tuple[str, object]:
    """The heading of `path`, and what lies there in `value`, if that can be told."""
    parts: list[str] = []
    for field, index in _STEP.findall(path[: 4 * _MOST_QUOTED]):
        if field:
            value = value.get(field) if isinstance(value, Mapping) else None
            parts += [] if field in _ENVELOPES else [spoken(field, words)]
        elif index == "...":
            # msgspec does not say which key it was. The page sends one at a time.
            ((key, value),) = (
                value.items() if isinstance(value, Mapping) and len(value) == 1 else [("", None)]
            )
            parts += [spoken(str(key)[:_MOST_QUOTED], words)] if key else []
        else:
            value = value[int(index)] if isinstance(value, list | tuple) and value[int(index) :] else None
            name = value.get("name") if isinstance(value, Mapping) else None
            if name and isinstance(name, str):
                parts[-1:] = [name[:_MOST_QUOTED]]
    return sentence(", ".join(parts)), value

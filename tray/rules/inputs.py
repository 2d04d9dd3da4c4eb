"""Checks on what callers pass in, with messages for someone at the table."""

import reprlib
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from tray.errors import TrayError

FACES = range(1, 7)
MAX_NUMBER = 1_000_000

_Name = TypeVar("_Name", bound=str)
_Row = TypeVar("_Row")


class RulesError(TrayError, ValueError):
    """The rules cannot be applied to what was given."""


def shown(value: object) -> str:
    """A value as an error message quotes it: on one line, and short."""
    if isinstance(value, int) and abs(value) > 10**12:
        return "a huge number"
    return reprlib.repr(value)


def need_number(value: object, what: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    """Returns `value` if it is a whole number in range. Otherwise raises, and calls it `what`."""
    if isinstance(value, bool) or not isinstance(value, int):
        raise RulesError(f"{what} must be a whole number, not {shown(value)}.")
    if value < least:
        raise RulesError(f"{what} must be at least {least:,}, not {shown(value)}.")
    if value > most:
        raise RulesError(f"{what} must be at most {most:,}, not {shown(value)}.")
    return value


def need_face(face: object) -> int:
    """Returns `face` if it is a whole number from 1 to 6, and otherwise raises."""
    if isinstance(face, bool) or not isinstance(face, int) or face not in FACES:
        raise RulesError(f"A die cannot show {shown(face)}. Give each face as a whole number from 1 to 6.")
    return face


def need_faces(faces: Iterable[object]) -> tuple[int, ...]:
    """As `need_face`, for each of several."""
    return tuple(need_face(face) for face in faces)


def need_name(name: _Name, names: Collection[str], what: str) -> _Name:
    """Returns `name` if it is one of `names`. Otherwise raises, and lists them."""
    if name not in names:
        raise RulesError(f"There is no {what} called {shown(name)}. Use one of: {', '.join(names)}.")
    return name


def look_up(table: Mapping[_Name, _Row], name: _Name, what: str) -> _Row:
    """The row called `name`. If there is none, raises and lists the names."""
    return table[need_name(name, table, what)]


def count(number: int, one: str, many: str = "") -> str:
    """'1 die', '2 dice'."""
    return f"{number} {one if number == 1 else many or one + 's'}"

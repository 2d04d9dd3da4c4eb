"""What an outcome asks of the table next, worded so that a page needs no rule of its own."""

from dataclasses import dataclass
from typing import Literal

Chooser = Literal["player", "gm"]


@dataclass(frozen=True, slots=True)
class Option:
    """One answer to a choice. Pass its `id` back to the function that offered it."""

    id: str
    label: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Choice:
    """A question that the rules put to a player or to the GM."""

    id: str
    chooser: Chooser
    prompt: str
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class NextThrow:
    """`dice` dice are awaited. `wild` says that it is the Wild Die alone."""

    purpose: str
    dice: int
    prompt: str
    wild: bool = False


def label(name: str) -> str:
    """A name of the rules as people read it: 'ordinary_success' is 'Ordinary success'."""
    return name.replace("_", " ").capitalize()


def signed(number: int) -> str:
    """A term of a working: ' + 1', ' - 2', or nothing for 0."""
    return f" {'+' if number > 0 else '-'} {abs(number)}" if number else ""

"""All that a bridge may know of the game: what the table's gate shows to everyone."""

import hashlib

import msgspec

from tray.table.model.errors import NotFound
from tray.table.seat import PUBLIC
from tray.table.table import Table
from tray.table.view import gate
from tray.table.view.views import RollView


def public_roll(table: Table, number: int) -> RollView | None:
    """The roll as everyone sees it. None alike if it is secret, undone, discarded or not yet thrown."""
    try:
        roll = table.roll(number, PUBLIC)
    except NotFound:
        return None
    return roll if roll.dice or roll.label.get("total") is not None else None


def first_throw(table: Table, number: int) -> int:
    """The entry of a public roll's first dice, or else 0. It stays the same if they move to another roll."""
    stored = table.record(number)
    roll = stored and gate.redacted(stored, PUBLIC)
    if not roll or not roll.thrown:
        return 0
    return roll.handfuls[0].throw if roll.handfuls else roll.place


def public_photo(table: Table, number: int, throw: int) -> bytes | None:
    """The JPEG of one of a roll's throws, masked to its dice. None if there is none to show."""
    try:
        return table.photo(number, throw, PUBLIC)
    except NotFound:
        return None


def digest(value: object) -> str:
    """A short hash of the value's JSON, which tells whether it has changed."""
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]

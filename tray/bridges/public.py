"""All that a bridge may know of the game: what the table's gate shows to everyone."""

import hashlib

import msgspec

from tray.table.model.errors import NotFound
from tray.table.seat import PUBLIC
from tray.table.table import Table
from tray.table.view.views import RollView


def public_roll(table: Table, number: int) -> RollView | None:
    """None alike for a roll that is secret, undone, discarded or not yet thrown."""
    try:
        roll = table.roll(number, PUBLIC)
    except NotFound:
        return None
    return roll if roll.dice or roll.label.get("total") is not None else None


def public_photo(table: Table, number: int, throw: int) -> bytes | None:
    try:
        return table.photo(number, throw, PUBLIC)
    except NotFound:
        return None


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]

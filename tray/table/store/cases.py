"""Keeps each corrected misread as a labelled case, so that the reader can be scored on its own mistakes."""

import logging
from pathlib import Path

from tray.labelled.cases import add_case
from tray.table.model.dice import Handful
from tray.table.model.rolls import Roll
from tray.table.store.entries import Entry
from tray.table.store.photos import Photos

_log = logging.getLogger(__name__)
_CORRECTING = ("correct", "add_die", "confirm", "undo", "redo")


def corrects(entry: Entry) -> bool:
    """Whether the entry may have changed how a roll's dice are read."""
    return entry.command["do"] in _CORRECTING and entry.roll is not None


def keep_cases(folder: Path, roll: Roll, photos: Photos, budget_bytes: int) -> None:
    """Saves the photo and labels of each misread throw, within the budget.

    A case that is saved already is updated, so it follows later corrections and undos.
    """
    for handful in roll.handfuls:
        if not handful.photo or any(die.doubt for die in handful.dice if die.out in (None, "leftover")):
            continue
        try:
            known = (folder / "images" / handful.photo).exists()
            jpeg = photos.read(handful.photo) if known or _was_misread(handful) else None
            if jpeg and (known or _bytes_in(folder / "images") + len(jpeg) <= budget_bytes):
                _add(folder, jpeg, handful)
        except OSError as error:
            _log.warning("A correction's photo was not kept (%s). Check the data folder.", error.strerror)


def _was_misread(handful: Handful) -> bool:
    return handful.remarked or any(die.source == "corrected" or die.out == "removed" for die in handful.dice)


def _bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.glob("*"))


def _add(folder: Path, jpeg: bytes, handful: Handful) -> None:
    """The label is of the whole picture, so leftovers are in it."""
    dice = [die for die in handful.dice if die.out in (None, "leftover")]
    wilds = [die.face for die in dice if die.wild]
    wild = wilds[0] if len(wilds) == 1 and len(dice) == len(handful.thrown) else None
    placed = [(die.face, die.x or 0, die.y or 0, die.size) for die in dice]
    add_case(folder, jpeg, handful.photo or "", placed, wild, "corrected at the table")

"""Stat blocks pasted from a book. The game in play reads them, and they are added as one step."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec

from tray.table.engine.commands import AddSheets
from tray.table.engine.handlers.sheets import edited
from tray.table.model.errors import Conflict, Invalid
from tray.table.model.fields import shaped_like
from tray.table.model.game import Paste, PastedSheet
from tray.table.model.picks import Summary
from tray.table.model.sheets import MOST_SHEETS
from tray.table.table import Done, Table
from tray.table.view.state import State

MOST_CHARACTERS = 200_000
"""The longest text that is read. It is more than all the stat blocks of a book."""


class SheetPreview(msgspec.Struct, frozen=True):
    """`fields` are what the paste would set, and `sheet` is all of the sheet that results.

    `noted` names the abilities that become only notes, and `doubts` says what to check.
    """

    fields: dict[str, Any]
    sheet: Annotated[dict[str, Any], shaped_like("Sheet")]
    summary: Summary
    noted: tuple[str, ...]
    doubts: tuple[str, ...]


class PastePreview(msgspec.Struct, frozen=True):
    """`unread` has every line, or part of one, that was not understood."""

    sheets: tuple[SheetPreview, ...]
    unread: tuple[str, ...]


def preview(table: Table, text: str) -> PastePreview:
    """What pasting `text` would add. Nothing changes."""
    state = table.state()
    found = _read(state, text)
    return PastePreview(tuple(_previewed(state, each) for each in found.sheets), found.unread)


def paste(
    table: Table, text: str, changes: Sequence[Mapping[str, Any] | None] = (), key: str | None = None
) -> tuple[Done, tuple[str, ...]]:
    """Adds the sheets, and gives the unread lines. Each of `changes` is laid over its sheet, or drops it."""
    found = _read(table.state(), text)
    if not found.sheets:
        raise Invalid("There is no stat block in that text. Copy one whole, with its name and its codes.")
    if len(changes) > len(found.sheets):
        raise Invalid(f"The text holds only {len(found.sheets)} stat blocks. Preview it again.")
    padded = [*changes, *[{}] * (len(found.sheets) - len(changes))]
    sheets = [
        {**each.fields, **change}
        for each, change in zip(found.sheets, padded, strict=True)
        if change is not None
    ]
    return table.do(AddSheets(tuple(sheets)), key=key), found.unread


def _read(state: State, text: str) -> Paste:
    if not state.game.read_blocks:
        raise Conflict(f"{state.game.title} has no stat blocks to paste. Add each sheet by its name.")
    if len(text) > MOST_CHARACTERS:
        raise Invalid(f"That is over {MOST_CHARACTERS:,} characters. Paste only the stat blocks.")
    found = state.game.read_blocks(text, state.campaign.rules)
    if len(found.sheets) > MOST_SHEETS:
        raise Invalid(f"A campaign holds at most {MOST_SHEETS} sheets. Paste fewer stat blocks.")
    return found


def _previewed(state: State, pasted: PastedSheet) -> SheetPreview:
    game, form, rules = state.game, state.games.form, state.campaign.rules
    sheet = edited(game, form, rules, game.sheet(), pasted.fields, new=True)
    return SheetPreview(
        pasted.fields, form.written(sheet), game.summary(sheet, rules), pasted.noted, pasted.doubts
    )

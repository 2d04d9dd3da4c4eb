"""One function for each command. Each changes only what the command says; `settle` does the rest."""

from collections.abc import Callable, Mapping
from typing import Any

from tray.table import commands as c
from tray.table import undo
from tray.table.draft import Did, Draft
from tray.table.errors import Forbidden
from tray.table.handlers import correcting, labelling, scenes, sheets, throwing

_HANDLERS: Mapping[type, Callable[[Draft, Any], Did]] = {
    c.Throw: throwing.typed,
    c.Generate: throwing.generate,
    c.Landed: throwing.landed,
    c.Move: throwing.move,
    c.Expect: throwing.expect,
    c.Describe: labelling.describe,
    c.Choose: labelling.choose,
    c.Reroll: labelling.reroll,
    c.Repeat: labelling.repeat,
    c.Oppose: labelling.oppose,
    c.Reveal: labelling.reveal,
    c.Correct: correcting.correct,
    c.AddDie: correcting.add_die,
    c.Confirm: correcting.confirm,
    c.Discard: correcting.discard,
    c.Undo: undo.undo,
    c.Redo: undo.redo,
    c.Edit: sheets.edit,
    c.Remove: sheets.remove,
    c.Adjust: sheets.adjust,
    c.Calm: sheets.calm,
    c.Scene: scenes.scene,
    c.Advance: scenes.advance,
    c.Switch: scenes.switch,
}
# Their handlers check that the roll or the sheet is the player's own.
_FOR_PLAYERS = (c.Describe, c.Choose, c.Reroll, c.Repeat, c.Adjust, c.Calm)


def handle(draft: Draft, command: c.Command) -> Did:
    seat = draft.seat
    if not seat.is_gm and not (seat.role == "player" and isinstance(command, _FOR_PLAYERS)):
        raise Forbidden("Only the GM can do that. Ask the GM, or for an invitation to a GM's seat.")
    return _HANDLERS[type(command)](draft, command)

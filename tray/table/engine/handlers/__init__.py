"""One function for each command. Each changes only what the command says; `settle` does the rest."""

from collections.abc import Callable, Mapping
from typing import Any

from tray.table.engine import commands as c
from tray.table.engine import undo
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.handlers import (
    correcting,
    deciding,
    encounters,
    growing,
    labelling,
    placing,
    scenes,
    sheets,
    throwing,
)
from tray.table.engine.handlers.fighting import adjusting, preparing
from tray.table.model.errors import Forbidden

_HANDLERS: Mapping[type, Callable[[Draft, Any], Handled]] = {
    c.Throw: throwing.typed,
    c.Generate: throwing.generate,
    c.Landed: throwing.landed,
    c.Move: placing.move,
    c.Assign: placing.assign,
    c.Disown: placing.disown,
    c.Expect: placing.expect,
    c.SetAside: placing.set_aside,
    c.Describe: labelling.describe,
    c.Prepare: preparing.prepare,
    c.Aim: adjusting.aim,
    c.Mend: adjusting.mend,
    c.Declare: adjusting.declare,
    c.Fire: adjusting.fire,
    c.NotAnAttack: adjusting.not_an_attack,
    c.Choose: deciding.choose,
    c.Reroll: deciding.reroll,
    c.Repeat: deciding.repeat,
    c.Oppose: deciding.oppose,
    c.Reveal: deciding.reveal,
    c.Correct: correcting.correct,
    c.AddDie: correcting.add_die,
    c.Confirm: correcting.confirm,
    c.Discard: correcting.discard,
    c.Undo: undo.undo,
    c.Redo: undo.redo,
    c.Edit: sheets.edit,
    c.AddSheets: sheets.add_sheets,
    c.AddItem: sheets.add_item,
    c.EditItem: sheets.edit_item,
    c.RemoveItem: sheets.remove_item,
    c.Remove: sheets.remove,
    c.Duplicate: sheets.duplicate,
    c.Adjust: sheets.adjust,
    c.Act: sheets.act,
    c.Award: growing.award,
    c.Buy: growing.buy,
    c.Allow: growing.allow,
    c.SetScene: scenes.scene,
    c.Advance: scenes.advance,
    c.EditEncounter: encounters.edit_encounter,
    c.RemoveEncounter: encounters.remove_encounter,
    c.StartEncounter: encounters.start_encounter,
    c.Switch: scenes.switch,
    c.Archive: scenes.archive,
}
# Their handlers check that the roll or the sheet is the player's own.
_FOR_PLAYERS = (c.Describe, c.Choose, c.Reroll, c.Repeat, c.Disown, c.Discard, c.Adjust, c.Act)
_ON_THEIR_OWN_SHEET = (c.Edit, c.AddItem, c.EditItem, c.RemoveItem, c.Buy)
_FOR_FIGHTERS = (c.Prepare, c.Aim, c.Mend, c.Declare, c.NotAnAttack)
_WITH_OWN_DICE = (c.Throw, c.Landed)


def handle(draft: Draft, command: c.Command) -> Handled:
    """Carries out a command, if the seat may give it."""
    seat, command = draft.seat, command.meant()
    for_players = (*_FOR_PLAYERS, *_ON_THEIR_OWN_SHEET, *_FOR_FIGHTERS, *_WITH_OWN_DICE)
    if not seat.is_gm and not (seat.role == "player" and isinstance(command, for_players)):
        raise Forbidden("Only the GM can do that. Ask the GM, or for an invitation to a GM's seat.")
    return _HANDLERS[type(command)](draft, command)

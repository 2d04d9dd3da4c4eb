"""One command from start to finish, on a draft."""

from typing import NamedTuple

from tray.table.engine import commands
from tray.table.engine.deeds import note_deed
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.fighting.following import settle_and_follow
from tray.table.engine.handlers import handle
from tray.table.engine.revealing import note_revealed
from tray.table.engine.routing.rerouting import reroute
from tray.table.model.changes import Change


class CarriedOut(NamedTuple):
    """`changes` are what the command did itself, and `effects` what followed from the rules."""

    handled: Handled
    changes: tuple[Change, ...]
    effects: tuple[Change, ...]


def carry_out(draft: Draft, command: commands.Command) -> CarriedOut:
    """Runs the command's handler, and then all that follows from it.

    If the command is refused this raises, and the draft must be thrown away.
    """
    handled = handle(draft, command)
    changes, mark = draft.since({}), draft.mark()
    if not handled.settled:
        note_deed(draft, command.meant(), handled, changes)
        settle_and_follow(draft)
    if handled.reroutes and handled.roll:
        reroute(draft, handled.roll)
    if not handled.settled:
        note_revealed(draft, handled)
    return CarriedOut(handled, changes, draft.since(mark))

"""Which dice the tray throws by itself, for NPCs whom the GM has left to it."""

from tray.table.engine.draft import in_play
from tray.table.model.rolls import Roll
from tray.table.store.journal import Journal


def next_for_the_tray(journal: Journal) -> Roll | None:
    """The next roll that the tray should throw, if any. All of a volley's shots come before its damage."""
    rolls = (journal.get("roll", number) for number in in_play(journal).queue)
    ready = (each for each in rolls if isinstance(each, Roll) and _is_ready(each))
    return min(ready, key=lambda roll: not (roll.fired and not roll.thrown), default=None)


def _is_ready(roll: Roll) -> bool:
    """Whether the tray may throw it. A step waits while it is in doubt or may yet be withdrawn.

    The steps of a secret wait too, since the number of throws would tell how it went.
    """
    need = roll.verdict.need
    if not (need and need.dice and roll.live and roll.left_to_tray):
        return False
    if roll.fired and not roll.thrown:
        return True
    undecided = roll.doubtful or roll.early or roll.orphan or (roll.verdict.choice and not roll.thrown)
    return (roll.prompted or roll.thrown) and roll.veil == "open" and not undecided

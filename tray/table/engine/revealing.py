"""Notes the roll that has just come into the open. It may be an old one, far down the list."""

from tray.table.engine.draft import Draft, Handled
from tray.table.model.rolls import Roll


def note_revealed(draft: Draft, handled: Handled) -> None:
    """Marks the command's roll as revealed, if it was secret before and is public now.

    That may come of Reveal, of a change of secrecy, or of naming a throw that was held in secret.
    """
    shown = draft.find_roll(handled.roll)
    if not shown or not shown.listed or shown.veil != "open":
        return
    before = (draft.journal.get("roll", each.id) for each in draft.touched_rolls())
    # A held throw gets a new id as it becomes public, but keeps its place.
    if any(isinstance(old, Roll) and old.veiled and old.place == shown.place for old in before):
        draft.put(draft.campaign, revealed=shown.id, revealed_at=draft.head.entry)

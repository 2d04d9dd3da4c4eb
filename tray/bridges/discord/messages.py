"""Which Discord message shows which roll, as the store remembers it."""

from collections.abc import Iterable
from typing import NamedTuple

from tray.bridges.store import BridgeStore, SentRoll

NO_MESSAGE = SentRoll("", "")
"""It was deleted, or its id never came back. The roll is left alone."""
BEING_POSTED = SentRoll("", "being posted")


class Posted(NamedTuple):
    """A message that the `webhook` of that name has posted for `roll`."""

    webhook: str
    roll: int
    sent: SentRoll


def find(store: BridgeStore, webhooks: Iterable[str], roll: int, throw: int) -> Posted | None:
    """The roll's own message, or else that of the roll which began with the same throw before it."""
    for name in webhooks:
        if sent := store.sent(f"discord {name}", roll):
            return Posted(name, roll, sent)
        earlier = store.sent(f"discord {name} by throw", throw)
        if earlier and (sent := store.sent(f"discord {name}", int(earlier.mark))):
            return Posted(name, int(earlier.mark), sent)
    return None


def note(store: BridgeStore, webhook: str, roll: int, sent: SentRoll | None, throw: int = 0) -> None:
    """Remembers a roll's message, or forgets it if `sent` is None. `find` can also go by `throw`."""
    by_throw = SentRoll(str(roll), "")
    if throw and store.sent(f"discord {webhook} by throw", throw) != by_throw:
        store.note(f"discord {webhook} by throw", throw, by_throw)
    store.note(f"discord {webhook}", roll, sent)

"""What the journal keeps of each command."""

from collections.abc import Mapping
from typing import Any, Self, final, get_args

from msgspec.structs import replace

from tray.table.model.changes import Change
from tray.table.model.values import Record, Shelf, Value

UNDO_DEPTH = 500
SECRET_IDS = 1_000_000_000


@final
class Entry(Value, frozen=True):
    """`changes` are what the command did itself, and `effects` what followed from the rules.

    `roll` and `sheet` are what it was about. `undoes` names the entries that it takes back, and `amends`
    the throw that it reads anew. `key` is a digest of the seat and its Idempotency-Key. A throw that the tray
    made by itself `follows` the entry that called for it, and is undone with that.
    """

    id: int
    at: str
    campaign: int
    by: str
    text: str
    command: dict[str, Any]
    changes: tuple[Change, ...] = ()
    effects: tuple[Change, ...] = ()
    roll: int | None = None
    sheet: int | None = None
    undoes: tuple[int, ...] = ()
    amends: int | None = None
    key: str | None = None
    follows: int | None = None

    @property
    def rolls(self) -> tuple[int, ...]:
        """Every roll that this entry made, changed or removed."""
        changes = (*self.changes, *self.effects)
        return tuple(dict.fromkeys(change.id for change in changes if change.shelf == "roll"))


class JournalHead(Value, frozen=True):
    """The last id given of each kind, and the entries that undo and redo would take. Never undone itself.

    Secret rolls are numbered apart, so that the ids of public rolls show no gap. No deeds are known from
    before the entry `deeds_since`, where a journal was upgraded.
    """

    entry: int = 0
    campaign: int = 0
    sheet: int = 0
    roll: int = 0
    deed: int = 0
    deeds_since: int = 0
    secret_roll: int = SECRET_IDS
    at: str = ""
    undoable: tuple[int, ...] = ()
    redoable: tuple[int, ...] = ()

    @property
    def ids(self) -> dict[str, int]:
        """Each counter by its name."""
        return {name: getattr(self, name) for name in ("entry", "secret_roll", *get_args(Shelf))}

    def past(self, ids: Mapping[str, int]) -> Self:
        """This head, with no counter lower than it is in `ids`."""
        return replace(self, **{name: max(own, ids.get(name, 0)) for name, own in self.ids.items()})


def counter_of(record: Record) -> str:
    """The head's field that numbers it. Every shelf has one of its own name."""
    return "secret_roll" if record.SHELF == "roll" and record.id > SECRET_IDS else record.SHELF

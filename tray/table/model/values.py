"""The two things that the journal stores: values, and the records that are made of them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

import msgspec

MOST = 1_000_000

Shelf = Literal["campaign", "sheet", "roll", "deed"]


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Stored without its defaults, so a released default must never change."""


class Record(Value, frozen=True, tag_field="game"):
    """One row of the game's state. Each game has a subclass of its own, with the game's name as its tag."""

    SHELF: ClassVar[Shelf]
    COUNTERS: ClassVar[Mapping[str, int]] = {}
    """The fields whose changes are stored as deltas, each with its lowest value."""
    WORDS: ClassVar[Mapping[str, str]] = {}
    """What the undo button and a refusal call a field, if not by its name."""

    id: int = 0

    if TYPE_CHECKING:
        # Tells mypy that `record and record.id` is never the record.
        def __bool__(self) -> Literal[True]: ...

    @property
    def game(self) -> str:
        """The name of the game that it belongs to."""
        return str(self.__struct_config__.tag)


AnyRecord = TypeVar("AnyRecord", bound=Record)


def plain(value: object) -> Any:
    """The value as plain dicts, lists and scalars, just as JSON would give it back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def counted_up(record: AnyRecord, counter: str, amount: int) -> AnyRecord:
    """`record` with `amount` added to a counter, within its limits. A counter that is not set stays so."""
    value = getattr(record, counter)
    if value is None:
        return record
    least = record.COUNTERS[counter]
    return msgspec.structs.replace(record, **{counter: min(max(value + amount, least), MOST)})

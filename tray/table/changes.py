"""The difference between two versions of a record, kept so that it can be taken back later."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

MOST = 1_000_000

Shelf = Literal["campaign", "sheet", "roll"]


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Stored without its defaults, so a released default must never change.

    msgspec knows a default by identity. Below a record's own fields, use only those that Python shares:
    None, booleans, small numbers, empty containers and one-word strings. Otherwise equal values would
    be stored differently, and undo would take one for a later change.
    """


class Record(Value, frozen=True):
    """One row of the game's state."""

    SHELF: ClassVar[Shelf]
    COUNTERS: ClassVar[Mapping[str, int]] = {}
    """The fields whose changes are stored as deltas, each with its lowest value."""

    id: int = 0


AnyRecord = TypeVar("AnyRecord", bound=Record)


class Change(Value, frozen=True):
    """One field's change. With no `path`, the whole record came or went."""

    shelf: Shelf
    id: int
    path: tuple[str, ...] = ()
    before: Any | UnsetType = UNSET
    after: Any | UnsetType = UNSET
    delta: int = 0


def plain(value: object) -> Any:
    """A value as JSON would give it back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def difference(old: Record | None, new: Record | None) -> Iterator[Change]:
    if old and new:
        for name, before, after in zip(
            old.__struct_fields__, msgspec.structs.astuple(old), msgspec.structs.astuple(new), strict=True
        ):
            if before == after:
                continue
            if name in old.COUNTERS and isinstance(before, int) and isinstance(after, int):
                yield Change(old.SHELF, old.id, (name,), delta=after - before)
            else:
                yield from _inner_difference(old, (name,), plain(before), plain(after))
    elif old:
        yield Change(old.SHELF, old.id, before=plain(old))
    elif new:
        yield Change(new.SHELF, new.id, after=plain(new))


def _inner_difference(record: Record, path: tuple[str, ...], before: Any, after: Any) -> Iterator[Change]:
    if isinstance(before, dict) and isinstance(after, dict) and len(path) == 1:
        for key in {**before, **after}:
            yield from _inner_difference(record, (*path, key), before.get(key, UNSET), after.get(key, UNSET))
    elif before != after:
        yield Change(record.SHELF, record.id, path, before, after)


def counted_up(record: AnyRecord, counter: str, amount: int) -> AnyRecord:
    value = getattr(record, counter)
    if value is None:
        return record
    least = record.COUNTERS[counter]
    return msgspec.structs.replace(record, **{counter: min(max(value + amount, least), MOST)})


def taken_back(record: AnyRecord, changes: list[Change]) -> tuple[AnyRecord, list[Change]]:
    """The record without `changes`, and those of them that stay because the field has changed since."""
    fields = plain(msgspec.structs.asdict(record))
    stuck = []
    for change in reversed(changes):
        if change.delta:
            continue
        *outer, last = change.path
        holder = fields[outer[0]] if outer else fields
        if not isinstance(holder, dict) or holder.get(last, UNSET) != change.after:
            stuck.append(change)
        elif change.before is UNSET:
            del holder[last]
        else:
            holder[last] = change.before
    record = msgspec.convert(fields, type(record))
    for change in reversed(changes):
        if change.delta:
            record = counted_up(record, change.path[0], -change.delta)
    return record, stuck

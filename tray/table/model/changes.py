"""The difference between two versions of a record, kept so that it can be taken back later."""

from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar

import msgspec
from msgspec import UNSET, UnsetType

from tray.table.model.values import AnyRecord, Record, Shelf, Value, counted_up, plain


class Change(Value, frozen=True):
    """One field's change, or that of one key within a field. With no `path`, the record came or went."""

    shelf: Shelf
    id: int
    path: tuple[str, ...] = ()
    before: Any | UnsetType = UNSET
    after: Any | UnsetType = UNSET
    delta: int = 0


class Deed(Record, frozen=True, tag="table"):
    """A command's direct changes to sheets and scene, kept to be replayed after a correction."""

    SHELF: ClassVar[Shelf] = "deed"

    campaign: int = 0
    place: int = 0
    """The command's entry."""
    changes: tuple[Change, ...] = ()
    """What it changed when it was last played."""
    intent: tuple[Change, ...] = ()
    """What it does when it is played again."""
    upkeep: str = ""
    """The `to` of an `advance`, whose upkeep is worked out afresh for `round`."""
    round: int = 0
    by_hand: bool = False
    """It was typed, so it may say how things stood all along, not what happened at that moment."""


def difference(old: Record | None, new: Record | None) -> Iterator[Change]:
    """What has changed between two versions of one record. None stands for its absence."""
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


def taken_back(record: AnyRecord, changes: list[Change]) -> tuple[AnyRecord, list[Change]]:
    """The record without `changes`, and those of them that stay because the field has changed since."""
    stuck = []
    for change in reversed(changes):
        if change.delta:
            record = counted_up(record, change.path[0], -change.delta)
        # Typed values are compared, since the JSON of equal ones may differ in the defaults that it spells.
        elif _with(record, change.path, change.after) == record:
            record = _with(record, change.path, change.before) or record
        else:
            stuck.append(change)
    return record, stuck


def made_again(record: AnyRecord, change: Change) -> AnyRecord:
    """The record with the change of one of its fields made anew."""
    if change.delta:
        return counted_up(record, change.path[0], change.delta)
    return _with(record, change.path, change.after) or record


def _with(record: AnyRecord, path: tuple[str, ...], value: Any) -> AnyRecord | None:
    """The record with the JSON `value` at `path`, or None if there is no such place in it now."""
    name, *inner = path
    if inner:
        holder = plain(getattr(record, name))
        if not isinstance(holder, dict):
            return None
        value = {key: each for key, each in (holder | {inner[0]: value}).items() if each is not UNSET}
    return msgspec.structs.replace(record, **{name: msgspec.convert(value, _field_types(type(record))[name])})


@cache
def _field_types(kind: type[Record]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}

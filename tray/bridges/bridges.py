"""Runs the bridges that it is given, as the page sets them up and sees them."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
from msgspec.structs import replace

from tray.bridges.bridge import Bridge
from tray.bridges.courier import Courier, Progress
from tray.bridges.outbox import Outbox, no_backlog
from tray.bridges.public import first_throw
from tray.bridges.store import BridgeStore
from tray.table.model.errors import Conflict
from tray.table.model.fields import shaped_like
from tray.table.store.entries import Entry
from tray.table.table import Table

_ENTRIES_RECHECKED = 20
"""A kill may have kept the latest entries from the bridges, so this many are looked at again on a start."""
_PARTING_SECONDS = 2.0

BridgeKinds = Sequence[type[Bridge[Any]]]
BridgesState = Annotated[dict[str, Any], shaped_like("BridgesState")]
"""Each bridge's state under its name. `state_shape` gives the fields."""


def state_shape(kinds: BridgeKinds) -> type[msgspec.Struct]:
    """The fields of a BridgesState, for the OpenAPI document."""
    fields = [*((kind.name, kind.state_type) for kind in kinds), ("problem", str)]
    about = "`problem` is about storing the settings."
    return msgspec.defstruct("BridgesState", fields, namespace={"__doc__": about})


class Bridges:
    """A bridge that is off has no thread. `on_change` says that `state()` has changed, from any thread.

    Only a roll that is thrown or revealed while a bridge is on is sent. Its later changes always follow.
    """

    def __init__(
        self,
        kinds: BridgeKinds,
        table: Table,
        folder: Path | None,
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        self.kinds = kinds
        self._table, self._on_change = table, on_change
        defaults = {key: value for kind in kinds for key, value in kind.defaults.items()}
        for kind in kinds:
            defaults |= no_backlog(kind.name)
        self._store = BridgeStore(folder, defaults)
        self._outboxes = {kind.name: Outbox(kind.name, self._store, kind.keeps_rolls) for kind in kinds}
        self._bridges = {kind.name: kind(table, self._store) for kind in kinds}
        self._lock = threading.RLock()
        self._couriers: dict[str, Courier] = {}
        self._retired: dict[str, Courier] = {}

    def __enter__(self) -> Self:
        for name, outbox in self._outboxes.items():
            if outbox.keeps_rolls and outbox.heard:
                for entry in self._table.latest_entries(_ENTRIES_RECHECKED):
                    if entry.id >= outbox.heard:
                        self._queue(name, entry, is_news=False)
            self._start(name)
        self._table.subscribe(self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        self._table.catch_up(_PARTING_SECONDS)
        with self._lock:
            for name in self._bridges:
                self._stop(name)

    def state(self) -> BridgesState:
        """How each bridge is set up, and how it fares. It holds no secret."""
        states = {name: each.state(self._progress(name)) for name, each in self._bridges.items()}
        return {**states, "problem": self._store.problem}

    def set(self, name: str, typed: msgspec.Struct) -> None:
        """Stores a bridge's settings, and starts it afresh with them. What waits goes on waiting."""
        with self._lock:
            self._store.save(self._bridges[name].to_store(typed))
            self._stop(name)
            self._start(name)
        self._on_change()

    def forget(self, name: str) -> None:
        """Switches a bridge off, and erases its settings, what waits for it and its count of losses."""
        with self._lock:
            self._store.save(self._bridges[name].defaults)
            self._stop(name)
            with self._outboxes[name].changed:
                self._outboxes[name].clear(counted=False)
        self._on_change()

    def test(self, name: str) -> None:
        """Queues a test message. The result appears in the bridge's `progress`."""
        courier, progress = self._couriers.get(name), self.state()[name].progress
        if not courier or progress.state == "stopped":
            raise Conflict(progress.problem or "That bridge is off. Switch it on first.")
        courier.test()

    def forget_rolls(self) -> None:
        """Drops what waits and what was sent. After a restore the same ids may name other rolls."""
        for outbox in self._outboxes.values():
            with outbox.changed:
                outbox.clear(counted=True)
        self._store.forget_rolls()

    def save_again(self) -> None:
        """Retries any write that the disk has refused."""
        if self._store.save_again():
            self._on_change()

    def catch_up(self, seconds: float = 30) -> bool:
        """Waits until every roll so far is sent or given up, and says whether that came about."""
        self._table.catch_up(seconds)
        return all(courier.catch_up(seconds) for courier in list(self._couriers.values()))

    def _hear(self, entry: Entry) -> None:
        for name, outbox in self._outboxes.items():
            courier = self._couriers.get(name)
            on = bool(courier and not courier.closed)
            if on or outbox.keeps_rolls:
                self._queue(name, entry, is_news=on)

    def _queue(self, name: str, entry: Entry, *, is_news: bool) -> None:
        """Queues the entry's changes to rolls that were sent. If it `is_news`, it queues new rolls too."""
        outbox, revealed = self._outboxes[name], _revealed(entry)
        # Asked before the outbox is locked: a restore holds the table while it clears the outbox.
        has_sent = self._bridges[name].has_sent
        rolls = [(number, first_throw(self._table, number)) for number in entry.rolls]
        with outbox.changed:
            before, outbox.heard = (outbox.waiting, outbox.lost), entry.id
            if is_news:
                outbox.expect(entry.id)
            for number, throw in rolls:
                if is_news and throw and number in revealed:
                    outbox.expect(throw)
                outbox.put(number, throw, has_sent(number, throw))
        if (outbox.waiting, outbox.lost) != before:
            self._on_change()

    def _progress(self, name: str) -> Progress:
        courier, outbox = self._couriers.get(name), self._outboxes[name]
        return replace(courier.progress if courier else Progress(), waiting=outbox.waiting, lost=outbox.lost)

    def _start(self, name: str) -> None:
        if link := self._bridges[name].link():
            predecessor = self._retired.pop(name, None)
            self._couriers[name] = Courier(name, link, self._outboxes[name], self._on_change, predecessor)

    def _stop(self, name: str) -> None:
        if courier := self._couriers.get(name):
            courier.close()
            self._retired[name] = self._couriers.pop(name)
        if not (outbox := self._outboxes[name]).keeps_rolls:
            with outbox.changed:
                outbox.give_up_new()


def _revealed(entry: Entry) -> set[int]:
    """The rolls that were wholly secret until this entry. Undo and redo reveal nothing new."""
    changes = () if entry.undoes else (*entry.changes, *entry.effects)
    return {each.id for each in changes if (each.shelf, each.path, each.before) == ("roll", ("veil",), "all")}

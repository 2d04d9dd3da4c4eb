"""Runs the bridges that it is given, as the page sets them up and sees them."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from tray.bridges.bridge import Bridge
from tray.bridges.courier import Courier, Progress
from tray.bridges.public import public_roll
from tray.bridges.store import BridgeStore
from tray.table.model.errors import Conflict
from tray.table.model.fields import shaped_like
from tray.table.store.entries import Entry
from tray.table.table import Table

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

    Only what happens while a bridge is on is sent: a restart replays nothing.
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
        self._store = BridgeStore(folder, defaults)
        self._bridges = {kind.name: kind(table, self._store) for kind in kinds}
        self._lock = threading.RLock()
        self._couriers: dict[str, Courier] = {}

    def __enter__(self) -> Self:
        for name in self._bridges:
            self._start(name)
        self._table.subscribe(self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            for name in self._bridges:
                self._stop(name)

    def state(self) -> BridgesState:
        """How each bridge is set up, and how it fares. It holds no secret."""
        progress = {name: courier.progress for name, courier in dict(self._couriers).items()}
        states = {name: each.state(progress.get(name, Progress())) for name, each in self._bridges.items()}
        return {**states, "problem": self._store.problem}

    def set(self, name: str, typed: msgspec.Struct) -> None:
        """Stores a bridge's settings, and starts it afresh with them."""
        with self._lock:
            self._store.save(self._bridges[name].to_store(typed))
            self._restart(name)

    def forget(self, name: str) -> None:
        """Switches a bridge off, and erases its settings."""
        with self._lock:
            self._store.save(self._bridges[name].defaults)
            self._restart(name)

    def test(self, name: str) -> None:
        """The result appears in the bridge's `progress`."""
        courier, progress = self._couriers.get(name), self.state()[name].progress
        if not courier or progress.state == "stopped":
            raise Conflict(progress.problem or "That bridge is off. Switch it on first.")
        courier.test()

    def forget_rolls(self) -> None:
        """After a restore, no roll counts as sent."""
        self._store.forget_rolls()

    def save_again(self) -> None:
        """Offers the disk what it has refused."""
        if self._store.save_again():
            self._on_change()

    def catch_up(self, seconds: float = 30) -> bool:
        """Waits until every roll so far is sent or given up, and says whether that came about."""
        self._table.catch_up(seconds)
        return all(courier.catch_up(seconds) for courier in list(self._couriers.values()))

    def _hear(self, entry: Entry) -> None:
        """A roll that an entry merely touches, such as one that it flags, is not news by itself."""
        changes = (*entry.changes, *entry.effects)
        unveiled = {change.id for change in changes if change.shelf == "roll" and change.path == ("veil",)}
        for courier in list(self._couriers.values()):
            for number in entry.rolls:
                about = number == entry.roll or number in unveiled
                courier.send(number, new=about and public_roll(self._table, number) is not None)

    def _restart(self, name: str) -> None:
        self._stop(name)
        self._start(name)
        self._on_change()

    def _start(self, name: str) -> None:
        if link := self._bridges[name].link():
            self._couriers[name] = Courier(name, link, self._on_change)

    def _stop(self, name: str) -> None:
        if courier := self._couriers.pop(name, None):
            courier.close()

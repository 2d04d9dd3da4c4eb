"""What each bridge provides. The queue, the thread, the storage and the routes are the same for all."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar, cast

import msgspec

from tray.bridges.courier import Link, Progress
from tray.bridges.store import BridgeStore
from tray.table.table import Table

_Settings = TypeVar("_Settings", bound=msgspec.Struct)


class Bridge(ABC, Generic[_Settings]):
    """One way out for public rolls. Its docstring describes the route that sets it up."""

    name: ClassVar[str]
    """Names its routes, its part of the GM's view, and its stored settings."""
    defaults: ClassVar[Mapping[str, object]]
    """All that it stores, as it is until the bridge is set up. Its settings are under its name."""
    state_type: ClassVar[type[msgspec.Struct]]
    """What `state` returns."""
    keeps_rolls: ClassVar[bool] = True
    """Whether a roll is still worth sending after the far end was out of reach."""

    def __init__(self, table: Table, store: BridgeStore) -> None:
        self.table, self.store = table, store

    @property
    def settings(self) -> _Settings:
        """The settings as they are stored now, including their secrets."""
        return cast(_Settings, self.store.values[self.name])

    def to_store(self, typed: _Settings) -> Mapping[str, object]:
        """What to store for the settings that the GM has sent. Raises Invalid if they will not do."""
        return {self.name: typed}

    def has_sent(self, roll: int, throw: int) -> bool:
        """Whether this roll, or another with the same first throw, was sent. If so, its changes are too."""
        return self.store.sent(self.name, roll) is not None

    @abstractmethod
    def link(self) -> Link | None:
        """A link for the present settings, or None while the bridge is off. It must not connect yet."""

    @abstractmethod
    def state(self, progress: Progress) -> msgspec.Struct:
        """What the GM sees: a field `progress`, and the settings without their secrets."""

"""MQTT as a bridge, and what the GM sees of it."""

from collections.abc import Mapping
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from tray.bridges.bridge import Bridge
from tray.bridges.courier import Link, Progress
from tray.bridges.mqtt.link import ROLLS, THROWS, MqttLink
from tray.bridges.mqtt.settings import MqttSettings, checked, topic


class MqttState(msgspec.Struct, frozen=True):
    """`settings` never holds the password."""

    progress: Progress
    settings: MqttSettings
    has_password: bool
    topic: str


class MqttBridge(Bridge[MqttSettings]):
    """Sets the broker to which public rolls are published."""

    name = "mqtt"
    defaults: ClassVar = {"mqtt": MqttSettings(on=False)}
    state_type = MqttState
    keeps_rolls = False

    def to_store(self, typed: MqttSettings) -> Mapping[str, object]:
        """Checks the broker's address, and fills in whatever was left blank."""
        return {"mqtt": checked(typed, self.settings)}

    def has_sent(self, roll: int, throw: int) -> bool:
        """Whether an event was published for the roll or for its first throw."""
        return bool(self.store.sent(ROLLS, roll) or self.store.sent(THROWS, throw))

    def link(self) -> Link | None:
        """The link can tell when it closes whether the tray has moved to another broker or name."""
        settings = self.settings

        def has_moved() -> bool:
            fields = ("host", "port", "name", "discovery")
            return any(getattr(self.settings, field) != getattr(settings, field) for field in fields)

        return MqttLink(self.table, self.store, settings, has_moved) if settings.on else None

    def state(self, progress: Progress) -> MqttState:
        """Says only whether there is a password, never what it is."""
        settings = self.settings
        shown = replace(settings, password=None)
        return MqttState(progress, shown, bool(settings.password), topic(settings) if settings.name else "")

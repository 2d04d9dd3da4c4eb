"""Both bridges, as the page sets them up and sees them."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from tray.bridges import mqtt
from tray.bridges.courier import Courier, Progress
from tray.bridges.discord import Discord
from tray.bridges.public import public_roll
from tray.bridges.settings import DiscordSettings, MqttSettings, Settings
from tray.bridges.store import Store
from tray.bridges.webhook import Webhook
from tray.table.entries import Entry
from tray.table.errors import Conflict, Invalid
from tray.table.table import Table

BridgeName = Literal["discord", "mqtt"]


class DiscordState(msgspec.Struct, frozen=True):
    """`webhook` is its number, which is no secret, or empty if none is set."""

    progress: Progress
    on: bool
    webhook: str
    photos: bool


class MqttState(msgspec.Struct, frozen=True):
    """`settings` never holds the password."""

    progress: Progress
    settings: MqttSettings
    has_password: bool
    topic: str


class BridgesState(msgspec.Struct, frozen=True):
    """`problem` is about storing the settings."""

    discord: DiscordState
    mqtt: MqttState
    problem: str


class Bridges:
    """A bridge that is off has no thread. `on_change` says that `state()` has changed, from any thread.

    Only what happens while a bridge is on is sent: a restart replays nothing.
    """

    def __init__(
        self, table: Table, folder: Path | None, on_change: Callable[[], object] = lambda: None
    ) -> None:
        self._table, self._on_change = table, on_change
        self._store = Store(folder)
        self._lock = threading.RLock()
        self._couriers: dict[BridgeName, Courier] = {}
        self._mqtt: mqtt.Mqtt | None = None

    def __enter__(self) -> Self:
        self._start("discord")
        self._start("mqtt")
        self._table.subscribe(self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._stop("discord")
            self._stop("mqtt")

    def state(self) -> BridgesState:
        settings, couriers = self._store.settings, dict(self._couriers)
        discord, broker = settings.discord, settings.mqtt
        refused = Progress("stopped", settings.refusal) if discord.on and settings.refusal else Progress()
        return BridgesState(
            DiscordState(
                couriers["discord"].progress if "discord" in couriers else refused,
                discord.on,
                Webhook(discord.url).id if discord.url else "",
                discord.photos,
            ),
            MqttState(
                couriers["mqtt"].progress if "mqtt" in couriers else Progress(),
                replace(broker, password=None),
                bool(broker.password),
                mqtt.topic(broker) if broker.name else "",
            ),
            self._store.problem,
        )

    def set_discord(self, typed: DiscordSettings) -> None:
        with self._lock:
            url = typed.url or self._store.settings.discord.url
            if not url:
                raise Invalid("url: paste the webhook's address first.")
            Webhook(url)
            self._stop("discord")
            refusal = "" if typed.url else self._store.settings.refusal
            self._change("discord", discord=replace(typed, url=url), refusal=refusal)

    def set_mqtt(self, typed: MqttSettings) -> None:
        with self._lock:
            old = self._store.settings.mqtt
            new = mqtt.checked(typed, old)
            moved = any(
                getattr(new, key) != getattr(old, key) for key in ("host", "port", "name", "discovery")
            )
            self._stop("mqtt", for_good=moved)
            self._change("mqtt", mqtt=new)

    def forget(self, name: BridgeName) -> None:
        """Switches a bridge off, and erases its settings."""
        with self._lock:
            self._stop(name, for_good=True)
            self._change(name, **{name: getattr(Settings(), name)})

    def test(self, name: BridgeName) -> None:
        """The result appears in the bridge's `progress`."""
        courier = self._couriers.get(name)
        progress = getattr(self.state(), name).progress
        if not courier or progress.state == "stopped":
            raise Conflict(progress.problem or "That bridge is off. Switch it on first.")
        courier.test()

    def forget_rolls(self) -> None:
        self._store.forget_rolls()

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

    def _change(self, name: BridgeName, **fields: object) -> None:
        self._store.save(replace(self._store.settings, **fields))
        self._start(name)
        self._on_change()

    def _start(self, name: BridgeName) -> None:
        settings = self._store.settings
        if name == "mqtt" and settings.mqtt.on:
            self._mqtt = mqtt.Mqtt(self._table, self._store, settings.mqtt)
            self._couriers[name] = Courier(name, self._mqtt, self._on_change)
        elif (
            name == "discord"
            and settings.discord.on
            and (url := settings.discord.url)
            and not settings.refusal
        ):

            def refused(why: str) -> None:
                if self._store.settings.discord.url == url:
                    self._store.save(replace(self._store.settings, refusal=why))

            link = Discord(self._table, self._store, Webhook(url), settings.discord.photos, refused)
            self._couriers[name] = Courier(name, link, self._on_change)

    def _stop(self, name: BridgeName, *, for_good: bool = False) -> None:
        if name == "mqtt" and self._mqtt:
            self._mqtt.leaving = for_good
        if courier := self._couriers.pop(name, None):
            courier.close()

"""Public rolls as MQTT events, with the tray's availability and Home Assistant's discovery."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from tray.bridges.courier import Refused, Unreachable
from tray.bridges.public import digest, public_roll
from tray.bridges.settings import MqttSettings
from tray.bridges.store import Sent, Store
from tray.table.errors import Invalid
from tray.table.fields import tidy
from tray.table.table import Table
from tray.table.views import RollView

if TYPE_CHECKING:
    from tray.bridges.broker import Broker

EVENT_TYPES = ("roll", "advantage", "complication", "changed", "taken_back", "test")
_HOME_ASSISTANT = "homeassistant"
_SCHEMES = {"": False, "mqtt": False, "tcp": False, "mqtts": True, "ssl": True}


def checked(typed: MqttSettings, old: MqttSettings) -> MqttSettings:
    """The settings with every blank filled in."""
    written = typed.host.strip()
    if written.count(":") > 1 and "[" not in written and "/" not in written:
        written = f"[{written}]"
    try:
        parts = urlsplit(written if "://" in written else f"//{written}")
        host, port = parts.hostname or "", parts.port or typed.port
    except ValueError:
        host = ""
    if (
        not re.fullmatch(r"[\w.:-]+", host)
        or parts.scheme not in _SCHEMES
        or parts.path.strip("/")
        or "@" in written
    ):
        raise Invalid("host: give the broker's name or address, such as homeassistant.local or 192.168.1.20.")
    tls = typed.tls or _SCHEMES[parts.scheme]
    name = tidy(typed.name) or old.name or f"Tray {secrets.token_hex(2)}"
    if not _level(name):
        raise Invalid("name: it goes into the topic, so it needs a letter from A to Z or a digit.")
    new = replace(
        typed, host=host, port=port or (8883 if tls else 1883), tls=tls, name=name, user=typed.user.strip()
    )
    # A stored password is never sent to another broker than the one that it was typed for.
    same = (new.host, new.port, new.tls, new.user) == (old.host, old.port, old.tls, old.user)
    return replace(new, password=old.password) if typed.password is None and same else new


def topic(settings: MqttSettings) -> str:
    return f"wild-tray/{_level(settings.name)}"


def _level(name: str) -> str:
    ascii_name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", ascii_name.lower()).strip("-")


class Mqtt:
    """A courier's Link. Set `leaving` before it closes, and it takes its retained messages off the broker."""

    keeps_rolls = False
    not_before = 0.0

    def __init__(self, table: Table, store: Store, settings: MqttSettings) -> None:
        self.leaving = False
        self._table, self._store, self._settings = table, store, settings
        self._events, self._availability = f"{topic(settings)}/roll", f"{topic(settings)}/availability"
        self._id = f"wild-tray-{_level(settings.name)}"
        self._discovery = f"{_HOME_ASSISTANT}/event/{self._id}/roll/config"
        self._broker: Broker | None = None

    def tend(self) -> bool:
        with self._connected() as broker:
            if b"online" in broker.listen():
                self._announce(broker)
        return True

    def test(self) -> None:
        self._publish({"event_type": "test"})

    def deliver(self, number: int, new: bool) -> bool:
        sent, roll = self._store.sent("mqtt", number), public_roll(self._table, number)
        if not sent and not (roll and new):
            return False
        fields = _fields(roll) if roll else {"id": number}
        now = Sent(str(fields.get("wild") or ""), digest(fields))
        if now == sent:
            return False
        # Each Wild event is announced once, when it is certain, so room lights can follow it blindly.
        if now.mark and not (sent and sent.mark == now.mark):
            event = now.mark
        else:
            event = "taken_back" if not roll else "changed" if sent else "roll"
        self._store.note("mqtt", number, now)
        self._publish({"event_type": event, **fields})
        return True

    def close(self) -> None:
        if not self._broker:
            return
        with suppress(Unreachable), self._connected() as broker:
            if self.leaving:
                broker.publish(self._discovery, "", retain=True)
            broker.publish(self._availability, "" if self.leaving else "offline", retain=True)
            broker.part()
        self._broker = None

    def _publish(self, event: dict[str, Any]) -> None:
        with self._connected() as broker:
            broker.publish(self._events, msgspec.json.encode({**event, "tray": self._settings.name}))

    @contextmanager
    def _connected(self) -> Iterator["Broker"]:
        broker = self._broker or self._new_broker()
        try:
            if not self._broker:
                broker.connect()
                if self._settings.discovery:
                    broker.subscribe(f"{_HOME_ASSISTANT}/status")
                self._announce(broker)
            self._broker = broker
            yield broker
        except BaseException:
            self._broker = None
            broker.drop()
            raise

    def _new_broker(self) -> "Broker":
        try:
            from tray.bridges.broker import Broker
        except ImportError as error:
            raise Refused(
                "MQTT needs paho-mqtt 2. Install Wild Tray with its extra: wild-tray[mqtt]."
            ) from error
        # The same id after a pulled plug ends the old connection at once, so its will cannot come late.
        return Broker(self._settings, self._id, will=(self._availability, "offline"))

    def _announce(self, broker: "Broker") -> None:
        if self._settings.discovery:
            config = {
                "name": "Roll",
                "unique_id": f"{self._id}-roll",
                "icon": "mdi:dice-multiple",
                "state_topic": self._events,
                "event_types": EVENT_TYPES,
                "availability_topic": self._availability,
                "device": {
                    "identifiers": [self._id],
                    "name": self._settings.name,
                    "model": "Wild Tray",
                    "sw_version": version("wild-tray"),
                },
            }
            broker.publish(self._discovery, msgspec.json.encode(config), retain=True)
        broker.publish(self._availability, "online", retain=True)


def _fields(roll: RollView) -> dict[str, Any]:
    """A guess at the total is marked as one. A guess at anything that people react to is left out."""
    return {
        "id": roll.id,
        "at": roll.at,
        "game": roll.game,
        "session": roll.session,
        "who": roll.who and roll.who.name,
        "title": roll.title,
        "code": roll.code,
        "faces": [die.face for die in roll.dice if die.counts],
        "total": roll.total,
        "sure": roll.sure,
        "state": roll.state,
        "dn": roll.dn,
        "wild": roll.wild if roll.sure else None,
        "degree": roll.degree if roll.sure else None,
        "succeeded": roll.succeeded if roll.sure else None,
    }

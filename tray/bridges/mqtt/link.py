"""Public rolls as MQTT events, with the tray's availability and Home Assistant's discovery."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import msgspec

from tray.bridges.courier import Link, Refused, Unreachable
from tray.bridges.mqtt.settings import MqttSettings, topic, topic_level
from tray.bridges.public import digest, first_throw, public_roll
from tray.bridges.store import BridgeStore, SentRoll
from tray.table.table import Table
from tray.table.view.views import RollView

if TYPE_CHECKING:
    from tray.bridges.mqtt.broker import Broker

EVENT_TYPES = ("roll", "advantage", "complication", "changed", "taken_back", "test")
_HOME_ASSISTANT = "homeassistant"
ROLLS, THROWS = "mqtt", "mqtt by throw"
"""In the store, a roll's mark is its Wild event as last sent. A throw's lists all that it has announced."""


class MqttLink(Link):
    """If the tray `has_moved` to another name or broker when this closes, its retained messages go too."""

    def __init__(
        self, table: Table, store: BridgeStore, settings: MqttSettings, has_moved: Callable[[], bool]
    ) -> None:
        self._has_moved = has_moved
        self._table, self._store, self._settings = table, store, settings
        self._events, self._availability = f"{topic(settings)}/roll", f"{topic(settings)}/availability"
        self._id = f"wild-tray-{topic_level(settings.name)}"
        self._discovery = f"{_HOME_ASSISTANT}/event/{self._id}/roll/config"
        self._broker: Broker | None = None

    def tend(self) -> bool:
        """Connects if need be, and announces the tray again whenever Home Assistant restarts."""
        with self._connected() as broker:
            if b"online" in broker.listen():
                self._announce(broker)
        return True

    def test(self) -> None:
        """Publishes an event of the type "test"."""
        self._publish({"event_type": "test"})

    def deliver(self, number: int, new: bool) -> bool:
        """Publishes one event if the roll has changed. It is noted first, so it is never sent twice."""
        sent, roll = self._store.sent(ROLLS, number), public_roll(self._table, number)
        throw = first_throw(self._table, number)
        known = self._store.sent(THROWS, throw)
        if not sent and not (roll and (new or known)):
            return False
        fields = _fields(roll) if roll else {"id": number}
        now = SentRoll(str(fields.get("wild") or ""), digest(fields))
        if now == sent:
            return False
        # Each Wild event is announced once, when it is certain, so room lights can follow it blindly.
        announced = set(known.mark.split() if known else ())
        wild_is_news = now.mark and now.mark not in announced and not (sent and sent.mark == now.mark)
        if wild_is_news:
            event = now.mark
        elif not roll:
            event = "taken_back"
        else:
            event = "changed" if sent else "roll"
        marks = SentRoll(" ".join(sorted(announced | {now.mark})).strip(), "")
        if throw and known != marks:
            self._store.note(THROWS, throw, marks)
        self._store.note(ROLLS, number, now)
        self._publish({"event_type": event, **fields})
        return True

    def close(self) -> None:
        """Says that the tray is offline or, if it has moved, erases its retained messages."""
        if not self._broker:
            return
        leaving = self._has_moved()
        with suppress(Unreachable), self._connected() as broker:
            if leaving:
                broker.publish(self._discovery, "", retain=True)
            broker.publish(self._availability, "" if leaving else "offline", retain=True)
            broker.disconnect()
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
            from tray.bridges.mqtt.broker import Broker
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
    """An event's payload. A roll in doubt has a total marked unsure, and no Wild event or degree."""
    return {
        "id": roll.id,
        "at": roll.at,
        "game": roll.game,
        "session": roll.session,
        "who": roll.who and roll.who.name,
        "title": roll.title,
        "code": roll.code,
        "faces": [die.face for die in roll.dice if die.counts],
        "own_dice": roll.own_dice,
        "total": roll.total,
        "sure": roll.sure,
        "state": roll.state,
        "dn": roll.dn,
        "wild": roll.wild if roll.sure else None,
        "degree": roll.degree if roll.sure else None,
        "succeeded": roll.succeeded if roll.sure else None,
    }

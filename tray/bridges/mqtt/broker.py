"""One connection to an MQTT broker, driven by the caller's thread. Importing this needs paho-mqtt."""

import ssl
import time
from collections.abc import Callable
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from tray.bridges.courier import Unreachable
from tray.bridges.mqtt.settings import MqttSettings

TIMEOUT_SECONDS = 5.0
_KEEP_ALIVE_SECONDS = 30


class _Tls(ssl.SSLContext):
    """Shakes hands at once. paho's own handshake waits a whole keep-alive, and can leak the socket."""

    def wrap_socket(self, *given: Any, **named: Any) -> ssl.SSLSocket:
        named["do_handshake_on_connect"] = True
        return super().wrap_socket(*given, **named)


class Broker:
    """Never reconnects. paho would then send its unacknowledged messages again, and an old Advantage would
    light the room. After Unreachable, drop it and make another.
    """

    def __init__(self, settings: MqttSettings, client_id: str, will: tuple[str, str]) -> None:
        self._where = f"The broker at {settings.host}:{settings.port}"
        self._answers: list[ReasonCode] = []
        self._heard: list[MQTTMessage] = []
        client = self._client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
        # These hold the lists and not self, since only paho's finaliser closes its wake-up sockets.
        answers, heard = self._answers, self._heard
        client.on_connect = lambda _client, _data, _flags, reason, _properties: answers.append(reason)
        client.on_message = lambda _client, _data, message: heard.append(message)
        client.connect_timeout = TIMEOUT_SECONDS
        client.will_set(*will, qos=1, retain=True)
        if settings.user:
            client.username_pw_set(settings.user, settings.password or None)
        if settings.tls:
            context = _Tls(ssl.PROTOCOL_TLS_CLIENT)
            context.load_default_certs()
            client.tls_set_context(context)
        self._settings = settings

    def connect(self) -> None:
        """Returns once the broker has accepted the tray. Raises Unreachable with the remedy."""
        try:
            self._client.connect(self._settings.host, self._settings.port or 0, _KEEP_ALIVE_SECONDS)
        except (OSError, ValueError) as error:
            cause = getattr(error, "verify_message", None) or getattr(error, "strerror", None) or error
            raise Unreachable(f"{self._where} cannot be reached ({cause}). Check its address.") from error
        self._until(self._client.is_connected)

    def publish(self, topic: str, payload: bytes | str, *, retain: bool = False) -> None:
        """Returns once the broker has it."""
        message = self._client.publish(topic, payload, qos=1, retain=retain)
        self._check(message.rc)
        self._until(message.is_published)

    def subscribe(self, topic: str) -> None:
        """From now on, `listen` returns what is published to this topic."""
        self._check(self._client.subscribe(topic)[0])

    def listen(self) -> list[bytes]:
        """Keeps the connection alive, and returns the payloads that have come, except retained ones."""
        self._check(self._client.loop(0))
        payloads = [bytes(message.payload) for message in self._heard if not message.retain]
        self._heard.clear()
        return payloads

    def disconnect(self) -> None:
        """Leaves properly, so that the broker does not publish the will."""
        self._client.disconnect()
        self.drop()

    def drop(self) -> None:
        """Closes the socket without a word, so that the broker publishes the will."""
        if socket := self._client.socket():
            socket.close()

    def _until(self, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not done():
            if time.monotonic() > deadline:
                raise Unreachable(f"{self._where} does not answer. Check its port, and whether it uses TLS.")
            self._check(self._client.loop(0.1))

    def _check(self, code: int) -> None:
        if self._answers and self._answers[0].is_failure:
            raise Unreachable(
                f"{self._where} turned the tray away ({self._answers[0]}). Check the user and the password."
            )
        if code and not self._answers:
            raise Unreachable(f"{self._where} hung up. Check its port, and whether it uses TLS.")
        if code:
            raise Unreachable(f"{self._where} has gone. The tray keeps trying.")

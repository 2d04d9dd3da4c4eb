"""A real broker on loopback, and a client that listens to it."""

import getpass
import json
import os
import shutil
import socket
import subprocess

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.server.wire import until


class Mosquitto:
    def __init__(self, need, folder):
        found = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        self._program, self.folder = need(found, "mosquitto is not installed"), folder
        self._process, self._listeners = None, []
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.settings = {"host": "127.0.0.1", "port": self.port, "name": "Den"}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self, *lines):
        lines = (
            f"user {getpass.getuser()}",
            f"listener {self.port} 127.0.0.1",
            *(lines or ["allow_anonymous true"]),
        )
        (self.folder / "conf").write_text("\n".join(lines) + "\n")
        log = self.folder / "log"
        with log.open("wb") as stream:
            self._process = subprocess.Popen([self._program, "-c", self.folder / "conf"], stderr=stream)
        until(lambda: "running" in log.read_text() or self._process.poll() is not None)
        assert self._process.poll() is None, log.read_text()
        return self

    def stop(self):
        while self._listeners:
            self._listeners.pop().close()
        if self._process:
            self._process.terminate()
            self._process.wait()

    def listen(self):
        self._listeners.append(Listener(self.port))
        return self._listeners[-1]


class Listener:
    """Hears every topic. `heard` holds (topic, payload, whether it was a retained replay)."""

    def __init__(self, port):
        heard = self.heard = []
        client = self.client = Client(CallbackAPIVersion.VERSION2)
        client.on_message = lambda _c, _d, each: heard.append(
            (each.topic, each.payload.decode(), each.retain)
        )
        client.connect("127.0.0.1", port)
        client.subscribe("#")
        client.loop_start()
        self._rounds = 0
        self.catch_up()

    def catch_up(self):
        """Whatever the broker had before this call has been heard after it."""
        self._rounds += 1
        mark = f"{id(self)} {self._rounds}"
        self.client.publish("mark", mark)
        until(lambda: ("mark", mark, False) in self.heard)

    def payloads(self, topic):
        self.catch_up()
        return [payload for each, payload, _ in self.heard if each == topic]

    def events(self, name="den"):
        return [json.loads(each) for each in self.payloads(f"wild-tray/{name}/roll")]

    def retained(self):
        return {topic: payload for topic, payload, replayed in self.heard if replayed}

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()

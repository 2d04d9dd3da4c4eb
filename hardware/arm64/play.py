"""Stands in for systemd and a GM: `play.py PORT throw` stores a roll, and `play.py PORT recall` finds it."""

import json
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Any

STATE = "/var/lib/wild-tray"
NOTIFY = Path("/tmp/notify")


def fetch(port: str, path: str) -> bytes:
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/{path}", timeout=300) as reply:
        return bytes(reply.read())


def call(port: str, route: str, body: object = None, token: str = "") -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"http://127.0.0.1:{port}/api/v1/{route}", data, headers)
    with urllib.request.urlopen(request, timeout=300) as reply:
        return json.load(reply)


def play(port: str, act: str, systemd: socket.socket) -> None:
    assert systemd.recv(99) == b"READY=1"
    assert systemd.recv(99) == b"WATCHDOG=1"
    assert b"<title>" in fetch(port, "")
    if act == "throw":
        call(port, "throws", {"faces": [2, 3], "wild": 6}, call(port, "seat", {})["token"])
    time.sleep(5)  # The lights follow on a thread of their own.
    lit = [led["name"] for led in call(port, "health")["lights"]["leds"] if led["on"]]
    print("Lit:", lit)
    assert lit == (["advantage", "status"] if act == "throw" else ["status"])
    rolls = [(roll["total"], roll["wild"]) for roll in call(port, "rolls")["rolls"]]
    print("Rolls:", rolls)
    assert rolls == [(11, "advantage")]


if __name__ == "__main__":
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(NOTIFY))
        NOTIFY.chmod(0o666)
        systemd.settimeout(900)
        service = subprocess.Popen(
            ["/opt/wild-tray/venv/bin/tray", "serve"],
            user="wild-tray",
            group="wild-tray",
            extra_groups=["video", "gpio"],
            cwd=STATE,
            umask=0o027,
            env={"XDG_DATA_HOME": "/var/lib", "NOTIFY_SOCKET": str(NOTIFY), "WATCHDOG_USEC": "30000000"},
        )
        try:
            play(sys.argv[1], sys.argv[2], systemd)
        finally:
            service.terminate()
        assert service.wait(300) == 0
    NOTIFY.unlink()

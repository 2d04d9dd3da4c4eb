import os
import socket
import sys
import threading

import pytest

from tray.app.watchdog import watchdog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture(params=["path", "abstract"])
def systemd(request, monkeypatch, tmp_path):
    """The socket on which systemd would listen."""
    monkeypatch.chdir(tmp_path)  # A socket's path has little room.
    name = "notify" if request.param == "path" else f"@wild-tray-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", name)
        monkeypatch.setenv("WATCHDOG_USEC", "4000")
        yield listener


def test_it_beats_only_while_the_tray_is_alive(systemd):
    answers, asked_often = iter([True, False, True, False, False]), threading.Event()

    def is_alive():
        answer = next(answers, None)
        if answer is None:
            asked_often.set()
        return bool(answer)

    with watchdog(is_alive):
        assert asked_often.wait(30)
    assert [systemd.recv(99) for _ in range(4)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_outside_systemd_no_thread_starts(monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.delenv("WATCHDOG_USEC", raising=False)
    before = set(threading.enumerate())
    with watchdog(lambda: True):
        assert set(threading.enumerate()) <= before


def test_a_missing_socket_is_logged_and_the_tray_plays_on(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "absent"))
    with watchdog(lambda: True):
        assert "Could not tell systemd READY=1" in caplog.text

"""Tells systemd that the tray has started and is still alive, as sd_notify(3) describes."""

import logging
import os
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_log = logging.getLogger(__name__)


@contextmanager
def watchdog(is_alive: Callable[[], bool]) -> Iterator[None]:
    """Enter once the server listens. If `is_alive` stays false, or hangs, systemd restarts the tray.

    Outside systemd this does nothing.
    """
    stopping = threading.Event()

    def keep_beating(seconds: float) -> None:
        while not stopping.wait(seconds):
            if is_alive():
                _notify("WATCHDOG=1")

    _notify("READY=1")
    if patience_usec := int(os.environ.get("WATCHDOG_USEC", 0)):
        # Four chances in each period, so that one slow moment is forgiven.
        threading.Thread(
            target=keep_beating, args=(patience_usec / 4e6,), name="watchdog", daemon=True
        ).start()
    try:
        yield
    finally:
        stopping.set()
        _notify("STOPPING=1")


def _notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if sys.platform == "win32" or not address:
        return
    if address.startswith("@"):  # Linux's abstract namespace.
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.settimeout(1)
            link.sendto(message.encode(), address)
    except OSError as error:
        _log.warning("Could not tell systemd %s: %s", message, error)

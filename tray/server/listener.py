"""The listening socket, and the limits under which waitress serves it."""

import errno
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask

from tray.errors import TrayError
from tray.server.guard import token_in
from tray.server.seats import Seats
from tray.server.streams import MOST_STREAMS
from tray.server.waitress_internals import StoppableServer

_THREADS_FOR_TAPS = 12
# waitress stores a whole body before the application sees it, so only the GM may send a large one.
_MOST_BYTES, _MOST_BYTES_OF_GM = 2_000_000, 8_000_000_000
# Also how much of what it has already sent waitress keeps for each connection: 16 MB, left to itself.
_MOST_UNSENT_BYTES = 250_000
_UNACKNOWLEDGED_MILLISECONDS = 30_000


def bind(host: str, port: int) -> socket.socket:
    """A listening socket, or an error with the remedy."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        cause = getattr(error, "errno", None)
        if cause == errno.EADDRINUSE:
            raise TrayError(
                f"Port {port} is in use, perhaps by the tray's own service. "
                "Stop that with `sudo systemctl stop wild-tray`, or choose another with --port."
            ) from error
        if cause == errno.EACCES:
            raise TrayError(f"You may not use port {port}. Choose 1024 or more with --port.") from error
        raise TrayError(f"{host} is not an address of this computer. Try --host 0.0.0.0.") from error


@contextmanager
def serving(app: Flask, listening: socket.socket, seats: Seats) -> Iterator[threading.Thread]:
    """Serves `app`, and gives the server's thread.

    Close the streams before leaving, or each keeps its thread for five seconds more.
    """
    # It warns of a queue whenever a thread has yet to report that it is idle.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Connections inherit this. waitress never drops one that has unsent data, as a sleeping tablet's has.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNACKNOWLEDGED_MILLISECONDS)

    def is_gm(authorization: str | None, cookie: str | None) -> bool:
        holder = seats.holder(token_in(authorization, cookie))
        return bool(holder and holder.role == "gm")

    server = StoppableServer(
        app,
        is_gm,
        most_bytes_of_gm=_MOST_BYTES_OF_GM,
        sockets=[listening],
        threads=MOST_STREAMS + _THREADS_FOR_TAPS,
        connection_limit=400,
        channel_timeout=60,
        cleanup_interval=10,
        max_request_header_size=32_000,
        max_request_body_size=_MOST_BYTES,
        outbuf_high_watermark=_MOST_UNSENT_BYTES,
        ident="wild-tray",
        clear_untrusted_proxy_headers=True,
        log_socket_errors=False,
    )
    try:
        yield server.thread
    finally:
        server.stop()

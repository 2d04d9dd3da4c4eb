"""waitress, on a thread that can be stopped."""

import copy
import errno
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from flask import Flask
from waitress import wasyncore
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ErrorTask

from tray.errors import TrayError
from tray.server.api import PREFIX
from tray.server.errors import Problem
from tray.server.guard import token_in
from tray.server.seats import Seats
from tray.server.streams import MOST_STREAMS

_THREADS_FOR_TAPS = 12
# waitress stores a whole body before the application sees it, so only the GM may send a large one.
_MOST_BYTES, _MOST_BYTES_OF_GM = 2_000_000, 8_000_000_000
# Also how much of what it has already sent waitress keeps for each connection: 16 MB, left to itself.
_MOST_UNSENT_BYTES = 250_000
_DEAF_MILLISECONDS = 30_000


def bind(host: str, port: int) -> socket.socket:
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


class _JsonErrorTask(ErrorTask):
    """For what waitress refuses by itself."""

    def execute(self) -> None:
        request: Any = self.request  # The stubs take it for the error itself.
        error = request.error
        remedy = "Send less, or take the GM's seat first." if error.code == 413 else "Correct the request."
        body = msgspec.json.encode(Problem(f"{error.reason}: {error.body}. {remedy}"))
        self.status, self.content_length = f"{error.code} {error.reason}", len(body)
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.write(body)


def _is_stream(requests: list[Any]) -> bool:
    return any(not each.error and each.path.endswith(f"{PREFIX}/events") for each in requests[:1])


def _channel_class(seats: Seats) -> type[HTTPChannel]:
    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None:
                holder = seats.holder(token_in(self.headers.get("AUTHORIZATION"), self.headers.get("COOKIE")))
                if holder and holder.role == "gm":
                    self.adj = copy.copy(self.adj)
                    self.adj.max_request_body_size = _MOST_BYTES_OF_GM

    class Channel(HTTPChannel):
        parser_class = Parser
        error_task_class = _JsonErrorTask

        def write_soon(self, data: bytes) -> int:
            """waitress would wait for a reader that is far behind. A stream's thread is too scarce."""
            channel: Any = self
            if self.total_outbufs_len > _MOST_UNSENT_BYTES and _is_stream(channel.requests):
                channel.server.trigger.pull_trigger(self.handle_close)
                raise ClientDisconnected
            return super().write_soon(data)

    return Channel


@contextmanager
def serving(app: Flask, listening: socket.socket, seats: Seats) -> Iterator[threading.Thread]:
    """Close the streams before leaving, or each keeps its thread for five seconds more."""
    # It warns of a queue whenever a thread has yet to report that it is idle.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Connections inherit this. waitress never drops one that has unsent data, as a sleeping tablet's has.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _DEAF_MILLISECONDS)
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=channels,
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
    server.channel_class = _channel_class(seats)
    stopping = threading.Event()

    def turn() -> None:
        while not stopping.is_set():
            # select() fails on a descriptor past 1023, and poll() does not.
            wasyncore.loop(timeout=1, use_poll=True, map=channels, count=1)

    thread = threading.Thread(target=turn, name="server", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        # The loop turns on meanwhile, so that requests in hand are answered.
        server.accepting = False
        server.task_dispatcher.shutdown()
        stopping.set()
        server.pull_trigger()
        thread.join(5)
        for channel in list(server.active_channels.values()):
            channel.handle_close()
        server.close()

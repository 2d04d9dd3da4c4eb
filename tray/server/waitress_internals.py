"""All that the tray takes from waitress beyond its documented settings, which cannot do these four things.

- Refuse a large body by who sends it. waitress stores a whole body before the application sees any of it.
- Drop a stream whose reader is far behind. waitress would wait for it, and hold a thread meanwhile.
- Give its own refusals as JSON, like every other error of the API.
- Stop from another thread, once the requests in hand are answered.

The tests of tests/server check each. Run them before raising the bound on waitress in pyproject.toml.
"""

import copy
import threading
from collections.abc import Callable
from typing import Any

import msgspec
from flask import Flask
from waitress import wasyncore
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ErrorTask

from tray.server.api import PREFIX
from tray.server.errors import Problem

IsGm = Callable[[str | None, str | None], bool]
"""Takes a request's Authorization and Cookie headers."""


class StoppableServer:
    """Serves `app` on a thread of its own from the moment that it is made. `settings` are waitress's."""

    def __init__(self, app: Flask, is_gm: IsGm, *, most_bytes_of_gm: int, **settings: Any) -> None:
        self._channels: dict[int, Any] = {}
        server: Any = create_server(app, map=self._channels, **settings)
        server.channel_class = _channel_class(is_gm, most_bytes_of_gm)
        self._server = server
        self._stopping = threading.Event()
        self.thread = threading.Thread(target=self._serve, name="server", daemon=True)
        self.thread.start()

    def stop(self) -> None:
        """Answers the requests in hand, then closes every connection."""
        server = self._server
        # The loop turns on meanwhile, so that the answers are sent.
        server.accepting = False
        server.task_dispatcher.shutdown()
        self._stopping.set()
        server.pull_trigger()
        self.thread.join(5)
        for channel in list(server.active_channels.values()):
            channel.handle_close()
        server.close()

    def _serve(self) -> None:
        while not self._stopping.is_set():
            # select() fails on a descriptor past 1023, and poll() does not.
            wasyncore.loop(timeout=1, use_poll=True, map=self._channels, count=1)


class _JsonErrorTask(ErrorTask):
    def execute(self) -> None:
        request: Any = self.request  # The stubs take it for the error itself.
        error = request.error
        remedy = "Send less, or take the GM's seat first." if error.code == 413 else "Correct the request."
        body = msgspec.json.encode(Problem(f"{error.reason}: {error.body}. {remedy}"))
        self.status, self.content_length = f"{error.code} {error.reason}", len(body)
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.write(body)


def _channel_class(is_gm: IsGm, most_bytes_of_gm: int) -> type[HTTPChannel]:
    class SeatAwareParser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            headers = self.headers
            if self.body_rcv is not None and is_gm(headers.get("AUTHORIZATION"), headers.get("COOKIE")):
                self.adj = copy.copy(self.adj)
                self.adj.max_request_body_size = most_bytes_of_gm

    class ImpatientChannel(HTTPChannel):
        parser_class = SeatAwareParser
        error_task_class = _JsonErrorTask

        def write_soon(self, data: bytes) -> int:
            channel: Any = self
            if self.total_outbufs_len > self.adj.outbuf_high_watermark and _is_stream(channel.requests):
                channel.server.trigger.pull_trigger(self.handle_close)
                raise ClientDisconnected
            return super().write_soon(data)

    return ImpatientChannel


def _is_stream(requests: list[Any]) -> bool:
    return any(not each.error and each.path.endswith(f"{PREFIX}/events") for each in requests[:1])

"""Requests and event streams over a real socket, for tests and benchmarks."""

import http.client
import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

API = "/api/v1"

Json = dict[str, Any]
_Found = TypeVar("_Found")


def until(condition: Callable[[], _Found], seconds: float = 60) -> _Found:
    """Waits for another thread. The limit is only there to end a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def connect(url: str) -> http.client.HTTPConnection:
    return http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)


def ask(url: str, method: str, path: str, body: object = None, token: str | None = None) -> tuple[int, Any]:
    """Returns the status, and the JSON or the bytes."""
    with closing(connect(url)) as link:
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        link.request(method, API + path, content, _bearer(token))
        reply = link.getresponse()
        is_json = reply.headers.get_content_type() == "application/json"
        return reply.status, json.load(reply) if is_json else reply.read()


def _bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


class Stream:
    """`view` is kept up to date as a page would keep it."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self.view: Json = {}
        self._link = connect(url)
        self._link.request("GET", f"{API}/events", headers=_bearer(token))
        self.reply = self._link.getresponse()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.reply.close()
        self._link.close()

    def __iter__(self) -> Iterator[tuple[str, Json]]:
        kind = ""
        for line in self.reply:
            field, _, value = line.decode().partition(": ")
            if field == "event":
                kind = value.strip()
            elif field == "data" and line.endswith(b"\n"):
                data = json.loads(value)
                self.view = data if kind == "view" else self.view | data
                yield kind, data

    def until(self, condition: Callable[[Json], object], heartbeats: int = 30) -> Json:
        for kind, _ in self:
            if condition(self.view):
                return self.view
            heartbeats -= kind == "heartbeat"
            assert heartbeats, "it never happened"
        raise AssertionError("the stream ended")

    def ends(self, heartbeats: int = 15) -> bool:
        for kind, _ in self:
            heartbeats -= kind == "heartbeat"
            if not heartbeats:
                return False
        return True

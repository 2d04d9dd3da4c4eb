"""A Discord webhook: its address, its rate limits, and what each answer means for the next request."""

import http.client
import re
import time
from collections.abc import Mapping
from contextlib import closing
from importlib.metadata import version
from typing import Any

import msgspec
from urllib3 import encode_multipart_formdata
from urllib3.fields import RequestField

from tray.bridges.courier import Lost, Refused, Unreachable
from tray.table.model.errors import Invalid

TIMEOUT_SECONDS = 10.0
_LONGEST_WAIT_SECONDS = 3600.0
_MOST_ANSWER_BYTES = 200_000
_UNKNOWN_MESSAGE = 10008
_BLOCKED_ON_THE_WAY = 40333
# Discord itself, or a relay on the tray. Any other host would let the page send requests into the network.
_ADDRESS = re.compile(
    r"(?:(?:https?://)?(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com"
    r"|http://(?:127\.0\.0\.1|localhost):(?P<port>[1-9]\d{0,4}))"
    r"/api(?:/v\d+)?/webhooks/(?P<id>\d{1,20})/(?P<token>[\w-]+)/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII | re.IGNORECASE,
)


class MessageDeleted(Exception):
    """Someone has removed the message, but the webhook is still there."""


class _Answer(msgspec.Struct):
    id: str = ""
    code: int = 0
    message: str = ""
    retry_after: float | None = None

    def is_discords(self, status: int) -> bool:
        """Whether an error is Discord's own, and not that of a proxy.

        Discord's have a code of five digits or more, or else read like "401: Unauthorized".
        """
        own = self.code >= 10_000 or self.message.startswith(f"{status}: ")
        return own and self.code != _BLOCKED_ON_THE_WAY


class Webhook:
    """Making one sends nothing. `name` tells it from other webhooks, and does not hold its token."""

    def __init__(self, url: str) -> None:
        found = _ADDRESS.fullmatch(url.strip().strip("<>\"'"))
        if not found or int(found["port"] or 0) > 65535:
            raise Invalid(
                "That is not a Discord webhook's address. In the channel's settings open Integrations, "
                "then Webhooks, and use Copy Webhook URL."
            )
        thread = re.search(r"\bthread_id=(\d+)", found["query"] or "")
        self.id, self.not_before = found["id"], 0.0
        self.name = f"{self.id}/{thread[1]}" if thread else self.id
        self._port, self._token = int(found["port"] or 0), found["token"]
        self._thread = [thread[0]] if thread else []

    def post(self, message: Mapping[str, Any], photos: Mapping[str, bytes]) -> str:
        """Returns the message's id. Raises Lost if it may have arrived, since a retry would post it twice."""
        # Without `wait`, a message that is not saved raises no error and has no id to edit.
        answer = self._request("POST", "", ["wait=true"], message, photos)
        if not re.fullmatch(r"[0-9]{1,20}", answer.id):
            raise Lost("Discord's answer made no sense, so a roll may not have arrived.")
        return answer.id

    def edit(self, number: str, message: Mapping[str, Any], photos: Mapping[str, bytes]) -> None:
        """Replaces a message's text and photos. Raises MessageDeleted if it is no longer there."""
        self._request("PATCH", f"/messages/{number}", [], message, photos)

    def _request(
        self,
        method: str,
        path: str,
        query: list[str],
        message: Mapping[str, Any],
        photos: Mapping[str, bytes],
    ) -> _Answer:
        # A request with no answer may have arrived. An edit can safely be repeated, but a post cannot.
        unanswered = Lost if method == "POST" else Unreachable
        address = f"/api/v10/webhooks/{self.id}/{self._token}{path}?{'&'.join(query + self._thread)}"
        kind, body = _encoded(message, photos)
        headers = {"Content-Type": kind, "User-Agent": f"DiscordBot (wild-tray, {version('wild-tray')})"}
        with closing(self._connect()) as connection:
            try:
                connection.request(method, address.rstrip("?"), body, headers)
                with connection.getresponse() as response:
                    answer = _decoded(response.read(_MOST_ANSWER_BYTES))
            except (OSError, http.client.HTTPException) as error:
                raise unanswered("Discord did not answer, so a roll may not have arrived.") from error
        status = response.status
        if status == 429:
            self._hold_off(answer.retry_after or response.getheader("Retry-After"))
            raise Unreachable("Discord has asked the tray to slow down. The rolls follow shortly.")
        if response.getheader("X-RateLimit-Remaining") == "0":
            self._hold_off(response.getheader("X-RateLimit-Reset-After"))
        if status == 404 and method == "PATCH" and answer.code == _UNKNOWN_MESSAGE:
            raise MessageDeleted
        if status in (401, 403, 404, 407) and not answer.is_discords(status):
            raise Unreachable(
                f"Something between the tray and Discord blocks it ({status}). "
                "Check the network's filter or proxy. The tray keeps trying."
            )
        if status in (401, 403, 404):
            raise Refused(
                f"Discord does not know or allow this webhook ({status}), so the tray has stopped using it. "
                "Paste the address of a new one."
            )
        if status >= 500:
            raise (Unreachable if status == 503 else unanswered)(
                f"Discord has trouble of its own ({status})."
            )
        if status >= 300:
            reason = answer.message.replace(self._token, "")[:200] or f"status {status}"
            raise Lost(
                f"Discord refused a message ({reason}). For a forum, end the address with ?thread_id=NUMBER."
            )
        return answer

    def _connect(self) -> http.client.HTTPConnection:
        """Connects before the request is sent, since only a failure here proves that nothing was posted."""
        connection = (
            http.client.HTTPConnection("127.0.0.1", self._port, timeout=TIMEOUT_SECONDS)
            if self._port
            else http.client.HTTPSConnection("discord.com", timeout=TIMEOUT_SECONDS)
        )
        try:
            connection.connect()
        except OSError as error:
            connection.close()
            raise Unreachable(
                f"Discord cannot be reached ({error.strerror or error}). Check that the tray has internet."
            ) from error
        return connection

    def _hold_off(self, told: float | str | None) -> None:
        seconds = float(told) if told and re.fullmatch(r"\d+(\.\d+)?", str(told)) else 1.0
        self.not_before = time.monotonic() + min(seconds, _LONGEST_WAIT_SECONDS)


def _encoded(message: Mapping[str, Any], photos: Mapping[str, bytes]) -> tuple[str, bytes]:
    # An edit parses mentions afresh, and keeps only the attachments that it lists.
    attachments = [{"id": index, "filename": name} for index, name in enumerate(photos)]
    payload = msgspec.json.encode({**message, "allowed_mentions": {"parse": []}, "attachments": attachments})
    if not photos:
        return "application/json", payload
    first = RequestField("payload_json", payload)
    first.make_multipart(content_type="application/json")
    files = [(f"files[{n}]", (name, photo, "image/jpeg")) for n, (name, photo) in enumerate(photos.items())]
    body, media_type = encode_multipart_formdata([first, *files])
    return media_type, body


def _decoded(body: bytes) -> _Answer:
    """Gives an empty answer for what is not JSON, such as the HTML of a proxy in front of Discord."""
    try:
        return msgspec.json.decode(body, type=_Answer)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return _Answer()

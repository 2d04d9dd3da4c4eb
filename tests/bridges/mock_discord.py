"""Discord's webhook routes on loopback, as its documentation describes them, and able to misbehave."""

import io
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from werkzeug.formparser import FormDataParser
from werkzeug.http import parse_options_header

TOKEN = "s3cret-T0ken_of-the-webhook"
HANG_UP = "hang up"


class Request(NamedTuple):
    method: str
    query: dict
    payload: dict
    files: dict
    time: float


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock, address = self.server.mock, urlsplit(self.path)
        body = self.rfile.read(int(self.headers["Content-Length"]))
        kind, options = parse_options_header(self.headers["Content-Type"])
        _, form, parts = FormDataParser().parse(io.BytesIO(body), kind, len(body), options)
        files = {name: (part.filename, part.read()) for name, part in parts.items()}
        for part in parts.values():
            part.close()
        payload = json.loads(form.get("payload_json", body))
        request = Request(self.command, parse_qs(address.query), payload, files, time.monotonic())
        mock.requests.append(request)
        mock.faults += _faults(request, self.headers)
        mock.answering.wait(60)
        scripted = mock.script.pop(0) if mock.script else None
        if isinstance(scripted, tuple) and scripted[0] != 200:
            return self._answer(*scripted)
        answer = mock.act(address.path, request)
        return None if scripted == HANG_UP else self._answer(*answer, *(scripted or ())[2:])

    do_PATCH = do_POST

    def _answer(self, status, body, headers=()):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def _faults(request, headers):
    def length(text):
        return len(text.encode("utf-16-le")) // 2

    payload, embeds = request.payload, request.payload.get("embeds", [])
    texts = [
        (e.get("title", ""), e.get("description", ""), e.get("footer", {}).get("text", "")) for e in embeds
    ]
    uploaded = {name: filename for name, (filename, _) in request.files.items()}
    listed = {f"files[{each['id']}]": each["filename"] for each in payload.get("attachments", [])}
    shown = [each["image"]["url"] for each in embeds if "image" in each]
    rules = {
        "user agent": re.fullmatch(r"DiscordBot \(\S+, \S+\)", headers["User-Agent"]),
        "mentions": payload.get("allowed_mentions") == {"parse": []},
        "not empty": payload.get("content") or embeds,
        "content": length(payload.get("content", "")) <= 2000,
        "embeds": len(embeds) <= 10 and sum(length("".join(each)) for each in texts) <= 6000,
        "fields": all(length(a) <= 256 and length(b) <= 4096 and length(c) <= 2048 for a, b, c in texts),
        "attachments": listed == uploaded and shown == [f"attachment://{name}" for name in uploaded.values()],
    }
    return [rule for rule, kept in rules.items() if not kept]


class MockDiscord:
    """`messages` is the channel. `script` holds answers to give first: (status, body, headers) or HANG_UP.

    Leaving it fails the test if any request broke a documented rule.
    """

    def __init__(self):
        self.messages, self.requests, self.script, self.faults = {}, [], [], []
        self._authors = {}
        self.answering = threading.Event()
        self.answering.set()
        # Bound but not listening, its port refuses connections and stays ours.
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.server_bind()
        self._server.mock, self._server.handle_error = self, lambda *_: None
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,))
        self.url = f"http://127.0.0.1:{self._server.server_port}/api/webhooks/1234567/{TOKEN}"

    def __enter__(self):
        return self

    def listen(self):
        self._server.server_activate()
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        if self._thread.is_alive():
            self._server.shutdown()
        self._server.server_close()
        assert not self.faults

    def act(self, path, request):
        found = re.fullmatch(rf"/api/v10/webhooks/(\d+)/{TOKEN}(?:/messages/(\d+))?", path)
        if not found:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        number = found[2] or str(9000 + len(self.requests))
        # A webhook sees only its own messages.
        own = self._authors.setdefault(number, found[1]) == found[1]
        if request.method == "PATCH" and not (own and number in self.messages):
            return 404, {"message": "Unknown Message", "code": 10008}
        old = self.messages.get(number, {})
        kept = [] if "attachments" in request.payload else old.get("photos", [])
        photos = kept + [content for _, content in request.files.values()]
        self.messages[number] = old | request.payload | {"photos": photos}
        answered = request.method == "PATCH" or request.query.get("wait") == ["true"]
        return (200, {"id": number}) if answered else (204, b"")

    @property
    def texts(self):
        """What the channel reads."""
        return [
            "\n".join(
                filter(
                    None,
                    [
                        each["content"],
                        *(e.get(key) for e in each.get("embeds", []) for key in ("title", "description")),
                    ],
                )
            )
            for each in list(self.messages.values())
        ]

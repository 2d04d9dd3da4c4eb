"""The samples that the release made, and requests sent to a tray as they were sent to it."""

import csv
import hashlib
import io
import json
import lzma
import tarfile
from contextlib import closing
from functools import cache
from pathlib import Path

from tests.promises.containment import lost
from tests.server.wire import API, connect

SAMPLES = Path(__file__).with_name("samples")


@cache
def released(name):
    """What the release answered or offered."""
    return json.loads(lzma.decompress((SAMPLES / f"{name}.json.xz").read_bytes()))


def unpack_old_data(folder):
    with tarfile.open(SAMPLES / "data.tar.xz") as archive:
        for member in archive:
            file = folder / member.name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(archive.extractfile(member).read())
    return folder


def send(url, method, path, body=None, token=None, key=None, file=None):
    """The status and the answer. `file` names a sample to send as the body."""
    content = (SAMPLES / file).read_bytes() if file else None if body is None else json.dumps(body)
    headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key}
    with closing(connect(url)) as link:
        link.request(method, API + path, content, {name: value for name, value in headers.items() if value})
        reply = link.getresponse()
        return reply.status, _parsed(reply.headers.get_content_type(), reply.read(), whole=bool(token))


def _parsed(media_type, content, whole):
    if media_type == "application/json":
        return json.loads(content)
    if media_type == "text/csv":
        return rows_of(content)
    # A masked photo is encoded afresh, so its bytes depend on the version of OpenCV.
    stored = whole and media_type == "image/jpeg"
    return {"media_type": media_type, "sha256": hashlib.sha256(content).hexdigest() if stored else None}


def rows_of(content):
    return {"rolls": list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))}


def replay(url, exchanges, *, exact=True):
    """Fails at the first answer that has lost anything. Tokens and codes are new on each run."""
    secrets = {}
    assert exchanges
    for number, exchange in enumerate(exchanges):
        request, old = dict(exchange["request"]), exchange["answer"]
        request["token"] = secrets.get(request.get("token"), request.get("token"))
        if request["path"] == "/seat" and (code := request.get("body", {}).get("code")):
            request["body"] = request["body"] | {"code": secrets.get(code, code)}
        status, new = send(url, **request)
        asked = f"Request {number}, {exchange['request']}"
        assert status == exchange["status"], f"{asked}: {new}"
        if request["path"] in ("/seat", "/invitations", "/recovery"):
            names = [name for name in ("token", "code", "recovery") if old.get(name) and name in new]
            secrets |= {old[name]: new[name] for name in names}
            old = old | {name: new[name] for name in names}
        losses = lost(old, new, exact=exact)
        assert not losses, "\n".join([f"{asked}:", *losses[:20]])

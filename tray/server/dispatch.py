"""From a request to a route's typed arguments, and from its result to a response."""

import gzip
import zlib
from collections.abc import Generator, Iterable, Iterator
from typing import Any
from urllib.parse import quote

import msgspec
from flask import Response, request
from werkzeug.utils import secure_filename

from tray.complaints import complaint
from tray.server.api import Call, File, Parts, Route, Upload
from tray.server.errors import TooBig, Unseated
from tray.server.holders import SeatedDevice
from tray.table.model.errors import Forbidden, Invalid

MOST_KEY_LENGTH = 200
_MOST_DEPTH = 20
_WORTH_PACKING_BYTES = 1400


def answer(route: Route, parts: Parts, holder: SeatedDevice | None, path: dict[str, str]) -> Response:
    """Checks the seat, converts the request to the route's types, and calls it. None is answered with 204."""
    if request.method in ("GET", "HEAD") and request.args.get("as") == "public":
        holder = None
    _check_seat(route, holder)
    key = request.headers.get("Idempotency-Key") or None
    if key and len(key) > MOST_KEY_LENGTH:
        raise Invalid(f"That Idempotency-Key is too long. Use at most {MOST_KEY_LENGTH} characters.")
    types = route.types
    given = {
        name: _converted(text, types[name], f"The {name} in the address: ") for name, text in path.items()
    }
    if "query" in types:
        query = {name: text for name, text in request.args.items() if name != "as" and text}
        given["query"] = _converted(query, types["query"])
    if "body" in types:
        given["body"] = _body(route)
    result = route.handler(Call(**vars(parts), holder=holder, key=key), **given)
    if result is None:
        return Response(status=204)
    response = _file(result) if isinstance(result, File) else json_response(result)
    response.status_code = route.status
    return response


def json_response(value: object, status: int = 200) -> Response:
    """The value as JSON, compressed if it is long and the client takes gzip."""
    content = msgspec.json.encode(value)
    response = Response(content, status, mimetype="application/json")
    if len(content) > _WORTH_PACKING_BYTES and _takes_gzip():
        response.set_data(gzip.compress(content, compresslevel=1, mtime=0))
        response.content_encoding = "gzip"
    return response


def _check_seat(route: Route, holder: SeatedDevice | None) -> None:
    if route.who != "anyone" and not holder:
        raise Unseated("This device has no seat. Take the GM's seat, or ask the GM for an invitation.")
    if route.who == "gm" and holder and holder.role != "gm":
        raise Forbidden("Only the GM can do that. Ask the GM, or for an invitation to a GM's seat.")


def _converted(typed: object, kind: Any, place: str = "") -> Any:
    try:
        # Not strict, so that 2.0 and "2" are 2.
        return msgspec.convert(typed, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(place + complaint(error, typed)) from error


def _body(route: Route) -> Any:
    if (request.content_length or 0) > route.most_bytes:
        raise TooBig(f"That is past the limit of {route.most_bytes / 1e6:g} MB. Send something smaller.")
    kind = route.types["body"]
    if kind is Upload:
        return request.stream
    content = request.get_data(cache=False)
    if kind is bytes:
        return content
    try:
        value = msgspec.json.decode(content.decode("utf-8-sig").strip() or "{}")
        too_deep = _depth(value) > _MOST_DEPTH
    except UnicodeDecodeError as error:
        raise Invalid("The body is not UTF-8. Send JSON in UTF-8.") from error
    except msgspec.DecodeError as error:
        raise Invalid(complaint(error, None)) from error
    except RecursionError:
        too_deep = True
    if too_deep:
        raise Invalid(f"The JSON nests more than {_MOST_DEPTH} deep. No request needs that.")
    return _converted(value, kind)


def _depth(value: object) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return 0 if inner is None else 1 + max(map(_depth, inner), default=0)


def _file(file: File) -> Response:
    response = Response(file.content, mimetype=file.media_type)
    if isinstance(file.content, Generator) and file.media_type == "text/event-stream" and _takes_gzip():
        # A change may be 50 kB for each screen, and Wi-Fi is slower than zlib.
        response.response, response.content_encoding = _packed(file.content), "gzip"
        response.call_on_close(file.content.close)
    if file.name:
        # The second form carries any name; the first is for clients that do not know it.
        names = {"filename": secure_filename(file.name), "filename*": f"UTF-8''{quote(file.name, safe='')}"}
        response.headers.set("Content-Disposition", "attachment", **names)
    response.headers["Cache-Control"] = file.cache
    return response


def _takes_gzip() -> bool:
    return bool(request.accept_encodings["gzip"])


def _packed(events: Iterable[bytes]) -> Iterator[bytes]:
    """One gzip stream, flushed after each event."""
    packer = zlib.compressobj(level=1, wbits=31)
    for event in events:
        yield packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()

"""The files of web/, compressed once and revalidated on each load, so that an upgrade shows at once."""

import functools
import gzip
import hashlib
from importlib.resources import files
from pathlib import Path

from flask import Response, request

# Nothing else is served. The system's own table may lack some of these.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def page_files() -> dict[str, Path]:
    """Each file by the path at which it is served. No request ever names a file."""
    root = Path(str(files("tray.web")))
    found = {
        f"/{each.relative_to(root).as_posix()}": each for each in root.rglob("*") if each.suffix in _TYPES
    }
    return found | {path.removesuffix(".html").removesuffix("index"): file for path, file in found.items()}


def page(file: Path) -> Response:
    """One file as a response: compressed if that helps, or a 304 if the browser has it already."""
    plain, packed, tag = _prepared(file, file.stat().st_mtime_ns)
    response = Response(plain, mimetype=_TYPES[file.suffix])
    if len(packed) < len(plain) and request.accept_encodings["gzip"]:
        response.set_data(packed)
        response.content_encoding = "gzip"
    response.set_etag(tag, weak=True)
    response.vary.add("Accept-Encoding")
    response.cache_control.no_cache = True
    response.make_conditional(request)
    return response


@functools.lru_cache(maxsize=256)
def _prepared(file: Path, _changed_at: int) -> tuple[bytes, bytes, str]:
    plain = file.read_bytes()
    return plain, gzip.compress(plain, mtime=0), hashlib.sha256(plain).hexdigest()[:16]

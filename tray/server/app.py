"""The Flask application: every route behind the same guard, and every refusal in JSON."""

import functools
import logging
from collections.abc import Iterable

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from tray.bridges.bridges import BridgeKinds
from tray.errors import TrayError
from tray.server import dispatch, openapi
from tray.server.api import PREFIX, Parts, Route
from tray.server.dispatch import json_response
from tray.server.errors import Problem, status_of
from tray.server.guard import AllowedHosts, RateLimit, token_in
from tray.server.pages import page, page_files
from tray.server.routes import backups, bridges, camera, game, records, screens, seats, sheets

_log = logging.getLogger(__name__)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HEADERS_BY_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "2"},
}


def all_routes(bridge_kinds: BridgeKinds) -> list[Route]:
    """Every route of the API, for a tray with these bridges."""
    parts = (screens, game, seats, camera, records, sheets, backups)
    fixed = (route for part in parts for route in part.routes)
    return [*fixed, *bridges.routes_for(bridge_kinds)]


def build_app(parts: Parts, names: Iterable[str] = ()) -> Flask:
    """The page and the API for these parts. `names` are further Host names to answer to."""
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    hosts = AllowedHosts(names)
    reads, writes = RateLimit(rate=100, burst=1000), RateLimit(rate=5, burst=50)

    @app.before_request
    def guard() -> None:
        headers = request.headers
        hosts.check(headers.get("Host"), headers.get("Origin"))
        g.holder = parts.seats.holder(token_in(headers.get("Authorization"), headers.get("Cookie")))
        if not (g.holder and g.holder.role == "gm"):
            (reads if request.method in ("GET", "HEAD") else writes).spend(request.remote_addr or "")

    def answer(route: Route, **path: str) -> Response:
        return dispatch.answer(route, parts, g.holder, path)

    routes = all_routes(parts.bridges.kinds)
    document = functools.cache(lambda: openapi.describe(routes, parts.table.games))
    for route in routes:
        rule = PREFIX + route.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(
            rule, f"{route.method} {rule}", functools.partial(answer, route), methods=[route.method]
        )
    app.add_url_rule(f"{PREFIX}/openapi.json", "openapi", lambda: json_response(document()))
    for path, file in page_files().items():
        app.add_url_rule(path, path, functools.partial(page, file))
    app.register_error_handler(Exception, _refuse)
    app.after_request(_add_headers)
    return app


def _refuse(error: Exception) -> Response:
    if isinstance(error, TrayError):
        return json_response(Problem(str(error)), status_of(error))
    if isinstance(error, HTTPException) and error.code:
        words = (
            f"{error.name}. The page is at /, and {PREFIX}/openapi.json lists the routes and their methods."
        )
        response = json_response(Problem(words), error.code)
        if isinstance(error, MethodNotAllowed):
            response.allow.update(error.valid_methods or ())
        return response
    _log.error("%s %r failed", request.method, request.path, exc_info=error)
    return json_response(Problem("The tray met a fault of its own. Try again; its log has the details."), 500)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS | _HEADERS_BY_STATUS.get(response.status_code, {}))
    response.headers.setdefault("Cache-Control", "no-store")
    return response

"""The OpenAPI document, drawn from the same types that validate requests."""

import inspect
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from tray.server.api import PREFIX, File, Route, Upload
from tray.server.dispatch import MOST_KEY_LENGTH
from tray.server.errors import Problem
from tray.server.guard import COOKIE
from tray.table.games import Games
from tray.version_1.flat import flat_type

Json = dict[str, Any]

_NOT_JSON = (bytes, Upload, File, msgspec.Raw, type(None))
_SEATED: list[Json] = [{"bearer": []}, {"cookie": []}]
_KEY: Json = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "With a key that this seat has used, the command does not act again.",
    "schema": {"type": "string", "maxLength": MOST_KEY_LENGTH},
}
_AS: Json = {
    "name": "as",
    "in": "query",
    "description": "Answers as to a device with no seat.",
    "schema": {"enum": ["public"]},
}


def describe(routes: Sequence[Route], games: Games) -> Json:
    """The OpenAPI 3.1 document of these routes. Its Label and Sheet have the fields of all the `games`."""
    # Fields that are `shaped_like` a Label or a Sheet refer to them by name alone.
    shapes = {
        name: [flat_type(f"{name} of {game.name}", getattr(game, name.lower())) for game in games.values()]
        for name in ("Label", "Sheet")
    }
    kinds: list[Any] = [Problem, *shapes["Label"], *shapes["Sheet"]]
    for route in routes:
        kinds += [route.shape] if route.shape else []
        for name, kind in route.types.items():
            kinds += [field.type for field in msgspec.structs.fields(kind)] if name == "query" else [kind]
    kinds = [kind for kind in kinds if kind not in _NOT_JSON]
    found, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(map(repr, kinds), found, strict=True))
    for name, each_games in shapes.items():
        own = [components.pop(schemas[repr(each)]["$ref"].rpartition("/")[2]) for each in each_games]
        components[name] = _of_any_game(name, own)

    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Wild Tray", "version": version("wild-tray")},
        "servers": [{"url": PREFIX}],
        "paths": paths,
        "components": {
            "schemas": components | {"GameName": {"enum": list(games)}},
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE},
            },
        },
    }


def _of_any_game(name: str, schemas: list[Json]) -> Json:
    """One object with the fields of all. Where games give a field one type, the first describes it."""
    types: dict[str, dict[str, Json]] = {}
    for schema in schemas:
        for field, each in schema["properties"].items():
            bare = {key: value for key, value in each.items() if key not in ("description", "default")}
            types.setdefault(field, {}).setdefault(repr(bare), each)
    properties = {}
    for field, (first, *others) in ((field, each.values()) for field, each in types.items()):
        choices = {repr(one): one for each in (first, *others) for one in each.get("anyOf", [each])}
        said = {key: first[key] for key in ("description", "default") if key in first}
        properties[field] = said | {"anyOf": list(choices.values())} if others else first
    return schemas[0] | {"title": name, "properties": properties}


def _operation(route: Route, schemas: dict[str, Json]) -> Json:
    def content(kind: Any, media_type: str = "application/json") -> Json:
        return {"content": {media_type: {"schema": schemas[repr(kind)]} if kind else {}}}

    types = dict(route.types)
    result, body, query = types.pop("return"), types.pop("body", None), types.pop("query", None)
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": schemas[repr(kind)]}
        for name, kind in types.items()
    ]
    for field in msgspec.structs.fields(query) if query else ():
        schema = schemas[repr(field.type)]
        parameters.append(
            {"name": field.encode_name, "in": "query", "required": field.required, "schema": schema}
        )
    parameters += [_KEY] * route.keyed + [_AS] * (route.method == "GET" and route.who == "anyone")

    if result is type(None):
        responses: Json = {"204": {"description": "Done."}}
    else:
        given = content(route.shape or (None if result in _NOT_JSON else result), route.gives)
        responses = {str(route.status): {"description": "Done.", **given}}
    responses["default"] = {"description": "Refused, and nothing has changed.", **content(Problem)}

    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    operation: Json = {
        "operationId": route.handler.__name__,
        "tags": [route.handler.__module__.rpartition(".")[2]],
        "summary": summary,
        "description": f"{description} {'Only for the GM.' if route.who == 'gm' else ''}".strip(),
        "security": [{}, *_SEATED] if route.who == "anyone" else _SEATED,
        "parameters": parameters,
        "responses": responses,
    }
    if body in (bytes, Upload):
        raw = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
        operation["requestBody"] = {"required": True, "content": raw}
    elif body:
        operation["requestBody"] = content(body)
    return operation

"""`tray resolve`: the rules as a filter of JSON lines."""

import inspect
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import IO, Any

import click
import msgspec

from tray.app.games import GAMES
from tray.errors import TrayError
from tray.forgiving import NotUnderstood, fitted, one_of, slug
from tray.table.model.game import Resolved

MAX_LINE_BYTES = 65_536

_SHAPE = (
    'Write one object a line, like {"game": "carbon-grey", "kind": "d66", "given": {"tens": 4, "ones": 2}}.'
)
_MAX_MESSAGE = 200


class _Line(msgspec.Struct):
    game: str
    kind: str
    given: dict[str, Any]
    house: dict[str, Any] = {}


@click.command()
def resolve() -> None:
    """Resolve rolls given as JSON lines on standard input.

    Each line holds "game", "kind" and "given", and may hold "house" rules and an "id" to echo. Each is
    answered by one line, or by {"error": ...}; the exit status is then 1. For example:

    \b
    {"game": "carbon-grey", "kind": "check", "given": {"code": "3D+1", "faces": [3, 5], "wild": 6, "dn": 10}}
    """
    failures = 0
    for number, line in enumerate(_lines(sys.stdin.buffer), start=1):
        answer = _answer(line)
        if answer is None:
            continue
        if "error" in answer:
            answer["line"] = number
            failures += 1
        click.echo(json.dumps(answer))
    if failures:
        raise click.ClickException(
            f'{failures} of the lines could not be resolved. See their "error" answers.'
        )


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """An overlong line is cut short, so that it is never held whole."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES)
        yield line


def _answer(line: bytes) -> Resolved | None:
    """The JSON answer to one line, which may be an error. None for an empty line."""
    if len(line) > MAX_LINE_BYTES:
        return {"error": f"The line is longer than {MAX_LINE_BYTES:,} bytes. {_SHAPE}"}
    try:
        text = line.decode("utf-8-sig").strip()
        if not text:
            return None
        fields = msgspec.json.decode(text, type=dict[str, Any])
    except UnicodeDecodeError:
        return {"error": "The line is not UTF-8 text. Save the input as UTF-8."}
    except RecursionError:
        return {"error": f"The line is nested too deeply. {_SHAPE}"}
    except msgspec.DecodeError as error:
        return {"error": f"{_clipped(error)}. {_SHAPE}"}
    echo = {"id": fields["id"]} if isinstance(fields.get("id"), str | int) else {}
    try:
        return echo | _resolved(fields)
    except TrayError as error:
        return echo | {"error": str(error)}


def _resolved(fields: dict[str, Any]) -> Resolved:
    # Other keys are the caller's own, such as "expect" or "_house".
    named = {slug(key): value for key, value in fields.items() if key.strip()[:1].isalpha()}
    line = _converted(named, _Line, "The line", _SHAPE)
    game = GAMES[one_of(line.game, GAMES, "There is no game called")]
    kind = game.resolvers[one_of(line.kind, game.resolvers, "There is no kind called")]
    given_type = _given_type(kind)
    remedy = f"This kind takes: {', '.join(given_type.__struct_fields__)}."
    given = _converted(fitted(_with_slugs(line.given), given_type, "given"), given_type, '"given"', remedy)
    settings = fitted(line.house, game.house, "house")
    house = _converted(settings, game.house, '"house"', "Correct that house rule.")
    answer: Resolved = msgspec.to_builtins(kind(house, *msgspec.structs.astuple(given)))
    return answer


def _with_slugs(given: dict[str, Any]) -> dict[str, Any]:
    """Turns names into the slugs by which the rules look them up. Text with a digit is a die code."""
    return {
        key: slug(value) if isinstance(value, str) and not re.search(r"\d", value) else value
        for key, value in given.items()
    }


def _converted(value: object, to: Any, what: str, remedy: str) -> Any:
    try:
        return msgspec.convert(value, to, strict=False)
    except msgspec.ValidationError as error:
        raise NotUnderstood(f"{what} is wrong: {_clipped(error)}. {remedy}") from error


@cache
def _given_type(kind: Callable[..., Resolved]) -> type[msgspec.Struct]:
    _house_rules, *parameters = inspect.signature(kind).parameters.values()
    fields = [
        (
            each.name.rstrip("_"),
            each.annotation,
            msgspec.NODEFAULT if each.default is each.empty else each.default,
        )
        for each in parameters
    ]
    return msgspec.defstruct("Given", fields)


def _clipped(error: Exception) -> str:
    return str(error)[:_MAX_MESSAGE].rstrip(".")

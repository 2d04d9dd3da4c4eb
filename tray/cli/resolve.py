"""`tray resolve`: the rules as a filter of JSON lines."""

import inspect
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import IO, Any, Literal, get_args, get_origin

import click
import msgspec

from tray.cli.resolve_kinds import GAMES, Answer
from tray.rules.inputs import RulesError, look_up, need_name

MAX_LINE_BYTES = 65_536

_SHAPE = (
    'Write one object a line, like {"game": "carbon-grey", "kind": "d66", "given": {"tens": 4, "ones": 2}}.'
)
_MAX_MESSAGE = 200


class _Case(msgspec.Struct):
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


def _answer(line: bytes) -> Answer | None:
    """None for an empty line."""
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
    except RulesError as error:
        return echo | {"error": str(error)}


def _resolved(fields: dict[str, Any]) -> Answer:
    case = _converted(_tidy(fields), _Case, "The line", _SHAPE)
    house_type, kinds = look_up(GAMES, _name(case.game).replace("_", "-"), "game")
    kind = look_up(kinds, _name(case.kind), "kind")
    given = _tidy(case.given)
    parameters = _parameters(kind)
    for key, value in given.items():
        _check_name(key, value, look_up(parameters, key, f"input of {_name(case.kind)}").annotation)
    remedy = f"This kind takes: {', '.join(parameters)}."
    arguments = msgspec.structs.astuple(_converted(given, _given_type(kind), '"given"', remedy))
    answer: Answer = msgspec.to_builtins(kind(_house(case.house, house_type), *arguments))
    return answer


def _house(settings: dict[str, Any], house_type: type) -> Any:
    """A misspelt setting must not pass for its default, so every name is checked."""
    settings = _tidy(settings)
    known = inspect.get_annotations(house_type)
    for key, value in settings.items():
        annotation = look_up(known, key, "house rule")
        _check_name(key, value, annotation)
        if isinstance(value, dict) and hasattr(annotation, "__dataclass_fields__"):
            settings[key] = msgspec.to_builtins(_house(value, annotation))
    return _converted(settings, house_type, '"house"', "Correct that house rule.")


def _check_name(key: str, value: object, annotation: Any) -> None:
    """msgspec would refuse a wrong name too, but without listing the right ones."""
    for each in (annotation, *get_args(annotation)):
        if get_origin(each) is Literal and isinstance(value, str):
            need_name(value, get_args(each), key)


def _converted(value: object, to: Any, what: str, remedy: str) -> Any:
    try:
        return msgspec.convert(value, to, strict=False)
    except msgspec.ValidationError as error:
        raise RulesError(f"{what} is wrong: {_clipped(error)}. {remedy}") from error


@cache
def _parameters(kind: Callable[..., Answer]) -> dict[str, inspect.Parameter]:
    _house_rules, *parameters = inspect.signature(kind).parameters.values()
    return {parameter.name.rstrip("_"): parameter for parameter in parameters}


@cache
def _given_type(kind: Callable[..., Answer]) -> type[msgspec.Struct]:
    fields = [
        (key, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
        for key, each in _parameters(kind).items()
    ]
    return msgspec.defstruct("Given", fields)


def _tidy(fields: dict[str, Any]) -> dict[str, Any]:
    """Names in any case and with any separator. Text with a digit is a die code or a number."""
    return {
        _name(key): _name(value) if isinstance(value, str) and not re.search(r"\d", value) else value
        for key, value in fields.items()
    }


def _name(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def _clipped(error: Exception) -> str:
    return str(error)[:_MAX_MESSAGE].rstrip(".")

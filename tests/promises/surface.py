"""What programs are written against, other than HTTP, as plain data that can be kept and compared."""

import dataclasses
import importlib
import inspect
import json
from collections.abc import Mapping
from importlib.metadata import entry_points
from typing import Literal, get_args, get_origin

import click
from click.testing import CliRunner

from tests.promises.replay import rows_of

PACKAGES = ("tray.rules", "tray.rules.carbon_grey", "tray.rules.carbon", "tray.rules.odds")


def tray_command():
    return entry_points(group="console_scripts")["tray"].load()


def run(words, stdin=None, **places):
    """What `tray` prints, as data. `places` fill in words such as {data}."""
    result = CliRunner().invoke(tray_command(), [word.format(**places) for word in words], stdin)
    assert result.exit_code == 0, result.output
    if "csv" in words:
        return rows_of(result.stdout_bytes)
    if words[0] in ("resolve", "read", "watch", "score"):
        return [json.loads(line) for line in result.stdout.splitlines()]
    return json.loads(result.stdout)


def flags():
    """For each command, its flags by each spelling and its arguments by their place."""
    group = tray_command()
    context = click.Context(group)
    commands = {name: group.get_command(context, name) for name in group.list_commands(context)}
    return {name: _flags(command) for name, command in {"": group, **commands}.items()}


def _flags(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    return {
        spelling: {
            "required": each.required,
            "values": 0 if getattr(each, "is_flag", False) else each.nargs,
            "choices": list(getattr(each.type, "choices", ())),
            "variable": each.envvar,
        }
        for each in command.params
        for spelling in ([f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts)
    }


def python_names():
    names = {"tray.errors.TrayError": importlib.import_module("tray.errors").TrayError}
    for package in map(importlib.import_module, PACKAGES):
        names |= {f"{package.__name__}.{name}": getattr(package, name) for name in package.__all__}
    return {name: _described(value) for name, value in names.items()}


def _described(value):
    """`has` lists a class's fields and ancestors, a mapping's keys, or the values that a type allows."""
    if get_origin(value) is Literal:
        return {"has": list(get_args(value)), "calls": {}}
    if isinstance(value, Mapping):
        return {"has": list(value), "calls": {}}
    if inspect.isclass(value):
        fields = [each.name for each in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
        inherited = dir(Exception if issubclass(value, Exception) else object)
        public = [name for name in dir(value) if not name.startswith("_") and name not in inherited]
        methods = {name: getattr(value, name) for name in public if inspect.isroutine(getattr(value, name))}
        calls = {"": value, **methods} if fields else methods
        return {
            "has": [*fields, *public, *(each.__name__ for each in value.__mro__[1:])],
            "calls": {name: _parameters(each) for name, each in calls.items()},
        }
    if callable(value):
        return {"has": [], "calls": {"": _parameters(value)}}
    return {"has": [value], "calls": {}}


def _parameters(function):
    return [
        {"name": each.name, "kind": each.kind.name, "required": each.default is each.empty}
        | ({"default": each.default} if isinstance(each.default, int | str | None) else {})
        for each in inspect.signature(function).parameters.values()
    ]


def lost_flags(old, new):
    """A line for each way in which a command line that worked might now fail."""
    losses = [f"tray {command} has gone" for command in old.keys() - new.keys()]
    for command in old.keys() & new.keys():
        was, now = old[command], new[command]
        losses += [f"tray {command} has lost {flag}" for flag in was.keys() - now.keys()]
        for flag, today in now.items():
            then = was.get(flag, today | {"required": False})
            if (
                today["required"] > then["required"]
                or today["values"] != then["values"]
                or (today["choices"] and not set(then["choices"] or [None]) <= set(today["choices"]))
                or then["variable"] not in (None, today["variable"])
            ):
                losses.append(f"tray {command} {flag} was {was.get(flag)}, and is {today}")
    return losses


def lost_names(old, new):
    """A line for each way in which Python that worked might now fail."""
    losses = [f"{name} has gone" for name in old.keys() - new.keys()]
    for name in old.keys() & new.keys():
        was, now = old[name], new[name]
        losses += [f"{name} has lost {each}" for each in was["has"] if each not in now["has"]]
        for method, parameters in was["calls"].items():
            changed = _changed_parameters(parameters, now["calls"].get(method, []))
            losses += [f"{name} {method}: {each} has changed" for each in changed]
    return losses


def _changed_parameters(old, new):
    """A parameter may gain a default, and a new one needs one."""
    today, then = ({each["name"]: each for each in parameters} for parameters in (new, old))
    for place, was in enumerate(old):
        now = today.get(was["name"])
        moved = (
            now and was["kind"] != "KEYWORD_ONLY" and (new.index(now), now["kind"]) != (place, was["kind"])
        )
        if not now or moved or now["required"] > was["required"] or not now.items() >= _default(was):
            yield was["name"]
    yield from (name for name, each in today.items() if name not in then and each["required"])


def _default(parameter):
    return {item for item in parameter.items() if item[0] == "default"}

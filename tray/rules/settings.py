"""Declaring and checking the fields of a game's house rules."""

from collections.abc import Mapping
from dataclasses import field, fields, is_dataclass
from typing import Any, Literal, get_args, get_origin

from tray.rules.inputs import RulesError, need_name, need_number, shown


def setting(
    default: object, about: str, least: int = 0, most: int = 99, words: Mapping[str, str] | None = None
) -> Any:
    """`words` gives those of a setting's choices that are not read as they are spelt."""
    metadata = {"about": about, "least": least, "most": most, "words": words or {}}
    return field(default=default, metadata=metadata)


def check_settings(settings: Any) -> None:
    """Raises unless each field of the dataclass has its declared type, and lies within its limits."""
    for each in fields(settings):
        value = getattr(settings, each.name)
        if get_origin(each.type) is Literal:
            need_name(value, get_args(each.type), f"{each.name} setting")
        elif each.type is bool and not isinstance(value, bool):
            raise RulesError(f"{each.name} must be true or false, not {shown(value)}.")
        elif isinstance(each.type, type) and is_dataclass(each.type) and not isinstance(value, each.type):
            raise RulesError(f"{each.name} must be a {each.type.__name__}, not {shown(value)}.")
        elif each.type is int or (each.type == int | None and value is not None):
            need_number(value, each.name, each.metadata["least"], each.metadata["most"])

"""The limits of what people type, and how a few typed fields are laid over a stored value."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from tray.complaints import Words, complaint
from tray.table.model.errors import Invalid
from tray.table.model.values import MOST, plain

Id = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Face = Annotated[int, Meta(ge=1, le=6)]
Number = Annotated[int, Meta(ge=-MOST, le=MOST)]
Count = Annotated[int, Meta(ge=0, le=MOST)]
Small = Annotated[int, Meta(ge=-99, le=99)]
Few = Annotated[int, Meta(ge=0, le=99)]
LONGEST_NAME = 80
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
LONGEST_TEXT = 4000
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Line = Annotated[str, Meta(max_length=200)]
Names = Annotated[tuple[Name, ...], Meta(max_length=40)]

GameName = Annotated[str, Meta(extra_json_schema={"$ref": "#/components/schemas/GameName"})]

_Value = TypeVar("_Value", bound=msgspec.Struct)


def shaped_like(name: str) -> Meta:
    """Tells the OpenAPI document which type's fields a plain object holds."""
    return Meta(extra_json_schema={"$ref": f"#/components/schemas/{name}"})


def patched(value: _Value, patch: Mapping[str, Any], words: Words | None = None) -> _Value:
    """`value` with the fields in `patch` set. Objects merge, and null gives a field its default."""
    try:
        return msgspec.convert(merged(plain(value), patch), type(value), strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(complaint(error, patch, words)) from error


def merged(old: object, patch: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of `old` with `patch` laid over it. Inner objects merge too, and None removes a key."""
    fields = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        if value is None:
            fields.pop(key, None)
        else:
            fields[key] = merged(fields.get(key), value) if isinstance(value, dict) else value
    return fields


def tidy(text: str) -> str:
    """A name on one line, without stray spaces or control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ufeff]", " ", text).split())

"""Names and values as people type them. A spelling that can mean one thing is accepted; the rest is named."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import is_dataclass
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from tray.errors import TrayError

_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class NotUnderstood(TrayError):
    """What was typed matches nothing that it could have meant."""


def slug(text: str) -> str:
    """A name without its letter case and its choice of separator: 'Climb/Jump' is 'climb_jump'."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def letters(name: str) -> str:
    """A name's slug without separators or accents, so that 'heroPoints' matches 'hero_points'."""
    return slug(unicodedata.normalize("NFKD", name)).replace("_", "")


def meant(typed: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was typed, if any."""
    wanted = letters(typed)
    return next((name for name in names if letters(name) == wanted), None)


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The one of `names` of which `typed` may be a misspelling."""
    known = {letters(name): name for name in names}
    return next((known[each] for each in difflib.get_close_matches(letters(typed)[:60], known, n=1)), None)


def suggestion(typed: str, names: Iterable[str], before_all: str = "Use one of:") -> str:
    """The remedy for a name that is none of `names`: the nearest of them, or else all."""
    names = list(names)
    close = nearest(typed, names)
    return f"Did you mean {close}?" if close else f"{before_all} {', '.join(names)}."


def one_of(typed: str, names: Collection[str], complaint: str) -> str:
    """The one of `names` that was typed. Otherwise the error begins with `complaint`."""
    name = typed if typed in names else meant(typed, names)
    if name is None:
        raise NotUnderstood(f"{complaint} {reprlib.repr(typed)}. {suggestion(typed, names)}")
    return name


def repeated(keys: Iterable[str]) -> str | None:
    """The first key that is only another spelling of an earlier one."""
    seen = set()
    for key in keys:
        name = slug(key) or key
        if name in seen:
            return key
        seen.add(name)
    return None


def fitted(value: Any, kind: Any, path: str = "") -> Any:
    """`value` in the spelling that the type `kind` wants, for `msgspec.convert`. Errors name the `path`."""
    origin, inner = get_origin(kind), get_args(kind)
    if value is None:
        return None
    if origin is Annotated:
        return fitted(value, inner[0], path)
    if origin in (Union, UnionType):
        return _either(value, inner, path)
    if origin is dict:
        return {
            fitted(key, inner[0], path): fitted(each, inner[1], f"{path}.{key[:40]}")
            for key, each in _object(value, path).items()
        }
    if origin in (list, tuple, frozenset):
        items = value if isinstance(value, list) else [value]
        # Every tuple that people fill in holds items of one type.
        return [fitted(each, inner[0], f"{path}[{n}]") for n, each in enumerate(items)]
    return _fields(value, kind, path) if _field_types(kind) else _single(value, kind, path)


def _either(value: Any, kinds: tuple[Any, ...], path: str) -> Any:
    """Fits the value to the member of a union that suits its shape."""
    real = [each for each in kinds if each is not NoneType]
    best = next((each for each in real if bool(_field_types(each)) == isinstance(value, dict)), real[0])
    takes_text = str in (best, *get_args(best))
    # Like a number, null may be put in quotes.
    if NoneType in kinds and not takes_text and isinstance(value, str) and slug(value) == "null":
        return None
    return fitted(value, best, path)


def _field_types(kind: Any) -> Mapping[str, Any]:
    """The type of each field of a Struct or a dataclass. Any other type has no fields."""
    return _types_in(kind) if isinstance(kind, type) else {}


@lru_cache(maxsize=256)
def _types_in(kind: type) -> Mapping[str, Any]:
    if issubclass(kind, msgspec.Struct):
        return {field.name: field.type for field in msgspec.structs.fields(kind)}
    return get_type_hints(kind) if is_dataclass(kind) else {}


def _fields(value: Any, kind: type, path: str) -> Any:
    """Fits an object's fields. A nested one may instead be a name, which the caller looks up."""
    if isinstance(value, str) and path:
        return value
    kinds, fields = _field_types(kind), {}
    for key, each in _object(value, path).items():
        name = one_of(key, kinds, f"{path}: there is no field" if path else "There is no field")
        fields[name] = fitted(each, kinds[name], f"{path}.{name}".lstrip("."))
    return fields


def _single(value: Any, kind: Any, path: str) -> Any:
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    text = value if isinstance(value, str) else reprlib.repr(value)
    if choices and isinstance(choices[0], str):
        return one_of(text, choices, f"{path}: it cannot be")
    if kind is bool:
        return _YES_OR_NO[one_of(text, _YES_OR_NO, f"{path}: it cannot be")]
    if kind is int:
        return _whole_number(value, path)
    if kind is str and not isinstance(value, str):
        raise NotUnderstood(f'{path}: {reprlib.repr(value)} is not text. Put it in "quotes", as in "3D+1".')
    return value


def _whole_number(value: Any, path: str) -> int:
    plain = value.strip().replace("−", "-").removeprefix("+") if isinstance(value, str) else value
    try:
        return msgspec.convert(plain, int, strict=False)
    except msgspec.ValidationError as error:
        cause = f"{path}: {reprlib.repr(value)} is not a whole number."
        raise NotUnderstood(f"{cause} Write one, such as 3.") from error


def _object(value: Any, path: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        place = path or "The file"
        raise NotUnderstood(f'{place}: this needs names and values in braces, as in {{"name": "Ada"}}.')
    return value

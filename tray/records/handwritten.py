"""Reads JSON that a person has edited. Spelling that can mean one thing is accepted; the rest is named."""

import difflib
import json
import reprlib
import unicodedata
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

from tray.table.errors import Invalid
from tray.table.fields import slug

MOST_BYTES = 100_000
_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SLIPS = (
    ("“”„\N{LEFT SINGLE QUOTATION MARK}’'", 'Use straight double "quotes".'),
    ("`", "Remove the lines of backticks that a chat put around it."),
    ("/#", "JSON has no comments. Remove it."),
    ("}]", "Remove the comma before the bracket, or fill in what is missing."),
    ("\N{NO-BREAK SPACE}", "There is a no-break space. Type an ordinary one."),
)


def read(content: bytes) -> Any:
    if len(content) > MOST_BYTES:
        raise Invalid(
            f"That file is over {MOST_BYTES // 1000} kB, so it is not a character. Pick a .json file."
        )
    try:
        # Not strict, so that notes may run over several lines.
        value = json.loads(content, object_pairs_hook=_once_each, strict=False)
        msgspec.json.encode(value)
    except UnicodeError as error:
        raise Invalid(
            "That file is not UTF-8 text. Pick a character's .json file, saved as UTF-8."
        ) from error
    except json.JSONDecodeError as error:
        raise Invalid(_slip(error)) from error
    except (RecursionError, ValueError, OverflowError) as error:
        raise Invalid(
            "That file nests too deeply or holds a vast number, so it is not a character."
        ) from error
    return value


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen = set()
    for key, _ in pairs:
        if (slug(key) or key) in seen:
            raise Invalid(f"{reprlib.repr(key)} is given twice. Remove one.")
        seen.add(slug(key) or key)
    return dict(pairs)


def _slip(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "That file is empty. Export the character again."
    at = error.doc[error.pos : error.pos + 1]
    cure = next(
        (cure for marks, cure in _SLIPS if at and at in marks), "Check its commas, quotes and brackets."
    )
    line = " ".join(error.doc.split("\n")[error.lineno - 1][max(error.colno - 30, 0) :][:60].split())
    line = line.encode(errors="replace").decode()
    return f"Line {error.lineno} is not JSON, at `{line}`: {error.msg.removesuffix(' at')}. {cure}"


def fitted(value: Any, kind: inspect.Type, path: str = "") -> Any:
    """`value` in the spelling that `kind` wants. Raises Invalid with the path of what cannot be meant."""
    match kind:
        case inspect.Metadata():
            return fitted(value, kind.type, path)
        case inspect.UnionType():
            kinds = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
            whole = isinstance(value, dict)
            fits = (each for each in kinds if isinstance(each, inspect.DataclassType) == whole)
            return fitted(value, next(fits, kinds[0]), path)
        case inspect.StructType() | inspect.DataclassType():
            return _fields(value, kind, path)
        case inspect.DictType():
            pairs = _object(value, path).items()
            return {
                fitted(key, kind.key_type, path): fitted(each, kind.value_type, f"{path}.{key[:40]}")
                for key, each in pairs
                if not _blank(each)
            }
        case inspect.VarTupleType():
            items = [each for each in (value if isinstance(value, list) else [value]) if not _blank(each)]
            return [fitted(each, kind.item_type, f"{path}[{n}]") for n, each in enumerate(items)]
        case inspect.TupleType() if isinstance(value, list) and len(value) == len(kind.item_types):
            return [fitted(each, kind.item_types[n], f"{path}[{n}]") for n, each in enumerate(value)]
    return _single(value, kind, path)


def _fields(value: Any, kind: inspect.StructType | inspect.DataclassType, path: str) -> Any:
    """A name may stand for a ready-made thing, which the game looks up. A blank field gets its default."""
    if isinstance(value, str) and path:
        return value.strip()
    kinds = {field.name: field.type for field in kind.fields}
    fields = {}
    for key, each in _object(value, path).items():
        name = _one_of(key, kinds, f"{path}: there is no field" if path else "There is no field")
        if not _blank(each):
            fields[name] = fitted(each, kinds[name], f"{path}.{name}".lstrip("."))
    return fields


def _single(value: Any, kind: inspect.Type, path: str) -> Any:
    text = str(value).strip().replace("−", "-")
    if isinstance(kind, inspect.LiteralType):
        return _one_of(text, map(str, kind.values), f"{path}: it cannot be")
    if isinstance(kind, inspect.BoolType):
        return _YES_OR_NO[_one_of(text, _YES_OR_NO, f"{path}: it cannot be")]
    if isinstance(kind, inspect.IntType):
        try:
            return msgspec.convert(text.removeprefix("+"), int, strict=False)
        except msgspec.ValidationError as error:
            raise Invalid(
                f"{path}: {reprlib.repr(value)} is not a whole number. Write one, such as 3."
            ) from error
    if isinstance(kind, inspect.StrType) and not isinstance(value, str):
        raise Invalid(f'{path}: {reprlib.repr(value)} is not text. Put it in "quotes", as in "3D+1".')
    return value.strip() if isinstance(value, str) else value


def _one_of(typed: str, names: Iterable[str], complaint: str) -> str:
    """Letter case, spaces and hyphens do not matter."""
    known = {slug(name).replace("_", ""): name for name in names}
    word = slug(unicodedata.normalize("NFKC", typed)).replace("_", "")
    if word in known:
        return known[word]
    close = difflib.get_close_matches(word[:60], known, n=1)
    cure = f"Did you mean {known[close[0]]}?" if close else f"Use one of: {', '.join(known.values())}."
    raise Invalid(f"{complaint} {reprlib.repr(typed)}. {cure}")


def _object(value: Any, path: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Invalid(
            f'{path or "The file"}: this needs names and values in braces, as in {{"name": "Ada"}}.'
        )
    return value


def _blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())

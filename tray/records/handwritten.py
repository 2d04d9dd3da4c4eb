"""Reads a character's JSON that a person has edited, and names each slip."""

import json
import re
import reprlib
from typing import Any

import msgspec

from tray import forgiving
from tray.table.model.errors import Invalid

_START_BYTES = 2000
_SLIPS = (
    ("“”„\N{LEFT SINGLE QUOTATION MARK}’'", 'Use straight double "quotes".'),
    ("`", "Remove the lines of backticks that a chat put around it."),
    ("/#", "JSON has no comments. Remove it."),
    ("}]", "Remove the comma before the bracket, or fill in what is missing."),
    ("\N{NO-BREAK SPACE}", "There is a no-break space. Type an ordinary one."),
)


def is_meant_as_json(content: bytes) -> bool:
    """Whether the file is empty or opens with a brace or a bracket, after any comments or code fence."""
    start = content[:_START_BYTES].decode(json.detect_encoding(content), errors="replace")
    return not start.strip() or bool(re.match(r"\s*(?:(?:`|/[/*]|#).*\s+)*[{\[]", start))


def read(content: bytes) -> Any:
    """The file's JSON, without stray spaces and without blanks, so that a blank field gets its default."""
    try:
        # Not strict, so that notes may run over several lines.
        value = json.loads(content, object_pairs_hook=_once_each, strict=False)
        msgspec.json.encode(value)
        return _trimmed(value)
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


def fitted(value: Any, kind: type) -> Any:
    """`value` in the spelling that `kind` wants. Raises Invalid with the path of what cannot be meant."""
    try:
        return forgiving.fitted(value, kind)
    except forgiving.NotUnderstood as error:
        raise Invalid(str(error)) from error


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    twin = forgiving.repeated(key for key, _ in pairs)
    if twin is not None:
        raise Invalid(f"{reprlib.repr(twin)} is given twice. Remove one.")
    return dict(pairs)


def _trimmed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.strip(): _trimmed(each) for key, each in value.items() if not _blank(each)}
    if isinstance(value, list):
        return [_trimmed(each) for each in value if not _blank(each)]
    return value.strip() if isinstance(value, str) else value


def _blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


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

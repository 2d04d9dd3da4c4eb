"""Reads a party or a cast from CSV, as a spreadsheet saves it: a heading for each column, a sheet a row."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args, get_origin

from tray.forgiving import letters, meant, nearest, slug
from tray.table.model.errors import Invalid
from tray.table.model.game import AnyGame

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How .xlsx, .ods and .xls files begin."""
_SEPARATORS = ",;\t|"
_NAME_HEADINGS = ("name", "character", "charactername")
_KINDS = {"pc": "character", "player": "character"}
_BLANKS = ("", "-", "–", "—", "n/a")
_MOST_COLUMNS = 500
_NO_SHEET = re.compile(r"(?i)# .*|```.*|(?:grand )?totals?:?")
"""The first cell of a row that is a comment, a chat's fence or a sum."""
_NAMED_VALUE = re.compile(r"(.*?[^\s:=])[\s:=]+([+−-]?\d.*)")


class SpreadsheetRow(NamedTuple):
    """`number` is as the spreadsheet counts rows. `fields` are still as they were typed."""

    number: int
    fields: dict[str, Any]


class Spreadsheet(NamedTuple):
    """`unread` says what to check, such as columns that are no field and so have gone to the notes."""

    rows: list[SpreadsheetRow]
    unread: list[str]


def read(content: bytes, game: AnyGame, kinds: Mapping[str, Any]) -> Spreadsheet:
    """`kinds` has the type of each field of a sheet."""
    text, doubts = _text(content)
    records = _records(text)
    _, headings = next(records)
    rows = []
    strays: dict[str, None] = {}
    for number, cells in records:
        if any(cells[len(headings) :]):
            raise Invalid(f"Row {number} has more cells than there are headings. Quote a cell with a comma.")
        typed = [
            (heading, cell) for heading, cell in zip(headings, cells, strict=False) if _says_something(cell)
        ]
        if typed and cells != headings and not _NO_SHEET.fullmatch(typed[0][1]):
            fields, unknown = _fields(typed, game, kinds, number)
            rows.append(SpreadsheetRow(number, fields))
            strays |= dict.fromkeys(unknown)
    return Spreadsheet(rows, [*doubts, *(_about_stray(heading, game, kinds) for heading in strays)])


def _text(content: bytes) -> tuple[str, list[str]]:
    """Excel's plain "CSV" does not say how it is encoded, so whoever imports one is told what was assumed."""
    if content.startswith(_WORKBOOKS):
        raise Invalid("That file is a workbook. Save it from the spreadsheet as “CSV UTF-8”.")
    try:
        return content.decode(json.detect_encoding(content)), []
    except UnicodeError:
        doubt = "The file was read as Western European text. If a name looks wrong, save it as “CSV UTF-8”."
        return content.decode("cp1252", errors="replace"), [doubt]


def _records(text: str) -> Iterator[tuple[int, list[str]]]:
    """From the row of headings on, cut with the separator that finds the most of them."""
    try:
        readings = [_from_the_headings(text, separator) for separator in _SEPARATORS]
    except csv.Error as error:
        raise Invalid(
            f"That file is not CSV: {error}. Save it from the spreadsheet as “CSV UTF-8”."
        ) from error
    best = max(readings, key=lambda records: len(records[0][1]) if records else 0)
    if not best:
        raise Invalid("That file is neither JSON nor CSV with a column headed Name. Add that heading.")
    if len(best[0][1]) > _MOST_COLUMNS:
        raise Invalid(f"That file has over {_MOST_COLUMNS} columns. Put each character in a row.")
    return iter(best)


def _from_the_headings(text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    records = [(number, [cell.strip() for cell in cells]) for number, cells in enumerate(reader, 1)]
    start = next(
        (number for number, cells in records if any(letters(each) in _NAME_HEADINGS for each in cells)), 0
    )
    return records[start - 1 :] if start else []


def _says_something(cell: str) -> bool:
    return cell.lower() not in _BLANKS


def _fields(
    typed: list[tuple[str, str]], game: AnyGame, kinds: Mapping[str, Any], number: int
) -> tuple[dict[str, Any], list[str]]:
    """The row's fields, and the headings of the cells that have gone to its notes."""
    kind = next((slug(cell) for heading, cell in typed if slug(heading) in ("kind", "type")), "character")
    fields: dict[str, Any] = {}
    strays = []
    for heading, cell in typed:
        path = _path(heading, kind, game, kinds)
        if not path:
            strays.append((heading, cell))
        elif _holds(kinds[path[0]], tuple):
            fields[path[0]] = [*fields.get(path[0], ()), *_parts(cell)]
        elif path[1:] or _holds(kinds[path[0]], dict):
            given = [(path[1], cell)] if path[1:] else _named_values(cell, number)
            for name, value in given:
                _set_once(fields.setdefault(path[0], {}), name, value, number)
        else:
            _set_once(fields, path[0], _KINDS.get(kind, cell) if path == ("kind",) else cell, number)
    notes = [*filter(None, [fields.get("notes")]), *(": ".join(filter(None, each)) for each in strays)]
    return fields | ({"notes": "\n".join(notes)} if notes else {}), [heading for heading, _ in strays]


def _path(heading: str, kind: str, game: AnyGame, kinds: Mapping[str, Any]) -> tuple[str, ...] | None:
    """A heading is the game's own word, a field, or a field and a name within it, as in "Talents: Knives"."""
    if letters(heading) in _NAME_HEADINGS:
        return ("name",)
    field, _, inner = (part.strip() for part in heading.replace(".", ":").partition(":"))
    # Several columns may feed one list, as Weapon 1 and Weapon 2 do.
    bare = re.sub(r"[ _]?\d+$", "", heading)
    if own := game.column(bare, kind):
        return own
    if (name := meant(field, kinds)) and inner and _holds(kinds[name], dict):
        return name, inner
    name = "kind" if slug(heading) == "type" else meant(bare, kinds)
    return (name,) if name else None


def _holds(kind: Any, container: type) -> bool:
    return container in (get_origin(kind), *map(get_origin, get_args(kind)))


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\r\n]", cell) if part.strip()]


def _named_values(cell: str, number: int) -> Iterator[tuple[str, str]]:
    """Such as "Stealth 2D, Con: 1D"."""
    for part in _parts(cell):
        found = _NAMED_VALUE.fullmatch(part[:200])
        if not found:
            raise Invalid(f"Row {number}: {part[:40]!r} has no value. Write a name and then its value.")
        yield found[1], found[2]


def _set_once(fields: dict[str, Any], name: str, cell: str, number: int) -> None:
    # A spreadsheet is kept from taking +2 for a sum by an apostrophe before it.
    value = cell.removeprefix("'") if cell[1:2] in ("+", "-") else cell
    if fields.setdefault(name, value) != value:
        raise Invalid(f"Row {number} gives {name[:40]!r} twice. Remove one of the two columns.")


def _about_stray(heading: str, game: AnyGame, kinds: Mapping[str, Any]) -> str:
    offered = (
        pick.label for picks in game.lists({}).values() for pick in picks if game.column(pick.label, "")
    )
    close = nearest(heading, [*kinds, *offered])
    guess = f" Did you mean {close}?" if close else ""
    column = f"The column {heading[:40]!r}" if heading else "A column with no heading"
    return f"{column} is no part of a sheet, so it went to the notes.{guess}"

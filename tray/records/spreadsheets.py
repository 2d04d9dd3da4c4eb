"""Reads a party or a cast from CSV, as a spreadsheet saves it: a heading for each column, a sheet a row."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple, get_args, get_origin

from tray.forgiving import letters, meant, nearest, slug
from tray.table.model.campaign import Rules
from tray.table.model.errors import Invalid
from tray.table.model.game import AnyGame
from tray.table.model.sheets import MOST_SHEETS

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How .xlsx, .ods and .xls files begin."""
_SEPARATORS = ",;\t|"
_NAME_HEADINGS = ("name", "character", "charactername")
_OTHER_HEADINGS = {"type": "kind", **dict.fromkeys(("qty", "quantity", "how_many"), "count")}
_KINDS = {
    **dict.fromkeys(("pc", "player", "player_character", "hero"), "character"),
    **dict.fromkeys(("enemy", "creature", "monster", "beast", "animal"), "npc"),
}
_TICKS = {**dict.fromkeys(("x", "y", "✓", "✔"), "yes"), "n": "no"}
_BLANKS = ("", "-", "–", "—", "n/a", "none")
_MOST_COLUMNS = 500
_NO_SHEET = re.compile(r"(?i)# .*|```.*|(?:grand )?totals?:?")
"""The first cell of a row that is a comment, a chat's fence or a sum."""
_NAMED_VALUE = re.compile(r"(.*?[^\s:=(])[\s:=(]+([+−-]?\d.*?)\)?")
_PART = re.compile(r"(?:\((?:[^()]|\([^()]{0,60}\)){0,200}\)|[^,;\r\n])+")
"""One item of a cell that lists several. A comma within brackets does not end it."""
_MOST_PARTS = 100


class Spreadsheet(NamedTuple):
    """`sheets` has the fields of each under its place, such as "Row 2". `unread` says what to check."""

    sheets: dict[str, dict[str, Any]]
    unread: list[str]


def read(content: bytes, game: AnyGame, rules: Rules, kinds: Mapping[str, Any]) -> Spreadsheet:
    """The sheets in a CSV file. `kinds` has the type of each field of a sheet."""
    text, doubts = _text(content)
    (_, headings), *lines = _sheet_by_sheet(_records(text), game, kinds)
    sheets: dict[str, dict[str, Any]] = {}
    strays: dict[str, None] = {}
    for place, cells in lines:
        if any(cells[len(headings) :]):
            raise Invalid(f"{place} has more cells than there are headings. Quote a cell with a comma.")
        typed = [
            (heading, cell) for heading, cell in zip(headings, cells, strict=False) if _says_something(cell)
        ]
        if not typed or cells == headings or _NO_SHEET.fullmatch(typed[0][1]):
            continue
        if len(sheets) == MOST_SHEETS:
            raise Invalid(f"That file holds over {MOST_SHEETS} sheets, the most in a campaign. Split it.")
        try:
            fields, unknown = _fields(typed, game, kinds)
            row = game.read_row(fields, rules)
        except Invalid as error:
            raise Invalid(f"{place}: {error}") from error
        notes = [row.fields.get("notes"), *row.noted, *(": ".join(filter(None, each)) for each in unknown)]
        sheets[place] = row.fields | ({"notes": "\n".join(filter(None, notes))} if any(notes) else {})
        strays |= dict.fromkeys(heading for heading, _ in unknown)
        doubts += (f"{place}: {doubt}" for doubt in row.doubts)
    return Spreadsheet(sheets, [*doubts, *(_about_stray(heading, game, kinds) for heading in strays)])


def split_figures(
    written: dict[str, Any], game: AnyGame, rules: Rules, kinds: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """JSON may give a figure a key of its own, as a spreadsheet gives it a column: `"DEX": "3D"`.

    Gives the other keys, and the fields that such figures mean.
    """
    kind = str(written.get(meant("kind", written) or "kind", ""))
    rest, cells = {}, []
    for key, value in written.items():
        path = None if meant(key, kinds) else game.column(key, slug(kind))
        if path and isinstance(value, dict) and _holds(kinds[path[0]], dict):
            cells += [(key, f"{name} {each}") for name, each in value.items()]
        elif path and isinstance(value, str | int) and (path[1:] or _holds(kinds[path[0]], dict)):
            cells.append((key, str(value)))
        else:
            rest[key] = value
    if not cells:
        return rest, {}
    figures, _ = _fields([("kind", kind), *cells], game, kinds)
    return rest, {
        name: value for name, value in game.read_row(figures, rules).fields.items() if name != "kind"
    }


def _sheet_by_sheet(
    records: list[tuple[int, list[str]]], game: AnyGame, kinds: Mapping[str, Any]
) -> list[tuple[str, list[str]]]:
    """The headings, and then each sheet's cells. Some people put the headings down the side."""
    rows = [cells for _, cells in records if any(cells)]
    corner = next(at for at, cell in enumerate(rows[0]) if letters(cell) in _NAME_HEADINGS)
    side = ["".join(cells[corner : corner + 1]) for cells in rows[:_MOST_COLUMNS]]
    across, down = (sum(bool(_path(each, "", game, kinds)) for each in line) for line in (rows[0], side))
    if down <= across or len(rows) > _MOST_COLUMNS:
        return [(f"Row {number}", cells) for number, cells in records]
    columns = enumerate(zip_longest(*(cells[:_MOST_COLUMNS] for cells in rows), fillvalue=""), 1)
    return [(f"Column {number}", list(cells)) for number, cells in columns][corner:]


def _text(content: bytes) -> tuple[str, list[str]]:
    """The decoded file, and a warning if its encoding was guessed, as it must be for Excel's plain CSV."""
    if content.startswith(_WORKBOOKS):
        raise Invalid("That file is a workbook. Save it from the spreadsheet as “CSV UTF-8”.")
    try:
        return content.decode(json.detect_encoding(content)), []
    except UnicodeError:
        doubt = "The file was read as Western European text. If a name looks wrong, save it as “CSV UTF-8”."
        return content.decode("cp1252", errors="replace"), [doubt]


def _records(text: str) -> list[tuple[int, list[str]]]:
    """The numbered rows from the headings on, split by the separator that finds the most headings."""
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
    return best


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
    typed: list[tuple[str, str]], game: AnyGame, kinds: Mapping[str, Any]
) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    """The row's fields, and the headings and cells that are none of them."""
    kind = next((slug(cell) for heading, cell in typed if slug(heading) in ("kind", "type")), "character")
    fields: dict[str, Any] = {}
    strays = []
    for heading, cell in typed:
        path = _path(heading, kind, game, kinds)
        if not path:
            strays.append((heading, cell))
        elif _holds(kinds[path[0]], tuple):
            items = [f"{path[1]} {cell}"] if path[1:] else _parts(cell)
            fields[path[0]] = [*fields.get(path[0], ()), *items]
        elif path[1:] or _holds(kinds[path[0]], dict):
            given = [(path[1], cell)] if path[1:] else _named_values(cell)
            for name, value in given:
                _set_once(fields.setdefault(path[0], {}), name, value)
        elif kinds[path[0]] is bool or bool in get_args(kinds[path[0]]):
            _set_once(fields, path[0], _TICKS.get(cell.lower(), cell))
        else:
            _set_once(fields, path[0], _KINDS.get(kind, cell) if path == ("kind",) else cell)
    return fields, strays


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
    name = _OTHER_HEADINGS.get(slug(heading)) or meant(bare, kinds)
    return (name,) if name else None


def _holds(kind: Any, container: type) -> bool:
    return container in (get_origin(kind), *map(get_origin, get_args(kind)))


def _parts(cell: str) -> list[str]:
    parts = [part.strip() for part in _PART.findall(cell) if part.strip()]
    if len(parts) > _MOST_PARTS:
        raise Invalid(f"A cell lists over {_MOST_PARTS} things. Shorten it.")
    return parts


def _named_values(cell: str) -> Iterator[tuple[str, str]]:
    """The names and values in a cell such as "Stealth 2D, Con: 1D"."""
    for part in _parts(cell):
        found = _NAMED_VALUE.fullmatch(part[:200])
        if not found:
            raise Invalid(f"{part[:40]!r} has no value. Write a name and then its value.")
        yield found[1], found[2]


def _set_once(fields: dict[str, Any], name: str, cell: str) -> None:
    # A spreadsheet is kept from taking +2 for a sum by an apostrophe before it.
    value = cell.removeprefix("'") if cell[1:2] in ("+", "-") else cell
    if fields.setdefault(name, value) != value:
        raise Invalid(f"{name[:40]!r} is given twice. Remove one of the two.")


def _about_stray(heading: str, game: AnyGame, kinds: Mapping[str, Any]) -> str:
    offered = (
        pick.label for picks in game.lists({}).values() for pick in picks if game.column(pick.label, "")
    )
    titles = (name.replace("_", " ").capitalize() for name in kinds)
    # A misspelling is about as long as the word: "Player" is not a misspelt "Player notes".
    close = nearest(heading, (each for each in (*titles, *offered) if abs(len(each) - len(heading)) <= 2))
    guess = f" Did you mean {close}?" if close else ""
    column = f"The column {heading[:40]!r}" if heading else "A column with no heading"
    return f"{column} is no part of a sheet, so it went to the notes.{guess}"

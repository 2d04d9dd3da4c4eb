"""Sheets as files that people can read, edit and carry to another tray."""

from typing import Any, Literal, NamedTuple

import msgspec

from tray.complaints import retitled
from tray.forgiving import letters, meant, slug
from tray.records import handwritten, spreadsheets
from tray.table.engine.commands import AddSheets, Edit
from tray.table.model.errors import Conflict, Forbidden, Invalid, NotFound
from tray.table.model.sheets import MOST_SHEETS
from tray.table.model.values import plain
from tray.table.seat import Seat
from tray.table.table import Done, Table
from tray.table.view.state import State

VERSION = 1
MOST_BYTES = 1_000_000
_LISTS: dict[str, dict[str, Any]] = {
    **{key: {} for key in ("characters", "party", "pcs", "cast", "sheets")},
    "npcs": {"kind": "npc"},
    "vehicles": {"kind": "vehicle"},
}
"""The keys under which people list sheets, and what each says of them."""


class _Heading(msgspec.Struct):
    format: Literal["wild-tray-character"] = "wild-tray-character"
    version: int = VERSION
    game: str | None = None


def export_sheet(table: Table, seat: Seat, number: int) -> tuple[str, bytes]:
    """The sheet's name and its file. It holds only what `seat` sees of the sheet."""
    view = table.view(seat)
    seen = next((each for each in view.sheets if each.id == number), None)
    if not seen:
        raise NotFound(f"This campaign has no sheet {number}. Pick one from the party or the cast.")
    if seen.sheet is None:
        raise Forbidden("Only the GM can read that sheet. Ask the GM for its file.")
    game = table.games[view.campaign.game]
    blank, kind = table.games.form.written(game.sheet()), game.sheet
    fields = {
        name: value
        for name, value in (seen.sheet | _as_a_group(table, number)).items()
        if name not in kind.LOCAL and (value != blank[name] or name in kind.ALWAYS_EXPORTED)
    }
    document = plain(_Heading(game=game.name)) | fields
    return fields["name"], msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"


def _as_a_group(table: Table, number: int) -> dict[str, Any]:
    """What a group's file has in place of this member's name and wounds."""
    sheet = table.state().sheets.get(number)
    if not sheet or not sheet.group:
        return {}
    own, fresh = table.games.form.written(sheet), table.games.form.written(sheet.fresh())
    return {name: value for name, value in fresh.items() if value != own[name]} | {"name": sheet.group_name}


class FiledSheets(NamedTuple):
    """The fields of each sheet in a file, and what was not understood of it."""

    sheets: list[dict[str, Any]]
    unread: list[str]


def read_file(table: Table, content: bytes) -> FiledSheets:
    """One sheet or a list of them in JSON, or a spreadsheet's CSV. Nothing changes."""
    state = table.state()
    if len(content) > MOST_BYTES:
        raise Invalid(
            f"That file is over {MOST_BYTES // 1000:,} kB, so it is not a cast. Pick a .json or .csv file."
        )
    unread: list[str] = []
    if as_json := handwritten.is_meant_as_json(content):
        document = _unwrapped(handwritten.read(content))
        many = enumerate(document, 1) if isinstance(document, list) else ()
        placed = {f"Item {place}: ": each for place, each in many} or {"": document}
    else:
        rows, unread = spreadsheets.read(content, state.game, state.campaign.rules, _field_types(state))
        placed = {f"{place}: ": fields for place, fields in rows.items()}
    if not 0 < len(placed) <= MOST_SHEETS:
        raise Invalid(f"That file holds {len(placed)} sheets. Pick one with 1 to {MOST_SHEETS}.")
    return FiledSheets([_fields_at(place, each, state, as_json) for place, each in placed.items()], unread)


def import_sheets(table: Table, sheets: list[dict[str, Any]], over: int | None, key: str | None) -> Done:
    """Adds the sheets as one entry, or writes a single one `over` a sheet that is there."""
    if len(sheets) > 1:
        if over is not None:
            raise Invalid(
                f"That file holds {len(sheets)} sheets, and only one can replace this. Pick another."
            )
        return table.do(AddSheets(tuple(sheets)), key=key)
    state, fields = table.state(), sheets[0]
    if old := state.sheets.get(over or 0):
        fields = _in_place_of(table.games.form.written(old), fields, keeping=old.LOCAL)
    return table.do(Edit(fields, over), key=key)


def _field_types(state: State) -> dict[str, Any]:
    shape = state.games.form.sheet_shape(state.game.sheet)
    kinds = {each.name: each.type for each in msgspec.structs.fields(shape)}
    return {name: kinds[name] for name in state.game.sheet.settable()}


def _unwrapped(document: Any) -> Any:
    """One list for `{"characters": [...], "npcs": [...]}`. A sheet gets its list's kind and heading."""
    if not isinstance(document, dict):
        return document
    heading = {key: value for key, value in document.items() if slug(key) in _Heading.__struct_fields__}
    lists = {slug(key): value for key, value in document.items() if key not in heading}
    if not lists or not all(key in _LISTS and isinstance(value, list) for key, value in lists.items()):
        return document
    return [_with_defaults(each, heading | _LISTS[key]) for key, listed in lists.items() for each in listed]


def _with_defaults(sheet: Any, defaults: dict[str, Any]) -> Any:
    if not isinstance(sheet, dict):
        return sheet
    return {key: value for key, value in defaults.items() if not meant(key, sheet)} | sheet


def _fields_at(place: str, document: object, state: State, as_json: bool) -> dict[str, Any]:
    """One sheet's fields. An error begins with its `place`, and names a field as that kind of file does."""
    try:
        return _fields(document, state)
    except Invalid as error:
        cause = str(error) if as_json else retitled(str(error), state.game.sheet.WORDS)
        raise Invalid(place + cause) from error


def _fields(document: object, state: State) -> dict[str, Any]:
    if not isinstance(document, dict):
        raise Invalid('A file holds characters, each in braces, as in {"name": "Ada"}. Export it again.')
    names = _Heading.__struct_fields__
    heading = {name: value for name, value in document.items() if slug(name) in names}
    _check(_Heading(**handwritten.fitted(heading, _Heading)), state)
    kind = state.game.sheet
    rest = {
        name: _spelt_out(name, value, state)
        for name, value in document.items()
        if name not in heading and slug(name) not in kind.LOCAL
    }
    shape = state.games.form.sheet_shape(kind)
    rest, figures = spreadsheets.split_figures(rest, state.game, state.campaign.rules, _field_types(state))
    fields = _merged(handwritten.fitted(rest, shape), handwritten.fitted(figures, shape))
    if "name" not in fields:
        raise Invalid("A sheet needs a name. Give it one.")
    _check_twins(fields, state)
    return fields


def _spelt_out(key: str, value: Any, state: State) -> Any:
    """The value without the game's own shorthand, which the type of its field does not describe.

    A game may take names and codes for a list, or have another word for a choice or a key.
    """
    name = meant(key, state.game.sheet.settable())
    # An object with a name is one item without its brackets.
    if not name or not isinstance(value, str | dict) or (isinstance(value, dict) and meant("name", value)):
        return value
    read = state.game.sheet_fields({name: value}, False, state.campaign.rules)[name]
    if isinstance(value, str):
        return read if isinstance(read, str) and letters(read) != letters(value) else value
    if isinstance(read, list):
        return read
    # Keys that have run together are left as they were written, to be refused.
    return dict(zip(read, value.values(), strict=True)) if len(read) == len(value) else value


def _merged(fields: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    merged = dict(fields)
    for name, value in more.items():
        if name not in fields:
            merged[name] = value
        elif isinstance(value, dict) and isinstance(fields[name], dict):
            merged[name] = _merged(fields[name], value)
        elif isinstance(value, list):
            merged[name] = [*fields[name], *value]
        else:
            raise Invalid(f"{name[:40]!r} is given twice. Remove one.")
    return merged


def _check(heading: _Heading, state: State) -> None:
    if heading.version > VERSION:
        raise Invalid("That file is from a newer Wild Tray. Upgrade this tray to import it.")
    if heading.game and (game := state.games.named(slug(heading.game).replace("_", "-"))) is not state.game:
        theirs = game.title
        raise Conflict(f"That character is for {theirs}. Switch to {theirs}, and import it again.")


def _check_twins(fields: dict[str, Any], state: State) -> None:
    """Refuses two spellings of one key, such as "per" and "Perception". The game would keep the later."""
    for name, value in fields.items():
        seen: dict[str, str] = {}
        for key in value if isinstance(value, dict) else ():
            (stored,) = state.game.sheet_fields({name: {key: None}}, False, state.campaign.rules)[name]
            if seen.setdefault(stored, key) != key:
                raise Invalid(
                    f"{name}: {key[:40]!r} is given twice, also as {seen[stored][:40]!r}. Remove one."
                )


def _in_place_of(
    old: dict[str, Any], new: dict[str, Any], keeping: frozenset[str] = frozenset()
) -> dict[str, Any]:
    """The edit that turns `old` into `new`. An edit merges, so what `new` lacks has to be cleared."""
    cleared = dict.fromkeys(name for name in old if name not in keeping)
    inner = {
        name: _in_place_of(old[name], value)
        for name, value in new.items()
        if isinstance(value, dict) and isinstance(old.get(name), dict)
    }
    return cleared | new | inner

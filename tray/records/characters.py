"""A sheet as a file that people can read, edit and carry to another tray."""

from typing import Any, Literal

import msgspec

from tray.records import handwritten
from tray.table.campaign import Campaign, GameName
from tray.table.changes import plain
from tray.table.commands import Edit
from tray.table.errors import Conflict, Forbidden, Invalid, NotFound
from tray.table.fields import slug
from tray.table.games import GAMES
from tray.table.seat import Seat
from tray.table.sheets import Sheet
from tray.table.table import Done, Table

VERSION = 1
# These place a sheet at one table, and mean nothing at another.
_LOCAL = frozenset({"id", "campaign", "operator", "dice", "seen", "away"})
# Written even at their defaults, since another campaign may start a sheet with other values.
_ALWAYS = {"carbon-grey": ("kind", "hero_points"), "carbon": ("kind", "life", "most_life")}


class _Heading(msgspec.Struct):
    format: Literal["wild-tray-character"] = "wild-tray-character"
    version: int = VERSION
    game: GameName | None = None


def export_sheet(table: Table, seat: Seat, number: int) -> tuple[str, bytes]:
    """The sheet's name and its file. It holds only what `seat` sees of the sheet."""
    view = table.view(seat)
    seen = next((each for each in view.sheets if each.id == number), None)
    if not seen:
        raise NotFound(f"This campaign has no sheet {number}. Pick one from the party or the cast.")
    if seen.sheet is None:
        raise Forbidden("Only the GM can read that sheet. Ask the GM for its file.")
    game = view.campaign.game
    given = {*plain(msgspec.convert(seen.sheet, Sheet)), *_ALWAYS[game]} - _LOCAL
    fields = {name: value for name, value in seen.sheet.items() if name in given}
    document = plain(_Heading(game=game)) | fields
    return seen.name, msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"


def import_sheet(table: Table, content: bytes, over: int | None = None, key: str | None = None) -> Done:
    """One entry adds the sheet, or writes it `over` one that is there: all of it, or nothing."""
    document = handwritten.read(content)
    if not isinstance(document, dict):
        raise Invalid('A file holds one character, in braces, as in {"name": "Ada"}. Export it again.')
    names = _Heading.__struct_fields__
    heading = {name: value for name, value in document.items() if slug(name) in names}
    state = table.state()
    _check(_Heading(**handwritten.fitted(heading, _Heading)), state.campaign.game)
    rest = {
        name: value for name, value in document.items() if name not in heading and slug(name) not in _LOCAL
    }
    fields = handwritten.fitted(rest, Sheet)
    if "name" not in fields:
        raise Invalid('name: the file has none. Add a line such as "name": "Ada".')
    _check_twins(fields, state.campaign)
    if old := state.sheets.get(over or 0):
        fields = _in_place_of(plain(old), fields, keeping=_LOCAL)
    return table.do(Edit(fields, over), key=key)


def _check(heading: _Heading, game: GameName) -> None:
    if heading.version > VERSION:
        raise Invalid("version: that file is from a newer Wild Tray. Upgrade this tray to import it.")
    if heading.game and heading.game != game:
        theirs = GAMES[heading.game].title
        raise Conflict(f"game: that character is for {theirs}. Switch to {theirs}, and import it again.")


def _check_twins(fields: dict[str, Any], campaign: Campaign) -> None:
    """The game knows that "per" and "Perception" are one, and would silently keep the later."""
    for name, value in fields.items():
        seen: dict[str, str] = {}
        for key in value if isinstance(value, dict) else ():
            (stored,) = GAMES[campaign.game].sheet_fields({name: {key: None}}, False, campaign.rules)[name]
            if seen.setdefault(stored, key) != key:
                raise Invalid(
                    f"{name}: {key[:40]!r} is given twice, also as {seen[stored][:40]!r}. Remove one."
                )


def _in_place_of(
    old: dict[str, Any], new: dict[str, Any], keeping: frozenset[str] = frozenset()
) -> dict[str, Any]:
    """An edit merges, so what the file leaves out has to be cleared."""
    cleared = dict.fromkeys(name for name in old if name not in keeping)
    inner = {
        name: _in_place_of(old[name], value)
        for name, value in new.items()
        if isinstance(value, dict) and isinstance(old.get(name), dict)
    }
    return cleared | new | inner

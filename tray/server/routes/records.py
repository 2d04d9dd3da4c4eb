"""History, recap, fairness, export, and characters as files."""

import msgspec

from tray.records import characters, export, fairness, history, recap
from tray.records.trial import TrialState
from tray.server.api import Call, File, Routes
from tray.table.model.errors import Conflict
from tray.table.model.fields import Count, Id
from tray.table.seat import PUBLIC

routes = Routes()


class Sessions(msgspec.Struct, frozen=True):
    sessions: list[history.Session]


class Characters(msgspec.Struct, frozen=True):
    characters: list[history.Character]


class WhichSession(msgspec.Struct, frozen=True):
    session: Count | None = None


class Fairness(msgspec.Struct, frozen=True):
    """`sets` is from play, and `tested` from the latest test."""

    sets: tuple[fairness.DiceSet, ...]
    tested: tuple[fairness.DiceSet, ...]


class Testing(msgspec.Struct, frozen=True):
    """Unless `afresh`, the counts of the last test are added to."""

    afresh: bool = False


class Exporting(history.Filter, frozen=True):
    """With `public`, the GM gets only what the players may know."""

    format: export.Format = "csv"
    public: bool = False


class Importing(msgspec.Struct, frozen=True):
    """`over` is a sheet that the file replaces."""

    over: Id | None = None


class Imported(msgspec.Struct, frozen=True):
    """`sheet` and `name` are those of the first of `sheets`. `unread` says what went only to the notes."""

    sheet: int
    name: str
    saved: bool
    sheets: list[int]
    unread: list[str]


class NamesInFile(msgspec.Struct, frozen=True):
    names: list[str]


@routes.get("/history")
def browse(call: Call, query: history.Paging) -> history.History:
    """The campaign's rolls by game session, character and outcome."""
    return history.history(call.table, call.seat, query)


@routes.get("/history/sessions")
def sessions(call: Call) -> Sessions:
    """The campaign's game sessions that have a roll, newest first."""
    return Sessions(history.sessions(call.table, call.seat))


@routes.get("/history/characters")
def characters_in_history(call: Call) -> Characters:
    """Those by whom the history can be filtered: the cast, and any who were removed but have rolls."""
    return Characters(history.characters(call.table, call.seat))


@routes.get("/recap")
def session_recap(call: Call, query: WhichSession) -> recap.Recap:
    """Luck, Wild events and Hero Points of a game session, by default the latest with a roll."""
    return recap.recap(call.table, call.seat, query.session)


@routes.get("/fairness")
def dice_fairness(call: Call) -> Fairness:
    """How evenly each colour of dice, and each Wild Die, has fallen."""
    return Fairness(fairness.from_play(call.table), call.trial.sets())


@routes.post("/fairness/test")
def start_test(call: Call, body: Testing) -> TrialState:
    """Until it is stopped, or three minutes pass with no throw, the camera's throws only test the dice."""
    status = call.live.status()
    if status.camera in ("none", "ended"):
        raise Conflict("Only dice that the camera reads count. Start the tray with a camera.")
    if status.setup.step:
        raise Conflict("Set-up is waiting for throws. Finish it first.")
    call.trial.start(afresh=body.afresh)
    return call.trial.state()


@routes.delete("/fairness/test")
def stop_test(call: Call) -> None:
    """Throws count for the game again."""
    call.trial.stop()


@routes.get("/export", who="seated", gives="text/csv")
def export_rolls(call: Call, query: Exporting) -> File:
    """The campaign's rolls, oldest first, as CSV or with `format=json` as JSON."""
    content = export.export(call.table, PUBLIC if query.public else call.seat, query, query.format)
    media_type = "text/csv" if query.format == "csv" else "application/json"
    return File(content, media_type, f"{call.table.state().campaign.name} rolls.{query.format}")


@routes.get("/sheets/{sheet}/export")
def export_sheet(call: Call, sheet: Id) -> File:
    """A sheet as a readable file for another tray. Only the GM's holds the notes."""
    name, content = characters.export_sheet(call.table, call.seat, sheet)
    return File(content, "application/json", f"{name}.json")


@routes.post("/sheets/import", status=201, keyed=True, most_bytes=2 * characters.MOST_BYTES)
def import_sheet(call: Call, query: Importing, body: bytes) -> Imported:
    """Adds the sheet in an exported file, or each one in a JSON list or a CSV file, as one step."""
    sheets, unread = characters.read_file(call.table, body)
    done = characters.import_sheets(call.table, sheets, query.over, call.key)
    assert done.entry.sheet, "an edit is always about a sheet"
    return Imported(done.entry.sheet, sheets[0]["name"], done.saved, done.added or [done.entry.sheet], unread)


@routes.post("/sheets/import/names", most_bytes=2 * characters.MOST_BYTES)
def names_in_file(call: Call, body: bytes) -> NamesInFile:
    """Whose sheets a file holds. Nothing changes."""
    return NamesInFile([each["name"] for each in characters.read_file(call.table, body).sheets])

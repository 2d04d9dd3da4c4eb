"""Makes the journal of a long campaign in seconds: one game session is played, and then copied."""

import random
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tray.app.games import GAMES
from tray.table.engine import commands
from tray.table.model.dice import Handful, RolledDie
from tray.table.model.rolls import Roll
from tray.table.seat import GM
from tray.table.store import database
from tray.table.store.entries import Entry
from tray.table.store.rows import PUT_ROLL, as_text, read_head, read_records, read_roll, roll_row
from tray.table.table import Table

ROLLS_A_SESSION = 200
_CODES = {"dex": "3D", "kno": "2D+1", "mec": "2D+2", "per": "3D+1", "str": "3D", "wil": "3D+2"}
_SKILLS = {"marksmanship": "2D", "stealth": "1D", "medical": "2D", "grit": "2D"}
_CAST = {"Ada": "character", "Ben": "character", "Cy": "character", "Dot": "character", "Guard": "npc"}


def thrown(rng: random.Random, dice: int) -> commands.Landed:
    """As the camera reports it: white dice, and a red Wild Die."""
    plain = RolledDie(1, x=400, y=300, size=60, angle=20, colour="white", tint="#e6e4df")
    wild = replace(plain, wild=True, colour="red", tint="#c02020")
    faces = (replace(wild if n == 0 else plain, face=rng.randint(1, 6)) for n in range(dice))
    return commands.Landed(Handful(tuple(faces), width=1536, height=864))


def seat_the_cast(table: Table) -> None:
    """Adds four characters and a guard, all with the same codes and weapons."""
    for name, kind in _CAST.items():
        sheet = {"name": name, "kind": kind, "codes": _CODES | _SKILLS, "weapons": ["pistol", "knife"]}
        table.do(commands.Edit(sheet))


def play(table: Table, rng: random.Random, rolls: int) -> None:
    """Bare throws, labelled checks and attacks with their chains, until there are so many rolls."""
    cast = [sheet.id for sheet in table.state().cast]
    latest = 0
    while latest < rolls:
        queue, chance = table.state().queue, rng.random()
        if not queue and chance < 0.5:
            label = {
                "who": rng.choice(cast),
                "skill": rng.choice(list(_SKILLS)),
                "dn": rng.choice([10, 15, 20]),
            }
            table.do(commands.Describe(label))
        elif not queue and chance < 0.7:
            table.do(commands.Edit({"injury": None, "prone": None}, cast[-1]))
            table.do(
                commands.Describe(
                    {"who": rng.choice(cast[:-1]), "targets": cast[-1:], "range": "point_blank"}
                )
            )
        need = queue[0].verdict.need if (queue := table.state().queue) else None
        number = table.do(thrown(rng, (need and need.dice) or rng.randint(3, 7))).entry.roll or 0
        choice = table.roll(number, GM).choice
        if choice and choice.options:
            table.do(commands.Choose(number, choice.id, choice.options[0].id))
        latest = max(latest, number)


def fill(folder: Path, rolls: int) -> None:
    """A new journal in `folder` with so many rolls, a week between sessions, and the entries to match."""
    with Table(folder, GAMES) as table:
        seat_the_cast(table)
        play(table, random.Random(0), ROLLS_A_SESSION)
    with closing(database.open_to_write(folder / database.FILE_NAME)) as journal:
        head, records = read_head(journal), read_records(journal, GAMES)
        played = [read_roll(b, GAMES) for (b,) in journal.execute("SELECT body FROM rolls")]
        played = [roll for roll in played if roll.listed][:ROLLS_A_SESSION]
        entries = [msgspec.json.decode(b, type=Entry) for (b,) in journal.execute("SELECT body FROM entries")]
        sessions = -(-rolls // len(played))
        journal.execute("BEGIN")
        journal.execute("DELETE FROM rolls")
        for session in range(sessions):
            copies = (
                _later(roll, session, head.roll, head.entry)
                for roll in played[: rolls - session * len(played)]
            )
            journal.executemany(PUT_ROLL, map(roll_row, copies))
            if session:
                moved = (replace(entry, id=entry.id + session * head.entry) for entry in entries)
                journal.executemany(
                    "INSERT INTO entries VALUES (?, NULL, ?)", ((e.id, as_text(e)) for e in moved)
                )
        head = replace(head, roll=head.roll * sessions, entry=head.entry * sessions, undoable=())
        campaign = replace(records["campaign", 1], session=sessions, queue=())
        journal.execute("REPLACE INTO records VALUES ('head', 0, ?)", (as_text(head),))
        journal.execute("REPLACE INTO records VALUES ('campaign', 1, ?)", (as_text(campaign),))
        journal.execute("COMMIT")


def _later(roll: Roll, session: int, ids: int, entries: int) -> Roll:
    by = session * ids
    return replace(
        roll,
        id=roll.id + by,
        parent=roll.parent and roll.parent + by,
        children={step: number + by for step, number in roll.children.items()},
        place=roll.place + session * entries,
        entry=roll.entry + session * entries,
        session=session + 1,
        at=(datetime.fromisoformat(roll.at) + timedelta(weeks=session)).isoformat(),
    )

"""Rolls and commands."""

import threading
from contextlib import suppress
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from tray.labelled.pictures import MOST_PIXELS, load_picture
from tray.server.api import Call, File, Routes, Upload
from tray.table.engine import commands
from tray.table.engine.routing import own_dice
from tray.table.model.errors import Forbidden, Invalid, NotFound
from tray.table.model.fields import Id
from tray.table.seat import PUBLIC
from tray.table.table import Done
from tray.table.view.views import RollView, Rulebook
from tray.version_1.api import Tap

routes = Routes()
# One photo is decoded at a time, for a large one takes as much memory as the rest of the tray.
_decoding = threading.Lock()
# A small file can hold a vast picture. The page shrinks a player's photo to far less than this.
_MOST_PIXELS_OF_PLAYER = 16_000_000


class Latest(msgspec.Struct, frozen=True):
    limit: Annotated[int, Meta(ge=0, le=1000)] = 50


class Rolls(msgspec.Struct, frozen=True):
    rolls: list[RollView]


class Thrown(RollView, frozen=True):
    """The roll that a throw joined or began. It is not `saved` while the disk fails."""

    saved: bool


class Outcome(msgspec.Struct, frozen=True):
    """What a command was about. Only the GM gets `entry`, by which `undo` can name it."""

    saved: bool
    entry: int | None
    roll: RollView | None
    sheet: int | None


class Joining(msgspec.Struct, frozen=True):
    roll: Id | None = None


class Time(msgspec.Struct, frozen=True):
    now: Annotated[datetime, Meta(tz=True)]


@routes.get("/rolls")
def rolls(call: Call, query: Latest) -> Rolls:
    """The campaign's latest rolls, newest first."""
    return Rolls(call.table.rolls(call.seat, query.limit))


@routes.get("/rolls/{roll}")
def one_roll(call: Call, roll: Id) -> RollView:
    """One roll, with the pickers that label it."""
    return call.table.roll(roll, call.seat)


@routes.get("/rolls/{roll}/photos/{throw}", gives="image/jpeg")
def photo(call: Call, roll: Id, throw: Id) -> File:
    """The photo of one of a roll's throws. All but the GM see only that throw's dice in it."""
    return File(call.table.photo(roll, throw, call.seat), "image/jpeg", cache="private, max-age=3600")


@routes.get("/rulebook")
def rulebook(call: Call) -> Rulebook:
    """The campaign's house rules, and the lists from which sheets are filled in."""
    return call.table.rulebook()


@routes.post("/commands", who="seated", keyed=True)
def command(call: Call, body: Tap) -> Outcome:
    """Any tap. A player may label their own rolls, answer their own choices and spend their own points."""
    if (seat := call.seat) == PUBLIC:
        campaign = call.table.state(seat).campaign.name
        raise Forbidden(f"You have no character in {campaign}. Ask the GM for an invitation.")
    entry, saved = call.table.do(body, seat, key=call.key)
    roll = None
    if entry.roll:
        with suppress(NotFound):  # The command discarded it, or took it back.
            roll = call.table.roll(entry.roll, call.seat)
    # The count of entries would tell a player of secret ones.
    return Outcome(saved, entry.id if call.seat.is_gm else None, roll, entry.sheet)


@routes.post("/throws", status=201, keyed=True)
def throw(call: Call, body: commands.TypedThrow) -> Thrown:
    """A typed throw."""
    return _thrown(call, call.table.do(commands.Throw(**asdict(body)), key=call.key))


@routes.post("/photos", who="seated", status=201, keyed=True, most_bytes=30_000_000)
def upload(call: Call, query: Joining, body: Upload) -> Thrown:
    """Reads the dice in a JPEG, PNG, WebP, HEIC or BMP file as a throw. A player's are their own dice."""
    seat = call.seat
    own_dice.check_allowed(call.table.state(seat).campaign, seat)
    if not seat.is_gm:
        call.players_photos.spend(str(seat.sheet))
    with _decoding:
        picture = load_picture(body.read(), MOST_PIXELS if seat.is_gm else _MOST_PIXELS_OF_PLAYER).picture
    throw = call.live.read_upload(picture)
    done = call.table.land(throw, picture, roll=query.roll, seat=seat, key=call.key)
    assert done, "only the camera's throws are ever ignored"
    return _thrown(call, done)


@routes.post("/clock")
def clock(call: Call, body: Time) -> None:
    """Tells the tray the time, which a Pi forgets when it is unplugged."""
    if not 2020 <= body.now.year < 2200:
        raise Invalid(f"It cannot be the year {body.now.year}. Set this device's date.")
    call.table.clock.tell(body.now)


def _thrown(call: Call, done: Done) -> Thrown:
    assert done.entry.roll, "a throw always joins a roll"
    return Thrown(**asdict(call.table.roll(done.entry.roll, call.seat)), saved=done.saved)

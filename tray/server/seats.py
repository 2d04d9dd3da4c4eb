"""Which device holds which seat. Kept apart from the journal, so that no undo or backup touches it."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from tray.durable import write_durably
from tray.errors import TrayError
from tray.server.codes import code_digest, digest_of, invitation_id, new_code
from tray.server.holders import SeatedDevice
from tray.table.model.errors import Conflict, Forbidden, NotFound
from tray.table.seat import GM, Seat

OPEN_MINUTES = 10
INVITATION_MINUTES = 30
MOST_SEATS = 100

_log = logging.getLogger(__name__)
_VERSION = 1
_FILE, _MARK = "seats.json", "seat-is-open"


class Arrival(NamedTuple):
    """A device that asks for a seat: what it calls itself, when, and the seat that it has now.

    `campaigns` gives each sheet's campaign, in each of which a player has one character.
    """

    name: str = ""
    at: str = ""
    holder: SeatedDevice | None = None
    campaigns: Mapping[int, int] = {}


class Seated(msgspec.Struct, frozen=True):
    """`token` is also set as a cookie. A `recovery` code is shown this once."""

    token: str
    role: Literal["gm", "player"]
    sheet: int | None
    recovery: str | None


class _Versioned(msgspec.Struct, frozen=True):
    version: int = _VERSION


class _SeatsFile(_Versioned, frozen=True):
    """Holds only digests of tokens and codes. The recovery code was `shown_to` the seat of that id."""

    last: int = 0
    recovery: str = ""
    holders: dict[str, SeatedDevice] = {}
    shown_to: int = 0


class _OpenInvitation(NamedTuple):
    seat: Seat
    lapses: float
    by: int


def ask_to_reopen(folder: Path) -> None:
    """Reopens the GM's seat from another process, by leaving a file that the running tray looks for."""
    if not folder.is_dir():
        raise TrayError(f"There is no game in {folder}. Give the tray's data folder with --data.")
    try:
        (folder / _MARK).touch()
    except OSError as error:
        raise TrayError(
            f"Cannot write in {folder}: {error.strerror}. "
            "Run this as the tray's user, or hold the tray's button for five seconds."
        ) from error


class Seats:
    """Any thread may call any method. If the disk fails, seats work on in memory and `problem` says so."""

    def __init__(
        self,
        folder: Path | None,
        on_change: Callable[[], object] = lambda: None,
        *,
        seconds: Callable[[], float] = time.monotonic,
    ) -> None:
        self.problem = ""
        self._folder, self._on_change, self._seconds = folder, on_change, seconds
        self._lock = threading.Lock()
        self._invitations: dict[str, _OpenInvitation] = {}
        self._open_until = float("-inf")
        self._used_mark: float | None = None
        self._stored = self._load()

    def holder(self, token: str | None) -> SeatedDevice | None:
        """The device that this token seats, if any."""
        return self._stored.holders.get(digest_of(token)) if token else None

    def holders(self) -> tuple[SeatedDevice, ...]:
        """Every seated device, in the order in which they were seated."""
        return tuple(self._stored.holders.values())

    @property
    def open(self) -> bool:
        """Whether the next device to ask gets a GM's seat."""
        if not any(holder.role == "gm" for holder in self.holders()):
            return True
        marked = self._mark_time()
        fresh = (
            marked is not None and marked != self._used_mark and abs(time.time() - marked) < OPEN_MINUTES * 60
        )
        return fresh or self._seconds() < self._open_until

    def reopen(self) -> None:
        """Opens the GM's seat for one claim within ten minutes. Those who are seated stay so."""
        self._open_until = self._seconds() + OPEN_MINUTES * 60
        self._on_change()

    def claim(self, name: str = "", at: str = "") -> Seated:
        """Gives the GM's seat, and a new recovery code. Raises Conflict unless the seat is open."""
        with self._lock:
            if not self.open:
                raise Conflict(
                    "The GM's seat is taken. Ask the GM for an invitation, enter the recovery code, "
                    "hold the tray's button for five seconds, or run `tray seat` on the Pi."
                )
            self._close_gm_seat()
            return self._seat(GM, Arrival(name, at), recovery=new_code())

    def enter(self, code: str, arrival: Arrival | None = None) -> Seated:
        """Seats a device by the recovery code or an invitation. It keeps its other campaigns' characters."""
        digest, arrival = code_digest(code), arrival or Arrival()
        with self._lock:
            invitation = self._invitations.get(digest)
            if secrets.compare_digest(digest, self._stored.recovery):
                return self._seat(GM, arrival)
            if not invitation or invitation.lapses < self._seconds():
                raise Forbidden(
                    "That code is wrong, used or out of date. Check it, or ask the GM for a new one."
                )
            if arrival.holder and arrival.holder.role == "gm" and not invitation.seat.is_gm:
                raise Conflict("This device has a GM's seat. Open the invitation on the player's own device.")
            del self._invitations[digest]
            return self._seat(invitation.seat, arrival, invitation=invitation_id(code))

    def invite(self, seat: Seat, by: SeatedDevice) -> str:
        """A code that works once. A restart forgets it."""
        code = new_code()
        with self._lock:
            if len(self._invitations) >= MOST_SEATS:
                del self._invitations[next(iter(self._invitations))]
            lapses = self._seconds() + INVITATION_MINUTES * 60
            self._invitations[code_digest(code)] = _OpenInvitation(seat, lapses, by.id)
        return code

    def new_recovery(self, shown_to: SeatedDevice) -> str:
        """Makes a recovery code. The old one stops working."""
        code = new_code()
        with self._lock:
            self._save(replace(self._stored, recovery=code_digest(code), shown_to=shown_to.id))
        return code

    def knows_recovery(self, holder: SeatedDevice) -> bool:
        """Whether the present recovery code was shown on that device."""
        return holder.id == self._stored.shown_to

    def revoke(self, number: int) -> None:
        """Ends the seat of that id, and any unused invitations that it made."""
        with self._lock:
            left = {digest: each for digest, each in self._stored.holders.items() if each.id != number}
            if len(left) == len(self._stored.holders):
                raise NotFound(f"There is no seat {number}. It may have been revoked already.")
            self._invitations = {code: each for code, each in self._invitations.items() if each.by != number}
            self._save(replace(self._stored, holders=left))

    def vacate(self, sheets: Collection[int]) -> None:
        """Takes those characters from their players. A seat ends with its last one."""
        with self._lock:
            holders = {}
            for digest, holder in self._stored.holders.items():
                if left := [sheet for sheet in holder.sheets if sheet not in sheets]:
                    holders[digest] = holder.playing(left)
                elif holder.role == "gm":
                    holders[digest] = holder
            if holders != self._stored.holders:
                self._save(replace(self._stored, holders=holders))

    def save_again(self) -> None:
        """Retries a write that the disk has refused."""
        with self._lock:
            if self.problem:
                self._save(self._stored)

    def _seat(
        self, seat: Seat, arrival: Arrival, *, recovery: str | None = None, invitation: str = ""
    ) -> Seated:
        stored, token = self._stored, secrets.token_urlsafe(32)
        role: Literal["gm", "player"] = "gm" if seat.is_gm else "player"
        holder = SeatedDevice(stored.last + 1, role, seat.sheet, arrival.name, arrival.at, invitation)
        if arrival.holder and seat.sheet:
            campaign = arrival.campaigns.get
            others = (each for each in arrival.holder.sheets if campaign(each) != campaign(seat.sheet))
            holder = holder.playing((seat.sheet, *others))
        holders = {digest: each for digest, each in stored.holders.items() if each != arrival.holder}
        if len(holders) >= MOST_SEATS:
            # Lost cookies leave seats behind. Refusing here would lock out the one person who can clear them.
            del holders[min(holders, key=lambda digest: (holders[digest].role == "gm", holders[digest].id))]
        if recovery:
            stored = replace(stored, recovery=code_digest(recovery), shown_to=holder.id)
        self._save(replace(stored, last=holder.id, holders=holders | {digest_of(token): holder}))
        return Seated(token, holder.role, holder.sheet, recovery)

    def _close_gm_seat(self) -> None:
        self._open_until, self._used_mark = float("-inf"), self._mark_time()
        if self._folder:
            with suppress(OSError):
                (self._folder / _MARK).unlink()

    def _mark_time(self) -> float | None:
        try:
            return (self._folder / _MARK).stat().st_mtime if self._folder else None
        except OSError:
            return None

    def _load(self) -> _SeatsFile:
        if self._folder is None:
            return _SeatsFile()
        file = self._folder / _FILE
        try:
            content = file.read_bytes()
            if msgspec.json.decode(content, type=_Versioned).version > _VERSION:
                raise TrayError(f"{file} is from a newer Wild Tray. Upgrade, or delete that file.")
            return msgspec.json.decode(content, type=_SeatsFile)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, msgspec.DecodeError) as error:
            _log.warning(
                "%s cannot be read (%s). Take the GM's seat, and invite the others again.", file, error
            )
        return _SeatsFile()

    def _save(self, stored: _SeatsFile) -> None:
        before, self._stored = (self._stored, self.problem), stored
        try:
            if self._folder:
                write_durably(self._folder / _FILE, msgspec.json.encode(stored))
            self.problem = ""
        except OSError as error:
            self.problem = (
                f"Changes to the seats are not being saved ({error.strerror}), and last until the tray is "
                "switched off. Free some space, or check the card."
            )
            if self.problem != before[1]:
                _log.warning("%s", self.problem)
        if (stored, self.problem) != before:
            self._on_change()

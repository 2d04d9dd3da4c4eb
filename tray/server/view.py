"""All that one screen shows: the table through its gate, the seats, the camera and the lights."""

import threading
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from tray.bridges.bridges import Bridges, BridgesState
from tray.lights.lights import Lights, LightsState
from tray.live.live import Live
from tray.live.status import Status
from tray.records.backups.backups import Backups, BackupsState
from tray.records.trial import Trial, TrialState
from tray.server.holders import Holder, SeatedDevice, listed
from tray.server.seats import MOST_SEATS, Seats
from tray.table.seat import PUBLIC, Seat
from tray.table.table import Table
from tray.table.view import gate
from tray.table.view.state import State
from tray.table.view.views import TableView
from tray.version_1.api import CampaignView, campaign_view

Encoded = dict[str, bytes]
"""The JSON of each of a View's fields."""


class SeatView(msgspec.Struct, frozen=True):
    """`open` says that the GM's seat can be claimed now. `others` is every seat, for the GM alone.

    A player's `sheet` is their character in the campaign in play, or null if they have none there.
    """

    role: Literal["gm", "player", "public"]
    id: int | None
    sheet: int | None
    open: bool
    others: tuple[Holder, ...]
    problem: str


class View(TableView, frozen=True):
    """All that one screen shows. `bridges` and `backups` are only the GM's. `trial` is the fairness test."""

    campaign: CampaignView
    seat: SeatView
    camera: Status
    lights: LightsState
    bridges: BridgesState | None
    backups: BackupsState | None
    trial: TrialState
    demo: bool


@dataclass(frozen=True)
class Views:
    """Draws and encodes the table once for each audience, however many screens share it."""

    table: Table
    live: Live
    lights: Lights
    bridges: Bridges
    trial: Trial
    seats: Seats
    backups: Backups
    demo: bool
    _drawn: dict[Seat, tuple[State, Encoded]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def encoded(self, holder: SeatedDevice | None) -> Encoded:
        """The whole view for this device. Each field is encoded apart, so a stream can send what changed."""
        state = self.table.state(PUBLIC)
        seat, seats = holder.seat_in(state) if holder else PUBLIC, self.seats
        role, number = (holder.role, holder.id) if holder else (PUBLIC.role, None)
        holders, problem = (seats.holders(), seats.problem) if seat.is_gm else ((), "")
        others = tuple(listed(each, state, seats.knows_recovery(each)) for each in holders)
        rest = {
            "seat": SeatView(role, number, seat.sheet, seats.open, others, problem),
            "camera": gate.camera_status(self.live.status(), self.table.state(), seat),
            "lights": self.lights.state,
            "bridges": self.bridges.state() if seat.is_gm else None,
            "backups": self.backups.state() if seat.is_gm else None,
            "trial": self.trial.state(),
            "demo": self.demo,
        }
        return self._table_for(seat) | _encoded(rest)

    def _table_for(self, seat: Seat) -> Encoded:
        with self._lock:
            state, drawn = self.table.state(seat), self._drawn.get(seat)
            if not drawn or drawn[0] is not state:
                if len(self._drawn) > MOST_SEATS:
                    self._drawn.clear()
                view = self.table.view(seat)
                fields = msgspec.structs.asdict(view) | {"campaign": campaign_view(view.campaign)}
                drawn = self._drawn[seat] = state, _encoded(fields)
            return drawn[1]


def _encoded(fields: dict[str, Any]) -> Encoded:
    return {name: msgspec.json.encode(value) for name, value in fields.items()}


def as_json(fields: Encoded) -> bytes:
    """Joins encoded fields into one JSON object, without encoding them again."""
    return msgspec.json.encode({name: msgspec.Raw(value) for name, value in fields.items()})

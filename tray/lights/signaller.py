"""Follows the public view and the camera, and tells the lights what to say."""

import threading
from collections.abc import Callable

from tray.lights.patterns import DEGREE_PATTERNS, Degree, Signal, Status
from tray.live import status as live
from tray.table.seat import PUBLIC
from tray.table.store.entries import Entry
from tray.table.table import Table
from tray.table.view.views import RollView


class LightSignaller:
    """Lights only a roll that has just changed.

    The latest roll stays dark at start-up, and when an undo makes an older roll the latest again.
    """

    def __init__(self, table: Table, show: Callable[[Signal], object]) -> None:
        self._table, self._show = table, show
        self._lock = threading.Lock()
        self._roll: RollView | None = None
        self._camera = live.Status(live.CameraState.STARTING)
        self._saved = table.storage().saved

    def follow_table(self, entry: Entry) -> None:
        """Lights the latest public roll, if this entry changed it or it is lit already."""
        latest = next(iter(self._table.rolls(PUBLIC, 1)), None)
        saved = self._table.storage().saved
        with self._lock:
            lit = self._roll and self._roll.id
            self._roll = latest if latest and (latest.id in entry.rolls or latest.id == lit) else None
            self._saved = saved
            self._show(self._signal())

    def follow_storage(self) -> None:
        """Call when the disk fails or takes writes again, which can happen without an entry."""
        saved = self._table.storage().saved
        with self._lock:
            self._saved = saved
            self._show(self._signal())

    def follow_camera(self, status: Callable[[], live.Status]) -> None:
        """Never waits for the table, since the camera's thread calls it."""
        with self._lock:
            self._camera = status()
            self._show(self._signal())

    def _signal(self) -> Signal:
        roll = self._roll if self._roll and self._roll.state != "struck" else None
        if roll is None or not roll.sure:
            return Signal(self._status(doubt=roll is not None))
        events = roll.wild == "advantage", roll.wild == "complication"
        return Signal(self._status(doubt=False), roll.id, *events, _degree(roll))

    def _status(self, *, doubt: bool) -> Status:
        camera = self._camera
        if camera.camera is live.CameraState.FAULT:
            return "fault"
        if camera.paused:
            return "paused"
        if doubt:
            return "doubt"
        return "reading" if camera.busy else "ready" if self._saved else "fault"


def _degree(roll: RollView) -> Degree | None:
    if roll.degree in DEGREE_PATTERNS:
        return roll.degree
    if roll.succeeded is None:
        return None
    return "ordinary_success" if roll.succeeded else "ordinary_failure"

"""What a journal needs between commands: saving again, a short log, a search for damage, and its rescue."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from tray.chore import Chore
from tray.errors import TrayError
from tray.table.store import database, rescue
from tray.table.store.journal import Journal

_log = logging.getLogger(__name__)
_ROUND_SECONDS = 1.0
_CHECK_EVERY_SECONDS = 24 * 3600.0
_AFTER_A_FAILED_RESCUE_SECONDS = 60.0
_STEPS_BETWEEN_STOP_CHECKS = 100_000
"""Steps of SQLite's virtual machine. It sets how soon a check notices that the tray is stopping."""


class Caretaker:
    """Takes the table's `lock` only for short steps. `on_change` says that a notice or the saving changed."""

    def __init__(
        self, journal: Journal, lock: AbstractContextManager[object], on_change: Callable[[], object]
    ) -> None:
        self._journal, self._lock, self._on_change = journal, lock, on_change
        self._one_round = threading.RLock()
        self._next_check = self._next_rescue = float("-inf")
        self._chore = Chore("upkeep", _ROUND_SECONDS, self.round)

    def start(self) -> None:
        """Begins the rounds, on a thread of their own."""
        self._chore.start()

    def close(self) -> None:
        """Stops the thread, after a last attempt to save."""
        self._chore.close()

    def paused(self) -> AbstractContextManager[object]:
        """Waits for a check or a rescue to end, and begins no other. Enter it before the table's lock."""
        return self._one_round

    def round(self) -> None:
        """Does all that is due, and returns when that is done."""
        with self._one_round:
            with self._changing():
                self._journal.tend()
            if time.monotonic() >= self._next_check and not self._chore.stopping:
                self._check()
            # At exit a rescue is worth the wait only if play cannot be saved without it.
            wanted = self._journal.problem if self._chore.stopping else time.monotonic() >= self._next_rescue
            if self._journal.damaged and wanted:
                self._rescue()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        journal = self._journal
        with self._lock:
            before = journal.problem, journal.notice
            yield
            changed = before != (journal.problem, journal.notice)
        if changed:
            self._on_change()

    def _check(self) -> None:
        self._next_check = time.monotonic() + _CHECK_EVERY_SECONDS
        try:
            with self._lock:
                reader = self._journal.reader()
            with closing(reader):
                reader.set_progress_handler(lambda: self._chore.stopping, _STEPS_BETWEEN_STOP_CHECKS)
                if damage := database.damage_in(reader):
                    raise database.Damaged(damage)
        except (sqlite3.Error, database.Damaged) as error:
            with self._lock:
                self._journal.heed(error)

    def _rescue(self) -> None:
        """Rescues the journal while play goes on.

        New commands go to the old file's log, then to the new file.
        """
        journal, began = self._journal, False
        assert journal.file
        try:
            rescue.need_room(journal.file)
            with self._lock:
                began = journal.begin_rescue()
            if began:
                rescued = rescue.prepare(journal.file, journal.games)
                with self._changing():
                    journal.end_rescue(rescued)
        except (OSError, sqlite3.Error, TrayError) as error:
            if began:
                _log.warning("The journal's rescue failed: %s", error)
                self._next_rescue = time.monotonic() + _AFTER_A_FAILED_RESCUE_SECONDS
            with self._changing():
                journal.put_off_rescue(error)

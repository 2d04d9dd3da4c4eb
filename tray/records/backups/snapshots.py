"""The tray's own backups, without photos: at the end of each game session, and daily in play."""

import logging
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tray.chore import Chore
from tray.durable import read_in_chunks, stream_durably
from tray.errors import TrayError
from tray.records.backups import kept
from tray.records.backups.backup import backup_of_table
from tray.table.store import database
from tray.table.store.entries import Entry
from tray.table.table import Table

MOST_SNAPSHOTS = 5

_log = logging.getLogger(__name__)
_ROUND_SECONDS = 30.0
_AFTER_A_FAILURE_SECONDS = 600.0
_PARTING_SECONDS = 8.0
"""systemd gives the whole tray 15 seconds to stop. A snapshot that is cut off is made at the next start."""
_LEFT_FOR_PLAY_BYTES = 20_000_000
_ROOM_PER_JOURNAL_BYTE = 1.2
"""A snapshot needs room for a copy of the journal, and for its zip file."""


class SnapshotSettings(NamedTuple):
    """`most_bytes` holds for the data folder and for the `stick` alike."""

    most_bytes: float
    stick: Path | None


class Snapshots:
    """`latest` names the newest. `on_change` says, from any thread, that it or `problem` has changed."""

    def __init__(
        self, table: Table, folder: Path, settings: SnapshotSettings, on_change: Callable[[], object]
    ) -> None:
        self._table, self._settings, self._on_change = table, settings, on_change
        self._folder, self._journal = folder / kept.SNAPSHOTS, folder / database.FILE_NAME
        self._one_round = threading.Lock()
        self._chore = Chore("snapshots", _ROUND_SECONDS, self.round)
        self._not_taken = self._not_copied = ""
        self._not_before = float("-inf")
        newest = next((file for _, file in kept.snapshots_in(self._folder)), None)
        self.latest = newest.name if newest else ""
        contents = kept.contents_in(newest) if newest else None
        self._day = (contents.made if contents else table.head.at)[:10]
        self._last_entry = contents.entry if contents else 0
        self._session_ended = max((each.id for each in table.state().log if _ends_session(each)), default=0)

    @property
    def problem(self) -> str:
        """Why the snapshots are not as they should be."""
        return " ".join(filter(None, (self._not_taken, self._not_copied)))

    def start(self) -> None:
        """Begins to follow the table, on a thread of its own."""
        self._table.subscribe(self._hear)
        self._chore.start()
        if self._session_ended > self._last_entry:
            self._chore.wake()

    def close(self) -> None:
        """Stops the thread. A session that has just ended still gets its snapshot, if that is quick."""
        self._table.catch_up(1)
        self._chore.close(_PARTING_SECONDS)

    def _hear(self, entry: Entry) -> None:
        if _ends_session(entry):
            self._session_ended, self._not_before = entry.id, float("-inf")
        if _ends_session(entry) or entry.at[:10] != self._day:
            self._chore.wake()

    def round(self) -> None:
        """Takes a snapshot if one is due, and copies the latest to the stick if it is not there."""
        with self._one_round:
            before = self.latest, self.problem
            if self._is_due() and time.monotonic() >= self._not_before:
                self._not_taken = self._take()
            if self._settings.stick and self.latest:
                self._not_copied = self._copy_to(self._settings.stick)
            if self.problem and self.problem != before[1]:
                _log.warning("%s", self.problem)
        if (self.latest, self.problem) != before:
            self._on_change()

    def _is_due(self) -> bool:
        head = self._table.head
        new_day = self._table.clock.stamp(head.at)[:10] != self._day and not self._chore.stopping
        return self._session_ended > self._last_entry or (new_day and head.entry != self._last_entry)

    def _take(self) -> str:
        """Takes a snapshot. Returns what went wrong, or ""."""
        try:
            needed = _ROOM_PER_JOURNAL_BYTE * self._journal.stat().st_size + _LEFT_FOR_PLAY_BYTES
            if shutil.disk_usage(self._journal.parent).free < needed:
                return f"No snapshot was taken, since that needs {needed / 1e6:,.0f} MB. Free some space."
            contents, chunks = backup_of_table(self._table, with_photos=False)
            folders = filter(None, (self._folder, self._settings.stick))
            last = max((number for each in folders for number, _ in kept.snapshots_in(each)), default=0)
            file = self._folder / kept.snapshot_name(last + 1, contents.made)
            self._folder.mkdir(exist_ok=True)
            stream_durably(file, chunks)
        except (OSError, TrayError) as error:
            self._not_before = time.monotonic() + _AFTER_A_FAILURE_SECONDS
            cause = (
                f"{error.strerror}. Free some space, or check the card."
                if isinstance(error, OSError)
                else error
            )
            return f"No snapshot was taken. {cause}"
        self._prune(file)
        self.latest, self._day, self._last_entry = file.name, contents.made[:10], contents.entry
        return ""

    def _copy_to(self, stick: Path) -> str:
        """Copies the latest snapshot to the stick. Returns what went wrong, or ""."""
        original, file = self._folder / self.latest, stick / self.latest
        try:
            if original.exists() and not file.exists():
                # Not its parents: they are missing when the stick is.
                stick.mkdir(exist_ok=True)
                stream_durably(file, read_in_chunks(original.open("rb")))
                self._prune(file)
        except OSError as error:
            return (
                f"The latest snapshot is not in {stick} ({error.strerror}). Plug the stick in, and check "
                "that it has room and that the tray may write there."
            )
        return ""

    def _prune(self, newest: Path) -> None:
        """Deletes the oldest past the limits, but never the newest, nor the last from before a loss."""
        files = [file for _, file in kept.snapshots_in(newest.parent)]
        spared = {
            newest,
            *[file for file in files if kept.is_from_before_any_loss(kept.contents_in(file))][:1],
        }
        with suppress(OSError):
            for draft in newest.parent.glob("snapshot-*.part"):
                draft.unlink()
            used = 0
            for rank, file in enumerate(sorted(files, key=lambda each: each not in spared)):
                used += file.stat().st_size
                if file not in spared and (rank >= MOST_SNAPSHOTS or used > self._settings.most_bytes):
                    file.unlink()


def _ends_session(entry: Entry) -> bool:
    command = entry.command
    return command.get("to") in ("end_of_session", "next_session") or bool(command.get("ends_session"))

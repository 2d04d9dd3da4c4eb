"""A running tray's backups, as the page lists, checks and restores them."""

import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

import msgspec

from tray.errors import TrayError
from tray.records.backups import kept
from tray.records.backups.kept import KeptBackup
from tray.records.backups.manifest import Contents
from tray.records.backups.restore import Follow, Restored, discard, finish, restore, stage
from tray.records.backups.snapshots import Snapshots, SnapshotSettings
from tray.table.model.errors import Conflict, NotFound
from tray.table.table import Table

_log = logging.getLogger(__name__)


class BackupsState(msgspec.Struct, frozen=True):
    """`latest` names the newest snapshot. `problem` says why snapshots are not being taken or copied."""

    latest: str = ""
    problem: str = ""


class KeptBackups(msgspec.Struct, frozen=True):
    """While a loss is being said, `offered` is the latest snapshot from before it."""

    kept: list[KeptBackup]
    offered: KeptBackup | None


class CheckedBackup(msgspec.Struct, frozen=True):
    """It waits, unpacked, until its `ticket` is used, another is checked, or the tray restarts."""

    ticket: str
    contents: Contents


class Backups:
    """Any thread may call any method. Entering it finishes, or clears away, a restore that was cut off."""

    def __init__(
        self, table: Table, settings: SnapshotSettings, follow: Follow, on_change: Callable[[], object]
    ) -> None:
        self._table, self._stick, self._follow = table, settings.stick, follow
        self.snapshots = Snapshots(table, table.folder, settings, on_change) if table.folder else None
        self._one_at_a_time = threading.RLock()
        self._checked: CheckedBackup | None = None

    def __enter__(self) -> Self:
        if self.snapshots:
            try:
                finish(self._folder, self._follow)
            except TrayError as error:
                _log.warning("%s", error)
            self.snapshots.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.snapshots:
            self.snapshots.close()

    @property
    def _folder(self) -> Path:
        if not self._table.folder:
            raise Conflict("This tray keeps no data folder, so it cannot restore. Start it with tray serve.")
        return self._table.folder

    def state(self) -> BackupsState:
        """The newest snapshot and any problem with snapshots, for the GM's view."""
        return (
            BackupsState(self.snapshots.latest, self.snapshots.problem) if self.snapshots else BackupsState()
        )

    def listed(self) -> KeptBackups:
        """The snapshots and the safety copies."""
        found = list(self._kept().values())
        whole = (
            each for each in found if each.kind != "safety" and kept.is_from_before_any_loss(each.contents)
        )
        return KeptBackups(found, next(whole, None) if self._table.storage().notice else None)

    def _kept(self) -> dict[Path, KeptBackup]:
        return kept.all_kept(self._table.folder, self._stick) if self._table.folder else {}

    def _file(self, name: str) -> Path:
        for file, each in self._kept().items():
            if each.id == name:
                return file
        raise NotFound("The tray no longer keeps that backup. Pick one from the list.")

    def open(self, name: str) -> IO[bytes]:
        """Opens a kept backup, by its id, for reading."""
        try:
            return self._file(name).open("rb")
        except OSError as error:
            raise Conflict(f"That backup cannot be read ({error.strerror}). Pick another.") from error

    def delete(self, name: str) -> None:
        """Deletes a kept backup, by its id, for good."""
        try:
            self._file(name).unlink()
        except OSError as error:
            raise Conflict(f"That backup cannot be deleted ({error.strerror}). Check the disk.") from error

    def check(self, file: IO[bytes]) -> CheckedBackup:
        """Unpacks and checks a backup, in place of any that was waiting. Nothing in the game changes."""
        with self._one_at_a_time:
            self._checked = None
            finish(self._folder, self._follow)
            contents = stage(file, self._folder, self._table.games)
            self._checked = CheckedBackup(secrets.token_hex(8), contents)
            return self._checked

    def cancel(self) -> None:
        """Frees the room that a checked backup takes."""
        with self._one_at_a_time:
            if self._checked:
                self._checked = None
                with suppress(OSError):
                    discard(self._folder)

    def restore(self, ticket: str) -> Restored:
        """Restores the checked backup. The ticket ensures that it is the one that was shown."""
        with self._one_at_a_time:
            if not self._checked or self._checked.ticket != ticket:
                raise Conflict("That backup is no longer waiting. Choose it again.")
            contents, self._checked = self._checked.contents, None
            return restore(self._table, contents, self._follow)

    def restore_at_once(self, file: IO[bytes]) -> Restored:
        """Checks and restores a backup in one step, with no preview."""
        with self._one_at_a_time:
            return self.restore(self.check(file).ticket)

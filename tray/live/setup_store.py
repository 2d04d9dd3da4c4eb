"""Holds the set-up for all threads, and keeps its file up to date."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tray.errors import TrayError
from tray.live.setup import Setup, load_setup, save_setup
from tray.live.wizard import SetupWizard

_PATIENCE_SECONDS = 180.0
# The dice's size is stored again when it has changed by this share.
_RESIZED = 0.15


class SetupStore:
    """`setup` and `status` may be read from any thread. Changes go through `changing`."""

    def __init__(self, folder: Path | None, on_change: Callable[[], None]) -> None:
        self._folder = folder
        self._on_change = on_change
        self._lock = threading.Lock()
        self._wizard = SetupWizard(Setup())
        try:
            self._wizard.setup = load_setup(folder)
        except TrayError as error:
            self._wizard.message = str(error)
        self._picture_width = 0
        self._changed_at = time.monotonic()
        self.setup = self._wizard.setup
        self.status = self._wizard.status(None)

    @contextmanager
    def changing(self) -> Iterator[SetupWizard]:
        """Lends the wizard under the lock. Afterwards any change is saved and announced."""
        wizard = self._wizard
        with self._lock:
            yield wizard
            if self._folder and wizard.setup != self.setup:
                try:
                    save_setup(self._folder, wizard.setup)
                except TrayError as error:
                    wizard.message = str(error)
            before, self.setup = self.status, wizard.setup
            die_px = round((self.setup.die_share or 0) * self._picture_width, 1)
            self.status = wizard.status(die_px or None)
            self._changed_at = time.monotonic()
        if self.status != before:
            self._on_change()

    def note_size(self, share: float | None, picture_width: int) -> None:
        """Remembers the dice's size, though not each small change, which would wear out the card."""
        known = self.setup.die_share
        resized = share is not None and (known is None or abs(share / known - 1) > _RESIZED)
        if resized or picture_width != self._picture_width:
            with self.changing() as wizard:
                self._picture_width = picture_width
                wizard.setup = replace(wizard.setup, die_share=share if resized else known)

    def check_patience(self) -> None:
        """Ends a set-up that has waited three minutes, since no throw counts while it is open."""
        if self.status.step and time.monotonic() - self._changed_at > _PATIENCE_SECONDS:
            with self.changing() as wizard:
                wizard.end("Set-up was left waiting, so throws count again.")

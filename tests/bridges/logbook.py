"""A whole bridge, as docs/extending.md describes one: it writes each public roll's total to a file."""

from pathlib import Path
from typing import ClassVar

import msgspec

from tray.bridges.bridge import Bridge
from tray.bridges.courier import Link, Progress, Unreachable
from tray.bridges.public import public_roll


class LogbookSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    on: bool = True
    file: str = ""


class LogbookState(msgspec.Struct, frozen=True):
    progress: Progress
    file: str


class LogbookLink(Link):
    def __init__(self, table, file):
        self._table, self._file = table, Path(file)

    def deliver(self, number, new):
        roll = public_roll(self._table, number) if new else None
        if roll:
            self._write(f"Roll {roll.id}: {roll.total}")
        return bool(roll)

    def test(self):
        self._write("Test")

    def _write(self, line):
        try:
            with self._file.open("a") as book:
                print(line, file=book)
        except OSError as error:
            raise Unreachable(f"The logbook cannot be written ({error.strerror}).") from error


class LogbookBridge(Bridge[LogbookSettings]):
    """Sets the file to which public rolls are written."""

    name = "logbook"
    defaults: ClassVar = {"logbook": LogbookSettings(on=False)}
    state_type = LogbookState

    def link(self):
        return LogbookLink(self.table, self.settings.file) if self.settings.on else None

    def state(self, progress):
        return LogbookState(progress, self.settings.file)

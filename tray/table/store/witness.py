"""A small file beside the journal that knows how far play had got, so that no loss goes unnoticed."""

import logging
import os
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tray.table.store.entries import JournalHead

FILE_NAME = "witness.json"
WAY_BACK = "If you miss anything, restore a snapshot under Backup in the menu."

_log = logging.getLogger(__name__)
# It is always this long and is overwritten in place, which works even on a full disk.
_BYTES = 2048
_MOST_NOTICES = 3
_UNREADABLE = "The tray cannot tell whether the latest rolls were kept. Check them under History."


class _Contents(msgspec.Struct, frozen=True):
    ids: dict[str, int] = {}
    notices: tuple[str, ...] = ()


class Witness:
    """It also keeps the notices of losses until the GM has dismissed them. A failing disk raises nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder / FILE_NAME if folder else None
        self._known, self._synced = _Contents(), True
        try:
            if self._file and (content := self._file.read_bytes()):
                self._known = msgspec.json.decode(content, type=_Contents)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, msgspec.DecodeError):
            self._known = _Contents(notices=(_UNREADABLE,))

    @property
    def notice(self) -> str:
        """Every loss that the GM has yet to dismiss, and the way back."""
        return " ".join((*self._known.notices, WAY_BACK)) if self._known.notices else ""

    def compare(self, head: JournalHead) -> JournalHead:
        """Raises a notice if the journal ends before the witness does.

        Returns the head moved past the lost ids. They must not be used again, since seats may still hold
        them.
        """
        ahead = head.past(self._known.ids)
        if ahead.entry > head.entry:
            # Only public rolls are counted, since every screen may read a notice.
            rolls = ahead.roll - head.roll
            when = f"after {head.at[:16].replace('T', ' ')}" if head.at else "so far"
            count = f", with about {counted(rolls, 'roll')}" if rolls else ""
            self.say(f"The journal has lost what was played {when}{count}.")
        return ahead

    def note(self, head: JournalHead) -> None:
        """Records how far play has got, before a command is answered. Only `sync` waits for the disk."""
        if head.ids != self._known.ids:
            self._write(replace(self._known, ids=head.ids))

    def say(self, notice: str) -> None:
        """Adds a notice, and returns once it is on the disk."""
        _log.warning("%s", notice)
        notices = tuple(dict.fromkeys((*self._known.notices, notice)))
        self._write(replace(self._known, notices=notices[-_MOST_NOTICES:]))
        self.sync()

    def dismiss(self) -> None:
        """Forgets the notices."""
        self._write(replace(self._known, notices=()))

    def sync(self) -> None:
        """Makes what was noted safe against a power cut."""
        if not self._synced:
            self._write(self._known, sync=True)

    def _write(self, known: _Contents, *, sync: bool = False) -> None:
        self._known, self._synced = known, False
        if not self._file:
            return
        with suppress(OSError):
            if not self._file.exists():
                self._file.touch()
            with self._file.open("r+b", buffering=0) as stream:
                stream.write(msgspec.json.encode(known).ljust(_BYTES))
                if sync:
                    os.fsync(stream.fileno())
            self._synced = sync


def counted(number: int, noun: str) -> str:
    """Such as "1 roll" or "5,000 rolls"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

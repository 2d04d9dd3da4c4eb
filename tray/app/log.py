"""A copy of the log in the data folder, so that a fault report has what was said before a restart."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

_FILE_NAME = "tray.log"
_MOST_BYTES = 200_000


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """Says nothing: a failing card is reported elsewhere, and standard error has the line too."""


@contextmanager
def kept_log(folder: Path | None) -> Iterator[None]:
    """Copies warnings and errors to a file in the folder. The first of them makes the file."""
    if folder is None:
        yield
        return
    handler = _LogFile(folder / _FILE_NAME, "a", _MOST_BYTES, 1, "utf-8", delay=True, errors="replace")
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter("%(asctime)s %(threadName)s: %(message)s"))
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        with suppress(OSError):
            handler.close()


def read_log(folder: Path) -> str:
    """The log and its one older file as one text, oldest first. A missing file adds nothing."""
    text = ""
    for name in (f"{_FILE_NAME}.1", _FILE_NAME):
        with suppress(OSError):
            text += (folder / name).read_text("utf-8", "replace")
    return text

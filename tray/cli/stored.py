"""What `tray export`, `tray backup` and `tray restore` share: the stored game, and files or pipes."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tray.durable import stream_durably
from tray.errors import TrayError
from tray.table.store import database

PIPE = Path("-")


@contextmanager
def reading_game(folder: Path) -> Iterator[None]:
    """Turns any failure to read the stored game into a TrayError with the remedy."""
    file = folder / database.FILE_NAME
    try:
        file.open("rb").close()
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise TrayError(f"There is no game in {folder}. Name the tray's data folder with --data.") from error
    except database.Damaged as error:
        raise TrayError(f"{file} is damaged. Start the tray, which rescues what it can.") from error
    except (OSError, sqlite3.Error) as error:
        raise TrayError(f"{file} cannot be read ({error}). Check who may read it.") from error


def write(chunks: Iterable[bytes], file: Path) -> None:
    """Writes the file whole or not at all, or to standard output for PIPE. Raises TrayError."""
    try:
        if file == PIPE:
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
        elif file.exists() and not file.is_file():
            raise TrayError(f"{file} is not a file. Give a file's name, or - for standard output.")
        else:
            stream_durably(file, chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        cure = "Check the disk." if file == PIPE else "Name another place, or give - and redirect the output."
        raise TrayError(f"{file} cannot be written ({error.strerror}). {cure}") from error

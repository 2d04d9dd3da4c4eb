"""What a failing card does to a journal."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

from tray.table.store import database

PAGE = 4096


def zero(file, start, length=PAGE):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(bytes(length))


def zero_pages_of_rolls(file, *numbers):
    """Returns the ids of all the rolls that lay on those pages."""
    content = file.read_bytes()
    with closing(sqlite3.connect(file)) as journal:
        rows = journal.execute("SELECT id, body FROM rolls")
        pages = {number: content.index(body.encode()) // PAGE for number, body in rows}
    zeroed = {pages[number] for number in numbers}
    for page in zeroed:
        zero(file, page * PAGE)
    return {number for number, page in pages.items() if page in zeroed}


def zero_root_of(file, name):
    """Wipes the first page of a table or an index."""
    with closing(sqlite3.connect(file)) as journal:
        (page,) = journal.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    zero(file, (page - 1) * PAGE)


def killed(table, folder):
    """A copy of the table's folder as a kill would leave it. Returns the path of its journal."""
    with table._lock:
        shutil.copytree(table.folder, folder)
    return folder / database.FILE_NAME


def pragma(table, setting):
    with table._lock:
        table._journal._disk.connection.execute(f"PRAGMA {setting}")


@contextmanager
def failing_disk(table):
    """The journal takes no writes meanwhile."""
    pragma(table, "query_only = 1")
    yield
    pragma(table, "query_only = 0")

"""Reads the rows on every surviving page of an SQLite file, as sqlite.org/fileformat.html lays them out.

SQLite reaches a row only from its table's first page, and stops at the first page that is damaged.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

_MAGIC = b"SQLite format 3\0"
_USUAL_PAGE_BYTES = 4096
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FIRST_STRING_TYPE = 12

Column = int | bytes | None


class Row(NamedTuple):
    """Rows of an index, and of a table WITHOUT ROWID, have no `id`. Text is left as bytes."""

    id: int | None
    columns: tuple[Column, ...]


def rows_in(file: IO[bytes]) -> Iterator[Row]:
    """Of every table and index, in the file's order. A row from a damaged page may hold anything."""
    pages = _Pages(file)
    unused = pages.unused()
    # The first page holds only the schema.
    for number in range(2, pages.count + 1):
        if number not in unused:
            yield from pages.rows_on(number)


class _Pages:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._size = file, _USUAL_PAGE_BYTES
        header = self._read(1)
        self._header = header if header.startswith(_MAGIC) else bytes(100)
        if (stated := _number(self._header, 16, 2)) >= 512 and stated.bit_count() == 1:
            self._size = stated
        self.count = -(-file.seek(0, 2) // self._size)

    def _read(self, number: int) -> bytes:
        """What the card cannot read counts as zeros."""
        with suppress(OSError):
            self._file.seek((number - 1) * self._size)
            return self._file.read(self._size).ljust(self._size, b"\0")
        return bytes(self._size)

    def unused(self) -> set[int]:
        """The pages of the free list, which may still show rows that were since changed or deleted."""
        found: set[int] = set()
        trunk = _number(self._header, 32, 4)
        while trunk and trunk not in found:
            page = self._read(trunk)
            leaves = range(8, min(self._size, 8 + 4 * _number(page, 4, 4)), 4)
            found.update((trunk, *(_number(page, at, 4) for at in leaves)))
            trunk = _number(page, 0, 4)
        return found

    def rows_on(self, number: int) -> Iterator[Row]:
        page = self._read(number)
        if page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
            return
        # A branch's header and each of its cells begin with the number of a page below it.
        link = 4 if page[0] == _INDEX_BRANCH else 0
        for at in range(8 + link, min(self._size, 8 + link + 2 * _number(page, 3, 2)), 2):
            with suppress(LookupError):
                yield self._row(page, _number(page, at, 2) + link)

    def _row(self, page: bytes, at: int) -> Row:
        length, at = _varint(page, at)
        rowid, at = _varint(page, at) if page[0] == _TABLE_LEAF else (None, at)
        here = self._kept_on_page(length, in_table=rowid is not None)
        parts, following, left = {0: page[at : at + here]}, _number(page, at + here, 4), length - here
        while left > 0 and following not in parts:
            overflow = self._read(following)
            parts[following] = overflow[4 : 4 + left]
            following, left = _number(overflow, 0, 4), left - len(parts[following])
        return Row(rowid, tuple(_columns(b"".join(parts.values()))))

    def _kept_on_page(self, length: int, *, in_table: bool) -> int:
        """How much of a row lies on its own page. The rest is in a chain of overflow pages."""
        most = self._size - 35 if in_table else (self._size - 12) * 64 // 255 - 23
        least = (self._size - 12) * 32 // 255 - 23
        filling = least + (length - least) % (self._size - 4)
        return length if length <= most else filling if filling <= most else least


def _columns(record: bytes) -> Iterator[Column]:
    """Raises LookupError for a type that no journal holds."""
    header_end, at = _varint(record, 0)
    start = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            yield _CONSTANTS[kind]
            continue
        is_string = kind >= _FIRST_STRING_TYPE
        end = start + ((kind - _FIRST_STRING_TYPE) // 2 if is_string else _INTEGER_BYTES[kind])
        yield record[start:end] if is_string else int.from_bytes(record[start:end], signed=True)
        start = end


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. No id or length in a journal needs the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise IndexError("the number has no end")


def _number(data: bytes, at: int, length: int) -> int:
    return int.from_bytes(data[at : at + length])

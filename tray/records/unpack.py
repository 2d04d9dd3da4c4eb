"""Takes a backup apart into a scratch folder, trusting nothing in it."""

import json
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO

import msgspec

from tray.records.backup import FORMAT, KEPT, MANIFEST, VERSION, Manifest
from tray.table.model.errors import Conflict, Invalid
from tray.table.store import database

MOST_BYTES = 4_000_000_000
_CHUNK_BYTES = 256 * 1024
_MOST_FILES = 200_000
_MOST_SMALL_BYTES = 30_000_000
_MOST_MANIFEST_BYTES = 10_000
# A journal packs to about a tenth of its size.
_MOST_SWELLING = 100
_NOT_A_BACKUP = "That is not a Wild Tray backup. Pick the .zip file that the tray's backup gave you."
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


class Newer(Invalid):
    def __init__(self) -> None:
        super().__init__("That backup is from a newer Wild Tray. Upgrade this tray, and restore it then.")


def unpack(file: IO[bytes], scratch: Path) -> None:
    """A backup that was unzipped and zipped again will do. Raises OSError if `scratch` cannot be written."""
    if not file.seekable():
        # A zip file is read from its end.
        with TemporaryFile(dir=scratch) as whole:
            while whole.tell() <= MOST_BYTES and (chunk := file.read(_CHUNK_BYTES)):
                whole.write(chunk)
            unpack(whole, scratch)
        return
    size = file.seek(0, 2)
    if size > MOST_BYTES:
        raise Invalid(f"That file is over {MOST_BYTES // 10**9} GB, so it is not a backup. Pick another.")
    file.seek(0)
    if file.read(2) != b"PK":
        raise Invalid(_NOT_A_BACKUP)
    try:
        with zipfile.ZipFile(file) as archive:
            members = _members(archive)
            _check_size(members, size, scratch)
            _check_manifest(archive.read(members.pop(MANIFEST)))
            for name, member in members.items():
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, (scratch / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
    except _DAMAGE as error:
        raise Invalid(
            "That backup is damaged or cut short. Download it again, or use an older one."
        ) from error


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Only what a backup may hold, by the name that it gets here. The rest, such as .DS_Store, is left."""
    if len(archive.infolist()) > _MOST_FILES:
        raise Invalid(f"That file holds over {_MOST_FILES:,} files, so it is not a backup. Pick another.")
    paths = {
        PurePosixPath(each.filename.replace("\\", "/")): each for each in archive.infolist() if each.file_size
    }
    roots = [path.parent for path in paths if path.name == MANIFEST]
    if len(roots) != 1:
        raise Invalid(_NOT_A_BACKUP)
    names = {
        path.relative_to(roots[0]).as_posix(): paths[path] for path in paths if path.is_relative_to(roots[0])
    }
    members = {
        name: member
        for name, member in names.items()
        if name in (MANIFEST, database.FILE_NAME) or KEPT.fullmatch(name)
    }
    for member in members.values():
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Invalid("That zip file has a password or an unusual packing. Zip it again without.")
        if member.header_offset < 0:
            raise zipfile.BadZipFile
    return members


def _check_size(members: dict[str, zipfile.ZipInfo], packed: int, scratch: Path) -> None:
    """zipfile reads no more of a member than its stated size, so the sum can be trusted."""
    sizes = {name: member.file_size for name, member in members.items()}
    whole = sum(sizes.values())
    largest = max(size for name, size in sizes.items() if name != database.FILE_NAME)
    swollen = whole > _MOST_SWELLING * packed + _MOST_SMALL_BYTES
    if swollen or largest > _MOST_SMALL_BYTES or sizes[MANIFEST] > _MOST_MANIFEST_BYTES:
        raise Invalid("That file unpacks to far more than a backup would. Pick another.")
    # The journal is written twice more: to SQLite's log, and from there into place.
    needed = whole + 2 * sizes.get(database.FILE_NAME, 0)
    if needed > shutil.disk_usage(scratch).free:
        raise Conflict(
            f"Restoring that needs {needed / 1e6:,.0f} MB of free space. Free some, and try again."
        )


def _check_manifest(content: bytes) -> None:
    try:
        manifest = msgspec.convert(json.loads(content), Manifest, strict=False)
    except (ValueError, msgspec.ValidationError) as error:
        raise Invalid(
            f"Its {MANIFEST} is not a backup's ({str(error)[:100]}). Use the file as the tray made it."
        ) from error
    if manifest.format != FORMAT:
        raise Invalid(_NOT_A_BACKUP)
    if manifest.version > VERSION:
        raise Newer

"""Takes a backup apart into a scratch folder, trusting nothing in it."""

import json
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO

import msgspec

from tray.durable import CHUNK_BYTES
from tray.records.backups.backup import KEPT
from tray.records.backups.manifest import (
    FORMAT,
    MANIFEST,
    MOST_BYTES,
    MOST_FILES,
    MOST_MANIFEST_BYTES,
    VERSION,
    Manifest,
)
from tray.table.model.errors import Conflict, Invalid
from tray.table.store import database

_MOST_SMALL_BYTES = 30_000_000
# A journal packs to about a tenth of its size.
_MOST_SWELLING = 100
_ENCRYPTED = 0b1
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_NOT_A_BACKUP = "That is not a Wild Tray backup. Pick the .zip file that the tray's backup gave you."
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


class Newer(Invalid):
    """The backup, or its journal, is of a version that this release does not know."""

    def __init__(self) -> None:
        super().__init__("That backup is from a newer Wild Tray. Upgrade this tray, and restore it then.")


def unpack(file: IO[bytes], scratch: Path) -> Manifest:
    """Unpacks a backup, even one that was unzipped and zipped again. Raises OSError if it cannot write."""
    if not file.seekable():
        # A zip file is read from its end.
        with TemporaryFile(dir=scratch) as whole:
            while whole.tell() <= MOST_BYTES and (chunk := file.read(CHUNK_BYTES)):
                whole.write(chunk)
            return unpack(whole, scratch)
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
            manifest = _manifest(archive.read(members.pop(MANIFEST)))
            for name, member in members.items():
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, (scratch / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
    except DAMAGE as error:
        raise Invalid(
            "That backup is damaged or cut short. Download it again, or use an older one."
        ) from error
    return manifest


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Only what a backup may hold, by the name that it gets here. The rest, such as .DS_Store, is left."""
    if len(archive.infolist()) > MOST_FILES:
        raise Invalid(f"That file holds over {MOST_FILES:,} files, so it is not a backup. Pick another.")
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
        if member.flag_bits & _ENCRYPTED or member.compress_type not in _PACKINGS:
            raise Invalid("That zip file has a password or an unusual packing. Zip it again plainly.")
        if member.header_offset < 0:
            raise zipfile.BadZipFile
    return members


def _check_size(members: dict[str, zipfile.ZipInfo], packed: int, scratch: Path) -> None:
    """zipfile reads no more of a member than its stated size, so the sum can be trusted."""
    sizes = {name: member.file_size for name, member in members.items()}
    whole = sum(sizes.values())
    largest = max(size for name, size in sizes.items() if name != database.FILE_NAME)
    swollen = whole > _MOST_SWELLING * packed + _MOST_SMALL_BYTES
    if swollen or largest > _MOST_SMALL_BYTES or sizes[MANIFEST] > MOST_MANIFEST_BYTES:
        raise Invalid("That file unpacks to far more than a backup would. Pick another.")
    if whole > shutil.disk_usage(scratch).free:
        raise Conflict(f"Restoring that needs {whole / 1e6:,.0f} MB of free space. Free some, and try again.")


def _manifest(content: bytes) -> Manifest:
    try:
        manifest = msgspec.convert(json.loads(content), Manifest, strict=False)
    except (ValueError, msgspec.ValidationError) as error:
        raise Invalid(f"Its {MANIFEST} is not a backup's. Use the file as the tray made it.") from error
    if manifest.format != FORMAT:
        raise Invalid(_NOT_A_BACKUP)
    if manifest.version > VERSION:
        raise Newer
    return manifest

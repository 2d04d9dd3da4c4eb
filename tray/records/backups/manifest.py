"""What a backup says of itself."""

import sqlite3
from collections import Counter

import msgspec

from tray.table.games import Games
from tray.table.model.campaign import Campaign
from tray.table.model.sheets import Sheet
from tray.table.store.migration import read_any_version

FORMAT, VERSION = "wild-tray-backup", 1
MANIFEST = "manifest.json"
MOST_MANIFEST_BYTES = 100_000
MOST_BYTES, MOST_FILES = 4_000_000_000, 200_000


class Manifest(msgspec.Struct, frozen=True):
    """`release` is that of the tray that made the backup. The first release wrote nothing after it.

    Restoring one that is not `with_photos` leaves the tray's photos alone. `notice` says what it lacks.
    """

    format: str
    version: int
    release: str = ""
    made: str = ""
    with_photos: bool = True
    notice: str = ""


class CampaignCounts(msgspec.Struct, frozen=True):
    name: str
    game: str
    session: int
    sheets: int
    rolls: int


class Contents(msgspec.Struct, frozen=True):
    """`played` is the time of its last command, and `entry` that command's id. `campaigns` are latest first.

    `photos` is null if it has none by design. `notice` says what was damaged or lost before it was made.
    """

    made: str
    played: str
    entry: int
    campaigns: tuple[CampaignCounts, ...]
    sheets: int
    rolls: int
    photos: int | None
    notice: str


class DescribedManifest(Manifest, frozen=True):
    """`contents` is only for listing a backup without unpacking it. A restore counts for itself."""

    contents: Contents | None = None


def contents_of(journal: sqlite3.Connection, games: Games, manifest: Manifest, photos: int) -> Contents:
    """Counts the campaigns, sheets and rolls in a sound journal of any version."""
    head, records, _ = read_any_version(journal, games)
    rolls = Counter(
        dict(journal.execute("SELECT campaign, count(*) FROM rolls WHERE listed GROUP BY campaign"))
    )
    sheets = Counter(each.campaign for each in records.values() if isinstance(each, Sheet))
    campaigns = sorted(
        (each for each in records.values() if isinstance(each, Campaign)), key=lambda c: -c.opened
    )
    return Contents(
        made=manifest.made,
        played=head.at,
        entry=head.entry,
        campaigns=tuple(
            CampaignCounts(each.name, games[each.game].title, each.session, sheets[each.id], rolls[each.id])
            for each in campaigns
        ),
        sheets=sheets.total(),
        rolls=rolls.total(),
        photos=photos if manifest.with_photos else None,
        notice=manifest.notice,
    )

"""The game as one command sees and changes it. Nothing is real until the table commits it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import UNSET, convert
from msgspec.structs import replace

from tray.table.model.campaign import Campaign
from tray.table.model.changes import Change, Deed, difference
from tray.table.model.errors import NotFound
from tray.table.model.game import AnyGame
from tray.table.model.labels import Label
from tray.table.model.rolls import Facts, Roll
from tray.table.model.sheets import Cost, Sheet, need_points
from tray.table.model.values import AnyRecord, Record, Shelf
from tray.table.seat import GM, Seat
from tray.table.store.entries import SECRET_IDS, JournalHead
from tray.table.store.journal import Journal, Listing
from tray.table.store.rows import Key

Mark = dict[Key, Record | None]
"""The records that a draft has written, by key. None stands for one that it has dropped."""


class Handled(NamedTuple):
    """What a command did, in words for the undo button.

    With `settled`, the rules have nothing to add. If it `reroutes`, the throws after its roll may now fit.
    """

    text: str
    roll: int | None = None
    sheet: int | None = None
    undoes: tuple[int, ...] = ()
    amends: int | None = None
    settled: bool = False
    reroutes: bool = False


class Draft:
    """Reads through to the journal, and keeps what is written in `records` until the table commits it."""

    def __init__(self, journal: Journal, seat: Seat, at: str, random_face: Callable[[], int]) -> None:
        self.journal, self.seat, self.random_face = journal, seat, random_face
        self.games, self.form = journal.games, journal.games.form
        self.head: JournalHead = replace(journal.head, entry=journal.head.entry + 1, at=at)
        self.records: Mark = {}
        self._spare_ids: tuple[int, ...] = ()
        self.campaign_id = in_play(journal).id

    def get(self, shelf: Shelf, number: int) -> Record | None:
        """A record as this command has left it so far, or None if there is none."""
        return (
            self.records[shelf, number]
            if (shelf, number) in self.records
            else self.journal.get(shelf, number)
        )

    def put(self, record: AnyRecord, **fields: Any) -> AnyRecord:
        """Writes the record with `fields` set, and returns it as written."""
        record = replace(record, **fields)
        self.records[record.SHELF, record.id] = record
        return record

    def drop(self, record: Record) -> None:
        """Deletes the record."""
        self.records[record.SHELF, record.id] = None

    def restore(self, change: Change) -> None:
        """Reverses a change that made or deleted a whole record."""
        old = None if change.before is UNSET else convert(change.before, self.games.types[change.shelf])
        self.records[change.shelf, change.id] = old

    def new_id(self, name: str) -> int:
        """The next number of the head's counter called `name`, such as "sheet"."""
        number: int = getattr(self.head, name) + 1
        self.head = replace(self.head, **{name: number})
        return number

    def reuse_ids(self, numbers: tuple[int, ...]) -> None:
        """Gives these ids to the next new rolls, so that a roll that is undone and remade keeps its id."""
        self._spare_ids = tuple(number for number in numbers if not self.find_roll(number))

    def mark(self) -> Mark:
        """A point to pass to `since`."""
        return dict(self.records)

    def since(self, mark: Mark) -> tuple[Change, ...]:
        """The changes that were made after `mark`. An empty mark gives all of this command's."""
        return tuple(
            change
            for key, record in self.records.items()
            for change in difference(mark[key] if key in mark else self.journal.get(*key), record)
        )

    def touched_rolls(self) -> list[Roll]:
        """The rolls that this command has written."""
        return [record for record in self.records.values() if isinstance(record, Roll)]

    @property
    def campaign(self) -> Campaign:
        """The campaign in play."""
        campaign = self.get("campaign", self.campaign_id)
        assert isinstance(campaign, Campaign)
        return campaign

    @property
    def game(self) -> AnyGame:
        """The game of the campaign in play."""
        return self.games[self.campaign.game]

    def sheets(self) -> list[Sheet]:
        """Every sheet of the campaign in play, in the order of their ids, whoever is asking."""
        records = {**self.journal.records, **self.records}.values()
        mine = (each for each in records if isinstance(each, Sheet) and each.campaign == self.campaign_id)
        return sorted(mine, key=lambda sheet: sheet.id)

    def find_sheet(self, number: int | None) -> Sheet | None:
        """A sheet of the campaign in play, or None. Unlike `sheet`, it takes no account of the seat."""
        sheet = None if number is None else self.get("sheet", number)
        return sheet if isinstance(sheet, Sheet) and sheet.campaign == self.campaign_id else None

    def sheet(self, number: int) -> Sheet:
        """A sheet that a command names. Raises NotFound unless the seat may know of it."""
        sheet = self.find_sheet(number)
        if not sheet or not (self.seat.is_gm or sheet.known):
            raise NotFound(f"This campaign has no sheet {number}. Pick one from the party or the cast.")
        return sheet

    def find_roll(self, number: int | None) -> Roll | None:
        """Any roll, even a discarded or a secret one, or None."""
        roll = None if number is None else self.get("roll", number)
        return roll if isinstance(roll, Roll) else None

    def roll(self, number: int) -> Roll:
        """A roll that a command names. Raises NotFound if it is discarded, or the seat may not know of it."""
        roll = self.find_roll(number)
        if (
            not roll
            or roll.discarded
            or roll.campaign != self.campaign_id
            or roll.veil not in self.seat.veils
        ):
            raise NotFound(f"This campaign has no roll {number}. It may have been undone or discarded.")
        return roll

    def new_roll(self, label: Label, *, secret: bool = False, **fields: Any) -> Roll:
        """Makes and writes a roll. A secret one is numbered apart, so that public ids show no gap."""
        secret = secret or label.secrecy == "all"
        spare = [
            each for each in self._spare_ids if (each > SECRET_IDS) == secret and not self.find_roll(each)
        ]
        number = min(spare) if spare else self.new_id("secret_roll" if secret else "roll")
        roll: Roll = self.game.blank_roll(self.campaign, label)
        return self.put(
            roll,
            id=number,
            **{"place": self.head.entry, "at": self.head.at, "batch": self.head.entry, **fields},
        )

    def facts(self) -> Facts:
        """The scene as it stands, with no sheets yet. Judging adds those that a roll names."""
        return Facts(self.campaign.snapshot())

    def need_points(self, who: int | None, cost: Cost) -> None:
        """Raises unless `who` can pay."""
        need_points(self.game.sheet, self.find_sheet(who), cost)

    def landing(self, roll: Roll) -> Roll:
        """The roll as its first dice land: it takes this entry's place and time, and today's facts.

        A reroll keeps the facts of its first attempt. A roll that has dice already is unchanged.
        """
        if roll.thrown:
            return roll
        facts = roll.facts if roll.attempt else self.facts()
        return replace(roll, place=self.head.entry, at=self.head.at, facts=facts, announced=False)

    def queued(self) -> list[Roll]:
        """The rolls that may catch a throw, the expected one first."""
        return [roll for number in self.campaign.queue if (roll := self.find_roll(number))]

    def expected(self) -> Roll | None:
        """The roll whose dice the table asks for."""
        return next((roll for roll in self.queued() if roll.live and roll.verdict.need), None)

    def recent(self, limit: int, listing: Listing = "listed", since: int = 0) -> list[Roll]:
        """The latest rolls as they now stand, secret ones too, newest first."""
        stored = self.journal.rolls(self.campaign_id, listing, GM.veils, limit, since)
        rolls = {each.id: self.find_roll(each.id) for each in (*stored, *self.touched_rolls())}
        mine = (each for each in rolls.values() if each and each.campaign == self.campaign_id)
        found = (each for each in mine if getattr(each, listing) and each.place >= since)
        return sorted(found, key=lambda each: (each.place, each.id), reverse=True)[:limit]

    def deeds(self) -> list[Deed]:
        """Those of every campaign, oldest first."""
        records = {**self.journal.records, **self.records}.values()
        return sorted((each for each in records if isinstance(each, Deed)), key=lambda deed: deed.id)


def in_play(journal: Journal) -> Campaign:
    """The campaign that was opened last. An empty journal gives a blank one, whose id is 0."""
    campaigns = (record for record in journal.records.values() if isinstance(record, Campaign))
    return max(campaigns, key=lambda campaign: campaign.opened, default=Campaign())

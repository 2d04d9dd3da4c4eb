"""The part of the game that a screen can show at one moment, before the gate."""

from dataclasses import dataclass, field
from itertools import islice

from tray.table.engine.draft import in_play
from tray.table.engine.fighting.fight import MOST_ROLLS_IN_A_ROUND, Fight
from tray.table.engine.undo import can_be_undone_later
from tray.table.games import Games
from tray.table.model.campaign import Campaign
from tray.table.model.game import AnyGame
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet
from tray.table.seat import Seat
from tray.table.store.entries import Entry
from tray.table.store.journal import Journal
from tray.table.view.views import Storage

RECENT = 20
_MOST_OPEN = 12
_MOST_IN_THE_LOG = 20
_SEARCHED_FOR_THE_LOG = 200
"""So many of the latest entries, of all campaigns, are searched for those of the campaign in play."""


@dataclass(frozen=True, slots=True)
class State:
    """`sheets` is of every campaign. Rolls are newest first, as is `log`, the entries that can be undone."""

    games: Games
    campaign: Campaign
    campaigns: tuple[Campaign, ...]
    sheets: dict[int, Sheet]
    queue: tuple[Roll, ...]
    held: tuple[Roll, ...]
    recent: tuple[Roll, ...]
    open: tuple[Roll, ...]
    veiled: tuple[Roll, ...]
    initiative: tuple[Roll, ...]
    this_round: tuple[Roll, ...]
    revealed: Roll | None
    log: tuple[Entry, ...]
    redo: Entry | None
    storage: Storage
    fights: dict[bool, Fight] = field(default_factory=dict, compare=False)
    """The fight as the GM sees it and as the others do, once the gate has worked it out."""

    @property
    def game(self) -> AnyGame:
        """The game of the campaign in play."""
        return self.games[self.campaign.game]

    def find_roll(self, number: int | None) -> Roll | None:
        """A roll that is queued, recent or open. None for any other."""
        return next((roll for roll in (*self.queue, *self.recent, *self.open) if roll.id == number), None)

    @property
    def cast(self) -> list[Sheet]:
        """The sheets of the campaign in play."""
        return [sheet for sheet in self.sheets.values() if sheet.campaign == self.campaign.id]


def storage_of(journal: Journal) -> Storage:
    """Whether play is being saved, and what the GM is to be told of any damage."""
    return Storage(not journal.problem, journal.problem, journal.notice)


def read_state(journal: Journal, seat: Seat) -> State:
    """Reads the state from the journal.

    Secret rolls are left out before the lists are cut to length, or they would visibly push public ones off.
    """
    campaign, head = in_play(journal), journal.head
    records = sorted(journal.records.values(), key=lambda record: record.id)

    def roll(number: int | None) -> Roll | None:
        found = journal.get("roll", number) if number else None
        return found if isinstance(found, Roll) and found.veil in seat.veils else None

    def standing(number: int) -> Roll | None:
        found = roll(number)
        while found and (found.struck or found.discarded) and (again := roll(found.reroll)):
            found = again
        return found if found and not found.discarded else None

    steps = filter(
        None, map(journal.entry, reversed(head.undoable[-_SEARCHED_FOR_THE_LOG:] if seat.is_gm else ()))
    )
    taps = (each for each in steps if not each.follows)
    log = (each for rank, each in enumerate(taps) if not rank or can_be_undone_later(each, campaign.id))
    fought = MOST_ROLLS_IN_A_ROUND if campaign.round else 0
    return State(
        games=journal.games,
        campaign=campaign,
        campaigns=tuple(record for record in records if isinstance(record, Campaign)),
        sheets={record.id: record for record in records if isinstance(record, Sheet)},
        queue=tuple(each for number in campaign.queue if (each := roll(number))),
        held=tuple(filter(None, map(roll, campaign.held))),
        recent=tuple(journal.rolls(campaign.id, "listed", seat.veils, RECENT)),
        open=tuple(journal.rolls(campaign.id, "open", seat.veils if seat.is_gm else ("open",), _MOST_OPEN)),
        veiled=tuple(journal.rolls(campaign.id, "veiled", seat.veils, _MOST_OPEN)) if seat.is_gm else (),
        initiative=tuple(filter(None, map(standing, campaign.initiative))),
        this_round=tuple(journal.rolls(campaign.id, "listed", seat.veils, fought, campaign.round_began)),
        revealed=roll(campaign.revealed),
        log=tuple(islice(log, _MOST_IN_THE_LOG)),
        redo=journal.entry(head.redoable[-1]) if head.redoable and seat.is_gm else None,
        storage=storage_of(journal),
    )

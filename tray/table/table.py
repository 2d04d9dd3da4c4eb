"""The table: one lock, under which each command becomes one journal entry."""

import hashlib
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from tray.table.clock import Clock
from tray.table.engine import commands, undo
from tray.table.engine.carrying_out import carry_out
from tray.table.engine.draft import Draft, in_play
from tray.table.engine.fighting.tray_rolls import next_for_the_tray
from tray.table.engine.sightings import handful_of
from tray.table.games import Games
from tray.table.model.errors import Conflict, Invalid, NotFound
from tray.table.model.house import house_of, settings
from tray.table.model.rolls import Roll
from tray.table.model.values import Record, plain
from tray.table.seat import GM, Seat
from tray.table.store import cases, database
from tray.table.store.caretaker import Caretaker
from tray.table.store.entries import Entry, JournalHead
from tray.table.store.journal import Journal
from tray.table.store.photos import Photos
from tray.table.store.rows import Unsaved
from tray.table.subscribers import Subscriber
from tray.table.view import gate
from tray.table.view.state import State, read_state, storage_of
from tray.table.view.views import RollView, Rulebook, Storage, TableView
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Picture

_MOST_THROWS_UNASKED = 300
_CASES_SHARE = 5
"""Photos of corrected throws may take a fifth as much again as the budget for photos."""


class Done(NamedTuple):
    """A command's entry. It is not `saved` while the disk is failing."""

    entry: Entry
    saved: bool

    @property
    def added(self) -> list[int]:
        """The ids of the sheets that it made."""
        return [
            each.id for each in self.entry.changes if each.shelf == "sheet" and not each.path and each.after
        ]


def random_face() -> int:
    """One fair die, from the operating system's generator."""
    return secrets.randbelow(6) + 1


def _check_storable(records: Iterable[Record | None]) -> None:
    """A value past its limit would be written, and then make the journal unreadable at the next start."""
    for record in filter(None, records):
        try:
            msgspec.json.decode(msgspec.json.encode(record), type=type(record))
        except (msgspec.ValidationError, OverflowError) as error:
            raise Invalid(f"That would take the {record.SHELF} past a limit. Use smaller numbers.") from error


class Table:
    """The game kept in `folder`, or with None only in memory. Any thread may call any method.

    One that is `read_only` keeps its commands in memory, so a tray may be running on the folder.
    """

    def __init__(
        self,
        folder: Path | None,
        games: Games,
        *,
        photo_megabytes: float = 500,
        random_face: Callable[[], int] = random_face,
        clock: Clock | None = None,
        read_only: bool = False,
    ) -> None:
        self.folder, self.games = folder, games
        self.clock = clock or Clock()
        self._random_face = random_face
        self._lock = threading.RLock()
        self._subscribers: list[Subscriber] = []
        self._states: dict[bool, State] = {}
        self._landed: tuple[int, int] | None = None
        self._journal = Journal(folder, games, read_only=read_only)
        self._photo_bytes = round(photo_megabytes * 1e6)
        self._photos = Photos(folder and folder / "photos", self._photo_bytes)
        self._storage_watchers: list[Callable[[], object]] = []
        self._caretaker = Caretaker(self._journal, self._lock, self._storage_changed)
        if folder and not read_only:
            self._caretaker.start()
            self.subscribe(self._keep_cases)
        if not in_play(self._journal).id:
            self.do(commands.Switch(), undoable=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Finishes the background work, tries once more to save, and frees the data folder."""
        for subscriber in self._subscribers:
            subscriber.close()
        self._photos.close()
        self._caretaker.close()
        with self._lock:
            self._journal.close()

    def do(
        self, command: commands.Command, seat: Seat = GM, *, key: str | None = None, undoable: bool = True
    ) -> Done:
        """Returns once the entry is on the disk. With a `key` that this seat has used, acts only once."""
        digest = key and hashlib.sha256(f"{seat.role} {seat.sheet} {key}".encode()).hexdigest()[:32]
        with self._lock:
            journal = self._journal
            if digest and (earlier := journal.entry_by_key(digest)):
                if earlier.command != plain(command):
                    raise Conflict("That Idempotency-Key was used for another command. Send a new key.")
                return Done(earlier, not journal.problem)

            entry = self._enter(command, seat, key=digest or None, undoable=undoable)
            if entry.command["do"] not in ("undo", "redo"):
                self._throw_for_npcs(entry, undoable=undoable)
            return Done(entry, not journal.problem)

    def _throw_for_npcs(self, cause: Entry, *, undoable: bool) -> None:
        """Each throw is an entry of its own, since rolls take effect in the order of their dice."""
        for _ in range(_MOST_THROWS_UNASKED):
            roll = next_for_the_tray(self._journal)
            if not roll:
                return
            try:
                self._enter(commands.Generate(roll.id), GM, follows=cause.id, undoable=undoable)
            except Invalid:
                # The command itself is done. The roll goes on waiting, and its own button says what is wrong.
                return

    def _enter(
        self,
        command: commands.Command,
        seat: Seat,
        *,
        undoable: bool,
        key: str | None = None,
        follows: int | None = None,
    ) -> Entry:
        journal = self._journal
        draft = Draft(journal, seat, self.clock.stamp(journal.head.at), self._random_face)
        handled, changes, effects = carry_out(draft, command)
        entry = Entry(
            id=draft.head.entry,
            at=draft.head.at,
            campaign=draft.campaign_id,
            by=seat.role,
            text=handled.text,
            command=plain(command),
            changes=changes,
            effects=effects,
            roll=handled.roll,
            sheet=handled.sheet,
            undoes=handled.undoes,
            amends=handled.amends,
            key=key,
            follows=follows,
        )
        head = undo.with_stacks_updated(journal, draft.head, entry, handled) if undoable else draft.head
        changed = {key: record for key, record in draft.records.items() if record != journal.get(*key)}
        _check_storable(changed.values())
        journal.append(entry, changed, head)
        self._states.clear()
        for subscriber in self._subscribers:
            subscriber.send(entry)
        return entry

    def land(
        self,
        throw: DetectedThrow,
        picture: Picture | None = None,
        *,
        roll: int | None = None,
        seat: Seat = GM,
        key: str | None = None,
    ) -> Done | None:
        """Enters dice that the camera saw, or an uploaded photo's if the throw's number is 0.

        Returns None if the camera's throw is ignored, because it has no dice or play is paused. A second
        throw with the same number amends the first.
        """
        if not throw.dice and not throw.number:
            raise Invalid(
                "No dice were found in that photo. Take it from above, with the dice large and sharp."
            )
        with self._lock:
            if throw.number and (not throw.dice or in_play(self._journal).paused):
                return None
            amends = self._landed[1] if self._landed and self._landed[0] == throw.number else None
            done = self.do(commands.Landed(handful_of(throw, picture), amends, roll), seat, key=key)
            if throw.number:
                self._landed = (throw.number, done.entry.id)
            joined = self.record(done.entry.roll or 0)
            for handful in joined.handfuls if joined else ():
                if handful.throw == done.entry.id and handful.photo and picture is not None:
                    self._photos.keep(handful.photo, picture)
            return done

    def photo(self, number: int, index: int, seat: Seat) -> bytes:
        """A JPEG of a roll's throw. For any seat but the GM's, it shows only that throw's own dice."""
        roll = self.record(number)
        handful = roll and gate.photographed(roll, index, seat)
        jpeg = None
        if handful and (name := handful.photo):
            jpeg = self._photos.read(name) if seat.is_gm else self._photos.masked(name, handful.thrown)
        if not jpeg:
            raise NotFound("There is no such photo. The oldest make room for new ones.")
        return jpeg

    def _keep_cases(self, entry: Entry) -> None:
        if self.folder and cases.corrects(entry) and (roll := self.record(entry.roll or 0)):
            cases.keep_cases(
                self.folder / "corrections", roll, self._photos, self._photo_bytes // _CASES_SHARE
            )

    def subscribe(self, callback: Callable[[Entry], object]) -> None:
        """Calls `callback` with each new entry, on a thread of its own.

        An entry holds secrets. Use it only to learn what has changed, and ask `roll` or `view` for what to
        show.
        """
        with self._lock:
            self._subscribers.append(Subscriber(callback))

    def catch_up(self, seconds: float = 30) -> None:
        """Waits until every subscriber has dealt with every entry, and every photo is saved."""
        for subscriber in self._subscribers:
            subscriber.catch_up(seconds)
        self._photos.catch_up()

    def state(self, seat: Seat = GM) -> State:
        """The game at this moment. It is immutable, so it can be read without the lock.

        It holds secrets: for a seat other than the GM's, only wholly secret rolls are left out.
        """
        with self._lock:
            if seat.is_gm not in self._states:
                self._states[seat.is_gm] = read_state(self._journal, seat)
            return self._states[seat.is_gm]

    def view(self, seat: Seat) -> TableView:
        """All that a screen at this seat shows, with its secrets removed."""
        return gate.table_view(self.state(seat), seat)

    def record(self, number: int) -> Roll | None:
        """A roll as it is stored, secrets and all."""
        with self._lock:
            roll = self._journal.get("roll", number)
        return roll if isinstance(roll, Roll) else None

    def latest_entries(self, count: int) -> list[Entry]:
        """The last entries, oldest first, for a subscriber to catch up after a restart. They hold secrets."""
        with self._lock:
            last = self.head.entry
            return list(filter(None, map(self._journal.entry, range(max(last - count, 0) + 1, last + 1))))

    def roll(self, number: int, seat: Seat) -> RollView:
        """One roll as this seat may see it. Raises NotFound alike for a missing roll and a secret one."""
        with self._lock:
            roll, state = self.record(number), self.state(seat)
        if not roll or roll.discarded or roll.veil not in seat.veils:
            raise NotFound(f"There is no roll {number}. It may have been undone or discarded.")
        return gate.roll_view(roll, state, seat, in_focus=True)

    def rolls(self, seat: Seat, limit: int) -> list[RollView]:
        """The campaign's latest rolls, newest first."""
        with self._lock:
            state = self.state(seat)
            rolls = self._journal.rolls(state.campaign.id, "listed", seat.veils, limit)
        return [gate.roll_view(roll, state, seat) for roll in rolls]

    def rulebook(self) -> Rulebook:
        """The house rules of the campaign in play, and its game's lists for filling in a sheet."""
        campaign = self.state().campaign
        game = self.games[campaign.game]
        house: object = house_of(game.house, campaign.rules)
        return Rulebook(game.name, game.title, tuple(settings(house)), game.lists(campaign.rules))

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """For searching the table `rolls`, unsaved ones included. It is full of secrets."""
        try:
            with self.copying() as (journal, unsaved):
                unsaved.lay_over(journal)
                yield journal
        except sqlite3.Error as error:
            self.heed(error)
            if database.is_damage(error):
                raise Conflict("The journal is damaged, and is being rescued. Try again soon.") from error
            raise

    @contextmanager
    def copying(self) -> Iterator[tuple[sqlite3.Connection, Unsaved]]:
        """The game at this moment: a connection to what is saved, and whatever is not. Play goes on."""
        with self._lock:
            journal, unsaved = self._journal.reader(), self._journal.unsaved(with_all_records=True)
        with closing(journal):
            yield journal, unsaved

    def heed(self, error: Exception) -> None:
        """If a reader's error means that the journal is damaged, it is rescued in the background."""
        with self._lock:
            self._journal.heed(error)

    def tend(self) -> None:
        """Does now what the background would do soon: saving again, the search for damage, and a rescue."""
        self._caretaker.round()

    def storage(self) -> Storage:
        """Whether play is being saved, and any notice of a loss."""
        with self._lock:
            return storage_of(self._journal)

    def watch_storage(self, callback: Callable[[], object]) -> None:
        """Calls `callback` when `storage` changes between commands, as when the disk works again."""
        self._storage_watchers.append(callback)

    def dismiss_notice(self) -> None:
        """Clears the notice of a loss, once the GM has read it."""
        with self._lock:
            self._journal.dismiss_notice()
        self._storage_changed()

    def _storage_changed(self) -> None:
        with self._lock:
            self._states.clear()
        for callback in self._storage_watchers:
            callback()

    @property
    def head(self) -> JournalHead:
        """How far the journal has got."""
        return self._journal.head

    @contextmanager
    def standing_still(self) -> Iterator[None]:
        """While this is held, no other thread gives a command or works on the journal."""
        with self._caretaker.paused(), self._lock:
            yield

    def restore(self, file: Path) -> None:
        """Replaces the whole game with the journal in `file`, which is moved. It must be on the same disk."""
        with self.standing_still():
            try:
                self._journal.replace_with(file)
            except (OSError, sqlite3.Error) as error:
                raise Conflict(f"Nothing was restored ({error}). Check the disk, and try again.") from error
            self._states.clear()
            self._landed = None
            self._photos.rescan()
            self.do(commands.Switch(campaign=in_play(self._journal).id or None), undoable=False)

"""What waits for one bridge, and how much it has lost. Both outlast a restart and a change of settings."""

import threading
from typing import NamedTuple, cast

import msgspec

from tray.bridges.store import BridgeStore

MOST_WAITING = 100
"""This counts only rolls that were never sent. An edit is never dropped, since it may take a secret back."""
_MOST_EXPECTED = 1000


class QueuedRoll(NamedTuple):
    """`throw` is the roll's first if the roll is new to the far end, and 0 for an edit."""

    roll: int
    throw: int


class _Backlog(msgspec.Struct, frozen=True):
    """`heard` is the entry that the bridge had got to when this last changed."""

    waiting: tuple[QueuedRoll, ...] = ()
    lost: int = 0
    heard: int = 0


def _key_of(name: str) -> str:
    return f"{name} backlog"


def no_backlog(name: str) -> dict[str, object]:
    """The store's default for the outbox of the bridge `name`."""
    return {_key_of(name): _Backlog()}


class Outbox:
    """Hold `changed` to call its methods.

    A roll is news once, and only if its first throw is expected. That goes by the throw because a label may
    move the same dice to another roll. Unless it `keeps_rolls`, nothing waits while the far end is `away`.
    """

    def __init__(self, name: str, store: BridgeStore, keeps_rolls: bool) -> None:
        self.changed = threading.Condition()
        self.keeps_rolls, self.away = keeps_rolls, False
        self._key, self._store = _key_of(name), store
        self._saved = cast(_Backlog, store.values[self._key])
        self._waiting: dict[int, int] = {}
        # A roll that was being sent is listed again if it changed meanwhile.
        for roll, throw in self._saved.waiting:
            self._waiting[roll] = self._waiting.get(roll) or throw
        self._expected = dict.fromkeys(filter(None, self._waiting.values()))
        self._in_hand: QueuedRoll | None = None
        self.lost, self.heard = self._saved.lost, self._saved.heard

    @property
    def waiting(self) -> int:
        """How many rolls, besides one that is being sent."""
        return len(self._waiting)

    @property
    def empty(self) -> bool:
        """Nothing waits, and nothing is being sent."""
        return not self._waiting and not self._in_hand

    def expect(self, throw: int) -> None:
        """The roll that begins with this throw is news, once it is public."""
        self._expected[throw] = None
        if len(self._expected) > _MOST_EXPECTED:
            del self._expected[next(iter(self._expected))]

    def put(self, roll: int, throw: int, was_sent: bool) -> None:
        """Queues a roll that has changed, if it is news or was sent before.

        `throw` is the roll's first, or 0 while the roll is not public.
        """
        new = throw in self._expected and not was_sent
        if new or was_sent or (self._in_hand and self._in_hand.roll == roll):
            self._waiting[roll] = throw if new else self._waiting.get(roll, 0)
            self._settle()

    def take(self) -> QueuedRoll | None:
        """The roll that has waited longest. It stays on the disk until it is `done` or put back."""
        if self._waiting:
            roll = next(iter(self._waiting))
            self._in_hand = QueuedRoll(roll, self._waiting.pop(roll))
        return self._in_hand

    def done(self, *, sent: bool = False, lost: bool = False) -> None:
        """Finishes with the roll that was taken. One that was neither sent nor lost may still be news."""
        if self._in_hand and (sent or lost):
            self.lost += lost
            self._no_longer_news(self._in_hand.throw)
        self._in_hand = None
        self._settle()

    def put_back(self) -> None:
        """The roll that was taken goes first again."""
        if self._in_hand:
            roll, throw = self._in_hand
            self._waiting = {roll: self._waiting.pop(roll, 0) or throw, **self._waiting}
        self._in_hand = None
        self._settle()

    def give_up_new(self) -> None:
        """Counts the rolls that were never sent as lost. The edits wait on."""
        self._trim(0)
        self._settle()

    def clear(self, *, counted: bool) -> None:
        """Drops all that waits. Unless that is `counted` as lost, the count starts again."""
        self.lost = self.lost + len(self._waiting) if counted else 0
        self._waiting, self._expected, self._in_hand, self.heard = {}, {}, None, 0
        self._settle()

    def _no_longer_news(self, throw: int) -> None:
        self._expected.pop(throw, None)
        self._waiting = {roll: 0 if first == throw else first for roll, first in self._waiting.items()}

    def _trim(self, keeping: int) -> None:
        new = [QueuedRoll(*each) for each in self._waiting.items() if each[1]]
        for roll, throw in new[: max(0, len(new) - keeping)]:
            del self._waiting[roll]
            self._expected.pop(throw, None)
            self.lost += 1

    def _settle(self) -> None:
        dropping = self.away and not self.keeps_rolls
        self._trim(0 if dropping else MOST_WAITING)
        if dropping:
            self._waiting.clear()
        queue = filter(None, (self._in_hand, *(QueuedRoll(*each) for each in self._waiting.items())))
        backlog = _Backlog(tuple(queue) if self.keeps_rolls else (), self.lost, self.heard)
        if (backlog.waiting, backlog.lost) != (self._saved.waiting, self._saved.lost):
            self._store.save({self._key: backlog})
            self._saved = backlog
        self.changed.notify_all()

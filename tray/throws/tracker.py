"""Glimpses in, throws out."""

import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tray.throws.arrivals import Read, View, point, view
from tray.throws.glimpse import Glimpse, Still
from tray.throws.pairing import Followed, Pairing, apart, pair
from tray.throws.throw import Throw
from tray.throws.trace import Fate, Trace
from tray.vision.reading import Die, Doubt, Suspect
from tray.vision.wild import DiceSet, Identity, identify

LATE_SECONDS = 1.0
"""A die that enters the tray within this long of a throw's rest belongs to that throw."""

# A die that falls over this soon after its rest had not stopped.
_TOPPLE_SECONDS = 0.45
_HISTORY = 120
_MOST_REMEMBERED = 60


@dataclass
class _Latest:
    """The latest throw, which may yet be amended."""

    number: int
    dice: list[Followed]
    began: float
    rested: float
    gone: tuple[int, ...]
    guessed: bool = False
    obstructed: bool = False
    suspects: list[Suspect] = field(default_factory=list)
    said: Throw | None = None


class Tracker:
    """The half of the pipeline that reads. It remembers the dice in the tray, and says which were thrown.

    `sets` and `die_size` may be set at any time; `die_size` also follows the dice that are thrown.
    `strangers` says that the last thing to roll in was no pipped die.
    """

    def __init__(self, read: Read) -> None:
        self.sets: Sequence[DiceSet] = ()
        self.die_size: float | None = None
        self.strangers = False
        self._read = read
        self._history: deque[Glimpse] = deque(maxlen=_HISTORY)
        self._lying: list[Followed] = []
        self._away: list[Followed] = []
        self._latest = _Latest(0, [], -1e9, -1e9, ())
        self._bursts: deque[list[float]] = deque(maxlen=16)
        self._clear_at: float | None = None
        self._looked_at = 0.0
        self._unsettled = False
        self._second_thoughts: dict[Followed, int] = {}

    def restart(self) -> None:
        """After a gap in the frames. Whatever lies in the tray then is no throw."""
        self._history.clear()
        self._bursts.clear()
        self._lying, self._away, self._clear_at = [], [], None
        self._latest.began = self._latest.rested = -1e9

    def see(self, glimpse: Glimpse) -> Throw | None:
        """A throw if this glimpse announces or amends one."""
        for known in self._lying:
            known.trace.see(glimpse)
        if glimpse.motion.any():
            if not self._bursts or glimpse.time - self._bursts[-1][1] > 0.11:
                self._bursts.append([glimpse.time] * 2)
            self._bursts[-1][1] = glimpse.time
        if glimpse.parked:
            self._clear_at = glimpse.time
        self._history.append(glimpse)
        try:
            wanted = glimpse.still and (not glimpse.still.repeat or self._unsettled)
            return self._look(glimpse) if wanted else None
        finally:
            self._history[-1] = replace(glimpse, still=None)

    def count(self, glimpse: Glimpse) -> Throw | None:
        """Announces all that lies in a still, the last one seen, as a new throw."""
        assert glimpse.still
        reading = self._read(glimpse.still.picture, None)
        seen = view([glimpse], reading, self.die_size, ())
        self._lying, self._away = seen.dice + seen.held, []
        if not self._lying:
            return None
        suspects = list(reading.suspects)
        self._latest = _Latest(self._latest.number + 1, list(self._lying), -1e9, -1e9, (), suspects=suspects)
        return self._announce(glimpse)

    def _look(self, glimpse: Glimpse) -> Throw | None:
        assert glimpse.still
        still, latest = glimpse.still, self._latest
        seen = self._view(glimpse, still)
        pairing = pair(seen.dice, self._lying + self._away)
        rolled, placed, scenery = self._sort(glimpse, seen, pairing)
        arrived = rolled + placed
        things = [*seen.suspects, *(each.die for each in seen.dice if each.trace.rolled)]
        self.strangers = any(each.doubt is Doubt.NOT_A_DIE for each in things)
        late = bool(arrived) and self._is_late(arrived, pairing)
        self._carry_on(glimpse, pairing, arrived + scenery, reopened=late)
        if late:
            latest.dice += arrived
            if rolled:
                latest.rested = still.since
        elif arrived:
            gone = tuple(index for index, each in enumerate(latest.dice) if each not in self._lying)
            began = min(self._set_off(each) for each in arrived)
            latest = _Latest(latest.number + 1, arrived, began, still.since, gone, guessed=not rolled)
            self._latest, self._away, self._second_thoughts = latest, [], {}
        if arrived:
            latest.guessed |= bool(pairing.guessed)
            latest.obstructed = still.obstructed or any(
                each.trace.fate is not Fate.STAYED for each in seen.held
            )
        elif not glimpse.hand.any() and self._intact():
            latest.obstructed = False
        if arrived or still.since == latest.rested:
            latest.suspects = seen.suspects
        if not glimpse.hand.any():
            self._clear_at = glimpse.time
        self._looked_at = glimpse.time
        throw = self._announce(glimpse) if self._intact() else None
        doubtful = still.since == latest.rested and latest.said is not None and not latest.said.sure
        self._unsettled = doubtful or (bool(seen.suspects) and not arrived)
        return throw

    def _view(self, glimpse: Glimpse, still: Still) -> View:
        known = self._lying + self._away
        seen = view(self._history, self._read(still.picture, self.die_size), self.die_size, known)
        if seen.unread and self.die_size and not still.repeat:
            # Perhaps these dice are of another size.
            again = view(self._history, self._read(still.picture, None), self.die_size, known)
            if len(again.suspects) < len(seen.suspects) and len(again.dice) > len(seen.dice):
                return again
        return seen

    def _sort(
        self, glimpse: Glimpse, seen: View, pairing: Pairing
    ) -> tuple[list[Followed], list[Followed], list[Followed]]:
        """The dice that rolled in, those that count without being seen to, and those that just lie."""
        clear_at = glimpse.time if self._clear_at is None else self._clear_at
        new = [each for each in seen.dice if each not in pairing.known]
        scenery = [
            each
            for each in new
            if each.trace.fate is Fate.STAYED
            or each.trace.seen_at < min(clear_at, glimpse.time - LATE_SECONDS)
            or (self._clear_at is None and not each.trace.rolled)
        ]
        rolled = [each for each in new if each not in scenery and each.trace.rolled]
        placed = [each for each in new if each not in scenery and each not in rolled]
        if all(each.die.doubt is Doubt.NOT_A_DIE for each in rolled + placed):
            # A coin or a d20, unless there is a knocked die that may really have been thrown.
            return [], self._unpair(pairing, pairing.guessed), scenery
        if rolled:
            # A die that lands under the hand may by chance show the face of one that was picked up.
            began = min(self._set_off(each) for each in rolled)
            lookalikes = [
                each
                for each, old in pairing.known.items()
                if old.trace.seen_at < began - 0.3 < began < each.trace.seen_at
                and old.trace.fate is not Fate.HIDDEN
                and apart(each, old) > 1
                and not each.trace.rolled
            ]
            return rolled, placed + self._unpair(pairing, lookalikes), scenery
        # Dice that are being set down are asked about once, when the hand has gone.
        return [], [] if glimpse.hand.any() else placed, scenery

    @staticmethod
    def _unpair(pairing: Pairing, dice: list[Followed]) -> list[Followed]:
        for each in dice:
            del pairing.known[each]
        return list(dice)

    def _set_off(self, arrival: Followed) -> float:
        """When the movement began that brought a die."""
        missed_at = arrival.trace.missed_at
        begun = [began for began, ended in self._bursts if began - 0.05 <= missed_at <= ended + 0.05]
        return begun[0] if begun else missed_at

    def _is_late(self, arrived: list[Followed], pairing: Pairing) -> bool:
        latest = self._latest
        present = [*pairing.known.values(), *(each for each in self._lying if self._is_there(each))]
        if not all(each in present for each in latest.dice):
            return False
        return all(self._set_off(each) <= latest.rested + LATE_SECONDS for each in arrived)

    @staticmethod
    def _is_there(known: Followed) -> bool:
        return known.trace.fate in (Fate.STAYED, Fate.HIDDEN)

    def _intact(self) -> bool:
        return bool(self._latest.dice) and all(each in self._lying for each in self._latest.dice)

    def _carry_on(self, glimpse: Glimpse, pairing: Pairing, new: list[Followed], reopened: bool) -> None:
        """Brings the known dice up to date, and starts tracing all that are in view from here."""
        for each, old in pairing.known.items():
            old.die = self._reconsider(glimpse, old, each.die, reopened)
        in_view = [*pairing.known.values(), *new]
        unseen = [each for each in self._lying + self._away if each not in in_view]
        for each in in_view:
            each.trace = Trace(glimpse, *point(glimpse, each.die))
        kept = [each for each in unseen if each in self._lying and self._is_there(each)]
        self._lying = in_view + kept
        self._away = [each for each in unseen if each not in kept][:_MOST_REMEMBERED]

    def _reconsider(self, glimpse: Glimpse, old: Followed, now: Die, reopened: bool) -> Die:
        """A known die as it now is. One of the latest throw keeps its first reading, if that was sure."""
        assert glimpse.still
        latest, was = self._latest, old.die
        if old not in latest.dice:
            return now
        if old.trace.fate is Fate.LOOSE and (
            reopened or old.trace.missed_at < latest.rested + _TOPPLE_SECONDS
        ):
            return now
        if not was.sure and now.sure and old.trace.fate is Fate.STAYED and glimpse.time < latest.rested + 2:
            # One sure reading confirms the guess, but it takes two to overturn it.
            if now.face in (was.face, self._second_thoughts.get(old)):
                return now
            self._second_thoughts[old] = now.face
        return replace(was, x=now.x, y=now.y, size=now.size, angle=now.angle)

    def _announce(self, glimpse: Glimpse) -> Throw | None:
        latest = self._latest
        dice = tuple(each.die for each in latest.dice)
        others = [each for each in self._lying if each not in latest.dice]
        leftovers = tuple(each.die for each in others if each.die.doubt is not Doubt.NOT_A_DIE)
        said = latest.said
        if said and _faces(said.dice) == _faces(dice):
            identity = Identity(said.wild, said.wild_sure, said.owner)
        else:
            identity = self._identify(dice, leftovers)
        throw = Throw(
            number=latest.number,
            frame=glimpse.frame,
            dice=dice,
            wild=identity.wild,
            wild_sure=identity.sure,
            owner=identity.owner,
            leftovers=leftovers,
            suspects=tuple(latest.suspects),
            unclear=latest.guessed or latest.obstructed,
            gone=latest.gone,
        )
        if said and (_faces(said.dice), said.sure) == (_faces(dice), throw.sure):
            return None
        if sizes := [die.size for die in dice if die.sure]:
            self.die_size = statistics.median(sizes)
        latest.said = throw
        return throw

    def _identify(self, dice: tuple[Die, ...], leftovers: tuple[Die, ...]) -> Identity:
        """One or two untaught dice have no odd one out, but may have among the dice that they join."""
        if len(dice) < 3 <= len(dice + leftovers) and not any(each.wild for each in self.sets):
            among_all = identify(dice + leftovers)
            if among_all.sure:
                wild = tuple(index for index in among_all.wild if index < len(dice))
                return Identity(wild, bool(wild), identify(dice, self.sets).owner)
        return identify(dice, self.sets)


def _faces(dice: Sequence[Die]) -> list[tuple[int, bool]]:
    return [(die.face, die.sure) for die in dice]

"""Glimpses in, throws out."""

import statistics
from collections.abc import Sequence

from tray.throws.arrivals import Read, View, any_spinning, point, view
from tray.throws.glimpse import Glimpse, Still
from tray.throws.history import History
from tray.throws.latest import Latest
from tray.throws.pairing import HIDDEN_SECONDS, Followed, Pairing, pair
from tray.throws.throw import DetectedThrow
from tray.throws.trace import Fate, Trace
from tray.vision.reading import Die, Doubt, Suspect
from tray.vision.wild import DiceSet

LATE_SECONDS = 1.0
"""A die that enters the tray within this long of a throw's rest belongs to that throw."""

_SECOND_LOOKS = 3
_MOST_REMEMBERED = 60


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
        self._history = History()
        self._lying: list[Followed] = []
        # Out of sight since the latest throw, but perhaps only under a hand.
        self._away: list[Followed] = []
        self._latest = Latest(0, [])
        self._unread: list[Suspect] = []
        self._doubtful = self._spinning = False

    def restart(self) -> None:
        """After a gap in the frames. Whatever lies in the tray then is no throw."""
        self._history, self._lying, self._away = History(), [], []
        self._latest = Latest(self._latest.number, [])

    def see(self, glimpse: Glimpse) -> DetectedThrow | None:
        """A throw if this glimpse announces or amends one."""
        for each in (*self._history.lull_before(glimpse), glimpse):
            for known in self._lying:
                known.trace.see(each)
            self._history.add(each)
        still = glimpse.still
        if still and (
            not still.repeat or self._spinning or (self._doubtful and still.repeat <= _SECOND_LOOKS)
        ):
            return self._look(glimpse, still)
        return None

    def count(self, glimpse: Glimpse) -> DetectedThrow | None:
        """Announces all that lies in a still, the last one seen, as a new throw."""
        assert glimpse.still
        reading = self._read(glimpse.still.picture, None)
        seen = view(glimpse, [], reading, self.die_size, ())
        self._lying, self._away = seen.dice + seen.held, []
        if not self._lying:
            return None
        self._latest = Latest(self._latest.number + 1, list(self._lying), suspects=list(reading.suspects))
        return self._announce(glimpse)

    def _look(self, glimpse: Glimpse, still: Still) -> DetectedThrow | None:
        seen = self._view(glimpse, still)
        arrived = self._take_in(glimpse, still, seen)
        self._history.take_stock()
        latest = self._latest
        doubts = [each.doubt for each in seen.suspects] + [
            each.die.doubt for each in seen.dice if each.trace.rolled
        ]
        self.strangers = Doubt.NOT_A_DIE in doubts
        if arrived:
            latest.obstructed = still.obstructed or any(
                each.trace.fate is not Fate.STAYED for each in seen.held
            )
        elif self._history.clear and self._intact():
            latest.obstructed = False
        this_rest = still.since == latest.rested
        if arrived or (self._untouched() and (this_rest or latest.suspects)):
            # Only the reader can clear up a thing that it did not see: it has not left by itself.
            self._unread = seen.unread or ([] if arrived or seen.suspects else self._unread)
            latest.suspects = seen.suspects or self._unread
        things: list[Die | Suspect] = [*latest.suspects, *(each.die for each in latest.dice)]
        self._spinning = not (latest.said or still.last) and any_spinning(
            glimpse, self._history.glimpses, things
        )
        throw = self._announce(glimpse) if self._intact() and not self._spinning else None
        unsure = this_rest and latest.said is not None and not latest.said.sure
        self._doubtful = unsure or (bool(seen.suspects) and not arrived)
        return throw

    def _take_in(self, glimpse: Glimpse, still: Still, seen: View) -> bool:
        """Whether dice have arrived. They join the latest throw, or begin the next."""
        latest = self._latest
        pairing = pair(seen.dice, self._lying + self._away, self._history.set_off)
        rolled, placed, scenery = self._sort(glimpse, seen, pairing)
        arrived = rolled + placed
        thrown = bool(rolled) or self._fell_unseen(placed, pairing)
        late = bool(arrived) and self._is_late(arrived, seen, pairing)
        # What never moved and is hard to read is more likely a mark on the floor than a die.
        self._carry_on(glimpse, pairing, arrived + [each for each in scenery if each.die.sure], late)
        if late:
            latest.dice += arrived
            latest.guessed = (latest.guessed and not thrown) or bool(pairing.guessed)
            latest.rested = still.since if rolled else latest.rested
        elif arrived:
            guessed = not thrown or bool(pairing.guessed)
            self._latest, self._away = Latest(latest.number + 1, arrived, still.since, guessed), []
        return bool(arrived)

    def _view(self, glimpse: Glimpse, still: Still) -> View:
        known, earlier = self._lying + self._away, self._history.glimpses
        seen = view(glimpse, earlier, self._read(still.picture, self.die_size), self.die_size, known)
        if seen.unread and self.die_size and not still.repeat:
            # Perhaps these dice are of another size.
            again = view(glimpse, earlier, self._read(still.picture, None), self.die_size, known)
            if len(again.suspects) < len(seen.suspects) and len(again.dice) > len(seen.dice):
                return again
        return seen

    def _sort(
        self, glimpse: Glimpse, seen: View, pairing: Pairing
    ) -> tuple[list[Followed], list[Followed], list[Followed]]:
        """The dice that rolled in, those that count without being seen to, and those that just lie."""
        new = [each for each in seen.dice if each not in pairing.known]
        scenery = [each for each in new if self._was_there(each, new, glimpse.time)]
        rolled = [each for each in new if each not in scenery and each.trace.rolled]
        placed = [each for each in new if each not in scenery and each not in rolled]
        before = len(self._lying + self._away)
        if before > len(pairing.pushed) == len(seen.dice) > 1 and not glimpse.hand.any():
            # None is where it was and some have gone: likelier scooped and thrown to old faces than pushed.
            return [], pairing.undo(pairing.pushed), scenery
        if all(each.die.doubt is Doubt.NOT_A_DIE for each in rolled + placed):
            # A coin or a d20, unless there is a knocked die that may really have been thrown.
            return [], pairing.undo(pairing.guessed), scenery
        # A die that lands under the hand may by chance show the face of one that was picked up.
        began = min(self._history.set_off(each.trace) for each in rolled or placed)
        lookalikes = [
            each
            for each, old in pairing.known.items()
            if each in pairing.pushed
            and old.trace.seen_at < began - HIDDEN_SECONDS
            and began < each.trace.seen_at + 0.1
        ]
        if not rolled and glimpse.hand.any():
            # Dice that are being set down are asked about once, when the hand has gone.
            return [], [], scenery
        return rolled, placed + pairing.undo(lookalikes), scenery

    def _fell_unseen(self, placed: list[Followed], pairing: Pairing) -> bool:
        """Whether dice that came to rest under the hand were thrown all the same."""
        if any(self._history.saw_moving(each.trace) for each in placed):
            return True
        # Nobody chooses the faces of a handful that comes from outside and is let go at once.
        times = [each.trace.missed_at for each in placed]
        from_outside = all(each.left or each in pairing.known.values() for each in self._lying + self._away)
        return len(times) >= 3 and max(times) - min(times) < 0.4 and from_outside

    def _was_there(self, one: Followed, new: list[Followed], now: float) -> bool:
        """Whether a die is new only to the reader, or lay there when the camera started."""
        clear_at, trace = self._history.clear_at, one.trace
        if clear_at is None:
            return trace.fate is Fate.STAYED or not any(each.trace.rolled for each in new)
        return trace.seen_at <= clear_at and (trace.fate is Fate.STAYED or trace.seen_at < now - LATE_SECONDS)

    def _is_late(self, arrived: list[Followed], seen: View, pairing: Pairing) -> bool:
        latest = self._latest
        present = [*pairing.known.values(), *(each for each in self._lying if _is_there(each))]
        if not latest.dice or not all(each in present for each in latest.dice):
            return False
        uncovered = latest.obstructed and not any(each.trace.rolled for each in arrived)
        fell = len(seen.suspects) < len(latest.suspects) and self._untouched()
        prompt = all(self._history.set_off(each.trace) <= latest.rested + LATE_SECONDS for each in arrived)
        return prompt or uncovered or fell or latest.said is None

    def _untouched(self) -> bool:
        return self._history.handled_at < self._latest.rested + LATE_SECONDS

    def _intact(self) -> bool:
        return bool(self._latest.dice) and all(each in self._lying for each in self._latest.dice)

    def _carry_on(self, glimpse: Glimpse, pairing: Pairing, new: list[Followed], reopened: bool) -> None:
        """Brings the known dice up to date, and starts tracing all that are in view from here."""
        for each, old in pairing.known.items():
            old.die = self._latest.reconsider(old, each.die, glimpse.time, reopened)
        in_view = [*pairing.known.values(), *new]
        unseen = [each for each in self._lying + self._away if each not in in_view]
        for each in in_view:
            each.trace, each.left = Trace(glimpse, *point(glimpse, each.die)), False
        kept = [each for each in unseen if each in self._lying and _is_there(each)]
        self._lying = in_view + kept
        out_of_sight = self._history.retired or glimpse.hand.any()
        self._away = [each for each in unseen if out_of_sight and each not in kept][:_MOST_REMEMBERED]
        for each in self._away:
            each.left |= self._history.clear

    def _announce(self, glimpse: Glimpse) -> DetectedThrow | None:
        throw = self._latest.announce(glimpse.frame, self._lying, self.sets)
        if throw and (sizes := [die.size for die in throw.dice if die.sure]):
            self.die_size = statistics.median(sizes)
        return throw


def _is_there(known: Followed) -> bool:
    return known.trace.fate in (Fate.STAYED, Fate.HIDDEN)

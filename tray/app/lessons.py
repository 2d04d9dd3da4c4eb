"""What people say of the camera's dice, passed on to the camera as taught faces."""

import threading
from dataclasses import dataclass, field

from tray.live.live import Live
from tray.table.model.dice import Handful
from tray.table.store.entries import Entry
from tray.table.table import Table
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Die

_THROWS_REMEMBERED = 50


@dataclass
class _SeenThrow:
    """`answers` holds, by a die's place in the throw, the face that it has been taught as."""

    throw: DetectedThrow
    answers: dict[int, int] = field(default_factory=dict)

    def answers_in(self, handful: Handful) -> dict[int, int]:
        """The faces that a person has given, confirmed or corrected, as the handful now stands."""
        answers = {}
        for place, (thing, die) in enumerate(zip(self.throw.things, handful.dice, strict=False)):
            read_so = isinstance(thing, Die) and thing.sure and thing.face == die.face
            if thing.signature and not (die.out or die.doubt) and (self.throw.named or not read_so):
                answers[place] = die.face
        return answers


class FaceLessons:
    """Teaches a face when a person gives it, reteaches it on a correction, and forgets it on an undo.

    Any thread may call any method.
    """

    def __init__(self, table: Table, live: Live) -> None:
        self._table, self._live = table, live
        self._lock = threading.Lock()
        self._seen: dict[int, _SeenThrow] = {}

    def landed(self, throw: DetectedThrow, entry: Entry) -> None:
        """Remembers a camera's throw by the entry that it made, so that later entries can teach from it."""
        if any(each.signature for each in throw.things):
            with self._lock:
                self._seen[entry.id] = _SeenThrow(throw)
                if len(self._seen) > _THROWS_REMEMBERED:
                    del self._seen[min(self._seen)]
            if throw.named:
                self.follow(entry)

    def follow(self, entry: Entry) -> None:
        """Brings the taught faces up to date with the rolls that a journal entry has changed."""
        if entry.command["do"] == "throw" and entry.by == "gm":
            # The face has been typed instead, and must not count twice.
            self._live.drop_question()
        with self._lock:
            rolls = filter(None, map(self._table.record, entry.rolls if self._seen else ()))
            handfuls = {each.throw: each for roll in rolls for each in roll.handfuls}
            for number, seen in self._seen.items():
                if number in handfuls:
                    self._teach(seen, seen.answers_in(handfuls[number]))
                elif number in entry.undoes:
                    self._teach(seen, {})

    def forget_throws(self) -> None:
        """Call after a restore, when the same entry ids mean other throws."""
        with self._lock:
            self._seen.clear()

    def _teach(self, seen: _SeenThrow, answers: dict[int, int]) -> None:
        for place, thing in enumerate(seen.throw.things):
            if thing.signature and answers.get(place) != seen.answers.get(place):
                if place in answers:
                    self._live.teach_face(thing.signature, answers[place])
                else:
                    self._live.forget_face(thing.signature.number)
        seen.answers = answers

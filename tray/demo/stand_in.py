"""A stand-in for the GM. It runs a short fight: it says who attacked whom, and answers choices.

It never touches a die.
"""

import threading
from contextlib import suppress
from typing import Any, Self

from tray.demo.party import seat_party
from tray.errors import TrayError
from tray.table.engine.commands import Advance, Choose, Command, Describe, Discard, Edit, SetScene
from tray.table.model.rolls import Roll
from tray.table.store.entries import Entry
from tray.table.table import Table

_UNHURT = dict.fromkeys(
    ("injury", "stun_rounds", "death_checks", "prone", "ammunition", "hero_points", "used", "away")
)
# The party has the drop on its foes, so nobody throws initiative.
_AMBUSH = SetScene(round=1)


def _scenes(cast: dict[str, int]) -> dict[int, dict[str, Any]]:
    """By the number of dice, the attack that an unlabelled throw is taken for. The largest ends the fight."""

    def attack(who: str, target: str, **more: Any) -> dict[str, Any]:
        return {"who": cast[who], "targets": [cast[target]], **more}

    return {
        4: attack("Mirela", "Sentry 1", range="short"),
        5: attack("Ada", "Sergeant", range="short"),
        3: attack("Sentry 2", "Bram", range="short"),
        6: attack("Dov", "Sentry 2", range="short"),
        8: attack("Bram", "Sentry 3", double=True),
    }


class StandIn:
    """Plays until a person sends a command, and then leaves the game to them."""

    def __init__(self, table: Table, *, seconds_to_look: float = 3.0) -> None:
        self._table, self._seconds_to_look = table, seconds_to_look
        self._cast = seat_party(table)
        self._scenes = _scenes(self._cast)
        table.do(_AMBUSH, undoable=False)
        self._over = threading.Event()
        self._lock = threading.Lock()
        self._own: set[int] = set()

    def __enter__(self) -> Self:
        # Two subscribers, since the one that plays also waits.
        self._table.subscribe(self._watch_for_people)
        self._table.subscribe(self._play)
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._over.set()

    def _watch_for_people(self, entry: Entry) -> None:
        with self._lock:
            if entry.id not in self._own and not _landed(entry):
                self._over.set()
            self._own.discard(entry.id)

    def _play(self, entry: Entry) -> None:
        roll = self._table.record(entry.roll) if entry.roll and _landed(entry) else None
        if roll is None:
            return
        scene = self._scene_of(roll)
        if scene:
            self._do(Describe(scene, roll.id))
        self._over.wait(self._seconds_to_look)
        for each in self._table.state().open:
            if choice := each.verdict.choice:
                self._do(Choose(each.id, choice.id, choice.options[0].id))
            elif not each.thrown and each.id not in self._table.state().campaign.queue:
                self._do(Discard(each.id))
        if len(roll.handfuls[-1].thrown) == max(self._scenes):
            self._begin_again()

    def _begin_again(self) -> None:
        healed = (Edit(_UNHURT, sheet) for sheet in self._cast.values())
        for command in (Advance("end_of_fight"), *healed, _AMBUSH):
            self._do(command, undoable=False)

    def _scene_of(self, roll: Roll) -> dict[str, Any] | None:
        unspoken = roll.label.blank and len(roll.handfuls) == 1
        return self._scenes.get(len(roll.handfuls[0].thrown)) if unspoken else None

    def _do(self, command: Command, *, undoable: bool = True) -> None:
        # After a misread throw, the rules may well refuse what the scene had in mind.
        with self._lock, suppress(TrayError):
            if not self._over.is_set():
                self._own.add(self._table.do(command, undoable=undoable).entry.id)


def _landed(entry: Entry) -> bool:
    return bool(entry.command["do"] == "landed")

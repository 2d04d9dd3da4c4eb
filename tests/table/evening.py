"""A table as people use it: through what its views offer, with the taps counted."""

import itertools

import msgspec

from tray.table.engine import commands
from tray.table.seat import GM
from tray.table.table import Table
from tray.throws.throw import DetectedThrow
from tray.version_1.api import Tap
from tray.vision.reading import Die, Look

WHITE = Look((0.8, 0.8, 0.8), (0.02, 0.1, 0.03), "white")
RED = Look((0.6, 0.02, 0.02), (0.02, 0.1, 0.03), "red")

ADA = {
    "name": "Ada",
    "codes": {"dex": "3D", "per": "3D", "str": "2D", "wil": "3D+1", "kno": "2D", "marksmanship": "1D"},
    "weapons": ["pistol"],
}
GUARD = {
    "name": "Guard",
    "kind": "npc",
    "codes": {"dex": "2D", "per": "2D", "str": "3D", "wil": "2D"},
    "weapons": ["pistol"],
}


def die(face, place=0, look=WHITE, doubt=None):
    return Die(face, 40 + 60 * (place % 5), 40 + 60 * (place // 5), 36, 0, look, doubt)


class Evening:
    def __init__(self, table: Table):
        self.table = table
        self.taps = 0
        self.numbers = itertools.count(1)

    def send(self, command, seat=GM, **more):
        """Through JSON, as over HTTP."""
        self.taps += 1
        decoded = msgspec.json.decode(msgspec.json.encode(command), type=Tap)
        return self.table.do(decoded, seat, **more).entry

    def do(self, do, seat=GM, **fields):
        return self.send({"do": do, **fields}, seat)

    def add(self, fields, **more):
        """A sheet is made before the evening, so it costs no tap."""
        return self.table.do(commands.Edit({**fields, **more})).entry.sheet

    def set(self, sheet, **fields):
        self.table.do(commands.Edit(fields, sheet))

    def prepare(self, **fields):
        return self.table.do(commands.Describe(fields)).entry.roll

    def throw(self, *faces, wild=None, picture=None, number=None, **more):
        """Seen by the camera. A face may be given with its doubt."""
        wilds = wild if isinstance(wild, list) else [] if wild is None else [wild]
        dice = [
            die(face, place, RED if place >= len(faces) else WHITE, doubt)
            for place, each in enumerate((*faces, *wilds))
            for face, doubt in [each if isinstance(each, tuple) else (each, None)]
        ]
        marked = tuple(range(len(faces), len(dice)))
        more.setdefault("wild_sure", len(marked) == 1)
        done = self.table.land(
            DetectedThrow(number or next(self.numbers), 0, tuple(dice), marked, **more), picture
        )
        return done and self.roll(done.entry.roll)

    def view(self, seat=GM):
        return self.table.view(seat)

    def roll(self, number, seat=GM):
        return self.table.roll(number, seat)

    @property
    def last(self):
        return self.view().rolls[0]

    @property
    def next(self):
        return self.view().next

    @property
    def prompt(self):
        return self.next and self.next.need.prompt

    def sheet(self, number):
        return self.table.state().sheets[number]

    def card(self, number, seat=GM):
        return next(each for each in self.view(seat).sheets if each.id == number)

    def press(self, actions, name, seat=GM):
        [action] = [each for each in actions if each.id == name]
        return self.send(action.command, seat)

    def choose(self, option, roll=None, seat=GM):
        roll = self.roll((roll or self.last).id, seat)
        self.press(roll.choice.options, option, seat)
        return self.roll(roll.id)

    def pick(self, field, value, roll=None, seat=GM):
        """One tap on an option that is on offer, for `roll` or else for the next roll."""
        view = self.view(seat)
        shown = self.roll(roll.id, seat) if roll else view.next
        [picker] = [each for each in (shown.pickers if shown else view.pickers) if each.field == field]
        assert value in [option.value for option in picker.options]
        self.taps += picker.minor
        value = [*shown.label[field], value] if picker.many and shown else [value] if picker.many else value
        entry = self.do("label", seat, set={field: value}, roll=shown and shown.id)
        return self.roll(entry.roll)

    def undo(self):
        return self.send(self.view().log[0].command)


def options(roll):
    return [each.id for each in roll.choice.options]

"""The book's rules are played through the table's commands, with the label fields of the API."""

from tests.table.evening import Evening

_THREES = dict.fromkeys(("dex", "kno", "mec", "per", "str", "wil"), "3D")
HERO = {"codes": _THREES, "weapons": ["pistol"]}
OFFICER = {"name": "Officer", "kind": "npc", "seen": True, "codes": _THREES, "weapons": ["pistol"]}
FODDER = {**OFFICER, "name": "Mook", "cannon_fodder": True, "codes": {**_THREES, "dex": "2D"}}
CAR = {
    "name": "Car",
    "kind": "vehicle",
    "seen": True,
    "vehicle": {"spd": "3D", "mvr": "1D", "frm": "2D", "arm": "1D"},
}


class Play(Evening):
    def play(self, **label):
        """Prepares a roll, and gives it as the GM sees it."""
        return self.roll(self.do("label", set=label).roll)

    def total(self, number, roll=None):
        """Sets the total of a roll, by default the expected one."""
        return self.roll(self.do("label", roll=(roll or self.next).id, set={"total": number}).roll)

    def dice(self, *faces, roll=None):
        """Types a throw into a roll, by default the expected one. The last face is the Wild Die's."""
        return self.roll(self.do("throw", faces=faces[:-1], wild=faces[-1], roll=(roll or self.next).id).roll)

    def again(self, roll):
        return self.roll(roll.id)

    def extra(self, roll, name):
        """Presses one of a roll's buttons."""
        self.press(self.again(roll).actions, name)
        return self.again(roll)

    def button(self, sheet, name):
        self.press(self.card(sheet).actions, name)

    @property
    def waiting(self):
        """The rolls that wait for dice, as they were called for."""
        return sorted((each for each in self.view().open if each.need), key=lambda each: each.id)

    @property
    def calls(self):
        """Each waiting roll's title, and who throws it or else whom it strikes."""
        return [
            (each.title, *(named.name for named in ([each.who] if each.who else each.targets)))
            for each in self.waiting
        ]

    def skip(self):
        """Skips every waiting roll."""
        while self.waiting:
            self.do("discard", roll=self.waiting[0].id)

    def next_round(self):
        """Skips initiative, and gives whatever else the round calls for."""
        self.do("advance", to="next_round")
        for each in self.waiting:
            if each.kind == "initiative":
                self.do("discard", roll=each.id)
        return self.calls

    def conditions(self, sheet):
        return self.card(sheet).summary.conditions

    def scene(self, field):
        return self.view().campaign.scene[field]

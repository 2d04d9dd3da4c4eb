"""Three rounds of four PCs against six guards and an officer, by touch, with every tap counted."""

from collections import deque

import pytest
from playwright.sync_api import expect

from tests.browser.rig import PHONE, Rig
from tests.server.wire import until
from tests.table.benchmark_fight import CAST, faces
from tests.table.evening import Evening

PLAYERS = ("Ada", "Bram", "Cleo", "Dov")


@pytest.fixture
def tray(browser, tmp_path):
    generated = deque()
    rig = Rig(tmp_path / "data", random_face=generated.popleft)
    rig.generated = generated
    for sheet in CAST:
        rig.do("edit", set=sheet)
    yield rig
    rig.stop()


class Fight:
    """With phones, each player's dice are taught, and they tap for themselves."""

    def __init__(self, tray, gm, phones):
        self.tray, self.gm, self.phones = tray, gm, phones
        self.evening, self.throws = Evening(tray.table), 0
        self.ids = {each.name: each.id for each in tray.view().sheets}

    def tap(self, name, group=None, by=None):
        screen, before = self.phones.get(by, self.gm), self.tray.table.head.entry
        screen.pick(group, name) if group else screen.tap(name)
        until(lambda: self.tray.table.head.entry > before)
        self.drawn()

    def drawn(self):
        """Waits for the GM's screen to name the latest step, and a phone for its prompt."""
        view = self.tray.view()
        expect(self.gm.page.locator(".undo small")).to_have_text(view.log[0].label)
        for phone in self.phones.values():
            expect(phone.recent).to_have_count(len(view.rolls))

    def name(self, who):
        """A player with taught dice need not say that they act."""
        if who not in self.phones:
            self.tap(who)

    def aim(self, target, by=None):
        self.tap(f"Aim at {target}", by=by)

    def throw(self, who, total, dice, wild=None):
        *plain, wild = faces(total, dice, wild) if dice > 1 else [total]
        roll = self.evening.throw(*plain, wild=wild, owner=who if who in self.phones else None)
        self.throws += 1
        self.drawn()
        return roll

    def rolls(self, who, total, dice, result, wild=None):
        """One whole roll, which must need no word from anyone."""
        roll = self.throw(who, total, dice, wild)
        assert (roll.who and roll.who.name, roll.total) == (who, total)
        assert roll.result.startswith(result), roll.result
        expect(self.gm.total).to_contain_text([str(total)])
        return roll

    def fire(self, *shots, damage=None):
        for total, dice in (*((each, 4) for each in shots), *([(damage, 5)] if damage else [])):
            self.tray.generated.extend(faces(total, dice))
            self.throws += 1
        self.tap("Fire")
        until(lambda: not self.tray.generated)
        made = self.tray.view().rolls[: len(shots) + bool(damage)][::-1]
        assert [each.total for each in made] == [*shots, *filter(None, [damage])]
        assert {die.source for each in made for die in each.dice} == {"generated"}
        return [(each.targets[0].name, each.succeeded) for each in made[: len(shots)]]

    def stands(self, who, **fields):
        sheet = self.tray.sheet(who)
        assert {name: sheet[name] for name in fields} == fields

    def down(self):
        sides = self.tray.view().fight.sides
        return [each.name for side in sides for unit in side.units for each in unit.fighters if each.down]

    def look(self, name):
        for who, screen in {"gm": self.gm, **self.phones}.items():
            screen.look(f"{name}-{who}")


def first_round(f):
    f.tap("Start a fight")
    f.tap("Tray rolls for Guards")
    f.rolls("Dov", 12, 5, "")
    f.rolls("Officer", 15, 4, "Acts first")

    f.tap("Guards")
    f.tap("Short", "Range")
    f.look("volley")
    shots = f.fire(12, 20, 14, 9, 15, 11, damage=17)
    assert shots == [(name, place == 1) for place, name in enumerate((*PLAYERS, "Ada", "Bram"))]
    f.rolls("Bram", 10, 3, "Wounded")
    f.tap("Spend", by="Bram")
    f.stands("Bram", injury="stunned", hero_points=5)

    f.name("Officer")
    f.aim("Cleo")
    f.rolls("Officer", 14, 5, "Miss")

    f.name("Ada")
    f.tap("2", "Actions", by="Ada")
    f.aim("Guard 1", by="Ada")
    f.tap("¼", "Cover")
    f.look("aiming")
    assert f.rolls("Ada", 17, 4, "Hit").dn == 16
    assert f.rolls("Ada", 12, 4, "Miss").targets[0].name == "Guard 2"

    f.name("Cleo")
    f.aim("Guard 2", by="Cleo")
    f.rolls("Cleo", 13, 4, "Ordinary failure", wild=6)
    f.look("wild")
    assert f.throw("Cleo", 5, 1).total == 18
    assert f.down() == ["Guard 1", "Guard 2"]

    f.name("Dov")
    f.aim("Officer", by="Dov")
    assert f.rolls("Dov", 14, 5, "Miss").dn == 19


def second_round(f):
    f.tap("Next round")
    f.rolls("Dov", 18, 5, "")
    f.rolls("Officer", 11, 4, "Acts later")
    f.stands("Bram", injury="none")

    f.name("Dov")
    f.tap("Full Defence", "Does", by="Dov")
    assert f.tray.view().next is None

    f.name("Bram")
    f.tap("Grenade", "Does", by="Bram")
    for target in ("Guard 3", "Guard 4", "Officer"):
        f.aim(target, by="Bram")
    f.rolls("Bram", 13, 4, "Hit")
    f.rolls("Bram", 14, 5, "14 damage")
    f.look("grenade")
    f.tap("Drop")
    f.rolls("Officer", 16, 4, "Stunned")
    f.stands("Officer", injury="stunned", prone=True)
    assert f.down() == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]

    f.name("Ada")
    assert f.rolls("Ada", 13, 5, "Ordinary failure", wild=1).targets[0].name == "Guard 5"
    f.look("setback")
    f.tap("Setback")
    f.stands("Ada", ammunition={"Rifle": 0})

    f.name("Cleo")
    f.aim("Officer", by="Cleo")
    f.tap("Double the code", by="Cleo")
    f.rolls("Cleo", 29, 8, "Hit")
    f.rolls("Cleo", 15, 4, "15 damage")
    f.rolls("Officer", 10, 3, "Wounded")
    assert f.rolls("Officer", 11, 3, "Ordinary failure").dn == 15
    f.stands("Officer", injury="wounded")

    f.tap("Guards")
    f.aim("Dov")
    assert f.fire(20, 12, damage=16) == [("Dov", True), ("Dov", False)]
    f.rolls("Dov", 19, 5, "Stunned")


def third_round(f):
    f.tap("Next round")
    f.rolls("Dov", 10, 5, "")
    f.rolls("Officer", 14, 3, "Acts first")
    f.stands("Dov", injury="none", full_defence=False)

    early = [f.throw("Officer", 21, 5), f.throw("Officer", 9, 4), f.throw("Cleo", 11, 3)]
    assert all(each.whose for each in early)
    f.look("held")
    f.tap("Officer · Pistol")
    assert [(each.kind, each.total) for each in f.tray.view().rolls[2::-1]] == [
        ("attack", 21),
        ("damage", 9),
        ("soak", 11),
    ]
    f.stands("Cleo", injury="stunned")

    f.tap("Guards")
    assert f.fire(13, 15) == [("Dov", False), ("Dov", False)]

    f.name("Ada")
    f.tap("Reload", "Does", by="Ada")
    f.rolls("Ada", 18, 4, "Hit")
    f.stands("Ada", ammunition={})

    f.name("Bram")
    f.aim("Guard 6", by="Bram")
    assert f.rolls("Bram", 17, 4, "Hit").title == "Attack: Pistol"

    f.name("Dov")
    f.rolls("Dov", 20, 4, "Ordinary success", wild=6)
    f.throw("Dov", 12, 5)
    f.throw("Officer", 8, 2)
    f.stands("Officer", injury="wounded")
    f.tap("Bank", by="Dov")
    f.stands("Officer", injury="incapacitated")
    assert len(f.down()) == 7
    f.look("over")

    f.tap("End the fight")
    assert f.tray.view().fight is None


@pytest.mark.parametrize(("players", "most_taps"), [((), 55), (PLAYERS, 25)], ids=["alone", "phones"])
def test_the_benchmark(tray, gm, visit, players, most_taps):
    ids = {each.name: each.id for each in tray.view().sheets}
    phones = {name: visit(tray.invite(ids[name]), PHONE) for name in players}
    for phone in phones.values():
        phone.next.wait_for()
    fight = Fight(tray, gm, phones)
    first_round(fight)
    second_round(fight)
    third_round(fight)
    # Bram bought a wound down, Cleo's explosion paid for her doubling, and Dov banked two.
    assert [tray.sheet(name)["hero_points"] for name in PLAYERS] == [6, 5, 6, 8]
    assert fight.throws == 42
    print(f"{gm.taps} taps of the GM's, and {sum(each.taps for each in phones.values())} on phones")
    assert gm.taps <= most_taps

"""A chase with gunners, a ram, reinforcements and the Flux, by touch, with every tap counted."""

from collections import deque

import pytest

from tests.browser.rig import Rig
from tests.browser.test_fight import Fight
from tests.server.wire import until
from tests.table.convoy import prepare_the_convoy
from tests.table.evening import Evening


@pytest.fixture
def tray(browser, tmp_path):
    generated = deque()
    rig = Rig(tmp_path / "data", random_face=generated.popleft)
    rig.generated = generated
    prepare_the_convoy(Evening(rig.table))
    yield rig
    rig.stop()


class Chase(Fight):
    def name(self, who):
        """On its tile, for the stage may have a chip of the same name."""
        before = self.tray.table.head.entry
        self.gm.tap(who, self.gm.page.locator(".side"))
        until(lambda: self.tray.table.head.entry > before)
        self.drawn()


def scene(f, field):
    return f.tray.view().campaign.scene[field]


def the_chase_begins(f):
    f.look("prepared")
    f.tap("Start The convoy")
    f.rolls("Eve", 15, 4, "")
    f.throw("Sergeant", 8, 3)

    f.name("Eve")
    f.tap("Pursue", "Does")
    f.aim("Half-track")
    f.tap("200", "Starting gap")
    f.rolls("Armoured car", 20, 6, "")
    f.rolls("Half-track", 12, 4, "Loses")
    f.look("chase")
    assert scene(f, "gap") == 80

    f.name("Bram")
    f.aim("Half-track")
    f.tap("Short", "Range")
    f.look("gun")
    assert f.rolls("Armoured car", 17, 5, "Hit").title == "Attack: Cannon"
    f.rolls("Armoured car", 16, 5, "16 damage")
    f.rolls("Half-track", 10, 3, "Light damage")
    f.throw("Half-track", 1, 1)
    assert f.tray.sheet("Half-track")["vehicle"]["spd_lost"] == 1

    f.name("Cleo")
    f.aim("Half-track")
    assert f.rolls("Armoured car", 9, 4, "Miss").title == "Attack: Bow gun"

    f.name("Ilse")
    f.tap("Flux power", "Does")
    f.look("flux")
    f.tap("Mind Bullet", "Power")
    f.aim("Sergeant")
    f.rolls("Ilse", 9, 3, "Ordinary success")
    f.rolls("Ilse", 11, 3, "It works")
    f.throw("Sergeant", 7, 2)
    f.stands("Ilse", corruption=1)
    assert scene(f, "surge") == 3

    f.name("Half-track")
    f.aim("Armoured car")
    assert f.rolls("Half-track", 14, 3, "Hit").title == "Attack: Flak gun"
    f.rolls("Half-track", 10, 4, "10 damage")
    f.rolls("Armoured car", 12, 3, "No damage")


def the_escort_turns_up(f):
    f.tap("Next round")
    f.tap("Bring in The escort")
    f.rolls("Eve", 16, 4, "")
    f.throw("Driver", 7, 2)

    f.name("Eve")
    f.tap("Pursue", "Does")
    f.rolls("Armoured car", 21, 6, "")
    f.rolls("Half-track", 11, 4, "Loses")
    assert scene(f, "gap") is None

    f.name("Bram")
    assert f.rolls("Armoured car", 10, 5, "Miss").targets[0].name == "Half-track"

    f.name("Cleo")
    f.aim("Outrider 1")
    f.rolls("Armoured car", 18, 4, "Hit")
    f.look("escort")
    assert f.down() == ["Outrider 1"]

    f.name("Ilse")
    f.tap("Flux power", "Does")
    f.tap("Surge Bleed", "Power")
    f.rolls("Ilse", 12, 3, "It works")
    assert scene(f, "surge") == 2

    f.name("Outriders")
    assert f.fire(12) == [("Ilse", False)]
    f.name("Half-track")
    f.rolls("Half-track", 8, 3, "Miss")


def the_ram(f):
    f.tap("Next round")
    f.rolls("Eve", 14, 4, "")
    f.throw("Driver", 6, 2)

    f.name("Cleo")
    assert f.rolls("Armoured car", 17, 4, "Hit").targets[0].name == "Outrider 2"

    f.name("Eve")
    f.tap("Ram", "Does")
    f.aim("Half-track")
    f.tap("50", "Speed")
    f.look("ram")
    f.rolls("Armoured car", 14, 6, "Hit: Exceptional")
    f.rolls("Armoured car", 15, 5, "15 damage")
    # Both vehicles soak with three dice, so the table has to ask.
    assert f.throw("Driver", 6, 3).whose
    f.tap("Half-track · Soak")
    assert sorted(f.down()) == ["Half-track", "Outrider 1", "Outrider 2"]
    f.rolls("Armoured car", 16, 3, "No damage")
    f.look("crash")
    f.tap("End the fight")
    assert (f.tray.view().fight, f.tray.view().open) == (None, ())


def test_a_chase_with_gunners_and_the_flux(tray, gm):
    fight = Chase(tray, gm, {})
    the_chase_begins(fight)
    the_escort_turns_up(fight)
    the_ram(fight)
    print(f"{gm.taps} taps for {fight.throws} throws")
    assert fight.throws == 31
    assert gm.taps <= 37

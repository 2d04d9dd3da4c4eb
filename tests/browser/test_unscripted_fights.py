"""Fights whose dice fall as they will, and one too large for the screen's usual tiles."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.rig import PHONE, TABLET, UPRIGHT
from tests.server.wire import until
from tests.table.benchmark_fight import CAST, FOE, PISTOL, fighter
from tests.table.evening import Evening

RAIL_YARD = [
    fighter("Ilse", ["sabre"], melee="2D"),
    fighter("Jon", ["rifle"], marksmanship="3D"),
    fighter("Kaja", [PISTOL], marksmanship="3D"),
    {**fighter("Handler", [PISTOL], dex="2D", marksmanship="2D"), **FOE},
    {**fighter("Hounds", [], dex="2D", per="2D", brawl="2D"), **FOE, "count": 3},
]
CRYPT = [
    {"name": "Kit", "catalysts": ["dagger"]},
    {"name": "Lu", "catalysts": ["crossbow"]},
    {"name": "Ghouls", "catalysts": ["dagger"], "life": 8, "count": 2, **FOE},
]


class LoneGm:
    """Taps whoever is next, aims when asked to, takes each first option, and throws real dice for all."""

    def __init__(self, tray, gm):
        self.tray, self.gm, self.rng = tray, gm, random.Random(1)
        self.evening, self.throws, self.choices = Evening(tray.table), 0, 0

    def tap(self, name, within=None):
        before = self.tray.table.head.entry
        self.gm.tap(name, within)
        until(lambda: self.tray.table.head.entry > before)
        self.drawn()

    def drawn(self):
        view = self.tray.view()
        expect(self.gm.page.locator(".undo small")).to_have_text(view.log[0].label)
        if view.rolls:
            expect(self.gm.recent.first).to_contain_text(view.rolls[0].title)

    def standing(self):
        sides = self.tray.view().fight.sides
        return [[f for unit in side.units for f in unit.fighters if not f.down] for side in sides]

    def finish_rolls(self):
        while True:
            view = self.tray.view()
            if choice := view.rolls and view.rolls[0].choice:
                self.choices += 1
                self.tap(choice.options[0].label, self.gm.stage)
            elif need := view.next and view.next.need:
                *plain, last = (self.rng.randint(1, 6) for _ in range(need.dice))
                roll = self.evening.throw(*plain, wild=last)
                assert not roll.whose
                assert not roll.doubts
                self.throws += 1
                self.drawn()
            else:
                return

    def act(self, unit, opponents):
        self.tap(unit.name)
        if not self.tray.view().next.targets:
            self.tap(f"Aim at {self.rng.choice(opponents).name}")
        if any(row.id == "range" and row.chosen == "range:" for row in self.tray.view().next.console.rows):
            self.tap("Short")
        self.gm.look(f"unscripted-{self.tray.view().campaign.game}")

    def fight(self):
        self.tap("Start a fight")
        while self.finish_rolls() or all(standing := self.standing()):
            sides = self.tray.view().fight.sides
            acting = [
                (n, u) for n, s in enumerate(sides) for u in s.units if any(f.acting for f in u.fighters)
            ]
            if acting:
                self.act(acting[0][1], standing[1 - acting[0][0]])
            else:
                self.tap("Next round")
        rounds = self.tray.view().campaign.round
        self.tap("End the fight")
        return rounds


@pytest.mark.parametrize(("game", "cast"), [("carbon-grey", RAIL_YARD), ("carbon", CRYPT)])
def test_a_fight_to_the_end_costs_about_a_tap_a_throw(tray, gm, game, cast):
    tray.do("switch", game=game)
    for sheet in cast:
        tray.do("edit", set=sheet)
    gm.sees(cast[0]["name"])
    played = LoneGm(tray, gm)
    rounds = played.fight()
    print(f"{rounds} rounds, {played.throws} throws and {gm.taps} taps, {played.choices} of them choices")
    assert rounds > 1
    assert gm.taps - played.choices <= 1.5 * played.throws


@pytest.mark.parametrize("size", [TABLET, UPRIGHT, PHONE], ids=["tablet", "upright", "phone"])
def test_six_against_twenty_fit_the_screen(tray, visit, size):
    more = [fighter(name, [PISTOL]) for name in ("Esmeralda von Hohenberg", "Finn")]
    for sheet in (*CAST[:4], *more, CAST[4], {**CAST[5], "count": 20}):
        tray.do("edit", set=sheet)
    tray.do("scene", round=1)
    gm = visit(size=size, gm=True)
    gm.tap("Ada")
    gm.tap("Aim at Guard 20")
    gm.pick("Range", "Short")
    gm.sees("against DN 16")
    gm.look(f"crowd-{size[0]}")
    assert gm.page.evaluate("document.documentElement.scrollWidth") <= size[0]
    for name in ("Finn", "Officer", "Guards", "Aim at Guard 1", "Aim at Guard 20", "Next round"):
        box = gm.control(name).bounding_box()
        assert min(box["width"], box["height"]) >= 44, name
        # A phone scrolls. A tablet shows both sides whole.
        if size != PHONE:
            expect(gm.control(name)).to_be_in_viewport(ratio=0.99)
    gm.axe()
    gm.tap("Guards")
    expect(gm.page.get_by_role("list", name="The volley").get_by_role("listitem")).to_have_count(20)
    gm.look(f"crowd-volley-{size[0]}")

"""Carbon's catalysts and turns, through the table's commands."""

import pytest

from tray.table.model.errors import Conflict
from tray.table.seat import PUBLIC, Seat


@pytest.fixture
def kit(carbon):
    return carbon.add({"name": "Kit", "catalysts": ["dagger", "crossbow", "fireball", "healing_touch"]})


@pytest.fixture
def thug(carbon):
    return carbon.add({"name": "Thug", "kind": "npc", "seen": True})


def fight(game, *initiative):
    game.do("advance", to="next_round")
    for face in initiative:
        game.throw(face)


def offers(game, sheet):
    return [each.id for each in game.card(sheet).actions if each.command["do"] == "act"]


def order(game):
    return [turn.name for turn in game.view(PUBLIC).campaign.order]


def test_a_floor_keeps_the_default_catalyst_until_none_is_picked(carbon, kit, thug):
    carbon.prepare(who=kit, targets=[thug])
    assert carbon.pick("dn", 3).title == "Dagger"
    stab = carbon.throw(3, wild=3)
    assert (stab.dn, stab.succeeded, carbon.sheet(thug).life) == (3, True, 11)
    taunt = carbon.pick("weapon", "None", stab)
    assert (taunt.title, taunt.succeeded, taunt.notes, carbon.sheet(thug).life) == ("Action", True, (), 16)


@pytest.mark.parametrize(
    ("life", "headline", "effect", "after"),
    [
        (16, "nothing to heal", "already at full life", 16),
        (14, "2 healed", "+2 life points", 16),
        (5, "6 healed", "+6 life points", 11),
        (-20, "nothing to heal", "no healing raises the dead", -20),
    ],
)
def test_healing_claims_only_what_it_restores(carbon, kit, life, headline, effect, after):
    lu = carbon.add({"name": "Lu", "life": life})
    carbon.prepare(who=kit, targets=[lu], weapon="Healing touch")
    roll = carbon.throw(5, wild=5)
    assert (roll.headline.split(": ")[1], roll.effects) == (headline, (f"Lu: {effect}",))
    assert carbon.sheet(lu).life == after


def test_healing_an_npc_does_not_tell_its_life(carbon, kit, thug):
    carbon.prepare(who=kit, targets=[thug], weapon="Healing touch")
    public = carbon.roll(carbon.throw(5, wild=5).id, PUBLIC)
    assert (public.headline.split(": ")[1], public.effects) == ("heals up to 6", ())


def test_a_fireball_that_hits_only_its_second_target_is_a_success(carbon, kit, thug):
    knight = carbon.add({"name": "Knight", "kind": "npc", "guard_success": -2})
    carbon.prepare(who=kit, targets=[knight, thug], weapon="Fireball")
    roll = carbon.throw(5, wild=5)
    assert (roll.succeeded, roll.total) == (True, 5)
    assert roll.headline.endswith("against 1 of 2: 10 damage")
    assert (carbon.sheet(knight).life, carbon.sheet(thug).life) == (16, 6)


def test_a_crossbow_must_be_reloaded_in_a_fight(carbon, kit, thug):
    def shoot():
        carbon.prepare(who=kit, targets=[thug], weapon="Crossbow")
        return carbon.throw(1, wild=1)

    shoot()
    assert offers(carbon, kit) == []
    fight(carbon, 5, 2)
    assert shoot().notes == ()
    assert shoot().notes == ("Kit: Crossbow has not been reloaded",)
    assert carbon.card(kit).summary.conditions == ("Crossbow is unloaded",)
    phone = Seat("player", kit)
    carbon.press(carbon.card(kit, phone).actions, "reload", phone)
    assert offers(carbon, kit) == ["delay"]
    assert shoot().notes == ()
    carbon.do("advance", to="end_of_fight")
    assert carbon.sheet(kit).unloaded == ()


def test_a_delay_lasts_for_its_round(carbon, kit, thug):
    with pytest.raises(Conflict):
        carbon.do("act", sheet=kit, action="delay")
    fight(carbon, 5, 2)
    carbon.press(carbon.card(kit).actions, "delay")
    assert order(carbon) == ["Thug", "Kit"]
    fight(carbon)
    assert order(carbon) == ["Kit", "Thug"]


def test_an_unloaded_crossbow_does_not_call_for_a_new_session(carbon, kit):
    carbon.do("scene", round=1)
    carbon.set(kit, unloaded=["Crossbow"], delayed=True)
    assert "start_session" not in [each.id for each in carbon.view().campaign.actions]

"""What a player's phone and the players' screen are sent."""

import pytest

from tests.table.benchmark_fight import CAST
from tests.table.convoy import prepare_the_convoy
from tests.table.evening import ADA
from tray.games.carbon_grey.kinds.fighting.circumstances import COVER
from tray.table.model.errors import Forbidden
from tray.table.seat import GM, PUBLIC, Seat


def kit(game, sheet):
    return {item.name: item for each in game.view(Seat("player", sheet)).kit for item in each.items}


def test_pools_are_whole_and_follow_wounds_and_armour(game, ada):
    def pools():
        return [kit(game, ada)[name].value for name in ("Marksmanship", "Pistol", "WIL")]

    assert pools() == ["4D", "4D", "3D+1"]
    game.set(ada, injury="wounded", armour=["heavy_suit"])
    assert pools() == ["2D", "2D", "2D+1"]
    assert "Wounded -1D" in kit(game, ada)["Marksmanship"].detail
    armour = kit(game, ada)["Trench Armor"]
    assert (armour.value, armour.action, "1D" in armour.detail) == ("2D", None, True)
    assert game.view(GM).kit == game.view(PUBLIC).kit == ()


def test_each_tap_prepares_one_roll_with_the_pool_that_was_shown(game, ada):
    aura = {"name": "Aura", "effect": "dice", "amount": 1, "on": ["wil"], "reach": "allies"}
    game.add(ADA, name="Leader", modifiers=[aura])
    game.set(ada, fatigue=1, weapons=["pistol", "knife"])
    phone, items = Seat("player", ada), kit(game, ada)
    assert items["WIL"].value == "3D+1"
    for item in items.values():
        game.send(item.action.command, phone)
        [roll] = game.view(phone).awaited
        assert (roll.code, roll.title.removeprefix("Attack: ")) == (item.value, item.name)


def test_ammunition_is_loaded_counted_or_empty(game, ada):
    assert "loaded" in kit(game, ada)["Pistol"].detail
    game.do("scene", rules={"ammo_mode": "counted"})
    game.set(ada, weapons=[{"name": "Pistol", "damage": "4D", "capacity": 8}], ammunition={"Pistol": 3})
    assert kit(game, ada)["Pistol"].detail == "Damage 4D · 3 of 8 rounds"
    game.set(ada, ammunition={"Pistol": 0})
    assert (kit(game, ada)["Pistol"].detail, kit(game, ada)["Pistol"].warning) == ("Damage 4D", "Empty")


def test_a_name_alone_has_an_empty_kit(game):
    assert kit(game, game.add({"name": "Cy"})) == {}


def test_carbon_lists_catalysts_talents_and_guard(carbon):
    ilse = carbon.add({"name": "Ilse", "talents": {"Knives": 2}, "catalysts": ["dagger"], "guard_degree": -1})
    phone, items = Seat("player", ilse), kit(carbon, ilse)
    assert [(name, each.value) for name, each in items.items()] == [
        ("Dagger", ""),
        ("Knives", "+2"),
        ("Their degree die", "-1"),
    ]
    for name in ("Dagger", "Knives"):
        carbon.send(items[name].action.command, phone)
    assert (carbon.next.title, carbon.next.parts[0]) == ("Dagger", "Knives +2")
    points = carbon.table.record(carbon.next.id).verdict.tally.points
    assert items["Knives"].detail == f"{points} points to place"


@pytest.mark.parametrize("label", [{"skill": "dex"}, {"weapon": "Pistol", "range": "short"}])
def test_a_wild_6_with_no_dn_does_not_tell_a_player_to_set_one(game, ada, label):
    game.prepare(who=ada, **label, code="3D")
    roll = game.throw(2, 3, wild=6)
    for seat in (Seat("player", ada), PUBLIC):
        seen = game.roll(roll.id, seat)
        about_the_dn = [text for text in (seen.choice.prompt, *seen.notes) if "DN" in text]
        assert about_the_dn
        assert all("GM" in text and "set" not in text.lower() for text in about_the_dn)


@pytest.mark.parametrize("secrecy", ["all", "dn"])
@pytest.mark.parametrize("tap", [{"do": "reveal"}, {"do": "label", "set": {"secrecy": "open"}}])
def test_an_old_roll_that_is_revealed_is_shown_until_the_next_public_throw(game, ada, secrecy, tap):
    game.prepare(who=ada, skill="dex", dn=5, secrecy=secrecy)
    secret = game.throw(2, 3, wild=4).id
    for _ in range(21):
        game.throw(2, wild=2)
    assert game.view(PUBLIC).revealed is None
    game.send({**tap, "roll": secret})
    assert (game.view(PUBLIC).revealed.id, game.view(PUBLIC).revealed.dn) == (secret, 5)
    game.undo()
    assert game.view(PUBLIC).revealed is None
    game.do("redo")
    game.prepare(secrecy="all")
    game.throw(2, wild=2)
    assert game.view(PUBLIC).revealed.id == secret
    game.throw(2, wild=2)
    assert game.view(PUBLIC).revealed is None


def test_a_throw_that_was_held_in_secret_is_shown_when_it_is_released(game, ada, guard):
    game.prepare(who=guard, targets=[ada], range="short", total=25, secrecy="all")
    held = game.throw(*[2] * 5, wild=2)
    game.press(held.whose.options, "plain")
    assert game.view(PUBLIC).revealed.total == 12


def test_the_wild_option_on_initiative_stays_until_it_is_answered(game, ada, guard):
    phone = Seat("player", ada)
    game.set(guard, seen=True)
    game.do("advance", to="next_round")
    party = game.throw(5, 5, wild=6)
    game.throw(2, wild=2)
    for _ in range(21):
        game.prepare(who=ada, skill="str", dn=20)
        game.throw(2, wild=6)
    shown = [game.view(seat).reminders for seat in (GM, phone, PUBLIC)]
    assert [[(each.id, bool(each.choice.options)) for each in rolls] for rolls in shown] == [
        [(party.id, True)],
        [(party.id, True)],
        [(party.id, False)],
    ]
    game.press(shown[1][0].choice.options, "bank", phone)
    assert game.view(PUBLIC).reminders == ()


def test_the_wild_option_on_initiative_outlasts_its_round(game, ada, guard):
    game.do("advance", to="next_round")
    party = game.throw(5, 5, wild=6)
    game.throw(2, wild=2)
    game.do("advance", to="next_round")
    assert [each.id for each in game.view(PUBLIC).reminders] == [party.id]


@pytest.fixture
def cast(game):
    """The benchmark's fighters by name, with the party to act first."""
    for sheet in CAST:
        game.add(sheet)
    game.do("scene", own_dice=True)
    game.do("advance", to="next_round")
    game.throw(5, 5, 5, 5, wild=5)
    game.throw(2, 2, 2, wild=2)
    return {each.name: each.id for each in game.view().sheets}


def shoots_and_a_round_passes(game, phone, target):
    roll = game.do("aim", phone, target=target).roll
    game.do("mend", phone, roll=roll, fact="range", value="short")
    assert not game.throw(*[2] * 5, wild=2).succeeded
    game.do("advance", to="next_round")
    game.throw(5, 5, 5, 5, wild=5)
    game.throw(2, 2, 2, wild=2)


def test_in_a_fight_a_weapon_of_the_kit_has_its_target_and_a_skill_replaces_it(game, cast):
    phone = Seat("player", cast["Ada"])
    shoots_and_a_round_passes(game, phone, cast["Officer"])
    # The second time, the officer has kept his cover.
    for pool in ("6D", "5D"):
        rifle = kit(game, phone.sheet)["Rifle"]
        game.send(rifle.action.command, phone)
        [roll] = game.view(phone).awaited
        assert (roll.targets[0].name, roll.label["range"]) == ("Officer", "short")
        assert rifle.value == roll.code == pool
        game.do("mend", roll=roll.id, fact="cover", value=next(iter(COVER)))
        game.send(kit(game, phone.sheet)["STR"].action.command, phone)
        [roll] = game.view(phone).awaited
        assert (roll.title, roll.targets, roll.code, roll.dn) == ("STR", (), "3D", None)


def test_a_player_cannot_take_the_cover_off_among_the_circumstances(game, cast):
    phone, cover = Seat("player", cast["Ada"]), next(iter(COVER))
    roll = game.do("aim", phone, target=cast["Officer"]).roll
    game.do("mend", roll=roll, fact="cover", value=cover)
    with pytest.raises(Forbidden, match="Only the GM sets cover"):
        game.do("label", phone, roll=roll, set={"tags": []})
    game.do("label", phone, roll=roll, set={"tags": [cover], "double": True})
    assert game.roll(roll).label["double"]


def test_own_dice_on_ones_turn_are_the_usual_attack_and_the_tray_soaks_it(game, cast):
    phone = Seat("player", cast["Ada"])
    game.set(cast["Officer"], tray_rolls=True)
    shoots_and_a_round_passes(game, phone, cast["Officer"])
    other = game.roll(game.do("throw", phone, faces=[2, 2], wild=2).roll)
    assert (other.who.name, other.targets) == ("Ada", ())
    attack = game.roll(game.do("throw", phone, faces=[4] * 5, wild=4).roll)
    assert (attack.targets[0].name, attack.succeeded, attack.console.assumed) == ("Officer", True, True)
    game.do("throw", phone, faces=[2] * 4, wild=2)
    soak = next(each for each in game.view().rolls if each.kind == "soak")
    assert (soak.own_dice, {die.source for die in soak.dice}) == ((), {"generated"})


def test_what_keeps_an_npc_from_acting_does_not_show_on_its_tile(game, cast):
    game.do("prepare", sheet=cast["Guard 1"])
    game.do("aim", target=cast["Ada"])
    game.throw(2, 2, 2, wild=2)

    def foes(seat):
        return game.view(seat).fight.sides[1]

    before = foes(PUBLIC)
    game.set(cast["Officer"], injury="stunned", stun_rounds=3)
    game.set(cast["Guard 1"], actions=2)
    assert foes(GM).units[0].fighters[0].unable
    assert foes(GM).units[1].fighters[0].acting
    assert foes(PUBLIC) == before


def test_a_player_is_offered_no_labels_for_a_held_throw_that_may_be_anothers(game, ada):
    ben = game.add(ADA, name="Ben")
    for sheet in (ada, ben):
        game.do("label", Seat("player", sheet), set={"skill": "dex"})
    held = game.throw(2, 2, wild=2)
    assert held.whose
    assert held.pickers
    assert game.roll(held.id, Seat("player", ada)).pickers == ()


def test_carbons_kit_says_what_is_unloaded(carbon):
    ilse = carbon.add({"name": "Ilse", "catalysts": ["dagger", "crossbow"], "unloaded": ["Crossbow"]})
    assert [each.warning for each in kit(carbon, ilse).values()] == ["", "Unloaded"]


def test_a_gunners_phone_lists_their_gun_and_gives_its_dice(game):
    phone = Seat("player", prepare_the_convoy(game)["Bram"])
    game.do("scene", own_dice=True, round=1)
    assert "Bow gun" not in kit(game, phone.sheet)
    cannon = kit(game, phone.sheet)["Cannon"]
    assert (cannon.value, cannon.detail) == ("5D", "Armoured car")
    shot = game.send(cannon.action.command, phone).roll
    assert [(each.id, each.code) for each in game.view(phone).awaited] == [(shot, "5D")]
    assert game.do("throw", phone, faces=[3] * 4, wild=3).roll == shot

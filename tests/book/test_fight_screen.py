"""The book's rules, when the rolls come from a name and a crosshair on the fight screen."""

import pytest

from tests.book.playing import CAR, FODDER
from tray.table.seat import Seat

pytestmark = pytest.mark.usefixtures("fight")
FLUX = dict.fromkeys(("divine", "manipulate", "transmogrify"), "2D")


def attack(game, who, *targets, weapon="", band="short", **label):
    """A name, the crosshairs and the range."""
    roll = game.do("prepare", sheet=who, attack=weapon).roll
    if label:
        game.do("label", roll=roll, set=label)
    for target in targets:
        game.do("aim", target=target, roll=roll)
    if band:
        game.do("mend", roll=roll, fact="range", value=band)
    return game.roll(roll)


def tile(game, sheet):
    units = (unit for side in game.view().fight.sides for unit in side.units)
    return next(each for unit in units for each in unit.fighters if each.id == sheet)


def used(game, sheet):
    return tile(game, sheet).acted, tile(game, sheet).declared


def moves(game, sheet):
    return [each.label for each in game.card(sheet).actions if each.command["do"] == "act"]


def test_a_shot_leads_through_damage_and_soak_to_a_wound(game, eve, officer):
    shot = attack(game, eve, officer)
    assert (shot.code, shot.dn) == ("3D", 19)
    for total in (20, 12, 10, 9):
        game.total(total)
    assert (game.conditions(officer), tile(game, officer).unable) == (("Wounded", "Prone"), True)
    game.next_round()
    assert (attack(game, officer, eve).code, game.next.notes) == ("3D", ())
    assert {"Wounded -1D", "Firing prone +1D"} <= set(game.next.parts)


@pytest.mark.parametrize(("move", "prone"), [("move", False), ("prone", True), ("reload", False)])
def test_a_basic_move_or_a_reload_costs_a_die_and_ends_full_defence(game, eve, officer, move, prone):
    game.set(eve, prone=prone, full_defence=True, ammunition={"Pistol": 0} if move == "reload" else {})
    game.do("act", sheet=eve, action=move)
    assert (used(game, eve), game.conditions(eve)) == ((1, 2), ("2 actions",))
    assert attack(game, eve, officer).code == "2D"
    game.next_round()
    assert (used(game, eve), "Run" in moves(game, eve)) == ((0, 1), True)


def test_lying_down_is_free_and_one_who_has_stood_up_goes_no_further(game, eve):
    game.do("act", sheet=eve, action="prone")
    assert (used(game, eve), moves(game, eve)) == ((0, 1), ["Full Defence", "Take aim", "Crawl", "Stand up"])
    game.do("act", sheet=eve, action="prone")
    assert moves(game, eve) == ["Full Defence", "Take aim", "Lie down"]


def test_outside_a_fight_nobody_counts_moves(game, eve):
    game.set(eve, prone=True)
    game.do("advance", to="end_of_fight")
    assert moves(game, eve) == ["Full Defence", "Stand up"]
    game.do("act", sheet=eve, action="prone")
    assert game.conditions(eve) == ()


def test_a_boon_of_the_flux_makes_a_move_free(game, eve):
    game.do("scene", rules={"flux_effects": True})
    game.play(who=eve, skill="reflex", dn=5)
    game.choose("flux_move", game.dice(3, 3, 6))
    game.do("act", sheet=eve, action="move")
    assert (game.sheet(eve).moved, used(game, eve)) == (True, (0, 1))


def test_one_who_has_run_can_neither_dive_from_a_grenade_nor_smother_it(game, eve, officer):
    game.set(eve, weapons=["fragmentation_grenade"])
    game.do("act", sheet=officer, action="move")
    game.total(12, attack(game, eve, officer, weapon="Fragmentation grenade"))
    game.total(14)
    assert [each.id for each in game.next.choice.options] == ["stand", "drop"]


def test_aiming_takes_a_round_and_helps_one_shot(game, eve, officer):
    game.set(eve, weapons=["long_rifle"])
    game.do("act", Seat("player", eve), sheet=eve, action="take_aim")
    assert (used(game, eve), game.conditions(eve)) == ((1, 1), ("Aiming",))
    game.next_round()
    shot = attack(game, eve, officer, band="long")
    assert (shot.code, shot.dn) == ("4D", 14)
    assert game.dice(2, 2, 2, 2).code == "4D"
    game.next_round()
    shot = attack(game, eve, band=None)
    assert (shot.code, shot.dn) == ("3D", 29)


@pytest.mark.parametrize("lapse", ["hit", "run", "check", "end"])
def test_an_aim_is_lost_to_a_hit_another_action_or_the_end_of_the_fight(game, eve, lapse):
    game.do("act", sheet=eve, action="take_aim")
    game.next_round()
    assert "Aiming" in game.conditions(eve)
    {
        "hit": lambda: game.play(who=eve, kind="soak", dn=3, total=10),
        "run": lambda: game.do("act", sheet=eve, action="move"),
        "check": lambda: game.play(who=eve, skill="stealth", dn=10, total=12),
        "end": lambda: game.do("advance", to="end_of_fight"),
    }[lapse]()
    assert "Aiming" not in game.conditions(eve)


def test_an_assistant_spends_their_action(game, eve, bram, officer):
    shot = attack(game, eve, officer, assistants=[bram])
    assert (shot.code, used(game, bram)) == ("4D", (0, 1))
    game.total(5, shot)
    assert used(game, bram) == (1, 1)


def test_full_defence_is_an_action_that_a_shot_undoes(game, eve, officer):
    game.do("act", sheet=eve, action="full_defence")
    assert used(game, eve) == (1, 1)
    game.total(5, attack(game, eve, officer))
    assert game.conditions(eve) == ()


def test_mowing_down_takes_a_crosshair_for_each_target_and_ten_rounds(game, eve, officer, mook):
    game.do("scene", rules={"ammo_mode": "counted"})
    game.set(eve, weapons=["grease_gun"])
    shot = attack(game, eve, mook, officer, tags=["sweep"])
    [circumstances] = [each for each in shot.pickers if each.field == "tags"]
    assert {"Mow Down", "Tank Puncher Rounds"} <= {each.label for each in circumstances.options}
    game.total(33, shot)
    game.total(10)
    assert (tile(game, mook).down, game.next.dn) == (True, 10)
    assert game.sheet(eve).ammunition == {"Grease Gun SMG": 20}


def test_a_spray_is_one_action_that_each_target_dodges(game, eve, bram, officer):
    game.set(officer, weapons=["grease_gun"])
    game.total(17, attack(game, officer, eve, bram, tags=["spray"]))
    assert (game.calls, used(game, officer)) == (
        [("Spray: Reflex", "Eve"), ("Spray: Reflex", "Bram")],
        (1, 1),
    )


def test_a_missed_grenade_scatters_before_it_fells_a_group(game, eve):
    game.set(eve, weapons=["fragmentation_grenade"])
    first = game.add(FODDER, name="Guards", count=2)
    game.total(4, attack(game, eve, first, first + 1, weapon="Fragmentation grenade"))
    assert (game.next.title, tile(game, first).down) == ("Scatter", False)
    game.total(3)
    assert (tile(game, first).down, tile(game, first + 1).down) == (True, True)


def test_a_blade_has_no_range_and_may_pull_its_blow(game, eve, officer):
    game.set(eve, weapons=["club"])
    blow = attack(game, eve, officer, band=None, tags=["pulled"])
    assert blow.dn == 9
    for total in (12, 12, 10):
        game.total(total)
    assert game.conditions(officer) == ("Stunned", "Stunned for 2 more rounds")


def test_a_wild_one_empties_the_gun_and_the_console_offers_a_reload(game, eve, officer):
    attack(game, eve, officer)
    game.choose("setback", game.dice(2, 2, 1))
    game.next_round()
    shot = attack(game, eve, band=None)
    assert shot.notes == ("Eve: Pistol has too little ammunition: reload",)
    game.press(shot.console.rows[0].options, "reload")
    assert (game.again(shot).notes, game.again(shot).code) == ((), "2D")


def test_defensive_precognition_turns_a_shot_that_the_tray_has_fired(game, eve, officer):
    game.set(eve, codes=FLUX)
    game.set(officer, tray_rolls=True, codes={"marksmanship": "4D"})
    shot = attack(game, officer, eve)
    game.do("fire", roll=shot.id)
    assert (game.again(shot).succeeded, game.calls) == (True, [("Soak", "Eve")])
    game.play(who=eve, topic="ward", total=12)
    assert (game.again(shot).succeeded, game.calls, used(game, eve)) == (False, [], (0, 1))


def test_a_power_that_is_kept_up_costs_an_attack_a_die(game, eve, officer):
    game.set(eve, codes=FLUX)
    game.play(who=eve, topic="sharpen_senses", total=12)
    game.next_round()
    assert attack(game, eve, officer).parts == ("PER 3D", "Mind’s Eye 2D", "2 actions -1D")


def test_rerouting_time_gives_the_side_its_actions_again(game, eve, bram, officer):
    game.set(eve, codes=FLUX)
    game.do("declare", sheet=bram, actions=2)
    game.total(5, attack(game, bram, officer))
    game.total(5)
    game.press(game.play(who=eve, topic="haste").actions, "instead:skip")
    assert [used(game, each) for each in (eve, bram, officer)] == [(0, 2), (2, 3), (0, 1)]
    assert (tile(game, bram).acting, attack(game, bram, band=None).code) == (True, "3D")
    game.next_round()
    assert used(game, bram) == (0, 1)


def test_a_vehicle_fires_with_its_operator_at_its_own_scale(game, eve, officer):
    car = game.add(CAR, operator=eve, weapons=["medium_vehicle_weapon"])
    game.total(20, attack(game, car, officer))
    assert (game.next.code, used(game, eve)) == ("20D", (1, 1))


def test_the_tray_throws_an_npcs_death_check(game, eve, officer):
    game.set(officer, tray_rolls=True, injury="mortally_wounded", death_checks=6)
    game.next_round()
    assert game.sheet(officer).injury == "dead"


def test_keeping_a_hold_is_an_action_beside_the_attack(game, eve, officer):
    game.play(who=eve, kind="grapple", targets=[officer])
    first = game.total(12)
    game.total(8)
    game.choose("pin", first)
    assert (used(game, eve), tile(game, officer).unable) == ((1, 1), True)
    game.next_round()
    again = game.total(12)
    game.total(8)
    game.choose("pin", again)
    assert (used(game, eve), attack(game, eve, officer).code) == ((0, 1), "2D")


def test_linked_guns_fire_at_one_target_as_one_action(game, eve, officer):
    guns = [{"name": name, "damage": "6D", "skill": "gunner", "properties": ["linked"]} for name in "AAB"]
    car = game.add(CAR, operator=eve, weapons=[*guns, "light_vehicle_weapon"])
    game.total(5, attack(game, car, officer, weapon="A"))
    assert [(each.title, each.code, each.dn) for each in game.waiting] == [
        ("Attack: A", "3D", 19),
        ("Attack: B", "3D", 19),
    ]
    game.total(5)
    game.total(20)
    assert (game.calls, used(game, eve)) == ([("Damage", "Car")], (1, 1))


@pytest.mark.parametrize("ammo_mode", ["unlimited", "counted"])
def test_a_weapon_with_reload_is_empty_after_each_shot(game, eve, officer, ammo_mode):
    game.do("scene", rules={"ammo_mode": ammo_mode})
    mortar = {"name": "Mortar", "damage": "8D", "properties": ["reload"], "feed": "belt", "capacity": 5}
    game.set(officer, weapons=[mortar])
    game.total(5, attack(game, officer, eve))
    assert game.conditions(officer) == ("Mortar is empty",)
    game.next_round()
    game.do("act", sheet=officer, action="reload")
    assert used(game, officer) == (2, 3)

"""Every kind of throw in Carbon Grey, and what it leads to."""

import pytest

from tray.games.carbon_grey.kinds.every import KINDS
from tray.rules.carbon_grey.flux_powers import powers

CAR = {"name": "Car", "kind": "vehicle", "vehicle": {"spd": "3D", "mvr": "1D", "frm": "2D"}}


def total(game, number):
    """Sets the expected roll's total by hand."""
    return game.roll(game.do("label", roll=game.next.id, set={"total": number}).roll)


@pytest.mark.parametrize(
    ("kind", "topic"),
    [(n, t) for n, kind in KINDS.items() for t in (kind.subject.names if kind.subject else [None])],
)
def test_every_kind_and_topic_can_be_thrown_to_its_end(game, ada, guard, kind, topic):
    flux = dict.fromkeys(("divine", "manipulate", "transmogrify"), "7D")
    game.set(ada, codes=flux, injury="wounded", trauma="shaken", corruption=4)
    game.set(guard, injury="wounded", trauma="shaken")
    first = game.prepare(kind=kind, topic=topic, who=ada, targets=[guard], range="short")
    for _ in range(40):
        view = game.view()
        if choices := [each.choice.options for each in view.open if each.choice and each.dice]:
            game.send(choices[0][-1].command)
        elif view.next:
            game.do("generate", dice=view.next.need.dice or 2)
        else:
            break
    roll = game.roll(first)
    assert (roll.kind, roll.state, game.next) == (kind, "done", None)
    assert not any(
        "must be" in note or "There is no" in note for each in game.view().rolls for note in each.notes
    )


def test_luck_counts_sixes(game, ada):
    game.set(ada, codes={"gambling": "3D"})
    game.prepare(kind="luck", who=ada, dn=2)
    roll = game.throw(6, 2, wild=6)
    assert (roll.total, roll.succeeded, roll.wild) == (2, True, None)


def test_d66_takes_the_wild_die_for_the_tens(game):
    game.prepare(kind="d66")
    game.throw(2, 5)
    assert game.prompt == "Throw the Wild Die and a plain die"
    assert game.throw(2, wild=5).total == 52


@pytest.mark.parametrize(
    ("label", "face", "headline"),
    [
        ({"topic": "build"}, 5, "Burly"),
        ({"topic": "d3"}, 3, "2"),
        ({"topic": "adventure", "bonus": 2}, 6, "Row 8"),
        ({"topic": "flux_strength", "amount": 2}, 3, "Greater: lasts 3D rounds"),
        ({"topic": "ignites"}, 1, "It goes off"),
    ],
)
def test_tables_give_their_row_and_no_wild_event(game, label, face, headline):
    game.prepare(**label)
    roll = game.throw(wild=face)
    assert (roll.headline, roll.wild) == (headline, None)


def test_an_amount_adds_its_pips(game):
    game.prepare(kind="amount", code="2d + 3")
    assert (game.throw(2, wild=6).total, game.last.wild) == (11, None)


def test_names_alone_can_fight_but_no_defence_is_guessed(game):
    ben, thug = game.add({"name": "Ben"}), game.add({"name": "Thug", "kind": "npc"})
    game.prepare(who=ben, targets=[thug], range="short")
    roll = game.throw(5, 5, wild=5)
    assert (roll.degree, roll.notes) == (None, ("No defence is known: the GM gives the DN",))
    game.pick("dn", 10, roll)
    game.throw(4, 4, 4, wild=4)
    assert game.throw(3, wild=4).headline == "Incapacitated"


def test_a_miss_after_a_correction_takes_the_injury_back_until_the_gm_lets_it_stand(game, ada, guard):
    game.prepare(who=ada, targets=[guard], range="point_blank")
    attack = game.throw(4, 3, 2, wild=3)
    damage = game.throw(3, 3, 3, wild=3)
    game.throw(3, 3, wild=3)
    game.do("correct", roll=attack.id, die=0, face=1)
    assert (game.sheet(guard).injury, game.next) == ("none", None)
    assert "no longer does" in game.roll(damage.id).flag
    game.press(game.roll(damage.id).actions, "confirm")
    assert game.sheet(guard).injury == "wounded"


def test_corrected_damage_changes_the_injury_under_a_later_one(game, guard):
    game.prepare(kind="damage", code="2D", targets=[guard])
    damage = game.throw(5, wild=5)
    game.throw(3, 3, wild=3)
    game.do("correct", roll=damage.id, die=0, face=1)
    assert game.sheet(guard).injury == "stunned"


def test_a_wild_one_empties_the_gun(game, ada, guard):
    game.prepare(who=ada, targets=[guard], range="long")
    game.choose("setback", game.throw(3, 3, 3, wild=1))
    assert game.card(ada).summary.conditions == ("Pistol is empty",)
    game.press(game.card(ada).actions, "reload")
    assert game.card(ada).summary.conditions == ()


def test_counted_ammunition_runs_down(game, ada, guard):
    game.do("scene", rules={"ammo_mode": "counted"})
    game.set(ada, weapons=["submachine_gun"], ammunition={"Submachine gun": 30})
    game.prepare(who=ada, targets=[guard], range="short", tags=["focus"])
    game.throw(4, 4, 4, 4, wild=4)
    assert (game.sheet(ada).ammunition, game.prompt) == ({"Submachine gun": 20}, "Throw damage: 6D")


def test_a_sweep_compares_one_throw_with_each_target(game, ada, guard):
    quick = game.add({"name": "Quick", "kind": "npc", "codes": {"dex": "5D"}})
    game.prepare(who=ada, targets=[guard, quick], weapon="submachine gun", range="short", tags=["sweep"])
    game.throw(5, 5, 5, wild=5)
    assert [each.name for each in game.next.targets] == ["Guard"]


def test_a_spray_is_dodged_or_soaked(game, ada, guard):
    game.prepare(who=ada, targets=[guard], weapon="submachine_gun", tags=["spray"])
    game.throw(2, 2, 2, 2, wild=2)
    assert (game.next.label["skill"], game.next.dn) == ("reflex", 15)
    game.throw(2, wild=2)
    assert (game.next.kind, game.next.dn) == ("soak", 10)


def test_continuous_damage_comes_with_each_round(game, ada, guard):
    game.do("scene", round=1)
    game.prepare(who=ada, targets=[guard], weapon="flamethrower", range="short")
    total(game, 20)
    game.press(game.next.actions, "discard")
    assert game.throw(2).headline == "2 rounds"
    for code in ("5D", "5D"):
        game.do("advance", to="next_round")
        assert (game.next.title, game.next.code) == ("Continuous damage", code)
    game.do("advance", to="next_round")
    assert game.next.kind == "initiative"


def test_a_pulled_punch_stuns_for_rounds(game, guard):
    game.do("scene", round=1)
    game.prepare(kind="soak", who=guard, dn=10, tags=["pulled"])
    game.throw(3, 3, wild=3)
    for injury in ("stunned", "stunned", "none"):
        assert game.sheet(guard).injury == injury
        game.do("advance", to="next_round")


def test_the_winner_of_a_grapple_chooses(game, ada, guard):
    game.prepare(kind="grapple", who=ada, targets=[guard])
    first = game.throw(5, wild=5)
    game.throw(2, 2, wild=2)
    game.choose("floor", first)
    assert game.sheet(guard).prone


def test_the_losing_side_settles_its_wild_die_first(game, ada, guard):
    game.prepare(who=ada, skill="str", targets=[guard])
    first = game.throw(1, wild=6)
    assert first.choice is None
    second = game.throw(4, 4, wild=1)
    assert second.choice is None
    game.choose("explode", first)
    game.throw(wild=5)
    game.choose("setback", second)
    assert (game.roll(first.id).headline.split(":")[0], game.sheet(ada).hero_points) == ("Wins", 7)


def test_a_mental_attack_gives_trauma_and_its_duration_until_it_is_treated(game, ada, guard):
    game.prepare(who=ada, skill="intimidation", targets=[guard])
    game.throw(4, 4, wild=4)
    game.throw(3, 4)
    assert game.card(guard).summary.conditions == ("Shaken for 7 minutes",)
    game.prepare(kind="healing", who=guard)
    assert (game.next.code, game.next.dn) == ("2D", 10)
    game.throw(6, wild=5)
    assert game.card(guard).summary.conditions == ()


def test_medical_and_natural_healing(game, ada, guard):
    game.set(guard, injury="incapacitated")
    game.prepare(who=ada, skill="medical", targets=[guard])
    total(game, 16)
    assert (game.sheet(guard).injury, game.throw(4).headline) == ("wounded", "4 hours")
    game.prepare(who=guard, topic="natural_healing")
    game.throw(6, wild=5)
    assert (game.sheet(guard).injury, game.sheet(guard).healed_today) == ("none", True)


def test_fatigue_mounts_until_it_is_mortal(game, ada):
    for _ in range(2):
        game.prepare(who=ada, topic="icy_water")
        total(game, 3)
    assert (game.sheet(ada).fatigue, game.sheet(ada).injury) == (2, "mortally_wounded")
    assert game.next.title == "Death check"


def test_an_area_hazard_is_a_density_die_a_dodge_damage_and_soak(game, ada):
    game.prepare(who=ada, topic="gunfire")
    assert (game.throw(1).headline, game.next.dn, game.next.code) == ("Column 1", 20, "3D")
    game.throw(3, 3, wild=3)
    assert game.prompt == "Throw damage: 6D"
    total(game, 9)
    assert (game.next.kind, game.next.who.name) == ("soak", "Ada")


@pytest.mark.parametrize("kind", KINDS)
def test_a_prompted_step_can_be_made_a_roll_of_any_other_kind(game, ada, kind):
    game.set(ada, modifiers=["heroic"])
    game.do("advance", to="next_session")
    game.do("label", roll=game.next.id, set={"kind": kind})
    assert (game.throw(4).kind, game.sheet(ada).hero_points) == (kind, 10 if kind == "amount" else 6)


def test_a_fall_hurts_by_its_height(game, ada):
    game.prepare(who=ada, topic="fall", amount=15)
    assert game.prompt == "Throw damage: 5D"


def test_a_ram_leads_to_a_crash_that_both_vehicles_soak(game, ada):
    car, other = game.add(CAR), game.add(CAR, name="Other")
    game.prepare(kind="ram", who=car, targets=[other], amount=60)
    game.throw(wild=4)
    assert game.prompt == "Throw damage: 6D"
    total(game, 12)
    assert [(each.who.name, each.code) for each in game.view().open] == [("Car", "2D"), ("Other", "2D")]


def test_the_hit_tables_go_on_as_long_as_they_ask_and_a_repair_mends(game, ada):
    car = game.add(CAR, operator=ada)
    game.prepare(kind="soak", who=car, dn=20, tags=["vehicle_scale"])
    assert game.throw(4, wild=4).headline == "Heavy damage"
    for face in (6, 6, 1, 2):
        game.throw(face)
    assert game.card(car).summary.conditions == ("SPD -2D",)
    assert (game.next.who.name, game.next.dn) == ("Ada", 10)
    game.prepare(who=ada, skill="repair_disable", targets=[car])
    assert total(game, 21).dn == 20
    assert game.card(car).summary.conditions == ()


def test_an_object_soaks_with_its_durability(game):
    game.prepare(topic="wood", dn=20)
    assert game.throw(3, 3, wild=3).headline == "Heavy damage"


@pytest.fixture
def caster(game, ada):
    game.set(ada, codes=dict.fromkeys(("divine", "manipulate", "transmogrify"), "2D"))
    return ada


@pytest.mark.parametrize("name", powers())
def test_every_power_moves_the_surge_count_when_it_works(game, caster, guard, name):
    game.do("scene", surge=2)
    game.prepare(who=caster, topic=name, targets=[guard])
    for _ in powers()[name].rolls:
        roll = total(game, 21)
    if name == "quell":
        game.throw(1)
    expected = 0 if name == "still" else 2 + powers()[name].surge
    assert (roll.headline.split(":")[0], game.view().campaign.scene["surge"]) == ("It works", expected)


def test_a_power_ends_at_its_first_failure_and_still_raises_the_count(game, caster):
    game.prepare(who=caster, topic="barrier")
    assert game.throw(2, wild=2).headline == "It fails: Ordinary failure"
    assert (game.view().campaign.scene["surge"], game.next) == (3, None)


def test_a_power_can_be_bought_with_corruption_and_a_surge_steered(game, caster):
    game.do("scene", surge=4)
    game.prepare(who=caster, topic="steer_surge")
    game.press(game.next.actions, "instead:skip")
    assert (game.sheet(caster).corruption, game.view().campaign.scene["surge"]) == (2, 7)
    game.choose("4", game.throw(2, 4))
    assert game.view().campaign.scene["surge"] == 4


def test_a_wound_ends_a_maintained_power(game, caster):
    game.set(caster, powers=["ward"], hero_points=0)
    assert game.card(caster).summary.figures[0] == ("Ready", "14")
    game.prepare(kind="soak", who=caster, dn=8)
    game.throw(3, wild=3)
    assert game.sheet(caster).powers == ()


def test_a_surge_count_set_by_hand_prompts_the_surge_and_a_hero_point_calms_it(game, ada):
    game.do("scene", surge=5)
    game.press(game.card(ada).actions, "calm")
    assert (game.view().campaign.scene["surge"], game.sheet(ada).hero_points, game.next) == (4, 5, None)
    game.do("adjust", counter="surge", by=2)
    assert game.next.title == "Surge"


def test_a_flux_effect_may_replace_a_wild_option(game, ada):
    game.do("scene", rules={"flux_effects": True})
    game.prepare(who=ada, skill="str", dn=5)
    game.choose("flux_skill_down", game.throw(5, wild=1))
    assert (game.next.title, game.view().campaign.scene["surge"]) == ("Flux duration", 1)
    game.prepare(who=ada, skill="str")
    assert game.next.code == "1D"
    game.press(game.card(ada).actions, "end_flux")
    assert game.next.code == "2D"


def test_keepsakes_reroll_a_die_or_rescue_a_catastrophe_once(game, ada):
    game.set(ada, modifiers=["nudge", "last_reprieve"])
    game.prepare(who=ada, skill="str", dn=30)
    roll = game.throw(2, wild=3)
    game.send(next(each.command for each in roll.actions if each.label == "Reroll a 2"))
    roll = game.throw(wild=5)
    assert (roll.total, roll.wild, roll.degree) == (8, None, "catastrophic_failure")
    game.send(next(each.command for each in roll.actions if "partial success" in each.label))
    assert (game.last.degree, game.sheet(ada).used) == ("partial_success", ("Last reprieve",))


def test_a_new_session_brings_the_hero_points_of_abilities(game, ada):
    game.set(ada, modifiers=["heroic", "heirloom"])
    game.do("advance", to="next_session")
    game.throw(4)
    assert game.sheet(ada).hero_points == 11


def test_a_new_house_rule_or_wound_never_rewrites_an_old_roll(game, ada):
    game.prepare(who=ada, skill="str", dn=5)
    roll = game.choose("bank", game.throw(3, wild=6))
    game.do("scene", rules={"wild_hp": {"bank": 5}})
    game.set(ada, injury="wounded")
    game.do("correct", roll=roll.id, die=0, face=4)
    assert (game.last.code, game.sheet(ada).hero_points) == ("2D", 8)


def test_what_the_rules_cannot_settle_is_a_note_and_the_dice_still_count(game, ada):
    game.prepare(who=ada, topic="ward")
    roll = game.throw(2, wild=6)
    assert (roll.total, roll.wild) == (8, "advantage")
    assert "Divine needs at least 1D" in roll.notes[0]

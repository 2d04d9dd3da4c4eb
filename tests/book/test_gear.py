"""Ready-made weapons, ammunition, armour and other gear (L2521-3443)."""

import pytest


def treat(game, medic, patient, injury, **label):
    """The parts of the pool of one treatment, which is then thrown."""
    game.set(patient, injury=injury)
    roll = game.total(1, game.play(who=medic, skill="medical", targets=[patient], **label))
    game.skip()
    return roll.parts[1:]


def test_the_6d_rifle_is_full_auto(game, eve, officer):
    """L2873."""
    for weapon in ("rifle", "R44 Assault Rifle"):
        assert (
            game.play(who=eve, targets=[officer], weapon=weapon, range="short", tags=["focus"]).code == "4D"
        )


@pytest.mark.parametrize(("tags", "code"), [([], "3D"), (["makeshift_rest"], "2D"), (["unbraced"], "1D")])
def test_a_light_machine_gun_needs_its_bipod(game, eve, officer, tags, code):
    """L2939."""
    roll = game.play(who=eve, targets=[officer], weapon="light_machine_gun", range="short", tags=tags)
    assert roll.code == code
    assert any("bipod" in note for note in roll.notes)


def test_a_heavier_machine_gun_says_that_it_needs_a_mount(game, eve, officer):
    assert "only from a tripod" in game.play(who=eve, targets=[officer], weapon="a08", range="short").notes[0]


@pytest.mark.parametrize(
    ("ammunition", "attack", "damage"),
    [
        ("shot", "4D", "8D"),
        ("slug", "3D", "8D"),
        ("incendiary", "3D", "10D"),
        ("armour_piercing", "3D", "9D"),
    ],
)
def test_special_ammunition(game, eve, officer, ammunition, attack, damage):
    roll = game.play(
        who=eve, targets=[officer], weapon="cinco", range="short", tags=[f"{ammunition}_ammunition"]
    )
    game.total(20)
    assert (roll.code, game.next.code) == (attack, damage)


def test_silver_rounds_count_only_when_switched_on_and_follow_the_attack(game, eve, officer):
    game.set(eve, modifiers=["Eldritch Silver Rounds"])
    assert game.dice(2, 2, 2, 2, roll=game.play(who=eve, kind="damage")).total == 8
    game.skip()
    game.total(20, game.play(who=eve, targets=[officer], range="short", switched=["Eldritch Silver Rounds"]))
    assert game.dice(2, 2, 2, 2).total == 9


def test_a_smoke_grenade_does_no_damage(game, eve, officer):
    roll = game.total(12, game.play(who=eve, targets=[officer], weapon="smoke_grenade", range="short"))
    assert game.calls == []
    assert any(note.startswith("Smoke") for note in roll.notes)


def test_counted_ammunition_starts_from_what_the_weapon_holds(game, eve, officer):
    """L2521 and L2735."""
    game.do("scene", rules={"ammo_mode": "counted"})
    game.set(eve, weapons=["defender"])
    for left in (1, 0):
        game.total(1, game.play(who=eve, targets=[officer], range="short"))
        assert game.sheet(eve).rounds_in("Defender .25") == left
    game.button(eve, "load_one")
    assert game.sheet(eve).rounds_in("Defender .25") == 1
    game.button(eve, "reload")
    assert game.sheet(eve).rounds_in("Defender .25") == 2


@pytest.mark.parametrize(
    ("armour", "soak", "dex"),
    [
        (["helmet", "harness"], "4D", "3D"),
        (["Trench Armor"], "5D", "2D"),
        (["clothing", "heavy_suit"], "5D+1", "1D"),
        (["heaviest_suit", "vest"], "6D", "1D"),
        (["Purge Trooper Armor"], "5D", "3D"),
        (["purge_suit", "vest"], "5D", "3D"),
    ],
)
def test_armour_stacks_up_to_strength_and_hinders(game, eve, armour, soak, dex):
    """L3299-3381. A Purge suit neither hinders nor stacks (L3339)."""
    game.set(eve, armour=armour)
    assert (dict(game.card(eve).summary.figures)["Soak"], game.play(who=eve, skill="dex").code) == (soak, dex)
    assert game.play(skill="con").code == "3D"


def test_a_gas_mask_keeps_out_tear_gas_three_times(game, eve):
    """L3239 and L3425."""
    game.set(eve, modifiers=["gas_mask"])
    assert game.extra(game.play(who=eve, topic="tear_gas"), "instead:mask").headline == "Gas mask: unharmed"
    for _ in range(2):
        game.total(3, game.play(who=eve, topic="tear_gas"))
    assert (game.sheet(eve).injury, game.calls) == ("none", [])
    game.total(3, game.play(who=eve, topic="tear_gas"))
    assert game.sheet(eve).injury == "stunned"


def test_a_mask_helps_against_fumes_but_not_against_mustard_gas(game, eve, officer):
    game.set(eve, armour=["purge_suit"])
    assert game.play(who=eve, skill="stamina", tags=["fumes"]).code == "5D"
    game.skip()
    assert game.play(who=eve, topic="mustard_gas").code == "3D"
    game.skip()
    game.total(20, game.play(who=officer, kind="damage", weapon="gas_grenade", targets=[eve]))
    assert game.waiting[0].code == "5D"


def test_a_bandage_is_used_once_and_undo_gives_it_back(game, eve, bram):
    """L3425."""
    game.set(eve, modifiers=["bandage", "bandage"])
    assert game.total(9, game.play(who=eve, skill="medical", dn=10)).effects == ()
    assert [treat(game, eve, bram, "stunned") for _ in range(3)] == [("Field bandage +2",)] * 2 + [()]
    assert game.card(eve).summary.abilities[0][1].endswith("0 uses left")
    game.button(eve, "resupply")
    treat(game, eve, bram, "stunned")
    assert game.sheet(eve).uses_left("Field bandage") == 1
    game.undo()
    assert game.sheet(eve).uses_left("Field bandage") == 2


def test_a_treatment_takes_only_the_best_supplies_that_suit_it(game, eve, bram):
    game.set(eve, modifiers=["bandage", "first_aid_kit", "medical_kit"])
    assert treat(game, eve, bram, "wounded") == ("Medical kit +2D",)
    assert treat(game, eve, bram, "wounded", switched=["Medical kit"]) == ("First-aid kit +1D",)
    assert treat(game, eve, bram, "stunned") == ("Field bandage +2",)
    assert treat(game, eve, bram, "none", topic="mild_toxin") == ()
    assert [game.sheet(eve).uses_left(each.name) for each in game.sheet(eve).modifiers] == [0, 5, 11]


def test_tools(game, eve):
    """L3423, L3431 and L3441."""
    game.set(eve, modifiers=["tool_kit", "binoculars", "crowbar", "Thaumatrope"], codes={"div": "1D"})
    assert [game.play(who=eve, skill=each).code for each in ("repair_disable", "per", "lifting")] == [
        "4D",
        "3D",
        "3D",
    ]
    assert game.play(switched=["Crowbar"]).code == "4D"
    assert game.play(skill="per", switched=["Binoculars"]).code == "4D"
    assert game.play(skill=None, topic="Mind’s Eye").dn == 5


def test_a_demolitions_kit_helps_and_may_run_out(game, eve):
    game.set(eve, modifiers=["demolitions_kit"])
    assert game.dice(3, 3, 3, 3, roll=game.play(who=eve, skill="demolitions", dn=10)).state == "done"
    assert (game.next.title, game.next.code) == (
        "Demolitions tool kit: it runs out of fuses on 3 or less",
        "1D",
    )

"""The book's names and spellings, and die codes as people write them."""

import re

import pytest

from tests.table.evening import ADA
from tray.table.model.errors import Invalid


def listed(game, name):
    return {each.value: each for each in game.table.rulebook().lists[name]}


def rows(shared, heading):
    """The cells of a table in the list of the book's names."""
    part = (shared / "rules/names.md").read_text("utf-8").split(f"## {heading}")[1].split("\n## ")[0]
    return [
        [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in part.splitlines() if "|" in line
    ][2:]


def test_every_ability_and_power_has_the_books_name_and_says_what_it_does(game, shared):
    for heading, name, count in (
        ("Remarkable Abilities", "remarkable_abilities", 48),
        ("Flux powers", "powers", 21),
    ):
        names = {key: title.split(" (")[0] for title, _, key in rows(shared, heading)}
        offered = listed(game, name)
        assert len(names) == count
        assert {key: offered[key].label for key in names} == names
        assert all(offered[key].detail for key in names)


def test_every_spelling_of_a_skill_is_read(game, shared):
    for spelling, _, key, _ in rows(shared, "Attributes and skills"):
        assert game.sheet(game.add({"name": "A", "codes": {spelling: "2D"}})).codes == {key: "2D"}


def test_every_weapon_of_the_books_tables_is_there_with_its_damage(game, shared):
    offered = {each.label: each.detail for each in listed(game, "weapons").values()}
    printed = [(name, damage) for name, _, damage, *_ in rows(shared, "Weapons (") if damage]
    assert len(printed) == 56
    for name, damage in printed:
        name = re.sub(r"Kruezotter|Kreuzrotter", "Kreuzotter", name.split(" (")[0].split("/")[0])
        name = re.sub(r", (\w+)", lambda kind: " Grenade" if kind[1] == "Hand" else " Rifle Grenade", name)
        [weapon] = game.sheet(game.add({"name": "A", "weapons": [name]})).weapons
        assert (name, offered[weapon.name]) == (name, damage)


def test_a_ready_made_thing_answers_to_its_name_and_to_its_id(game):
    by_id = {
        "modifiers": ["con_mastery"],
        "weapons": ["infantry_rifle"],
        "armour": ["coat"],
        "powers": ["ward"],
    }
    by_name = {
        "modifiers": ["cunning liar"],
        "weapons": ["Zuverlassig Z93 Infantry Rifle"],
        "armour": ["Ballistic long coat"],
        "powers": ["Defensive Precognition"],
    }
    first, second = (game.card(game.add(fields, name="A")).sheet for fields in (by_id, by_name))
    assert first | {"id": 0} == second | {"id": 0}
    assert [len(second[field]) for field in by_name] == [1] * 4
    with pytest.raises(Invalid, match="Did you mean Cunning Liar"):
        game.add({"name": "A", "modifiers": ["Cuning Liar"]})


def test_a_power_shows_its_effect_dn_and_cost_before_the_throw(game):
    adept = game.add(ADA, codes={"man": "3D", "tra": "3D"})
    game.prepare(who=adept, topic="Body of Stone")
    assert game.next.title == "Body of Stone: Manipulate"
    assert game.next.notes == (
        "+3D armour, even against Bypass. Manipulate DN 15, then Transmogrify DN 15. "
        "Surge Count +3; Corruption +1; can be kept up.",
    )


def test_a_card_says_what_each_ability_does(game):
    ada = game.add(ADA, modifiers=["Danger Sense", "Gearhead", "Lucky"])
    assert game.card(ada).summary.abilities == (
        ("Danger Sense", "+1D on Reflex and Instinct"),
        ("Gearhead", "+2D on Repair/Disable"),
        ("Lucky", "May reroll a Wild 1 on every roll, once a round"),
    )


def test_readied_is_the_ready_defence(game):
    guard = game.add({"name": "Guard", "printed_defences": {"Readied": 7, "Suprised": 4}})
    assert dict(game.card(guard).summary.figures) == {"Ready": "7", "Surprised": "4"}


@pytest.mark.parametrize(("typed", "code"), [("4D+1D", "5D"), ("3D+2+1D", "4D+2"), ("4D – 1D", "3D")])
def test_a_code_may_be_a_sum(game, typed, code):
    assert game.roll(game.prepare(code=typed)).code == code
    assert game.sheet(game.add({"name": "A", "codes": {"dex": typed}})).codes == {"dex": code}


@pytest.mark.parametrize(
    ("typed", "shown", "thrown"),
    [
        ("STR + 1D", "STR+1D", "3D"),
        ("str+2", "STR+2", "2D+2"),
        ("STR", "STR", "2D"),
        ("STR − 1", "STR-1", "2D-1"),
    ],
)
def test_damage_may_add_strength(game, typed, shown, thrown):
    ada = game.add(ADA, weapons=[{"name": "Cane", "damage": typed, "skill": "melee"}])
    roll = game.roll(game.prepare(who=ada, kind="damage"))
    assert next(each for each in roll.pickers if each.field == "weapon").options[0].detail == shown
    assert roll.code == thrown
    assert game.roll(game.prepare(weapon="pistol", code=typed)).code == thrown

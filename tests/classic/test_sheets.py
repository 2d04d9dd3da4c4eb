"""Sheets as they are typed and pasted. The stat blocks are invented."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tray.games.classic_d6.stat_blocks.sheets import read_blocks
from tray.records import pasting
from tray.table.model.errors import Invalid
from tray.table.seat import Seat

STAR_WARS = """Customs Officer
Type: Port official
DEXTERITY 2D+2
Blaster 3D+2, blaster: hold-out 4D+2, dodge 3D,
melee combat 3D+1
KNOWLEDGE 3D
Bureaucracy 5D, law
enforcement 4D+1
MECHANICAL 2D
PERCEPTION 3D+1
Search 5D
STRENGTH 2D
TECHNICAL 2D
Force Points: 1
Character Points: 4
Move: 10
Equipment: hold-out blaster (3D+1), baton (STR+1D, Easy), blast vest (+1D physical, +1
energy), comlink, scanner (+1D to search)
"""
OPEND6 = """Wharf Rat: Reflexes 3D, brawling 4D, melee combat 3D+2, Coordination 2D, Physique 3D, lift-
ing 5D, Knowledge 1D+2, Perception 2D, Presence 2D, intimidation 3D. Move: 10. Strength Damage: 3D. Fate
Points: 0. Character Points: 2. Body Points: 14/Wound levels: 2. Equipment: boat hook (damage +1D+1);
oilskin (Armor Value +1).
"""
MINI_SIX = """Ferry Guard
Scale: 0D
Might: 3D, Agility: 2D+2, Wit: 2D, Charm: 2D+1
Skills: Spear 4D+1, Dodge 3D+1
Gear: spear (+2D), padded coat (+1), shield (+4)
Static: Dodge 10, Block 9, Parry 15, Soak 9(14)
"""


def pasted(game, text):
    before = set(game.table.state().sheets)
    _, unread = pasting.paste(game.table, text)
    return [each for number, each in game.table.state().sheets.items() if number not in before], unread


def pool(game, **label):
    roll = game.roll(game.prepare(**label))
    game.do("discard", roll=roll.id)
    return roll.code


def test_a_name_alone_has_the_presets_attributes_and_points(play):
    game = play("mini-six")
    sheet = game.sheet(game.add({"name": "Pell"}))
    assert [each.name for each in sheet.attributes] == ["Might", "Agility", "Wit", "Charm"]
    assert (sheet.character_points, sheet.fate_points) == (0, 1)
    game.prepare(who=sheet.id, skill="Wit")
    assert game.throw(2, 3, wild=4).total == 9


def test_an_attribute_can_be_renamed_and_still_resists(play):
    game = play()
    game.set(1, skills=[{"name": "brawling", "code": "4d", "attribute": "strength"}])
    game.do("edit_item", sheet=1, field="attributes", index=2, set={"name": "Grit", "code": "5d + 1"})
    sheet = game.sheet(1)
    assert (sheet.skills[0].attribute, sheet.resists_with) == ("Grit", "Grit")
    assert pool(game, who=1, kind="resistance") == "5D+1"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"skills": ["Dodge 3D", "dodge 4D"]}, "Dodge is there twice"),
        ({"skills": [{"name": "Con", "code": "lots"}]}, r"^Con: 'lots' is not a die code"),
        ({"weapons": [{"name": " "}]}, "each needs a name"),
        ({"resists_with": "Strenth"}, "Did you mean Strength"),
    ],
)
def test_a_wrong_field_is_named(play, fields, cause):
    with pytest.raises(Invalid, match=cause):
        play().set(1, **fields)


@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", " \r\n").replace("D+", "D\u00a0+ ")]
)
def test_a_star_wars_block(play, saved):
    game = play()
    [sheet], unread = pasted(game, saved(STAR_WARS))
    assert (sheet.name, sheet.kind, sheet.move, sheet.character_points, unread) == (
        "Customs Officer",
        "npc",
        10,
        4,
        (),
    )
    assert [(each.name, each.code, each.attribute) for each in sheet.skills[-3:]] == [
        ("Bureaucracy", "5D", "Knowledge"),
        ("Law enforcement", "4D+1", "Knowledge"),
        ("Search", "5D", "Perception"),
    ]
    assert [(each.name, each.energy) for each in sheet.weapons] == [
        ("Hold-out blaster", True),
        ("Baton", False),
    ]
    assert [pool(game, who=sheet.id, weapon=each.name) for each in sheet.weapons] == ["4D+2", "3D+1"]
    assert [pool(game, who=sheet.id, kind="resistance", energy=each) for each in (False, True)] == [
        "3D",
        "2D+1",
    ]
    assert sheet.weapons[1].difficulty == 10
    assert sheet.gear.endswith("comlink, scanner (+1D to search)")


def test_an_opend6_block_runs_in_one_paragraph(play):
    game = play("opend6")
    [sheet], unread = pasted(game, OPEND6)
    assert (sheet.name, len(sheet.attributes), sheet.body_points, sheet.physical_armour) == (
        "Wharf Rat",
        6,
        14,
        "+1",
    )
    assert (pool(game, who=sheet.id, kind="damage"), sheet.character_points, unread) == ("4D+1", 2, ())


def test_a_mini_six_block_keeps_only_static_values_that_its_codes_do_not_give(play):
    game = play("mini-six")
    [sheet], unread = pasted(game, MINI_SIX)
    assert (sheet.name, sheet.static, unread) == ("Ferry Guard", {"parry": 15}, ())
    assert game.card(sheet.id).summary.figures[:4] == (
        ("Dodge", "10"),
        ("Block", "9"),
        ("Parry", "15"),
        ("Soak", "9 (14)"),
    )


def test_the_manuals_block(play):
    manual = (Path(__file__).parents[2] / "docs/classic-d6.md").read_text("utf-8")
    [sheet], unread = pasted(play(), "\n".join(re.findall(r"^    (.*)", manual, re.M)))
    assert ([each.difficulty for each in sheet.weapons], sheet.energy_armour, unread) == (
        [None, 10],
        "+1",
        (),
    )


def test_several_blocks_and_what_is_not_understood(play):
    short = "Deck hand. All stats are 2D except: Strength 3D, brawling 4D. Move: 10."
    text = "\n".join(("Chapter 4", "", STAR_WARS, "They work in pairs", "", MINI_SIX, OPEND6, short))
    sheets, unread = pasted(play(), text)
    assert [each.name for each in sheets] == ["Customs Officer", "Ferry Guard", "Wharf Rat", "Deck hand"]
    assert unread == ("Chapter 4", "They work in pairs")
    assert [each.code for each in sheets[-1].attributes] == ["2D"] * 4 + ["3D", "2D"]
    assert "looks like Mini Six" in read_blocks(MINI_SIX, {}).sheets[0].doubts[0]


def test_a_short_block_lists_its_gear_with_no_label(play):
    sentry = "Sentry. All stats are 2D. Move: 10. Vest (+1D physical), carbine (5D), radio."
    [sheet, _], unread = pasted(play(), f"{sentry}\n\nEel. All stats are 2D. Move: 10 (swimming)")
    assert ([each.damage for each in sheet.weapons], sheet.physical_armour) == (["5D"], "1D")
    assert unread == ("(swimming)",)


def test_any_jumble_of_blocks_gives_sheets_that_the_table_takes(play):
    table = play().table
    words = f"{STAR_WARS} {OPEND6} {MINI_SIX} 99D+99 0D ( ) : \n\n ß".split(" ")

    @settings(max_examples=150)
    @given(st.lists(st.sampled_from(words), min_size=20, max_size=120))
    def check(jumble):
        preview = pasting.preview(table, "Might 2D\n" + " ".join(jumble))
        assert all(each.sheet["attributes"] for each in preview.sheets) and preview.sheets

    check()


def test_a_phone_lists_each_pool_as_it_would_be_thrown_and_prepares_it(play):
    game, phone = play(), Seat("player", 1)
    game.set(1, wound="wounded")
    kit = {each.name: each for section in game.view(phone).kit for each in section.items}
    assert [(kit[name].value, kit[name].detail) for name in ("Knife", "Dodge")] == [
        ("3D", "Damage 4D"),
        ("3D", "Dodge 4D · Wounded -1D"),
    ]
    for name in ("Knife", "Blaster"):
        game.send(kit[name].action.command, phone)
    assert (game.next.title, game.next.code) == ("Blaster", "3D+1")

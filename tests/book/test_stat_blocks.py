"""Pasting stat blocks."""

import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.book import real_blocks
from tests.book.blocks import ARCHETYPES, DREDGER, LOCK_KEEPER, MARSH_ADDER, SENTRY, archetype
from tray.app.games import GAMES
from tray.records.pasting import MOST_CHARACTERS, paste, preview
from tray.table.model.errors import Conflict, Invalid
from tray.table.table import Table

ALL = [SENTRY, DREDGER, ARCHETYPES[0], MARSH_ADDER, LOCK_KEEPER, ARCHETYPES[1]]


def pasted(game, text):
    [number] = paste(game.table, text)[0].added
    return game.sheet(number)


def weapons(sheet):
    return [(each.name, each.skill, "STR+" * each.adds_str + each.damage) for each in sheet.weapons]


def fields(game, text):
    sheets = preview(game.table, text).sheets
    assert sheets, "two texts would read alike if nothing were read of either"
    return [each.fields for each in sheets]


def test_an_npc_is_read_whole_and_what_is_printed_wins(game):
    sheet = pasted(game, SENTRY)
    assert (sheet.name, sheet.kind, sheet.cannon_fodder, sheet.armour) == (
        "CANAL SENTRY",
        "npc",
        True,
        ("+2",),
    )
    assert sheet.codes == {
        **{"dex": "2D", "kno": "1D", "mec": "2D", "per": "2D+1", "str": "2D+2", "wil": "2D"},
        **{"melee": "1D", "marksmanship": "2D", "instinct": "1D"},
    }
    assert weapons(sheet) == [
        ("Z93 Infantry Rifle", "marksmanship", "5D+1"),
        ("boat hook", "melee", "STR+1D+1"),
        ("knife", "melee", "STR++1"),
    ]
    assert (sheet.weapons[0].capacity, sheet.weapons[0].ranges_m) == (4, (30, 100, 300))
    assert dict(game.card(sheet.id).summary.figures)["Ready"] == "7"
    assert "1D eel pies" in sheet.gear
    assert game.play(who=sheet.id, skill="swimming").code == "3D+2"


def test_an_ability_that_is_not_read_becomes_a_note(game):
    found = preview(game.table, SENTRY)
    assert (found.sheets[0].noted, found.unread) == (("Knows Every Barge",), ())
    assert (
        "KNOWS EVERY BARGE: The Canal Sentry can name any boat by its wake."
        in found.sheets[0].fields["notes"]
    )
    assert game.view().sheets == ()


def test_a_scrambled_block(game):
    sheet = pasted(game, MARSH_ADDER)
    assert (sheet.name, sheet.armour, sheet.printed_defences["ready"]) == ("MARSH ADDER", (), 12)
    assert (len(sheet.codes), weapons(sheet)) == (8, [("Fangs", "brawl", "0D")])
    assert [(each.name, each.effect) for each in sheet.modifiers] == [("Cold Blood", "ignore")]
    assert preview(game.table, MARSH_ADDER).sheets[0].doubts == ("Fangs has no printed damage.",)


def test_a_name_that_follows_the_abilities_is_found(game):
    rank, name, *rest = LOCK_KEEPER.splitlines()
    assert fields(game, "\n".join([*rest, name, rank])) == fields(game, LOCK_KEEPER)


def test_a_name_that_stands_where_an_abilitys_should_is_known_by_its_text(game):
    text = "KNO 1D MEC 1D\nSLIPPERY\nStealth 3D\nDEX 3D\nMUD EEL\nThe Mud Eel gains +1D on all Reflex rolls."
    sheet = fields(game, text)[0]
    assert (sheet["name"], sheet["modifiers"][0]["name"]) == ("MUD EEL", "Slippery")


def test_a_name_is_parted_from_the_head_of_its_page(game):
    found = preview(game.table, f"CHAPTER 6: VEHICLE RULES {DREDGER}")
    assert found.sheets[0].fields["name"] == "OLD HARBOUR DREDGER"
    assert "CHAPTER 6: VEHICLE RULES" in found.unread


def test_an_archetype_becomes_a_character_with_the_books_gear(game):
    equipment = "old cleaver (hatchet), 3 field bandages, sniper’s scope, 4 sticks of dynamite, rusty pistol"
    sheet = pasted(game, archetype("BARGE PILOT", equipment=equipment))
    assert (sheet.kind, sheet.hero_points, sheet.armour) == ("character", 6, ("helmet", "clothing"))
    assert weapons(sheet) == [
        ("Eagleton E1 Carbine", "marksmanship", "5D+2"),
        ("old cleaver", "melee", "STR+1D"),
        ("dynamite", "throwing", "6D"),
        ("rusty pistol", "marksmanship", "0D"),
    ]
    assert (sheet.uses_left("Field bandage"), "1,200M" in sheet.gear) == (3, True)
    assert game.dice(3, 3, 3, roll=game.play(who=sheet.id, skill="charm")).total == 11


def test_a_vehicle_keeps_its_printed_defence_and_gains_no_lost_number(game):
    sheet = pasted(game, DREDGER)
    vehicle = sheet.vehicle
    assert (sheet.name, vehicle.scale, vehicle.mvr, vehicle.frm) == (
        "OLD HARBOUR DREDGER",
        "grand",
        "1D+1",
        "9D",
    )
    assert (sheet.weapons, dict(game.card(sheet.id).summary.figures)["Static"]) == ((), "-7")
    assert "Passengers: 12" in sheet.notes
    assert preview(game.table, DREDGER).unread == ("o ile", "light har oon g n , ,")
    armed = pasted(game, DREDGER.replace("light har oon g n , ,", "2 medium harpoon guns (DMG 7D)"))
    assert (weapons(armed), armed.weapons[0].scale) == ([("medium harpoon guns", "gunner", "7D")], "vehicle")


@pytest.mark.parametrize(
    ("printed", "damaged", "unread"),
    [
        ("STR 3D+1", "STR 1 D", "STR 1 D"),
        ("STR 3D+1", "STR 3", "STR 3"),
        ("STR 3D+1", "STR 999D", "STR 999D"),
    ],
)
def test_a_damaged_number_is_never_guessed(game, printed, damaged, unread):
    found = preview(game.table, LOCK_KEEPER.replace(printed, damaged))
    assert "str" not in found.sheets[0].fields["codes"]
    assert (found.unread, found.sheets[0].doubts) == ((unread,), ("Not found: STR.",))


@pytest.mark.parametrize("block", ALL)
@pytest.mark.parametrize(
    "line", ["Basket weaving 2D", "This line belongs to nothing at all.", "170", "zzz qqq"]
)
def test_a_line_that_is_not_understood_is_listed(game, block, line):
    found = preview(game.table, f"{block}\n{line}")
    assert line in found.unread or (block is DREDGER and line in found.sheets[0].fields["notes"])
    assert found.sheets[0].fields.get("codes") == fields(game, block)[0].get("codes")


@pytest.mark.parametrize(
    "copied",
    [
        lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n"),
        lambda text: text.replace(" ", "\xa0").replace("fl", "\ufb02"),
        lambda text: "\n".join(textwrap.fill(line, 44, break_on_hyphens=False) for line in text.splitlines()),
        lambda text: text.replace("DEX ", "DEX\n").replace("KNO ", "Knowledge:\t"),
        lambda text: f"CGRPG Core Rulebook Final01.indb 171\n{text}\nTHE CARBON GREY ROLE-PLAYING GAME",
    ],
    ids=["blank_lines", "odd_characters", "narrow_column", "retyped", "page_furniture"],
)
def test_however_it_was_copied_it_reads_alike(game, copied):
    for block in ALL:
        assert fields(game, copied(block)) == fields(game, block)


@pytest.mark.parametrize("seed", range(8))
def test_several_blocks_read_as_each_does_alone(game, seed):
    blocks = random.Random(seed).sample(ALL, len(ALL))
    assert fields(game, "\n".join(blocks)) == [fields(game, each)[0] for each in blocks]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The Keeper gains +1D DMG against surprised targets.", "+1D on damage, against the surprised"),
        (
            "Once per round, the Keeper may gain +2 on any Con roll.",
            "+2 on Con, when switched on, once a round",
        ),
        ("The Keeper gets +1D on Drive rolls when afloat.", "+1D on Drive, when switched on"),
        ("The Keeper gets +1 on attack rolls for each ally nearby.", "+1 on attacks, for each ally close by"),
        (
            "The Keeper ignores penalties from being Stunned or Wounded.",
            "No penalty for being Stunned and being Wounded",
        ),
        (
            "The Keeper is immune to any mental attack that totals 12 or less.",
            "Immune to mental attacks up to 12",
        ),
        ("The Keeper comes with 1D otters, and swims at +2 knots.", None),
    ],
)
def test_an_ability_is_read_from_its_own_words(game, text, words):
    summary = preview(game.table, f"{LOCK_KEEPER}\nOLD HAND\n{text}").sheets[0].summary
    assert dict(summary.abilities) == {"Bellow": "+1D on Grit, for allies"} | (
        {"Old Hand": words} if words else {}
    )


def test_a_paste_is_one_step_and_each_sheet_can_be_changed_or_left_out(game):
    done, _ = paste(game.table, "\n".join(ALL[:3]), [{"name": "Sentry"}, None])
    assert [game.sheet(each).name for each in done.added] == ["Sentry", "BARGE PILOT"]
    assert [each.label for each in game.view().log] == ["Added Sentry and 1 more"]
    game.undo()
    assert game.view().sheets == ()


def test_what_cannot_be_pasted_is_refused_with_the_remedy(game):
    with pytest.raises(Invalid, match="no stat block"):
        paste(game.table, "Dear Emmeline, the weather is foul.")
    with pytest.raises(Invalid, match="Paste only the stat blocks"):
        paste(game.table, "A" * (MOST_CHARACTERS + 1))
    with pytest.raises(Invalid, match=r"LOCK KEEPER: DEX: .lots. is not a die code"):
        paste(game.table, SENTRY + "\n" + LOCK_KEEPER, [{}, {"codes": {"dex": "lots"}}])
    assert game.view().sheets == ()
    game.do("switch", game="carbon")
    with pytest.raises(Conflict, match="Carbon has no stat blocks"):
        paste(game.table, SENTRY)


_WORDS = " ".join(ALL).replace("\n", " \n ").split(" ")


@settings(max_examples=150)
@given(st.lists(st.sampled_from(_WORDS) | st.text(max_size=3), max_size=60))
def test_any_text_can_be_previewed_and_every_code_is_in_it(words):
    text = "DEX 2D " + " ".join(words)
    with Table(None, GAMES) as table:
        for each in preview(table, text).sheets:
            assert all(code.partition("D")[0] + "D" in text for code in each.fields.get("codes", {}).values())


def test_the_books_own_blocks(shared):
    whole, totals, faults = real_blocks.score(real_blocks.real_blocks(shared))
    assert totals == {"plain": 50, "scrambled": 20}
    assert whole["plain"] >= 0.95 * 50 and whole["scrambled"] >= 0.75 * 20, faults

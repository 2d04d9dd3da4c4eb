"""A party or a cast from CSV, or from a JSON list."""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.records.playing import do
from tray.app.games import GAMES
from tray.errors import TrayError
from tray.records.characters import export_sheet, import_sheets, read_file
from tray.table.seat import GM
from tray.table.table import Table

CAST = (Path(__file__).parent / "samples" / "cast.csv").read_text("utf-8")


def imported(content, game="carbon-grey"):
    with Table(None, GAMES) as table:
        do(table, "switch", game=game)
        sheets = read_file(table, content.encode() if isinstance(content, str) else content).sheets
        import_sheets(table, sheets, None, None)
        return table.state().cast


def saved(separator=",", change=lambda rows: rows, **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **options).writerows(change(list(csv.reader(io.StringIO(CAST)))))
    return file.getvalue()


def test_each_row_is_a_sheet():
    zoe, bram, sentry = imported(CAST)
    assert zoe.codes == {
        "dex": "3D+1",
        "per": "3D",
        "str": "2D",
        "marksmanship": "2D",
        "stealth": "2D",
        "climb_jump": "1D",
    }
    assert [each.name for each in (*zoe.weapons, *zoe.modifiers)] == [
        "Officer’s Choice Sidearm",
        "Knife",
        "Crack Shot",
    ]
    assert (zoe.kind, zoe.hero_points, zoe.notes, bram.armour) == (
        "character",
        4,
        "Owes 5, or more",
        ("coat", "+1"),
    )
    assert (sentry.kind, sentry.cannon_fodder) == ("npc", True)


@pytest.mark.parametrize(
    "content",
    [
        saved(";").encode("cp1252"),
        f"```csv\n{CAST}# Checked\nTotal,,,,,,,,,10,,\n```",
        saved("\t").encode("utf-16"),
        saved(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
        "sep=;\n" + saved(";"),
        saved(change=lambda rows: [["Our party", "", ""], [], *rows[:2], [""] * 13, rows[0], *rows[2:]]),
        saved(change=lambda rows: [["", *reversed(row), ""] for row in rows]),
        saved(change=lambda rows: [[f" {cell.upper()} " for cell in rows[0]], *rows[1:]]),
        saved(change=lambda rows: [[cell or "—" for cell in row] for row in rows]),
        CAST.replace("DEX", "Dexterity").replace("3D+1", "3d + 1").replace("\n", "\r"),
        saved(change=lambda rows: zip(*rows, strict=True)),
        CAST.replace("Melee 2D", "Melee (2D)").replace(",yes,", ",x,").replace("Rifle,,", "Rifle,None,"),
        CAST.replace("NPC", "Cannon Fodder").replace(",yes,", ",,"),
    ],
    ids=range(13),
)
def test_however_it_was_saved_it_reads_alike(content):
    assert [each.snapshot() for each in imported(content)] == [each.snapshot() for each in imported(CAST)]


@pytest.mark.parametrize(
    "content",
    [
        'Name,Weapons\nAda,"Old rifle (DMG 5D, Ammo 4 (mag)), cane (STR+1D)"',
        "Name,Weapons\nAda,Old rifle 5D; cane: STR + 1D",
        "Name,Weapon 1,Damage 1,Weapon 2,Weapon 2 DMG\nAda,Old rifle,5d,cane,STR+1D",
        'Name,Weapons,Damage\nAda,"Old rifle, cane","5D, Str+1D"',
    ],
)
def test_weapons_of_ones_own_come_with_their_damage(content):
    [ada] = imported(content)
    held = [(each.name, str(each.damage), each.adds_str, each.skill) for each in ada.weapons]
    assert held == [("Old rifle", "5D", False, "marksmanship"), ("cane", "1D", True, "melee")]


def test_a_row_may_be_a_group_in_armour_of_its_own():
    guards = imported('Name,Type,Qty,Armour\nGuard,Foe,3,"oilskin +1, helmet (+2), 1D+1"')
    assert [(each.kind, each.armour) for each in guards] == [("npc", ("+1", "+2", "1D+1"))] * 3


def test_an_ability_of_ones_own_becomes_a_note(tray, gm):
    reply = gm.post("/sheets/import", data=b"Name,Player,Abilities\nAda,Sam,Lucky; Crak Shot")
    assert reply.json["unread"] == [
        "Row 2: 'Crak Shot' is no ready-made ability, so it went to the notes. Did you mean Crack Shot?",
        "The column 'Player' is no part of a sheet, so it went to the notes.",
    ]
    ada = tray.table.state().sheets[1]
    assert ([each.name for each in ada.modifiers], ada.notes) == (["Lucky"], "Crak Shot\nPlayer: Sam")


def test_vehicles_and_carbon_have_columns_of_their_own():
    [lorry] = imported("Name,Type,SPD,FRM,ARM,Scale\nLorry,Vehicle,4D,6D,'+2,G\n")
    assert (lorry.vehicle.spd, lorry.vehicle.arm, lorry.vehicle.scale) == ("4D", "+2", "grand")
    assert lorry.armour == ()
    [kit] = imported('name,life,Talents,Talents: Bows\nKit,9,"Knives 2",1\n', "carbon")
    assert (kit.life, kit.talents) == (9, {"Knives": 2, "Bows": 1})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CAST.replace("2D+2", "lots"), "Bram: PER: 'lots' is not a die code"),
        (CAST.replace("Bram", ""), "Row 3: A sheet needs a name"),
        (CAST.replace("Melee 2D", "Melee"), "Row 3: 'Melee' has no value"),
        (CAST.replace(",6,", ",six,"), "Row 3: Hero Points: 'six' is not a whole number"),
        (CAST.replace("At the gate", "At the gate, asleep"), "Row 4 has more cells"),
        (CAST.replace("STR", "Dexterity"), "Row 2: 'dex' is given twice"),
        (CAST.replace("Saber", "Sabber"), "Did you mean Saber"),
        ("Name,Weapons\nAda,Grandpa's gun", 'Row 2: "Grandpa\'s gun" is no ready-made weapon'),
        ('Name,Weapons,Damage\nAda,"rifle, knife",5D', "Row 2: Give every weapon a damage"),
        ("Name,Weapon,Damage\nAda,Z93 Infantry Rifle,lots", "Give one of your own its damage"),
        ("Name\n" + "Ada\n" * 5000, "holds over"),
        (CAST.replace("Name", "Who"), "a column headed Name"),
        (CAST.splitlines()[0], "holds 0 sheets"),
        (b"PK\x03\x04workbook", "CSV UTF-8"),
    ],
    ids=range(14),
)
def test_a_mistake_is_named(content, words):
    with pytest.raises(TrayError) as refusal:
        imported(content)
    assert words in str(refusal.value)


def test_a_file_is_one_step_and_an_unknown_column_is_owned_up_to(tray, gm):
    reply = gm.post("/sheets/import", data=CAST.replace("Marksmanship", "Marksmanhip").encode())
    assert (reply.status_code, reply.json["sheets"], len(tray.table.state().log)) == (201, [1, 2, 3], 1)
    assert reply.json["unread"] == [
        "The column 'Marksmanhip' is no part of a sheet, so it went to the notes. Did you mean Marksmanship?"
    ]
    assert tray.table.state().sheets[3].notes == "At the gate\nMarksmanhip: 1D"
    assert gm.post("/sheets/import?over=1", data=CAST.encode()).status_code == 400


def test_a_json_list_of_exported_sheets(tray, gm):
    gm.post("/sheets/import", data=CAST.encode())
    listed = json.dumps([json.loads(export_sheet(tray.table, GM, number)[1]) for number in (1, 2, 3)])
    assert gm.post("/sheets/import/names", data=listed.encode()).json == {
        "names": ["Zoë Marsh", "Bram", "Sentry"]
    }
    assert [each.snapshot() for each in imported(listed)] == [each.snapshot() for each in imported(CAST)]


@pytest.mark.parametrize(
    ("game", "row", "written"),
    [
        ("carbon-grey", "Name,DEX,Ready\nAda,3D,7", {"DEX": "3D", "Ready": 7}),
        ("carbon-grey", "Name,DEX,PER\nAda,3D,2D", {"DEX": "3D", "codes": {"per": "2D"}}),
        ("carbon-grey", "Name,DEX,Con\nAda,3D,1D", {"attributes": {"DEX": "3D"}, "skills": {"Con": "1D"}}),
        ("carbon-grey", "Name,Kind,ARM\nAda,Vehicle,2D", {"Kind": "Vehicle", "ARM": "2D"}),
        ("classic-d6", "Name,Strength,Stamina\nAda,3D,4D", {"Strength": "3D", "stamina": "4D"}),
    ],
)
def test_json_may_give_a_figure_a_key_of_its_own(game, row, written):
    assert imported(json.dumps([{"name": "Ada", **written}]), game) == imported(row, game)


def test_a_figure_may_not_be_given_both_ways():
    with pytest.raises(TrayError, match="given twice"):
        imported('{"name": "Ada", "DEX": "3D", "codes": {"dex": "2D"}}')


def test_lists_under_keys_give_their_sheets_a_kind():
    lists = {"Characters": [{"name": "Ada"}], "NPCs": [{"name": "Spy"}, {"name": "Van", "Kind": "vehicle"}]}
    assert [each.kind for each in imported(json.dumps(lists))] == ["character", "npc", "vehicle"]
    with pytest.raises(TrayError, match="Switch to Carbon,"):
        imported(json.dumps({"game": "carbon", **lists}))

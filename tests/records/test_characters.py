import json
import random
from pathlib import Path

import pytest

from tests.records.playing import do, sheet
from tray.app.games import GAMES
from tray.errors import TrayError
from tray.records.characters import MOST_BYTES, export_sheet, import_sheets, read_file
from tray.table.seat import GM, PUBLIC
from tray.table.table import Table

SAMPLE = (Path(__file__).parent / "samples" / "character-1.json").read_text("utf-8")


@pytest.fixture
def table():
    with Table(None, GAMES) as table:
        yield table


def carried(table, content):
    """The file that comes out again."""
    content = content.encode() if isinstance(content, str) else content
    done = import_sheets(table, read_file(table, content).sheets, None, None)
    return json.loads(export_sheet(table, GM, done.entry.sheet)[1])


def test_a_file_of_version_1(table):
    found, given = carried(table, SAMPLE), json.loads(SAMPLE)
    assert found["weapons"][0].items() >= given["weapons"][0].items()
    assert found | {"weapons": None} == given | {"weapons": None}


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("carbon-grey", {"weapons": ["pistol"], "modifiers": ["lucky"], "printed_defences": {"ready": 12}}),
        ("carbon-grey", {"kind": "vehicle", "vehicle": {"spd": "4D", "frm": "3D+1", "spd_lost": 1}}),
        ("carbon-grey", {"kind": "npc", "cannon_fodder": True, "hero_points": 0, "side": "Navy"}),
        (
            "carbon",
            {
                "talents": {"Sword-play": 2},
                "statuses": {"Dazed": -1},
                "life": 3,
                "catalysts": [{"name": "Axe", "floor": 4}],
            },
        ),
    ],
)
def test_a_sheet_is_the_same_on_another_tray(tray, gm, table, game, fields):
    for each in (table, tray.table):
        do(each, "switch", game=game)
    number = sheet(table, "Ada", **fields)
    reply = gm.post("/sheets/import", data=export_sheet(table, GM, number)[1])
    assert reply.status_code == 201
    assert reply.json == {"sheet": number, "name": "Ada", "saved": True, "sheets": [number], "unread": []}
    assert tray.table.state().sheets[number] == table.state().sheets[number]


def test_the_manuals_example(table):
    manual = (Path(__file__).parents[2] / "docs/character-files.md").read_text("utf-8")
    found = carried(table, manual.split("```")[1].removeprefix("json"))
    assert [weapon["name"] for weapon in found["weapons"]] == ["Pistol", "Cane"]


def test_life_does_not_follow_the_other_campaigns_house_rule(table):
    do(table, "switch", game="carbon")
    _, content = export_sheet(table, GM, sheet(table, "Ada"))
    do(table, "scene", rules={"default_lp": 30})
    assert carried(table, content)["most_life"] == 16
    assert carried(table, '{"name": "Bo"}')["most_life"] == 30


@pytest.mark.parametrize(
    ("clean", "edited"),
    [
        ('"3D+1"', '" 3d + 1 "'),
        ('"hero_points": 4', '"Hero Points": " +4"'),
        ('"hero_points": 4', '"heroPoints": 4.0'),
        ('"marksmanship"', '"Marksmanship "'),
        ('"wounded"', '"Wounded"'),
        ('"carbon-grey"', '"Carbon Grey"'),
        ('"version": 1', '"Version": "1"'),
        ("true", '"Yes"'),
        ('[\n    "1D"\n  ]', '"1d"'),
        ('"1D"\n', '"1D", ""\n'),
        ('"damage"', '"Damage"'),
        ('"kind": "character"', '"kind": "", "vehicle": null, "id": 77, "operator": 3'),
        ('"format": "wild-tray-character",\n  "version": 1,\n  "game": "carbon-grey",', ""),
        ("\n", "\r\n"),
    ],
)
def test_a_file_edited_by_hand_imports_alike(table, clean, edited):
    assert clean in SAMPLE
    assert carried(table, SAMPLE.replace(clean, edited)) == carried(table, SAMPLE)


def test_a_defence_may_be_named_as_a_stat_block_names_it(table):
    found = carried(table, '{"name": "Ada", "printed_defences": {"Readied": 12}}')
    assert found["printed_defences"] == {"ready": 12}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_notepad_saves_it(table, encoding):
    assert carried(table, SAMPLE.encode(encoding)) == carried(table, SAMPLE)


@pytest.mark.parametrize(
    ("clean", "edited", "words"),
    [
        ('"3D+1"', '"3 dice"', "DEX: '3 dice'"),
        ('"3D+1"', "3", "codes.dex: 3 is not text"),
        ('"hero_points": 4', '"hero_points": "many"', "hero_points: 'many' is not a whole number"),
        ('"hero_points": 4', '"hero_points": 4.5', "hero_points: 4.5 is not a whole number"),
        ('"hero_points": 4', '"hero_points": 99999999', "Hero Points: 99999999 is too high"),
        ('"hero_points": 4', '"hero_points": 4, "Hero points": 5', "'Hero points' is given twice"),
        ('"armour"', '"armor"', "'armor'. Did you mean armour?"),
        ('"damage"', '"damge"', "weapons[0]: there is no field 'damge'. Did you mean damage?"),
        ('"damage": "4D",', "", ": the damage is missing"),
        ('"wounded"', '"a bit poorly"', "injury: it cannot be 'a bit poorly'. Use one of: "),
        ('"marksmanship"', '"marksmanshp"', "marksmanshp"),
        ('"per": "3D"', '"per": "3D", "perception": "5D"', "given twice"),
        ('"name": "Zoë Marsh",', "", "needs a name"),
        ('"version": 1', '"version": 2, "mounts": []', "newer Wild Tray"),
        ('"carbon-grey"', '"carbon"', "Switch to Carbon,"),
        ("wild-tray-character", "wild-tray-backup", "format: "),
        ("true", "true,", "Remove the comma"),
        ('"wounded"', "“wounded”", 'Line 31 is not JSON, at `"injury": “wounded”,`'),
        ('"prone"', '// lying down\n"prone"', "JSON has no comments"),
        ("Owes", "\\ud800", "not UTF-8"),
        (SAMPLE, f"```json\n{SAMPLE}```", "backticks"),
        (SAMPLE, " ", "empty"),
        (SAMPLE, f"[{SAMPLE}, 3]", "Item 2: A file holds characters"),
        (SAMPLE, "[" * 90_000, "nests too deeply"),
        (SAMPLE, " " * (MOST_BYTES + 1), "over 1,000 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_and_nothing_is_imported(table, clean, edited, words):
    assert clean in SAMPLE
    with pytest.raises(TrayError) as refusal:
        carried(table, SAMPLE.replace(clean, edited))
    assert words in str(refusal.value)
    assert (table.state().sheets, table.state().log) == ({}, ())


def test_a_character_comes_home_over_its_old_sheet(tray, gm, table):
    old = {"codes": {"str": "4D", "dex": "1D"}, "fatigue": 2, "dice": "Blue set", "armour": ["2D"]}
    number = sheet(tray.table, "Zoë", **old)
    before = tray.table.state().sheets
    assert gm.post(f"/sheets/import?over={number}", data=SAMPLE).json["sheet"] == number
    assert gm.get(f"/sheets/{number}/export").json == carried(table, SAMPLE)
    assert tray.table.state().sheets[number].dice == "Blue set"
    gm.do("undo")
    assert tray.table.state().sheets == before
    assert gm.post("/sheets/import?over=99", data=SAMPLE).status_code == 404


def test_players_get_no_notes_and_no_npc(tray, gm, player, ada):
    gm.do("edit", sheet=ada, set={"notes": "Is the traitor."})
    hidden, met = sheet(tray.table, "Spy", kind="npc"), sheet(tray.table, "Guard", kind="npc", seen=True)
    assert gm.get(f"/sheets/{ada}/export").json == player.get(f"/sheets/{ada}/export").json | {
        "notes": "Is the traitor."
    }
    assert "notes" not in player.get(f"/sheets/{ada}/export").json
    assert [player.get(f"/sheets/{each}/export").status_code for each in (hidden, 99, met)] == [404, 404, 403]
    assert player.post("/sheets/import", data=SAMPLE).status_code == 403


ODDITIES = [
    None,
    True,
    -1,
    0,
    10**30,
    1e999,
    0.5,
    "",
    "x" * 300,
    "\0",
    "200D",
    "lucky",
    [],
    [[]],
    [1, "a"],
    {},
    {"": {}},
]
FIELDS = [
    "vehicle",
    "modifiers",
    "powers",
    "talents",
    "catalysts",
    "used",
    "continuous",
    "scale",
    "properties",
    "kind",
]


def mutated(value, chance):
    if chance.random() < 0.04:
        return chance.choice(ODDITIES)
    if isinstance(value, dict):
        added = {chance.choice(FIELDS): chance.choice(ODDITIES)} if chance.random() < 0.15 else {}
        return {key: mutated(each, chance) for key, each in value.items() if chance.random() > 0.03} | added
    return [mutated(each, chance) for each in value] if isinstance(value, list) else value


def test_fuzzed_files_import_whole_or_get_a_message(table):
    chance, imported = random.Random(9), 0
    for number in range(1500):
        content = bytearray(json.dumps(mutated(json.loads(SAMPLE), chance)).encode())
        if number % 3 == 0:
            at = chance.randrange(len(content))
            content[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
        try:
            once = carried(table, bytes(content))
        except TrayError as error:
            assert len(str(error).encode()) < 900 and "\n" not in str(error)
            assert not table.state().sheets
            continue
        imported += 1
        assert carried(table, json.dumps(once)) == once
        table.view(PUBLIC)
        do(table, "undo")
        do(table, "undo")
    assert 100 < imported < 1400

"""Whatever is typed into any field, a refusal names no type and no field as the code spells it."""

import re

import pytest

from tests.records.playing import do, sheet
from tray.errors import TrayError
from tray.table.seat import GM

JARGON = re.compile(
    r"\b(int|(?<!per, )str|float|bool|null|None|True|False|array|object|dict|enum|tuple)\b"
    r"|Expected|Invalid|Object"
    r"|\w_\w|[`$\[]|^[a-z]|cannot be used here"
)
QUOTED = re.compile(r"(?<= )'\S*'")
WRONG = ("lots", "2.5", "x" * 5000, -(10**7), 10**7, 1000, -1, True, ["lots"], ["x"] * 300, {"lots": "lots"})
ARMED = {
    "carbon-grey": {
        "weapons": [{"name": "Pistol", "damage": "4D"}],
        "modifiers": [{"name": "Keen", "effect": "dice"}],
        "vehicle": {"spd": "2D"},
    },
    "carbon": {"catalysts": [{"name": "Knife", "floor": 3}]},
    "classic-d6": {"skills": ["Dodge 3D"], "weapons": ["Blaster 4D"]},
}


def paths(written, path=()):
    """Of each field, and of those within its items."""
    for name, value in written.items():
        yield (*path, name)
        if isinstance(value, dict):
            yield from paths(value, (*path, name))


def nested(path, value):
    return {path[0]: nested(path[1:], value)} if path else value


def commands(table, who):
    view, form = table.view(GM), table.games.form
    written = form.written(table.state().sheets[who])
    for wrong in WRONG:
        for name in form.written(table.state().game.label()):
            yield "label", {"set": {"who": who, name: wrong}}
        for name in view.campaign.scene:
            yield "scene", {"set": {name: wrong}}
        for rule in table.rulebook().settings if not isinstance(wrong, dict) else ():
            yield "scene", {"rules": nested(rule.path, wrong)}
        for path in paths(written):
            yield "edit", {"sheet": who, "set": nested(path, wrong)}
        for field, items in written.items():
            for name in items[0] if isinstance(items, list) and items and isinstance(items[0], dict) else ():
                yield "edit_item", {"sheet": who, "field": field, "index": 0, "set": {name: wrong}}


@pytest.mark.parametrize("game", ARMED)
def test_no_refusal_names_a_type_or_a_field(tray, game):
    table, refusals = tray.table, set()
    do(table, "switch", game=game)
    for command, fields in commands(table, sheet(table, "Ada", **ARMED[game])):
        try:
            if do(table, command, **fields).changes:
                do(table, "undo")
        except TrayError as error:
            refusals.add(str(error))
    assert len(refusals) > 500
    assert [text for text in refusals if JARGON.search(QUOTED.sub("", text)) or len(text) > 400] == []


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ({"do": "label", "set": {"dn": "hard"}}, "DN: 'hard' is not a whole number. Write one, such as 3."),
        (
            {"do": "edit", "sheet": 1, "set": {"hero_points": 10**7}},
            "Hero Points: 10000000 is too high. Use at most 1,000,000.",
        ),
        (
            {"do": "edit", "sheet": 1, "set": {"ammunition": {"Pistol": "-2"}}},
            "Rounds left, Pistol: '-2' is too low. Use at least 0.",
        ),
        (
            {"do": "edit_item", "sheet": 1, "field": "weapons", "index": 0, "set": {"ranges_m": ["5", "9"]}},
            "Pistol, ranges in metres: that takes 3 values. Give all 3, and no more.",
        ),
        (
            {"do": "scene", "rules": {"max_rerolls": "a few"}},
            "Most Hero Point rerolls of one roll: 'a few' is not a whole number. Write one, such as 3. "
            "Left empty, there is no limit.",
        ),
        ({"do": "scene", "name": "x" * 81}, "Name: that is too long. Use at most 80 characters."),
        ({"do": "throw", "faces": [2, 7]}, "Faces: 7 is too high. Use at most 6."),
    ],
)
def test_a_refusal_says_where_what_and_the_remedy(tray, gm, command, message):
    sheet(tray.table, "Ada", **ARMED["carbon-grey"])
    assert gm.post("/commands", command).json["error"] == message


@pytest.mark.parametrize("typed", ["None", " none ", "No limit", "unlimited", None])
def test_none_in_the_house_rules_means_no_limit(tray, typed):
    do(tray.table, "scene", rules={"max_rerolls": "2"})
    assert do(tray.table, "scene", rules={"max_rerolls": typed}).text.endswith(": No limit")
    assert tray.table.state().campaign.rules == {}


def test_a_spreadsheets_fault_is_named_as_on_the_page(gm):
    answer = gm.post("/sheets/import", data="Name,HP\nAda,many").json
    assert answer["error"] == "Row 2: Hero Points: 'many' is not a whole number. Write one, such as 3."

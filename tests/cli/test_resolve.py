import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tray.app.games import GAMES
from tray.cli.main import main

CHECK = {"code": "3D+1", "faces": [3, 5], "wild": 6, "dn": 10}
CASES = {
    "carbon-grey": {
        "check": (CHECK, {"total": 15, "degree": "ordinary_success", "wild": "advantage"}),
        "two_wild": ({"code": "4D", "faces": [2, 2], "wilds": [5, 1], "dn": 10}, {"total": 10, "wild": None}),
        "pool": ({"codes": ["3D+2", "2D"], "dice_mod": -1, "actions": 2, "double": True}, {"code": "7D+1"}),
        "wild_options": (
            {"degree": "exceptional_success", "wild": "advantage"},
            {"chooser": "player", "options": ["bank", "gift"]},
        ),
        "wild_choice": (
            {"degree": "partial_success", "wild": "complication", "option": "fail"},
            {"degree": "ordinary_failure", "hero_points": 2},
        ),
        "explode": ({"total": 13, "dn": 15, "extra": [6, 2]}, {"total": 21, "hero_points": 1}),
        "opposed": ({"a": 7, "b": 7, "player": "b"}, {"winner": "b"}),
        "luck": ({"gambling": "2D", "faces": [6, 3]}, {"dice": 2, "sixes": 1}),
        "d66": ({"tens": 3, "ones": 5}, {"value": 35}),
        "table": ({"table": "build", "face": 6, "mod": -1}, {"result": "burly"}),
        "defences": ({"dex": "4D", "per": "1D+2", "wil": "2D"}, {"surprised": 3, "ready": 12, "psyche": 6}),
        "attack_dn": ({"range": "medium", "defence": 3}, {"dn": 18}),
        "injury": ({"damage": 12, "soak": 8, "exceptional": True}, {"level": "mortally_wounded"}),
        "stack": ({"current": None, "new": "stunned"}, {"level": "stunned"}),
        "death": ({"faces": [4, 2], "round": 7}, {"dead": True}),
        "trauma": ({"total": 24, "psyche": 12}, {"level": "shaken"}),
        "fatigue": ({"str": "2D+1", "levels": 3}, {"mortal": True}),
        "armour": ({"pieces": ["+2", "+2"]}, {"code": "1D+1", "penalty": 1}),
        "scale": (
            {"attacker": "vehicle", "target": "grand", "dmg": "6D", "frm": "3D+2"},
            {"dmg": "6D", "frm": "7D+1"},
        ),
        "dynamite": ({"sticks": 2}, {"code": "7D", "radius": 7}),
        "availability": ({"dn": 25, "special": True}, {"dn": 35}),
        "vehicle_defence": ({"scale": "vehicle", "frm": "5D+2", "mvr": "1D"}, {"static": -2, "mobile": -1}),
        "vehicle_damage": ({"damage": 20, "soak": 10}, {"level": "light"}),
        "durability": (
            {"base": "6D", "structure": True, "scale": "vehicle", "reinforcement": "1D"},
            {"code": "17D"},
        ),
        "corruption": ({"points": 6, "face": 5}, {"toll": True}),
        "toll": ({"points": 2, "face": 6}, {"damage": 10}),
        "creation": ({"attributes": ["3D"] * 6, "skills": ["1D"] * 7}, {"valid": True}),
        "advance": ({"type": "attribute", "from": "2D", "to": "2D+2"}, {"cost": 24}),
    },
    "carbon": {
        "action": (
            {"success": 2, "degree": 6, "floor": 3, "success_mod": 1, "degree_mod": -2},
            {"succeeded": True, "success_total": 3, "degree_total": 4, "outcome": "success"},
        ),
        "points": ({"success_points": 6, "degree_points": 1}, {"success_mod": 2, "degree_mod": -1}),
        "catalyst": ({"base": 1, "factor": 3, "degree": 2, "succeeded": True}, {"amount": 7}),
        "life": ({"lp": -6, "max": 10}, {"state": "unstable"}),
    },
    "classic-d6": {
        "check": (
            {
                "code": "3D+1",
                "faces": [2, 5],
                "wild": 6,
                "explosions": [6, 1],
                "character_dice": [[6, 2]],
                "dn": 29,
            },
            {"total": 29, "success": True},
        ),
        "wound": (
            {"preset": "star-wars", "damage": 15, "resistance": 9, "current": "wounded"},
            {"level": "severely_wounded"},
        ),
        "pool": (
            {"code": "3D+2", "actions": 2, "wound": "stunned", "fate_point": True, "gear": "+2"},
            {"code": "4D+6"},
        ),
        "opposed": ({"preset": "Mini Six", "initiator": 9, "defender": 9}, {"winner": "defender"}),
        "ladder": ({"dns": [7, 28, 40]}, {"names": ["easy", "heroic", "legendary"]}),
        "attack_dn": ({"range": "long", "defence": 8, "full": True, "cover": 3}, {"dn": 31}),
        "static": ({"code": "2D+2", "armour": 3}, {"value": 11}),
        "strength_damage": ({"code": "5D+1"}, {"code": "3D"}),
        "scale": ({"attacker": 6, "target": 2}, {"attack": 0, "defence": 4, "damage": 4, "resistance": 0}),
        "body": ({"max": 30, "left": [25, 12, -3]}, {"levels": ["unharmed", "wounded", "dead"]}),
        "advance": ({"code": "3D+2", "what": "advanced_skill"}, {"cost": 6}),
    },
}
KINDS = [(game, kind) for game in GAMES for kind in GAMES[game].resolvers]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    7,
    2.5,
    10**6,
    10**30,
    "",
    "x",
    "201D",
    "9D-999999",
    [],
    [0],
    [None],
    ["200D"] * 2,
    [[1]],
    {},
]


def line(given=CHECK, kind="check", game="carbon-grey", **more):
    return json.dumps({"game": game, "kind": kind, "given": given, **more}).encode() + b"\n"


def run(data):
    result = CliRunner().invoke(main, ["resolve"], input=data, catch_exceptions=False)
    answers = [json.loads(each) for each in result.stdout.splitlines() if not each.startswith("Error:")]
    assert result.exit_code == any("error" in answer for answer in answers)
    return answers


def picked(answer, expected):
    """As JSON text, in which true is not 1."""
    return json.dumps({key: answer.get(key, "missing") for key in expected})


@pytest.mark.parametrize("name", ["examples.jsonl", "classic-d6.jsonl"])
def test_every_worked_case(shared, name):
    data = (shared / "rules" / name).read_bytes()
    cases = [json.loads(each) for each in data.splitlines()]
    command = [sys.executable, "-c", "from tray.cli.main import main; main()", "resolve"]
    output = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    assert cases
    for case, answer in zip(cases, map(json.loads, output.splitlines()), strict=True):
        assert picked(answer, case["expect"]) == json.dumps(case["expect"]), case["id"]


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_every_kind(game, kind):
    given, expected = CASES[game][kind]
    (answer,) = run(line(given, kind, game))
    assert picked(answer, expected) == json.dumps(expected)


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_any_value_in_any_place_gets_one_answer_and_no_traceback(game, kind):
    given, _ = CASES[game][kind]
    lines = [line(given | {key: value}, kind, game) for key in given for value in ODD_VALUES]
    assert len(run(b"".join(lines))) == len(lines)


def test_an_answer_carries_its_working_and_its_choice():
    (answer,) = run(line(id="first"))
    assert (answer["id"], answer["working"]) == ("first", "3 + 5 + Wild 6 + 1 = 15 against DN 10")
    assert [option["id"] for option in answer["choice"]["options"]] == ["upgrade", "bank", "gift"]


def test_a_check_with_no_dice_throws_the_wild_die_alone():
    (answer,) = run(line({"code": "+2", "faces": [], "wild": 4, "dn": 5}))
    assert answer["working"] == "Wild 4 = 4 against DN 5"


def test_input_as_people_save_and_type_it():
    untidy = line({"Code": " 3d6 + 1", "faces": ["3", 5.0], "wild": "6", "DN": 10}, "Check", "Carbon Grey")
    assert run(b"\xef\xbb\xbf" + untidy.replace(b"\n", b"\r\n\r\n") + line().strip()) == run(line()) * 2
    assert run(line({"range": "Point blank", "defence": 3}, "attack-dn")) == [{"dn": 8}]


def test_house_rules_hold_for_their_line_only():
    banked = CHECK | {"option": "bank"}
    answers = run(line(banked, house={"wild_hp": {"bank": 5}}) + line(banked))
    assert [answer["hero_points"] for answer in answers] == [5, 2]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"3D+1\n", "Write one object a line"),
        (b"[]\n", "Expected `object`"),
        (b'{"game": "carbon", "kind": "life"}\n', "`given`"),
        (b'{"game": "caf\xe9"}\n', "UTF-8"),
        (b'{"given": ' + b"[" * 30_000 + b"\n", "Write one object a line"),
        (b" " * 200_000 + line(), "longer than 65,536 bytes"),
        (b'{"id": ' + b"9" * 9000 + b"}\n", "Write one object a line"),
        (line(game="chess"), "carbon-grey, carbon"),
        (line(game="carbon"), "action, points, catalyst, life"),
        (line({"code": "3D"}), "missing required field `faces`"),
        (line(CHECK | {"dm": 10}), "'dm'"),
        (line(CHECK | {"code": "many"}), "'many' is not a die code"),
        (line(CHECK | {"faces": [3, 7]}), "cannot show 7"),
        (line(CHECK | {"faces": [3, 2.5]}), "faces[1]"),
        (line(CHECK | {"wild": True}), "wild"),
        (line(CHECK | {"faces": [3]}), "but 2 were thrown"),
        (line({"codes": ["150D", "51D"]}, "pool"), "at most 200 dice"),
        (line({"range": "far", "defence": 3}, "attack_dn"), "point_blank, short, medium, long"),
        (line({"damage": -4, "soak": 3}, "injury"), "damage"),
        (line({"total": 15, "dn": 15, "extra": [2]}, "explode"), "Only a failure"),
        (line(CHECK | {"faces": [3]}, game="classic-d6"), "3D+1 is not 2 dice"),
        (line(CHECK | {"wild": 5, "explosions": [2]}, game="classic-d6"), "Only a 6 is thrown again"),
        (line(CHECK | {"preset": "paranoia"}, game="classic-d6"), "opend6, star-wars, mini-six"),
        (line(house={"carry_pip": False}), "'carry_pip'"),
        (line(house={"wild_hp": {"bnak": 1}}), "'bnak'"),
        (line(house={"wild_hp": {"bank": -1}}), "at least 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_names_its_fault_and_the_rest_go_on(data, cause):
    before, bad, after = run(line() + data + line())
    assert cause in bad["error"]
    assert (bad["line"], before["total"], after["total"]) == (2, 15, 15)

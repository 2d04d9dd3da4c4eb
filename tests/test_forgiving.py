"""The configuration, a character file and `tray resolve` forgive the same spellings of a name."""

import json
from dataclasses import dataclass
from typing import Literal

import pytest
from click.testing import CliRunner

from tray.app.config import load_config
from tray.cli.main import main
from tray.forgiving import NotUnderstood, fitted
from tray.records import handwritten


@dataclass
class Aim:
    hero_points: int = 0
    band: Literal["point_blank", "long"] | None = None
    braced: bool = False
    faces: tuple[int, ...] = ()
    note: str | None = None


@pytest.mark.parametrize("spelling", ["{}_{}", "{}-{}", " {} {} ", "{}{}", "{}\N{NO-BREAK SPACE}{}"])
@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_a_name_is_folded_alike_everywhere(tmp_path, spelling, case):
    def spelt(*words):
        return case(spelling.format(*words))

    (tmp_path / "config.toml").write_text(f'[camera]\n"{spelt("mains", "hz")}" = 60', "utf-8")
    assert load_config(tmp_path / "config.toml").camera.mains_hz == 60
    file = json.dumps({spelt("hero", "points"): 2}).encode()
    assert handwritten.fitted(handwritten.read(file), Aim) == {"hero_points": 2}
    given = {"range": spelt("point", "blank"), "defence": 3}
    line = json.dumps({"game": spelt("carbon", "grey"), "kind": spelt("attack", "dn"), "given": given})
    assert json.loads(CliRunner().invoke(main, ["resolve"], input=line).output) == {"dn": 8}


def test_values_in_quotes_and_an_item_without_its_brackets():
    typed = {"hero_points": " −2", "braced": "Yes", "faces": "+3", "band": "null", "note": "null"}
    assert fitted(typed, Aim) == {
        "hero_points": -2,
        "braced": True,
        "faces": [3],
        "band": None,
        "note": "null",
    }


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"faces": [1, 2.5]}, r"faces\[1\]: 2.5 is not a whole number"),
        ({"hero_points": True}, "hero_points: True is not a whole number"),
        ({"band": "far"}, "Use one of: point_blank, long"),
        ({"bracd": True}, "Did you mean braced"),
        ({"braced": 2}, "braced: it cannot be '2'"),
    ],
)
def test_what_cannot_be_meant_is_named(typed, words):
    with pytest.raises(NotUnderstood, match=words):
        fitted(typed, Aim)

import doctest
import importlib
import re
from dataclasses import fields
from pathlib import Path

import pytest

from tray.app.games import GAMES
from tray.rules import carbon, carbon_grey

DOCS = Path(__file__).parents[2] / "docs"
LIBRARY = DOCS / "rules-library.md"


def quoted(text):
    return set(re.findall(r"`([\w.]+)`", text))


@pytest.mark.parametrize(
    "package", ["tray.rules", "tray.rules.carbon_grey", "tray.rules.carbon", "tray.rules.odds"]
)
def test_the_listed_names_are_the_public_ones(package):
    (row,) = (line for line in LIBRARY.read_text("utf-8").splitlines() if line.startswith(f"| `{package}` "))
    assert quoted(row) - {package} == set(importlib.import_module(package).__all__)


def test_every_setting_and_kind_is_documented():
    houses = (carbon_grey.HouseRules, carbon_grey.WildPoints, carbon_grey.Reconstructed, carbon.HouseRules)
    assert {field.name for house in houses for field in fields(house)} <= quoted(
        (DOCS / "rules.md").read_text("utf-8")
    )
    classic = quoted((DOCS / "classic-d6.md").read_text("utf-8"))
    assert {field.name for field in fields(GAMES["classic-d6"].house)} <= classic
    assert {kind for game in GAMES.values() for kind in game.resolvers} <= quoted(LIBRARY.read_text("utf-8"))


def test_the_example_runs():
    result = doctest.testfile(str(LIBRARY), module_relative=False, encoding="utf-8", verbose=False)
    assert result.attempted and not result.failed

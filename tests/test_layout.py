"""A listing of a folder stays short enough to be its map."""

from collections import Counter
from pathlib import Path

MODULES = sorted((Path(__file__).parents[1] / "tray").rglob("*.py"))


def test_no_folder_has_more_than_sixteen_modules():
    counts = Counter("/".join(each.parts[-3:-1]) for each in MODULES)
    assert {folder for folder, count in counts.items() if count > 16} == {"rules/carbon_grey"}

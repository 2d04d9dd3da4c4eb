"""A listing of a folder stays short enough to be its map."""

import re
from collections import Counter
from pathlib import Path

MODULES = sorted((Path(__file__).parents[1] / "tray").rglob("*.py"))


def test_no_folder_has_more_than_sixteen_modules():
    counts = Counter("/".join(each.parts[-3:-1]) for each in MODULES)
    assert {folder for folder, count in counts.items() if count > 16} == {"rules/carbon_grey"}


def test_no_class_name_means_two_things():
    counts = Counter(
        name for each in MODULES for name in re.findall(r"^class ([A-Z]\w*)", each.read_text(), re.M)
    )
    # Each of these is published twice, as a Python name or in the OpenAPI document, and so must stay.
    published = {"Action", "HouseRules", "Outcome", "Sheet", "Step", "TurnOrder"}
    assert {name for name, count in counts.items() if count > 1} == published

"""The comparisons that hold the promises let additions through, and catch each kind of loss."""

import copy

import pytest

from tests.promises import surface
from tests.promises.containment import lost
from tests.promises.replay import released
from tests.promises.schemas import lost_from_api

GONE = object()
OLD = released("surface")
ROLL = {
    "total": 7,
    "dn": None,
    "sure": True,
    "at": "2026-03-01T12:00:00+01:00",
    "title": "Stealth",
    "label": {"title": "The gate"},
    "notes": ["Set the DN"],
    "dice": [{"face": 3}, {"face": 4}],
    "actions": [{"id": "repeat", "label": "Again", "command": {"do": "repeat", "roll": 1}}],
}


def changed(document, path, value):
    document = inner = copy.deepcopy(document)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("|"))
    for step in steps:
        inner = inner[step]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "kept"),
    [
        ("held", True, True),
        ("title", "Sneaking", True),
        ("notes", ["A", "B"], True),
        ("actions", [], True),
        ("actions|0", {"id": "undo", "label": "Undo", "command": {"do": "undo"}}, True),
        ("total", 8, False),
        ("total", "7", False),
        ("sure", 1, False),
        ("dn", 10, False),
        ("dn", GONE, False),
        ("at", "2026-03-01T12:00:01+01:00", False),
        ("title", "", False),
        ("title", None, False),
        ("notes", [1], False),
        ("label|title", "A gate", False),
        ("dice|1", GONE, False),
        ("dice|1|face", 5, False),
        ("actions|0|label", GONE, False),
    ],
)
def test_answers(path, value, kept):
    assert (not lost(ROLL, changed(ROLL, path, value))) == kept


@pytest.mark.parametrize(
    ("path", "value", "kept"),
    [
        ("components|schemas|Label|properties|mood", {"type": "string"}, True),
        ("components|schemas|Label|properties|secrecy|enum", ["open", "dn", "all", "some"], True),
        ("components|schemas|Label|properties|secrecy|enum", ["open", "all"], False),
        ("components|schemas|Label|properties|title|maxLength", 10, False),
        ("components|schemas|Sheet|properties|life", GONE, False),
        ("components|schemas|Weapon|properties|skill|type", "integer", False),
        ("components|schemas|Undo|required", ["do", "entry"], False),
        ("components|schemas|RollView|required", ["id"], False),
        ("components|schemas|Rung", GONE, False),
        ("paths|/seat|delete", GONE, False),
        ("paths|/rolls|get|parameters|0", GONE, False),
        ("paths|/commands|post|requestBody|content|application/json|schema|anyOf|3", GONE, False),
    ],
)
def test_the_openapi_document(path, value, kept):
    assert (not lost_from_api(OLD["openapi"], changed(OLD["openapi"], path, value))) == kept


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("seat", GONE),
        ("serve|--port", GONE),
        ("serve|--port|required", True),
        ("serve|--config|variable", None),
        ("export|--format|choices", ["csv"]),
    ],
)
def test_flags(path, value):
    assert len(surface.lost_flags(OLD["flags"], changed(OLD["flags"], path, value))) == 1


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("tray.rules.label", GONE),
        ("tray.rules.RulesError|has", ["TrayError"]),
        ("tray.rules.carbon_grey.Outcome|has", []),
        ("tray.rules.carbon_grey.d66|calls||0|name", "first"),
        ("tray.rules.carbon_grey.d66|calls||1|kind", "KEYWORD_ONLY"),
        ("tray.rules.carbon.Catalyst|calls||2|default", 9),
        ("tray.rules.carbon.Catalyst|calls||2|required", True),
        ("tray.rules.carbon.Catalyst|calls|amount", GONE),
    ],
)
def test_python_names(path, value):
    assert surface.lost_names(OLD["python"], changed(OLD["python"], path, value))

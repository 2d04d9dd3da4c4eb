"""The release's commands are still accepted, and their answers keep every field."""

import re

import pytest

from tests.promises.corrections import corrected
from tests.promises.differences import by_the_book
from tests.promises.replay import released, replay
from tests.promises.starting import started

SCRIPT = released("script")
# Scenes whose values may differ, and why. Their fields and types still may not. A corrected rule belongs
# in corrections.py.
INEXACT = {"generated_dice": "the faces are random", "a_photo": "the nets place the dice"}


@pytest.mark.parametrize("scene", SCRIPT)
def test_on_an_empty_tray(tmp_path, scene):
    with started(tmp_path) as url:
        replay(url, by_the_book(scene, corrected(SCRIPT[scene])), exact=scene not in INEXACT)


def test_the_samples_use_every_route_command_field_and_kind_of_the_release():
    stored, document = released("stored"), released("surface")["openapi"]
    scenes = (*SCRIPT.values(), *stored["scenes"].values(), stored["restored"])
    exchanges = [each for scene in scenes for each in scene]
    asked = {f"{each['request']['method']} {each['request']['path'].split('?')[0]}" for each in exchanges}
    routes = [f"{method.upper()} {path}" for path, methods in document["paths"].items() for method in methods]
    unused = [
        route for route in routes if not any(re.fullmatch(re.sub("{.*?}", ".+", route), a) for a in asked)
    ]
    assert unused == ["GET /events"]  # It has a test of its own.

    schemas = document["components"]["schemas"]
    done = [each for scene in SCRIPT.values() for each in scene if each["status"] == 200]
    done = [each for each in done if each["request"]["path"] == "/commands"]
    commands = [each["request"]["body"] for each in done]
    taps = document["paths"]["/commands"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    for do, reference in taps["discriminator"]["mapping"].items():
        used = {field for each in commands if each["do"] == do for field in each}
        assert used == schemas[reference.split("/")[-1]]["properties"].keys()
    for do, schema in (("label", "Label"), ("edit", "Sheet")):
        used = {field for each in commands if each["do"] == do for field in each["set"]}
        assert used == schemas[schema]["properties"].keys() - {"id", "campaign"}

    rolls = [each["answer"]["roll"] for each in done if each["answer"]["roll"]]
    kinds = {
        (roll["game"], option["value"])
        for roll in rolls
        for picker in roll["pickers"]
        if picker["field"] == "kind"
        for option in picker["options"]
    }
    sent = [each for scene in SCRIPT.values() for each in scene]
    for sample in (sent, stored["scenes"]["it_is_all_there"]):
        listed = [each["answer"] for each in sample if each["request"]["path"].startswith("/rolls?")]
        assert {(roll["game"], roll["kind"]) for each in listed for roll in each["rolls"]} == kinds

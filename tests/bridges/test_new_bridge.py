"""A bridge that the tray has never heard of gets routes, storage, a queue and a place in the view."""

import pytest

from tests.bridges.logbook import LogbookBridge
from tests.server.device import Device
from tests.server.wire import until
from tray.app.wiring import BRIDGES, running


def with_a_logbook(folder):
    return running(folder, bridge_kinds=(*BRIDGES, LogbookBridge))


@pytest.fixture
def tray(tmp_path):
    with with_a_logbook(tmp_path / "game") as tray:
        yield tray


def test_it_is_set_up_tested_sent_public_rolls_and_forgotten(tray, gm, stranger, tmp_path):
    book = tmp_path / "later" / "book.txt"
    assert gm.post("/bridges/logbook/test").status_code == 409
    assert stranger.send("PUT", "/bridges/logbook", {"file": str(book)}).status_code == 401
    assert gm.send("PUT", "/bridges/logbook", {"file": 3}).status_code == 400
    assert gm.send("PUT", "/bridges/logbook", {"file": str(book)}).json["logbook"]["file"] == str(book)
    gm.throw(2, wild=3)
    until(lambda: "cannot be written" in gm.view["bridges"]["logbook"]["progress"]["problem"])
    book.parent.mkdir()
    gm.do("label", set={"secrecy": "all"})
    gm.throw(4, wild=4)
    assert tray.bridges.catch_up()
    assert gm.post("/bridges/logbook/test").status_code == 202
    assert tray.bridges.catch_up()
    assert book.read_text() == "Roll 1: 5\nTest\n"
    assert gm.delete("/bridges/logbook").status_code == 204
    state = gm.get("/bridges").json["logbook"]
    assert (state["progress"]["state"], state["file"]) == ("off", "")


def test_its_settings_outlast_a_restart(tmp_path):
    with with_a_logbook(tmp_path) as tray:
        token = tray.seats.claim().token
        Device(tray, token).send("PUT", "/bridges/logbook", {"file": str(tmp_path / "book.txt")})
    with with_a_logbook(tmp_path) as tray:
        Device(tray, token).throw(2, wild=2)
        assert tray.bridges.catch_up()
    assert (tmp_path / "book.txt").read_text() == "Roll 1: 4\n"


def test_the_openapi_document_describes_it(stranger):
    document = stranger.get("/openapi.json").json
    route = document["paths"]["/bridges/logbook"]["put"]
    assert (route["operationId"], route["summary"]) == ("set_logbook", LogbookBridge.__doc__)
    assert "LogbookSettings" in str(route["requestBody"])
    assert "LogbookState" in str(document["components"]["schemas"]["BridgesState"]["properties"]["logbook"])

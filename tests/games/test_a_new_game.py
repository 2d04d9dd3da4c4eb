"""A game that the tray has never heard of is played over HTTP."""

from contextlib import contextmanager

import pytest

from tests.games.tug import TUG
from tests.promises.starting import started
from tests.server.wire import ask
from tray.app.games import GAMES
from tray.table.games import Games

WITH_TUG = Games(*GAMES.values(), TUG, form=GAMES.form, upgrade=GAMES.upgrade)


class Client:
    def __init__(self, url, token):
        self.url, self.token = url, token or ask(url, "POST", "/seat", {})[1]["token"]

    def send(self, method, path, body=None, status=200):
        got, content = ask(self.url, method, path, body, token=self.token)
        assert got == status, content
        return content

    def do(self, do, status=200, **fields):
        return self.send("POST", "/commands", {"do": do, **fields}, status)

    def throw(self, *faces):
        return self.send("POST", "/throws", {"faces": faces}, 201)

    def view(self, query=""):
        return self.send("GET", f"/view{query}")


@contextmanager
def tray_on(folder, token=None):
    with started(folder, games=WITH_TUG) as url:
        yield Client(url, token)


@pytest.fixture
def gm(tmp_path):
    with tray_on(tmp_path / "data") as gm:
        [switch] = [each for each in gm.view()["games"] if each["label"] == "Tug of war"]
        gm.do(**switch["command"])
        gm.do("edit", set={"name": "Ox", "brawn": 2})
        yield gm


def test_its_rolls_lead_on_change_its_sheets_and_are_undone(gm):
    assert [each["field"] for each in gm.view()["pickers"]] == ["who", "rope", "secrecy"]
    gm.do("label", set={"who": 1, "rope": 8})
    assert (gm.throw(2, 3)["headline"], gm.view()["next"]["dn"]) == ("Slip", 7)
    assert gm.throw(3, 3)["headline"] == "Heave"
    view = gm.view()
    assert (view["campaign"]["scene"], view["sheets"][0]["sheet"]["blisters"]) == ({"metres": 1}, 1)
    gm.do("undo")
    assert gm.view()["campaign"]["scene"] == {"metres": 0}
    assert gm.send("GET", "/history?outcome=failure")["count"] == 1


def test_its_own_fields_are_checked_and_described(gm):
    assert "no field 'life'" in gm.do("edit", 400, sheet=1, set={"life": 3})["error"]
    gm.do("scene", set={"metres": 4}, rules={"dice": 3})
    assert (gm.view()["campaign"]["scene"], gm.throw(6, 6)["need"]["dice"]) == ({"metres": 4}, 1)
    schemas = gm.send("GET", "/openapi.json")["components"]["schemas"]
    assert ("tug" in schemas["GameName"]["enum"], "brawn" in schemas["Sheet"]["properties"]) == (True, True)


def test_its_fields_are_hidden_with_the_dn_unless_it_says_otherwise(gm):
    gm.do("label", set={"who": 1, "rope": 8, "secrecy": "dn"})
    gm.throw(2, 3)
    [seen] = gm.view("?as=public")["rolls"]
    assert (seen["total"], seen["dn"], seen["label"]["rope"], seen["headline"]) == (7, None, None, "")


def test_it_is_kept_and_its_sheets_travel(tmp_path):
    with tray_on(tmp_path) as gm:
        gm.do("switch", game="tug")
        gm.do("edit", set={"name": "Ox", "brawn": 2})
        gm.throw(4, 4)
    with tray_on(tmp_path, gm.token) as gm:
        file = gm.send("GET", "/sheets/1/export")
        gm.send("POST", "/sheets/import", file | {"name": "Yak"}, 201)
        view = gm.view()
    assert [(each["name"], each["sheet"]["brawn"]) for each in view["sheets"]] == [("Ox", 2), ("Yak", 2)]
    assert (file["game"], view["rolls"][0]["total"]) == ("tug", 8)

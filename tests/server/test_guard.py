import http.client
import json
import socket

import pytest

from tests.server.device import Device
from tests.server.wire import API, ask, connect
from tray.app.config import Config, ServerSettings
from tray.app.wiring import running
from tray.server.errors import TooFast
from tray.server.guard import AllowedHosts, RateLimit
from tray.table.model.errors import Forbidden

OWN = socket.gethostname().split(".")[0]


@pytest.mark.parametrize(
    "host",
    [
        "localhost",
        "LOCALHOST:80",
        "192.0.2.7:8080",
        "[::1]:8080",
        OWN,
        f"{OWN}.local.:8080",
        "dice.lan",
        None,
    ],
)
def test_the_trays_own_names_are_allowed_but_only_from_its_own_page(host):
    hosts = AllowedHosts(["Dice.lan"])
    hosts.check(host, host and f"http://{host}")
    with pytest.raises(Forbidden, match="other sites"):
        hosts.check(host, "http://site.example")


@pytest.mark.parametrize(
    "host",
    [
        "tray.example",
        "localhost.example",
        "127.0.0.1.example",
        f"{OWN}.example",
        "a@localhost",
        "[x]",
        "localhost:x",
    ],
)
def test_other_names_are_refused(host):
    with pytest.raises(Forbidden, match="names"):
        AllowedHosts(["dice.lan"]).check(host, None)


def test_the_host_check_covers_the_page_and_heeds_the_configuration():
    with running(None, config=Config(server=ServerSettings(names=("dice.lan",)))) as tray:
        client = tray.app.test_client()
        for path in ("/", f"{API}/health", "/nothing"):
            assert client.get(path, headers={"Host": "tray.example"}).status_code == 403
        assert client.get("/", headers={"Host": "dice.lan:8080"}).status_code == 200


@pytest.mark.parametrize(
    "origin", ["http://site.example", "null", "http://localhost:9", "http://localhost.example", ""]
)
def test_another_site_can_neither_claim_the_seat_nor_use_it(tray, stranger, origin):
    assert stranger.post("/seat", {}, headers={"Origin": origin}).status_code == 403
    assert stranger.post("/seat", {}, headers={"Origin": "http://localhost"}).status_code == 200
    assert stranger.post("/throws", {"faces": [1]}, headers={"Origin": origin}).status_code == 403
    assert stranger.view["rolls"] == []


def test_an_allowance_refills_and_is_each_devices_own():
    now = [0.0]
    allowance = RateLimit(rate=2, burst=3, seconds=lambda: now[0])

    def granted(device):
        for count in range(10):
            try:
                allowance.spend(device)
            except TooFast:
                return count
        return None

    assert granted("a") == granted("b") == 3
    now[0] = 1
    assert granted("a") == 2
    now[0] = 1000
    assert granted("a") == 3


def test_guessing_codes_is_cut_short_but_the_gm_is_never_slowed(gm, stranger):
    refused = next(r for _ in range(2000) if (r := stranger.post("/seat", {"code": "x"})).status_code != 403)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert {gm.post("/clock", {"now": "2030-01-01T20:00:00Z"}).status_code for _ in range(100)} == {204}
    assert stranger.get("/health").status_code == 200


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"{", "not JSON"),
        (b"faces=2,3", "not JSON"),
        (b'{"faces": [7]}', "Faces: 7 is too high"),
        (b'{"faces": [2.5]}', "Faces: 2.5 is not a whole number"),
        (b'{"wild": true}', "Wild: that is not a whole number"),
        (b'{"face": [1]}', "face"),
        (b"[]", "each by name"),
        (b"", "at least one die"),
        (b'{"faces": [1], "\xe9": 1}', "UTF-8"),
        (b"[" * 30 + b"]" * 30, "nests"),
        (b"[" * 100_000, "nests"),
        (b'{"faces": [1' + b"0" * 5000 + b"]}", "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_gets_its_cause_and_changes_nothing(gm, body, words):
    reply = gm.post("/throws", data=body)
    assert reply.status_code == 400
    assert words in reply.json["error"]
    assert gm.view["rolls"] == []


def test_json_is_taken_however_a_script_writes_and_sends_it(gm):
    reply = gm.post(
        "/throws", data=b'\xef\xbb\xbf{"faces": [2.0, "3"], "wild": 5}\r\n', content_type="text/plain"
    )
    assert reply.json["total"] == 10


def test_bad_addresses_get_json_too(gm):
    statuses = {"/rolls?limit=1001": 400, "/rolls?limit=x": 400, "/rolls/x": 400, "/rolls/9": 404, "/x": 404}
    for path, status in statuses.items():
        reply = gm.get(path)
        assert (reply.status_code, list(reply.json)) == (status, ["error"]), path
    assert (gm.get("/throws").status_code, "POST" in gm.get("/throws").allow) == (405, True)
    assert gm.post("/throws", {"faces": [1]}, headers={"Idempotency-Key": "k" * 201}).status_code == 400


def test_a_fault_of_ours_shows_no_traceback(tray, stranger, monkeypatch, caplog):
    monkeypatch.setattr(tray.table, "rolls", lambda *_: 1 / 0)
    reply = stranger.get("/rolls")
    assert reply.status_code == 500
    assert "Division" not in reply.text
    assert "ZeroDivisionError" in caplog.text


def test_only_the_gm_may_make_the_server_store_a_large_body(tray, token):
    link = connect(tray.url)
    link.putrequest("POST", f"{API}/photos")
    link.putheader("Content-Length", "3000000")
    link.endheaders()
    with link.getresponse() as reply:
        assert reply.status == 413
        assert "seat" in json.load(reply)["error"]
    link.close()
    assert "not a picture" in ask(tray.url, "POST", "/photos", bytes(3_000_000), token)[1]["error"]
    assert ask(tray.url, "POST", "/throws", b" " * 300_000, token)[0] == 413


def test_a_chunked_body_meets_the_same_limit(tray, token):
    link = connect(tray.url)
    link.request("POST", f"{API}/throws", iter([b" " * 100_000] * 3), {"Authorization": f"Bearer {token}"})
    assert link.getresponse().status == http.client.REQUEST_ENTITY_TOO_LARGE
    link.close()


def test_a_stale_cookie_is_merely_public(tray):
    assert (
        Device(tray).get("/view", headers={"Cookie": "tray_seat=old; =;;"}).json["seat"]["role"] == "public"
    )

import os
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.server.device import Device
from tray.app.wiring import BRIDGES, running
from tray.cli.main import main
from tray.errors import TrayError
from tray.server.app import all_routes
from tray.server.seats import INVITATION_MINUTES, MOST_SEATS, OPEN_MINUTES, Seats, ask_to_reopen
from tray.table.model.errors import Forbidden
from tray.table.seat import GM, Seat


def path_of(route):
    return re.sub(r"\{\w+\}", "1", route.path)


def test_the_first_device_to_ask_gets_the_seat_and_looking_claims_nothing(tray):
    first, second = Device(tray), Device(tray)
    assert second.view["seat"]["open"]
    reply = first.post("/seat", {"name": " Kim’s\n iPad "})
    assert reply.status_code == 200
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert "SameSite=Strict" in reply.headers["Set-Cookie"]
    (listed,) = first.view["seat"]["others"]
    assert listed.items() >= {"id": 1, "role": "gm", "sheet": None, "name": "Kim’s iPad"}.items()
    assert Device(tray, reply.json["token"]).view["seat"]["role"] == "gm"

    refused = second.post("/seat", {})
    assert refused.status_code == 409
    assert "recovery code" in refused.json["error"]
    assert second.view["seat"] == {
        "role": "public", "id": None, "sheet": None, "open": False, "others": [], "problem": ""
    }  # fmt: skip


def test_of_many_devices_that_ask_at_once_one_gets_the_seat(tray):
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(lambda _: Device(tray).post("/seat", {}).status_code, range(8))
    assert sorted(statuses) == [200] + [409] * 7


def test_every_route_that_changes_anything_needs_a_seat(stranger, player):
    for route in all_routes(BRIDGES):
        if route.method != "GET" and (route.method, route.path) != ("POST", "/seat"):
            assert route.who != "anyone", route.path
        if route.who != "anyone":
            assert stranger.send(route.method, path_of(route)).status_code == 401, route.path
        if route.who == "gm":
            assert player.send(route.method, path_of(route)).status_code == 403, route.path


@pytest.mark.parametrize("typed", [str, str.lower, lambda code: f" {code.replace('-', ' ')}\n"])
def test_the_recovery_code_gives_a_gm_seat_however_it_is_typed(tray, typed):
    code = Device(tray).post("/seat", {}).json["recovery"]
    again = Device(tray)
    assert again.post("/seat", {"code": typed(code)}).json["role"] == "gm"
    assert again.view["seat"]["role"] == "gm"


def test_letters_that_look_like_digits_count_as_them(monkeypatch):
    monkeypatch.setattr("tray.server.seats.new_code", lambda: "0011-AB10-ZZZZ")
    seats = Seats(None)
    seats.claim()
    assert seats.enter("oOlI–ab1o zzzz").role == "gm"


def test_a_wrong_or_empty_code_gives_nothing_even_while_the_seat_is_open(stranger):
    for code in ("", "-", "0000-0000-0000"):
        assert stranger.post("/seat", {"code": code}).status_code == 403


def test_a_new_recovery_code_replaces_the_old(tray):
    gm = Device(tray)
    old = gm.post("/seat", {}).json["recovery"]
    new = gm.post("/recovery").json["recovery"]
    assert Device(tray).post("/seat", {"code": old}).status_code == 403
    assert Device(tray).post("/seat", {"code": new}).status_code == 200


def test_an_invitation_works_once(tray, gm, ada):
    invitation = gm.post("/invitations", {"role": "player", "sheet": ada}).json
    assert invitation["url"] == f"{tray.url}#invite={invitation['code']}"
    assert invitation["qr"].startswith("data:image/svg+xml")
    seated = Device(tray).post("/seat", {"code": invitation["code"]}).json
    assert (seated["role"], seated["sheet"], seated["recovery"]) == ("player", ada, None)
    assert Device(tray).post("/seat", {"code": invitation["code"]}).status_code == 403


def test_an_invitation_leads_to_the_address_that_the_gm_uses(gm):
    invitation = gm.post("/invitations", {"role": "gm"}, headers={"Host": "192.0.2.7:8080"}).json
    assert invitation["url"].startswith("http://192.0.2.7:8080/#invite=")


def test_only_a_character_can_have_a_player(gm):
    guard = gm.do("edit", set={"name": "Guard", "kind": "npc"})["sheet"]
    for sheet in (None, guard, 99):
        assert gm.post("/invitations", {"role": "player", "sheet": sheet}).status_code == 400


def test_a_gm_who_opens_a_players_invitation_keeps_the_seat_and_the_invitation(tray, gm, ada):
    code = gm.post("/invitations", {"role": "player", "sheet": ada}).json["code"]
    assert gm.post("/seat", {"code": code}).status_code == 409
    assert Device(tray).post("/seat", {"code": code}).status_code == 200


def test_a_device_that_changes_seats_gives_up_the_old_one(gm, player):
    player.post("/seat", {"code": gm.post("/invitations", {"role": "gm"}).json["code"]})
    assert [seat["role"] for seat in gm.view["seat"]["others"]] == ["gm", "gm"]


def test_invitations_and_a_reopened_seat_lapse():
    now = [0.0]
    seats = Seats(None, seconds=lambda: now[0])
    code = seats.invite(GM, seats.holder(seats.claim().token))
    seats.reopen()
    now[0] = OPEN_MINUTES * 60 - 1
    assert seats.open
    now[0] = INVITATION_MINUTES * 60 + 1
    assert not seats.open
    with pytest.raises(Forbidden, match="out of date"):
        seats.enter(code)


def test_a_revoked_seat_is_a_stranger_and_its_invitations_are_void(tray, gm):
    other = Device(tray)
    other.post("/seat", {"code": gm.post("/invitations", {"role": "gm"}).json["code"]})
    spare = other.post("/invitations", {"role": "gm"}).json["code"]
    number = other.view["seat"]["id"]
    assert gm.delete(f"/seats/{number}").status_code == 204
    assert other.view["seat"]["role"] == "public"
    assert other.post("/throws", {"faces": [1]}).status_code == 401
    assert other.post("/seat", {"code": spare}).status_code == 403
    assert gm.delete(f"/seats/{number}").status_code == 404


def test_when_the_last_gm_leaves_the_seat_is_open(gm, player):
    assert gm.delete("/seat").status_code == 204
    assert player.view["seat"]["open"]


def test_seats_survive_a_restart_and_no_secret_is_stored(tmp_path):
    with running(tmp_path) as tray:
        seated = Device(tray).post("/seat", {}).json
    stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert seated["token"].encode() not in stored
    assert seated["recovery"].replace("-", "").encode() not in stored
    with running(tmp_path) as tray:
        assert Device(tray, seated["token"]).view["seat"]["role"] == "gm"
        assert Device(tray).post("/seat", {}).status_code == 409
        assert Device(tray).post("/seat", {"code": seated["recovery"]}).status_code == 200


def test_the_first_format_is_still_read(tmp_path):
    shutil.copy(Path(__file__).parent / "samples/seats-1.json", tmp_path / "seats.json")
    seats = Seats(tmp_path)
    assert seats.holder("gm-token").role == "gm"
    assert seats.holder("player-token").sheets == (3,)
    assert seats.enter("ABCD-EFGH-JKMN").role == "gm"


def test_tray_seat_reopens_a_running_tray_for_one_claim(tmp_path, tray, gm):
    result = CliRunner().invoke(main, ["seat", "--data", str(tmp_path)])
    assert result.exit_code == 0, result.output
    assert Device(tray).post("/seat", {}).status_code == 200
    assert Device(tray).post("/seat", {}).status_code == 409
    assert gm.view["seat"]["role"] == "gm"


def test_an_old_request_to_reopen_is_not_heeded(tmp_path, tray, gm):
    ask_to_reopen(tmp_path)
    assert tray.seats.open
    then = time.time() - OPEN_MINUTES * 60 - 1
    os.utime(tmp_path / "seat-is-open", (then, then))
    assert not tray.seats.open


def test_tray_seat_names_a_missing_folder(tmp_path):
    result = CliRunner().invoke(main, ["seat", "--data", str(tmp_path / "typo")])
    assert result.exit_code == 1
    assert "--data" in result.output


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b'{"holders": 3}'])
def test_a_damaged_file_opens_the_seat(tmp_path, content):
    (tmp_path / "seats.json").write_bytes(content)
    assert Seats(tmp_path).open


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / "seats.json").write_text('{"version": 2, "holders": ["of another shape"]}')
    with pytest.raises(TrayError, match="newer"):
        Seats(tmp_path)


def test_seats_work_in_memory_while_the_disk_fails(tmp_path):
    (tmp_path / "file").touch()
    seats = Seats(tmp_path / "file" / "folder")
    assert seats.holder(seats.claim().token).role == "gm"
    assert "not being saved" in seats.problem


def test_at_the_limit_the_oldest_player_makes_room():
    seats = Seats(None)
    gm = seats.holder(seats.claim().token)
    tokens = [seats.enter(seats.invite(Seat("player", 1), gm)).token for _ in range(MOST_SEATS)]
    assert len(seats.holders()) == MOST_SEATS
    assert gm in seats.holders()
    assert [bool(seats.holder(token)) for token in tokens[:2]] == [False, True]


def invite(gm, phone, sheet):
    invitation = gm.post("/invitations", {"role": "player", "sheet": sheet}).json
    token = phone.post("/seat", {"code": invitation["code"], "name": "iPhone"}).json["token"]
    phone.headers = {"Authorization": f"Bearer {token}"}
    return invitation


def test_a_phone_keeps_its_character_in_each_campaign_and_is_told_where_it_has_none(tmp_path):
    with running(tmp_path) as tray:
        gm, phone = Device(tray, token := tray.seats.claim().token), Device(tray)
        invite(gm, phone, ada := gm.do("edit", set={"name": "Ada"})["sheet"])
        gm.do("switch", game="carbon")
        unlabelled = gm.throw(1, wild=2)["id"]
        assert (phone.view["seat"]["role"], phone.view["seat"]["sheet"]) == ("player", None)
        refused = phone.post("/commands", {"do": "label", "roll": unlabelled, "set": {}})
        assert refused.status_code == 403 and "no character in Carbon" in refused.json["error"]
        invite(gm, phone, bo := gm.do("edit", set={"name": "Bo"})["sheet"])
        own = phone.headers["Authorization"].split()[1]
    with running(tmp_path) as tray:
        gm, phone = Device(tray, token), Device(tray, own)
        for campaign, sheet in ((1, ada), (2, bo)):
            gm.do("switch", campaign=campaign)
            assert phone.view["seat"]["sheet"] == sheet
            phone.do("label", set={"who": sheet})


def test_a_new_character_in_the_same_campaign_takes_the_old_ones_place(tray, gm, ada):
    phone, bo = Device(tray), gm.do("edit", set={"name": "Bo"})["sheet"]
    for sheet in (ada, bo):
        invite(gm, phone, sheet)
    gm.do("remove", sheet=bo)
    assert phone.view["seat"]["sheet"] is None
    gm.do("undo")
    assert phone.view["seat"]["sheet"] == bo


def test_a_restore_takes_from_a_phone_only_the_character_that_has_gone(tray, gm, ada):
    phone, before = Device(tray), gm.get("/backup").data
    invite(gm, phone, ada)
    gm.do("switch", name="Second")
    invite(gm, phone, gm.do("edit", set={"name": "Bo"})["sheet"])
    gm.post("/backup", data=before)
    assert phone.view["seat"]["sheet"] == ada and gm.view["seat"]["others"][1]["characters"] == ["Ada"]


def test_the_list_tells_seats_apart_and_says_which_invitation_each_took(tray, gm, ada):
    first, second = Device(tray), Device(tray)
    invitations = [invite(gm, phone, ada)["id"] for phone in (first, second)]
    gm.do("switch", name="Second")
    _, one, other = gm.view["seat"]["others"]
    assert [each["invitation"] for each in (one, other)] == invitations and len(set(invitations)) == 2
    assert (one["characters"], one["name"], one["id"]) == (
        ["Ada (Carbon Grey)"],
        "iPhone",
        first.view["seat"]["id"],
    )
    assert datetime.fromisoformat(one["since"]).tzinfo


def test_the_list_says_which_device_was_shown_the_recovery_code(tray, gm):
    other = Device(tray)
    other.post("/seat", {"code": gm.post("/invitations", {"role": "gm"}).json["code"]})
    assert [each["knows_recovery"] for each in gm.view["seat"]["others"]] == [True, False]
    other.post("/recovery")
    assert [each["knows_recovery"] for each in gm.view["seat"]["others"]] == [False, True]

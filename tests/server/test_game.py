import gzip
import json
from concurrent.futures import ThreadPoolExecutor

from tests.server.device import Device
from tray.app.wiring import running


def hero_points(device, sheet):
    return next(each["sheet"]["hero_points"] for each in device.view["sheets"] if each["id"] == sheet)


def test_typed_throws_are_rolls_that_anyone_may_read_newest_first(gm, stranger):
    rolls = [gm.throw(2, 3, wild=5), gm.throw(2, 3, wild=6), gm.throw(4, 4, wild=1), gm.throw(2, 3, wild=5)]
    assert [(roll["total"], roll["wild"], roll["saved"]) for roll in rolls] == [
        (10, None, True), (11, "advantage", True), (9, "complication", True), (10, None, True)
    ]  # fmt: skip
    ids = [roll["id"] for roll in reversed(rolls)]
    assert len(set(ids)) == 4
    assert [roll["id"] for roll in stranger.get("/rolls").json["rolls"]] == ids
    assert [roll["id"] for roll in stranger.get("/rolls?limit=2").json["rolls"]] == ids[:2]
    assert {die["source"] for die in stranger.get(f"/rolls/{ids[0]}").json["dice"]} == {"typed"}


def test_a_long_answer_is_compressed_for_those_who_ask(gm):
    gm.throw(2, 3, wild=5)
    assert json.loads(gzip.decompress(gm.get("/view", headers={"Accept-Encoding": "gzip"}).data)) == gm.view


def test_a_retried_throw_acts_once_even_across_a_restart(tmp_path):
    def throw(tray, wild=5):
        return Device(tray, token).post("/throws", {"wild": wild}, headers={"Idempotency-Key": "k"})

    with running(tmp_path) as tray:
        token = tray.seats.claim().token
        first = throw(tray).json
        assert throw(tray).json == first
    with running(tmp_path) as tray:
        assert (throw(tray).status_code, throw(tray).json) == (201, first)
        assert throw(tray, wild=4).status_code == 409
        assert len(Device(tray).view["rolls"]) == 1


def failed_check(gm, ada):
    gm.do("label", set={"who": ada, "skill": "per", "dn": 15})
    return gm.throw(2, 3, wild=4)


def test_two_tabs_that_tap_the_same_reroll_move_one_hero_point(tray, token, gm, ada):
    before = hero_points(gm, ada)
    command = next(each["command"] for each in failed_check(gm, ada)["actions"] if each["id"] == "reroll")
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: Device(tray, token).post("/commands", command).status_code, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert hero_points(gm, ada) == before - 1


def test_a_choice_is_answered_once(gm, player, ada):
    gm.do("label", set={"who": ada, "skill": "per", "dn": 15})
    gm.throw(3, 4, wild=6)
    explode = next(each for each in player.view["rolls"][0]["choice"]["options"] if each["id"] == "explode")
    assert player.post("/commands", explode["command"]).status_code == 200
    assert gm.post("/commands", explode["command"]).status_code == 409
    gm.throw(wild=6)
    assert gm.throw(wild=2)["total"] == 21


def test_a_retried_command_moves_one_hero_point(gm, player, ada):
    before = hero_points(gm, ada)
    command = {"do": "reroll", "roll": failed_check(gm, ada)["id"]}
    first, again = (player.post("/commands", command, headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert (again.status_code, again.json) == (200, first.json)
    assert hero_points(gm, ada) == before - 1


def test_a_player_acts_only_for_their_own_character(gm, player, ada):
    bram = gm.do("edit", set={"name": "Bram"})["sheet"]
    mine, theirs = gm.throw(2, wild=3)["id"], gm.throw(2, wild=3)["id"]
    gm.do("label", roll=theirs, set={"who": bram})
    outcome = player.do("label", roll=mine, set={"who": ada})
    assert (outcome["roll"]["who"]["name"], outcome["entry"]) == ("Ada", None)
    for command in (
        {"do": "label", "roll": theirs, "set": {"who": ada}},
        {"do": "adjust", "sheet": bram, "counter": "hero_points", "by": -1},
        {"do": "throw", "faces": [6]},
        {"do": "undo"},
    ):
        assert player.post("/commands", command).status_code == 403, command


def test_nobody_can_pass_dice_off_as_the_cameras(gm):
    assert gm.post("/commands", {"do": "landed", "handful": {"dice": [{"face": 6}]}}).status_code == 400


def test_a_command_whose_roll_is_gone_still_succeeds(gm):
    assert gm.do("discard", roll=gm.throw(wild=3)["id"])["roll"] is None


def test_a_secret_roll_changes_no_public_answer(gm, player, stranger):
    gm.throw(1, wild=2)

    def seen():
        paths = ("/view", "/rolls", "/health")
        return [each.get(path).data for path in paths for each in (player, stranger)] + [
            gm.get(f"{path}?as=public").data for path in paths
        ]

    before = seen()
    gm.do("label", set={"secrecy": "all", "dn": 10})
    gm.do("edit", set={"name": "Spy", "kind": "npc"})
    secret = gm.throw(5, 5, wild=6)["id"]
    assert seen() == before
    assert gm.get(f"/rolls/{secret}").status_code == 200
    hidden, missing = stranger.get(f"/rolls/{secret}"), stranger.get(f"/rolls/{secret + 1}")
    assert (hidden.status_code, hidden.text) == (404, missing.text.replace(str(secret + 1), str(secret)))


def test_the_tablet_tells_the_date(gm):
    assert gm.post("/clock", {"now": "2031-03-01T20:15:00+01:00"}).status_code == 204
    assert gm.throw(wild=3)["at"].startswith("2031-03-01T20:1")
    for now in ("2031-03-01T20:15:00", "9999-12-31T23:59:59Z", "0001-01-01T00:00:00+23:00"):
        assert gm.post("/clock", {"now": now}).status_code == 400


def test_with_no_disk_play_goes_on_and_says_so(tmp_path):
    (tmp_path / "file").touch()
    with running(tmp_path / "file" / "folder") as tray:
        gm = Device(tray)
        gm.post("/seat", {})
        assert gm.throw(2, wild=6)["saved"] is False
        health = gm.get("/health")
        assert (health.status_code, health.json["ok"]) == (200, False)
        assert "not being saved" in health.json["storage"]["problem"]

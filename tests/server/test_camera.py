"""From frames to the page, the pins and the photos, with the recordings' known dice in place of the nets."""

import cv2
import numpy as np
import pytest

from tests.recordings.player import ScriptedCamera, frames_of, read_truth, truth_of
from tests.server.device import Device
from tests.server.wire import Stream, until
from tray.app.wiring import running
from tray.lights.settings import LightSettings

PINS = LightSettings()


@pytest.fixture
def camera():
    return ScriptedCamera()


@pytest.fixture
def tray(tmp_path, pins, camera):
    with running(tmp_path, camera, pin_factory=pins, read=read_truth) as tray:
        until(lambda: tray.live.status().camera == "ok")
        yield tray


def leds(view):
    return {led["name"]: led["pattern"] for led in view["lights"]["leds"] if led["on"]}


def decoded(reply):
    assert reply.mimetype == "image/jpeg"
    return cv2.imdecode(np.frombuffer(reply.data, np.uint8), cv2.IMREAD_COLOR)


def test_a_thrown_wild_six_reaches_the_screen_and_the_pin(tray, camera, pins):
    with Stream(tray.url) as stream:
        camera.play("explosion")
        view = stream.until(lambda view: view["rolls"] and "advantage" in leds(view))
    (roll,) = view["rolls"]
    assert (roll["wild"], roll["total"]) == ("advantage", sum(truth_of("explosion").landings[0].faces))
    assert {die["source"] for die in roll["dice"]} == {"camera"}
    assert pins.pin(PINS.advantage).state


def test_photos_pass_the_gate(camera, gm, stranger):
    gm.do("label", set={"secrecy": "all"})
    camera.play("check")
    (roll,) = until(lambda: gm.view["rolls"])
    path = roll["throws"][0]["photo"].removeprefix("/api/v1")
    assert decoded(gm.get(path)).size
    assert stranger.get(path).status_code == gm.get(f"{path}&as=public").status_code == 404
    gm.do("reveal", roll=roll["id"])
    assert decoded(stranger.get(path)).size
    assert stranger.get(path).data != gm.get(path).data


def test_a_pause_ignores_throws_but_for_the_fairness_test(tray, camera, gm):
    gm.do("scene", paused=True)
    until(lambda: gm.view["camera"]["paused"] and leds(gm.view)["status"] == "#..............")
    tray.trial.start()
    camera.play("check")
    until(lambda: gm.view["trial"]["throws"] == 1)
    tray.trial.stop()
    assert gm.view["camera"]["paused"]
    assert gm.view["rolls"] == []


def test_a_dead_camera_is_told_and_faces_can_be_typed(tray, camera, gm):
    with Stream(tray.url) as stream:
        camera.unplug()
        view = stream.until(lambda view: leds(view).get("status") == "####.#.#.")
        assert "cable" in view["camera"]["problem"]
        assert gm.get("/health").json["ok"] is False
        assert gm.get("/camera/picture").status_code == 409
        assert gm.throw(wild=3)["total"] == 3
        assert tray.alive()
        camera.plug_in()
        stream.until(lambda view: view["camera"]["camera"] == "ok")


def test_set_up_runs_from_the_page_and_only_the_gm_sees_it(gm, stranger):
    assert decoded(until(lambda: (r := gm.get("/camera/picture")).status_code == 200 and r)).size
    assert gm.post("/camera", {"do": "begin_setup", "step": "player"}).status_code == 400
    setup = gm.post("/camera", {"do": "begin_setup", "step": "player", "owner": "Spy"}).json["setup"]
    assert (setup["step"], setup["owner"]) == ("player", "Spy")
    assert "Spy" not in stranger.get("/view").text + stranger.get("/health").text
    assert gm.post("/camera", {"do": "end_setup"}).json["setup"]["step"] is None
    gm.post("/camera", {"do": "begin_setup"})
    until(lambda: gm.view["camera"]["setup"]["step"] == "wild")
    assert gm.post("/camera", {"do": "skip_step"}).json["setup"]["step"] == "test"
    assert gm.post("/camera", {"do": "forget_setup"}).json["setup"]["floor"] == []


def test_the_button_counts_what_lies_there_and_a_hold_reopens_the_seat(tray, camera, gm, pins, monkeypatch):
    camera.play("check")
    (first,) = until(lambda: gm.view["rolls"])
    gestures = ["hold", "press"]
    monkeypatch.setattr("tray.lights.button.Button.sample", lambda *_: gestures.pop() if gestures else None)
    again, _ = until(lambda: (rolls := gm.view["rolls"])[1:] and rolls)
    assert again["total"] == first["total"]
    until(lambda: gm.view["seat"]["open"])


def test_an_uploaded_photo_is_read_by_the_nets_once(tmp_path):
    truth = truth_of("check")
    picture = next(
        each for number, each in enumerate(frames_of("check")) if number == truth.pauses[0]
    ).picture()
    photo = cv2.imencode(".png", picture)[1].tobytes()
    with running(tmp_path / "other") as tray:
        gm = Device(tray, tray.seats.claim().token)
        first, again = (gm.post("/photos", data=photo, headers={"Idempotency-Key": "k"}) for _ in range(2))
        assert (first.status_code, again.status_code) == (201, 201), first.json
        assert (
            tuple(sorted(die["face"] for die in first.json["dice"] if die["counts"]))
            == truth.landings[0].faces
        )
        assert first.json["sure"]
        assert decoded(gm.get(first.json["throws"][0]["photo"].removeprefix("/api/v1"))).size

        blank = cv2.imencode(".png", np.full((300, 400, 3), 90, np.uint8))[1].tobytes()
        for bad in (b"", b"text", photo[:200], blank):
            assert gm.post("/photos", data=bad).status_code == 400
        assert len(gm.view["rolls"]) == 1


def test_only_the_gm_sees_and_names_an_unreadable_thing(camera, gm, stranger):
    camera.play("signs")
    number = until(lambda: stranger.view["camera"]["unreadable"])["number"]
    answer = {"do": "name_face", "number": number, "face": 4}
    assert stranger.get(f"/camera/unreadable?number={number}").status_code in (401, 403)
    assert stranger.post("/camera", answer).status_code in (401, 403)
    assert decoded(gm.get(f"/camera/unreadable?number={number}")).size
    assert gm.post("/camera", answer | {"face": 7}).status_code == 400
    assert gm.view["rolls"] == []
    assert gm.post("/camera", answer).json["unreadable"] is None
    assert [roll["total"] for roll in gm.view["rolls"]] == [4]
    assert gm.post("/camera", answer).status_code == 400
    assert gm.get(f"/camera/unreadable?number={number}").status_code == 404
    assert gm.get("/camera/face?number=1").status_code == 404


@pytest.mark.parametrize("secrecy", ["all", "dn"])
def test_an_unreadable_face_that_may_be_a_secret_rolls_is_told_to_the_gm_alone(camera, gm, stranger, secrecy):
    gm.do("label", set={"code": "1D", "dn": 5, "secrecy": secrecy})
    camera.play("signs")
    until(lambda: gm.view["camera"]["unreadable"])
    assert stranger.view["camera"]["unreadable"] is None
    assert stranger.get("/health").json["camera"]["unreadable"] is None


def test_an_awaited_explosion_takes_the_face_that_is_named(camera, gm):
    gm.do("label", set={"code": "3D", "dn": 30})
    gm.throw(2, 3, wild=6)
    [roll] = gm.view["rolls"]
    explode = next(each for each in roll["choice"]["options"] if "explode" in each["id"])
    gm.post("/commands", explode["command"])
    camera.play("signs")
    number = until(lambda: gm.view["camera"]["unreadable"])["number"]
    gm.post("/camera", {"do": "name_face", "number": number, "face": 4})
    assert [roll["total"] for roll in gm.view["rolls"]] == [15]


def test_typing_the_face_ends_the_question(camera, gm):
    camera.play("signs")
    until(lambda: gm.view["camera"]["unreadable"])
    gm.throw(4)
    until(lambda: gm.view["camera"]["unreadable"] is None)

import json
import re
import shutil
import socket
import subprocess
import sys

import pytest

from tests.bridges.scenes import changes_to_old_rolls, thrown_beside_a_call
from tests.records.playing import do, land, typed
from tests.server.wire import until
from tray.app.games import GAMES
from tray.app.wiring import BRIDGES
from tray.bridges.bridges import Bridges
from tray.bridges.mqtt import broker
from tray.bridges.mqtt.settings import MqttSettings, checked, topic
from tray.table.model.errors import Invalid
from tray.table.table import Table

AVAILABILITY = "wild-tray/den/availability"
DISCOVERY = "homeassistant/event/wild-tray-den/roll/config"


def progress(bridges):
    return bridges.state()["mqtt"].progress


def reaches(bridges, state):
    return until(lambda: progress(bridges).state == state and progress(bridges))


def switch_on(tray, gm, mosquitto, state="working", **more):
    assert gm.send("PUT", "/bridges/mqtt", mosquitto.settings | more).status_code == 200
    return reaches(tray.bridges, state)


@pytest.fixture
def room(mosquitto, tray, gm):
    listener = mosquitto.start().listen()
    switch_on(tray, gm, mosquitto)
    return listener


def kinds(tray, listener):
    assert tray.bridges.catch_up()
    return [each["event_type"] for each in listener.events()]


def test_a_roll_is_one_event_and_is_not_retained(tray, ada, room, mosquitto):
    roll = land(tray.table, 4, 4, wild=6, label={"who": ada, "code": "3D", "dn": 10})
    assert kinds(tray, room) == ["advantage"]
    expected = {"id": roll, "who": "Ada", "faces": [4, 4, 6], "total": 14, "succeeded": True, "tray": "Den"}
    assert room.events()[0].items() >= expected.items()
    assert mosquitto.listen().retained().keys() == {AVAILABILITY, DISCOVERY}


def test_a_wild_event_is_announced_once_and_only_when_certain(tray, gm, room):
    roll = land(tray.table, 3, wild=1, doubted=[1])
    steps = [
        {"do": "correct", "roll": roll, "die": 1, "face": 6},
        {"do": "label", "roll": roll, "set": {"dn": 5}},
        {"do": "correct", "roll": roll, "die": 1, "face": 1},
        {"do": "discard", "roll": roll},
    ]
    for step in steps:
        tray.bridges.catch_up()
        gm.do(**step)
    assert kinds(tray, room) == ["roll", "advantage", "changed", "complication", "taken_back"]
    assert (room.events()[0]["sure"], room.events()[0]["wild"]) == (False, None)


def test_secrets_publish_nothing_until_revealed(tray, gm, room):
    secret = typed(tray.table, 1, wild=6, secrecy="all")
    hidden = typed(tray.table, 4, wild=4, secrecy="dn", dn=17)
    tray.bridges.catch_up()
    gm.do("label", roll=hidden, set={"dn": 5})
    assert kinds(tray, room) == ["roll"]
    assert [room.events()[0][key] for key in ("dn", "degree", "succeeded")] == [None] * 3
    gm.do("reveal", roll=secret)
    assert kinds(tray, room) == ["roll", "advantage"]


@pytest.mark.parametrize(
    "steps",
    [
        [{"do": "undo"}, {"do": "redo"}],
        [{"do": "label", "roll": 1, "set": {"secrecy": "all"}}, {"do": "reveal", "roll": 1}],
        [{"do": "correct", "roll": 1, "die": 1, "face": face} for face in (5, 6)],
    ],
)
def test_an_advantage_that_comes_back_is_not_announced_again(tray, gm, room, steps):
    typed(tray.table, 3, wild=6)
    for step in steps:
        tray.bridges.catch_up()
        gm.do(**step)
    first, _, last = kinds(tray, room)
    assert (first, last, room.events()[-1]["wild"]) == ("advantage", "changed", "advantage")


def test_dice_that_move_to_another_roll_do_not_announce_their_advantage_again(tray, gm, ada, room):
    thrown, called = thrown_beside_a_call(tray, gm)
    gm.do("assign", roll=thrown, to=called)
    assert sorted(kinds(tray, room)) == ["advantage", "roll", "taken_back"]


def test_no_change_makes_news_of_a_roll_from_before_the_bridge(tray, gm, mosquitto):
    old, hidden = typed(tray.table, 3, wild=6), typed(tray.table, 3, wild=6, secrecy="dn", dn=9)
    tray.table.catch_up()
    room = mosquitto.start().listen()
    switch_on(tray, gm, mosquitto)
    for step in changes_to_old_rolls(old, hidden):
        gm.do(**step)
        assert kinds(tray, room) == []
    gm.throw(1, 2)
    assert kinds(tray, room) == ["roll"]


def test_home_assistant_finds_it_and_hears_again_when_it_restarts(tray, gm, room):
    (config,) = map(json.loads, room.payloads(DISCOVERY))
    assert re.fullmatch(r"homeassistant/event/[\w-]+/[\w-]+/config", DISCOVERY)
    assert config["unique_id"] and config["device"]["identifiers"] and config["device"]["name"] == "Den"
    assert room.payloads(config["availability_topic"]) == ["online"]
    assert gm.post("/bridges/mqtt/test").status_code == 202
    assert kinds(tray, room) == ["test"] and progress(tray.bridges).test == "arrived"
    assert json.loads(room.payloads(config["state_topic"])[0])["event_type"] in config["event_types"]
    room.client.publish("homeassistant/status", "online")
    until(lambda: len(room.payloads(DISCOVERY)) == 2)


def test_off_is_offline_and_a_new_name_or_forgetting_leaves_nothing_behind(tray, gm, room, mosquitto):
    switch_on(tray, gm, mosquitto, "off", on=False)
    until(lambda: room.payloads(AVAILABILITY) == ["online", "offline"])
    switch_on(tray, gm, mosquitto)
    switch_on(tray, gm, mosquitto, name="Attic", discovery=False)
    until(lambda: mosquitto.listen().retained() == {"wild-tray/attic/availability": "online"})
    gm.delete("/bridges/mqtt")
    until(lambda: mosquitto.listen().retained() == {})


def test_a_killed_tray_goes_offline_by_its_will(mosquitto):
    room = mosquitto.start().listen()
    script = (
        "from tray.app.wiring import *; from tray.bridges.mqtt.settings import *;"
        "bridges = Bridges(BRIDGES, Table(None, GAMES), None);"
        f"bridges.set('mqtt', MqttSettings(**{mosquitto.settings})); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as tray:
        until(lambda: room.payloads(AVAILABILITY))
        tray.kill()
    until(lambda: room.payloads(AVAILABILITY) == ["online", "offline"])
    assert mosquitto.listen().retained()[AVAILABILITY] == "offline"


def test_rolls_made_while_the_broker_is_away_never_light_the_room_later(tray, gm, room, mosquitto):
    mosquitto.stop()
    reaches(tray.bridges, "failing")
    missed = gm.throw(1, wild=6)["id"]
    until(lambda: progress(tray.bridges).lost == 1)
    room = mosquitto.start().listen()
    reaches(tray.bridges, "working")
    gm.do("label", roll=missed, set={"dn": 5})
    gm.throw(1, wild=2)
    assert kinds(tray, room) == ["roll"] and room.payloads(AVAILABILITY) == ["online"]


def test_two_trays_share_a_broker_and_a_restart_repeats_nothing(tray, gm, room, mosquitto, tmp_path_factory):
    folder = tmp_path_factory.mktemp("other")
    with Table(folder, GAMES) as table, Bridges(BRIDGES, table, folder) as bridges:
        bridges.set("mqtt", MqttSettings(host=f"mqtt://127.0.0.1:{mosquitto.port}"))
        roll = typed(table, 1, wild=6)
        assert bridges.catch_up()
    with Table(folder, GAMES) as table, Bridges(BRIDGES, table, folder) as bridges:
        do(table, "label", roll=roll, set={"dn": 5})
        gm.throw(1, wild=1)
        assert bridges.catch_up() and kinds(tray, room) == ["complication"]
        theirs = room.events(bridges.state()["mqtt"].topic.removeprefix("wild-tray/"))
    assert [each["event_type"] for each in theirs] == ["advantage", "changed"]


def test_a_password_is_used_but_never_shown(tray, gm, mosquitto):
    passwords = mosquitto.folder / "passwords"
    subprocess.run(["mosquitto_passwd", "-c", "-b", passwords, "tray", "hush hush"], check=True)
    mosquitto.start(f"password_file {passwords}")
    refused = switch_on(tray, gm, mosquitto, "failing", user="tray", password="wrong")
    assert "Check the user and the password" in refused.problem
    switch_on(tray, gm, mosquitto, user="tray", password="hush hush")
    switch_on(tray, gm, mosquitto, user="tray", name="Attic")
    assert (
        gm.view["bridges"]["mqtt"]["has_password"]
        and "hush" not in gm.get("/view").text + gm.get("/bridges").text
    )


def test_tls_needs_a_certificate_that_the_tray_trusts(tray, gm, mosquitto, need, monkeypatch):
    key, certificate = mosquitto.folder / "key", mosquitto.folder / "certificate"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=t"
    request += " -addext subjectAltName=IP:127.0.0.1"
    openssl = need(shutil.which("openssl"), "openssl is not installed")
    subprocess.run([openssl, *request.split(), "-keyout", key, "-out", certificate], check=True)
    mosquitto.start(f"certfile {certificate}", f"keyfile {key}", "allow_anonymous true")
    assert "whether it uses TLS" in switch_on(tray, gm, mosquitto, "failing").problem
    assert "certificate" in switch_on(tray, gm, mosquitto, "failing", tls=True).problem
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    reaches(tray.bridges, "working")


def test_a_silent_broker_holds_up_no_roll(tray, gm, monkeypatch):
    monkeypatch.setattr(broker, "TIMEOUT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        gm.send("PUT", "/bridges/mqtt", {"host": "127.0.0.1", "port": silent.getsockname()[1]})
        assert gm.throw(1, 2)["total"] == 3
        assert "does not answer" in reaches(tray.bridges, "failing").problem
        until(lambda: progress(tray.bridges).lost == 1)
        gm.delete("/bridges/mqtt")


def test_without_the_extra_it_says_what_to_install(tray, gm, mosquitto, monkeypatch):
    monkeypatch.setitem(sys.modules, "tray.bridges.mqtt.broker", None)
    assert "wild-tray[mqtt]" in switch_on(tray, gm, mosquitto, "stopped").problem


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Hub.Invalid ", ("hub.invalid", 1883, False)),
        ("hub.invalid:1884", ("hub.invalid", 1884, False)),
        ("MQTTS://hub.invalid/", ("hub.invalid", 8883, True)),
        ("::1", ("::1", 1883, False)),
        ("mqtt://[::1]:1884", ("::1", 1884, False)),
    ],
)
def test_a_broker_as_people_write_it(typed, meant):
    found = checked(MqttSettings(host=typed, name=" Zoë's  #1/+ "), MqttSettings())
    assert (found.host, found.port, found.tls) == meant and topic(found) == "wild-tray/zoe-s-1"


@pytest.mark.parametrize(
    "host", ["", "a b", "a:b", "a:99999", "http://hub.invalid", "mqtt://me:pw@hub.invalid", "a/b"]
)
def test_what_is_no_broker_is_refused_unopened(host):
    with pytest.raises(Invalid, match="the broker's name or address"):
        checked(MqttSettings(host=host), MqttSettings())


def test_a_stored_password_goes_to_no_other_broker():
    old = checked(MqttSettings(host="mqtts://a.invalid", user="me", password="pw"), MqttSettings())
    hosts = ("mqtts://a.invalid", "mqtts://b.invalid", "mqtt://a.invalid:8883")
    assert [checked(MqttSettings(host=host, user="me"), old).password for host in hosts] == ["pw", None, None]

"""Routes, flags, Python names, configuration keys and MQTT messages are all still there."""

import os
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.bridges.mosquitto import Mosquitto
from tests.promises import surface
from tests.promises.containment import lost
from tests.promises.mqtt_evening import heard_on_mqtt
from tests.promises.replay import SAMPLES, released, unpack_old_data
from tests.promises.schemas import lost_from_api
from tests.promises.starting import started
from tests.recordings.player import path_of
from tests.server.wire import Stream, ask, connect

OLD = released("surface")
ROOT = Path(__file__).parents[2]


def test_the_openapi_document_has_lost_nothing(tmp_path):
    with started(tmp_path) as url:
        assert lost_from_api(OLD["openapi"], ask(url, "GET", "/openapi.json")[1]) == []


def test_the_stream_sends_the_view_and_then_changes(tmp_path):
    with started(tmp_path) as url, Stream(url) as stream:
        events = iter(stream)
        kind, view = next(events)
        assert kind == "view"
        assert view.keys() >= OLD["openapi"]["components"]["schemas"]["View"]["properties"].keys()
        ask(url, "POST", "/throws", {"wild": 3}, ask(url, "POST", "/seat", {})[1]["token"])
        kind, change = next((kind, data) for kind, data in events if "rolls" in data)
        assert (kind, change["rolls"][0]["total"]) == ("change", 3)


@pytest.mark.parametrize("path", ["/", "/tv", "/overlay"])
def test_the_pages_are_there(tmp_path, path):
    with started(tmp_path) as url, closing(connect(url)) as link:
        link.request("GET", path)
        with link.getresponse() as reply:
            assert (reply.status, reply.headers.get_content_type()) == (200, "text/html")


@pytest.mark.parametrize("script", ["install.sh", "uninstall.sh"])
def test_the_installer_is_there(script):
    assert os.access(ROOT / "hardware" / script, os.X_OK)


def test_every_command_and_flag_is_there():
    assert surface.lost_flags(OLD["flags"], surface.flags()) == []


@pytest.mark.parametrize("line", OLD["command_lines"])
def test_a_command_prints_what_it_did(tmp_path, line):
    old = OLD["command_lines"][line]
    places = {"data": unpack_old_data(tmp_path), "samples": SAMPLES, "video": path_of("complication")}
    new = surface.run(line.split(), old["stdin"], **places)
    # What the nets make of a picture may get better.
    assert new
    assert lost(old["output"], new, exact=line.split()[0] not in ("read", "watch", "score")) == []


def test_every_python_name_can_be_used_as_it_was():
    assert surface.lost_names(OLD["python"], surface.python_names()) == []


def test_every_configuration_key_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    config = tmp_path / "config.toml"
    config.write_text((SAMPLES / "config.toml").read_text().format(port=port, data=tmp_path / "game"))
    environment = os.environ | {"TRAY_CONFIG": str(config), "GPIOZERO_PIN_FACTORY": "mock"}
    command, url = [sys.executable, "-m", "tray", "serve"], f"http://127.0.0.1:{port}/"
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as tray:
        try:
            assert url in tray.stdout.readline()
            with Stream(url) as stream:
                view = stream.until(lambda view: view["lights"]["leds"])
            with closing(connect(url)) as link:
                link.request("GET", "/api/v1/health", headers={"Host": "dice.lan"})
                with link.getresponse() as reply:
                    assert reply.status == 200
        finally:
            tray.kill()
    assert [led["gpio"] for led in view["lights"]["leds"]] == [5, 6, 12, 13]
    assert view["camera"]["camera"] == "none"
    assert (tmp_path / "game" / "journal.sqlite").exists()


def test_mqtt_keeps_its_topics_and_payloads(tmp_path, need):
    with Mosquitto(need, tmp_path) as broker, started(tmp_path / "game") as url:
        assert lost(OLD["mqtt"], heard_on_mqtt(url, broker)) == []

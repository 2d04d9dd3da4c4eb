import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tray.bridges.discord.bridge import DiscordBridge, DiscordSettings
from tray.bridges.mqtt.bridge import MqttBridge
from tray.bridges.mqtt.settings import MqttSettings
from tray.bridges.store import FILE_NAME, BridgeStore, SentRoll

DEFAULTS = DiscordBridge.defaults | MqttBridge.defaults
SETTINGS = {
    "discord": DiscordSettings(False, "http://127.0.0.1:1/api/webhooks/12/abc", photos=False),
    "refusal": "",
    "former webhooks": {},
    "mqtt": MqttSettings(False, "127.0.0.1", 1883, user="tray", password="pw", name="Den"),
}


def write_version_1(folder, then=""):
    with closing(sqlite3.connect(folder / FILE_NAME)) as file:
        file.executescript((Path(__file__).parent / "samples" / "bridges-1.sql").read_text() + then)


def test_a_file_of_version_1(tmp_path):
    write_version_1(tmp_path)
    store = BridgeStore(tmp_path, DEFAULTS)
    assert (store.values, store.problem) == (SETTINGS, "")
    assert (store.sent("discord 12", 7), store.sent("mqtt", 7)) == (SentRoll("9001", "f00d"), None)


@pytest.mark.parametrize(
    "harm",
    [
        "PRAGMA user_version = 2",
        "UPDATE settings SET body = '{'",
        "UPDATE settings SET body = '{\"mqtt\": 3}'",
        "DROP TABLE settings",
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_kept(tmp_path, harm):
    write_version_1(tmp_path, harm)
    store = BridgeStore(tmp_path, DEFAULTS)
    assert store.values == DEFAULTS and "Enter them again" in store.problem
    store.save(SETTINGS)
    assert (store.problem, BridgeStore(tmp_path, DEFAULTS).values) == ("", SETTINGS)
    assert (tmp_path / "bridges.unreadable").exists()


def test_on_a_failing_disk_it_remembers_until_switched_off(tmp_path):
    (tmp_path / "file").touch()
    store = BridgeStore(tmp_path / "file" / "data", DEFAULTS)
    store.save(SETTINGS)
    store.note("mqtt", 1, SentRoll("", "f00d"))
    assert (store.values, store.sent("mqtt", 1)) == (SETTINGS, SentRoll("", "f00d"))
    assert "lost when the tray is switched off" in store.problem


def test_the_settings_of_a_bridge_that_is_not_wired_in_are_kept(tmp_path):
    write_version_1(tmp_path)
    BridgeStore(tmp_path, DiscordBridge.defaults).save({"refusal": "Gone"})
    assert BridgeStore(tmp_path, DEFAULTS).values == SETTINGS | {"refusal": "Gone"}

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tray.bridges.settings import DiscordSettings, MqttSettings, Settings
from tray.bridges.store import FILE_NAME, Sent, Store

SETTINGS = Settings(
    DiscordSettings(False, "http://127.0.0.1:1/api/webhooks/12/abc", photos=False),
    mqtt=MqttSettings(False, "127.0.0.1", 1883, user="tray", password="pw", name="Den"),
)


def write_version_1(folder, then=""):
    with closing(sqlite3.connect(folder / FILE_NAME)) as file:
        file.executescript((Path(__file__).parent / "samples" / "bridges-1.sql").read_text() + then)


def test_a_file_of_version_1(tmp_path):
    write_version_1(tmp_path)
    store = Store(tmp_path)
    assert (store.settings, store.problem) == (SETTINGS, "")
    assert (store.sent("discord 12", 7), store.sent("mqtt", 7)) == (Sent("9001", "f00d"), None)


@pytest.mark.parametrize(
    "harm", ["PRAGMA user_version = 2", "UPDATE settings SET body = '{'", "DROP TABLE settings"]
)
def test_a_file_that_cannot_be_read_is_reported_and_kept(tmp_path, harm):
    write_version_1(tmp_path, harm)
    store = Store(tmp_path)
    assert store.settings == Settings() and "Enter them again" in store.problem
    store.save(SETTINGS)
    assert (store.problem, Store(tmp_path).settings) == ("", SETTINGS)
    assert (tmp_path / "bridges.unreadable").exists()


def test_on_a_failing_disk_it_remembers_until_switched_off(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "data")
    store.save(SETTINGS)
    store.note("mqtt", 1, Sent("", "f00d"))
    assert (store.settings, store.sent("mqtt", 1)) == (SETTINGS, Sent("", "f00d"))
    assert "lost when the tray is switched off" in store.problem

"""What the release stored opens whole, and play goes on from it as it would have there."""

import pytest
from click.testing import CliRunner

from tests.bridges.mock_discord import MockDiscord
from tests.promises.differences import by_the_book
from tests.promises.replay import SAMPLES, released, replay, send, unpack_old_data
from tests.promises.starting import started
from tests.promises.surface import tray_command
from tests.server.wire import ask, until

STORED = released("stored")
IDS, SCENES = STORED["ids"], STORED["scenes"]


@pytest.fixture
def old_data(tmp_path):
    return unpack_old_data(tmp_path / "old")


@pytest.mark.parametrize("scene", SCENES)
def test_on_the_old_data(old_data, scene):
    with started(old_data) as url:
        replay(url, by_the_book(scene, SCENES[scene]))


def test_the_old_data_is_whole_at_the_second_start_too(old_data):
    with started(old_data):
        pass
    with started(old_data) as url:
        replay(url, SCENES["play_goes_on"])


def test_the_old_backup_restores_from_the_page(tmp_path):
    with started(tmp_path) as url:
        replay(url, STORED["restored"])


def test_the_old_backup_restores_from_the_command_line(tmp_path):
    result = CliRunner().invoke(
        tray_command(), ["restore", str(SAMPLES / "backup.zip"), "--data", str(tmp_path)]
    )
    assert result.exit_code == 0, result.output
    with started(tmp_path) as url:
        replay(url, [each for each in STORED["restored"] if "file" not in each["request"]])


def test_a_backup_of_the_old_data_restores_as_the_old_backup_does(old_data, tmp_path):
    with started(old_data) as url:
        backup = ask(url, "GET", "/backup", token=IDS["token"])[1]
    (tmp_path / "new.zip").write_bytes(backup)
    exchanges = [
        each | {"request": each["request"] | {"file": tmp_path / "new.zip"}}
        if "file" in each["request"]
        else each
        for each in STORED["restored"]
    ]
    with started(tmp_path / "new") as url:
        replay(url, exchanges)


def test_an_old_photo_is_still_masked_for_the_public(old_data):
    with started(old_data) as url:
        path = f"/rolls/{IDS['photo']}/photos/0"
        whole, masked = (ask(url, "GET", path, token=token) for token in (IDS["token"], None))
    assert whole[0] == masked[0] == 200
    assert len(masked[1]) < len(whole[1])


def test_a_correction_edits_the_message_that_the_release_posted(old_data):
    with MockDiscord() as discord, started(old_data) as url:
        discord.messages[IDS["message"]] = {}
        send(url, "PUT", "/bridges/discord", {"url": discord.listen().url}, IDS["token"])
        send(
            url,
            "POST",
            "/commands",
            {"do": "correct", "roll": IDS["posted"], "die": 0, "face": 5},
            IDS["token"],
        )
        until(lambda: discord.requests)
    assert [each.method for each in discord.requests] == ["PATCH"]
    assert discord.messages[IDS["message"]]

import logging
import shutil
import stat
from pathlib import Path

import cv2
import msgspec
import numpy as np
import pytest

from tests.bridges.mock_discord import HANG_UP, TOKEN
from tests.bridges.waiting import eventually
from tests.records.playing import FLOOR, do, land, sheet, typed
from tray.app.games import GAMES
from tray.app.wiring import BRIDGES
from tray.bridges import courier
from tray.bridges.bridges import Bridges
from tray.bridges.discord import embeds, webhook
from tray.bridges.discord.bridge import DiscordSettings
from tray.bridges.discord.webhook import Webhook
from tray.table.model.errors import Invalid
from tray.table.seat import PUBLIC
from tray.table.table import Table


@pytest.fixture
def channel(discord, gm):
    assert gm.send("PUT", "/bridges/discord", {"url": discord.listen().url}).status_code == 200
    return discord


def sent(tray):
    assert tray.bridges.catch_up()
    return progress(tray)


def progress(tray):
    return tray.bridges.state()["discord"].progress


def methods(discord):
    return [each.method for each in discord.requests]


def test_both_bridges_are_off_at_first_and_only_for_the_gm(tray, gm, player, stranger):
    gm.throw(1, 2)
    assert [gm.view["bridges"][name]["progress"]["state"] for name in ("discord", "mqtt")] == ["off", "off"]
    assert gm.post("/bridges/discord/test").status_code == 409 and not list(tray.folder.glob("bridges*"))
    assert player.view["bridges"] is None and stranger.get("/bridges").status_code == 401
    for method, path in (("PUT", "discord"), ("PUT", "mqtt"), ("POST", "mqtt/test"), ("DELETE", "mqtt")):
        assert player.send(method, f"/bridges/{path}").status_code == 403


def test_a_roll_is_posted_with_its_masked_photo_and_edited_when_it_changes(tray, gm, ada, channel):
    roll = land(tray.table, 2, 3, wild=4, label={"who": ada, "code": "3D", "dn": 10})
    assert sent(tray).sent == 1
    assert channel.texts == ["Ada: Roll (3D)\n**9** Ordinary failure\n2 + 3 + Wild 4 = 9 against DN 10"]
    (message,) = channel.messages.values()
    assert message["photos"] == [tray.table.photo(roll, 0, PUBLIC)]
    assert (
        abs(cv2.imdecode(np.frombuffer(message["photos"][0], np.uint8), 1)[200, 300, 1] - float(FLOOR[1]))
        > 40
    )

    gm.do("correct", roll=roll, die=0, face=6)
    sent(tray)
    (message,) = channel.messages.values()
    assert "**13** Ordinary success" in channel.texts[0] and len(message["photos"]) == 1
    assert "corrected" in message["embeds"][0]["footer"]["text"] and methods(channel) == ["POST", "PATCH"]


def test_an_explosion_is_one_message_that_follows_the_choice(tray, gm, channel):
    roll = land(tray.table, 3, 4, wild=6, label={"code": "3D", "dn": 15})
    sent(tray)
    gm.do("choose", roll=roll, choice="wild", option="explode")
    sent(tray)
    assert "Throw the Wild Die again" in channel.texts[0]
    land(tray.table, wild=6)
    land(tray.table, wild=2)
    sent(tray)
    (message,) = channel.messages.values()
    assert "**21**" in channel.texts[0] and len(message["photos"]) == 3


def test_a_doubt_is_never_announced_as_a_complication(tray, gm, channel):
    roll = land(tray.table, 3, wild=1, doubted=[1])
    sent(tray)
    assert "not sure" in channel.texts[0] and "Complication" not in channel.texts[0]
    gm.do("confirm", roll=roll)
    sent(tray)
    assert "Complication" in channel.texts[0]


def test_undo_takes_the_message_back_and_redo_returns_it(tray, gm, channel):
    land(tray.table, 3, wild=2)
    sent(tray)
    before = dict(channel.messages)
    gm.do("undo")
    sent(tray)
    assert (
        channel.texts == ["*This roll was taken back.*"]
        and not next(iter(channel.messages.values()))["photos"]
    )
    gm.do("redo")
    sent(tray)
    assert channel.messages == before


def test_secrets_cause_no_request_until_they_are_revealed(tray, gm, channel):
    secret = land(tray.table, 6, wild=5, label={"secrecy": "all"})
    hidden = typed(tray.table, 4, wild=4, secrecy="dn", dn=17)
    sent(tray)
    gm.do("label", roll=hidden, set={"dn": 5})
    gm.do("correct", roll=secret, die=0, face=1)
    sent(tray)
    assert methods(channel) == ["POST"] and "DN" not in channel.texts[0] and "fail" not in channel.texts[0]
    gm.do("reveal", roll=secret)
    gm.do("reveal", roll=hidden)
    sent(tray)
    assert "against DN 5" in channel.texts[0] and "**6**" in channel.texts[1]


def test_names_stay_text(tray, channel):
    typed(tray.table, 1, wild=2, who=sheet(tray.table, "@everyone <@1> **[a](http://b)** :x:"), code="2D")
    sent(tray)
    assert channel.texts[0].startswith(r"\@everyone \<\@1\> \*\*\[a\](http\://b)\*\* \:x\:: ")


def test_the_longest_roll_keeps_within_the_limits(tray, channel):
    roll = tray.table.roll(typed(tray.table, *[6] * 199, wild=2, title="🎲*" * 100), PUBLIC)
    assert sent(tray).sent == 1
    wordy = embeds.message(msgspec.structs.replace(roll, notes=("🎲_" * 100,) * 60), ())
    Webhook(channel.url).post(wordy, {})
    assert channel.texts[1].endswith("…") and not channel.faults


def test_photos_can_be_left_out_and_a_thread_named(tray, gm, channel):
    gm.send(
        "PUT", "/bridges/discord", {"url": f" <{channel.url}?wait=false&thread_id=55>\n", "photos": False}
    )
    roll = land(tray.table, 1, 2)
    sent(tray)
    gm.do("correct", roll=roll, die=0, face=5)
    sent(tray)
    assert [(each.query["thread_id"], each.files) for each in channel.requests] == [(["55"], {})] * 2


@pytest.mark.parametrize(
    "limit",
    [
        (429, {"message": "You are being rate limited.", "retry_after": 0.4, "global": False}),
        (429, b"<html>", {"Retry-After": "0.4"}),
        (200, None, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.4"}),
    ],
)
def test_it_waits_as_long_as_discord_asks_even_for_a_test(tray, gm, channel, limit):
    channel.script = [limit]
    for face in (1, 2):
        gm.throw(face, face)
    eventually(lambda: progress(tray).state != "ready")
    gm.post("/bridges/discord/test")
    assert (sent(tray).sent, progress(tray).lost, progress(tray).test) == (2, 0, "arrived")
    assert [text.split("**")[1] for text in channel.texts if "**" in text] == ["2", "4"]
    assert channel.requests[1].time - channel.requests[0].time >= 0.4


@pytest.mark.parametrize(
    "answer", [HANG_UP, (502, b"<html>"), (400, {"message": "Bad"}), (302, b"", {"Location": "/"})]
)
def test_a_post_that_may_have_arrived_is_never_repeated(tray, gm, channel, answer):
    channel.script = [answer]
    roll = gm.throw(1, 2)["id"]
    assert (sent(tray).state, progress(tray).lost) == ("failing", 1)
    gm.do("correct", roll=roll, die=0, face=5)
    gm.throw(6, 6)
    assert (sent(tray).state, progress(tray).problem) == ("working", "")
    assert methods(channel) == ["POST", "POST"] and "**12**" in channel.texts[-1]


def test_an_edit_and_a_503_are_tried_again(tray, gm, channel):
    channel.script = [(503, b""), (200, None), (502, b""), HANG_UP]
    roll = gm.throw(1, 2)["id"]
    sent(tray)
    gm.do("correct", roll=roll, die=0, face=5)
    assert sent(tray).lost == 0
    assert (
        methods(channel) == ["POST"] * 2 + ["PATCH"] * 3
        and len(channel.texts) == 1
        and "**7**" in channel.texts[0]
    )


def test_a_deleted_message_stays_deleted_and_the_webhook_goes_on(tray, gm, channel):
    roll = gm.throw(1, 2)["id"]
    sent(tray)
    channel.messages.clear()
    for face in (5, 6):
        gm.do("correct", roll=roll, die=0, face=face)
        sent(tray)
    gm.throw(3, 3)
    assert sent(tray).state == "working" and methods(channel) == ["POST", "PATCH", "POST"]


@pytest.mark.parametrize("status", [401, 404])
def test_a_refused_webhook_is_never_used_again(tmp_path, discord, status):
    discord.listen().script = [(status, {"message": "Unknown Webhook", "code": 10015})]
    for start in range(2):
        with Table(tmp_path, GAMES) as table, Bridges(BRIDGES, table, tmp_path) as bridges:
            bridges.set("discord", DiscordSettings(url=None if start else discord.url))
            for _ in range(3):
                typed(table, 1, 2)
                assert bridges.catch_up()
            assert bridges.state()["discord"].progress.state == "stopped" and len(discord.requests) == 1
    with Table(tmp_path, GAMES) as table, Bridges(BRIDGES, table, tmp_path) as bridges:
        assert "Paste the address of a new one" in bridges.state()["discord"].progress.problem
        bridges.set("discord", DiscordSettings(url=discord.url.replace("1234567", "7654321")))
        typed(table, 1, 2)
        assert bridges.catch_up() and len(discord.texts) == 1


def test_while_discord_is_out_of_reach_the_latest_rolls_wait(tray, gm, discord, monkeypatch):
    monkeypatch.setattr(courier, "MOST_WAITING", 3)
    gm.send("PUT", "/bridges/discord", {"url": discord.url})
    for face in range(1, 7):
        gm.throw(face, face)
    eventually(lambda: progress(tray).lost == 3)
    assert progress(tray).waiting <= 3
    eventually(lambda: "cannot be reached" in progress(tray).problem)
    discord.listen()
    assert (sent(tray).state, progress(tray).waiting) == ("working", 0)
    assert [text.split("**")[1] for text in discord.texts] == ["8", "10", "12"]


def test_a_hanging_discord_holds_up_no_roll_and_changes_are_sent_once(tray, gm, channel):
    channel.answering.clear()
    gm.throw(1, 1)
    eventually(lambda: channel.requests)
    roll = gm.throw(1, 2)["id"]
    for face in (3, 4, 5):
        gm.do("correct", roll=roll, die=0, face=face)
    tray.table.catch_up()
    assert (progress(tray).waiting, channel.messages) == (1, {})
    channel.answering.set()
    sent(tray)
    assert methods(channel) == ["POST", "POST"] and "**7**" in channel.texts[1]


def test_a_post_that_times_out_is_given_up(tray, gm, channel, monkeypatch):
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 0.3)
    channel.answering.clear()
    gm.throw(1, 1)
    assert (sent(tray).lost, progress(tray).waiting) == (1, 0) and "did not answer" in progress(tray).problem


def test_a_restart_posts_nothing_twice_even_after_a_plug_pulled_mid_request(tmp_path, discord):
    running, pulled = tmp_path / "running", tmp_path / "pulled"
    with Table(running, GAMES) as table, Bridges(BRIDGES, table, running) as bridges:
        bridges.set("discord", DiscordSettings(url=discord.listen().url))
        rolls = [typed(table, 1, 1)]
        bridges.catch_up()
        discord.answering.clear()
        rolls.append(typed(table, 2, 2))
        eventually(lambda: len(discord.requests) == 2)
        shutil.copytree(running, pulled)
        discord.answering.set()
        bridges.catch_up()
    with Table(pulled, GAMES) as table, Bridges(BRIDGES, table, pulled) as bridges:
        for roll in rolls:
            do(table, "correct", roll=roll, die=0, face=6)
        assert bridges.catch_up()
    assert methods(discord) == ["POST", "POST", "PATCH"] and "**7**" in discord.texts[0]


def test_after_a_restore_no_old_message_is_overwritten(tray, gm, channel):
    gm.throw(1, 1)
    sent(tray)
    gm.post("/backup", data=(Path(__file__).parents[1] / "records/samples/backup-1.zip").read_bytes())
    assert sent(tray).sent == 1
    gm.do("correct", roll=1, die=1, face=6)
    sent(tray)
    assert methods(channel) == ["POST", "POST"]


def test_the_address_stays_secret_and_can_be_erased(tray, gm, channel, caplog):
    caplog.set_level(logging.DEBUG)
    channel.script = [(400, {"message": f"No {TOKEN}"})]
    replies = [
        gm.post("/bridges/discord/test"),
        gm.send("PUT", "/bridges/discord", {"url": f"{channel.url} x"}),
    ]
    assert sent(tray).test == "failed"
    replies += [gm.get(path) for path in ("/view", "/bridges", "/health", "/export")]
    assert not any(TOKEN in each for each in (caplog.text, *(reply.text for reply in replies)))

    def holders():
        return [file for file in tray.folder.glob("*") if TOKEN.encode() in file.read_bytes()]

    assert [stat.S_IMODE(file.stat().st_mode) for file in holders()] == [0o600]
    assert gm.delete("/bridges/discord").status_code == 204
    gm.throw(1, 2)
    assert (sent(tray).state, holders(), len(channel.requests)) == ("off", [], 1)


@pytest.mark.parametrize(
    "url",
    [
        "https://discord.com/api/webhooks/12/a-b_C",
        " https://PTB.discordapp.com/api/v9/webhooks/12/a-b_C/\n",
        "discord.com/api/webhooks/12/a-b_C?wait=true",
    ],
)
def test_addresses_as_people_paste_them(url):
    assert Webhook(url).name == "12"


@pytest.mark.parametrize(
    "url",
    [
        "https://discord.com/channels/12/34",
        "https://discord.com/api/webhooks/12",
        "https://discord.com/api/webhooks/12/abc/slack",
        "https://discord.com.invalid/api/webhooks/12/abc",
        "https://discord.com@elsewhere.invalid/api/webhooks/12/abc",
        "http://elsewhere.invalid:80/api/webhooks/12/abc",
        "http://127.0.0.1:99999/api/webhooks/12/abc",
        "https://discord.com/api/webhooks/12/abc\r\nHost: x",
    ],
)
def test_any_other_address_is_refused_unopened(url):
    with pytest.raises(Invalid, match="Copy Webhook URL"):
        Webhook(url)

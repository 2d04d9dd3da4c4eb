import logging
import shutil
import stat
from pathlib import Path

import cv2
import msgspec
import numpy as np
import pytest

from tests.bridges.mock_discord import HANG_UP, TOKEN
from tests.bridges.scenes import changes_to_old_rolls, thrown_beside_a_call
from tests.records.playing import FLOOR, do, land, sheet, typed
from tests.server.wire import until
from tray.app.games import GAMES
from tray.app.wiring import BRIDGES
from tray.bridges import outbox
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
    until(lambda: progress(tray).state != "ready")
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
    monkeypatch.setattr(outbox, "MOST_WAITING", 3)
    gm.send("PUT", "/bridges/discord", {"url": discord.url})
    for face in range(1, 7):
        gm.throw(face, face)
    until(lambda: progress(tray).lost == 3)
    assert progress(tray).waiting <= 3
    until(lambda: "cannot be reached" in progress(tray).problem)
    discord.listen()
    assert (sent(tray).state, progress(tray).waiting) == ("working", 0)
    assert [text.split("**")[1] for text in discord.texts] == ["8", "10", "12"]


def test_a_hanging_discord_holds_up_no_roll_and_changes_are_sent_once(tray, gm, channel):
    channel.answering.clear()
    gm.throw(1, 1)
    until(lambda: channel.requests)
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
        until(lambda: len(discord.requests) == 2)
        shutil.copytree(running, pulled)
        discord.answering.set()
        bridges.catch_up()
    with Table(pulled, GAMES) as table, Bridges(BRIDGES, table, pulled) as bridges:
        for roll in rolls:
            do(table, "correct", roll=roll, die=0, face=6)
        assert bridges.catch_up() and bridges.state()["discord"].progress.lost == 1
    assert methods(discord) == ["POST", "POST", "PATCH"] and "**7**" in discord.texts[0]


def test_after_a_restore_no_old_message_is_overwritten(tray, gm, channel):
    gm.throw(1, 1)
    sent(tray)
    gm.post("/backup", data=(Path(__file__).parents[1] / "records/samples/backup-1.zip").read_bytes())
    assert sent(tray).sent == 1
    gm.do("correct", roll=1, die=1, face=6)
    sent(tray)
    assert methods(channel) == ["POST"]
    gm.throw(2, 2)
    sent(tray)
    assert methods(channel) == ["POST", "POST"]


TAKEN_BACK = "*This roll was taken back.*"


def made_secret_in_an_outage(table, bridges, discord):
    """One roll is lost. Another is posted, and then made secret while Discord answers 503."""
    discord.listen().script = [(400, {"message": "Bad"})]
    bridges.set("discord", DiscordSettings(url=discord.url))
    roll = [typed(table, 1, 1), typed(table, 6, 6)][1]
    assert bridges.catch_up()
    discord.script = [(503, b"")] * 10_000
    do(table, "label", roll=roll, set={"secrecy": "all"})
    until(lambda: "PATCH" in methods(discord))
    assert "**12**" in discord.texts[0]


def test_a_waiting_edit_and_the_losses_outlast_a_restart(tmp_path, discord):
    with Table(tmp_path, GAMES) as table:
        with Bridges(BRIDGES, table, tmp_path) as bridges:
            made_secret_in_an_outage(table, bridges, discord)
            typed(table, 2, 2)
        for number in range(30):
            sheet(table, f"Extra {number}")
    discord.script = []
    with Table(tmp_path, GAMES) as table, Bridges(BRIDGES, table, tmp_path) as bridges:
        assert bridges.catch_up() and bridges.state()["discord"].progress.lost == 1
    assert discord.texts[0] == TAKEN_BACK and "**4**" in discord.texts[1]


def test_an_edit_that_a_kill_kept_from_the_bridge_is_made_at_the_next_start(tmp_path, discord):
    with Table(tmp_path, GAMES) as table, Bridges(BRIDGES, table, tmp_path) as bridges:
        bridges.set("discord", DiscordSettings(url=discord.listen().url))
        roll = typed(table, 6, 6)
        assert bridges.catch_up()
    with Table(tmp_path, GAMES) as table:
        do(table, "label", roll=roll, set={"secrecy": "all"})
        with Bridges(BRIDGES, table, tmp_path) as bridges:
            assert bridges.catch_up() and discord.texts == [TAKEN_BACK]


@pytest.mark.parametrize("change", ["photos", "off and on", "another webhook"])
def test_a_waiting_edit_and_the_losses_outlast_a_change_of_settings(tray, gm, discord, change):
    made_secret_in_an_outage(tray.table, tray.bridges, discord)
    if change == "off and on":
        off = gm.send("PUT", "/bridges/discord", {"on": False}).json["discord"]["progress"]
        assert (off["state"], off["waiting"], off["lost"]) == ("off", 1, 1)
    other = {"url": discord.url.replace("1234567", "7654321")} if change == "another webhook" else {}
    gm.send("PUT", "/bridges/discord", {"photos": False, **other})
    discord.script = []
    assert (sent(tray).lost, discord.texts) == (1, [TAKEN_BACK])


def test_forget_drops_what_waits_and_every_address(tray, gm, discord):
    made_secret_in_an_outage(tray.table, tray.bridges, discord)
    gm.send("PUT", "/bridges/discord", {"url": discord.url.replace("1234567", "7654321")})
    gm.delete("/bridges/discord")
    assert (progress(tray).waiting, progress(tray).lost) == (0, 0)
    assert TOKEN.encode() not in (tray.folder / "bridges.sqlite").read_bytes()


def test_a_full_queue_never_drops_an_edit(tray, gm, discord, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_WAITING", 2)
    made_secret_in_an_outage(tray.table, tray.bridges, discord)
    for face in range(1, 6):
        gm.throw(face, face)
    tray.table.catch_up()
    discord.script = []
    assert (sent(tray).lost, len(discord.texts), discord.texts[0]) == (4, 3, TAKEN_BACK)


def test_a_roll_made_secret_while_the_bridge_is_off_is_taken_back_when_it_is_on(tray, gm, channel):
    roll = gm.throw(6, 6)["id"]
    sent(tray)
    gm.send("PUT", "/bridges/discord", {"on": False})
    gm.do("label", roll=roll, set={"secrecy": "all"})
    gm.throw(1, 1)
    assert (sent(tray).waiting, methods(channel)) == (1, ["POST"])
    gm.send("PUT", "/bridges/discord", {"on": True})
    assert (sent(tray).waiting, channel.texts) == (0, [TAKEN_BACK])


def test_an_edit_that_got_no_answer_is_not_trusted_to_have_failed(tray, gm, channel):
    roll = gm.throw(6, 6)["id"]
    sent(tray)
    gm.do("label", roll=roll, set={"secrecy": "all"})
    sent(tray)
    channel.script = [HANG_UP]
    channel.answering.clear()
    gm.do("reveal", roll=roll)
    until(lambda: len(channel.requests) == 3)
    gm.do("label", roll=roll, set={"secrecy": "all"})
    channel.answering.set()
    sent(tray)
    assert channel.texts == [TAKEN_BACK]


def test_an_edit_whose_webhook_is_gone_is_counted_and_the_new_one_goes_on(tray, gm, channel):
    rolls = [gm.throw(face, face)["id"] for face in (1, 2)]
    sent(tray)
    gm.send("PUT", "/bridges/discord", {"url": channel.url.replace("1234567", "7654321")})
    channel.script = [(404, {"message": "Unknown Webhook", "code": 10015})]
    for roll in rolls:
        gm.do("discard", roll=roll)
    assert sent(tray).lost == 2 and "delete it in Discord" in progress(tray).problem
    gm.throw(3, 3)
    assert sent(tray).state == "working" and methods(channel) == ["POST", "POST", "PATCH", "POST"]


@pytest.mark.parametrize(
    "answer",
    [
        (403, b"<html>Blocked by the school's filter</html>"),
        (403, {"message": "Forbidden"}),
        (403, {"message": "internal network error", "code": 40333}),
        (404, b"<html>"),
        (407, b""),
    ],
)
def test_a_proxys_refusal_does_not_retire_the_webhook(tray, gm, channel, answer):
    channel.script = [answer] * 10_000
    gm.throw(1, 2)
    until(lambda: "filter or proxy" in progress(tray).problem)
    channel.script = []
    assert (sent(tray).state, progress(tray).lost, len(channel.texts)) == ("working", 0, 1)


def test_no_change_makes_a_post_of_a_roll_from_before_the_bridge(tray, gm, discord):
    old, hidden = typed(tray.table, 3, wild=6), typed(tray.table, 3, wild=6, secrecy="dn", dn=9)
    tray.table.catch_up()
    gm.send("PUT", "/bridges/discord", {"url": discord.listen().url})
    for step in changes_to_old_rolls(old, hidden):
        gm.do(**step)
        assert (sent(tray).sent, discord.requests) == (0, [])
    gm.throw(1, 2)
    assert (sent(tray).sent, methods(discord)) == (1, ["POST"])


def test_a_roll_undone_before_it_could_be_posted_is_posted_when_redone(tray, gm, discord):
    gm.send("PUT", "/bridges/discord", {"url": discord.url})
    gm.throw(1, 2)
    gm.do("undo")
    discord.listen()
    assert (sent(tray).lost, discord.requests) == (0, [])
    gm.do("redo")
    assert (sent(tray).sent, methods(discord)) == (1, ["POST"])


def test_dice_that_move_to_another_roll_keep_their_message(tray, gm, ada, channel):
    thrown, called = thrown_beside_a_call(tray, gm)
    assert gm.do("assign", roll=thrown, to=called)["roll"]["id"] != thrown
    sent(tray)
    assert len(channel.texts) == 1 and "Initiative" in channel.texts[0]
    gm.do("undo")
    sent(tray)
    assert len(channel.texts) == 1 and "**9**" in channel.texts[0] and "Initiative" not in channel.texts[0]


def test_dice_that_move_while_they_wait_are_still_posted(tray, gm, ada, discord):
    gm.send("PUT", "/bridges/discord", {"url": discord.url})
    thrown, called = thrown_beside_a_call(tray, gm)
    gm.do("assign", roll=thrown, to=called)
    discord.listen()
    assert sent(tray).lost == 0 and len(discord.texts) == 1 and "Initiative" in discord.texts[0]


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

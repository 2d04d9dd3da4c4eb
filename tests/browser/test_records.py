"""History, recap, fairness, backup, sheets as files, and the bridges."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.bridges.mock_discord import TOKEN, MockDiscord
from tests.bridges.mosquitto import Mosquitto
from tests.browser.rig import PHONE
from tests.records.playing import land, sheet, typed
from tests.server.wire import until


def download(screen, name):
    with screen.page.expect_download() as started:
        screen.tap(name)
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def upload(screen, label, content, name="file"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    screen.page.get_by_label(label).set_input_files(file)


@pytest.fixture
def evening(tray):
    ada, bo = sheet(tray.table, "Ada"), sheet(tray.table, "<b>Bo</b>")
    for _ in range(24):
        typed(tray.table, 3, wild=4)
    tray.do("advance", to="next_session")
    land(tray.table, 5, 6, wild=5, label={"who": ada, "code": "3D", "dn": 15})
    land(tray.table, 1, 2, wild=1, label={"who": bo, "code": "3D", "dn": 6})
    typed(tray.table, 6, 6, 6, wild=5, secrecy="all")


def test_history_is_filtered_exported_and_corrected(tray, evening, gm):
    gm.go("history")
    gm.sees("27 rolls")
    totals = gm.page.locator(".roll-tile > .line > b")
    gm.tap("Older")
    expect(totals).to_have_text(["7"] * 3)
    gm.choose("Outcome", "Complication")
    expect(totals).to_have_text(["4"])
    gm.sees("<b>Bo</b>")
    until(lambda: gm.page.locator(".roll-tile img").evaluate("picture => picture.naturalWidth") == 320)
    gm.choose("Character", "Ada")
    gm.sees("No roll matches.")
    gm.choose("Outcome", "Any")
    gm.choose("Character", "Everyone")
    gm.page.get_by_role("combobox", name="Session").select_option(index=1)
    expect(totals).to_have_text(["23", "4", "16"])
    gm.fits()

    gm.sees("3 rolls, 1 secret")
    gm.sees("An export has 2 rolls, and no secrets.")
    name, content = download(gm, "Export CSV")
    assert (name, content.count(b"\r\n")) == ("Carbon Grey rolls.csv", 3)
    gm.tap("With secrets")
    gm.sees("An export has 3 rolls.")
    assert [roll["total"] for roll in json.loads(download(gm, "Export JSON")[1])["rolls"]] == [16, 4, 23]

    typed(tray.table, 1, wild=2)
    expect(totals).to_have_text(["3", "23", "4", "16"])
    gm.tap("16")
    gm.sees("against DN 15", gm.dialog)
    gm.tap("Correct or label it")
    gm.shows(16)


def test_history_keeps_its_filters_and_opens_a_photo_large(tray, evening, gm):
    tray.do("remove", sheet=1)
    gm.go("history")
    gm.tap("Older")
    gm.page.reload()
    gm.sees("Page 2 of 2")
    gm.choose("Character", "Ada (removed)")
    gm.choose("Outcome", "Success")
    totals = gm.page.locator(".roll-tile > .line > b")
    expect(totals).to_have_text(["16"])
    tile = gm.page.locator(".roll-tile img").bounding_box()
    gm.tap("16")
    assert gm.dialog.locator(".photo image").bounding_box()["height"] > 3 * tile["height"]
    gm.fits()
    gm.tap("Correct or label it")
    gm.shows(16)
    for come_back in (gm.page.go_back, gm.page.reload):
        come_back()
        expect(totals).to_have_text(["16"])
        expect(gm.page.locator(".filters option:checked")).to_have_text(["All", "Ada (removed)", "Success"])
    gm.go("history/who=Ada&outcome=win&page=9")
    gm.sees("Page 1 of 2")


def test_a_phone_sees_the_public_history_and_recap(evening, visit):
    phone = visit("#/history", PHONE)
    phone.sees("26 rolls")
    phone.lacks("Export")
    phone.go("recap")
    expect(phone.page.locator(".totals dd")).to_have_text(["Ada", "<b>Bo</b>", "2", "0", "1"])
    expect(
        phone.page.get_by_role("heading", name=re.compile(r"Session 2 Carbon Grey, .*\d{4}"))
    ).to_be_visible()
    phone.sees("Luckier than 97% of evenings")
    phone.sees("9% chance of success")
    phone.sees("Spent")
    phone.fits()
    phone.page.get_by_role("combobox", name="Session").select_option(index=1)
    phone.page.reload()
    expect(phone.page.locator(".totals dd")).to_have_text(["24", "0", "0"])


def test_dice_are_tested_during_a_break_without_touching_the_game(tray, camera, gm):
    gm.go("fairness")
    gm.sees("The camera has read no dice yet.")
    tray.do("scene", paused=True)
    gm.tap("Start a test")
    gm.sees("Throws do not count until")
    until(lambda: not tray.live.status().paused)
    camera.play("check")
    gm.sees("1 throw")
    gm.sees("Only 3 of the 60 dice", gm.panel("Test a set"))
    gm.tap("Stop the test")
    gm.sees("Go on with this one")
    assert tray.view().rolls == () and [each.label for each in tray.view().log] == ["Paused"]

    tray.do("scene", paused=False)
    for _ in range(12):
        land(tray.table, 1, 2, 3, 4, 5, 6, wild=5)
    played = gm.panel("From play")
    gm.sees("72 dice read", played)
    gm.sees("No sign of bias", played.locator("article", has_text="White dice"))
    gm.sees("These dice look uneven", played.locator("article", has_text="Red Wild Die"))
    expect(played.get_by_role("img", name="1: 12, 2: 12, 3: 12, 4: 12, 5: 12, 6: 12")).to_be_visible()
    gm.fits()


def test_a_backup_is_saved_and_restored(tray, gm):
    land(tray.table, 2, 3, wild=4)
    gm.go("backup")
    name, content = download(gm, "Download a backup")
    typed(tray.table, 6, 6, wild=5)
    upload(gm, "Choose a backup", content[:-40])
    gm.sees("damaged or cut short")
    upload(gm, "Choose a backup", content, name)
    gm.sees("It holds 0 sheets, 1 roll and 1 photo.", gm.dialog)
    expect(gm.dialog.get_by_role("row").last).to_have_text(re.compile(r"Carbon Grey\s*101"))
    gm.axe()
    gm.tap("Keep this game")
    assert len(tray.view().rolls) == 2
    upload(gm, "Choose a backup", content, name)
    gm.tap("Restore", gm.dialog)
    gm.sees("Restored Carbon Grey, with 0 sheets, 1 roll and 1 photo.")
    gm.fits()
    assert len(tray.view().rolls) == 1

    gm.tap("Restore", gm.panel("Safety copies"))
    gm.tap("Restore", gm.dialog)
    gm.sees("2 rolls and 1 photo.")
    copies = gm.panel("Safety copies").get_by_role("listitem")
    expect(copies).to_have_count(2)
    gm.tap("Delete")
    gm.tap("Delete it")
    expect(copies).to_have_count(1)
    gm.tap("Table")
    gm.shows(17)


def test_a_lost_journal_is_said_and_its_snapshot_offered(tray, gm):
    land(tray.table, 2, 3, wild=4)
    tray.do("advance", to="next_session")
    tray.stop()
    (tray.folder / "journal.sqlite").unlink()
    tray.start()
    gm.sees("has lost what was played")
    gm.tap("Open")
    gm.tap("Look at that snapshot")
    gm.tap("Restore", gm.dialog)
    gm.sees("Restored Carbon Grey")
    gm.lacks("has lost")
    assert len(tray.view().rolls) == 1


def test_a_campaign_is_archived_and_brought_back(tray, gm):
    tray.do("switch", name="Second")
    gm.go("campaign")
    gm.tap("Archive Carbon Grey")
    gm.page.get_by_text("Archived (1)").click()
    gm.fits()
    gm.tap("Bring back")
    gm.lacks("Archived (1)")
    assert tray.view().campaign.id == 1


def test_a_sheet_leaves_is_edited_and_comes_back(tray, gm):
    gm.go(f"cast/{sheet(tray.table, 'Zoë', codes={'dex': '3D'})}")
    gm.tap("About")
    name, content = download(gm, "Export as a file")
    assert name == "Zoë.json"
    upload(gm, "Replace from a file", content.replace(b"3D", b"lots"))
    gm.tap("Replace Zoë")
    gm.sees("DEX: 'lots' is not a die code", gm.dialog)
    gm.tap("Close")
    upload(gm, "Replace from a file", content.replace(b"3D", b"4d + 1"))
    gm.tap("Replace Zoë")
    gm.sees("Replaced Zoë.")
    gm.go("cast")
    upload(gm, "Import a file", content.replace("Zoë".encode(), b"Twin"))
    gm.sees("Imported Twin.")
    assert [tray.sheet(each)["codes"] for each in ("Zoë", "Twin")] == [{"dex": "4D+1"}, {"dex": "3D"}]


def test_both_bridges_are_set_up_tested_and_watched(tray, gm, need, tmp_path):
    with MockDiscord().listen() as channel, Mosquitto(need, tmp_path) as broker:
        room = broker.start().listen()
        gm.go("bridges")
        discord, mqtt = gm.panel("Discord"), gm.panel("MQTT")
        gm.page.get_by_label("Webhook URL").fill("my channel")
        gm.tap("Save and switch on", discord)
        gm.sees("not a Discord webhook's address", discord)
        gm.page.get_by_label("Webhook URL").fill(channel.url)
        gm.page.get_by_label("This tray’s name").fill("Den")
        gm.page.get_by_role("textbox", name="Broker Such as").fill(f"127.0.0.1:{broker.port}")
        for each in (discord, mqtt):
            gm.tap("Save and switch on", each)
            gm.tap("Send a test", each)
            gm.sees("The test arrived.", each)
        expect(gm.page.get_by_label("Webhook URL")).to_have_value("")
        land(tray.table, 2, 3, wild=6)
        for each in (discord, mqtt):
            gm.sees("1 sent", each)
        assert "**11**" in channel.texts[1] and TOKEN not in gm.page.content()
        assert [each["event_type"] for each in room.events()] == ["test", "advantage"]

        channel.script = [(404, {"code": 10015})]
        gm.tap("Send a test", discord)
        gm.sees("Paste the address of a new one.", discord)
        gm.fits()
        gm.tap("Publish rolls")
        gm.sees("Off", mqtt.locator(".tag"))
        gm.tap("Forget", discord)
        gm.sees("drops whatever is waiting", gm.dialog)
        assert tray.bridges.state()["discord"].webhook
        gm.tap("Forget them")
        gm.sees("Off", discord.locator(".tag"))


def test_a_look_at_the_history_leaves_the_fight_screen_as_it_was(tray, party, gm):
    tray.do("throw", wild=3)
    tray.do("scene", round=1)
    before = gm.control("Aim at Ada").bounding_box()
    gm.go("history")
    gm.page.locator(".roll-tile").wait_for()
    gm.go("")
    assert gm.control("Aim at Ada").bounding_box() == before

"""A Wild Die with a logo for its 6, through the real nets."""

import pytest
from playwright.sync_api import expect

from tests.browser.rig import Rig
from tests.server.wire import until


@pytest.fixture
def tray(browser, camera, tmp_path):
    rig = Rig(tmp_path / "data", camera, read=None)
    yield rig
    rig.stop()


def taught(tray):
    return [each.face for each in tray.live.status().setup.faces]


def test_a_logo_is_taught_and_its_next_throws_are_read_with_no_tap(tray, camera, gm):
    camera.play("logo")
    with gm.at_most(2):
        gm.tap("Die showing no face")
        gm.tap("Face 6")
    until(lambda: taught(tray) == [6])
    gm.tap("Die showing 6")
    gm.tap("This is the Wild Die")
    gm.shows(11)
    with gm.at_most(0):
        camera.next()
        until(lambda: tray.table.latest_entries(1)[0].text == "Threw 6")
        gm.lacks("Something unreadable landed")
        camera.next()
        gm.shows(15)
    assert (tray.view().rolls[0].sure, tray.view().rolls[0].wild) == (True, "advantage")

    tray.restart()
    gm.go("setup")
    gm.sees("Counts as 6")
    expect(gm.page.locator(".taught img")).to_have_js_property("naturalWidth", 48)
    gm.axe()
    gm.tap("Forget the red 6")
    gm.sees("None yet")
    assert taught(tray) == []


def test_a_lone_logo_is_asked_about_and_a_wrong_answer_is_unlearnt(tray, camera, gm, visit):
    public = visit("tv")
    camera.play("logo")
    camera.next()
    gm.sees("What is this face?")
    public.sees("Something unreadable landed")
    expect(public.control("Face 6")).to_have_count(0)
    gm.axe()
    assert len(tray.view().rolls) == 1
    gm.tap("Face 1")
    public.lacks("Something unreadable landed")
    until(lambda: taught(tray) == [1])

    camera.next()
    gm.shows(10)
    gm.tap("Die showing 1")
    gm.tap("Face 6")
    until(lambda: taught(tray) == [6])

"""The Health screen's fault report."""

import zipfile

from tests.browser.rig import PHONE


def test_one_tap_saves_a_fault_report_and_only_the_gm_is_offered_it(camera, tray, gm, visit):
    camera.play("complication")
    gm.light("Complication")
    gm.go("health")
    gm.sees("Something wrong?")
    with gm.at_most(1), gm.page.expect_download() as download:
        gm.tap("Save a fault report")
    with zipfile.ZipFile(download.value.path()) as report:
        assert b"red 1 (Wild)" in report.read("frames.json")
    player = visit(tray.invite(tray.seat_party()["Ada"]), PHONE)
    player.sees("Ada")
    player.go("health")
    player.sees("Storage")
    player.lacks("fault report")

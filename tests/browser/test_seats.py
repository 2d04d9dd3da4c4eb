"""Taking, keeping and leaving a seat, on the page."""

from playwright.sync_api import expect

from tests.browser.rig import PHONE
from tests.records.playing import sheet, typed


def claim(visit):
    tablet = visit()
    tablet.tap("Take the GM’s seat")
    return tablet, tablet.page.locator(".code").inner_text()


def test_the_only_gm_is_asked_before_leaving(tray, gm):
    gm.go("seats")
    gm.tap("Leave")
    gm.sees("anyone on this Wi-Fi can take it", gm.dialog)
    gm.tap("Cancel")
    assert not tray.seats.open
    gm.tap("Leave")
    gm.tap("Leave the seat")
    gm.sees("Take the GM’s seat")


def test_the_recovery_code_outlasts_a_reload_but_not_its_seat_or_its_successor(tray, visit):
    tablet, code = claim(visit)
    tablet.page.reload()
    tablet.sees(code)
    tray.seats.enter(code)
    tray.seats.revoke(1)
    tablet.sees("only watching")
    tablet.lacks(code)
    assert code not in tablet.page.evaluate("JSON.stringify(localStorage)")

    tablet.tap("Enter a code")
    tablet.type("Recovery or invitation code", code)
    tablet.go("seats")
    tablet.tap("Make a new recovery code")
    tablet.tap("Replace it")
    tablet.sees("Write down")
    tray.seats.new_recovery(tray.seats.holders()[0])
    tablet.lacks("Write down")


def test_a_code_that_was_written_down_stays_away(visit):
    tablet, code = claim(visit)
    tablet.tap("I have it")
    tablet.page.reload()
    tablet.next.wait_for()
    tablet.lacks(code)


def test_a_qr_code_stays_until_its_own_player_has_joined(tray, gm, visit):
    _, bo = sheet(tray.table, "Ada"), sheet(tray.table, "Bo")
    gm.go("seats")
    gm.tap("Invite Ada")
    address = gm.dialog.locator("figcaption").inner_text()
    visit(tray.invite(bo), PHONE)
    gm.sees("Seat 2")
    expect(gm.dialog).to_be_visible()
    phone = visit(address[address.index("#") :], PHONE)
    expect(gm.dialog).to_have_count(0)
    phone.tap("Menu")
    phone.sees("seat 3")
    row = gm.panel("Seated").get_by_role("listitem").filter(has_text="Seat 3")
    gm.sees("Ada", row)
    gm.fits()
    gm.tap("Revoke", row)
    gm.tap("Revoke the seat")
    phone.sees("only watching")


def test_a_phone_says_where_it_has_no_character(tray, gm, visit):
    phone = visit(tray.invite(sheet(tray.table, "Ada")), PHONE)
    phone.sees("Ada")
    tray.do("switch", game="carbon")
    typed(tray.table, 1, wild=2)
    phone.sees("no character in Carbon")
    phone.fits()
    tray.do("switch", campaign=1)
    phone.lacks("no character")

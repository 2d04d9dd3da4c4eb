"""The page against a network that sleeps, stalls and loses replies."""

from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tray.server.streams import MOST_STREAMS

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def relay(tray):
    with Relay(tray.port) as relay:
        yield relay


def three_rolls(tray):
    tray.do("label", set={"dn": 15})
    for wild in (6, 2, 3):
        tray.do("throw", faces=[4], wild=wild)


def has_each_once(screen):
    expect(screen.recent.locator("b")).to_have_text(["7", "6", "10"])
    screen.sees("choose one", screen.recent.last)
    screen.lacks("Out of touch")


@pytest.mark.parametrize("restart", [False, True])
def test_a_stream_that_goes_silent_is_noticed_and_replaced(tray, relay, visit, restart):
    gm = visit(gm=True, port=relay.port, before=lambda page: page.clock.install())
    gm.sees("No rolls yet")
    relay.stall()
    three_rolls(tray)
    if restart:
        tray.restart()
    gm.page.clock.run_for(7000)
    gm.sees("Out of touch")
    expect(gm.recent).to_have_count(0)
    relay.mend()
    gm.page.clock.run_for(6000)
    has_each_once(gm)


def test_waking_catches_up_without_waiting_for_any_timer(tray, visit):
    gm = visit(gm=True, before=lambda page: page.clock.install(time=0))
    gm.sees("No rolls yet")
    gm.page.evaluate(SET_HIDDEN, True)
    gm.page.clock.pause_at(3600)
    three_rolls(tray)
    expect(gm.recent).to_have_count(0)
    gm.page.evaluate(SET_HIDDEN, False)
    has_each_once(gm)


def test_a_games_module_that_was_lost_on_the_way_is_fetched_when_the_link_is_back(tray, party, visit):
    module = "**/games/carbon-grey.js"
    gm = visit(gm=True, before=lambda page: page.route(module, lambda route: route.abort()))
    gm.sees("Ada", gm.party)
    gm.lacks("Hero Points", gm.party)
    gm.page.unroute(module)
    gm.page.evaluate(SET_HIDDEN, False)
    gm.points("Ada", 6)


def test_a_tap_whose_reply_is_lost_is_sent_again_and_acts_once(tray, party, gm):
    keys = []

    def lose_the_first_reply(route):
        request = route.request
        keys.append(request.headers["idempotency-key"])
        if len(keys) > 1:
            return route.continue_()
        headers = {"Authorization": f"Bearer {tray.token}", "Idempotency-Key": keys[0]}
        assert (
            tray.app.test_client()
            .post("/api/v1/commands", json=request.post_data_json, headers=headers)
            .json["saved"]
        )
        return route.abort()

    gm.page.route("**/commands", lose_the_first_reply)
    for name in ("Type", "Roll 2D"):
        gm.tap(name)
    expect(gm.dialog).to_have_count(0)
    assert (len(keys), len(set(keys)), len(tray.view().rolls)) == (2, 1, 1)


def test_two_gm_tabs_that_tap_the_same_choice_are_paid_once(tray, party, relay, gm, visit):
    tray.do("label", set={"who": party["Ada"], "dn": 5})
    tray.do("throw", faces=[3], wild=6)
    other = visit(gm=True, port=relay.port, before=lambda page: page.clock.install(time=0))
    other.page.clock.pause_at(3600)
    other.page.evaluate(SET_HIDDEN, False)
    other.sees("Bank")
    relay.stall(only_streams=True)
    gm.tap("Bank")
    gm.points("Ada", 8)
    other.tap("Bank")
    expect(other.page.locator(".toast.bad")).to_be_visible()
    assert tray.sheet("Ada")["hero_points"] == 8


def test_taps_are_answered_after_fifty_reconnections_and_more_streams_than_the_cap(tray, gm):
    for _ in range(50):
        with gm.page.expect_response("**/events"):
            gm.page.evaluate(SET_HIDDEN, False)
    with ExitStack() as crowd:
        for _ in range(MOST_STREAMS + 4):
            screen = crowd.enter_context(closing(HTTPConnection("127.0.0.1", tray.port)))
            screen.request("GET", "/api/v1/events")
            crowd.enter_context(screen.getresponse())
        gm.page.reload()
        for name in ("Type", "Roll 2D"):
            gm.tap(name)
        gm.shows(6)
    expect(gm.control("Die showing 3, generated")).to_be_visible()


def test_a_tap_that_cannot_reach_the_tray_says_so_and_keeps_the_dice(tray, gm):
    for name in ("Type", "Face 4", "Wild 2"):
        gm.tap(name)
    tray.stop()
    gm.tap("Count them")
    gm.sees("The tray did not answer")
    tray.start()
    gm.tap("Count them")
    gm.shows(6)


def test_these_tests_run_without_what_plain_http_lacks(gm):
    for feature in (
        "navigator.wakeLock",
        "navigator.serviceWorker",
        "navigator.clipboard",
        "crypto.randomUUID",
    ):
        assert gm.page.evaluate(f"typeof {feature}") == "undefined"

import os

import pytest

from tests.browser.rig import AXE, TABLET, Rig, Screen, chromium
from tests.recordings.player import ScriptedCamera


@pytest.fixture(scope="session")
def browser(request, tmp_path_factory):
    if os.environ.get("TEST_BROWSER") == "webkit":
        # It leans on Playwright's insides, whose changes must not break the run in Chromium.
        from tests.browser.webkit import webkit

        launched = webkit(tmp_path_factory.mktemp("webkit"))
    else:
        launched = chromium(request.getfixturevalue("chromium_path"))
    with launched as browser:
        yield browser


@pytest.fixture
def camera():
    """A test that names this fixture gets a tray that watches it."""
    return ScriptedCamera()


@pytest.fixture
def tray(request, browser, tmp_path):
    watching = request.getfixturevalue("camera") if "camera" in request.fixturenames else None
    rig = Rig(tmp_path / "data", watching)
    yield rig
    rig.stop()


@pytest.fixture
def party(tray):
    """The sample party's ids by name."""
    return tray.seat_party()


@pytest.fixture
def visit(browser, tray, need):
    screens = []

    def visit(path="", size=TABLET, **options):
        screen = Screen(browser, tray, path, size, **options)
        check = screen.axe
        screen.axe = lambda *part: (
            need(AXE.exists(), "axe-core is not installed: run npm ci") and check(*part)
        )
        screens.append(screen)
        return screen

    yield visit
    for screen in screens:
        screen.close()
    assert [fault for screen in screens for fault in screen.faults] == []


@pytest.fixture
def gm(visit):
    screen = visit(gm=True)
    screen.next.wait_for()
    return screen

"""A whole tray in this process, and browser windows on it that count their taps."""

import json
import os
import re
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from gpiozero.pins.mock import MockFactory
from playwright.sync_api import expect, sync_playwright

from tests.browser.party import PARTY
from tests.recordings.player import read_truth
from tests.server.wire import until
from tray.app.config import Config, ServerSettings
from tray.app.wiring import running
from tray.table.engine.commands import Edit
from tray.table.seat import GM, Seat
from tray.version_1.api import Scene, Tap

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
TABLET, UPRIGHT, PHONE = (1180, 820), (820, 1180), (390, 844)
# A browser treats localhost as secure, and so has features there that it lacks on a real tray.
HOST = "tray.test"
# In WebKit, where only the name keeps one device's cookies from another's.
DEVICES = tuple(f"tray-{number}.test" for number in range(8))
PATIENCE_MS = 30_000
_IN_SIGHT = """control => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""

# Each touch moves the page's clock on by a second, or a fast machine's taps would pass for double taps.
_AT_A_PERSONS_PACE = """{
    const now = performance.now.bind(performance);
    let touches = 0;
    addEventListener("pointerdown", () => touches++, true);
    performance.now = () => now() + 1000 * touches;
}"""


@contextmanager
def chromium(path):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"],
        )
        yield browser
        browser.close()


class Rig:
    """Has the attributes of the running tray: `url`, `table`, `live`, `lights` and `seats`."""

    def __init__(self, folder, camera=None, *, read=read_truth, random_face=lambda: 3):
        self.folder, self.camera, self.port = folder, camera, 0
        self._options = {"read": read if camera else None, "random_face": random_face}
        self._running = ExitStack()
        self.start()

    def __getattr__(self, name):
        return getattr(self._tray, name)

    def start(self):
        self.pins = MockFactory()
        config = Config(server=ServerSettings(names=(HOST, *DEVICES)))
        self._tray = self._running.enter_context(
            running(
                self.folder,
                self.camera,
                port=self.port,
                config=config,
                pin_factory=self.pins,
                **self._options,
            )
        )
        self.port = urlsplit(self.url).port

    def stop(self):
        self._running.close()

    def restart(self):
        self.stop()
        self.start()

    def do(self, do, **fields):
        """A command from the GM, but not from a page. Returns its journal entry."""
        return self.table.do(msgspec.convert({"do": do, **fields}, Tap)).entry

    def seat_party(self):
        self.table.do(Scene(name="The night train"), undoable=False)
        return {sheet["name"]: self.table.do(Edit(sheet), undoable=False).entry.sheet for sheet in PARTY}

    def invite(self, sheet):
        """The path that seats a player, once a GM is seated."""
        return "#invite=" + self.seats.invite(Seat("player", sheet), self.seats.holders()[0])

    def teach_the_wild_die(self):
        self.camera.play("setup")
        self.live.begin_setup("wild")
        self.camera.next()
        until(lambda: self.live.status().setup.sets)
        self.live.end_setup()

    def view(self):
        return self.table.view(GM)

    def sheet(self, name):
        return next(each.sheet for each in self.view().sheets if each.name == name)

    def lit(self, led):
        return bool(self.pins.pin(Config().lights.led_pins[led]).state)


@cache
def _axe_source():
    return AXE.read_text()


class Screen:
    """One device, with its own cookies. `faults` collects script errors and breaches of the CSP."""

    def __init__(self, browser, tray, path="", size=TABLET, *, gm=False, port=None, before=None, **options):
        self.taps, self.faults = 0, []
        options = {"reduced_motion": "reduce", "has_touch": True, **options}
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self.origin = f"http://{getattr(self.context, 'host', HOST)}:{port or tray.port}"
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_AT_A_PERSONS_PACE)
        if gm:
            self.context.add_cookies([{"name": "tray_seat", "value": _token(tray), "url": self.origin}])
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._logged)
        if before:
            before(self.page)
        self.page.goto(f"{self.origin}/{path}")
        self.stage = self.page.get_by_role("region", name="The roll")
        self.next = self.page.get_by_role("region", name="Next throw")
        self.party = self.page.get_by_role("region", name="The party")
        self.character = self.page.get_by_role("region", name="My character")
        self.recent = self.page.get_by_role("region", name="Recent rolls").get_by_role("listitem")
        self.dialog = self.page.get_by_role("dialog")
        self.total = self.page.locator(".total")

    def _logged(self, message):
        # Refusals and lost connections are what some tests are about, and the page shows them itself.
        if message.type == "error" and not re.search(
            "Failed to load resource|Cross-Origin-Opener", message.text
        ):
            self.faults.append(message.text)

    def control(self, name, within=None):
        """The first button, switch or link whose name begins with `name`."""
        scope = within or self.page.locator("[role=dialog], body:not(:has([role=dialog]))")
        start = re.compile("^" + re.escape(name.strip()).replace("/", r"\/") + r"(?!\w)")
        button, switch, link = (scope.get_by_role(role, name=start) for role in ("button", "switch", "link"))
        return button.or_(switch).or_(link).first

    def tap(self, name, within=None):
        self.touch(self.control(name, within))

    def touch(self, control):
        """Scrolling to a control that is out of sight counts as another tap."""
        self.taps += 1 if control.evaluate(_IN_SIGHT) else 2
        control.tap()

    def pick(self, question, name):
        self.tap(name, self.page.get_by_role("group", name=question))

    def choose(self, label, option):
        """Picks from a drop-down list the first option whose text holds `option`."""
        select = self.page.get_by_role("combobox", name=label).filter(visible=True).first
        select.select_option(label=select.locator("option", has_text=option).first.inner_text().strip())

    def panel(self, title):
        return self.page.locator(".panel", has=self.page.get_by_role("heading", name=title))

    def type(self, label, text):
        """Touching the field is the tap."""
        self.taps += 1
        field = self.page.get_by_role("textbox", name=label, exact=True)
        field.fill(text)
        field.press("Enter")

    @contextmanager
    def at_most(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps

    def go(self, screen):
        self.page.evaluate("to => { location.hash = to }", f"/{screen}")

    def sees(self, text, within=None):
        expect((within or self.page).get_by_text(text).filter(visible=True).first).to_be_visible()

    def lacks(self, text, within=None):
        expect((within or self.page).get_by_text(text)).to_have_count(0)

    def shows(self, *totals):
        expect(self.total).to_have_text([str(total) for total in totals])

    def light(self, name, state="on"):
        expect(self.page.get_by_role("img", name=f"{name} light {state}").first).to_be_visible()

    def points(self, name, count):
        expect(self.control(f"Sheet of {name}", self.party).locator("b")).to_have_text(str(count))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def axe(self, within=None):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_axe_source())
        run = "part => axe.run(part, {resultTypes: ['violations']}).then(found => found.violations)"
        found = (within or self.page.locator("html")).evaluate(run)
        serious = {
            each["id"]: [(node["html"][:200], node["failureSummary"]) for node in each["nodes"][:3]]
            for each in found
            if each["impact"] in ("serious", "critical")
        }
        assert not serious, json.dumps(serious, indent=1)

    def fits(self):
        """Nothing scrolls sideways, and axe finds nothing serious."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        self.axe()

    def look(self, name):
        """Saves a screenshot for a person to look over, if $SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png", full_page=True)

    def close(self):
        self.context.close()


def _token(tray):
    if "token" not in vars(tray):
        tray.token = tray.seats.claim("test").token
    return tray.token

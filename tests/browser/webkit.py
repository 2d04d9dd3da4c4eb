"""The part of Playwright's API that the main tests use, for Debian's WebKit through W3C WebDriver.

Playwright drives only its own build of WebKit. Its script that finds and judges elements runs in any page,
so a locator means here what it means in Chromium. Neither that script nor `locator_utils` is public.
"""

import ast
import json
import os
import re
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from importlib.resources import files
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import urllib3
from PIL import ImageGrab
from playwright._impl.isomorphic import locator_utils as selectors
from playwright.sync_api import expect

from tests.browser.rig import DEVICES, PATIENCE_MS

_KEYS = {"Control": "\ue009", "End": "\ue010", "Enter": "\ue006", "Escape": "\ue00c", "Tab": "\ue004"}
# GTK's settings are the only way to ask for reduced motion, and the toolbar is wider than a phone.
_GTK = {
    "settings.ini": "[Settings]\ngtk-enable-animations=0",
    "gtk.css": "* { min-width: 0; padding: 0; margin: 0; font-size: 6px }",
}
_WATCH = """
    const fault = (rig.faults = []).push.bind(rig.faults), answered = (rig.answered = []);
    addEventListener("error", event => fault(`${event.message} in ${event.filename}`));
    addEventListener("unhandledrejection", event => fault(`${event.reason} ${event.reason?.stack}`));
    addEventListener("securitypolicyviolation", event => fault(`CSP: ${event.violatedDirective}`));
    console.error = (...words) => fault(words.join(" "));
    const { fetch, EventSource } = window;
    window.fetch = (...request) => fetch(...request).then(reply => (answered.push(reply.url), reply));
    window.EventSource = class extends EventSource { _ = (this.onopen = () => answered.push(this.url)) };
"""
# The guard swallows a click that would land elsewhere because the page has moved meanwhile.
_AIM = """control => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const place = { x: Math.floor(x + width / 2), y: Math.floor(y + height / 2) };
    if (!rig.elementState(control, "enabled").matches) return;
    rig.guard = rig.setupHitTargetInterceptor(control, "mouse", place, false);
    return rig.guard.stop ? place : control.scrollIntoView({ block: "center" });
}"""


def _until(attempt, complaint):
    give_up = time.monotonic() + PATIENCE_MS / 1000
    while not (found := attempt()):
        assert time.monotonic() < give_up, complaint()
        time.sleep(0.05)
    return found


def _lacking(what):
    return lambda *_, **__: pytest.skip(f"WebDriver cannot {what}")


@cache
def _playwrights_script():
    bundle = (files("playwright") / "driver/package/lib/coreBundle.js").read_text("utf-8")
    source = ast.literal_eval(re.search(r"= ('.*InjectedScript = class.*');$", bundle, re.MULTILINE)[1])
    start = "new (module.exports.InjectedScript())(window, { customEngines: [], sdkLanguage: 'python' })"
    return f"{{ const module = {{}}; {source}; window.rig = {start} }}"


@contextmanager
def webkit(folder):
    """Needs a display. The devices' names resolve in the browser alone, through nss_wrapper."""
    (folder / "hosts").write_text("".join(f"127.0.0.1 {name}\n" for name in ("localhost", *DEVICES)))
    (folder / "gtk-3.0").mkdir()
    for name, text in _GTK.items():
        (folder / "gtk-3.0" / name).write_text(text)
    settings = {
        "LD_PRELOAD": "libnss_wrapper.so",
        "NSS_WRAPPER_HOSTS": str(folder / "hosts"),
        "XDG_CONFIG_HOME": str(folder),
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # Without a GPU it is slower.
    }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        driver = subprocess.Popen(["WebKitWebDriver", f"--port={port}"], env=os.environ | settings)
        stack.enter_context(driver)
        stack.callback(driver.terminate)
        browser = Browser(stack.enter_context(urllib3.HTTPConnectionPool("127.0.0.1", port)), folder)
        stack.callback(browser.ask, "DELETE", "")
        stack.enter_context(patch.object(type(expect), "__call__", Expectation))
        yield browser


class Browser:
    """All windows share one cookie jar, so each device reaches the tray by a name of its own."""

    def __init__(self, driver, folder):
        self.driver, self.folder, self.free_hosts = driver, folder, list(DEVICES)
        self.session = self.window = ""
        driver.request("GET", "/status", retries=urllib3.Retry(8, backoff_factor=0.1))
        wishes = {"alwaysMatch": {"proxy": {"proxyType": "direct"}}}
        self.session = "/" + self.ask("POST", "", capabilities=wishes)["sessionId"]
        self.home = self.ask("GET", "/window")

    def ask(self, method, path, window=None, **body):
        if window and window != self.window:
            self.ask("POST", "/window", handle=window)
            self.window = window
        body = body if method == "POST" else None
        reply = self.driver.request(method, f"/session{self.session}{path}", json=body, timeout=60, retries=0)
        assert reply.status == 200, reply.json()["value"]
        return reply.json()["value"]

    def new_context(self, viewport, **_):
        return Context(self, viewport)


class Context:
    def __init__(self, browser, viewport):
        self.browser, self.viewport, self.host = browser, viewport, browser.free_hosts.pop(0)
        self.scripts, self.cookies, self.pages = [], [], []
        self.add_init_script, self.add_cookies = self.scripts.append, self.cookies.extend
        self.set_default_timeout = lambda _: None

    def new_page(self):
        self.pages.append(Page(self))
        return self.pages[-1]

    def close(self):
        self.pages[0].ask("DELETE", "/cookie")
        for page in self.pages[:]:
            page.close()
        self.browser.free_hosts.append(self.host)


class _Scope:
    def locator(self, selector, **wanted):
        return Locator(self.page, f"{self.selector} >> {selector}".removeprefix(" >> ")).filter(**wanted)

    def get_by_role(self, role, **wanted):
        return self.locator(selectors.get_by_role_selector(role, **wanted))

    def get_by_text(self, text, **wanted):
        return self.locator(selectors.get_by_text_selector(text, **wanted))

    def get_by_label(self, text, **wanted):
        return self.locator(selectors.get_by_label_selector(text, **wanted))


class Page(_Scope):
    """Scripts can be added only once a page has loaded, so an error before then goes unheard."""

    route = _lacking("intercept requests")

    def __init__(self, context):
        self.context, self.page, self.selector, self.listeners = context, self, "", {}
        browser = context.browser
        window = browser.ask("POST", "/window/new", browser.home, type="window")["handle"]
        self.ask, self.on = partial(browser.ask, window=window), self.listeners.__setitem__
        self.keyboard = SimpleNamespace(press=self._press)
        self.touchscreen = SimpleNamespace(tap=self._click)
        self.clock = SimpleNamespace(
            install=lambda time=None: time is None or _lacking("set a page's clock")(),
            run_for=lambda ms: time.sleep(ms / 1000),
        )
        self.set_viewport_size(context.viewport)

    def _run(self, script, *arguments):
        return self.ask("POST", "/execute/sync", script=script, args=arguments)

    def evaluate(self, expression, argument=None):
        script = f"""if (!window.rig) return null;
            const made = (\n{expression.rstrip().rstrip(";")}\n);
            return Promise.resolve(typeof made === "function" ? made(arguments[0]) : made)
                .then(value => ({{ value, faults: rig.faults.splice(0) }}));"""
        while not (answer := self._run(script, argument)):
            self._run(";".join([_playwrights_script(), _WATCH, *self.context.scripts]))
        for fault in answer["faults"]:
            self.listeners["pageerror"](SimpleNamespace(stack=fault))
        return answer.get("value")

    def wait_for_function(self, expression, argument=None):
        _until(lambda: self.evaluate(expression, argument), lambda: expression)

    def goto(self, url):
        while self.context.cookies:
            cookie = self.context.cookies.pop()
            self.ask("POST", "/url", url=cookie.pop("url") + "/icon.svg")
            self.ask("POST", "/cookie", cookie=cookie)
        self.ask("POST", "/url", url=url)
        self.evaluate("0")

    def reload(self):
        self.evaluate("0")
        self.ask("POST", "/refresh")

    def set_content(self, html):
        self.evaluate("html => { document.body.innerHTML = html }", html)

    def fill(self, selector, text):
        self.locator(selector).fill(text)

    def set_viewport_size(self, size):
        wanted = [size["width"], size["height"]]
        toolbar = self._run("return outerHeight - innerHeight")
        self.ask("POST", "/window/rect", width=wanted[0], height=wanted[1] + toolbar)
        measure = partial(self._run, "return [innerWidth, innerHeight]")
        _until(lambda: measure() == wanted, measure)

    @contextmanager
    def expect_response(self, pattern):
        self.evaluate("rig.answered.length = 0")
        yield
        self.wait_for_function("end => rig.answered.some(url => url.endsWith(end))", pattern.lstrip("*"))

    def screenshot(self, path, **_):
        """From the display, clear of the other windows, since the driver's own screenshot can hang."""
        self.ask("POST", "/window/rect", x=1400, y=0)
        self.evaluate("new Promise(done => setTimeout(done, 500))")
        box = "[1400, outerHeight - innerHeight, 1400 + outerWidth, outerHeight]"
        ImageGrab.grab(self.evaluate(box), xdisplay=os.environ["DISPLAY"]).save(path)
        self.ask("POST", "/window/rect", x=0, y=0)

    def _click(self, x, y):
        """A mouse, since this driver turns a touch pointer's actions into a mouse's anyway."""
        steps = [{"type": "pointerMove", "x": int(x), "y": int(y), "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.ask("POST", "/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def _press(self, chord):
        keys = [_KEYS.get(key, key) for key in chord.split("+")]
        steps = [{"type": "keyDown", "value": key} for key in keys]
        steps += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.ask("POST", "/actions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def close(self):
        self.evaluate("0")
        self.ask("DELETE", "/window")
        self.context.pages.remove(self)


class Locator(_Scope):
    def __init__(self, page, selector):
        self.page, self.selector = page, selector

    first = property(lambda self: self.nth(0))
    last = property(lambda self: self.nth(-1))

    def nth(self, index):
        return self.locator(f"nth={index}")

    def or_(self, other):
        return self.locator("internal:or=" + json.dumps(other.selector))

    def filter(self, has=None, has_text=None, visible=None):
        parts = [
            self.selector,
            has and "internal:has=" + json.dumps(has.selector),
            has_text and "internal:has-text=" + selectors.escape_for_text_selector(has_text, False),
            visible is not None and f"visible={json.dumps(visible)}",
        ]
        return Locator(self.page, " >> ".join(filter(None, parts)))

    def evaluate_all(self, function, argument=None):
        found = "rig.querySelectorAll(rig.parseSelector(selector), document)"
        script = f"([selector, argument]) => ({function})({found}, argument)"
        return self.page.evaluate(script, [self.selector, argument])

    def all(self):
        return [self.nth(index) for index in range(self.evaluate_all("all => all.length"))]

    def evaluate(self, function, argument=None):
        """Waits until there is exactly one such element."""
        script = f"async (all, given) => all.length === 1 && [await ({function})(all[0], given) ?? null]"
        return _until(lambda: self.evaluate_all(script, argument), lambda: f"Not one {self.selector}")[0]

    def wait_for(self):
        expect(self).to_be_visible()

    def bounding_box(self):
        return self.evaluate("element => element.getBoundingClientRect().toJSON()")

    def get_attribute(self, name):
        return self.evaluate("(element, name) => element.getAttribute(name)", name)

    def inner_text(self):
        return self.evaluate("element => element.innerText")

    def blur(self):
        self.evaluate("element => element.blur()")

    def tap(self):
        def lands():
            if place := self.evaluate(_AIM):
                self.page._click(**place)
                return self.page.evaluate("rig.guard?.stop() ?? 'done'") == "done"
            return False

        _until(lands, lambda: f"Cannot tap {self.selector}")

    def press(self, chord):
        self.evaluate("element => element.focus()")
        self.page._press(chord)

    def fill(self, text):
        expect(self).to_be_editable()
        script = "(field, text) => rig.fill(field, text) && document.execCommand('insertText', false, text)"
        self.evaluate(script, text)

    def select_option(self, label):
        self.evaluate("(select, label) => rig.selectOptions(select, [{ label }])", label)

    def set_input_files(self, file):
        path = self.page.context.browser.folder / file["name"]
        path.write_bytes(file["buffer"])
        (element,) = self.evaluate("element => element").values()
        self.page.ask("POST", f"/element/{element}/value", text=str(path))


class Expectation:
    def __init__(self, locator):
        self.locator = locator
        self.to_be_visible, self.to_be_disabled, self.to_be_editable = (
            partial(self._holds, f"to.be.{state}") for state in ("visible", "disabled", "editable")
        )
        self.to_have_count = lambda count: self._holds("to.have.count", expectedNumber=count)
        self.to_be_in_viewport = lambda ratio=0: self._holds("to.be.in.viewport", expectedNumber=ratio)
        self.to_have_value = partial(self._holds, "to.have.value")
        self.to_have_css = lambda name, value: self._holds("to.have.css", value, expressionArg=name)
        self.to_have_attribute = lambda name, value: self._holds(
            "to.have.attribute.value", value, expressionArg=name
        )
        self.to_have_text = partial(self._text, "to.have.text.array", False)
        self.to_contain_text = partial(self._text, "to.contain.text.array", True)

    def _text(self, of_many, part, text):
        how = {"matchSubstring": part, "normalizeWhiteSpace": True}
        many = isinstance(text, list)
        self._holds(of_many if many else "to.have.text", *(text if many else [text]), how=how)

    def _holds(self, expression, *texts, how=(), **options):
        texts = [
            {"string": each} if isinstance(each, str) else {"regexSource": each.pattern} for each in texts
        ]
        options |= {"expression": expression, "expectedText": [each | dict(how) for each in texts]}
        script = """(all, options) => all.length === 1 || /count|array/.test(options.expression)
            ? rig.expect(all[0], options, all, true) : { received: `${all.length} elements` }"""
        judge = partial(self.locator.evaluate_all, script, options)
        _until(lambda: judge().get("matches"), lambda: f"{self.locator.selector}: {options}: {judge()}")

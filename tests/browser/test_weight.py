"""What the page costs to load, and what it asks of a browser."""

import re

from tests.browser.rig import ROOT

# tsconfig.json holds the scripts to ES2021. It cannot see styles, nor what came late to the DOM.
TOO_NEW_FOR_SAFARI_15 = re.compile(
    r":has\(|@container|@layer|color-mix|oklch|\d[dsl]v[hw]|subgrid|text-wrap|^\s*&|\((?:width|height) [<>]"
    r"|structuredClone|showModal|<dialog|\binert\b|requestSubmit|AbortSignal\.|\(\?<[=!]",
    re.MULTILINE,
)


def test_the_first_load_is_under_200_kb_and_all_from_the_tray(tray, party, visit):
    tray.do("throw", faces=[2, 3], wild=6)
    gm = visit(gm=True)
    gm.shows(11)
    gm.page.evaluate("document.fonts.ready.then(() => {})")
    entries = gm.page.evaluate("performance.getEntries().map(each => each.toJSON())")
    loaded = [each for each in entries if each["entryType"] in ("navigation", "resource")]
    assert {each["name"].startswith(gm.origin) for each in loaded} == {True}
    assert sum(each["name"].endswith(".woff2") for each in loaded) == 2
    assert 50_000 < sum(each["transferSize"] for each in loaded) <= 200_000


def test_nothing_is_too_new_for_safari_15():
    sources = [path for path in (ROOT / "web").rglob("*") if path.suffix in (".js", ".css", ".html")]
    assert len(sources) > 50
    assert {
        path.name: found for path in sources if (found := TOO_NEW_FOR_SAFARI_15.findall(path.read_text()))
    } == {}

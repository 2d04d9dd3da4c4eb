"""The steps of docs/first-evening.md, by touch, on a tray with no camera."""

import re

from tests.browser.rig import ROOT


def first_evening(tray, visit):
    """Yields the name of each picture on that page, and the screen that shows it."""
    manual = (ROOT / "docs/first-evening.md").read_text("utf-8")
    (stat_blocks,) = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    gm = visit()

    def tap(*names):
        for name in names:
            assert f"**{name}" in manual
            gm.tap(name)

    tap("Take the GM’s seat", "I have it", "Cast")
    gm.page.get_by_role("textbox", name="Stat blocks").fill(stat_blocks)
    gm.sees("Add 3 sheets")
    gm.lacks("Not understood")
    yield "first_paste", gm
    tap("Add 3 sheets")
    gm.sees("Added 3 sheets")
    tap("Table", "Type")
    for face in ("Face 2", "Face 3", "Face 4", "Wild 6"):
        gm.tap(face)
    tap("Count them")
    gm.shows(15)
    gm.pick("Who", "Ada")
    gm.pick("Skill", "Stealth")
    tap("DN 10")
    gm.sees("15 against DN 10", gm.stage)
    gm.lacks("Added 3 sheets")
    yield "first_check", gm
    tap("Bank")
    gm.points("Ada", 8)

    tap("Start a fight")
    gm.sees("Throw initiative for Party: 4D", gm.next)
    tray.do("throw", faces=[4, 5, 3], wild=4)
    tray.do("throw", faces=[2], wild=3)
    gm.shows(5)
    tap("Ada")
    gm.tap("Aim at Smuggler")
    tap("Short")
    gm.sees("against DN 16", gm.stage)
    yield "first_attack", gm
    for prompt, faces, wild in (
        ("Throw the attack: 5D", [5, 4, 4, 3], 4),
        ("Throw damage: 4D", [5, 4, 6], 4),
        ("Throw soak: 3D", [2, 3], 3),
    ):
        gm.sees(prompt, gm.next)
        tray.do("throw", faces=faces, wild=wild)
    gm.sees("Incapacitated", gm.stage)

    tap("End the fight", "Menu", "End of the session", "Teamwork")
    yield "first_awards", gm
    tap("End session 1", "See the recap")
    gm.page.get_by_role("heading", name="Recap").first.wait_for()

"""Groups, encounters and crews are prepared by touch. Carbon is played on the same fight screen."""

from playwright.sync_api import expect

from tests.browser.rig import PHONE
from tests.browser.test_fight import Fight
from tests.server.wire import until


def names(tray):
    return [each.name for each in tray.view().sheets]


def test_a_group_is_one_sheet_and_a_count(tray, gm):
    gm.go("cast")
    gm.type("An NPC’s name", "Guards")
    gm.tap("Guards")
    gm.type("How many", "6")
    gm.sees("Guards ×6")
    gm.tap("Condition")
    gm.pick("Members", "Guard 3")
    gm.sees("Guard 3’s alone")
    gm.choose("Injury", "Wounded")
    until(lambda: tray.sheet("Guard 3")["injury"] == "wounded")
    assert tray.sheet("Guard 2")["injury"] == "none"
    gm.look("group")
    gm.axe()

    gm.tap("About")
    gm.type("Name", "Sentries")
    gm.sees("Sentries ×6")
    gm.type("How many", "2")
    gm.sees("Sentries ×2")
    gm.tap("Duplicate")
    gm.sees("Sentries B ×2")
    gm.tap("Whole cast")
    expect(gm.page.locator(".roster > button")).to_have_count(2)
    gm.look("cast")
    assert names(tray)[:2] == ["Sentry 1", "Sentry 2"]
    assert len(names(tray)) == 4


def test_an_encounter_is_prepared_unseen_started_with_a_tap_and_used_again(tray, gm, visit):
    ada = tray.do("edit", set={"name": "Ada"}).sheet
    guard = tray.do("edit", set={"name": "Guards", "kind": "npc", "count": 3}).sheet
    tray.do("edit", set={"name": "Hound", "kind": "npc"})
    phone = visit(tray.invite(ada), PHONE)
    gm.tap("Menu")
    gm.tap("Encounters")
    for name, member in (("The gate", "Guards"), ("The kennel", "Hound")):
        gm.type("An encounter’s name", name)
        panel = gm.panel(name)
        panel.get_by_role("combobox").select_option(index=1 + (member == "Hound"))
        expect(gm.control(member, panel)).to_be_visible()
    gm.look("encounters")
    gm.axe()
    gm.tap("Table")
    gm.lacks("Guard", gm.party)
    gm.look("starts")

    with gm.at_most(1):
        gm.tap("Start The gate")
    phone.sees("Guards")
    assert "Hound" not in phone.page.content() and "kennel" not in phone.page.content()
    with gm.at_most(1):
        gm.tap("Bring in The kennel")
    phone.sees("Hound")

    tray.do("edit", sheet=guard, set={"injury": "dead"})
    gm.sees("2 of 3")
    gm.tap("End the fight")
    gm.tap("Start The gate")
    gm.sees("3 of 3")
    expect(gm.control("Aim at Hound")).to_have_count(0)


def test_a_vehicle_is_given_its_type_and_crew(tray, gm):
    eve, bram = (tray.do("edit", set={"name": name}).sheet for name in ("Eve", "Bram"))
    gun = {"name": "Tail gun", "damage": "4D", "skill": "gunner"}
    plane = tray.do("edit", set={"name": "Biplane", "kind": "vehicle", "weapons": [gun]}).sheet
    gm.go(f"cast/{plane}")
    for label, option in (("Type", "Aircraft"), ("Operator", "Eve"), ("Gunner of Tail gun", "Bram")):
        gm.choose(label, option)
    gm.tap("The party’s vehicle")
    until(lambda: tray.sheet("Biplane")["side"] == "Party")
    sheet = tray.sheet("Biplane")
    assert (sheet["vehicle"]["type"], sheet["operator"], sheet["gunners"]) == (
        "aircraft",
        eve,
        {"Tail gun": bram},
    )
    gm.look("crew")
    gm.axe()
    gm.choose("Gunner of Tail gun", "The operator")
    until(lambda: tray.sheet("Biplane")["gunners"] == {})


def test_carbon_delays_reloads_and_heals_on_the_fight_screen(tray, gm):
    tray.do("switch", game="carbon")
    tray.do("edit", set={"name": "Kit", "catalysts": ["crossbow"]})
    tray.do("edit", set={"name": "Lu", "catalysts": ["fireball", "healing_touch"]})
    knight = tray.do("edit", set={"name": "Knight", "kind": "npc", "guard_success": -2}).sheet
    thugs = tray.do("edit", set={"name": "Thugs", "kind": "npc", "count": 2}).sheet
    tray.do("edit_encounter", name="The alley", add=[knight, thugs])
    f = Fight(tray, gm, {})
    f.tap("Start The alley")
    for face in (6, 5, 2, 1):
        f.evening.throw(face)
    f.tap("Kit")
    f.tap("Delay", "Does")
    expect(gm.page.get_by_role("list", name="Turn order").get_by_role("listitem").last).to_contain_text("Kit")

    f.tap("Lu")
    f.aim("Knight")
    f.aim("Thug 1")
    gm.look("carbon-aiming")
    f.evening.throw(5, wild=5)
    gm.sees("against 1 of 2: 10 damage", gm.stage)
    f.tap("Kit")
    f.aim("Thug 2")
    assert f.evening.throw(5, wild=5).title == "Crossbow"
    gm.sees("Crossbow is unloaded")
    gm.look("carbon-shot")

    f.tap("Next round")
    f.tap("Kit")
    f.tap("Reload Crossbow", "Does")
    gm.lacks("Crossbow is unloaded")
    f.tap("Lu")
    f.tap("Healing touch", "Does")
    f.aim("Kit")
    f.evening.throw(5, wild=5)
    gm.sees("nothing to heal", gm.stage)

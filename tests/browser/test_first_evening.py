from tests.browser.first_evening import first_evening


def test_the_manuals_first_evening_can_be_followed_to_its_end(tray, visit):
    assert len(list(first_evening(tray, visit))) == 4
    assert tray.view().campaign.ended
    assert [tray.sheet(name)["skill_points"] for name in ("Ada", "Bram")] == [2, 2]
    assert (tray.sheet("Ada")["hero_points"], tray.sheet("Smuggler")["injury"]) == (8, "incapacitated")

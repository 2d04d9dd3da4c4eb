"""An edit changes what was meant, and keeps all that hangs on it."""

import pytest

from tray.table.model.errors import Conflict, Invalid


def test_two_changes_to_one_item_both_hold(game, ada):
    for fields in ({"damage": "5D"}, {"properties": ["firearm", "scope"]}):
        game.do("edit_item", sheet=ada, field="weapons", index=0, set=fields)
    game.do("add_item", sheet=ada, field="weapons", item="knife")
    pistol, knife = game.sheet(ada).weapons
    assert (pistol.damage, pistol.properties, knife.name) == ("5D", ("firearm", "scope"), "Knife")


def test_a_second_tap_on_remove_takes_nothing_else(game, ada):
    game.set(ada, weapons=["pistol", "knife"])
    game.do("remove_item", sheet=ada, field="weapons", name="Pistol")
    with pytest.raises(Conflict, match="no longer on the sheet"):
        game.do("remove_item", sheet=ada, field="weapons", name="Pistol")
    with pytest.raises(Conflict, match="no longer on the sheet"):
        game.do("edit_item", sheet=ada, field="weapons", index=1, set={"damage": "1D"})
    with pytest.raises(Invalid, match="no list called 'name'"):
        game.do("add_item", sheet=ada, field="name", item="x")
    assert [each.name for each in game.sheet(ada).weapons] == ["Knife"]


def test_a_renamed_item_keeps_its_count_and_a_new_one_does_not_inherit_it(game, ada):
    game.set(ada, ammunition={"Pistol": 3}, modifiers=["gas_mask"], spent={"Gas mask": 2})
    game.do("edit_item", sheet=ada, field="weapons", index=0, set={"name": "Old Faithful"})
    game.do("edit_item", sheet=ada, field="modifiers", index=0, set={"name": "Hood"})
    assert (game.sheet(ada).ammunition, game.sheet(ada).spent) == ({"Old Faithful": 3}, {"Hood": 2})
    game.set(ada, weapons=["carbine"], modifiers=[])
    assert (game.sheet(ada).ammunition, game.sheet(ada).spent) == ({}, {})


def test_a_renamed_character_keeps_their_taught_dice_until_another_takes_the_name(game, ada):
    game.set(ada, name="Ada Marsh")
    game.set(ada, name="Lady Marsh")
    assert game.throw(2, wild=3, owner="Ada").who.name == "Lady Marsh"
    game.add({"name": "Ada"})
    assert game.throw(2, wild=3, owner="Ada").who.name == "Ada"


def test_an_added_skill_is_removed_with_its_code(game, ada):
    game.set(ada, extra_skills={"Lock picking": "dex"}, codes={"Lock picking": "2D"})
    game.set(ada, extra_skills={"lock_picking": None})
    assert (game.sheet(ada).extra_skills, "lock_picking" in game.sheet(ada).codes) == ({}, False)

"""Several campaigns on one tray: whose steps are listed, what they are called, and the archive."""

import pytest

from tray.table.model.errors import Conflict, NotFound


def labels(actions):
    return [each.label for each in actions]


def test_a_campaign_lists_only_steps_of_its_own_that_can_be_undone(game, ada):
    game.do("edit", sheet=ada, set={"notes": "Tall"})
    game.do("adjust", sheet=ada, counter="hero_points", by=1)
    game.do("switch", name="Second")
    assert labels(game.view().log) == ["Opened Second"]
    game.do("edit", set={"name": "Bo"})
    assert labels(game.view().log) == ["Added Bo"]
    game.do("switch", campaign=1)
    game.do(**game.view().log[2].command)
    game.do("scene", paused=True)
    assert labels(game.view().log) == ["Paused", "Ada: Hero points +1", "Added Ada"]
    game.do(**game.view().log[1].command)
    assert (game.sheet(ada).notes, game.sheet(ada).hero_points) == ("", 6)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([{"max_rerolls": 2}], "House rule: Most Hero Point rerolls of one roll: 2"),
        (
            [{"max_rerolls": 2}, {"max_rerolls": None}],
            "House rule: Most Hero Point rerolls of one roll: No limit",
        ),
        ([{"wild_hp": {"gift": 3}}], "House rule: Advantage: give to an ally: 3"),
        ([{"double_mode": "dice"}], "House rule: What an exceptional hit doubles: Dice"),
        ([{"double_mode": "dice", "max_rerolls": 1}], "Changed 2 house rules"),
        ([{"double_mode": "total"}], "Left the house rules as they were"),
    ],
)
def test_a_change_of_house_rule_names_the_rule_and_its_value(game, steps, words):
    for rules in steps:
        entry = game.do("scene", rules=rules)
    assert entry.text == words


def test_a_switch_among_the_house_rules_reads_on_or_off(game):
    rule = next(each for each in game.table.rulebook().settings if each.type == "switch" and not each.value)
    assert game.do("scene", rules={rule.path[0]: True}).text == f"House rule: {rule.about}: On"


def test_an_archived_campaign_is_out_of_the_way_and_whole(saved):
    saved.throw(2, wild=3)
    with pytest.raises(Conflict, match="Open another"):
        saved.do("archive", campaign=1)
    with pytest.raises(NotFound):
        saved.do("archive", campaign=9)
    saved.do("switch", game="carbon")
    saved.do("archive", campaign=1)
    saved.reopen()
    assert (labels(saved.view().campaigns), labels(saved.view().archived)) == (["Carbon"], ["Carbon Grey"])
    saved.do("switch", game="carbon-grey")
    assert (saved.view().campaign.id, saved.view().rolls) == (3, ())
    saved.do(**saved.view().archived[0].command)
    assert (len(saved.view().rolls), saved.view().archived) == (1, ())
